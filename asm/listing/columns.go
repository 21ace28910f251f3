package listing

import "slices"

// blanks fills any usual column in one fixed-size store, which is much quicker than a copy of the right length.
const blanks = "                                "

func appendSpaces(dst []byte, n int) []byte {
	for ; n > 0; n -= len(blanks) {
		end := len(dst)
		dst = slices.Grow(dst, len(blanks))
		copy(dst[end:end+len(blanks)], blanks)
		dst = dst[:end+min(n, len(blanks))]
	}
	return dst
}

// appendRight appends n at the right of a column of the given width, or of a wider one if it needs that.
func appendRight(dst []byte, n, width int) []byte {
	if n < 0 {
		return appendInt(appendSpaces(dst, width-1-digits(-n)), n)
	}
	dst = appendSpaces(dst, max(width, digits(n)))
	for i, rest := len(dst)-1, uint(n); ; i-- {
		dst[i] = '0' + byte(rest%10)
		if rest /= 10; rest == 0 {
			return dst
		}
	}
}

func digits(n int) int {
	count := 1
	for limit := int64(10); limit <= int64(n); limit *= 10 {
		count++
	}
	return count
}
