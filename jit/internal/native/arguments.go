package native

import "github.com/pycparse/pycparse/jit/internal/ir"

// The opcodes that a CALL is quickened to follow each other.
const (
	firstQuickenedCall = 22
	quickenedCalls     = 3
)

// takeArguments hides a difference that a permanent hook makes. The interpreter
// then calls Python functions as it does any other, keeping its references to the
// arguments until they return, where it would have handed them to the callee.
func (e *Emitter) takeArguments(frame *ir.Value) {
	distance := e.Sub(e.Load(e.Thread(), e.ThreadCFrame), e.StackPointer())
	e.Rarely(e.Not(e.get(directCall)), func() { e.set(directCall, distance) })
	e.If(e.Equal(distance, e.get(directCall)), func() { e.Run(releaseArguments, e.Current(), e.Load(frame, e.FrameFunction)) })
}

// releaseArguments (caller, function) puts None in place of the operands of the caller's CALL of a function.
// Nothing says how deep its stack is, so it acts only if the function is in just one place.
func releaseArguments(e *Emitter) {
	caller, function := e.Param(0), e.Param(1)
	e.ReturnIf(e.Not(caller), e.Null())
	ip, code := e.Load(caller, e.FrameIP), e.CodeOf(caller)
	op := e.LoadAs(ir.U8, ip, 0)
	e.ReturnIf(e.Not(e.Or(e.Is(op, ir.Eq, e.opcode("CALL")), e.Is(e.Plus(op, -firstQuickenedCall), ir.Below, quickenedCalls))), e.Null())
	first, found := e.LocalCount(code), e.Var(e.Const(-1))
	slot := func(i *ir.Value) *ir.Value { return e.Read(ir.W64, e.Slot(caller, i), ir.Volatile) }
	e.For(first, e.Add(first, e.LoadAs(ir.S32, code, e.CodeStackSize)), func(i *ir.Value) {
		e.If(e.Equal(slot(i), function), func() {
			e.ReturnIf(e.Is(found.Get(), ir.NotLt, 0), e.Null())
			found.Set(i)
		})
	})
	at := found.Get()
	e.ReturnIf(e.Is(at, ir.Lt, 0), e.Null())
	// Without a NULL below it, the function is a method, and self comes before the counted arguments.
	hasSelf := e.Or(e.Equal(at, first), e.Is(slot(e.Plus(at, -1)), ir.Ne, 0))
	// The interpreter releases the function from a register. Clearing its slot keeps later searches from finding it.
	e.Write(ir.W64, e.Slot(caller, at), e.None())
	e.For(e.Plus(at, 1), e.Plus(e.Add(e.Add(at, e.LoadAs(ir.U8, ip, 1)), hasSelf), 1), func(i *ir.Value) {
		operand := slot(i)
		e.Write(ir.W64, e.Slot(caller, i), e.Incref(e.None()))
		e.Decref(operand)
	})
}
