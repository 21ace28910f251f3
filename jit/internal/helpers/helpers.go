// Package helpers holds the routines that compiled code calls for work that is
// too long to emit in line. Each is generated when a unit first needs it.
//
// Unless its comment says otherwise, a routine borrows its arguments and returns
// a new reference, or NULL with an exception set.
package helpers

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
)

type emitter = native.Emitter

func item(e *emitter, array, i *ir.Value) *ir.Value {
	return e.Read(ir.W64, ir.Item(array, 0, i), ir.Volatile)
}

// orFail returns NULL from the routine if x is NULL.
func orFail(e *emitter, x *ir.Value) *ir.Value {
	e.ReturnIf(e.Not(x), e.Null())
	return x
}

// returnAfter returns a result once some references are released.
func returnAfter(e *emitter, result *ir.Value, released ...*ir.Value) {
	for _, object := range released {
		e.Decref(object)
	}
	e.Return(result)
}

// ReleaseProfiled (object, site) releases an object or NULL, and reports what that set off.
func ReleaseProfiled(e *emitter) {
	object, site := e.Param(0), e.Param(1)
	orFail(e, object)
	leaf := e.Const(0)
	for _, typ := range []string{"PyLong_Type", "PyFloat_Type", "PyUnicode_Type", "PyBytes_Type"} {
		leaf = e.Or(leaf, e.IsExactly(object, typ))
	}
	e.If(e.Or(leaf, e.Is(e.LoadAs(ir.U32, object, 0), ir.Ne, 1)), func() { returnAfter(e, e.Null(), object) })
	report := func(m profile.Mark) { e.Run(native.Probe, e.Plus(site, int64(m)), e.Null(), e.Null()) }
	report(profile.Freed)
	before := e.Load(e.Variable(native.Evaluations), 0)
	e.Decref(object)
	e.If(e.Compare(before, ir.Ne, e.Load(e.Variable(native.Evaluations), 0)), func() { report(profile.Finalized) })
}

// CompareToBool (x, y, operator) returns the truth of a comparison, or -1.
func CompareToBool(e *emitter) {
	result := e.API("PyObject_RichCompare", e.Param(0), e.Param(1), e.Param(2))
	e.ReturnIf(e.Not(result), e.Const(-1))
	returnAfter(e, e.API("PyObject_IsTrue", result), result)
}

// ConvertAndFormat (value, spec, convert) formats what a C function makes of a value. spec may be NULL.
func ConvertAndFormat(e *emitter) {
	value, spec, convert := e.Param(0), e.Param(1), e.Param(2)
	converted := orFail(e, e.Call(convert, value))
	returnAfter(e, e.API("PyObject_Format", converted, spec), converted)
}

// CanCatch (classes) tests that an except clause names only exception classes.
func CanCatch(e *emitter) {
	classes := e.Param(0)
	isException := func(x *ir.Value) *ir.Value {
		return e.Choose(e.IsClass(x), func() *ir.Value { return e.HasFlag(x, cpython.FlagExceptionClass) }, e.Null)
	}
	e.If(e.Not(e.IsExactly(classes, "PyTuple_Type")), func() { e.Return(isException(classes)) })
	e.Times(e.Load(classes, cpython.ObjectSize), func(i *ir.Value) { orFail(e, isException(item(e, e.Plus(classes, e.TupleItems), i))) })
	e.Return(e.Const(1))
}

// Awaitable (x) returns the iterator that awaiting x runs. It returns NULL without an exception if there is none.
func Awaitable(e *emitter) {
	const iterableCoroutine = 0x100
	x := e.Param(0)
	isLegacy := func(v *ir.Value) *ir.Value {
		return e.Choose(e.IsExactly(v, "PyGen_Type"), func() *ir.Value {
			return e.With(ir.OpAnd, e.LoadAs(ir.U32, e.GeneratorCode(v), e.CodeFlags), iterableCoroutine)
		}, e.Null)
	}
	e.If(e.IsExactly(x, "PyCoro_Type"), func() {
		orFail(e, e.Is(e.LoadAs(ir.S8, x, e.GeneratorState), ir.Eq, e.StateCreated))
		e.Return(e.Incref(x))
	})
	e.If(isLegacy(x), func() { e.Return(e.Incref(x)) })
	await := orFail(e, e.Load(orFail(e, e.Load(e.TypeOf(x), e.TypeAsync)), cpython.AsyncAwait))
	iterator := orFail(e, e.Call(await, x))
	refuse := func(message string, args ...*ir.Value) {
		e.API("PyErr_Format", append([]*ir.Value{e.Exception("TypeError"), e.Text(message)}, args...)...)
		returnAfter(e, e.Null(), iterator)
	}
	isCoroutine, isOther := e.Or(isLegacy(iterator), e.IsExactly(iterator, "PyCoro_Type")), e.Not(e.IntAPI("PyIter_Check", iterator))
	if e.NamesBadAwaitable() {
		e.If(isCoroutine, func() { refuse("%T.__await__() must return an iterator, not coroutine", x) })
		e.If(isOther, func() { refuse("%T.__await__() must return an iterator, not %T", x, iterator) })
	} else {
		e.If(isCoroutine, func() { refuse("__await__() returned a coroutine") })
		e.If(isOther, func() {
			refuse("__await__() returned non-iterator of type '%.100s'", e.Load(e.TypeOf(iterator), cpython.TypeName))
		})
	}
	e.Return(iterator)
}
