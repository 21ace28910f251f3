// Package regalloc assigns registers and stack slots to the values of a function.
//
// It scans the blocks once, in order. A value takes a register when it is defined
// or used and loses it when another needs one sooner. A value that is ever needed
// while out of its register is stored once, where it is defined. Moves on the
// edges reconcile the blocks.
package regalloc

import "github.com/pycparse/pycparse/jit/internal/ir"

// Reg is a register of the target, below MaxRegs.
type Reg uint8

// MaxRegs bounds the target's register numbers.
const MaxRegs = 32

// A Machine describes the target. Its arrays are indexed by ir.Type.
type Machine struct {
	// Allocatable is in order of preference. A call destroys them all.
	Allocatable [3][]Reg
	// Params is where parameters are on entry, and Arguments where a call takes them.
	Params    []Reg
	Arguments [3][]Reg
	// Target holds the address for an indirect call.
	Target Reg
	// Spare is not allocatable, and breaks cycles of moves.
	Spare [3]Reg
}

// Kind is a kind of location.
type Kind uint8

// The kinds of location.
const (
	Nowhere Kind = iota
	InReg
	InSlot
	Floating // the value is recomputed where it is used
)

// A Loc is where a value is.
type Loc struct {
	Kind  Kind
	Reg   Reg
	Slot  int32
	Value *ir.Value
}

// A Step is an operation with its locations. With no Value it moves Args[0] to Dst.
type Step struct {
	Value *ir.Value
	Dst   Loc
	// Args are in registers or floating, except for a move's. A call has only its target.
	Args []Loc
	// Kept locates the values of the operation's exit.
	Kept []Loc
	// Floats says, for an operation that uses a stub, that some register holds a float.
	Floats bool
}

// A Result is a function with every value placed.
type Result struct {
	Blocks [][]Step // by block index
	Slots  int

	memory *memory
}

// Release lets another allocation reuse the result's memory.
func (r *Result) Release() {
	r.memory.locs.Reset()
	r.memory.steps.Reset()
	r.memory.positions.Reset()
	memories.Put(r.memory)
	*r = Result{}
}

// Allocate places the values of f.
func Allocate(f *ir.Func, m *Machine) *Result {
	a := newAllocator(f, m)
	for _, b := range f.Blocks {
		a.enter(b)
		a.scan(b)
	}
	edges := make([][]move, len(f.Blocks))
	for _, b := range f.Blocks {
		if len(b.Succs) == 1 {
			edges[b.Index] = a.edgeMoves(b, b.Succs[0])
		}
	}
	result := &Result{Blocks: make([][]Step, len(f.Blocks)), Slots: a.assignSlots(), memory: a.memory}
	for _, b := range f.Blocks {
		result.Blocks[b.Index] = a.finish(b, edges[b.Index])
	}
	return result
}

// finish adds the stores and the edge's moves to a block's steps, and numbers their slots.
func (a *allocator) finish(b *ir.Block, edge []move) []Step {
	steps := a.memory.steps.Make(len(a.steps[b.Index])*3/2 + len(b.Phis) + len(edge) + 1)[:0]
	store := func(v *ir.Value, from Loc) {
		if a.values[v.ID].spilled && from.Kind == InReg {
			steps = append(steps, a.moveStep(a.numbered(slotOf(v)), from))
		}
	}
	for r, v := range a.entry[b.Index] {
		if v != nil && v.Op == ir.OpPhi && v.Block == b {
			store(v, regOf(Reg(r), v))
		}
	}
	for _, step := range a.steps[b.Index] {
		if step.Value == b.Terminator() {
			for i, m := range edge {
				edge[i] = move{a.numbered(m.to), a.numbered(m.from)}
			}
			steps = a.sequence(steps, edge)
		}
		for _, locs := range [...][]Loc{step.Args, step.Kept} {
			for i := range locs {
				locs[i] = a.numbered(locs[i])
			}
		}
		if steps = append(steps, step); step.Value != nil {
			store(step.Value, step.Dst)
		}
	}
	return steps
}

func (a *allocator) numbered(l Loc) Loc {
	if l.Kind == InSlot {
		l.Slot = a.values[l.Value.ID].slot
	}
	return l
}

func regOf(r Reg, v *ir.Value) Loc { return Loc{Kind: InReg, Reg: r, Value: v} }

// slotOf returns v's slot, told from others by v's ID until slots are assigned.
func slotOf(v *ir.Value) Loc { return Loc{Kind: InSlot, Slot: v.ID, Value: v} }
