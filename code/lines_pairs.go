package code

import (
	"bytes"
	"math"

	"github.com/pycparse/pycparse/versions"
)

// This file has the two line tables that are pairs of bytes: a step in the
// bytecode and a step in lines. A step that is too large takes several pairs.
//
// In co_lnotab a pair leads from the start of one row to the start of the next,
// and the first row, at FirstLine, is implied. In the table of PEP 626 a pair
// gives a row's length and leads to its own line.

// lnotab is a release's way of writing co_lnotab.
type lnotab struct {
	low, high int  // the line steps that fit a byte
	fullSteps bool // see versions.FullSteps
}

func lnotabOf(r *versions.Release) lnotab {
	if r.Lines == versions.LinesSigned {
		return lnotab{math.MinInt8, math.MaxInt8, r.Has(versions.FullSteps)}
	}
	return lnotab{0, math.MaxUint8, r.Has(versions.FullSteps)}
}

func (r *LineReader) nextLnotab(form lnotab) {
	r.Position = AtLine(int(r.line))
	if len(r.table) < 2 {
		r.End = max(r.Start, len(r.code.Bytecode))
		r.finish()
		return
	}
	offset, line, size := form.step(r.table)
	r.End += offset
	r.line += int32(line)
	r.table = r.table[size:]
}

func (form lnotab) line(b byte) int {
	if form.low < 0 {
		return int(int8(b))
	}
	return int(b)
}

func (form lnotab) full(line int) bool { return line == form.high || line == form.low && line != 0 }

// step reads one step. Several pairs make one only if that is how the step would
// be written, so that any table can be written back as it was.
func (form lnotab) step(table []byte) (offset, line, size int) {
	first := form.line(table[1])
	if table[0] != math.MaxUint8 && !form.full(first) {
		return int(table[0]), first, 2
	}
	for size+3 < len(table) && table[size] == math.MaxUint8 && table[size+1] == 0 {
		offset, size = offset+math.MaxUint8, size+2
	}
	offset += int(table[size])
	for more := true; more; size += 2 {
		part := form.line(table[size+1])
		line += part
		more = form.full(part) && size+3 < len(table) && table[size+2] == 0
	}
	// Going back to the first pair of a long run would read it in quadratic time.
	var scratch [32]byte
	if size <= len(scratch) && !bytes.Equal(form.appendStep(scratch[:0], offset, line), table[:size]) {
		return int(table[0]), first, 2
	}
	return offset, line, size
}

func (form lnotab) appendStep(table []byte, offset, line int) []byte {
	parts := func(step, full int) int {
		if form.fullSteps && step%full == 0 {
			return step/full - 1
		}
		return step / full
	}
	if offset > math.MaxUint8 {
		for range parts(offset, math.MaxUint8) {
			table, offset = append(table, math.MaxUint8, 0), offset-math.MaxUint8
		}
	}
	if full := max(form.low, min(line, form.high)); full != line {
		for range parts(line, full) {
			table, offset, line = append(table, byte(offset), byte(full)), 0, line-full
		}
	}
	return append(table, byte(offset), byte(line))
}

func appendLnotab(table []byte, spans []Span, firstLine int, form lnotab) []byte {
	offset, line := 0, firstLine
	for i, span := range spans {
		next := int(span.Line)
		if implied := i == 0 && next == line; implied || next < 0 || next < line && form.low == 0 {
			continue
		}
		table = form.appendStep(table, span.Start-offset, next-line)
		offset, line = span.Start, next
	}
	return table
}

const (
	rangeNoLine    = math.MinInt8
	rangeMaxLength = 254
)

func (r *LineReader) nextRange() bool {
	for ; len(r.table) >= 2; r.table = r.table[2:] {
		length, step := int(r.table[0]), int8(r.table[1])
		position := NoPosition
		if step != rangeNoLine {
			r.line += int32(step)
			position = AtLine(int(r.line))
		}
		if length == 0 {
			continue
		}
		r.End, r.Position, r.table = r.End+length, position, r.table[2:]
		for length == rangeMaxLength && len(r.table) >= 2 && r.table[0] != 0 && r.table[1] == rangeSameLine(step) {
			length = int(r.table[0])
			r.End, r.table = r.End+length, r.table[2:]
		}
		return true
	}
	return r.finish()
}

// rangeSameLine returns the line step with which a long row goes on.
func rangeSameLine(step int8) byte {
	if step == rangeNoLine {
		return byte(step)
	}
	return 0
}

func appendRanges(table []byte, spans []Span, line int) []byte {
	for _, span := range spans {
		length, step := span.End-span.Start, rangeNoLine
		if length == 0 {
			continue
		}
		if span.Line >= 0 {
			step, line = int(span.Line)-line, int(span.Line)
			for step > math.MaxInt8 || step < -math.MaxInt8 {
				part := max(-math.MaxInt8, min(step, math.MaxInt8))
				table, step = append(table, 0, byte(part)), step-part
			}
		}
		first := byte(step)
		for ; length > rangeMaxLength; length -= rangeMaxLength {
			table, first = append(table, rangeMaxLength, first), rangeSameLine(int8(step))
		}
		table = append(table, byte(length), first)
	}
	return table
}
