package code

import (
	"bytes"
	"math"
	"slices"
	"unsafe"
)

// Equal reports whether a and b are the same constant. Unlike Python's ==, it
// tells 1, 1.0 and True apart, and 0.0 from -0.0, and a NaN equals itself. Sets
// are equal in any order; dicts only in the same order. Code objects are equal
// when all their fields but Release are. Cycles and shared tuples are safe.
func Equal(a, b Value) bool {
	var c comparer
	return c.equal(a, b)
}

// A comparer assumes that a pair of containers is equal from the moment that it
// starts on them. That ends cycles, and is sound because any difference is final.
type comparer struct {
	assumed map[[2]identity]bool
	visits  int
	keys    Keyer
}

// unrecordedVisits spares the usual small constant the cost of a map.
const unrecordedVisits = 32

func (c *comparer) equal(a, b Value) bool {
	switch a := a.(type) {
	case Float:
		b, ok := b.(Float)
		return ok && sameBits(float64(a), float64(b))
	case Complex:
		b, ok := b.(Complex)
		return ok && sameBits(real(a), real(b)) && sameBits(imag(a), imag(b))
	case Long:
		b, ok := b.(Long)
		return ok && a.Cmp(b.Int) == 0
	case nil, Singleton, Bool, Int, Str, Bytes:
		return a == b
	}
	if b == nil || a.Type() != b.Type() {
		return false
	}
	return c.assume(a, b) || c.equalContents(a, b)
}

func sameBits(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

func (c *comparer) assume(a, b Value) (already bool) {
	pair := [2]identity{identityOf(a), identityOf(b)}
	if pair[0] == pair[1] || c.assumed[pair] {
		return true
	}
	if c.visits++; c.visits > unrecordedVisits {
		if c.assumed == nil {
			c.assumed = map[[2]identity]bool{}
		}
		c.assumed[pair] = true
	}
	return false
}

// equalContents compares two containers of one type.
func (c *comparer) equalContents(a, b Value) bool {
	switch a := a.(type) {
	case Tuple:
		return slices.EqualFunc(a, b.(Tuple), c.equal)
	case *List:
		return slices.EqualFunc(a.Items, b.(*List).Items, c.equal)
	case FrozenSet:
		return c.equalSets(a, b.(FrozenSet))
	case *Set:
		return c.equalSets(a.Items, b.(*Set).Items)
	case *Dict:
		return slices.EqualFunc(a.Entries, b.(*Dict).Entries, c.equalEntries)
	case *FrozenDict:
		return slices.EqualFunc(a.Entries, b.(*FrozenDict).Entries, c.equalEntries)
	case *Slice:
		b := b.(*Slice)
		return c.equal(a.Start, b.Start) && c.equal(a.Stop, b.Stop) && c.equal(a.Step, b.Step)
	default:
		return c.equalCode(a.(*Code), b.(*Code))
	}
}

func (c *comparer) equalEntries(a, b Entry) bool {
	return c.equal(a.Key, b.Key) && c.equal(a.Value, b.Value)
}

func (c *comparer) equalSets(a, b []Value) bool {
	if len(a) != len(b) {
		return false
	}
	// Python refuses a set of mutable items, but a file can hold one. They are paired in order.
	return slices.EqualFunc(c.keys.sorted(a), c.keys.sorted(b), func(a, b keyedItem) bool {
		return a.key == b.key || a.key.object != nil && c.equal(a.item, b.item)
	})
}

func (c *comparer) equalCode(a, b *Code) bool {
	aNames, bNames := a.nameLists(), b.nameLists()
	aTables, bTables := a.tables(), b.tables()
	return a.numbers() == b.numbers() && a.labels() == b.labels() &&
		slices.EqualFunc(aTables[:], bTables[:], bytes.Equal) &&
		slices.EqualFunc(aNames[:], bNames[:], slices.Equal) &&
		slices.EqualFunc(a.Consts, b.Consts, c.equal) &&
		slices.EqualFunc(a.Extra, b.Extra, func(a, b Field) bool {
			return a.Name == b.Name && c.equal(a.Value, b.Value)
		})
}

// The fields of a code object by type, for Equal and Key to agree on.

func (c *Code) numbers() [7]int {
	return [...]int{c.FirstLine, c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount, c.NLocals, c.StackSize, int(c.Flags)}
}

func (c *Code) labels() [3]string { return [...]string{c.Name, c.QualName, c.Filename} }

func (c *Code) tables() [4][]byte {
	return [...][]byte{c.Bytecode, c.LocalsPlusKinds, c.LineTable, c.ExceptionTable}
}

func (c *Code) nameLists() [5][]string {
	return [...][]string{c.Names, c.VarNames, c.CellVars, c.FreeVars, c.LocalsPlusNames}
}

// An identity tells objects apart as Python's `is` does.
type identity struct {
	address any
	length  int
}

func identityOf(container Value) identity {
	var items []Value
	switch v := container.(type) {
	case Tuple:
		items = v
	case FrozenSet:
		items = v
	case Str:
		return identity{unsafe.StringData(string(v)), len(v)}
	case Bytes:
		return identity{unsafe.StringData(string(v)), -len(v)} // not the Str in the same memory
	default:
		return identity{address: container}
	}
	if len(items) == 0 {
		return identity{}
	}
	return identity{&items[0], len(items)}
}
