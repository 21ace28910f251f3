package build

import (
	"math"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/profile"
)

// A builtin is one of CPython's own types, exactly. An object's being of one never changes.
type builtin uint8

const (
	unknown builtin = iota

	// Freeing an object of these types runs no other code, and nor do operators between them.
	noneType
	boolType
	intType
	floatType
	complexType
	strType
	bytesType

	byteArrayType
	listType
	tupleType
	dictType
	setType
	frozenSetType
	rangeType
	sliceType
	functionType
	methodType
	generatorType
	coroutineType
	rangeIterType
	listIterType
	tupleIterType
	bytesIterType
	asciiIterType
	dictKeyIterType
	dictValueIterType
	dictItemIterType
	setIterType
	// otherType is known to be none of the above.
	otherType
)

var typeSymbols = [otherType]string{
	boolType: "PyBool_Type", intType: "PyLong_Type", floatType: "PyFloat_Type", complexType: "PyComplex_Type", strType: "PyUnicode_Type",
	bytesType: "PyBytes_Type", byteArrayType: "PyByteArray_Type", listType: "PyList_Type", tupleType: "PyTuple_Type",
	dictType: "PyDict_Type", setType: "PySet_Type", frozenSetType: "PyFrozenSet_Type", rangeType: "PyRange_Type",
	sliceType: "PySlice_Type", functionType: "PyFunction_Type", methodType: "PyMethod_Type",
	generatorType: "PyGen_Type", coroutineType: "PyCoro_Type", rangeIterType: "PyRangeIter_Type",
	listIterType: "PyListIter_Type", tupleIterType: "PyTupleIter_Type", bytesIterType: "PyBytesIter_Type", asciiIterType: "str.iterator",
	dictKeyIterType:   "PyDictIterKey_Type",
	dictValueIterType: "PyDictIterValue_Type", dictItemIterType: "PyDictIterItem_Type", setIterType: "PySetIter_Type",
}

func (t builtin) isLeaf() bool    { return noneType <= t && t <= bytesType }
func (t builtin) isInteger() bool { return t == intType || t == boolType }
func (t builtin) isNumber() bool  { return t.isInteger() || t == floatType }
func (t builtin) isIterator() bool {
	return t == generatorType || rangeIterType <= t && t <= setIterType
}
func (t builtin) isSequence() bool { return strType <= t && t <= tupleType }

func (b *builder) builtinAt(address int64) builtin {
	for t := boolType; t < otherType; t++ {
		if b.types[t] == address {
			return t
		}
	}
	return otherType
}

// typeOf returns the type of an observed object.
func (b *builder) typeOf(o *profile.Object) builtin {
	if b.is(o.Address, "_Py_NoneStruct") {
		return noneType
	}
	return b.builtinAt(o.Class.Address)
}

func (b *builder) is(address int64, symbol string) bool { return address == b.Addresses.Of(symbol) }

// hasType tests a value's type, unless that is known.
func (b *builder) hasType(v *value, t builtin) *ir.Value {
	switch {
	case v.typ != unknown:
		return b.truthOf(v.typ == t)
	case t == noneType:
		return b.Equal(v.ref, b.None())
	}
	return b.Equal(b.fixed(v.ref, cpython.ObjectType), b.Symbol(typeSymbols[t]))
}

func (b *builder) truthOf(holds bool) *ir.Value {
	if holds {
		return b.Const(1)
	}
	return b.Const(0)
}

func (b *builder) null() *value { return &value{form: null, maybeNull: true, ref: b.Null()} }

// owned returns a value for a new reference.
func (b *builder) owned(ref *ir.Value) *value { return &value{ref: ref, owned: true} }

// borrowed returns a value for a reference that lasts until the lender changes.
func (b *builder) borrowed(ref *ir.Value, lender memory) *value {
	return &value{ref: ref, lenders: lender}
}

// eternal returns a value for an object that outlives the unit.
func (b *builder) eternal(t builtin, ref *ir.Value) *value { return &value{ref: ref, typ: t} }

// singleton is eternal for an object that CPython makes immortal, if it has such.
func (b *builder) singleton(t builtin, ref *ir.Value) *value {
	return &value{ref: ref, typ: t, immortal: b.Immortal()}
}

func (b *builder) none() *value { return b.singleton(noneType, b.None()) }

func (b *builder) newInt(x *ir.Value) *value   { return &value{form: number, typ: intType, raw: x} }
func (b *builder) newFloat(x *ir.Value) *value { return &value{form: number, typ: floatType, raw: x} }

// newBool makes a bool of a word that is 0 or 1.
func (b *builder) newBool(x *ir.Value) *value { return &value{form: number, typ: boolType, raw: x} }

func aggregate(f form, t builtin, fields ...*value) *value {
	v := &value{form: f, typ: t}
	for _, field := range fields {
		field.maybeNull = false
		v.fields = append(v.fields, hold(field))
	}
	return v
}

// constantAt returns a value for a constant of the code. Without an address it is a number or None that folding made.
func (b *builder) constantAt(c code.Value, address int64) *value {
	v := &value{ref: b.Const(address), constant: c}
	switch c := c.(type) {
	case code.Bool:
		return b.newBool(b.truthOf(bool(c)))
	case code.Int:
		v.typ, v.raw, v.immortal = intType, b.Const(int64(c)), b.Immortal() && b.isSmall(ir.Range{Min: int64(c), Max: int64(c)})
	case code.Long:
		if v.typ, v.huge = intType, !c.IsInt64() || c.Int64() == math.MinInt64; !v.huge {
			v.raw = b.Const(c.Int64())
		}
	case code.Float:
		v.typ, v.raw = floatType, b.FloatConst(float64(c))
	case code.Complex:
		v.typ = complexType
	case code.Str:
		v.typ = strType
	case code.Bytes:
		v.typ = bytesType
	case code.Tuple:
		v.typ = tupleType
	case code.FrozenSet:
		v.typ = frozenSetType
	case *code.Slice:
		v.typ = sliceType
	case code.Singleton:
		if c == code.None {
			return b.none()
		}
	}
	if address == 0 {
		return &value{form: number, typ: v.typ, raw: v.raw}
	}
	return v
}

// isSmall reports whether CPython shares all the ints in a range.
func (b *builder) isSmall(r ir.Range) bool { return r.Min >= cpython.LeastSmall && r.Max < b.SmallInts }
