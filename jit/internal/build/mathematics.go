package build

import (
	"slices"
	"strings"

	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/versions"
)

func mathIntrinsic(name string) *intrinsic {
	onFloats := func(n int, apply func(c *callSite, x []*ir.Value) *value) *intrinsic {
		return &intrinsic{n, n, builtin.isNumber, func(c *callSite, args []*value) *value {
			if !c.allUnboxable(args) {
				return nil
			}
			x := make([]*ir.Value, n)
			for i, arg := range args {
				x[i] = c.exactReal(arg, c.role(i))
			}
			return apply(c, x)
		}}
	}
	libm := func(c *callSite, x []*ir.Value) *value {
		return c.newFloat(c.finite(c.CallFloat(c.Symbol(name), x...)))
	}
	switch name {
	case "gcd":
		return &intrinsic{2, 2, builtin.isInteger, (*callSite).commonDivisor}
	case "isqrt":
		return &intrinsic{1, 1, builtin.isInteger, (*callSite).integerRoot}
	case "sqrt":
		return onFloats(1, func(c *callSite, x []*ir.Value) *value {
			c.require(c.Compare(c.FloatConst(0), ir.Le, x[0]))
			return c.newFloat(c.Unary(ir.OpSqrt, ir.Float, x[0]))
		})
	case "fabs":
		return onFloats(1, func(c *callSite, x []*ir.Value) *value { return c.newFloat(c.magnitude(x[0])) })
	case "floor", "ceil", "trunc":
		return onFloats(1, func(c *callSite, x []*ir.Value) *value {
			n := c.truncate(x[0])
			switch whole := c.Unary(ir.OpToFloat, ir.Float, n); name {
			case "floor":
				n = c.Sub(n, c.Compare(x[0], ir.Lt, whole))
			case "ceil":
				n = c.Add(n, c.Compare(whole, ir.Lt, x[0]))
			}
			return c.newInt(n)
		})
	case "sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "log2", "log10", "sinh", "cosh", "tanh":
		return onFloats(1, libm)
	case "atan2", "pow", "fmod":
		return onFloats(2, libm)
	}
	return nil
}

func (c *callSite) allUnboxable(args []*value) bool {
	for i, arg := range args {
		if !c.unboxable(arg, c.role(i)) {
			return false
		}
	}
	return true
}

// allOf reports whether the arguments are all numbers of one type that fit a register.
func (c *callSite) allOf(t builtin, args []*value) bool {
	return c.allUnboxable(args) && !slices.ContainsFunc(args, func(v *value) bool { return v.typ != t })
}

func (c *callSite) abs(args []*value) *value {
	switch {
	case args[0].typ == floatType:
		return c.newFloat(c.magnitude(c.float(args[0])))
	case args[0].typ == complexType:
		return c.complexMagnitude(args[0])
	case !c.allUnboxable(args):
		return nil
	}
	n := c.Abs(c.word(args[0], c.role(0)))
	c.require(c.Is(n, ir.NotLt, 0))
	return c.newInt(n)
}

// extreme translates min or max: each argument replaces the result so far if it beats it.
func extreme(beats versions.Operator) func(*callSite, []*value) *value {
	return func(c *callSite, args []*value) *value {
		if c.keepsIdentity || !c.allOf(intType, args) && !c.allOf(floatType, args) {
			return nil
		}
		for i, arg := range args {
			if arg.typ == intType {
				c.word(arg, c.role(i))
			}
		}
		best := args[0]
		for _, arg := range args[1:] {
			best = c.pick(c.compareNumbers(beats, arg, best, c.role(0)), arg, best)
		}
		return best
	}
}

func (c *callSite) divmod(args []*value) *value {
	if !c.allOf(intType, args) {
		return nil
	}
	quotient, remainder := c.divide(c.word(args[0], c.role(0)), c.word(args[1], c.role(1)), c.role(0))
	return c.tupleOf([]*value{c.newInt(quotient), c.newInt(remainder)})
}

// naturals returns the arguments as words, requiring that none is negative, or nil.
func (c *callSite) naturals(args []*value) []*ir.Value {
	words := make([]*ir.Value, len(args))
	for i, arg := range args {
		if arg.typ != intType || !c.unboxable(arg, c.role(i)) || !c.isNatural(arg, c.role(i)) {
			return nil
		}
		words[i] = c.word(arg, c.role(i))
		c.require(c.Is(words[i], ir.NotLt, 0))
	}
	return words
}

func (c *callSite) modularPower(args []*value) *value {
	words := c.naturals(args)
	if words == nil {
		return nil
	}
	c.require(c.Is(words[2], ir.NotLe, 1))
	return c.newInt(c.Run(helpers.ModularPower, words...))
}

func (c *callSite) commonDivisor(args []*value) *value {
	if !c.allOf(intType, args) {
		return nil
	}
	x, y := c.abs(args[:1]), c.Abs(c.word(args[1], c.role(1)))
	c.require(c.Is(y, ir.NotLt, 0))
	return c.newInt(c.Run(helpers.CommonDivisor, x.raw, y))
}

func (c *callSite) integerRoot(args []*value) *value {
	words := c.naturals(args)
	if words == nil {
		return nil
	}
	// Rounding may carry the root up to the next whole number, never down past one.
	root := c.Unary(ir.OpTruncate, ir.Word, c.Unary(ir.OpSqrt, ir.Float, c.Unary(ir.OpToFloat, ir.Float, words[0])))
	return c.newInt(c.Sub(root, c.Compare(words[0], ir.Below, c.Binary(ir.OpMul, root, root))))
}

// operatorIntrinsic translates the functions of the operator module that take numbers.
func operatorIntrinsic(name string) *intrinsic {
	if name == "index" {
		return &intrinsic{1, 1, builtin.isInteger, (*callSite).index}
	}
	found := slices.IndexFunc(operators[:], func(o operatorNames) bool { return o.method == strings.TrimSuffix(name, "_") })
	if found < 0 {
		return nil
	}
	op := versions.Operator(found)
	return &intrinsic{2, 2, builtin.isNumber, func(c *callSite, args []*value) *value {
		if !c.allUnboxable(args) {
			return nil
		}
		if versions.Less <= op && op <= versions.GreaterEqual {
			return c.newBool(c.compareNumbers(op, args[0], args[1], c.role(0)))
		}
		for i, arg := range args {
			c.real(arg, c.role(i))
		}
		return c.arithmetic(op, args[0], args[1])
	}}
}
