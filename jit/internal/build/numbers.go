package build

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/versions"
)

// exactInFloat bounds the ints that a float holds exactly.
const exactInFloat = 1 << 53

func (b *builder) isSigned(role int) bool { return b.traits(role)&region.Negative != 0 }

// unboxable reports whether a value seen under a role is a number that fits a register.
func (b *builder) unboxable(v *value, role int) bool {
	return b.specializing && v.typ.isNumber() && (v.typ != intType || v.raw != nil || !b.isHuge(role) && v.constant == nil)
}

// word returns an int or bool that was seen under a role.
func (b *builder) word(v *value, role int) *ir.Value { return b.integer(v, b.isSigned(role)) }

// real returns any number as a float.
func (b *builder) real(v *value, role int) *ir.Value {
	if v.typ == floatType {
		return b.float(v)
	}
	return b.Unary(ir.OpToFloat, ir.Float, b.word(v, role))
}

// exactReal is real where rounding an int would change the answer.
func (b *builder) exactReal(v *value, role int) *ir.Value {
	if v.typ != floatType {
		b.require(b.within(b.word(v, role), exactInFloat))
	}
	return b.real(v, role)
}

func (b *builder) within(x *ir.Value, bound int64) *ir.Value {
	return b.Is(b.Plus(x, bound), ir.Below, 2*bound)
}

// arithmetic applies an operator to two numbers in line, or returns nil.
func (b *builder) arithmetic(op versions.Operator, x, y *value) *value {
	switch {
	case x.typ == complexType || y.typ == complexType:
		return b.complexArithmetic(op, x, y)
	case !b.unboxable(x, leftRole) || !b.unboxable(y, rightRole):
		return b.wideArithmetic(op, x, y)
	case x.typ == floatType || y.typ == floatType:
		if result := b.floatArithmetic(op, b.real(x, leftRole), b.real(y, rightRole)); result != nil {
			return b.newFloat(result)
		}
		return nil
	case op == versions.TrueDivide:
		return b.newFloat(b.floatArithmetic(op, b.exactReal(x, leftRole), b.exactReal(y, rightRole)))
	case b.isHuge(resultRole):
		return b.wideArithmetic(op, x, y)
	}
	raw := b.intArithmetic(op, b.word(x, leftRole), b.word(y, rightRole))
	switch {
	case raw == nil:
		return nil
	case x.typ == boolType && y.typ == boolType && (op == versions.And || op == versions.Or || op == versions.Xor):
		return b.newBool(raw)
	}
	return b.newInt(raw)
}

func (b *builder) intArithmetic(op versions.Operator, x, y *ir.Value) *ir.Value {
	switch op {
	case versions.Add:
		return b.exactly(ir.OpAddChecked, x, y)
	case versions.Subtract:
		return b.exactly(ir.OpSubChecked, x, y)
	case versions.Multiply:
		return b.exactly(ir.OpMulChecked, x, y)
	case versions.And:
		return b.And(x, y)
	case versions.Or:
		return b.Or(x, y)
	case versions.Xor:
		return b.Binary(ir.OpXor, x, y)
	case versions.LeftShift:
		b.require(b.Is(y, ir.Below, 64))
		shifted := b.Binary(ir.OpShl, x, y)
		b.require(b.Equal(b.Binary(ir.OpSar, shifted, y), x))
		return shifted
	case versions.RightShift:
		b.require(b.Is(y, ir.Below, 64))
		return b.Binary(ir.OpSar, x, y)
	case versions.FloorDivide:
		quotient, _ := b.divide(x, y, leftRole)
		return quotient
	case versions.Remainder:
		_, remainder := b.divide(x, y, leftRole)
		return remainder
	case versions.Power:
		return b.intPower(x, y)
	}
	return nil
}

func (b *builder) intPower(x, y *ir.Value) *ir.Value {
	const maxUnrolled = 5
	power := x
	switch {
	case y.Op == ir.OpConst && 1 <= y.Imm && y.Imm <= maxUnrolled:
		for range y.Imm - 1 {
			power = b.exactly(ir.OpMulChecked, power, x)
		}
	case b.isSigned(leftRole) || b.isSigned(rightRole) || ir.RangeOf(x).Max < 0 || ir.RangeOf(y).Max < 0:
		return nil
	default:
		b.require(b.Is(b.Or(x, y), ir.NotLt, 0))
		power = b.Query(ir.Immutable, b.Address(helpers.Power), x, y)
		b.require(b.Is(power, ir.NotLt, 0))
	}
	return power
}

// exactly adds, subtracts or multiplies, requiring that the result fits.
func (b *builder) exactly(op ir.Op, x, y *ir.Value) *ir.Value {
	if b.failures == nil {
		return b.Checked(op, ir.Word, b.exitBefore(Guard), x, y)
	}
	// A checked operation can only exit, so bound the result instead.
	if op == ir.OpMulChecked {
		estimate := b.Binary(ir.OpMul, b.Unary(ir.OpToFloat, ir.Float, x), b.Unary(ir.OpToFloat, ir.Float, y))
		b.require(b.Compare(b.magnitude(estimate), ir.Lt, b.FloatConst(1<<62)))
	} else {
		b.require(b.within(x, 1<<61))
		b.require(b.within(y, 1<<61))
	}
	return b.Binary(op-ir.OpAddChecked+ir.OpAdd, x, y)
}

// divide returns the floored quotient and its remainder. The dividend's role is followed by the divisor's.
func (b *builder) divide(x, y *ir.Value, role int) (quotient, remainder *ir.Value) {
	if y.Op == ir.OpConst && y.Imm > 0 {
		return b.divideByConstant(x, y.Imm, b.isSigned(role))
	}
	if b.isSigned(role+1) || y.Op == ir.OpConst {
		b.require(b.Is(y, ir.Ne, 0))
		b.require(b.Is(x, ir.Ne, math.MinInt64))
	} else {
		b.require(b.Is(y, ir.NotLe, 0))
		if !b.isSigned(role) && b.site.Trusted() {
			b.require(b.Is(x, ir.NotLt, 0))
			return b.Binary(ir.OpDiv, x, y), b.Binary(ir.OpRem, x, y)
		}
	}
	// The machine rounds toward zero. Step down if it left a remainder of the wrong sign.
	quotient, remainder = b.Binary(ir.OpDiv, x, y), b.Binary(ir.OpRem, x, y)
	step := b.Select(remainder, b.With(ir.OpSar, b.Binary(ir.OpXor, remainder, y), 63), b.Const(0))
	return b.Add(quotient, step), b.Add(remainder, b.And(y, step))
}

func (b *builder) divideByConstant(x *ir.Value, d int64, signed bool) (quotient, remainder *ir.Value) {
	log := int64(bits.Len64(uint64(d - 1)))
	if d&(d-1) == 0 {
		return b.With(ir.OpSar, x, log), b.With(ir.OpAnd, x, d-1)
	}
	// For x < 0, floor(x/d) is ^(^x/d). A dividend below 2^63 needs a multiplier of only 64 bits.
	sign := b.Const(0)
	if signed || !b.site.Trusted() {
		sign = b.With(ir.OpSar, x, 63)
	} else {
		b.require(b.Is(x, ir.NotLt, 0))
	}
	multiplier := new(big.Int).Lsh(big.NewInt(1), uint(63+log))
	multiplier.Div(multiplier, big.NewInt(d))
	high := b.With(ir.OpMulHigh, b.Binary(ir.OpXor, x, sign), int64(multiplier.Uint64()+1))
	quotient = b.Binary(ir.OpXor, b.With(ir.OpShr, high, log-1), sign)
	return quotient, b.Sub(x, b.With(ir.OpMul, quotient, d))
}

func (b *builder) floatArithmetic(op versions.Operator, x, y *ir.Value) *ir.Value {
	zero := b.FloatConst(0)
	switch op {
	case versions.Add:
		return b.Add(x, y)
	case versions.Subtract:
		return b.Sub(x, y)
	case versions.Multiply:
		return b.Binary(ir.OpMul, x, y)
	case versions.TrueDivide:
		if y.Op != ir.OpConst || y.Imm<<1 == 0 {
			b.require(b.Is(b.With(ir.OpShl, b.Unary(ir.OpBits, ir.Word, y), 1), ir.Ne, 0))
		}
		return b.Binary(ir.OpDiv, x, y)
	case versions.Power:
		return b.power(x, y)
	case versions.Remainder:
		b.require(b.Compare(zero, ir.Lt, y))
		remainder := b.finite(b.CallFloat(b.Symbol("fmod"), x, y))
		return b.Add(remainder, b.selectFloat(b.Compare(remainder, ir.Lt, zero), y, zero))
	}
	return nil
}

// power returns what libm's pow does. That is not always the correctly rounded
// square or root; but it is within 0.54 of the last place, and so equal to it unless rounding was close.
func (b *builder) power(x, y *ir.Value) *ir.Value {
	const fractionBits, bias, reach = 52, 1023, 400
	call := func() *ir.Value { return b.finite(b.CallFloat(b.Symbol("pow"), x, y)) }
	isSquare, isRoot := ir.Same(y, b.FloatConst(2)), ir.Same(y, b.FloatConst(0.5))
	if !isSquare && !isRoot {
		return call()
	}
	parts := func(f *ir.Value) (mantissa, exponent *ir.Value) {
		word := b.Unary(ir.OpBits, ir.Word, f)
		return b.With(ir.OpOr, b.With(ir.OpAnd, word, 1<<fractionBits-1), 1<<fractionBits), b.With(ir.OpShr, word, fractionBits)
	}
	root, square := b.magnitude(x), b.Binary(ir.OpMul, x, x)
	rounded := square
	if isRoot {
		root, square = b.Unary(ir.OpSqrt, ir.Float, x), x
		rounded = root
	}
	m, e := parts(root)
	squareM, squareE := parts(square)
	// How far m*m is from the square's mantissa, scaled alike. That is small, so its low word is all of it.
	scale := b.Plus(b.Sub(squareE, b.Add(e, e)), fractionBits+bias)
	gap := b.Abs(b.Sub(b.Binary(ir.OpMul, m, m), b.Binary(ir.OpShl, squareM, scale)))
	lastPlace := b.Binary(ir.OpShl, b.Const(1), scale)
	if isRoot {
		lastPlace = b.Add(m, m)
	}
	const sure = 29 // sixty-fourths of the last place
	result := b.Var(rounded)
	isClose := b.Compare(b.With(ir.OpMul, b.With(ir.OpShr, lastPlace, 6), sure), ir.Lt, gap)
	b.Rarely(b.Or(isClose, b.Is(b.Plus(e, reach-bias), ir.NotBelow, 2*reach)), func() { result.Set(call()) })
	return result.End()
}

// finite requires that a function of libm gave a number: for anything else Python may raise.
func (b *builder) finite(x *ir.Value) *ir.Value {
	b.require(b.Compare(b.magnitude(x), ir.Lt, b.FloatConst(math.Inf(1))))
	return x
}

func (b *builder) onBits(op ir.Op, x *ir.Value, mask int64) *ir.Value {
	return b.Unary(ir.OpBits, ir.Float, b.With(op, b.Unary(ir.OpBits, ir.Word, x), mask))
}

func (b *builder) magnitude(x *ir.Value) *ir.Value { return b.onBits(ir.OpAnd, x, math.MaxInt64) }

func (b *builder) isNotNaN(x *ir.Value) *ir.Value { return b.Compare(x, ir.Le, x) }

func (b *builder) negated(x *ir.Value) *ir.Value { return b.onBits(ir.OpXor, x, math.MinInt64) }

func (b *builder) selectFloat(cond, yes, no *ir.Value) *ir.Value {
	return b.Unary(ir.OpBits, ir.Float, b.Select(cond, b.Unary(ir.OpBits, ir.Word, yes), b.Unary(ir.OpBits, ir.Word, no)))
}

func (b *builder) unaryArithmetic(op versions.Operator, x *value) *value {
	switch {
	case !b.unboxable(x, leftRole):
		return b.wideUnary(op, x)
	case x.typ == boolType, x.typ == floatType && op == versions.Invert:
		return nil
	case op == versions.Positive:
		return x
	case x.typ == floatType:
		return b.newFloat(b.negated(b.float(x)))
	case op == versions.Invert:
		return b.newInt(b.With(ir.OpXor, b.word(x, leftRole), -1))
	}
	return b.newInt(b.exactly(ir.OpSubChecked, b.Const(0), b.word(x, leftRole)))
}

// compareNumbers compares two numbers seen under consecutive roles, or returns nil.
func (b *builder) compareNumbers(op versions.Operator, x, y *value, role int) *ir.Value {
	var left, right *ir.Value
	switch {
	case !b.unboxable(x, role) || !b.unboxable(y, role+1):
		return nil
	case x.typ == floatType || y.typ == floatType:
		left, right = b.exactReal(x, role), b.exactReal(y, role+1)
	default:
		left, right = b.word(x, role), b.word(y, role+1)
	}
	if op == versions.Greater || op == versions.GreaterEqual {
		left, right = right, left
	}
	conds := [...]ir.Cond{
		versions.Less: ir.Lt, versions.LessEqual: ir.Le, versions.Equal: ir.Eq,
		versions.NotEqual: ir.Ne, versions.Greater: ir.Lt, versions.GreaterEqual: ir.Le,
	}
	return b.Compare(left, conds[op], right)
}

// truncate converts a float to an int, requiring that it fits.
func (b *builder) truncate(x *ir.Value) *ir.Value {
	n := b.Unary(ir.OpTruncate, ir.Word, x)
	b.require(b.Is(n, ir.Ne, math.MinInt64))
	return n
}

// pick returns one of two unboxed numbers of one type. If both are borrowed objects, so is the result, and storing it needs no new one.
func (b *builder) pick(cond *ir.Value, yes, no *value) *value {
	var v *value
	if yes.typ == floatType {
		v = b.newFloat(b.selectFloat(cond, yes.raw, no.raw))
		b.require(b.isNotNaN(v.raw)) // see mayBeKnownNaN
	} else {
		v = b.newInt(b.Select(cond, yes.raw, no.raw))
	}
	if yes.form == object && no.form == object && !yes.owned && !no.owned {
		v.form, v.ref, v.lenders = object, b.Select(cond, yes.ref, no.ref), yes.lenders|no.lenders
	}
	return v
}
