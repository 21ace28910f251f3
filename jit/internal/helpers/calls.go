package helpers

import (
	"math"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
)

// argumentsOffset is PY_VECTORCALL_ARGUMENTS_OFFSET.
const argumentsOffset = math.MinInt64

// Call (slots, count, keywords) calls anything. slots holds the callable, self or
// NULL, and count arguments. It takes over all of those references.
func Call(e *emitter) {
	slots, count, keywords := e.Param(0), e.Param(1), e.Param(2)
	e.If(e.IsExactly(e.Load(slots, 0), "PyMethod_Type"), func() {
		e.If(e.Not(e.Load(slots, 8)), func() {
			method := e.Load(slots, 0)
			e.Store(slots, 0, e.Incref(e.Load(method, cpython.MethodFunction)))
			e.Store(slots, 8, e.Incref(e.Load(method, cpython.MethodSelf)))
			e.Decref(method)
		})
	})
	callable, hasSelf := e.Load(slots, 0), e.Is(e.Load(slots, 8), ir.Ne, 0)
	args, total := e.Sub(e.Plus(slots, 16), e.With(ir.OpShl, hasSelf, 3)), e.Add(count, hasSelf)
	general := e.Label()
	e.GotoIf(keywords, general)
	e.GotoIf(e.Not(e.IsPlainFunction(callable)), general)
	callFunction(e, callable, args, total, general)

	e.Bind(general)
	named := e.Choose(keywords, func() *ir.Value { return e.Load(keywords, cpython.ObjectSize) }, e.Null)
	positional := e.Sub(total, named)
	result := e.Choose(isFastBuiltin(e, callable, keywords), func() *ir.Value {
		// Warm bytecode does not count these against the recursion limit.
		function := e.Load(e.Load(callable, cpython.BuiltinDef), cpython.DefFunction)
		return e.Call(function, e.Load(callable, cpython.BuiltinSelf), args, positional, keywords)
	}, func() *ir.Value {
		return e.API("PyObject_Vectorcall", callable, args, e.With(ir.OpOr, positional, argumentsOffset), keywords)
	})
	if !e.ReleasesTopFirst() {
		e.Decref(callable)
		e.Times(total, func(i *ir.Value) { e.Decref(item(e, args, i)) })
	} else {
		e.Times(total, func(i *ir.Value) { e.Decref(item(e, args, e.Sub(e.Plus(total, -1), i))) })
		e.Decref(callable)
	}
	returnAfterSignals(e, result)
}

func isFastBuiltin(e *emitter, callable, keywords *ir.Value) *ir.Value {
	return e.Choose(e.IsExactly(callable, "PyCFunction_Type"), func() *ir.Value {
		flags := e.LoadAs(ir.S32, e.Load(callable, cpython.BuiltinDef), cpython.DefFlags)
		allowed := e.Select(keywords, flags, e.With(ir.OpOr, flags, cpython.MethodKeywords))
		return e.Is(allowed, ir.Eq, cpython.MethodFast|cpython.MethodKeywords)
	}, e.Null)
}

// returnAfterSignals runs the handlers of signals that came during a call, as the interpreter does.
func returnAfterSignals(e *emitter, result *ir.Value) {
	e.Rarely(e.Interrupted(), func() {
		orFail(e, result)
		e.If(e.IntAPI("Py_MakePendingCalls"), func() { returnAfter(e, e.Null(), result) })
	})
	e.Return(result)
}

// callFunction pushes a frame for a function with only positional parameters, runs it and returns; or jumps to general.
func callFunction(e *emitter, function, args, count *ir.Value, general *ir.Label) {
	const unusual = code.FlagVarArgs | code.FlagVarKeywords | code.FlagGenerator | code.FlagCoroutine | code.FlagAsyncGenerator
	thread, codeObject := e.Thread(), e.Load(function, e.FunctionCode)
	flags := e.With(ir.OpAnd, e.LoadAs(ir.U32, codeObject, e.CodeFlags), int64(unusual|code.FlagOptimized))
	e.GotoIf(e.Is(flags, ir.Ne, int64(code.FlagOptimized)), general)
	e.GotoIf(e.LoadAs(ir.S32, codeObject, e.CodeKeywordOnly), general)
	e.GotoIf(e.Is(e.LoadAs(ir.S32, thread, e.ThreadRecursion), ir.Le, native.MaxDepth), general)
	frame := e.Load(thread, e.ThreadDataTop)
	end := e.FrameEnd(frame, codeObject)
	e.GotoIf(e.Compare(e.Plus(end, native.UnwindingRoom), ir.NotBelow, e.Load(thread, e.ThreadDataLimit)), general)

	parameters := e.LoadAs(ir.S32, codeObject, e.CodeArgCount)
	e.If(e.Compare(count, ir.Ne, parameters), func() {
		defaults := e.Load(function, e.FunctionDefaults)
		e.GotoIf(e.Not(defaults), general)
		skipped := e.Sub(e.Load(defaults, cpython.ObjectSize), parameters)
		e.GotoIf(e.Or(e.Compare(parameters, ir.Lt, count), e.Is(e.Add(skipped, count), ir.Lt, 0)), general)
		e.For(count, parameters, func(i *ir.Value) {
			e.Write(ir.W64, e.Slot(frame, i), e.Contents(e.Incref(item(e, e.Plus(defaults, e.TupleItems), e.Add(skipped, i)))))
		})
	})
	e.Times(count, func(i *ir.Value) { e.Write(ir.W64, e.Slot(frame, i), e.Contents(item(e, args, i))) })
	e.For(parameters, e.LocalCount(codeObject), func(i *ir.Value) { e.Write(ir.W64, e.Slot(frame, i), e.EmptySlot()) })
	e.InitFrame(frame, e.Current(), function, e.Incref(codeObject))
	e.Store(frame, e.FrameIP, e.Plus(codeObject, e.CodeBytes))
	e.SetTop(frame, e.LocalCount(codeObject))
	e.PushFrame(frame, end)

	status := e.Call(e.StartOf(codeObject), frame)
	e.If(e.IsObject(status), func() {
		e.PopFrame(frame)
		returnAfter(e, status, function, codeObject)
	})
	returnAfter(e, e.Run(native.Finish, frame, status), function, codeObject)
}

// CallHolding (callable, args, count) calls something that the caller only borrows.
func CallHolding(e *emitter) {
	callable, args, count := e.Param(0), e.Param(1), e.Param(2)
	returnAfter(e, e.API("PyObject_Vectorcall", e.Incref(callable), args, count, e.Null()), callable)
}

// CallUnpacked (callable, iterable, keywords) calls with * and **. keywords may be NULL.
func CallUnpacked(e *emitter) {
	callable, iterable, keywords := e.Param(0), e.Param(1), e.Param(2)
	args := orFail(e, e.API("PySequence_Tuple", iterable))
	result := e.API("PyObject_Call", callable, args, keywords)
	e.Decref(args)
	returnAfterSignals(e, result)
}
