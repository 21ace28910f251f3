package code

import (
	"bytes"
	"math"
)

// This file has the two line tables that are pairs of bytes: a step in the
// bytecode and a step in lines. A step that is too large takes several pairs.
//
// In co_lnotab a pair leads from the start of one row to the start of the next,
// and the first row, at FirstLine, is implied. In the table of PEP 626 a pair
// gives a row's length and leads to its own line.

func (r *LineReader) nextLnotab(signed bool) {
	r.Position = AtLine(int(r.line))
	if len(r.table) < 2 {
		r.End = max(r.Start, len(r.code.Bytecode))
		r.finish()
		return
	}
	offset, line, size := lnotabStep(r.table, signed)
	r.End += offset
	r.line += int32(line)
	r.table = r.table[size:]
}

// lnotabStep reads one step. Several pairs make one only if that is how the step
// would be written, so that any table can be written back as it was.
func lnotabStep(table []byte, signed bool) (offset, line, size int) {
	lineOf := func(b byte) int {
		if signed {
			return int(int8(b))
		}
		return int(b)
	}
	low, high := lnotabLimits(signed)
	first := lineOf(table[1])
	if table[0] != math.MaxUint8 && first != high && (first != low || !signed) {
		return int(table[0]), first, 2
	}
	for size+3 < len(table) && table[size] == math.MaxUint8 && table[size+1] == 0 {
		offset, size = offset+math.MaxUint8, size+2
	}
	offset += int(table[size])
	for {
		step := lineOf(table[size+1])
		line, size = line+step, size+2
		if full := step == high || signed && step == low; !full || size+1 >= len(table) || table[size] != 0 {
			break
		}
	}
	var scratch [32]byte
	if size <= len(scratch) && !bytes.Equal(appendLnotabStep(scratch[:0], offset, line, signed), table[:size]) {
		return int(table[0]), first, 2
	}
	return offset, line, size
}

func lnotabLimits(signed bool) (low, high int) {
	if signed {
		return math.MinInt8, math.MaxInt8
	}
	return 0, math.MaxUint8
}

func appendLnotab(table []byte, spans []Span, firstLine int, signed bool) []byte {
	offset, line := 0, firstLine
	for i, span := range spans {
		next := int(span.Line)
		if implied := i == 0 && next == line; implied || next < 0 || next < line && !signed {
			continue
		}
		table = appendLnotabStep(table, span.Start-offset, next-line, signed)
		offset, line = span.Start, next
	}
	return table
}

func appendLnotabStep(table []byte, offset, line int, signed bool) []byte {
	if offset > math.MaxUint8 {
		for ; offset >= math.MaxUint8; offset -= math.MaxUint8 {
			table = append(table, math.MaxUint8, 0)
		}
	}
	if low, high := lnotabLimits(signed); line < low || line > high {
		full := high
		if line < 0 {
			full = low
		}
		for range line / full {
			table, offset = append(table, byte(offset), byte(full)), 0
		}
		line %= full
	}
	return append(table, byte(offset), byte(line))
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
