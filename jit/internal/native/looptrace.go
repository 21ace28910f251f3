package native

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/versions"
)

// Without sys.monitoring, the only way into a running loop is a trace function.
// The hook, which is then always installed, turns one on for each interpreted
// frame whose code has a loop, and off again for everything that frame calls.

const (
	useTracing = 0 // in a _PyCFrame
	// quickenedJumpBackward is JUMP_BACKWARD_QUICK, which no file holds.
	quickenedJumpBackward = 38
)

// scanForLoops (code) returns loopsBit if the code has a backward jump. A cache that looks like one does no harm.
func scanForLoops(e *Emitter) {
	code := e.Param(0)
	backward := make([]byte, 256)
	backward[quickenedJumpBackward] = loopsBit
	for number := range backward {
		if op := e.Runtime.Release.Op(uint8(number)); op != nil && op.Jump == versions.JumpBackward && op.Meaning != versions.JumpNoInterrupt {
			backward[number] = loopsBit
		}
	}
	table, found := e.Text(string(backward)), e.Var(e.Const(0))
	e.Times(e.Load(code, cpython.ObjectSize), func(i *ir.Value) {
		op := e.Read(ir.U8, ir.Address{Base: code, Index: i, Scale: 2, Offset: e.CodeBytes}, ir.Volatile)
		found.Set(e.Or(found.Get(), e.LoadAs(ir.U8, e.Add(table, op), 0)))
	})
	e.Return(found.Get())
}

// setLoopTrace turns the trace function on or off, unless the program has one of its own.
func (e *Emitter) setLoopTrace(on bool) {
	thread := e.Thread()
	old, function, use := e.get(traceFunction), e.Null(), int64(0)
	if on {
		old, function, use = function, old, 255
	}
	e.If(e.Equal(e.Load(thread, e.ThreadTraceFunc), old), func() {
		e.Store(thread, e.ThreadTraceFunc, function)
		idle := e.Or(e.Load(thread, e.ThreadProfileFunc), e.LoadAs(ir.U32, thread, e.ThreadTracing))
		e.If(e.Not(idle), func() { e.Write(ir.U8, ir.At(e.Load(thread, e.ThreadCFrame), useTracing), e.Const(use)) })
	})
}

// tracing is the state of the loop trace in a frame that has called another.
type tracing struct{ on, line *ir.Value }

func (e *Emitter) suspendLoopTrace() tracing {
	t := tracing{e.Equal(e.Load(e.Thread(), e.ThreadTraceFunc), e.get(traceFunction)), e.get(lastLine)}
	e.Rarely(t.on, func() { e.setLoopTrace(false) })
	return t
}

func (e *Emitter) resumeLoopTrace(t tracing) {
	e.Rarely(t.on, func() {
		e.setLoopTrace(true)
		e.set(lastLine, t.line)
	})
}

// evaluateTracingLoops calls the interpreter through run.
func (e *Emitter) evaluateTracingLoops(frame *ir.Value, run func() *ir.Value) *ir.Value {
	// With the hook gone, the interpreter's calls take no native stack.
	deep := e.stackIsLow()
	e.IfElse(deep, func() { e.setHook(e.Const(0)) }, func() {
		word, _ := e.wordOf(e.CodeOf(frame))
		loops := e.Choose(e.isRecord(word),
			func() *ir.Value { return e.Load(word, region.RecordLoops) },
			func() *ir.Value { return e.Is(e.With(ir.OpAnd, word, loopsBit|refusedBit), ir.Eq, loopsBit) })
		e.If(loops, func() { e.traceIfInCode(frame) })
	})
	result := run()
	e.setLoopTrace(false)
	e.setHook(deep)
	return result
}

// traceIfInCode turns the trace on, unless the frame points at a stub, which has no lines.
func (e *Emitter) traceIfInCode(frame *ir.Value) {
	next := e.With(ir.OpSar, e.Plus(e.Offset(frame), e.IPLag()), 1)
	e.If(e.Compare(next, ir.Le, e.Load(e.CodeOf(frame), cpython.ObjectSize)), func() {
		e.If(e.And(e.Is(next, ir.NotLt, 0), e.Not(e.watched())), func() {
			e.setLoopTrace(true)
			e.set(lastLine, e.Offset(frame))
		})
	})
}

// onLine (nothing, frameObject, event) is the trace function. A line that is not further on than the last starts a lap.
func onLine(e *Emitter) {
	object, event := e.Param(1), e.Param(2)
	e.CalledFromC = true
	e.ReturnIf(e.Is(e.Extend(ir.S32, event), ir.Ne, traceLine), e.Const(0))
	frame := e.Load(object, e.FrameObjectFrame)
	offset, last := e.Offset(frame), e.get(lastLine)
	e.set(lastLine, offset)
	e.ReturnIf(e.Compare(last, ir.Lt, offset), e.Const(0))

	e.fromC(nil)
	e.Write(ir.S32, ir.At(object, e.FrameObjectLine), e.Const(0))
	e.setLoopTrace(false)
	e.outsideCallback(func() *ir.Value {
		unit := e.Select(e.canRunInPlace(frame), e.unitFor(frame, offset, true), e.Const(never))
		e.If(e.Is(unit, ir.NotLe, never), func() { e.Run(runInPlace, frame, unit, offset) })
		e.If(e.Is(unit, ir.Ne, never), func() { e.traceIfInCode(frame) })
		return unit
	})
}
