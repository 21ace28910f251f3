package helpers

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
)

// CanCreate emits the test that base.__new__ would make an instance of a class without complaint.
// The cache holds the version of the last class that passed.
func CanCreate(e *emitter, base, class, cache *ir.Value) *ir.Value {
	version := e.LoadAs(ir.U32, class, e.TypeVersion)
	allowed := e.Var(e.Const(1))
	e.Rarely(e.Or(e.Not(version), e.Binary(ir.OpXor, e.Load(cache, 0), version)), func() { allowed.Set(e.Run(canCreate, base, class, cache)) })
	return allowed.End()
}

// canCreate (base, class, cache) is the slow part of CanCreate.
func canCreate(e *emitter) {
	base, class, cache := e.Param(0), e.Param(1), e.Param(2)
	orFail(e, e.Is(e.With(ir.OpAnd, e.Load(class, e.TypeFlags), cpython.FlagHeapType|cpython.FlagAbstract), ir.Eq, cpython.FlagHeapType))
	orFail(e, e.Equal(e.Load(class, e.TypeAlloc), e.Symbol("PyType_GenericAlloc")))
	orFail(e, e.Run(native.HasPlainNames, class))
	// What counts is the nearest ancestor whose __new__ is not written in Python.
	ancestor := e.Var(class)
	e.Loop(func(done *ir.Label) {
		method := orFail(e, e.API("_PyType_Lookup", ancestor.Get(), e.Symbol(`"__new__"`)))
		e.GotoIf(e.Not(e.IsExactly(method, "PyStaticMethod_Type")), done)
		ancestor.Set(orFail(e, e.Load(ancestor.Get(), e.TypeBase)))
	})
	orFail(e, e.Equal(e.Load(ancestor.Get(), e.TypeNew), e.Load(base, e.TypeNew)))
	orFail(e, e.Run(IsSubtype, class, base))
	e.Store(cache, 0, e.LoadAs(ir.U32, class, e.TypeVersion))
	e.Return(e.Const(1))
}

// Initialize (instance, call, count) does what calling a class does after its __new__. call holds the class, then its
// arguments. It takes over the instance and returns it, or NULL.
func Initialize(e *emitter) {
	instance, call, count := e.Param(0), e.Param(1), e.Param(2)
	e.ReturnIf(e.Not(e.Run(IsSubtype, e.TypeOf(instance), e.Load(call, 0))), instance)
	args := e.Run(MakeTuple, count, e.Plus(call, 8))
	failed := e.Extend(ir.S32, e.Call(e.Load(e.TypeOf(instance), e.TypeInit), instance, args, e.Null()))
	e.Decref(args)
	e.If(failed, func() { returnAfter(e, e.Null(), instance) })
	e.Return(instance)
}

// FinishNew returns what takes the place of native.Finish for a __new__ that was inlined into a call with so many arguments.
func FinishNew(count int64) native.Routine {
	return func(e *emitter) {
		frame, status := e.Param(0), e.Param(1)
		caller, call := e.Load(frame, e.FramePrevious), e.ScratchArea(8*(count+1))
		operand := func(i int64) *ir.Value {
			return e.Referent(e.Read(ir.W64, e.Slot(caller, e.Plus(e.Top(caller), i-count-2)), ir.Volatile))
		}
		instance := orFail(e, e.Run(native.Finish, frame, status))
		e.Store(call, 0, e.Or(operand(0), operand(1))) // the other is NULL
		for i := range count {
			e.Store(call, 8*(i+1), operand(i+2))
		}
		result := e.Run(Initialize, instance, call, e.Const(count))
		for range count + 2 {
			e.Close(e.Pop(caller))
		}
		e.Return(result)
	}
}

// AllocateGenerator (type, function, slots) makes a generator or coroutine whose frame is still to be filled in.
func AllocateGenerator(e *emitter) {
	typ, function, slots := e.Param(0), e.Param(1), e.Param(2)
	generator := e.Make("_PyObject_GC_NewVar", typ, slots)
	for offset := int64(cpython.HeaderSize); offset < e.GeneratorFrame; offset += 8 {
		e.Store(generator, offset, e.Null())
	}
	if !e.EvalPopsFrames() {
		e.Store(generator, cpython.HeaderSize, e.Incref(e.Load(function, e.FunctionCode)))
	}
	e.Store(generator, e.GeneratorName, e.Incref(e.Load(function, e.FunctionName)))
	e.Store(generator, e.GeneratorQualName, e.Incref(e.Load(function, e.FunctionQualName)))
	e.Write(ir.S8, ir.At(generator, e.GeneratorState), e.Const(e.StateCleared))
	e.Store(generator, e.GeneratorFrame+e.FrameCode, e.EmptySlot())
	e.API("PyObject_GC_Track", generator)
	e.Return(generator)
}
