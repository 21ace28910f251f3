package ir

import (
	"math"
	"math/bits"
)

// A Range bounds a word, both ends included.
type Range struct{ Min, Max int64 }

// rangeDepth bounds how far RangeOf looks, and so its time.
const rangeDepth = 4

func anyWord() Range { return Range{math.MinInt64, math.MaxInt64} }

// RangeOf bounds v by the operations that make it.
func RangeOf(v *Value) Range { return rangeOf(v, rangeDepth) }

func rangeOf(v *Value, depth int) Range {
	switch v.Op {
	case OpConst:
		return Range{v.Imm, v.Imm}
	case OpCompare:
		return Range{0, 1}
	case OpLoad, OpExtend:
		return v.Width.span()
	}
	if depth == 0 {
		return anyWord()
	}
	switch v.Op {
	case OpAdd, OpSub, OpMul, OpAddChecked, OpSubChecked, OpMulChecked:
		if r, fits := exactRange(v.Op, rangeOf(v.Args[0], depth-1), rangeOf(v.Args[1], depth-1)); fits {
			return r
		}
	case OpAnd:
		x, y := rangeOf(v.Args[0], depth-1), rangeOf(v.Args[1], depth-1)
		if y.Min >= 0 {
			return Range{0, y.Max}
		} else if x.Min >= 0 {
			return Range{0, x.Max}
		}
	case OpOr, OpXor:
		if x, y := rangeOf(v.Args[0], depth-1), rangeOf(v.Args[1], depth-1); x.Min >= 0 && y.Min >= 0 {
			return Range{0, 1<<bits.Len64(uint64(x.Max|y.Max)) - 1}
		}
	case OpShr:
		if count := v.Args[1]; count.Op == OpConst && count.Imm&63 != 0 {
			return Range{0, int64(uint64(math.MaxUint64) >> (count.Imm & 63))}
		}
	case OpSar:
		if x, count := rangeOf(v.Args[0], depth-1), v.Args[1]; count.Op == OpConst {
			return Range{x.Min >> (count.Imm & 63), x.Max >> (count.Imm & 63)}
		}
	}
	return anyWord()
}

// exactRange bounds a sum, difference or product, unless it might overflow.
func exactRange(op Op, x, y Range) (r Range, fits bool) {
	size := func(r Range) int { return bits.Len64(uint64(max(r.Max, ^r.Min, 0))) }
	switch op {
	case OpAdd, OpAddChecked:
		return Range{x.Min + y.Min, x.Max + y.Max}, max(size(x), size(y)) < 63
	case OpSub, OpSubChecked:
		return Range{x.Min - y.Max, x.Max - y.Min}, max(size(x), size(y)) < 63
	}
	a, b, c, d := x.Min*y.Min, x.Min*y.Max, x.Max*y.Min, x.Max*y.Max
	return Range{min(a, b, c, d), max(a, b, c, d)}, size(x)+size(y) < 63
}

func (w Width) span() Range {
	switch w {
	case U8:
		return Range{0, math.MaxUint8}
	case S8:
		return Range{math.MinInt8, math.MaxInt8}
	case U16:
		return Range{0, math.MaxUint16}
	case S16:
		return Range{math.MinInt16, math.MaxInt16}
	case U32:
		return Range{0, math.MaxUint32}
	case S32:
		return Range{math.MinInt32, math.MaxInt32}
	}
	return anyWord()
}
