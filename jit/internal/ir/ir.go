// Package ir defines the JIT's machine-level SSA form, with a builder, a text
// form in both directions and a verifier.
//
// The form knows nothing of Python's bytecode. Speculation is expressed by
// exits: an operation that may fail carries the values from which the
// interpreter's frames can be rebuilt.
package ir

import (
	"sync"

	"github.com/pycparse/pycparse/jit/internal/arena"
)

import "slices"

// Type is the register class of a value.
type Type uint8

// The types of values.
const (
	Void Type = iota
	Word
	Float
)

// Width says how memory is read or written.
type Width uint8

// The widths. Narrow loads extend to a word.
const (
	W64 Width = iota
	U32
	S32
	U16
	S16
	U8
	S8
	F64
)

// Epoch names a state of memory: loads of one address in one epoch give the
// same value.
type Epoch int32

// The epochs with a fixed meaning. Higher ones are the builder's to hand out.
const (
	Volatile  Epoch = 0 // never equal to another load
	Immutable Epoch = 1
)

// A Value is one operation and its result.
type Value struct {
	ID    int32
	Op    Op
	Type  Type
	Cond  Cond
	Width Width
	Scale uint8
	Epoch Epoch
	Imm   int64
	Args  []*Value
	Exit  *Exit
	Block *Block

	inline [3]*Value // backs Args, sparing most values an allocation
}

// An Exit is the state that leaves compiled code. Several operations may share one.
type Exit struct {
	Values []*Value
	// Recipe tells the native runtime what to make of the values.
	Recipe []uint32
}

// A Block is a run of values, of which the last is a terminator.
type Block struct {
	Index  int // position in Func.Blocks
	Cold   bool
	Phis   []*Value
	Values []*Value
	Preds  []*Block
	Succs  []*Block
}

// A Func is a unit of compilation. Its blocks are ordered so that only a loop's
// back edges point backward, and no edge is critical.
type Func struct {
	Name   string
	Blocks []*Block
	// CalledFromC makes the function keep the registers that C expects kept.
	CalledFromC bool
	// Irreducible says that an edge may enter a loop past its header, which Dominators does not allow for.
	Irreducible bool
	// Scratch is the size in bytes of the area that OpScratch addresses.
	Scratch int64

	count  int32
	memory *memory
}

// NumValues bounds the IDs of the function's values.
func (f *Func) NumValues() int { return int(f.count) }

// memory is what a function's values and blocks are made of.
type memory struct {
	values arena.Arena[Value]
	lists  arena.Arena[*Value]
}

var memories = sync.Pool{New: func() any { return new(memory) }}

func (f *Func) mem() *memory {
	if f.memory == nil {
		f.memory, _ = memories.Get().(*memory)
	}
	return f.memory
}

// Release lets another function reuse this one's memory.
func (f *Func) Release() {
	m := f.mem()
	m.values.Reset()
	m.lists.Reset()
	memories.Put(m)
	f.memory, f.Blocks = nil, nil
}

// List returns a copy of some values that lasts as long as the function.
func (f *Func) List(values []*Value) []*Value {
	list := f.mem().lists.Make(len(values))
	copy(list, values)
	return list
}

// NewValue returns a value that is in no block yet. A floating one has no ID.
func (f *Func) NewValue(op Op, t Type, args ...*Value) *Value {
	v := &f.mem().values.Make(1)[0]
	v.Op, v.Type = op, t
	if !op.Floating() {
		v.ID, v.Args = f.count, append(v.inline[:0], args...)
		f.count++
	}
	return v
}

// Const returns a word constant.
func (f *Func) Const(n int64) *Value {
	v := f.NewValue(OpConst, Word)
	v.Imm = n
	return v
}

// IsConst reports whether v is the word constant n.
func (v *Value) IsConst(n int64) bool { return v.Op == OpConst && v.Imm == n }

// Terminator returns the block's last value.
func (b *Block) Terminator() *Value { return b.Values[len(b.Values)-1] }

// PredIndex returns the position of pred, and so of its arguments in b's phis.
func (b *Block) PredIndex(pred *Block) int {
	for i, p := range b.Preds {
		if p == pred {
			return i
		}
	}
	return -1
}

// LoopEnd returns the index of the last block that jumps back to b, or -1.
func (b *Block) LoopEnd() int {
	end := -1
	for _, p := range b.Preds {
		if p.Index >= b.Index {
			end = max(end, p.Index)
		}
	}
	return end
}

// Dominators returns each block's immediate dominator; the entry's is nil.
func (f *Func) Dominators() []*Block {
	idom := make([]*Block, len(f.Blocks))
	for _, b := range f.Blocks[1:] {
		// From the last predecessor to the first, each climb starts where the one before ended.
		var d *Block
		for _, p := range slices.Backward(b.Preds) {
			if d == nil && p.Index < b.Index {
				d = p
			}
			for p.Index < b.Index && p != d {
				if p.Index > d.Index {
					p = idom[p.Index]
				} else {
					d = idom[d.Index]
				}
			}
		}
		idom[b.Index] = d
	}
	return idom
}

// Same reports whether two operands are one value; floating ones have no identity.
func Same(x, y *Value) bool {
	return x == y || x != nil && y != nil && x.Op.Floating() && x.Op == y.Op && x.Type == y.Type && x.Imm == y.Imm
}
