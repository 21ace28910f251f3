package code

import (
	"encoding/binary"
	"math"
)

// This file has PyPy's table of positions, with an entry for each two bytes of
// code. An entry is a varint of the line's distance from FirstLine, then a byte
// each for the two columns and for the number of further lines. The line and the
// columns are one too large, so that a zero can say "none" and end the entry.

func (r *LineReader) nextUnit() bool {
	line, size := binary.Uvarint(r.table)
	if size <= 0 || line > math.MaxInt32 {
		return r.finish()
	}
	rest, at := r.table[size:], r.line+int32(line)-1
	switch {
	case line == 0:
		r.Position = NoPosition
	case len(rest) > 0 && rest[0] == 0:
		r.Position, rest = AtLine(int(at)), rest[1:]
	case len(rest) >= 3:
		r.Position, rest = Position{at, at + int32(rest[2]), int32(rest[0]) - 1, int32(rest[1]) - 1}, rest[3:]
	default:
		return r.finish()
	}
	r.End, r.table = r.End+2, rest
	return true
}

func appendUnits(table []byte, spans []Span, firstLine int) []byte {
	fits := func(n int32) bool { return 0 <= n && n < math.MaxUint8 }
	for _, span := range spans {
		for unit := range (span.End - span.Start) / 2 {
			if unit > 0 || int(span.Line) < firstLine { // an instruction's first prefix alone has its position
				table = append(table, 0)
				continue
			}
			table = binary.AppendUvarint(table, uint64(int(span.Line)-firstLine+1))
			if more := span.EndLine - span.Line; fits(span.Column) && fits(span.EndColumn) && 0 <= more && more <= math.MaxUint8 {
				table = append(table, byte(span.Column+1), byte(span.EndColumn+1), byte(more))
			} else {
				table = append(table, 0)
			}
		}
	}
	return table
}
