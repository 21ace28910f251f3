package native

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// onStart (self, args) is the sys.monitoring callback for PY_START and PY_RESUME.
func onStart(e *Emitter) {
	e.fromC(nil)
	frame := e.Current()
	e.monitor(frame, e.Offset(frame), false)
}

// onJump (self, args) is the callback for JUMP. Its arguments are the code and the two offsets.
func onJump(e *Emitter) {
	args := e.Param(1)
	e.fromC(nil)
	offset := func(i int64) *ir.Value { return e.LoadAs(ir.U32, e.Load(args, 8*i), cpython.IntDigits) }
	e.If(e.Compare(offset(1), ir.Lt, offset(2)), func() { e.Return(e.Incref(e.Symbol("<disable>"))) })
	e.monitor(e.Current(), offset(2), true)
}

func (e *Emitter) monitor(frame, offset *ir.Value, jumped bool) {
	unit := e.outsideCallback(func() *ir.Value {
		unit := e.unitFor(frame, offset, jumped)
		e.If(e.Is(unit, ir.NotLe, never), func() {
			e.If(e.And(e.canRunInPlace(frame), e.Not(e.foreignHook())), func() {
				e.setHook(e.Const(1))
				e.Run(runInPlace, frame, unit, offset)
				e.setHook(e.Const(0))
			})
		})
		return unit
	})
	e.Return(e.Incref(e.Select(e.Is(unit, ir.Eq, never), e.Symbol("<disable>"), e.None())))
}

// canRunInPlace tests that a frame's stack can hold what unwind pushes.
func (e *Emitter) canRunInPlace(frame *ir.Value) *ir.Value {
	return e.Is(e.LoadAs(ir.S32, e.CodeOf(frame), e.CodeStackSize), ir.NotLt, 2)
}

func (e *Emitter) foreignHook() *ir.Value {
	hook := e.Load(e.get(hookAddress), 0)
	return e.And(e.Is(hook, ir.Ne, 0), e.Compare(hook, ir.Ne, e.get(hookFunction)))
}

// outsideCallback runs body with the thread as it is when no callback is running.
func (e *Emitter) outsideCallback(body func() *ir.Value) *ir.Value {
	e.Increase(ir.S32, e.Thread(), e.ThreadTracing, -1)
	event := e.LoadAs(ir.S32, e.Thread(), e.ThreadEvent)
	e.Write(ir.S32, ir.At(e.Thread(), e.ThreadEvent), e.Const(-1))
	result := body()
	e.Write(ir.S32, ir.At(e.Thread(), e.ThreadEvent), event)
	e.Increase(ir.S32, e.Thread(), e.ThreadTracing, 1)
	return result
}

// runInPlace (frame, unit, offset) runs compiled code on a frame that the interpreter
// is in the middle of, and leaves the frame pointing at what the interpreter must do next.
func runInPlace(e *Emitter) {
	frame, unit, offset := e.Param(0), e.Param(1), e.Param(2)
	e.Store(frame, e.FrameIP, e.Bytecode(e.CodeOf(frame), offset))
	status := e.Run(drive, frame, e.Call(unit, frame))
	e.If(e.Is(status, ir.Eq, Raised), func() { e.Run(unwind, frame) })
	e.If(e.IsObject(status), func() { e.handBack(frame, status) })
}
