package native

import "github.com/pycparse/pycparse/jit/internal/ir"

// A callee can set a tracer and then raise into a compiled frame. The tracer
// must see the exception there, and must not see that the frame changes hands.

// The events of trace and profile functions.
const (
	traceCall      = 0
	traceException = 1
	traceLine      = 2
)

// tracerObject is how far past a thread's trace function its argument is.
const tracerObject = 16

// mustThrow tests whether a tool would miss an exception that unwind dealt with. A frame that is
// thrown into is a little past its instruction, so that is the last resort.
func (e *Emitter) mustThrow() *ir.Value {
	if e.Monitoring() {
		return e.get(otherTools)
	}
	return e.Traced() // and it would look for the line of unwind's stub
}

// hideNextCall keeps the thread's trace and profile functions from seeing the call event of a throw.
func (e *Emitter) hideNextCall() {
	hide := func(name string, field int64, saved variable) {
		skip := e.Region(e.Runtime.Named("native.skipCall."+name, func(e *Emitter) {
			object, frame, event, argument := e.Param(0), e.Param(1), e.Param(2), e.Param(3)
			e.fromC(nil)
			e.Store(e.Thread(), field, e.get(saved))
			e.ReturnIf(e.Is(e.Extend(ir.S32, event), ir.Eq, traceCall), e.Const(0))
			e.Return(e.Call(e.get(saved), object, frame, event, argument))
		}))
		function := e.Load(e.Thread(), field)
		e.If(function, func() {
			e.set(saved, function)
			e.Store(e.Thread(), field, skip)
		})
	}
	e.If(e.Not(e.LoadAs(ir.U32, e.Thread(), e.ThreadTracing)), func() {
		hide("trace", e.ThreadTraceFunc, hiddenTracer)
		hide("profile", e.ThreadProfileFunc, hiddenProfiler)
	})
}

// showException (frameObject, exception) calls the thread's trace function, if any. It
// consumes the exception, and returns the one to go on with, which the tracer may have raised.
func showException(e *Emitter) {
	object, exception, thread := e.Param(0), e.Param(1), e.Thread()
	tracer := e.Load(thread, e.ThreadTraceFunc)
	e.ReturnIf(e.Or(e.Not(tracer), e.LoadAs(ir.U32, thread, e.ThreadTracing)), exception)
	traceback := e.attribute(exception, "__traceback__")
	details := e.API("PyTuple_New", e.Const(3))
	for i, item := range []*ir.Value{e.Incref(e.TypeOf(exception)), e.Incref(exception), traceback} {
		e.Store(details, e.TupleItems+8*int64(i), item)
	}
	e.Increase(ir.S32, thread, e.ThreadTracing, 1)
	failed := e.Extend(ir.S32, e.Call(tracer, e.Load(thread, e.ThreadTraceFunc+tracerObject), object, e.Const(traceException), details))
	e.Increase(ir.S32, thread, e.ThreadTracing, -1)
	e.Decref(details)
	e.ReturnIf(e.Not(failed), exception)
	e.Decref(exception)
	e.Return(e.takeException())
}

func (e *Emitter) intern(name string) *ir.Value {
	return e.API("PyUnicode_InternFromString", e.Text(name))
}

// attribute returns a new reference to an attribute that an object is sure to have.
func (e *Emitter) attribute(object *ir.Value, name string) *ir.Value {
	key := e.intern(name)
	value := e.API("PyObject_GetAttr", object, key)
	e.Decref(key)
	return value
}
