package build

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/versions"
)

// Hashes, random generators and modular arithmetic pass through ints that need
// more than a word, and then reduce them, as in (x*a + c) & mask. Such an int
// stays a formula, and what reduces it computes only the bits that it needs.
// The results, which may use all 64 bits, are unsigned.

// maxFormulaDepth bounds the work that an exit, or a second reduction, repeats.
const maxFormulaDepth = 4

// formulaOps gives the machine's operation for each operator that a formula may have.
// The low word of each result depends only on the low words of the operands.
var formulaOps = [...]ir.Op{
	versions.Add: ir.OpAdd, versions.Subtract: ir.OpSub, versions.Multiply: ir.OpMul, versions.LeftShift: ir.OpShl,
	versions.And: ir.OpAnd, versions.Or: ir.OpOr, versions.Xor: ir.OpXor,
}

func (v *value) isWide() bool { return v.form == unsigned || v.form == formula }

func (v *value) formulaDepth() int {
	if v.form != formula {
		return 0
	}
	return 1 + max(v.fields[0].formulaDepth(), v.fields[1].formulaDepth())
}

func (b *builder) newUnsigned(word *ir.Value) *value {
	v := aggregate(unsigned, intType, b.newInt(word))
	v.huge = true
	return v
}

func newFormula(op versions.Operator, x, y *value) *value {
	v := aggregate(formula, intType, x, y)
	v.shape.operator, v.huge = op, true
	return v
}

// natural returns a word that is the instruction's result, read as unsigned.
func (b *builder) natural(word *ir.Value) *value {
	if b.isHuge(resultRole) && ir.RangeOf(word).Min < 0 {
		return b.newUnsigned(word)
	}
	b.require(b.Is(word, ir.NotLt, 0))
	return b.newInt(word)
}

// narrow turns a wide int into one that integer can read, requiring that it fits.
func (b *builder) narrow(v *value) {
	if v.form == formula {
		b.object(v)
		return
	}
	word := v.fields[0].raw
	b.require(b.Is(word, ir.NotLt, 0))
	v.form, v.raw, v.fields, v.huge = number, word, nil, false
}

// fitsFormula reports whether asTerm is likely to work for a value seen under a role.
func (b *builder) fitsFormula(v *value, role int) bool {
	if n, ok := v.constant.(code.Long); ok && v.raw == nil {
		return b.specializing && n.IsUint64()
	}
	return b.specializing && v.typ.isInteger() &&
		(v.raw != nil || v.isWide() && v.formulaDepth() < maxFormulaDepth || !v.isWide() && b.traits(role)&region.Vast == 0)
}

// asTerm returns an int as a formula, unsigned, or with its word known.
func (b *builder) asTerm(v *value, role int) *value {
	switch n, isLong := v.constant.(code.Long); {
	case v.isWide():
	case isLong && v.raw == nil:
		return b.newUnsigned(b.Const(int64(n.Uint64())))
	case v.raw == nil && b.isHuge(role):
		return b.newUnsigned(b.unboxUnsigned(v.ref))
	case v.typ == boolType:
		return b.newInt(b.word(v, role))
	default:
		b.word(v, role)
	}
	return v
}

// unboxUnsigned reads an int, requiring that it fits. It has no branch, so that a mask is read once for a loop.
func (b *builder) unboxUnsigned(ref *ir.Value) *ir.Value {
	count, word := b.DigitCount(ref), b.Const(0)
	b.require(b.Not(b.IsNegative(ref)))
	b.require(b.Is(count, ir.Le, 3))
	for i := range int64(3) {
		present := b.Is(count, ir.NotLe, i)
		at := ir.Address{Base: ref, Index: b.With(ir.OpMul, present, i), Scale: 4, Offset: cpython.IntDigits}
		digit := b.Binary(ir.OpMul, b.Read(ir.U32, at, ir.Immutable), present)
		if i == 2 {
			b.require(b.Is(digit, ir.Below, 1<<(64-2*cpython.DigitBits)))
		}
		word = b.Or(word, b.With(ir.OpShl, digit, i*cpython.DigitBits))
	}
	return word
}

// isWordModulus reports whether a value is 2**64, which it requires of one that has been too large for a formula.
func (b *builder) isWordModulus(v *value, role int) bool {
	if n, ok := v.constant.(code.Long); ok {
		return n.Cmp(new(big.Int).Lsh(big.NewInt(1), 64)) == 0
	}
	if v.form != object || v.typ != intType || v.raw != nil || b.traits(role)&region.Vast == 0 || !b.site.Trusted() {
		return false
	}
	b.require(b.Is(b.fixed(v.ref, cpython.ObjectSize), ir.Eq, b.IntSizeField(3, 1)))
	b.require(b.Not(b.fixed(v.ref, cpython.IntDigits)))
	b.require(b.Is(b.Read(ir.U32, ir.At(v.ref, cpython.IntDigits+8), ir.Immutable), ir.Eq, 1<<(64-2*cpython.DigitBits)))
	return true
}

// lowWord returns a term modulo 2**64.
func (b *builder) lowWord(v *value) *ir.Value {
	switch v.form {
	case unsigned:
		return v.fields[0].raw
	case formula:
		return b.Binary(formulaOps[v.shape.operator], b.lowWord(v.fields[0]), b.lowWord(v.fields[1]))
	}
	return b.integer(v, true)
}

// bothWords returns a term, requiring that it and each step toward it fit 128 unsigned bits.
func (b *builder) bothWords(v *value) (high, low *ir.Value) {
	if low = b.lowWord(v); v.form != formula {
		if v.form != unsigned {
			b.require(b.Is(low, ir.NotLt, 0))
		}
		return b.Const(0), low
	}
	xHigh, x := b.bothWords(v.fields[0])
	yHigh, y := b.bothWords(v.fields[1])
	switch op := v.shape.operator; op {
	case versions.Add:
		b.require(b.Is(b.Or(xHigh, yHigh), ir.NotLt, 0))
		high = b.Add(b.Add(xHigh, yHigh), b.Compare(low, ir.Below, x))
	case versions.Subtract:
		high = b.Sub(b.Sub(xHigh, yHigh), b.Compare(x, ir.Below, y))
		b.require(b.Is(b.Or(b.Or(xHigh, yHigh), high), ir.NotLt, 0))
	case versions.Multiply:
		b.require(b.Not(b.Or(xHigh, yHigh)))
		high = b.Binary(ir.OpMulHigh, x, y)
	case versions.LeftShift:
		b.require(b.Not(xHigh))
		high = b.Binary(ir.OpShr, b.With(ir.OpShr, x, 1), b.Sub(b.Const(63), y))
	default:
		high = b.Binary(formulaOps[op], xHigh, yHigh)
	}
	return high, low
}

// unsignedWord returns a term, requiring that it fits 64 unsigned bits.
func (b *builder) unsignedWord(v *value) *ir.Value {
	high, low := b.bothWords(v)
	b.require(b.Not(high))
	return low
}

// isNatural reports whether a value seen under a role is likely to fit 64 unsigned bits.
func (b *builder) isNatural(v *value, role int) bool {
	if v.raw != nil && v.raw.Op == ir.OpConst {
		return v.typ.isInteger() && v.raw.Imm >= 0
	}
	return b.fitsFormula(v, role) && b.traits(role)&(region.Negative|region.Vast) == 0
}

func (b *builder) naturalWord(v *value, role int) *ir.Value { return b.unsignedWord(b.asTerm(v, role)) }

// wideArithmetic applies an operator whose operands or result do not fit a word, or returns nil.
func (b *builder) wideArithmetic(op versions.Operator, x, y *value) *value {
	switch {
	case !b.fitsFormula(x, leftRole):
	case op == versions.Remainder && b.isWordModulus(y, rightRole):
		return b.natural(b.lowWord(b.asTerm(x, leftRole)))
	case op == versions.TrueDivide && b.isNatural(x, leftRole) && b.isWordModulus(y, rightRole):
		return b.newFloat(b.Binary(ir.OpMul, b.unsignedToFloat(b.naturalWord(x, leftRole)), b.FloatConst(math.Ldexp(1, -64))))
	case y.typ == floatType && b.isNatural(x, leftRole):
		if result := b.floatArithmetic(op, b.unsignedToFloat(b.naturalWord(x, leftRole)), b.float(y)); result != nil {
			return b.newFloat(result)
		}
	case !b.fitsFormula(y, rightRole):
	case op == versions.And && b.isNatural(y, rightRole):
		return b.natural(b.And(b.lowWord(b.asTerm(x, leftRole)), b.naturalWord(y, rightRole)))
	case op == versions.And && b.isNatural(x, leftRole):
		return b.natural(b.And(b.naturalWord(x, leftRole), b.lowWord(b.asTerm(y, rightRole))))
	case int(op) < len(formulaOps) && formulaOps[op] != 0:
		return b.combine(op, x, y)
	case !b.isNatural(y, rightRole) || b.traits(resultRole)&region.Vast != 0:
	case op == versions.Remainder, op == versions.FloorDivide, op == versions.RightShift:
		return b.reduce(op, x, y)
	}
	return nil
}

// combine makes a formula, and evaluates it at once if its result has always been unsigned.
func (b *builder) combine(op versions.Operator, x, y *value) *value {
	evaluate := b.isNatural(x, leftRole) && b.isNatural(y, rightRole) && b.traits(resultRole)&(region.Negative|region.Vast) == 0
	x, y = b.asTerm(x, leftRole), b.asTerm(y, rightRole)
	if op == versions.LeftShift {
		b.require(b.Is(b.unsignedWord(y), ir.Below, 64))
	}
	if evaluate {
		return b.natural(b.unsignedWord(&value{form: formula, fields: []*value{x, y}, shape: shape{operator: op}}))
	}
	return newFormula(op, x, y)
}

// reduce divides or shifts a term by an unsigned word, or returns nil.
func (b *builder) reduce(op versions.Operator, x, y *value) *value {
	by := b.naturalWord(y, rightRole)
	if op == versions.Remainder && by.Op == ir.OpConst && bits.OnesCount64(uint64(by.Imm)) == 1 {
		return b.natural(b.With(ir.OpAnd, b.lowWord(b.asTerm(x, leftRole)), by.Imm-1))
	}
	if b.isSigned(leftRole) {
		return nil
	}
	high, low := b.bothWords(b.asTerm(x, leftRole))
	switch {
	case op == versions.RightShift && by.IsConst(64):
		return b.natural(high)
	case op == versions.RightShift:
		b.require(b.Is(by, ir.Below, 64))
		b.require(b.Not(b.Binary(ir.OpShr, high, by)))
		return b.natural(b.Or(b.Binary(ir.OpShr, low, by), b.Binary(ir.OpShl, b.With(ir.OpShl, high, 1), b.Sub(b.Const(63), by))))
	case op == versions.FloorDivide:
		b.require(b.Compare(high, ir.Below, by))
		return b.natural(b.Wide(ir.OpDivWide, high, low, by))
	}
	b.require(by)
	return b.natural(helpers.WideRemainder(b.Emitter, high, low, by))
}

// unsignedToFloat rounds as a conversion would: halving keeps a lost bit as a sticky one.
func (b *builder) unsignedToFloat(x *ir.Value) *ir.Value {
	half := b.Unary(ir.OpToFloat, ir.Float, b.Or(b.With(ir.OpShr, x, 1), b.With(ir.OpAnd, x, 1)))
	return b.selectFloat(b.Is(x, ir.Lt, 0), b.Add(half, half), b.Unary(ir.OpToFloat, ir.Float, x))
}

// wideUnary negates or inverts an int that does not fit a word, or returns nil.
func (b *builder) wideUnary(op versions.Operator, x *value) *value {
	if x.typ != intType || !b.fitsFormula(x, leftRole) || op == versions.Positive {
		return nil
	}
	minuend := b.Sub(b.Const(0), b.truthOf(op == versions.Invert))
	return newFormula(versions.Subtract, b.newInt(minuend), b.asTerm(x, leftRole))
}

// compareNaturals compares two ints that fit 64 unsigned bits, or returns nil.
func (b *builder) compareNaturals(op versions.Operator, x, y *value) *ir.Value {
	if !b.isNatural(x, leftRole) || !b.isNatural(y, rightRole) {
		return nil
	}
	signed := func(v *value, role int) *value {
		return b.newInt(b.With(ir.OpXor, b.naturalWord(v, role), math.MinInt64))
	}
	return b.compareNumbers(op, signed(x, leftRole), signed(y, rightRole), leftRole)
}
