package build

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/versions"
)

// A cartesian is a complex number in registers. That of a real number has no imaginary part.
type cartesian struct{ re, im *ir.Value }

func (b *builder) newComplex(z cartesian) *value {
	return aggregate(complexOf, complexType, b.newFloat(z.re), b.newFloat(z.im))
}

// partsOf unboxes a complex number, or any other that was seen under a role.
func (b *builder) partsOf(v *value, role int) cartesian {
	switch constant, isConstant := v.constant.(code.Complex); {
	case v.typ != complexType && b.KeepsRealsReal():
		return cartesian{re: b.real(v, role)}
	case v.typ != complexType:
		return cartesian{b.real(v, role), b.FloatConst(0)}
	case v.form == complexOf:
		return cartesian{b.float(v.fields[0]), b.float(v.fields[1])}
	case isConstant:
		return cartesian{b.FloatConst(real(constant)), b.FloatConst(imag(constant))}
	}
	part := func(i int64) *ir.Value { return b.Read(ir.F64, ir.At(v.ref, cpython.FloatValue+8*i), ir.Immutable) }
	return cartesian{part(0), part(1)}
}

// complexArithmetic applies an operator to a complex number and another number in line, or returns nil.
func (b *builder) complexArithmetic(op versions.Operator, x, y *value) *value {
	usable := func(v *value, role int) bool { return v.typ == complexType && b.specializing || b.unboxable(v, role) }
	if !usable(x, leftRole) || !usable(y, rightRole) {
		return nil
	}
	switch z, w := b.partsOf(x, leftRole), b.partsOf(y, rightRole); {
	case op == versions.Add || op == versions.Subtract:
		return b.newComplex(b.complexSum(formulaOps[op], z, w))
	case op == versions.Multiply:
		return b.newComplex(b.complexProduct(z, w))
	case op == versions.Power && y.typ == intType && y.raw.IsConst(2):
		// CPython multiplies the square into a running product of one, and raises on overflow.
		square := b.complexProduct(cartesian{b.FloatConst(1), b.FloatConst(0)}, b.complexProduct(z, z))
		return b.newComplex(cartesian{b.finite(square.re), b.finite(square.im)})
	}
	return nil
}

func (b *builder) complexSum(op ir.Op, z, w cartesian) cartesian {
	sum := cartesian{b.Binary(op, z.re, w.re), z.im}
	switch {
	case w.im == nil:
	case z.im != nil:
		sum.im = b.Binary(op, z.im, w.im)
	case op == ir.OpAdd:
		sum.im = w.im
	default:
		sum.im = b.negated(w.im)
	}
	return sum
}

func (b *builder) complexProduct(z, w cartesian) cartesian {
	times := func(x, y *ir.Value) *ir.Value { return b.Binary(ir.OpMul, x, y) }
	if z.im == nil {
		z, w = w, z
	}
	if w.im == nil {
		return cartesian{times(z.re, w.re), times(z.im, w.re)}
	}
	product := cartesian{b.Sub(times(z.re, w.re), times(z.im, w.im)), b.Add(times(z.re, w.im), times(z.im, w.re))}
	if b.KeepsRealsReal() { // and recovers infinities from NaNs
		b.require(b.isNotNaN(product.re))
	}
	return product
}

func (c *callSite) makeComplex(args []*value) *value {
	if !c.allUnboxable(args) {
		return nil
	}
	return c.newComplex(cartesian{c.real(args[0], c.role(0)), c.real(args[1], c.role(1))})
}

func (b *builder) complexMagnitude(v *value) *value {
	z := b.partsOf(v, 0)
	return b.newFloat(b.finite(b.CallFloat(b.Symbol("hypot"), z.re, z.im)))
}

// complexPart returns the attribute that the instruction names, which readsPart has accepted.
func (b *builder) complexPart(v *value) *value {
	if b.Code.Names[b.in.operand()] == "real" {
		return b.newFloat(b.partsOf(v, 0).re)
	}
	return b.newFloat(b.partsOf(v, 0).im)
}

// readsPart reports whether the instruction loads one half of a number of some type.
func (b *builder) readsPart(t builtin) bool {
	name := b.Code.Names[b.in.operand()]
	return t == complexType && (name == "real" || name == "imag")
}
