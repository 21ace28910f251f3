package native

import "github.com/pycparse/pycparse/jit/internal/ir"

// Declined (retry, left, right) finishes an operator whose left operand's method has returned
// NotImplemented. It calls retry, the whole operator, with the method's second run cut short.
func Declined(e *Emitter) {
	retry, left, right := e.Param(0), e.Param(1), e.Param(2)
	hook, once := e.get(hookAddress), e.Address(decline)
	e.set(hiddenHook, e.Load(hook, 0))
	e.Store(hook, 0, once)
	result := e.Call(retry, left, right)
	e.If(e.Equal(e.Load(hook, 0), once), func() { e.Store(hook, 0, e.get(hiddenHook)) })
	e.Return(result)
}

// decline (thread, frame) is a PEP 523 hook for one frame, which it makes return NotImplemented unseen.
func decline(e *Emitter) {
	thread, frame := e.Param(0), e.Param(1)
	e.fromC(thread)
	e.Store(e.get(hookAddress), 0, e.get(hiddenHook))
	e.Times(e.LocalCount(e.CodeOf(frame)), func(i *ir.Value) {
		contents := e.Read(ir.W64, e.Slot(frame, i), ir.Volatile)
		e.Write(ir.W64, e.Slot(frame, i), e.EmptySlot())
		e.Close(contents)
	})
	if e.SetTop(frame, e.Const(0)); e.EvalPopsFrames() {
		e.Store(frame, e.FramePrevious, e.Current())
		e.release(frame)
	}
	e.Return(e.Incref(e.Symbol("_Py_NotImplementedStruct")))
}
