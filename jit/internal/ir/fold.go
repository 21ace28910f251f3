package ir

import (
	"math"
	"math/bits"
)

// Fold simplifies v, looking no further than its arguments' own operations. It
// may rewrite v in place. It returns the value that stands for v: v itself,
// another value, or nil for a guard that cannot fail. Python's operators are
// not its business: these are the machine's.
func (f *Func) Fold(v *Value) *Value {
	if v.Op.Commutative() && v.Type == Word && v.Args[0].Op == OpConst {
		v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
	}
	switch {
	case v.Op.has(conditional):
		return f.foldConditional(v)
	case v.Op == OpLoad:
		foldAddress(v, 0)
	case v.Op == OpStore:
		foldAddress(v, 1)
	case v.Op == OpToFloat && v.Args[0].Op == OpConst:
		return f.FloatConst(float64(v.Args[0].Imm))
	case v.Op == OpBits && v.Args[0].Op == OpBits:
		return v.Args[0].Args[0]
	case v.Op.has(pure) && v.Op != OpPhi && v.Type == Word && len(v.Args) == 2:
		return f.foldArithmetic(v)
	}
	return v
}

// FloatConst returns a float constant.
func (f *Func) FloatConst(x float64) *Value {
	v := f.Const(int64(math.Float64bits(x)))
	v.Type = Float
	return v
}

func (f *Func) foldConditional(v *Value) *Value {
	x, y := v.Args[0], v.Args[1]
	if x.Op == OpCompare && y.IsConst(0) && v.Cond&^1 == Eq {
		v.Cond = x.Cond ^ v.Cond.Not()
		x, y = x.Args[0], x.Args[1]
		v.Args[0], v.Args[1] = x, y
	}
	holds, known := decide(v.Cond, x, y)
	switch {
	case !known:
		return v
	case v.Op == OpCompare && holds:
		return f.Const(1)
	case v.Op == OpCompare:
		return f.Const(0)
	case v.Op == OpSelect && holds:
		return v.Args[2]
	case v.Op == OpSelect:
		return v.Args[3]
	case v.Op == OpGuard && holds:
		return nil
	}
	return v
}

// decide evaluates a relation between words if their ranges settle it.
func decide(c Cond, x, y *Value) (holds, known bool) {
	if x.Type != Word {
		return false, false
	}
	xr, yr := RangeOf(x), RangeOf(y)
	if xr.Min == xr.Max && yr.Min == yr.Max {
		return c.Holds(xr.Min, yr.Min), true
	}
	base := c &^ 1
	if base == Disjoint {
		return false, false
	}
	if x == y {
		return c.Holds(0, 0), true
	}
	if base == Below && (xr.Min < 0 || yr.Min < 0) {
		return false, false
	}
	if base == Eq {
		return c == Ne, xr.Max < yr.Min || yr.Max < xr.Min
	}
	holds = c.Holds(xr.Min, yr.Max)
	return holds, holds == c.Holds(xr.Max, yr.Min)
}

func (f *Func) foldArithmetic(v *Value) *Value {
	if v.Exit != nil {
		if _, fits := exactRange(v.Op, RangeOf(v.Args[0]), RangeOf(v.Args[1])); !fits {
			return v
		}
		v.Op, v.Exit = v.Op-OpAddChecked+OpAdd, nil
	}
	x, y := v.Args[0], v.Args[1]
	if x.IsConst(0) && (v.Op == OpShl || v.Op == OpShr) {
		return x
	}
	if y.Op != OpConst {
		return v
	}
	if x.Op == OpConst {
		if n, ok := evaluate(v.Op, x.Imm, y.Imm); ok {
			return f.Const(n)
		}
		return v
	}
	switch v.Op {
	case OpAdd, OpSub, OpOr, OpXor, OpShl, OpShr, OpSar:
		if y.Imm == 0 {
			return x
		}
	case OpMul:
		if y.Imm == 0 {
			return y
		}
		if y.Imm > 0 && y.Imm&(y.Imm-1) == 0 {
			v.Op, v.Args[1] = OpShl, f.Const(int64(bits.TrailingZeros64(uint64(y.Imm))))
			return f.foldArithmetic(v)
		}
	}
	const reach = 1 << 30 // such an address becomes a 32-bit displacement
	switch {
	case v.Op == OpAdd && (x.Op == OpRegion || x.Op == OpScratch) && -reach < x.Imm+y.Imm && x.Imm+y.Imm < reach:
		sum := f.NewValue(x.Op, Word)
		sum.Imm = x.Imm + y.Imm
		return sum
	case v.Op == OpSar && y.Imm == 63 && RangeOf(x).Min >= 0:
		return f.Const(0)
	}
	return v
}

func evaluate(op Op, x, y int64) (int64, bool) {
	switch op {
	case OpAdd:
		return x + y, true
	case OpSub:
		return x - y, true
	case OpMul:
		return x * y, true
	case OpAnd:
		return x & y, true
	case OpOr:
		return x | y, true
	case OpXor:
		return x ^ y, true
	case OpShl:
		return x << (y & 63), true
	case OpShr:
		return int64(uint64(x) >> (y & 63)), true
	case OpSar:
		return x >> (y & 63), true
	case OpMulHigh:
		high, _ := bits.Mul64(uint64(x), uint64(y))
		return int64(high), true
	}
	return 0, false
}

// foldAddress moves constant parts of the address at Args[base:] into the displacement.
func foldAddress(v *Value, base int) {
	const reach = 1 << 24
	small := func(c *Value) bool { return c.Op == OpConst && -reach < c.Imm && c.Imm < reach }
	if len(v.Args) > base+1 && small(v.Args[base+1]) {
		v.Imm += v.Args[base+1].Imm * int64(v.Scale)
		v.Args, v.Scale = v.Args[:base+1], 0
	}
	if sum := v.Args[base]; sum.Op == OpAdd && small(sum.Args[1]) {
		v.Imm += sum.Args[1].Imm
		v.Args[base] = sum.Args[0]
	}
}
