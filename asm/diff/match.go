package diff

import (
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// A match is a line of one text and the line of the other that stands for it.
type match struct{ a, b int }

// A matcher lines up one pair of texts after another, in the same memory.
type matcher struct {
	matches []match
	numbers map[string]rune
	shared  []bool // by number
	// The lines that are searched, as numbers, and where each is in its text.
	lines  [2][]rune
	places [2][]int
}

// match returns the lines that a and b have in common, in order. The result is valid until the next call.
func (m *matcher) match(a, b []string) []match {
	m.matches = m.matches[:0]
	start, common := 0, min(len(a), len(b))
	for ; start < common && a[start] == b[start]; start++ {
		m.matches = append(m.matches, match{start, start})
	}
	tail := 0
	for start+tail < common && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	if start+tail < common {
		m.number(a[:len(a)-tail], b[:len(b)-tail], start)
		m.search()
	}
	for ; tail > 0; tail-- {
		m.matches = append(m.matches, match{len(a) - tail, len(b) - tail})
	}
	return m.matches
}

// number prepares the lines from start on for the search. That takes the square of
// the number of changes, so it leaves out the lines that only one text has.
func (m *matcher) number(a, b []string, start int) {
	if m.numbers == nil || len(m.numbers) > 400 { // Clearing that much again and again would cost more.
		m.numbers = make(map[string]rune, 100)
	}
	clear(m.numbers)
	all := m.lines[0][:0]
	for _, line := range a[start:] {
		n, known := m.numbers[line]
		if !known {
			n = rune(len(m.numbers))
			m.numbers[line] = n
		}
		all = append(all, n)
	}
	m.shared = append(m.shared[:0], make([]bool, len(m.numbers))...)
	m.lines, m.places = [2][]rune{all[:0], m.lines[1][:0]}, [2][]int{m.places[0][:0], m.places[1][:0]}
	for i, line := range b[start:] {
		if n, known := m.numbers[line]; known {
			m.shared[n] = true
			m.lines[1], m.places[1] = append(m.lines[1], n), append(m.places[1], start+i)
		}
	}
	for i, n := range all {
		if m.shared[n] {
			m.lines[0], m.places[0] = append(m.lines[0], n), append(m.places[0], start+i)
		}
	}
}

// search adds the matches among the numbered lines. The library gives up after a
// hundred changes and leaves the middle as one, so a long change is searched again.
func (m *matcher) search() {
	const longChange = 50
	var next match
	matchUpTo := func(end int) {
		for ; next.a < end; next.a, next.b = next.a+1, next.b+1 {
			m.matches = append(m.matches, match{m.places[0][next.a], m.places[1][next.b]})
		}
	}
	for pending := m.changesIn(lcs.Diff{End: len(m.lines[0]), ReplEnd: len(m.lines[1])}); len(pending) > 0; {
		d := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if removed, added := d.End-d.Start, d.ReplEnd-d.ReplStart; min(removed, added) > 0 && removed+added >= longChange {
			if parts := m.changesIn(d); len(parts) != 1 || parts[0] != d {
				pending = append(pending, parts...)
				continue
			}
		}
		matchUpTo(d.Start)
		next = match{d.End, d.ReplEnd}
	}
	matchUpTo(len(m.lines[0]))
}

// changesIn returns the changes within a stretch of the numbered lines, last first.
func (m *matcher) changesIn(whole lcs.Diff) []lcs.Diff {
	parts := lcs.DiffRunes(m.lines[0][whole.Start:whole.End], m.lines[1][whole.ReplStart:whole.ReplEnd])
	for i, p := range parts {
		parts[i] = lcs.Diff{
			Start: whole.Start + p.Start, End: whole.Start + p.End,
			ReplStart: whole.ReplStart + p.ReplStart, ReplEnd: whole.ReplStart + p.ReplEnd,
		}
	}
	slices.Reverse(parts)
	return parts
}
