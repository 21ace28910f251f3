package eval

import (
	"math"
	"math/big"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// floatOf converts an int or a float. An int that is too large would raise.
func floatOf(v code.Value) (float64, bool) {
	if f, ok := v.(code.Float); ok {
		return float64(f), true
	}
	f, _ := bigOf(v).Float64()
	return f, !math.IsInf(f, 0)
}

func signed[T interface {
	code.Float | code.Complex
	code.Value
}](op versions.Operator, x T) (code.Value, bool) {
	if op == versions.Negative {
		x = -x
	}
	return known(x, !code.IsNaN(x) && (op == versions.Negative || op == versions.Positive))
}

func floatBinary(op versions.Operator, x, y code.Value) (code.Value, bool) {
	a, aFits := floatOf(x)
	b, bFits := floatOf(y)
	result := code.Float(floatArithmetic(op, a, b))
	return known(result, aFits && bFits && !code.IsNaN(result))
}

// floatArithmetic returns a op b, or a NaN to decline. Each case rounds once,
// so the Go compiler has no product and sum to fuse.
func floatArithmetic(op versions.Operator, a, b float64) float64 {
	switch op {
	case versions.Add:
		return a + b
	case versions.Subtract:
		return a - b
	case versions.Multiply:
		return a * b
	case versions.TrueDivide, versions.ClassicDivide:
		if b != 0 {
			return a / b
		}
	case versions.FloorDivide:
		quotient, _ := floatDivide(a, b)
		return quotient
	case versions.Remainder:
		_, remainder := floatDivide(a, b)
		return remainder
	case versions.Power:
		return exactPower(a, b)
	}
	return math.NaN()
}

// floatDivide is divmod. Both results are NaN if b is zero.
func floatDivide(a, b float64) (quotient, remainder float64) {
	remainder = math.Mod(a, b)
	near := (a - remainder) / b // within rounding error of a whole number
	if remainder == 0 {
		remainder = math.Copysign(0, b)
	} else if (remainder < 0) != (b < 0) {
		remainder += b
		near--
	}
	if near == 0 {
		return math.Copysign(0, a/b), remainder
	}
	quotient = math.Floor(near)
	if near-quotient > 0.5 {
		quotient++
	}
	return quotient, remainder
}

// exactPower returns a**b where that needs no rounding, and otherwise a NaN:
// C libraries round pow differently.
func exactPower(a, b float64) float64 {
	const maxExponent, smallestNormal = 64, 0x1p-1022
	base := new(big.Rat).SetFloat64(a)
	if base == nil || a == 0 || b != math.Trunc(b) || math.Abs(b) > maxExponent {
		return math.NaN()
	}
	if b < 0 {
		base.Inv(base)
	}
	n := big.NewInt(int64(math.Abs(b)))
	power, exact := new(big.Rat).SetFrac(new(big.Int).Exp(base.Num(), n, nil), new(big.Int).Exp(base.Denom(), n, nil)).Float64()
	if !exact || math.Abs(power) < smallestNormal {
		return math.NaN()
	}
	return power
}

func complexOf(v code.Value) (code.Complex, bool) {
	if c, ok := v.(code.Complex); ok {
		return c, true
	}
	f, fits := floatOf(v)
	return code.Complex(complex(f, 0)), fits
}

// complexBinary only adds and subtracts. A product is a sum of products, which
// the C compiler that built the interpreter may or may not have fused.
func complexBinary(op versions.Operator, x, y code.Value) (code.Value, bool) {
	a, aFits := complexOf(x)
	b, bFits := complexOf(y)
	result := a + b
	if op == versions.Subtract {
		result = a - b
	}
	// Releases differ in whether a real operand brings an imaginary zero, which can change a zero's sign.
	signMatters := kindOf(x) != kindOf(y) && imag(result) == 0
	return known(result, (op == versions.Add || op == versions.Subtract) && aFits && bFits && !signMatters && !code.IsNaN(result))
}
