package code

import (
	"math/big"
)

// A Value is anything that marshal can carry. It is one of
//
//	None, Ellipsis, StopIteration (of type Singleton), Bool, Int, Long, Float, Complex,
//	Str, Bytes, Tuple, FrozenSet, *Slice, *FrozenDict, *Code, *List, *Set, *Dict.
//
// Tuples and frozen sets may be shared between code objects, as they are in
// Python: replace them rather than assign to their items. Containers may hold
// each other in cycles, though a cycle never passes through a [Code].
//
// Compare values with [Equal] or a [Keyer]. Go's == panics on two tuples, and
// takes 0.0 for -0.0.
type Value interface {
	// Type returns the name that Python 3 gives the value's type.
	Type() string
	isValue()
}

// A Singleton is a value that Python has only one of.
type Singleton uint8

// The singletons.
const (
	None Singleton = iota
	Ellipsis
	StopIteration
)

// String returns the singleton's name in Python.
func (s Singleton) String() string {
	return [...]string{"None", "Ellipsis", "StopIteration"}[s]
}

type (
	// Bool is True or False.
	Bool bool

	// Int is a Python 3 int that fits in 64 bits, or a Python 2 int.
	Int int64

	// Long is a Python 3 int that does not fit in 64 bits, or a Python 2 long of
	// any size. Its number must not be modified. See also [NewInt].
	Long struct{ *big.Int }

	// Float is a float.
	Float float64

	// Complex is a complex number.
	Complex complex128

	// Str is a Python 3 str or a Python 2 unicode, in UTF-8. A lone surrogate takes
	// the three bytes that UTF-8 would give it, so use [Str.Runes], not a range loop,
	// to get at the code points.
	Str string

	// Bytes is a Python 3 bytes or a Python 2 str.
	Bytes string

	// Tuple is a tuple.
	Tuple []Value

	// FrozenSet is a frozenset, its items in the order of the file.
	FrozenSet []Value

	// List is a list.
	List struct{ Items []Value }

	// Set is a set, its items in the order of the file.
	Set struct{ Items []Value }

	// Dict is a dict.
	Dict struct{ Entries []Entry }

	// FrozenDict is a frozendict.
	FrozenDict struct{ Entries []Entry }

	// An Entry is one key of a dict with its value.
	Entry struct{ Key, Value Value }

	// Slice is a slice. An absent bound is [None], not nil.
	Slice struct{ Start, Stop, Step Value }
)

// NewInt returns n as a Python 3 int: an [Int] if it fits, or else a [Long].
func NewInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return Long{n}
}

// Type implements [Value].
func (s Singleton) Type() string { return [...]string{"NoneType", "ellipsis", "type"}[s] }

// Type implements [Value].
func (Bool) Type() string { return "bool" }

// Type implements [Value].
func (Int) Type() string { return "int" }

// Type implements [Value].
func (Long) Type() string { return "int" }

// Type implements [Value].
func (Float) Type() string { return "float" }

// Type implements [Value].
func (Complex) Type() string { return "complex" }

// Type implements [Value].
func (Str) Type() string { return "str" }

// Type implements [Value].
func (Bytes) Type() string { return "bytes" }

// Type implements [Value].
func (Tuple) Type() string { return "tuple" }

// Type implements [Value].
func (FrozenSet) Type() string { return "frozenset" }

// Type implements [Value].
func (*List) Type() string { return "list" }

// Type implements [Value].
func (*Set) Type() string { return "set" }

// Type implements [Value].
func (*Dict) Type() string { return "dict" }

// Type implements [Value].
func (*FrozenDict) Type() string { return "frozendict" }

// Type implements [Value].
func (*Slice) Type() string { return "slice" }

// Type implements [Value].
func (*Code) Type() string { return "code" }

func (Singleton) isValue()   {}
func (Bool) isValue()        {}
func (Int) isValue()         {}
func (Long) isValue()        {}
func (Float) isValue()       {}
func (Complex) isValue()     {}
func (Str) isValue()         {}
func (Bytes) isValue()       {}
func (Tuple) isValue()       {}
func (FrozenSet) isValue()   {}
func (*List) isValue()       {}
func (*Set) isValue()        {}
func (*Dict) isValue()       {}
func (*FrozenDict) isValue() {}
func (*Slice) isValue()      {}
func (*Code) isValue()       {}
