package profile

import (
	"bytes"
	"encoding/binary"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// A Class is a type as it was when observed. Its Version, unless zero, vouches for the rest.
type Class struct {
	Name                                 string // its first 32 bytes
	Address, Version                     int64
	Flags, BasicSize, DictOffset         int64
	GetAttr, SetAttr, Get, Set           int64
	New, Init, Call, Vectorcall, Next    int64
	Hash, Compare                        int64
	Finalize, SharedKeys, SharedKeyCount int64
}

// A Definition is the C side of a built-in function, a method or a slot.
type Definition struct {
	Address int64
	Name    string
	// Module is the name of a function's module, and Owner the type of a method or slot.
	Module string
	Owner  int64
	Self   int64 // what a function is bound to
	// Function and Flags describe a function or method. A slot is at Place if it holds any object.
	Function, Flags, Place int64
}

// An Object is one observation. Any of its addresses may be dead by now, so
// compiled code must check an object before it relies on this.
type Object struct {
	Address int64
	Class   Class
	Traits  region.Traits
	// First is the word after its header, if it has one.
	First int64

	Self       Class // if the object is a type
	Code       int64 // if it is a function
	Defaults   int
	Definition Definition
	// Inner is the function of a method, static method or class method, or a property's getter.
	Inner, Setter *Object

	// Attribute is what the observed name gives in Class, Own what it gives in Self, and
	// Index its place in Class's shared keys, or -1.
	Attribute, Own *Object
	Index          int64
	Initializer    *Object // Self's __init__, or its __new__ if that is not object's
}

func (o *Object) sameKind(other *Object) bool {
	if o.Class.Address != other.Class.Address || o.Self.Address != other.Self.Address || o.Code != other.Code {
		return false
	}
	if o.Inner != nil && other.Inner != nil {
		return o.Inner.sameKind(other.Inner)
	}
	return o.Definition.Address == other.Definition.Address
}

// Dumps is the memory that came with one message.
type Dumps []Dump

// A Dump is a copy of some of the host's memory.
type Dump struct {
	Address int64
	Bytes   []byte
}

// ReadDumps splits the end of a message.
func ReadDumps(data []byte) Dumps {
	dumps := make(Dumps, 0, 16)
	for len(data) >= 16 {
		size := binary.LittleEndian.Uint64(data[8:])
		dumps = append(dumps, Dump{int64(binary.LittleEndian.Uint64(data)), data[16:][:size]})
		data = data[16+(size+7)&^7:]
	}
	return dumps
}

// Words returns the dump as numbers.
func (d Dump) Words() []int64 {
	words := make([]int64, len(d.Bytes)/8)
	for i := range words {
		words[i] = int64(binary.LittleEndian.Uint64(d.Bytes[8*i:]))
	}
	return words
}

// from returns at least size bytes from an address on, or nil.
func (d Dumps) from(address, size int64) []byte {
	for _, dump := range d {
		if offset := address - dump.Address; offset >= 0 && offset+size <= int64(len(dump.Bytes)) {
			return dump.Bytes[offset:]
		}
	}
	return nil
}

func (d Dumps) word(address int64) int64 {
	if b := d.from(address, 8); b != nil {
		return int64(binary.LittleEndian.Uint64(b))
	}
	return 0
}

func (d Dumps) text(address int64) string {
	text, _, _ := bytes.Cut(d.from(address, 1), []byte{0})
	return string(text)
}

// A Decoder makes Objects of dumps.
type Decoder struct {
	*cpython.Layout
	cpython.Addresses
}

// Observation decodes an object, with what looking up a name found.
func (dec Decoder) Observation(d Dumps, address int64, traits region.Traits, index int64) *Object {
	o := dec.object(d, address)
	if o == nil {
		return nil
	}
	o.Traits, o.Index = traits, index
	o.Attribute = dec.object(d, d.word(o.Class.Address+region.Attribute))
	if o.Self.Address != 0 {
		o.Own = dec.object(d, d.word(address+region.Attribute))
		o.Initializer = dec.object(d, d.word(address+region.Initializer))
	}
	return o
}

func (dec Decoder) object(d Dumps, address int64) *Object {
	typ := d.word(address + cpython.ObjectType)
	if address == 0 || typ == 0 {
		return nil
	}
	o := &Object{Address: address, Class: dec.class(d, typ), First: d.word(address + cpython.HeaderSize)}
	switch typ {
	case dec.Of("PyFunction_Type"):
		o.Code = d.word(address + dec.FunctionCode)
		o.Defaults = int(d.word(d.word(address+dec.FunctionDefaults) + cpython.ObjectSize))
	case dec.Of("PyProperty_Type"):
		o.Setter = dec.object(d, d.word(address+cpython.PropertySetter))
		fallthrough
	case dec.Of("PyMethod_Type"), dec.Of("PyStaticMethod_Type"), dec.Of("PyClassMethod_Type"):
		if inner := d.word(address + cpython.MethodFunction); d.word(inner+cpython.ObjectType) != typ {
			o.Inner = dec.object(d, inner)
		}
	case dec.Of("PyMethodDescr_Type"):
		o.Definition = definition(d, d.word(address+dec.DescriptorDef))
		o.Definition.Owner = d.word(address + dec.DescriptorType)
	case dec.Of("PyMemberDescr_Type"):
		def := d.word(address + dec.DescriptorDef)
		o.Definition = Definition{Address: def, Owner: d.word(address + dec.DescriptorType)}
		if int32(d.word(def+cpython.MemberType)) == cpython.MemberObject && int32(d.word(def+cpython.MemberFlags)) == 0 {
			o.Definition.Place = d.word(def + cpython.MemberPlace)
		}
	case dec.Of("PyCFunction_Type"):
		o.Definition = definition(d, d.word(address+cpython.BuiltinDef))
		self := d.word(address + cpython.BuiltinSelf)
		o.Definition.Self = self
		if o.Definition.Owner = d.word(self + cpython.ObjectType); o.Definition.Owner == dec.Of("PyModule_Type") {
			o.Definition.Module = d.text(d.word(address+cpython.BuiltinModule) + dec.StrData)
		}
	}
	if o.Class.Flags&cpython.FlagTypeSubclass != 0 {
		o.Self = dec.class(d, address)
	}
	return o
}

func definition(d Dumps, def int64) Definition {
	return Definition{
		Address: def, Name: d.text(d.word(def + cpython.DefName)),
		Function: d.word(def + cpython.DefFunction), Flags: d.word(def+cpython.DefFlags) & cpython.MethodConvention,
	}
}

func (dec Decoder) class(d Dumps, typ int64) Class {
	whole := Dumps{{typ, d.from(typ, dec.TypeVectorcall+8)}}
	field := func(offset int64) int64 { return whole.word(typ + offset) }
	c := Class{
		Name: d.text(field(cpython.TypeName)), Address: typ, Version: int64(uint32(field(dec.TypeVersion))),
		Flags: field(dec.TypeFlags), BasicSize: field(dec.TypeBasicSize), DictOffset: field(dec.TypeDictOffset),
		GetAttr: field(dec.TypeGetAttr), SetAttr: field(dec.TypeSetAttr), Get: field(dec.TypeDescrGet), Set: field(dec.TypeDescrSet),
		New: field(dec.TypeNew), Init: field(dec.TypeInit), Call: field(dec.TypeCall), Vectorcall: field(dec.TypeVectorcall),
		Next: field(dec.TypeNext), Hash: field(dec.TypeHash), Compare: field(dec.TypeCompare), Finalize: field(dec.TypeFinalize),
	}
	if c.Flags&cpython.FlagHeapType != 0 {
		c.SharedKeys = d.word(typ + dec.TypeSharedKeys)
		c.SharedKeyCount = d.word(c.SharedKeys + dec.KeysEntries)
	}
	return c
}
