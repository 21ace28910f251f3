package build

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/profile"
)

func (b *builder) toBool() {
	if b.operand(0).typ != boolType {
		b.truth(func(t *ir.Value) { b.replace(1, b.newBool(t)) })
	}
}

// truth calls then with the truth of the top value, as 0 or 1, for each kind of object that it is.
func (b *builder) truth(then func(t *ir.Value)) {
	v := b.operand(0)
	if v.typ == boolType {
		then(b.integer(v, false))
		return
	}
	sized := b.watch(secondNameRole, v, b.dunder("len")).Seen
	// byLength reports whether an object has no __bool__, and a __len__ of which something holds.
	byLength := func(o *profile.Object, holds func(sized *profile.Object) bool) bool {
		return o.Attribute == nil && o.Self.Address == 0 && slices.ContainsFunc(sized, func(s *profile.Object) bool {
			return s.Class.Version == o.Class.Version && holds(s)
		})
	}
	hasNone := func(s *profile.Object) bool { return s.Attribute == nil }
	useful := func(o *profile.Object) bool {
		return b.typeOf(o) <= frozenSetType || byLength(o, hasNone) || byLength(o, b.hasPlainLength)
	}
	b.specialize(query{role: leftRole, name: b.dunder("bool"), useful: useful}, func(o *profile.Object) {
		switch v := b.operand(0); {
		case o == nil || v.typ <= frozenSetType:
			then(b.truthOfValue(v))
		case byLength(o, hasNone):
			then(b.Const(1))
		default:
			then(b.Is(b.read(structure, b.object(v), cpython.ObjectSize), ir.Ne, 0))
		}
	})
}

func isDeque(o *profile.Object) bool {
	return o.Class.Name == "collections.deque" && o.Class.Flags&cpython.FlagImmutable != 0 && o.Class.Version != 0
}

// hasPlainLength reports whether the __len__ observed with an object only reads its size.
func (b *builder) hasPlainLength(o *profile.Object) bool {
	return isDeque(o) || b.inherits(o, listType) || b.inherits(o, tupleType) || b.inherits(o, dictType)
}

// truthOfValue tests a value by what is known of its type.
func (b *builder) truthOfValue(v *value) *ir.Value {
	switch {
	case v.typ == noneType:
		return b.Const(0)
	case v.typ == boolType:
		return b.integer(v, false)
	case v.typ == intType && v.raw != nil:
		return b.Is(v.raw, ir.Ne, 0)
	case v.form == unsigned:
		return b.truthOfValue(v.fields[0])
	case v.typ == intType:
		return b.Is(b.DigitCount(b.object(v)), ir.Ne, 0)
	case v.typ == complexType:
		z := b.partsOf(v, 0)
		return b.Or(b.truthOfValue(b.newFloat(z.re)), b.truthOfValue(b.newFloat(z.im)))
	case v.typ == floatType:
		return b.Compare(b.float(v), ir.Ne, b.FloatConst(0))
	}
	if n := b.length(v); n != nil {
		return b.Is(n, ir.Ne, 0)
	}
	return b.checkedInt(b.api(opaque, "PyObject_IsTrue", b.object(v)))
}

// length returns the length of a built-in container, or nil.
func (b *builder) length(v *value) *ir.Value {
	if items, ok := v.constant.(code.Tuple); ok {
		return b.Const(int64(len(items)))
	}
	switch v.typ {
	case tupleType, strType, bytesType:
		if v.form == tuple {
			return b.Const(int64(len(v.fields)))
		}
		return b.fixed(v.ref, cpython.ObjectSize)
	case listType, byteArrayType:
		return b.read(lengths, v.ref, cpython.ObjectSize)
	case dictType:
		return b.read(structure, v.ref, b.DictUsed)
	case setType, frozenSetType:
		return b.read(structure, v.ref, b.SetUsed)
	}
	return nil
}

func (b *builder) getLen() {
	n := b.api(opaque, "PyObject_Size", b.objects(1)...)
	b.check(b.Is(n, ir.NotLt, 0))
	b.push(b.newInt(n))
}
