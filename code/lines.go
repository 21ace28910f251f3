package code

import (
	"errors"
	"iter"

	"github.com/pycparse/pycparse/versions"
)

// Position is a stretch of source text. Lines count from 1 and columns, in
// UTF-8 bytes, from 0. A part that is not known is -1.
type Position struct {
	Line, EndLine, Column, EndColumn int32
}

// NoPosition is that of an instruction that comes from no line of the source.
var NoPosition = Position{-1, -1, -1, -1}

// AtLine returns the position of a whole line.
func AtLine(line int) Position { return Position{int32(line), int32(line), -1, -1} }

// A Span is one row of a line table: the bytecode from Start up to End has the position.
type Span struct {
	Start, End int
	Position
}

// Spans yields the rows of the line table in order, however the release encodes
// them, and stops at any damage. Neighbours may have the same position, and a
// row of a co_lnotab may be empty or lie past the code.
func (c *Code) Spans() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		r := c.LineReader()
		for r.Next() {
			if !yield(r.Span) {
				return
			}
		}
	}
}

// PositionAt returns the position of the instruction at an offset. To ask for
// many, use a [LineReader].
func (c *Code) PositionAt(offset int) Position {
	r := c.LineReader()
	return r.At(offset)
}

// SetSpans writes the line table, which is relative to FirstLine. Each span gets
// its own row and must start where the one before it ends, so a table read by
// [Code.Spans] is written as it was. What the release cannot record is dropped:
// columns, the lack of a line, or a line that is less than the one before.
func (c *Code) SetSpans(spans []Span) {
	table := make([]byte, 0, 3*len(spans))
	switch c.Release.Lines {
	case versions.LinesInline:
		table = nil
	case versions.LinesUnsigned, versions.LinesSigned:
		table = appendLnotab(table, spans, c.FirstLine, lnotabOf(c.Release))
	case versions.LinesPerUnit:
		table = appendUnits(table, spans, c.FirstLine)
	case versions.LinesRanges:
		table = appendRanges(table, spans, c.FirstLine)
	case versions.LinesLocations:
		table = appendLocations(table, spans, c.FirstLine)
	}
	c.LineTable = table
}

var errLineTable = errors.New("the line table is malformed")

// A LineReader steps through the rows of [Code.Spans] without allocating.
type LineReader struct {
	// Span is the row that Next last read.
	Span

	code  *Code
	table []byte // what is left of it
	line  int32  // what the next step is relative to
	done  bool
	err   error
}

// LineReader returns a reader that stands before the first row.
func (c *Code) LineReader() LineReader {
	return LineReader{code: c, table: c.LineTable, line: int32(c.FirstLine)}
}

// Next reads a row, and reports whether there was one.
func (r *LineReader) Next() bool {
	if r.done {
		return false
	}
	r.Start = r.End
	switch r.code.Release.Lines {
	case versions.LinesInline:
		r.nextInline()
	case versions.LinesUnsigned, versions.LinesSigned:
		r.nextLnotab(lnotabOf(r.code.Release))
	case versions.LinesPerUnit:
		return r.nextUnit()
	case versions.LinesRanges:
		return r.nextRange()
	case versions.LinesLocations:
		return r.nextLocation()
	}
	return true
}

// At reads on to the row that holds an offset, and returns its position, or
// [NoPosition] if there is none. Offsets must not decrease from call to call.
func (r *LineReader) At(offset int) Position {
	for offset >= r.End {
		if !r.Next() {
			return NoPosition
		}
	}
	return r.Position
}

// Err reports whether the reader stopped at damage rather than at the table's end.
func (r *LineReader) Err() error { return r.err }

// finish ends the reading, at damage if any of the table is left.
func (r *LineReader) finish() bool {
	if r.done = true; len(r.table) > 0 {
		r.err = errLineTable
	}
	return false
}

// nextInline makes a row of each SET_LINENO and the instructions after it.
func (r *LineReader) nextInline() {
	in := r.code.InstructionReader()
	in.End, r.Position = r.Start, NoPosition
	for in.Next() {
		if in.Op.Meaning == versions.SetLine {
			if in.Offset > r.Start {
				return
			}
			r.Position = AtLine(int(in.Arg))
		}
		r.End = in.End
	}
	r.done = true
}
