package build

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
)

// maxFields bounds a virtual tuple or instance.
const maxFields = (native.MaxParts - 1) / 2

// object returns a value's address, creating the object if it is virtual.
func (b *builder) object(v *value) *ir.Value {
	switch v.form {
	case object, null:
		return v.ref
	case number:
		v.immortal = b.Immortal() && (v.typ == boolType || v.typ == intType && !v.maybeNull && b.isSmall(ir.RangeOf(v.raw)))
		v.ref, v.owned = b.box(v), v.typ != boolType && !v.immortal
		if v.maybeNull {
			v.raw = nil
		}
	default:
		v.ref, v.owned = b.create(v), true
		for _, field := range v.fields {
			b.release(field)
		}
		v.fields, v.class, v.shape = nil, v.shape.class, shape{}
	}
	v.form = object
	return v.ref
}

// box returns a new reference to a number, or for a bool a borrowed one.
func (b *builder) box(v *value) *ir.Value {
	box := func() *ir.Value {
		switch v.typ {
		case intType:
			return b.BoxInt(v.raw)
		case floatType:
			return b.BoxFloat(v.raw)
		}
		return b.Bool(v.raw)
	}
	if v.maybeNull {
		return b.Choose(b.isBound(v), box, b.Null)
	}
	return box()
}

// isBound tests that a value is not NULL.
func (b *builder) isBound(v *value) *ir.Value {
	switch {
	case !v.maybeNull:
		return b.Const(1)
	case v.form != number:
		return v.ref
	case v.typ == floatType:
		return b.Is(b.Unary(ir.OpBits, ir.Word, v.raw), ir.Ne, native.Unbound)
	}
	return b.Is(v.raw, ir.Ne, native.Unbound)
}

// create makes the object of an aggregate. It must not exit: its callers may be half-way through an instruction.
func (b *builder) create(v *value) *ir.Value {
	called := b.called
	defer func() { b.called = called }() // creating what the program believes to exist is no effect
	if v.form == unsigned {
		word := v.fields[0].raw
		return b.Insist(b.api(pure, "PyLong_FromUnsignedLong", word), "PyLong_FromUnsignedLong", word)
	}
	parts := b.parts(v)
	if v.form == instance {
		parts = v.fields
	}
	refs := make([]*ir.Value, len(parts))
	for i, part := range parts {
		refs[i] = b.object(part)
	}
	e := allocating
	switch v.form {
	case tuple:
		size := b.Const(int64(len(refs)))
		ref := b.Insist(b.api(allocating, "PyTuple_New", size), "PyTuple_New", size)
		for i, item := range v.fields {
			b.Store(ref, b.TupleItems+8*int64(i), b.give(item))
		}
		return ref
	case instance:
		return b.createInstance(v)
	case generator:
		if p := v.shape.program; b.createsDirectly(p) {
			slots := make([]*ir.Value, p.locals)
			for i := range slots {
				if slots[i] = b.EmptySlot(); i+1 < len(v.fields) {
					slots[i] = b.contents(v.fields[i+1])
				}
			}
			return b.createGenerator(p, refs[0], slots).ref
		}
		e = quiet
	case complexOf, formula:
		e = pure
	}
	return b.call(e, b.Region(b.makerOf(v)), b.Const(int64(len(refs))), b.array(refs...))
}

// parts returns the objects that an aggregate's maker takes.
func (b *builder) parts(v *value) []*value {
	if v.form != instance {
		return v.fields
	}
	parts := []*value{v.fields[0]}
	for i, field := range v.fields[1:] {
		parts = append(parts, b.newInt(b.Const(int64(v.shape.place(i)))), field)
	}
	return parts
}

// makerOf returns the position of the routine that makes an aggregate from its parts.
func (b *builder) makerOf(v *value) int64 {
	if v.form == formula {
		function := numberFunction(v.shape.operator)
		return b.Runtime.Named("helpers.Make."+function, helpers.MakeWith(function))
	}
	if b.makers[v.form] == 0 {
		b.makers[v.form] = b.Runtime.Position([...]native.Routine{
			tuple: helpers.MakeTuple, rangeOf: helpers.MakeRange, rangeIter: helpers.MakeRangeIter,
			sequenceIter: helpers.MakeSequenceIter, enumerateIter: helpers.MakeEnumerate, zipIter: helpers.MakeZip,
			sliceOf: helpers.MakeSlice, closure: helpers.MakeFunction, generator: helpers.MakeGenerator, instance: helpers.MakeInstance,
			complexOf: helpers.MakeComplex, unsigned: helpers.MakeUnsigned,
		}[v.form])
	}
	return b.makers[v.form]
}

// integer returns an int or a bool unboxed, requiring that it fits. signed says that it is often negative.
func (b *builder) integer(v *value, signed bool) *ir.Value {
	if v.isWide() {
		b.narrow(v)
	}
	switch {
	case v.raw != nil:
	case v.typ == boolType:
		v.raw = b.Equal(v.ref, b.Symbol("_Py_TrueStruct"))
	default:
		if b.failures != nil {
			b.require(b.Is(b.DigitCount(v.ref), ir.Le, 2))
		}
		v.raw = b.unboxInt(v.ref, signed, b.exitBefore(Guard))
	}
	return v.raw
}

func (b *builder) unboxInt(ref *ir.Value, signed bool, exit *ir.Exit) *ir.Value {
	raw := b.Checked(ir.OpUnboxInt, ir.Word, exit, ref)
	if signed {
		raw.Imm = 1
	}
	return raw
}

// float returns a float unboxed.
func (b *builder) float(v *value) *ir.Value {
	if v.raw == nil {
		v.raw = b.Read(ir.F64, ir.At(v.ref, cpython.FloatValue), ir.Immutable)
	}
	return v.raw
}

// expectFree notes that a new object that is stored mostly takes the place of one like it, which dies.
// Profiling code does not see that.
func (b *builder) expectFree(stored *value) {
	if (stored.isAggregate() || stored.owned && stored.holders <= 1) && !stored.typ.isLeaf() && !b.Profiling {
		b.site.Set(profile.Freed)
	}
}

// put stores a value in a container, over an object that it releases, and pops
// so many operands first. It ends the instruction: nothing may be required after it.
func (b *builder) put(kind memory, at ir.Address, old *ir.Value, v *value, operands int) {
	b.expectFree(v)
	if v.form != number || v.typ == boolType || b.keepsIdentity || b.Profiling || b.Cautious || b.site.Has(profile.Freed) {
		ref := b.give(v)
		b.pop(operands)
		b.change(kind)
		b.Write(ir.W64, at, ref)
		b.dropped = append([]*value{b.owned(old)}, b.dropped...)
		return
	}
	if v.mayBeKnownNaN() {
		b.require(b.isNotNaN(v.raw))
	}
	b.pop(operands)
	b.change(kind)
	// If the old object is a number of the same type that nothing else holds, it takes the new value.
	fresh, end := b.Label(), b.Label()
	b.GotoIf(b.Is(b.LoadAs(ir.U32, old, 0), ir.Ne, 1), fresh)
	b.GotoIf(b.Compare(b.fixed(old, cpython.ObjectType), ir.Ne, b.Symbol(typeSymbols[v.typ])), fresh)
	if v.typ == floatType {
		b.Write(ir.F64, ir.At(old, cpython.FloatValue), v.raw)
	} else {
		b.GotoIf(b.Is(b.Plus(v.raw, -b.SmallInts), ir.NotBelow, 1<<cpython.DigitBits-b.SmallInts), fresh)
		b.GotoIf(b.Is(b.Load(old, cpython.ObjectSize), ir.Ne, b.IntSizeField(1, 1)), fresh)
		b.Write(ir.U32, ir.At(old, cpython.IntDigits), v.raw)
	}
	b.Goto(end)
	b.Bind(fresh)
	b.Write(ir.W64, at, b.box(v))
	others := b.dropped
	b.dropped = append([]*value{b.owned(old)}, others...)
	b.Checked(ir.OpDecrefQuiet, ir.Void, b.exitAt(b.index+1, native.Resume, b.here(Frees)), old)
	b.dropped = others
	b.Bind(end)
}
