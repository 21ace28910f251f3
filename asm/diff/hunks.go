package diff

import (
	"fmt"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// edits returns what turns a into b. The library stops searching after a hundred
// changes and leaves the middle as one, so a long edit is searched again.
func edits(a, b []string) []lcs.Diff {
	const longEdit = 50
	var done []lcs.Diff
	for pending := []lcs.Diff{{End: len(a), ReplEnd: len(b)}}; len(pending) > 0; {
		whole := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		removed, added := whole.End-whole.Start, whole.ReplEnd-whole.ReplStart
		if isAll := removed == len(a) && added == len(b); min(removed, added) == 0 || removed+added < longEdit && !isAll {
			done = append(done, whole)
			continue
		}
		parts := lcs.DiffLines(a[whole.Start:whole.End], b[whole.ReplStart:whole.ReplEnd])
		if len(parts) == 1 && parts[0] == (lcs.Diff{End: removed, ReplEnd: added}) {
			done = append(done, whole)
			continue
		}
		for i := range parts {
			p := parts[len(parts)-1-i]
			pending = append(pending, lcs.Diff{
				Start: whole.Start + p.Start, End: whole.Start + p.End,
				ReplStart: whole.ReplStart + p.ReplStart, ReplEnd: whole.ReplStart + p.ReplEnd,
			})
		}
	}
	return done
}

// appendHunks appends the hunks of a unified diff, each with a title.
func appendHunks(dst []byte, title string, a, b []string, context int) []byte {
	put := func(mark byte, lines []string) {
		for _, line := range lines {
			dst = append(append(append(dst, mark), line...), '\n')
		}
	}
	if title != "" {
		title = " " + title
	}
	for rest := edits(a, b); len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Start-rest[n-1].End <= 2*context {
			n++
		}
		first, last := rest[0], rest[n-1]
		before, after := min(context, first.Start), min(context, len(a)-last.End)
		dst = fmt.Appendf(dst, "@@ -%s +%s @@%s\n",
			lineRange(first.Start-before, last.End+after), lineRange(first.ReplStart-before, last.ReplEnd+after), title)
		next := first.Start - before
		for _, e := range rest[:n] {
			put(' ', a[next:e.Start])
			put('-', a[e.Start:e.End])
			put('+', b[e.ReplStart:e.ReplEnd])
			next = e.End
		}
		put(' ', a[next:next+after])
		rest = rest[n:]
	}
	return dst
}

func lineRange(start, end int) string {
	switch end - start {
	case 0:
		return fmt.Sprintf("%d,0", start)
	case 1:
		return fmt.Sprint(start + 1)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}
