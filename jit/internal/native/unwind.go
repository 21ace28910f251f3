package native

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// UnwindingRoom is how far unwind may push beyond a frame's stack.
const UnwindingRoom = 16

// unwind (frame) does what the interpreter does when the frame's instruction raises.
// Without a handler, it sends the frame to bytecode that only re-raises. It returns Transfer or Resume.
func unwind(e *Emitter) {
	frame := e.Param(0)
	e.raiseIfRanOut()
	e.If(e.Not(e.Raising()), func() {
		e.API("PyErr_Format", e.Exception("SystemError"), e.Text("error return without exception set"))
	})
	object := e.API("PyEval_GetFrame")
	shown := e.Choose(object, func() *ir.Value { return e.Equal(e.Load(object, e.FrameObjectFrame), frame) }, e.Null)
	e.If(shown, func() { e.API("PyTraceBack_Here", object) })
	// Failing to make the frame object loses the exception.
	e.Rarely(e.Not(e.Raising()), func() { e.API("PyErr_NoMemory") })
	exception := e.Var(e.takeException())
	e.Rarely(e.Traced(), func() { e.If(shown, func() { exception.Set(e.Run(showException, object, exception.Get())) }) })
	code, index := e.CodeOf(frame), e.With(ir.OpSar, e.Offset(frame), 1)
	target, depth, lasti := e.Var(e.Variable(reraiseStub)), e.Var(e.Const(0)), e.Var(e.Const(1))

	table := e.Load(code, e.CodeHandlers)
	at := e.Var(e.Plus(table, e.BytesData))
	end := e.Add(at.Get(), e.Load(table, cpython.ObjectSize))
	e.Loop(func(done *ir.Label) {
		e.GotoIf(e.Compare(at.Get(), ir.NotLt, end), done)
		start, size, handler, depthAndLasti := e.varint(at), e.varint(at), e.varint(at), e.varint(at)
		e.If(e.Compare(e.Sub(index, start), ir.Below, size), func() {
			target.Set(e.Bytecode(code, e.With(ir.OpShl, handler, 1)))
			depth.Set(e.With(ir.OpShr, depthAndLasti, 1))
			lasti.Set(e.With(ir.OpAnd, depthAndLasti, 1))
			e.Goto(done)
		})
	})
	e.For(e.Add(e.LocalCount(code), depth.Get()), e.Top(frame), func(*ir.Value) { e.Close(e.Pop(frame)) })
	e.If(lasti.Get(), func() {
		if e.TaggedSlots() {
			e.Push(frame, e.TagInt(index))
		} else {
			e.Push(frame, e.BoxInt(index))
		}
	})
	e.Push(frame, e.Contents(exception.Get()))
	e.Store(frame, e.FrameIP, target.Get())
	// A handler that gets the instruction only cleans up and raises again.
	e.Return(e.Select(lasti.Get(), e.Const(Resume), e.Const(Transfer)))
}

// varint reads a number of an exception table.
func (e *Emitter) varint(at ir.Var) *ir.Value {
	const more = 64
	n := e.Var(e.Const(0))
	e.Loop(func(done *ir.Label) {
		b := e.LoadAs(ir.U8, at.Get(), 0)
		at.Set(e.Plus(at.Get(), 1))
		n.Set(e.Or(e.With(ir.OpMul, n.Get(), more), e.With(ir.OpAnd, b, more-1)))
		e.GotoIf(e.Is(b, ir.Disjoint, more), done)
	})
	return n.Get()
}

// takeException clears the exception being raised and returns it, with its traceback attached.
func (e *Emitter) takeException() *ir.Value {
	if e.StoresExceptionWhole() {
		exception := e.Raising()
		e.Store(e.Thread(), e.ThreadException, e.Null())
		return exception
	}
	class := e.ScratchArea(24)
	value, traceback := e.Plus(class, 8), e.Plus(class, 16)
	e.API("PyErr_Fetch", class, value, traceback)
	e.API("PyErr_NormalizeException", class, value, traceback)
	e.API("PyException_SetTraceback", e.Load(value, 0), e.Select(e.Load(traceback, 0), e.Load(traceback, 0), e.None()))
	e.XDecref(e.Load(traceback, 0))
	e.Decref(e.Load(class, 0))
	return e.Load(value, 0)
}
