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
		e.unlinkHandled(generator)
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

// Send (receiver, value) resumes an iterator, generator or coroutine. It returns
// NULL for an exception, or what the receiver returned, or what it yielded plus Yielded.
func Send(e *Emitter) {
	receiver, value := e.Param(0), e.Param(1)
	generic := e.Label()
	e.requireStopped(receiver, generic)
	e.If(e.isDelegating(receiver), func() {
		other := e.Label()
		e.requireStopped(e.delegateOf(receiver), other)
		e.Return(e.Run(sendThrough, receiver, value))
		e.Bind(other)
	})
	e.resumeGenerator(receiver, value, generic)
	e.Bind(generic)
	result := e.ScratchArea(8)
	outcome := e.IntAPI("PyIter_Send", receiver, value, result)
	e.ReturnIf(e.Is(outcome, ir.Lt, 0), e.Null())
	e.Return(e.Or(e.Load(result, 0), outcome)) // PYGEN_NEXT is 1
}

func (e *Emitter) stateOf(generator *ir.Value) *ir.Value {
	return e.LoadAs(ir.S8, generator, e.GeneratorState)
}

// requireStopped jumps to no unless an object is a generator or coroutine that can be resumed at this depth.
func (e *Emitter) requireStopped(object *ir.Value, no *ir.Label) {
	e.If(e.Not(e.IsExactly(object, "PyGen_Type")), func() { e.GotoIf(e.Not(e.IsExactly(object, "PyCoro_Type")), no) })
	e.GotoIf(e.Is(e.stateOf(object), ir.NotLt, e.StateExecuting), no)
	e.GotoIf(e.Is(e.LoadAs(ir.S32, e.Thread(), e.ThreadRecursion), ir.Le, MaxDepth), no)
}

// startGenerator makes a stopped generator the running one.
func (e *Emitter) startGenerator(generator *ir.Value) {
	e.markRunning(generator)
	e.enter(e.Plus(generator, e.GeneratorFrame))
}

func (e *Emitter) markRunning(generator *ir.Value) {
	e.Write(ir.S8, ir.At(generator, e.GeneratorState), e.Const(e.StateExecuting))
	e.Store(generator, e.GeneratorHandled+cpython.HandledPrevious, e.Load(e.Thread(), e.ThreadHandled))
	e.Store(e.Thread(), e.ThreadHandled, e.Plus(generator, e.GeneratorHandled))
}

// resumeGenerator runs a generator's compiled code and returns as Send does, or else jumps to generic.
func (e *Emitter) resumeGenerator(generator, value *ir.Value, generic *ir.Label) {
	frame := e.Plus(generator, e.GeneratorFrame)
	e.If(e.Is(e.stateOf(generator), ir.Eq, e.StateCreated), func() { e.GotoIf(e.Compare(value, ir.Ne, e.None()), generic) })
	unit := e.compiledUnitFor(frame, e.Plus(e.Offset(frame), e.IPLag()), generic)
	e.Push(frame, e.Contents(e.Incref(value)))
	e.startGenerator(generator)
	e.returnWhenStopped(generator, e.Call(unit, frame))
}

// returnWhenStopped runs a generator on from a unit's status, and returns as Send does.
func (e *Emitter) returnWhenStopped(generator, first *ir.Value) {
	frame, status := e.Plus(generator, e.GeneratorFrame), e.Var(first)
	e.Rarely(e.Not(e.IsObject(first)), func() {
		status.Set(e.Run(drive, frame, first))
		e.If(e.Not(e.IsObject(status.Get())), func() {
			result := e.Run(interpret, frame, status.Get())
			e.afterEvaluation(generator)
			e.Return(e.Or(result, e.Is(e.stateOf(generator), ir.Lt, e.StateExecuting)))
		})
	})
	e.Deepen(-1)
	e.stopGenerator(frame, status.Get())
	e.afterEvaluation(generator)
	e.Return(status.Get())
}

// NextOfGenerator (generator) returns its next item, or NULL, with an exception unless it has ended.
func NextOfGenerator(e *Emitter) { e.returnItem(e.Run(Send, e.Param(0), e.None())) }

func (e *Emitter) returnItem(outcome *ir.Value) {
	e.ReturnIf(e.Is(outcome, ir.Overlap, Yielded), e.Plus(outcome, -Yielded))
	e.XDecref(outcome)
}

// Adopt (frame, status, generator) moves a frame that compiled code has pushed into a new generator
// of the same function, and runs it until it stops. It returns as NextOfGenerator does.
func Adopt(e *Emitter) {
	frame, first, generator := e.Param(0), e.Param(1), e.Param(2)
	thread, own := e.Thread(), e.Plus(generator, e.GeneratorFrame)
	e.Times(e.Top(own), func(*ir.Value) { e.Close(e.Pop(own)) })
	e.Times(e.Top(frame), func(i *ir.Value) { e.Push(own, e.Read(ir.W64, e.Slot(frame, i), ir.Volatile)) })
	for _, field := range []int64{e.FramePrevious, e.FrameIP, e.FrameLocals, e.FrameObject} {
		e.Store(own, field, e.Load(frame, field))
	}
	object := e.Load(own, e.FrameObject)
	e.If(object, func() { e.Store(object, e.FrameObjectFrame, own) })
	e.Store(thread, e.ThreadDataTop, frame)
	e.SetCurrent(own)
	e.markRunning(generator)
	e.returnItem(e.Run(runOn, generator, first))
}

// runOn (generator, status) is returnWhenStopped as a routine.
func runOn(e *Emitter) { e.returnWhenStopped(e.Param(0), e.Param(1)) }

// afterEvaluation does what an interpreter that does not pop frames leaves to a generator's caller.
func (e *Emitter) afterEvaluation(generator *ir.Value) {
	if e.EvalPopsFrames() {
		return
	}
	e.unlinkHandled(generator)
	e.Store(generator, e.GeneratorFrame+e.FramePrevious, e.Null())
	e.If(e.Is(e.stateOf(generator), ir.NotLt, e.StateExecuting), func() { e.Run(endGenerator, generator) })
}

// endGenerator (generator) is the part of afterEvaluation for one that has returned or raised.
func endGenerator(e *Emitter) {
	generator := e.Param(0)
	e.Write(ir.S8, ir.At(generator, e.GeneratorState), e.Const(e.StateCleared))
	e.If(e.Raising(), func() {
		e.If(e.IntAPI("PyErr_ExceptionMatches", e.Exception("StopIteration")), func() {
			kind := e.Select(e.IsExactly(generator, "PyGen_Type"), e.Text("generator"), e.Text("coroutine"))
			e.API("_PyErr_FormatFromCause", e.Exception("RuntimeError"), e.Text("%s raised StopIteration"), kind)
		})
	})
	handled := e.Load(generator, e.GeneratorHandled)
	e.Store(generator, e.GeneratorHandled, e.Null())
	e.XDecref(handled)
	e.Run(clearFrame, e.Plus(generator, e.GeneratorFrame))
}

func (e *Emitter) unlinkHandled(generator *ir.Value) {
	e.Store(e.Thread(), e.ThreadHandled, e.Load(generator, e.GeneratorHandled+cpython.HandledPrevious))
	e.Store(generator, e.GeneratorHandled+cpython.HandledPrevious, e.Null())
}
