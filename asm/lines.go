package asm

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// Each [Line] of a body is a row of the line table, even if it repeats the line
// before or covers no instruction, as compilers before 3.10 write such rows. The
// exception is a first Line at the code's own first line: co_lnotab implies that row.

// A lineKeeper gives positions to the nodes of a body.
type lineKeeper struct {
	lnotab  bool
	line    int32
	implied bool    // the implied row is yet to be matched
	pending []int32 // the rows since the last instruction
	last    code.Position
}

func newLineKeeper(f *Function) lineKeeper {
	lnotab := f.Release.Has(versions.Lnotab)
	return lineKeeper{lnotab: lnotab, implied: lnotab, line: int32(f.FirstLine), last: code.AtLine(f.FirstLine)}
}

func (k *lineKeeper) start(line Line) {
	if line < 0 && k.lnotab {
		return
	}
	if !k.implied || int32(line) != k.line {
		k.pending = append(k.pending, int32(line))
	}
	k.line, k.implied = int32(line), false
}

func (k *lineKeeper) place(n *flow.Node, span Span) {
	n.Position = code.NoPosition
	if k.line >= 0 {
		n.Position.Line, n.Position.EndLine = k.line, k.line+span.MoreLines
		if span.HasColumns {
			n.Position.Column, n.Position.EndColumn = span.Column, span.EndColumn
		}
	}
	rows := len(k.pending)
	if rows > 1 && k.lnotab {
		n.Spell().SkippedLines = append([]int32(nil), k.pending[:rows-1]...)
	}
	if rows > 1 || rows == 1 && n.Position == k.last || n.Position == (code.Position{}) {
		n.Spell().NewRow = true
	}
	k.last, k.pending, k.implied = n.Position, k.pending[:0], false
}

func (k *lineKeeper) trailing() []int32 {
	if !k.lnotab {
		return nil
	}
	return k.pending
}

// appendLines is the inverse: it appends the rows that start at a node. Before
// the first node, previous is nil. Unless exact, only a change of line makes a row.
func (f *Function) appendLines(n, previous *flow.Node, exact bool) {
	if f.Release.Lines == versions.LinesInline {
		return
	}
	var spelled flow.Spelling
	if n.Spelling != nil && exact {
		spelled = *n.Spelling
	}
	line, repeats := lineOf(n.Position.Line), spelled.NewRow || len(spelled.SkippedLines) > 0
	if previous == nil && f.Release.Has(versions.Lnotab) && repeats {
		f.Body = append(f.Body, Line(f.FirstLine))
	}
	f.appendRows(spelled.SkippedLines)
	if previous == nil || repeats || line != lineOf(previous.Position.Line) {
		f.Body = append(f.Body, line)
	}
}

func (f *Function) appendRows(lines []int32) {
	for _, line := range lines {
		f.Body = append(f.Body, lineOf(line))
	}
}

func lineOf(number int32) Line { return max(Line(number), NoLine) }

// maxSpan is the largest number that the text allows in a span.
const maxSpan = 1<<30 - 1

func spanOf(p code.Position) Span {
	var span Span
	if more := int64(p.EndLine) - int64(p.Line); p.Line >= 0 && more > 0 && more <= maxSpan {
		span.MoreLines = int32(more)
	}
	if p.Line >= 0 && uint32(p.Column|p.EndColumn) <= maxSpan {
		span.HasColumns, span.Column, span.EndColumn = true, p.Column, p.EndColumn
	}
	return span
}
