package eval

import (
	"math"
	"math/big"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// bigOf returns the number in a value of [kindInt]. It must not be modified.
func bigOf(v code.Value) *big.Int {
	switch v := v.(type) {
	case code.Long:
		return v.Int
	case code.Int:
		return big.NewInt(int64(v))
	}
	if v == code.Bool(true) {
		return big.NewInt(1)
	}
	return new(big.Int)
}

// intResult gives n its type. In Python 2 a long operand makes a long, however small.
func intResult(r *versions.Release, n *big.Int, operands ...code.Value) (code.Value, bool) {
	for _, operand := range operands {
		if _, long := operand.(code.Long); long && r.Has(versions.LongType) {
			return code.Long{Int: n}, true
		}
	}
	return code.NewInt(n), true
}

func intUnary(r *versions.Release, op versions.Operator, x code.Value) (code.Value, bool) {
	switch op {
	case versions.Positive:
		return intResult(r, bigOf(x), x)
	case versions.Negative:
		return intResult(r, new(big.Int).Neg(bigOf(x)), x)
	case versions.Invert:
		if _, deprecated := x.(code.Bool); !deprecated {
			return intResult(r, new(big.Int).Not(bigOf(x)), x)
		}
	}
	return nil, false
}

func intBinary(r *versions.Release, op versions.Operator, x, y code.Value) (code.Value, bool) {
	a, b := bigOf(x), bigOf(y)
	_, xBool := x.(code.Bool)
	_, yBool := y.(code.Bool)
	switch {
	case op == versions.Remainder && xBool: // Some releases return the bool itself.
		return nil, false
	case op == versions.TrueDivide:
		return trueDivide(a, b)
	case op == versions.Power && b.Sign() < 0:
		return floatBinary(op, x, y)
	case op == versions.Remainder && r.Has(versions.LongType) && x == code.Int(math.MinInt64) && y == code.Int(-1):
		return code.Long{Int: new(big.Int)}, true // The quotient overflows, and takes the remainder with it.
	}
	n := intArithmetic(op, a, b)
	if n == nil {
		return nil, false
	}
	if xBool && yBool && (op == versions.And || op == versions.Or || op == versions.Xor) {
		return code.Bool(n.Sign() != 0), true
	}
	return intResult(r, n, x, y)
}

// intArithmetic returns a op b, or nil to decline.
func intArithmetic(op versions.Operator, a, b *big.Int) *big.Int {
	n := new(big.Int)
	count := math.MaxInt32 // b as an exponent or a shift: out of range unless small
	if b.Sign() >= 0 && b.BitLen() <= 16 {
		count = int(b.Int64())
	}
	switch op {
	case versions.Add:
		return n.Add(a, b)
	case versions.Subtract:
		return n.Sub(a, b)
	case versions.And:
		return n.And(a, b)
	case versions.Or:
		return n.Or(a, b)
	case versions.Xor:
		return n.Xor(a, b)
	case versions.Multiply:
		if a.BitLen()+b.BitLen() <= maxIntBits {
			return n.Mul(a, b)
		}
	case versions.Power:
		if count <= maxIntBits && a.BitLen()*count <= maxIntBits {
			return n.Exp(a, b, nil)
		}
	case versions.LeftShift:
		if count <= maxIntBits-a.BitLen() {
			return n.Lsh(a, uint(count))
		}
	case versions.RightShift:
		if count < math.MaxInt32 {
			return n.Rsh(a, uint(count))
		}
	case versions.FloorDivide, versions.ClassicDivide:
		quotient, _ := floorDivide(a, b)
		return quotient
	case versions.Remainder:
		_, remainder := floorDivide(a, b)
		return remainder
	}
	return nil
}

// floorDivide is divmod: the remainder has the sign of b. Both are nil if b is zero.
func floorDivide(a, b *big.Int) (quotient, remainder *big.Int) {
	if b.Sign() == 0 {
		return nil, nil
	}
	quotient, remainder = new(big.Int).QuoRem(a, b, new(big.Int))
	if remainder.Sign() == -b.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, b)
	}
	return quotient, remainder
}

// trueDivide rounds the exact quotient once, rather than each operand first.
func trueDivide(a, b *big.Int) (code.Value, bool) {
	if b.Sign() == 0 {
		return nil, false
	}
	quotient, _ := new(big.Rat).SetFrac(a, b).Float64()
	if (a.Sign() < 0) != (b.Sign() < 0) {
		quotient = math.Copysign(quotient, -1)
	}
	return known(code.Float(quotient), !math.IsInf(quotient, 0))
}
