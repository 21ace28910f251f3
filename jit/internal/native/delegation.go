package native

import "github.com/pycparse/pycparse/jit/internal/ir"

// A generator that is stopped in yield from or await only passes values down to
// another, and what that yields back up. In a chain of them the runtime does so in a
// loop, and runs their code only when the one below has returned or raised.

// isDelegating tests whether a stopped generator is in yield from or await.
func (e *Emitter) isDelegating(generator *ir.Value) *ir.Value {
	if e.StateDelegating != e.StateSuspended {
		return e.Is(e.stateOf(generator), ir.Eq, e.StateDelegating)
	}
	// The argument of the RESUME that is next says so.
	const afterYieldFrom = 2
	argument := e.LoadAs(ir.U8, e.Load(generator, e.GeneratorFrame+e.FrameIP), e.IPLag()+1)
	return e.And(e.Is(e.stateOf(generator), ir.Eq, e.StateSuspended), e.Is(argument, ir.NotLt, afterYieldFrom))
}

// delegateOf returns what a delegating generator sends to.
func (e *Emitter) delegateOf(generator *ir.Value) *ir.Value {
	frame, depth := e.Plus(generator, e.GeneratorFrame), int64(1)
	if e.IndexedLoops() {
		depth = 2
	}
	return e.Referent(e.Read(ir.W64, e.Slot(frame, e.Plus(e.Top(frame), -depth)), ir.Volatile))
}

// sendSize is the distance from a SEND to the YIELD_VALUE after it.
func (e *Emitter) sendSize() int64 { return 2 + 2*int64(e.Runtime.Release.OpNamed("SEND").Caches) }

// sendThrough (generator, value) is Send for a generator that delegates to a stopped one.
func sendThrough(e *Emitter) {
	const yieldSize = 2
	outermost, value := e.Param(0), e.Param(1)
	generator := e.Var(outermost)
	e.Loop(func(done *ir.Label) {
		delegate := e.delegateOf(generator.Get())
		e.requireStopped(delegate, done)
		e.startGenerator(generator.Get())
		e.Increase(ir.W64, generator.Get(), e.GeneratorFrame+e.FrameIP, -yieldSize-e.sendSize())
		generator.Set(delegate)
		e.GotoIf(e.Not(e.isDelegating(delegate)), done)
	})
	outcome := e.Var(e.Run(Send, generator.End(), value))
	e.Loop(func(*ir.Label) {
		frame := e.Current()
		generator := e.Plus(frame, -e.GeneratorFrame)
		e.IfElse(e.And(e.Is(outcome.Get(), ir.Overlap, Yielded), e.Not(e.watched())), func() {
			e.Increase(ir.W64, frame, e.FrameIP, e.sendSize())
			e.Deepen(-1)
			e.stopGenerator(frame, e.Const(Yielded))
			e.afterEvaluation(generator)
		}, func() { outcome.Set(e.Run(finishSend, generator, outcome.Get())) })
		e.ReturnIf(e.Equal(generator, outermost), outcome.Get())
	})
}

// finishSend (generator, outcome) runs a generator on from its SEND, and returns as Send does.
func finishSend(e *Emitter) {
	generator, outcome := e.Param(0), e.Param(1)
	frame, status := e.Plus(generator, e.GeneratorFrame), e.Var(e.Const(Raised))
	e.If(outcome, func() {
		send, yielded := e.Load(frame, e.FrameIP), e.Is(outcome, ir.Overlap, Yielded)
		jump := e.Select(yielded, e.Const(0), e.With(ir.OpShl, e.LoadAs(ir.U8, send, 1), 1))
		e.Store(frame, e.FrameIP, e.Add(e.Plus(send, e.sendSize()), jump))
		if e.SendPopsReceiver() {
			e.If(e.Not(yielded), func() { e.Close(e.Pop(frame)) })
		}
		e.Push(frame, e.Contents(e.With(ir.OpAnd, outcome, ^Yielded)))
		status.Set(e.Select(yielded, e.Const(Resume), e.Const(Transfer)))
	})
	e.returnWhenStopped(generator, status.Get())
}
