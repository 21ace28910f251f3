package diff

import "strconv"

const contextLines = 3

// appendHunks appends the hunks of a unified diff, each with a title. The lines that match are those that stay.
func appendHunks(dst, title []byte, a, b []string, matches []match) []byte {
	put := func(mark byte, lines []string) {
		for _, line := range lines {
			dst = append(append(append(dst, mark), line...), '\n')
		}
	}
	// Gap i is what lies before match i, or after the last: it starts at from(i) and ends at to(i).
	from := func(i int) match {
		if i == 0 {
			return match{}
		}
		return match{matches[i-1].a + 1, matches[i-1].b + 1}
	}
	to := func(i int) match {
		if i == len(matches) {
			return match{len(a), len(b)}
		}
		return matches[i]
	}
	for first := 0; first <= len(matches); first++ {
		if from(first) == to(first) {
			continue
		}
		last := first
		for i := first + 1; i <= min(last+2*contextLines, len(matches)); i++ {
			if from(i) != to(i) {
				last = i
			}
		}
		before, after := min(contextLines, first), min(contextLines, len(matches)-last)
		start, end := from(first), to(last)
		dst = appendRange(append(dst, "@@ -"...), start.a-before, end.a+after)
		dst = append(appendRange(append(dst, " +"...), start.b-before, end.b+after), " @@"...)
		if len(title) > 0 {
			dst = append(append(dst, ' '), title...)
		}
		dst = append(dst, '\n')
		next := start.a - before
		for i := first; i <= last; i++ {
			if gap, end := from(i), to(i); gap != end {
				put(' ', a[next:gap.a])
				put('-', a[gap.a:end.a])
				put('+', b[gap.b:end.b])
				next = end.a
			}
		}
		put(' ', a[next:next+after])
		first = last
	}
	return dst
}

func appendRange(dst []byte, start, end int) []byte {
	if end > start {
		dst = strconv.AppendInt(dst, int64(start+1), 10)
	} else {
		dst = strconv.AppendInt(dst, int64(start), 10)
	}
	if end-start == 1 {
		return dst
	}
	return strconv.AppendInt(append(dst, ','), int64(end-start), 10)
}
