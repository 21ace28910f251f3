package native

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// stopGenerator suspends or ends the generator whose unit has yielded or returned.
func (e *Emitter) stopGenerator(frame, status *ir.Value) {
	generator := e.Plus(frame, -e.GeneratorFrame)
	setState := func(state *ir.Value) { e.Write(ir.S8, ir.At(generator, e.GeneratorState), state) }
	if e.EvalPopsFrames() {
		e.Store(e.Thread(), e.ThreadHandled, e.Load(generator, e.GeneratorHandled+cpython.HandledPrevious))
		e.Store(generator, e.GeneratorHandled+cpython.HandledPrevious, e.Null())
	}
	e.SetCurrent(e.Load(frame, e.FramePrevious))
	e.Store(frame, e.FramePrevious, e.Null())
	e.IfElse(e.Is(status, ir.Overlap, Yielded), func() {
		// The argument of YIELD_VALUE says whether it delegates.
		ip := e.Load(frame, e.FrameIP)
		setState(e.Plus(e.With(ir.OpMul, e.LoadAs(ir.U8, ip, 1), e.StateDelegating-e.StateSuspended), e.StateSuspended))
		e.Store(frame, e.FrameIP, e.Plus(ip, 2-e.IPLag()))
	}, func() {
		if e.SetTop(frame, e.Const(0)); !e.EvalPopsFrames() {
			return
		}
		setState(e.Const(e.StateCleared))
		function, handled := e.Load(frame, e.FrameFunction), e.Load(generator, e.GeneratorHandled)
		e.Store(frame, e.FrameFunction, e.EmptySlot())
		e.Store(generator, e.GeneratorHandled, e.Null())
		e.Close(function)
		e.XDecref(handled)
	})
}

// Send(receiver, value) resumes an iterator, generator or coroutine. It returns
// NULL for an exception, or what the receiver returned, or what it yielded plus Yielded.
func Send(e *Emitter) {
	receiver, value := e.Param(0), e.Param(1)
	if e.EvalPopsFrames() {
		generic := e.Label()
		e.GotoIf(e.Not(e.Or(e.IsExactly(receiver, "PyGen_Type"), e.IsExactly(receiver, "PyCoro_Type"))), generic)
		e.resumeGenerator(receiver, value, generic)
		e.Bind(generic)
	}
	result := e.ScratchArea(8)
	outcome := e.IntAPI("PyIter_Send", receiver, value, result)
	e.ReturnIf(e.Is(outcome, ir.Lt, 0), e.Null())
	e.Return(e.Or(e.Load(result, 0), outcome)) // PYGEN_NEXT is 1
}

// resumeGenerator runs a generator's compiled code and returns as Send does, or else jumps to generic.
func (e *Emitter) resumeGenerator(generator, value *ir.Value, generic *ir.Label) {
	thread, frame := e.Thread(), e.Plus(generator, e.GeneratorFrame)
	state := ir.At(generator, e.GeneratorState)
	before := e.Read(ir.S8, state, ir.Volatile)
	e.GotoIf(e.Is(before, ir.NotLt, e.StateExecuting), generic)
	e.If(e.Is(before, ir.Eq, e.StateCreated), func() { e.GotoIf(e.Compare(value, ir.Ne, e.None()), generic) })
	e.GotoIf(e.Is(e.LoadAs(ir.S32, thread, e.ThreadRecursion), ir.Le, MaxDepth), generic)
	unit := e.compiledUnitFor(frame, e.Plus(e.Offset(frame), e.IPLag()), generic)

	e.Push(frame, e.Contents(e.Incref(value)))
	e.Write(ir.S8, state, e.Const(e.StateExecuting))
	e.Store(generator, e.GeneratorHandled+cpython.HandledPrevious, e.Load(thread, e.ThreadHandled))
	e.Store(thread, e.ThreadHandled, e.Plus(generator, e.GeneratorHandled))
	e.enter(frame)
	status := e.Var(e.Call(unit, frame))
	e.Rarely(e.Not(e.IsObject(status.Get())), func() {
		status.Set(e.Run(drive, frame, status.Get()))
		e.If(e.Not(e.IsObject(status.Get())), func() {
			result := e.Run(interpret, frame, status.Get())
			e.Return(e.Or(result, e.Is(e.Read(ir.S8, state, ir.Volatile), ir.Lt, e.StateExecuting)))
		})
	})
	e.Deepen(-1)
	e.stopGenerator(frame, status.Get())
	e.Return(status.Get())
}

// NextOfGenerator(generator) returns its next item, or NULL, with an exception unless it has ended.
func NextOfGenerator(e *Emitter) {
	outcome := e.Run(Send, e.Param(0), e.None())
	e.ReturnIf(e.Is(outcome, ir.Overlap, Yielded), e.Plus(outcome, -Yielded))
	e.XDecref(outcome)
}
