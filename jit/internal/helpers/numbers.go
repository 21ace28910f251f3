package helpers

import (
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// The routines here take and return words, not objects.

// WideRemainder emits the remainder of an unsigned number of two words by a word that is not zero.
func WideRemainder(e *emitter, high, low, divisor *ir.Value) *ir.Value {
	reduced := e.Var(high)
	if !high.IsConst(0) {
		e.If(e.Compare(high, ir.NotBelow, divisor), func() { reduced.Set(e.Wide(ir.OpRemWide, e.Const(0), high, divisor)) })
	}
	return e.Wide(ir.OpRemWide, reduced.End(), low, divisor)
}

// CommonDivisor (x, y) returns the greatest of two words that are not negative.
func CommonDivisor(e *emitter) {
	first, second := e.Param(0), e.Param(1)
	x, y := e.Var(first), e.Var(second)
	e.Loop(func(*ir.Label) {
		e.ReturnIf(e.Not(y.Get()), x.Get())
		remainder := e.Binary(ir.OpRem, x.Get(), y.Get())
		x.Set(y.Get())
		y.Set(remainder)
	})
}

// power emits raising by squaring, for an exponent that is not negative.
func power(e *emitter, one, base, exponent *ir.Value, times func(x, y *ir.Value) *ir.Value) {
	result, square, rest := e.Var(one), e.Var(base), e.Var(exponent)
	e.Loop(func(*ir.Label) {
		e.If(e.Is(rest.Get(), ir.Overlap, 1), func() { result.Set(times(result.Get(), square.Get())) })
		rest.Set(e.With(ir.OpShr, rest.Get(), 1))
		e.ReturnIf(e.Not(rest.Get()), result.Get())
		square.Set(times(square.Get(), square.Get()))
	})
}

// Power (base, exponent) returns the power of two words that are not negative, or -1 if that does not fit.
func Power(e *emitter) {
	base, exponent := e.Param(0), e.Param(1)
	power(e, e.Const(1), base, exponent, func(x, y *ir.Value) *ir.Value {
		product := e.Binary(ir.OpMul, x, y)
		e.ReturnIf(e.Or(e.Binary(ir.OpMulHigh, x, y), e.Is(product, ir.Lt, 0)), e.Const(-1))
		return product
	})
}

// ModularPower (base, exponent, modulus) is pow for words that are not negative, and a modulus above one.
func ModularPower(e *emitter) {
	base, exponent, modulus := e.Param(0), e.Param(1), e.Param(2)
	power(e, e.Const(1), e.Binary(ir.OpRem, base, modulus), exponent, func(x, y *ir.Value) *ir.Value {
		return e.Wide(ir.OpRemWide, e.Binary(ir.OpMulHigh, x, y), e.Binary(ir.OpMul, x, y), modulus)
	})
}
