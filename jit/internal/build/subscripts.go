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

// floatArray stands among the kinds of container for an array.array whose items have been floats.
const floatArray = otherType + 1

func (b *builder) isFloatArray(o *profile.Object) bool {
	seen := b.site.Operand(itemRole).Seen
	return o.Class.Name == "array.array" && o.Class.Flags&cpython.FlagImmutable != 0 && len(seen) == 1 && b.typeOf(seen[0]) == floatType
}

// double returns the address of an item of an array, requiring that it holds doubles; or false if the key is no int.
func (b *builder) double(array, key *value) (ir.Address, bool) {
	if !key.typ.isInteger() || !b.unboxable(key, keyRole) {
		return ir.Address{}, false
	}
	b.require(b.Is(b.fixed(b.fixed(array.ref, cpython.ArrayDescriptor), 0), ir.Eq, cpython.DoubleDescriptor))
	index := b.inBounds(b.word(key, keyRole), b.read(lengths, array.ref, cpython.ObjectSize), b.isSigned(keyRole))
	return ir.Item(b.read(lengths, array.ref, cpython.ArrayItems), 0, index), true
}

// withContainer specializes on the container and the key, which are on top of the stack.
// If the container's method is written in Python, viaMethod may call it.
func (b *builder) withContainer(method string, viaMethod func(*profile.Object) bool, builtins func(container, key *value, kind builtin)) {
	useful := func(o *profile.Object) bool {
		t := b.typeOf(o)
		return t.isSequence() || b.inherits(o, dictType) || b.inherits(o, tupleType) || b.isFloatArray(o) || b.programOf(o.Attribute) != nil
	}
	b.specialize(query{depth: 1, role: containerRole, name: b.dunder(method), useful: useful}, func(o *profile.Object) {
		if o != nil && b.programOf(o.Attribute) != nil && viaMethod(o.Attribute) {
			return
		}
		wanted, kind := builtin.isInteger, b.peek(1).typ
		switch {
		case o == nil:
		case b.inherits(o, dictType):
			kind = dictType
		case b.inherits(o, tupleType):
			kind = tupleType
		case b.isFloatArray(o):
			kind = floatArray
		}
		if kind == dictType {
			wanted = isPlainKey
		}
		b.known(1, keyRole, wanted, func() { builtins(b.operand(1), b.operand(0), kind) })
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

// asTuple returns a view, for reading items, of an instance of a subclass of tuple.
func (b *builder) asTuple(v *value) *value { return b.eternal(tupleType, v.ref) }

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
	b.withContainer("getitem", viaMethod, func(container, key *value, kind builtin) {
		if v := b.itemInLine(container, key, kind); v != nil {
			b.replace(2, v)
			return
		}
		switch {
		case container.typ == dictType:
			b.replace(2, b.checked(b.helper(keyEffect(key), helpers.DictItem, b.objects(2)...)))
		case container.typ.isSequence() && key.typ == sliceType && (key.constant != nil || key.form == sliceOf && arePlain(key.fields)):
			b.replace(2, b.checkedOf(container.typ, b.api(allocating, "PyObject_GetItem", b.objects(2)...)))
		default:
			b.apply(opaque, "PyObject_GetItem", 2)
			b.watch(itemRole, b.peek(0), 0)
		}
	})
}

// itemInLine returns what a key gives in a kind of container, or nil.
func (b *builder) itemInLine(container, key *value, kind builtin) *value {
	switch {
	case key.form == sliceOf:
		return b.slice(container, key.fields)
	case kind == dictType && b.isFindable(key, keyRole):
		if container.typ != dictType {
			b.tolerate() // it probably has a __missing__
		}
		address := b.find(container.ref, false, key)
		b.require(address)
		return b.valueAt(address)
	case kind == tupleType && container.typ != tupleType:
		return b.itemInLine(b.asTuple(container), key, kind)
	case kind == floatArray:
		if at, ok := b.double(container, key); ok {
			return b.newFloat(b.Read(ir.F64, at, b.epoch(items)))
		}
	case kind != strType || b.traits(containerRole)&region.NotASCII == 0:
		if index := b.position(container, key); index != nil {
			return b.item(container, index)
		}
	}
	return nil
}

func (b *builder) storeSubscript() {
	viaMethod := func(m *profile.Object) bool {
		s := b.operands(3)
		return b.callMethod(m, []*value{s[1], s[2], s[0]}, 3, native.DropResult)
	}
	b.watch(itemRole, b.operand(2), 0)
	b.withContainer("setitem", viaMethod, func(_, key *value, kind builtin) {
		switch {
		case key.form == sliceOf && key.fields[2].typ == noneType:
			b.assignSlice(3, func() (*value, []*value) { return b.operand(1), b.peek(0).fields })
		case kind == byteArrayType || kind == floatArray:
			b.specialize(b.only(2, itemRole, builtin.isNumber), func(*profile.Object) { b.storeItem(kind) })
		default:
			b.storeItem(kind)
		}
	})
}

func (b *builder) storeItem(kind builtin) {
	if v := b.operand(2); v.isAggregate() {
		b.object(v)
	}
	if b.storeInLine(b.operand(1), b.operand(0), b.operand(2), kind) {
		return
	}
	function, e := "PyObject_SetItem", opaque
	if kind == dictType {
		function, e = "PyDict_SetItem", keyEffect(b.operand(0))
	}
	args := b.objects(3)
	b.checkedInt(b.api(e, function, args[1], args[2], args[0]))
	b.pop(3)
}

// storeInLine reports whether it has finished the instruction.
func (b *builder) storeInLine(container, key, v *value, kind builtin) bool {
	switch {
	case kind == dictType && b.isFindable(key, keyRole) && (v.typ.isLeaf() || v.typ == unknown):
		b.storeInDict(container, key, v)
		return false
	case kind == listType:
		index := b.position(container, key)
		if index != nil {
			at := b.itemAddress(container, index)
			b.put(items, at, b.Read(ir.W64, at, b.epoch(items)), v, 3)
		}
		return index != nil
	case kind == floatArray && v.typ == floatType:
		at, ok := b.double(container, key)
		if !ok {
			return false
		}
		b.Write(ir.F64, at, b.float(v))
	case kind == byteArrayType && v.typ.isInteger() && b.unboxable(v, itemRole):
		index := b.position(container, key)
		if index == nil {
			return false
		}
		b.require(b.Is(b.word(v, itemRole), ir.Below, 256))
		b.Write(ir.U8, b.itemAddress(container, index), v.raw)
	default:
		return false
	}
	b.forget(items)
	b.pop(3)
	return true
}

func (b *builder) deleteSubscript() {
	b.checkedInt(b.api(opaque, "PyObject_DelItem", b.objects(2)...))
	b.pop(2)
}
