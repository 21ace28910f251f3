package native

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// While a debugger, a tracer or a coverage tool wants events, compiled code stays
// out and the JIT wants none itself: CPython loses some events of the one tool when there are two.

const (
	// ToolID is the sys.monitoring tool that the JIT is.
	ToolID = 4
	// A tool's bit for local events is never cleared, as there is no telling when it has none left.
	localToolShift = 8
	retiredBit     = 1 << 16
	tracemallocBit = 1 << 17
)

// callBootstrap runs one of the bootstrap's functions, unseen by tracers.
func (e *Emitter) callBootstrap(name string, args ...*ir.Value) {
	e.Increase(ir.S32, e.Thread(), e.ThreadTracing, 1)
	result := e.API("PyObject_CallFunctionObjArgs", slices.Concat([]*ir.Value{e.Symbol(name)}, args, []*ir.Value{e.Null()})...)
	e.IfElse(result, func() { e.Decref(result) }, func() { e.API("PyErr_Clear") })
	e.Increase(ir.S32, e.Thread(), e.ThreadTracing, -1)
}

func (e *Emitter) pause() {
	e.If(e.Not(e.get(paused)), func() {
		e.set(paused, e.Const(1))
		e.set(listenedAt, e.instrumented(e.Load(e.Symbol("<listen>"), e.FunctionCode)))
		e.callBootstrap("<pause>")
	})
}

func (e *Emitter) listenIfUnwatched() {
	e.If(e.And(e.get(paused), e.Not(e.Or(e.watched(), e.Raising()))), func() {
		e.set(paused, e.Const(0))
		e.callBootstrap("<listen>")
		e.Run(reinstrument)
	})
}

func (e *Emitter) instrumented(code *ir.Value) *ir.Value { return e.Load(code, e.CodeInstrumented) }

// reinstrument takes the other tool's events out of the warm code that ran during the pause.
// The interpreter does that on starting a function, but after an exit it starts in the middle.
func reinstrument(e *Emitter) {
	record := e.Var(e.get(newestRecord))
	e.Loop(func(done *ir.Label) {
		e.GotoIf(e.Not(record.Get()), done)
		code := e.Load(record.Get(), region.RecordCode)
		e.If(code, func() {
			e.If(e.Compare(e.get(listenedAt), ir.Lt, e.instrumented(code)), func() { e.callBootstrap("<reinstrument>", code) })
		})
		record.Set(e.Load(record.Get(), region.RecordOlder))
	})
}

func pausingForTracer(e *Emitter, args []*ir.Value, original func() *ir.Value) *ir.Value {
	e.If(e.Compare(args[1], ir.Ne, e.None()), e.pause)
	result := original()
	e.listenIfUnwatched()
	return result
}

// notingEvents wraps a function whose first argument is a tool and whose last is a set of events.
func notingEvents(last, shift int64) wrapper {
	return func(e *Emitter, args []*ir.Value, original func() *ir.Value) *ir.Value {
		argument := func(i int64) *ir.Value { return e.Load(args[1], 8*i) }
		asIs := func(cond *ir.Value) { e.If(cond, func() { e.Return(original()) }) }
		asIs(e.Is(args[2], ir.Ne, last+1))
		asIs(e.Equal(argument(0), e.BoxInt(e.Const(ToolID))))
		wanted := e.Compare(argument(last), ir.Ne, e.BoxInt(e.Const(0)))
		e.If(wanted, e.pause)
		result := original()
		e.If(result, func() {
			bit := e.Binary(ir.OpShl, e.Const(1<<shift), e.API("PyLong_AsLong", argument(0)))
			e.IfElse(wanted, func() {
				e.set(otherTools, e.Or(e.get(otherTools), bit))
				e.Run(exposeAll)
			}, func() {
				if shift == 0 {
					e.set(otherTools, e.And(e.get(otherTools), e.With(ir.OpXor, bit, -1)))
				}
			})
		})
		e.listenIfUnwatched()
		return result
	}
}

// notingAllocationTracing wraps what starts or stops tracemalloc, which wants the line of every allocation.
func notingAllocationTracing(on bool) wrapper {
	return func(e *Emitter, _ []*ir.Value, original func() *ir.Value) *ir.Value {
		if on {
			e.Run(exposeAll)
		}
		result := original()
		e.If(result, func() {
			if on {
				e.set(otherTools, e.With(ir.OpOr, e.get(otherTools), tracemallocBit))
				return
			}
			if e.set(otherTools, e.With(ir.OpAnd, e.get(otherTools), ^tracemallocBit)); e.Monitoring() {
				e.listenIfUnwatched()
			}
		})
		return result
	}
}

// yieldingToolID gives up the JIT for good if the program asks for its tool.
func yieldingToolID(e *Emitter, args []*ir.Value, original func() *ir.Value) *ir.Value {
	other := e.Label()
	e.GotoIf(e.Or(e.Not(args[2]), e.With(ir.OpAnd, e.get(otherTools), retiredBit)), other)
	e.GotoIf(e.Compare(e.Load(args[1], 0), ir.Ne, e.BoxInt(e.Const(ToolID))), other)
	e.set(otherTools, e.With(ir.OpOr, e.get(otherTools), retiredBit))
	e.Run(exposeAll)
	e.pause()
	e.callBootstrap("<retire>")
	e.Bind(other)
	return original()
}

// hidingTool wraps a function of one tool so that the JIT's seems free, as it is for whoever asks for it.
func hidingTool(free func(*Emitter) *ir.Value) wrapper {
	return func(e *Emitter, args []*ir.Value, original func() *ir.Value) *ir.Value {
		ours := e.And(e.Equal(args[1], e.BoxInt(e.Const(ToolID))), e.Is(e.get(otherTools), ir.Disjoint, retiredBit))
		return e.Choose(ours, func() *ir.Value { return e.Incref(free(e)) }, original)
	}
}

func whilePaused(e *Emitter, _ []*ir.Value, original func() *ir.Value) *ir.Value {
	e.pause()
	result := original()
	e.listenIfUnwatched()
	return result
}
