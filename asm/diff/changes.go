package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/asm/internal/literal"
	"github.com/pycparse/pycparse/code"
)

// A change is a code object that differs, or that one side lacks.
type change struct {
	id      string
	code    [2]*code.Code
	detail  asm.Detail // the least that shows a difference
	moved   bool       // it differs only in its first line
	printed bool       // the sides hold its texts
}

var detailNames = [...]string{asm.WithLines: "line numbers", asm.WithColumns: "columns", asm.Exact: "layout"}

// code compares two code objects and those nested in them.
func (c *comparison) code(a, b *code.Code) error {
	for i, root := range []*code.Code{a, b} {
		c.sides[i].Blocks = asm.NewBlocks(root)
		c.sides[i].SortSets = true
	}
	if a.Filename != b.Filename && c.IgnoreFilename {
		c.Besides = append(c.Besides, "file name")
	} else if a.Filename != b.Filename {
		c.replace(nil, fileLine(a), fileLine(b))
	}
	var counts [asm.Exact + 1]int
	shown, start := asm.Exact+1, len(c.Hunks)
	for pair := range c.pairs {
		differs, err := c.classify(&pair)
		if err != nil {
			return err
		}
		if !differs {
			continue
		}
		counts[pair.detail]++
		if positions := pair.detail == asm.WithLines || pair.detail == asm.WithColumns; positions && c.IgnoreLines || pair.detail > shown {
			continue
		}
		if pair.detail < shown { // It is more telling than all so far.
			shown, c.Hunks = pair.detail, c.Hunks[:start]
		}
		if err := c.show(&pair); err != nil {
			return err
		}
	}
	for detail, n := range counts {
		if n > 0 && asm.Detail(detail) != shown {
			c.Besides = append(c.Besides, fmt.Sprintf("%s (%d of %d code objects)", detailNames[detail], n, len(c.sides[0].All)))
		}
	}
	return nil
}

func fileLine(c *code.Code) string {
	w := literal.Writer{Release: c.Release, Text: []byte(".file ")}
	w.Value(literal.Text(c.Filename, c.Release))
	return string(w.Text)
}

// pairs yields the code objects of both sides, paired by id.
func (c *comparison) pairs(yield func(change) bool) {
	for i := range c.sides {
		s := &c.sides[i]
		for k := 0; k < len(s.All); k++ { //nolint:intrange // printing may find more
			pair := change{id: s.ID(s.All[k])}
			pair.code[i], pair.code[1-i] = s.All[k], c.sides[1-i].Find(pair.id)
			if (i == 0 || pair.code[0] == nil) && !yield(pair) {
				return
			}
		}
	}
}

// classify sets the detail of a change, and prints as little as it can to find it.
func (c *comparison) classify(pair *change) (differs bool, err error) {
	if err := cmp.Or(c.sides[0].Err(), c.sides[1].Err()); err != nil {
		return false, err
	}
	if pair.code[0] == nil || pair.code[1] == nil {
		return true, nil
	}
	if bytes.Equal(pair.code[0].Bytecode, pair.code[1].Bytecode) {
		a, b := c.sides[0].own(pair.code[0]), c.sides[1].own(pair.code[1])
		if code.Equal(a, b) {
			return false, nil
		}
		if a.FirstLine = b.FirstLine; code.Equal(a, b) {
			pair.detail, pair.moved = asm.WithLines, true
			return true, nil
		}
		if a.LineTable = b.LineTable; code.Equal(a, b) {
			pair.detail = asm.WithLines
			if c.IgnoreLines {
				return true, nil
			}
		}
	}
	for ; pair.detail <= asm.Exact; pair.detail++ {
		if err := c.print(pair); err != nil || !slices.Equal(c.sides[0].lines, c.sides[1].lines) {
			return true, err
		}
		if pair.detail == asm.Bare && c.IgnoreLines && !slices.Contains(pair.code[0].Names, classLine) {
			pair.detail = asm.WithColumns // the lines must not hide a difference in layout
		}
	}
	return false, nil
}

func (c *comparison) print(pair *change) error {
	pair.printed = true
	return cmp.Or(c.sides[0].print(pair.code[0], pair.detail), c.sides[1].print(pair.code[1], pair.detail))
}

// show adds the hunks of a change that has just been classified.
func (c *comparison) show(pair *change) error {
	a, b := &c.sides[0], &c.sides[1]
	title := literal.Writer{Release: a.All[0].Release}
	title.Name(pair.id)
	var matches []match
	switch {
	case pair.moved:
		c.replace(title.Text, fmt.Sprint(".firstline ", pair.code[0].FirstLine), fmt.Sprint(".firstline ", pair.code[1].FirstLine))
		return nil
	case !pair.printed:
		if err := c.print(pair); err != nil {
			return err
		}
	case pair.detail == asm.Bare:
		matches = c.matchLabelled()
	default:
		matches = c.matcher.match(a.lines, b.lines)
	}
	if c.Hunks = appendHunks(c.Hunks, title.Text, a.lines, b.lines, matches); len(c.Hunks) > literal.MaxText {
		return literal.ErrTooLong
	}
	return nil
}
