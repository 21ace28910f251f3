package build

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// The roles of a subscript's operands.
const (
	containerRole = iota
	keyRole
	itemRole
)

// withContainer specializes on the container and the key, which are on top of the stack.
// If the container's method is written in Python, viaMethod may call it.
func (b *builder) withContainer(method string, viaMethod func(*profile.Object) bool, builtins func(container, key *value)) {
	useful := func(o *profile.Object) bool {
		t := b.typeOf(o)
		return t.isSequence() || t == dictType || b.programOf(o.Attribute) != nil
	}
	b.specialize(query{depth: 1, role: containerRole, name: b.dunder(method), useful: useful}, func(o *profile.Object) {
		if o != nil && b.programOf(o.Attribute) != nil && viaMethod(o.Attribute) {
			return
		}
		wanted := builtin.isInteger
		if b.peek(1).typ == dictType {
			wanted = isPlainKey
		}
		b.known(1, keyRole, wanted, func() { builtins(b.operand(1), b.operand(0)) })
	})
}

// position returns a key as an index into a sequence, requiring that it is in range, or nil if it is no int.
func (b *builder) position(sequence, key *value) *ir.Value {
	if !sequence.typ.isSequence() || !key.typ.isInteger() || !b.unboxable(key, keyRole) {
		return nil
	}
	return b.inBounds(b.word(key, keyRole), b.length(sequence), b.isSigned(keyRole))
}

func (b *builder) inBounds(index, length *ir.Value, signed bool) *ir.Value {
	if index.Op == ir.OpConst && index.Imm < 0 {
		index = b.Add(length, index)
	} else if signed {
		index = b.Add(index, b.And(length, b.With(ir.OpSar, index, 63)))
	}
	b.require(b.Compare(index, ir.Below, length))
	return index
}

// itemAddress returns where an item of a list or bytearray is.
func (b *builder) itemAddress(sequence *value, index *ir.Value) ir.Address {
	if sequence.typ == byteArrayType {
		return ir.Address{Base: b.read(lengths, sequence.ref, b.ByteArrayData), Index: index, Scale: 1}
	}
	return ir.Item(b.read(lengths, sequence.ref, cpython.ListItems), 0, index)
}

// item returns an item of a sequence, by an index that is in range.
func (b *builder) item(sequence *value, index *ir.Value) *value {
	constants, _ := sequence.constant.(code.Tuple)
	known := index.Op == ir.OpConst && index.Imm >= 0
	switch {
	case sequence.form == tuple && known && index.Imm < int64(len(sequence.fields)):
		return sequence.fields[index.Imm]
	case sequence.typ == strType:
		return b.character(b.asciiAt(sequence, index))
	case sequence.typ == bytesType:
		return b.newInt(b.Read(ir.U8, ir.Address{Base: sequence.ref, Index: index, Scale: 1, Offset: b.BytesData}, ir.Immutable))
	case sequence.typ == byteArrayType:
		return b.newInt(b.Read(ir.U8, b.itemAddress(sequence, index), b.epoch(items)))
	case sequence.typ == listType:
		return b.borrowed(b.Read(ir.W64, b.itemAddress(sequence, index), b.epoch(items)), items)
	}
	v := b.borrowed(b.Read(ir.W64, ir.Item(b.object(sequence), b.TupleItems, index), ir.Immutable), structure)
	if constants != nil {
		v.lenders = 0
	}
	return v
}

func (b *builder) subscript() {
	viaMethod := func(m *profile.Object) bool { return b.callMethod(m, b.operands(2), 2, native.PushResult) }
	b.withContainer("getitem", viaMethod, func(container, key *value) {
		if container.typ != strType || b.traits(containerRole)&region.NotASCII == 0 {
			if index := b.position(container, key); index != nil {
				b.replace(2, b.item(container, index))
				return
			}
		}
		switch {
		case container.typ == dictType:
			b.replace(2, b.checked(b.helper(keyEffect(key), helpers.DictItem, b.objects(2)...)))
		case container.typ.isSequence() && key.constant != nil && key.typ == sliceType:
			b.replace(2, b.checkedOf(container.typ, b.api(allocating, "PyObject_GetItem", b.objects(2)...)))
		default:
			b.apply(opaque, "PyObject_GetItem", 2)
		}
	})
}

func (b *builder) storeSubscript() {
	viaMethod := func(m *profile.Object) bool {
		s := b.operands(3)
		return b.callMethod(m, []*value{s[1], s[2], s[0]}, 3, native.DropResult)
	}
	b.watch(itemRole, b.operand(2), 0)
	b.withContainer("setitem", viaMethod, func(container, _ *value) {
		if container.typ == byteArrayType {
			b.specialize(b.only(2, itemRole, builtin.isInteger), func(*profile.Object) { b.storeItem() })
		} else {
			b.storeItem()
		}
	})
}

func (b *builder) storeItem() {
	v, container, key := b.operand(2), b.operand(1), b.operand(0)
	if v.isAggregate() {
		b.object(v)
	}
	var index *ir.Value
	if container.typ == listType || container.typ == byteArrayType && v.typ.isInteger() && b.unboxable(v, itemRole) {
		index = b.position(container, key)
	}
	switch {
	case index != nil && container.typ == listType:
		at := b.itemAddress(container, index)
		b.put(items, at, b.Read(ir.W64, at, b.epoch(items)), v, 3)
		return
	case index != nil:
		b.require(b.Is(b.word(v, itemRole), ir.Below, 256))
		b.Write(ir.U8, b.itemAddress(container, index), v.raw)
		b.forget(items)
	default:
		function, e := "PyObject_SetItem", opaque
		if container.typ == dictType {
			function, e = "PyDict_SetItem", max(keyEffect(key), quiet)
		}
		args := b.objects(3)
		b.checkedInt(b.api(e, function, args[1], args[2], args[0]))
	}
	b.pop(3)
}

func (b *builder) deleteSubscript() {
	b.checkedInt(b.api(opaque, "PyObject_DelItem", b.objects(2)...))
	b.pop(2)
}

func (b *builder) buildSlice() {
	n := b.in.operand()
	args := append(b.objects(n), b.Null())[:3]
	b.replace(n, b.checkedOf(sliceType, b.api(allocating, "PySlice_New", args...)))
}

// withBounds specializes on a sequence and its slice's bounds, which are on top of the stack.
// then gets them clipped to the sequence, or nil.
func (b *builder) withBounds(wanted func(builtin) bool, then func(sequence *value, start, stop *ir.Value)) {
	isBound := func(t builtin) bool { return t == intType || t == noneType }
	b.specialize(b.only(2, containerRole, wanted), func(*profile.Object) {
		b.known(2, itemRole, isBound, func() {
			sequence, bounds := b.operand(2), b.operands(2)
			usable := func(i int) bool {
				return bounds[i].typ == noneType || bounds[i].typ == intType && b.unboxable(bounds[i], itemRole+i)
			}
			if !b.specializing || !wanted(sequence.typ) || !usable(0) || !usable(1) {
				then(sequence, nil, nil)
				return
			}
			b.object(sequence)
			length := b.length(sequence)
			clip := func(i int, absent *ir.Value) *ir.Value {
				if bounds[i].typ == noneType {
					return absent
				}
				n := b.word(bounds[i], itemRole+i)
				n = b.Add(n, b.And(length, b.With(ir.OpSar, n, 63)))
				return b.Select(b.Is(n, ir.Lt, 0), b.Const(0), b.Select(b.Compare(n, ir.Lt, length), n, length))
			}
			then(sequence, clip(0, b.Const(0)), clip(1, length))
		})
	})
}

func (b *builder) loadSlice() {
	functions := map[builtin]string{strType: "PyUnicode_Substring", listType: "PyList_GetSlice", tupleType: "PyTuple_GetSlice"}
	b.withBounds(func(t builtin) bool { return functions[t] != "" }, func(sequence *value, start, stop *ir.Value) {
		if start == nil {
			b.replace(3, b.checked(b.helper(opaque, helpers.GetSlice, b.objects(3)...)))
			return
		}
		b.replace(3, b.checkedOf(sequence.typ, b.api(allocating, functions[sequence.typ], sequence.ref, start, stop)))
	})
}

func (b *builder) storeSlice() {
	args := b.objects(4)
	b.checkedInt(b.helper(opaque, helpers.SetSlice, args[1], args[2], args[3], args[0]))
	b.pop(4)
}
