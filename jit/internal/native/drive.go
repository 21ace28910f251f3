package native

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// A unit is compiled code that runs a frame from one instruction on. It takes
// the frame, which is the thread's current one, is counted against the
// recursion limit, and holds its variables and stack as the interpreter would.
//
// It returns one of these, with the frame again as the interpreter would have
// it; or the object that the code returned, with the frame's variables released and the
// frame no longer current; or the object that it yielded, plus Yielded.
const (
	Raised   = 0 // the frame's instruction has raised an exception
	Resume   = 2 // the interpreter must go on at the frame's instruction
	Transfer = 4 // another unit may go on at the frame's instruction
	NoRoom   = 6 // the unit needs more frame stack or recursion depth than is left

	Yielded = 1
)

// MaxDepth bounds the frames, inlined or called directly, that one unit may push at once.
const MaxDepth = 12

// IsObject tests whether a unit returned or yielded.
func (e *Emitter) IsObject(status *ir.Value) *ir.Value { return e.Is(status, ir.NotBelow, NoRoom+1) }

// drive (frame, status) runs compiled code for as long as there is any. It
// returns an object or Resume; or Raised, if the interpreter must show the exception to a tool.
func drive(e *Emitter) {
	frame, first := e.Param(0), e.Param(1)
	status := e.Var(first)
	is := func(n int64) *ir.Value { return e.Is(status.Get(), ir.Eq, n) }
	e.Loop(func(*ir.Label) {
		e.If(is(NoRoom), func() {
			e.ReturnIf(e.Is(e.LoadAs(ir.S32, e.Thread(), e.ThreadRecursion), ir.Le, MaxDepth), e.Const(Resume))
			e.Return(e.Run(driveInNewChunk, frame))
		})
		e.If(is(Raised), func() {
			e.ReturnIf(e.mustThrow(), status.Get())
			status.Set(e.Run(unwind, frame))
		})
		e.ReturnIf(e.Not(is(Transfer)), status.Get())
		unit := e.unitFor(frame, e.Offset(frame), false)
		e.ReturnIf(e.Is(unit, ir.Le, never), e.Const(Resume))
		status.Set(e.Call(unit, frame))
	})
}

// Finish (frame, status) runs a frame that compiled code has pushed to its end, and pops
// it. The frame borrows its function and code. It returns the result, or NULL.
func Finish(e *Emitter) {
	frame, first := e.Param(0), e.Param(1)
	status := e.Run(drive, frame, first)
	e.If(e.IsObject(status), func() {
		e.PopFrame(frame)
		e.Return(status)
	})
	for _, field := range []int64{e.FrameFunction, e.FrameCode} {
		e.Store(frame, field, e.Contents(e.Incref(e.Load(frame, field))))
	}
	result := e.Run(interpret, frame, status)
	if !e.EvalPopsFrames() {
		e.Run(clearFrame, frame)
		e.Store(e.Thread(), e.ThreadDataTop, frame)
	}
	// A tracer that started meanwhile must see the caller too.
	e.Rarely(e.watched(), func() { e.Run(expose, e.Current()) })
	e.Return(result)
}

// PopFrame gives back the memory and the recursion depth of a frame that has returned.
func (e *Emitter) PopFrame(frame *ir.Value) {
	e.Store(e.Thread(), e.ThreadDataTop, frame)
	e.Deepen(-1)
}

// interpret (frame, status) has the interpreter take over from a unit that returned Resume or Raised.
func interpret(e *Emitter) {
	frame, status := e.Param(0), e.Param(1)
	e.SetCurrent(e.Load(frame, e.FramePrevious))
	e.Deepen(-1)
	// A frame that is thrown into must point one instruction further.
	throw := e.Is(status, ir.Eq, Raised)
	e.Store(frame, e.FrameIP, e.Add(e.Plus(e.Load(frame, e.FrameIP), -e.IPLag()), e.With(ir.OpShl, throw, 1)))
	e.Rarely(throw, e.hideNextCall)
	e.Return(e.Run(evaluate, frame, throw))
}

// evaluate (frame, throw) calls the interpreter.
func evaluate(e *Emitter) {
	frame, throw := e.Param(0), e.Param(1)
	run := func() *ir.Value { return e.API("_PyEval_EvalFrameDefault", e.Thread(), frame, throw) }
	if !e.Monitoring() {
		e.Return(e.evaluateTracingLoops(frame, run))
		return
	}
	e.setHook(e.Const(0))
	result := run()
	caller := e.Current()
	e.If(caller, func() { e.setHook(e.Or(e.IsCompiled(caller), e.Equal(caller, e.get(borrower)))) })
	e.Return(result)
}

// setHook installs or removes evalFrame, unless another tool has installed a function of its own.
func (e *Emitter) setHook(on *ir.Value) {
	address, ours := e.get(hookAddress), e.get(hookFunction)
	if on.IsConst(0) {
		e.If(e.Equal(e.Load(address, 0), ours), func() { e.Store(address, 0, on) })
		return
	}
	e.If(on, func() { e.If(e.Not(e.Load(address, 0)), func() { e.Store(address, 0, ours) }) })
}

// lendingHook wraps a built-in that may resume a generator or call a key function many times.
// The hook enters those in less than half the time that the interpreter and a callback take.
func lendingHook(e *Emitter, _ []*ir.Value, original func() *ir.Value) *ir.Value {
	caller := e.Current()
	e.If(e.Or(e.Load(e.get(hookAddress), 0), e.Or(e.Not(caller), e.get(paused))), func() { e.Return(original()) })
	outer := e.Select(e.Equal(e.get(borrowerThread), e.Thread()), e.get(borrower), e.Null())
	lend := func(frame *ir.Value, on int64) {
		e.set(borrower, frame)
		e.set(borrowerThread, e.Thread())
		e.setHook(e.Const(on))
	}
	lend(caller, 1)
	result := original()
	lend(outer, 0)
	return result
}

// evalFrame (thread, frame, throw) is the PEP 523 hook, by which C enters compiled code.
// With sys.monitoring it is installed only while compiled code or a built-in is the caller,
// so that the interpreter's own calls stay inlined and hand over their arguments.
func evalFrame(e *Emitter) {
	thread, frame, throwFlag := e.Param(0), e.Param(1), e.Param(2)
	e.fromC(thread)
	throw := e.Extend(ir.U32, throwFlag)
	e.Increase(ir.W64, e.Variable(Evaluations), 0, 1)
	var loopTrace tracing
	if !e.Monitoring() {
		loopTrace = e.suspendLoopTrace()
		e.takeArguments(frame)
	}
	result, done, interpreted := e.Var(e.Null()), e.Label(), e.Label()
	e.GotoIf(throw, interpreted)
	e.GotoIf(e.Is(e.LoadAs(ir.S32, thread, e.ThreadRecursion), ir.Le, MaxDepth), interpreted)
	unit := e.unitFor(frame, e.Plus(e.Offset(frame), e.IPLag()), false)
	e.GotoIf(e.Is(unit, ir.Le, never), interpreted)

	e.enter(frame)
	result.Set(e.conclude(frame, e.Call(unit, frame)))
	e.Goto(done)

	e.Bind(interpreted)
	result.Set(e.Run(evaluate, frame, throw))
	e.Bind(done)
	if !e.Monitoring() {
		e.resumeLoopTrace(loopTrace)
	}
	e.Return(result.Get())
}

// enter prepares a stopped frame for a unit.
func (e *Emitter) enter(frame *ir.Value) {
	e.Store(frame, e.FramePrevious, e.Current())
	e.SetCurrent(frame)
	e.Deepen(1)
	if e.IPLag() != 0 {
		e.Increase(ir.W64, frame, e.FrameIP, e.IPLag())
	}
}

// conclude does for a frame that C evaluates what the interpreter does after the last instruction.
func (e *Emitter) conclude(frame, first *ir.Value) *ir.Value {
	status, result, done := e.Var(first), e.Var(e.Null()), e.Label()
	e.Rarely(e.Not(e.IsObject(first)), func() { status.Set(e.Run(drive, frame, first)) })
	inGenerator := e.Is(e.LoadAs(ir.U8, frame, e.FrameOwner), ir.Eq, e.OwnedByGenerator)
	if e.EvalReportsYields() {
		e.If(e.And(inGenerator, e.IsObject(status.Get())), func() {
			e.handBack(frame, status.Get())
			status.Set(e.Const(Resume))
		})
	}
	e.Rarely(e.Not(e.IsObject(status.Get())), func() {
		result.Set(e.Run(interpret, frame, status.Get()))
		e.Goto(done)
	})
	e.Deepen(-1)
	result.Set(e.With(ir.OpAnd, status.Get(), ^Yielded))
	e.IfElse(inGenerator, func() { e.stopGenerator(frame, status.Get()) }, func() {
		if e.SetTop(frame, e.Const(0)); e.EvalPopsFrames() {
			e.release(frame)
		}
	})
	e.Bind(done)
	return result.Get()
}

// release pops an empty frame that CPython pushed.
func (e *Emitter) release(frame *ir.Value) {
	chunk := e.Load(e.Thread(), e.ThreadChunk)
	e.Rarely(e.Equal(frame, e.Plus(chunk, cpython.ChunkData)), func() { e.Run(releaseChunk, frame) })
	e.If(e.Compare(frame, ir.Ne, e.Plus(chunk, cpython.ChunkData)), func() {
		function, code := e.Load(frame, e.FrameFunction), e.Load(frame, e.FrameCode)
		e.Store(e.Thread(), e.ThreadDataTop, frame)
		e.Close(function)
		e.Close(code)
	})
}

// releaseChunk (frame) has the interpreter pop an empty frame that is the first in its chunk, and so free the chunk.
func releaseChunk(e *Emitter) {
	frame := e.Param(0)
	e.Deepen(1)
	e.handBack(frame, e.Incref(e.None()))
	e.Decref(e.Run(interpret, frame, e.Const(Resume)))
}

// handBack prepares a frame for the interpreter to return or yield what a unit did.
func (e *Emitter) handBack(frame, status *ir.Value) {
	e.If(e.Is(status, ir.Disjoint, Yielded), func() {
		e.SetCurrent(frame)
		locals := e.LocalCount(e.CodeOf(frame))
		e.Times(locals, func(i *ir.Value) { e.Write(ir.W64, e.Slot(frame, i), e.EmptySlot()) })
		e.SetTop(frame, locals)
		e.Store(frame, e.FrameIP, e.Variable(returnStub))
	})
	e.Push(frame, e.Contents(e.With(ir.OpAnd, status, ^Yielded)))
}

// clearFrame (frame) releases all that an ended frame holds, for an interpreter that leaves that to its caller.
func clearFrame(e *Emitter) {
	frame, done := e.Param(0), e.Label()
	object := e.Load(frame, e.FrameObject)
	e.If(object, func() {
		e.Store(frame, e.FrameObject, e.Null())
		e.If(e.Is(e.Load(object, 0), ir.Ne, 1), func() {
			e.moveInto(object, frame)
			e.Decref(object)
			e.Goto(done)
		})
		e.Decref(object)
	})
	e.Times(e.Top(frame), func(i *ir.Value) { e.Close(e.Read(ir.W64, e.Slot(frame, i), ir.Volatile)) })
	for _, field := range []int64{e.FrameLocals, e.FrameFunction, e.FrameCode} {
		e.Close(e.Load(frame, field))
	}
	e.Bind(done)
}

// moveInto lets a frame object outlive the frame that it shows.
func (e *Emitter) moveInto(object, frame *ir.Value) {
	e.Store(object, e.FrameObjectBack, e.API("PyFrame_GetBack", object))
	own := e.Plus(object, e.FrameObjectData)
	e.API("memcpy", own, frame, e.Plus(e.With(ir.OpShl, e.Top(frame), 3), e.FrameSlots))
	e.Store(own, e.FramePrevious, e.Null())
	e.Write(ir.U8, ir.At(own, e.FrameOwner), e.Const(e.OwnedByObject))
	e.Store(object, e.FrameObjectFrame, own)
	e.If(e.Not(e.IntAPI("PyObject_GC_IsTracked", object)), func() { e.API("PyObject_GC_Track", object) })
}
