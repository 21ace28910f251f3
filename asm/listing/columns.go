package listing

const spaces = "                                                                "

func appendSpaces(dst []byte, n int) []byte {
	for ; n > len(spaces); n -= len(spaces) {
		dst = append(dst, spaces...)
	}
	return append(dst, spaces[:max(n, 0)]...)
}

// appendRight appends n at the right of a column of the given width.
func appendRight(dst []byte, n, width int) []byte {
	return appendInt(appendSpaces(dst, width-digits(n)), n)
}

func digits(n int) int {
	count := 1
	if n < 0 {
		count, n = 2, -n
	}
	for ; n >= 10; n /= 10 {
		count++
	}
	return count
}
