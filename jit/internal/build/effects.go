package build

import (
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
)

// An effect says how much a call may do beyond its own job.
type effect uint8

const (
	// pure calls run no other code and change nothing that the unit has read.
	pure effect = iota
	// allocating calls are pure but for creating a container.
	allocating
	// quiet calls may change anything, but seldom run Python code. If they do, it sees no inlined frames.
	quiet
	// opaque calls may do anything, such as look at the frames.
	opaque
)

// prepare gets ready for a call with an effect, and returns the exit that describes the frames during it.
func (b *builder) prepare(e effect) *ir.Exit {
	if b.hasEffect(); e == pure || e == allocating && !b.CollectsInAllocator() {
		return nil
	}
	for i := 1; i < len(b.frames) && e == opaque; i++ {
		b.object(b.frames[i].function) // a frame needs a real one
	}
	b.change(everything)
	b.show()
	b.unsettled = true
	if e != opaque && !b.linked {
		b.loseFrames()
		return nil
	}
	// A debugger's write to a variable must not free an operand.
	for i := range b.frames {
		walk(func(v *value) {
			if v.lenders != 0 {
				b.own(v)
			}
		}, b.frames[i].stack...)
	}
	b.link()
	b.exposed = true
	return b.view()
}

// call calls a function that takes no references from its arguments.
func (b *builder) call(e effect, target *ir.Value, args ...*ir.Value) *ir.Value {
	frames := b.prepare(e)
	if !b.linked {
		b.loseFrames() // even a pure look-up may compare with a key's __eq__
	}
	result := b.Call(target, args...)
	result.Exit = frames
	b.called, b.traceable = true, b.traceable || e == opaque
	return result
}

func (b *builder) api(e effect, name string, args ...*ir.Value) *ir.Value {
	return b.call(e, b.Symbol(name), args...)
}

func (b *builder) helper(e effect, routine native.Routine, args ...*ir.Value) *ir.Value {
	return b.call(e, b.Address(routine), args...)
}

// check raises the pending exception unless cond holds.
func (b *builder) check(cond *ir.Value) {
	b.hasEffect()

	b.Guard(cond, b.exitAt(b.index, native.Raised, b.blameInlining()))
}

// checked returns a call's result as a value, or raises if it is NULL.
func (b *builder) checked(result *ir.Value) *value {
	b.check(result)
	return b.owned(result)
}

// checkedOf is checked for a result of a known type.
func (b *builder) checkedOf(t builtin, result *ir.Value) *value {
	v := b.checked(result)
	v.typ = t
	return v
}

// checkedInt returns a call's result as an int, or raises if it is negative.
func (b *builder) checkedInt(result *ir.Value) *ir.Value {
	n := b.Extend(ir.S32, result)
	b.check(b.Is(n, ir.NotLt, 0))
	return n
}

// objects returns the addresses of the top n values.
func (b *builder) objects(n int) []*ir.Value {
	refs := make([]*ir.Value, n)
	for i := range refs {
		refs[i] = b.object(b.operand(n - 1 - i))
	}
	return refs
}

// apply replaces the top n values with what a function of CPython makes of them.
func (b *builder) apply(e effect, name string, n int) {
	b.replace(n, b.checked(b.api(e, name, b.objects(n)...)))
}

// scratch returns the address of so many words that last until the end of the instruction.
func (b *builder) scratch(words int) *ir.Value {
	first := b.scratchUsed
	b.scratchUsed += 8 * int64(words)
	return b.Plus(b.ScratchArea(b.scratchUsed), first)
}

// array stores words in scratch.
func (b *builder) array(words ...*ir.Value) *ir.Value {
	array := b.scratch(len(words))
	for i, word := range words {
		b.Store(array, 8*int64(i), word)
	}
	return array
}

func (a *activation) root() *activation {
	for a.caller != nil {
		a = a.caller
	}
	return a
}

// frameOf returns the address of an activation's frame.
func (b *builder) frameOf(a *activation) *ir.Value {
	if a.level == 0 {
		return b.frame
	}
	return b.Plus(b.base, a.place)
}

func (b *builder) point(a *activation) {
	b.Store(b.frameOf(a), b.FrameIP, b.Const(a.Address+b.CodeBytes+int64(a.in.place)))
}

// show points the unit's frame at its current instruction.
func (b *builder) show() {
	if root := b.root(); b.shown != root.in {
		b.point(root)
		b.shown = root.in
	}
}

// link puts the inlined frames on the thread's stack, without their variables.
func (b *builder) link() {
	if b.level == 0 || b.linked {
		return
	}
	for a := b.activation; a.level > 0; a = a.caller {
		if f, frame := &b.frames[a.level], b.frameOf(a); !f.prepared {
			b.InitFrame(frame, b.frameOf(a.caller), f.function.ref, a.code)
			b.MarkCompiled(frame)
			for i := range a.locals {
				b.Write(ir.W64, b.slot(frame, i), b.EmptySlot())
			}
			b.Write(ir.W64, b.slot(frame, a.locals), b.StackPointer())
			f.prepared = true
		}
		b.point(a)
	}
	b.Store(b.Thread(), b.ThreadDataTop, b.Plus(b.base, b.end))
	b.SetCurrent(b.frameOf(b.activation))
	b.Deepen(int64(b.level))
	b.linked = true
}

// recheckFrames exits if the instruction's calls have looked into the frames or set a tracer, and else unlinks the inlined ones.
func (b *builder) recheckFrames(target int) {
	if !b.exposed {
		return
	}
	exit := b.exitAt(target, native.Resume, b.blameInlining())
	b.guard(b.IsCompiled(b.frame), exit)
	noticed := b.Const(0)
	if b.traceable {
		noticed = b.Traced()
	}
	for a := b.activation; a.level > 0; a = a.caller {
		noticed = b.Or(noticed, b.Load(b.frameOf(a), b.FrameObject))
	}
	if b.Guard(b.Not(noticed), exit); b.linked {
		b.Store(b.Thread(), b.ThreadDataTop, b.base)
		b.SetCurrent(b.frame)
		b.Deepen(-int64(b.level))
	}
	b.exposed, b.traceable, b.linked = false, false, false
}

// reserve makes the unit ask for room for frames up to so many bytes above base.
func (b *builder) reserve(bytes int64) {
	b.room.Imm = max(b.room.Imm, bytes+native.UnwindingRoom)
}

// loseFrames is for a call that runs while the inlined frames are not linked, and so may push its own over them.
func (s *state) loseFrames() {
	for i := range s.frames {
		s.frames[i].prepared = false
	}
}
