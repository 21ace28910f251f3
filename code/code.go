// Package code is the model of compiled Python: constants, code objects, their
// instructions, and their line and exception tables.
//
// The model holds meaning only. How a file spelled its objects (reference flags,
// interning, floats as text) is kept by package parser, so a value can be built
// or changed freely and nothing about it goes stale.
package code

import (
	"iter"

	"github.com/pycparse/pycparse/versions"
)

// Code is a code object. A field that its release lacks is zero, and is not written.
// The parser gives each code object slices of its own, so they can be edited in place.
//
// Names are the bytes of the file: UTF-8 as in a [Str] for Python 3, and
// whatever the source held before that.
type Code struct {
	// Release is the Python whose bytecode this is.
	Release *versions.Release

	Name      string
	QualName  string // from 3.11
	Filename  string
	FirstLine int // from 1.5

	ArgCount        int // positional parameters, the positional-only ones included
	PosOnlyArgCount int // from 3.8
	KwOnlyArgCount  int // from 3.0
	NLocals         int // up to 3.10; see [Code.Locals]
	StackSize       int // from 1.5
	Flags           Flags

	Bytecode []byte
	Consts   []Value
	Names    []string

	// Up to 3.10, variables are in three lists. [Code.Locals], [Code.Cells] and
	// [Code.Frees] read them in any release.
	VarNames, CellVars, FreeVars []string

	// From 3.11 they are in one, with a kind for each: a set of Local, Cell and Free.
	LocalsPlusNames []string
	LocalsPlusKinds []byte

	LineTable      []byte // co_lnotab, or co_linetable from 3.10
	ExceptionTable []byte // from 3.11

	// Extra holds the fields that only a pre-release or a fork has.
	Extra []Field
}

// A Field is a member of a code object, named as in C without the co_.
type Field struct {
	Name  string
	Value Value
}

// Flags is co_flags.
type Flags uint32

// The flags whose meaning is the same in every release that has them.
const (
	FlagOptimized         Flags = 0x1
	FlagNewLocals         Flags = 0x2
	FlagVarArgs           Flags = 0x4
	FlagVarKeywords       Flags = 0x8
	FlagNested            Flags = 0x10
	FlagGenerator         Flags = 0x20
	FlagNoFree            Flags = 0x40
	FlagCoroutine         Flags = 0x80
	FlagIterableCoroutine Flags = 0x100
	FlagAsyncGenerator    Flags = 0x200
)

// Bits of an entry in [Code.LocalsPlusKinds].
const (
	KindHidden byte = 0x10
	KindLocal  byte = 0x20
	KindCell   byte = 0x40
	KindFree   byte = 0x80
)

// Locals returns co_varnames, in any release.
func (c *Code) Locals() []string { return c.variables(c.VarNames, KindLocal) }

// Cells returns co_cellvars, in any release.
func (c *Code) Cells() []string { return c.variables(c.CellVars, KindCell) }

// Frees returns co_freevars, in any release.
func (c *Code) Frees() []string { return c.variables(c.FreeVars, KindFree) }

func (c *Code) variables(separate []string, kind byte) []string {
	if len(c.LocalsPlusNames) == 0 {
		return separate
	}
	var names []string
	first := 0
	for i, name := range c.LocalsPlusNames[:min(len(c.LocalsPlusNames), len(c.LocalsPlusKinds))] {
		switch {
		case c.LocalsPlusKinds[i]&kind == 0:
			if names == nil {
				first = i + 1
			}
		case i == first+len(names): // They mostly lie in a row, and then need no copy.
			names = c.LocalsPlusNames[first : i+1 : i+1]
		default:
			names = append(names, name)
		}
	}
	return names
}

// Children yields the code objects among the constants of c, in order.
func (c *Code) Children() iter.Seq[*Code] {
	return func(yield func(*Code) bool) {
		for _, v := range c.Consts {
			if child, ok := v.(*Code); ok && !yield(child) {
				return
			}
		}
	}
}

// Walk yields c and every code object nested in it, parents first. One that is
// the child of several is yielded once.
func (c *Code) Walk() iter.Seq[*Code] {
	return func(yield func(*Code) bool) { c.walk(map[*Code]bool{}, yield) }
}

func (c *Code) walk(seen map[*Code]bool, yield func(*Code) bool) bool {
	if seen[c] {
		return true
	}
	seen[c] = true
	if !yield(c) {
		return false
	}
	for child := range c.Children() {
		if !child.walk(seen, yield) {
			return false
		}
	}
	return true
}

// Find returns the first code object of [Code.Walk] with the given name or
// qualified name, or nil.
func (c *Code) Find(name string) *Code {
	for found := range c.Walk() {
		if found.Name == name || found.QualName == name {
			return found
		}
	}
	return nil
}
