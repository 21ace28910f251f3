package cpython

import "github.com/pycparse/pycparse/jit/internal/ir"

// The tags of Layout.TaggedSlots.
const (
	uncounted = 1
	intTag    = 3
	// IntTagShift is the width of a tagged integer's tag.
	IntTagShift = 2
)

// compiledTop stands in a frame's top while compiled code holds its stack. The
// interpreter never stores it, and the collector takes it for an empty frame.
const compiledTop = -2

// CurrentFrame returns where a thread keeps its innermost frame.
func (e *Emitter) CurrentFrame(thread *ir.Value) ir.Address {
	if e.ThreadCFrame != 0 {
		thread = e.Load(thread, e.ThreadCFrame)
	}
	return ir.At(thread, e.ThreadFrame)
}

// Current returns the running thread's innermost frame.
func (e *Emitter) Current() *ir.Value { return e.Read(ir.W64, e.CurrentFrame(e.Thread()), ir.Volatile) }

// SetCurrent makes a frame the innermost.
func (e *Emitter) SetCurrent(frame *ir.Value) { e.Write(ir.W64, e.CurrentFrame(e.Thread()), frame) }

// Deepen counts frames against the recursion limit; a negative number gives them back.
func (e *Emitter) Deepen(frames int64) { e.Increase(ir.S32, e.Thread(), e.ThreadRecursion, -frames) }

// FrameSize returns the bytes that a frame with so many slots takes.
func (l *Layout) FrameSize(slots int) int64 { return l.FrameSlots + 8*int64(slots) }

// Slot returns the address of a frame's local variable, or past those, of an item of its stack.
func (e *Emitter) Slot(frame, index *ir.Value) ir.Address { return ir.Item(frame, e.FrameSlots, index) }

// EmptySlot returns what a slot holds for NULL.
func (e *Emitter) EmptySlot() *ir.Value {
	if e.TaggedSlots() {
		return e.Const(uncounted)
	}
	return e.Null()
}

// Referent returns the object that a slot's contents refer to, or NULL.
func (e *Emitter) Referent(contents *ir.Value) *ir.Value {
	if e.TaggedSlots() {
		return e.With(ir.OpAnd, contents, ^uncounted)
	}
	return contents
}

// Contents returns what a slot holds to own a reference to an object, which is not NULL.
func (e *Emitter) Contents(object *ir.Value) *ir.Value {
	if e.TaggedSlots() {
		return e.Or(object, e.With(ir.OpShr, e.LoadAs(ir.U32, object, 0), 31))
	}
	return object
}

// XContents is Contents for what may be NULL.
func (e *Emitter) XContents(object *ir.Value) *ir.Value {
	if !e.TaggedSlots() {
		return object
	}
	return e.Choose(object, func() *ir.Value { return e.Contents(object) }, e.EmptySlot)
}

// Take turns a slot's contents, perhaps NULL, into a counted reference.
func (e *Emitter) Take(contents *ir.Value) *ir.Value {
	object := e.Referent(contents)
	if e.TaggedSlots() {
		e.If(e.Is(contents, ir.Overlap, uncounted), func() { e.XIncref(object) })
	}
	return object
}

// Close releases a slot's contents, whatever they are.
func (e *Emitter) Close(contents *ir.Value) {
	e.If(e.IsCounted(contents), func() { e.Decref(contents) })
}

// IsCounted tests whether a slot's contents own a reference.
func (e *Emitter) IsCounted(contents *ir.Value) *ir.Value {
	if e.TaggedSlots() {
		return e.Is(contents, ir.Disjoint, uncounted)
	}
	return contents
}

// TagInt returns what a tagged slot holds for an integer.
func (e *Emitter) TagInt(n *ir.Value) *ir.Value {
	return e.With(ir.OpOr, e.With(ir.OpShl, n, IntTagShift), intTag)
}

// IsTaggedInt tests whether a tagged slot's contents are an integer.
func (e *Emitter) IsTaggedInt(contents *ir.Value) *ir.Value {
	return e.Is(e.With(ir.OpAnd, contents, intTag), ir.Eq, intTag)
}

// CodeOf returns a frame's code object.
func (e *Emitter) CodeOf(frame *ir.Value) *ir.Value { return e.Referent(e.Load(frame, e.FrameCode)) }

// LocalCount returns the number of a code object's local, cell and free variables.
func (e *Emitter) LocalCount(code *ir.Value) *ir.Value { return e.LoadAs(ir.S32, code, e.CodeLocals) }

// Top returns the number of a frame's slots in use.
func (e *Emitter) Top(frame *ir.Value) *ir.Value {
	if e.TaggedSlots() {
		return e.With(ir.OpSar, e.Sub(e.Load(frame, e.FrameTop), e.Plus(frame, e.FrameSlots)), 3)
	}
	return e.LoadAs(ir.S32, frame, e.FrameTop)
}

// SetTop sets the number of a frame's slots in use.
func (e *Emitter) SetTop(frame, n *ir.Value) {
	if e.TaggedSlots() {
		e.Store(frame, e.FrameTop, e.Add(frame, e.Plus(e.With(ir.OpShl, n, 3), e.FrameSlots)))
	} else {
		e.Write(ir.S32, ir.At(frame, e.FrameTop), n)
	}
}

// Push puts contents on a frame's stack.
func (e *Emitter) Push(frame, contents *ir.Value) {
	top := e.Top(frame)
	e.Write(ir.W64, e.Slot(frame, top), contents)
	e.SetTop(frame, e.Plus(top, 1))
}

// Pop takes the contents off the top of a frame's stack.
func (e *Emitter) Pop(frame *ir.Value) *ir.Value {
	top := e.Plus(e.Top(frame), -1)
	e.SetTop(frame, top)
	return e.Read(ir.W64, e.Slot(frame, top), ir.Volatile)
}

// MarkCompiled records that compiled code holds a frame's stack.
func (e *Emitter) MarkCompiled(frame *ir.Value) {
	if e.TaggedSlots() {
		e.Store(frame, e.FrameTop, e.Null())
	} else {
		e.SetTop(frame, e.Const(compiledTop))
	}
}

// IsCompiled tests for the mark of MarkCompiled, which SetTop removes.
func (e *Emitter) IsCompiled(frame *ir.Value) *ir.Value {
	if e.TaggedSlots() {
		return e.Not(e.Load(frame, e.FrameTop))
	}
	return e.Is(e.Top(frame), ir.Eq, compiledTop)
}

// InitFrame writes all of a new frame's header but its instruction pointer and
// its top. The frame borrows the function and the code.
func (e *Emitter) InitFrame(frame, previous, function, code *ir.Value) {
	e.Store(frame, e.FrameCode, code)
	e.Store(frame, e.FramePrevious, previous)
	e.Store(frame, e.FrameFunction, function)
	e.Store(frame, e.FrameGlobals, e.Read(ir.W64, ir.At(function, e.FunctionGlobals), ir.Immutable))
	e.Store(frame, e.FrameBuiltins, e.Read(ir.W64, ir.At(function, e.FunctionBuiltins), ir.Immutable))
	e.Store(frame, e.FrameLocals, e.Null())
	e.Store(frame, e.FrameObject, e.Null())
	e.Store(frame, e.FrameOwner&^7, e.Null())
}

// Bytecode returns the address of the instruction at a byte offset in a code object.
func (e *Emitter) Bytecode(code, offset *ir.Value) *ir.Value {
	return e.Add(code, e.Plus(offset, e.CodeBytes))
}

// Offset returns the byte offset of a frame's instruction pointer.
func (e *Emitter) Offset(frame *ir.Value) *ir.Value {
	return e.Sub(e.Load(frame, e.FrameIP), e.Plus(e.CodeOf(frame), e.CodeBytes))
}
