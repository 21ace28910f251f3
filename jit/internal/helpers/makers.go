package helpers

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
)

// A maker(count, parts) creates the object that compiled code had kept virtual.
// It may be called while an exception is being raised.

// MakeTuple makes a tuple of its parts.
func MakeTuple(e *emitter) {
	count, parts := e.Param(0), e.Param(1)
	tuple := e.Make("PyTuple_New", count)
	e.Times(count, func(i *ir.Value) { e.Write(ir.W64, ir.Item(tuple, e.TupleItems, i), e.Incref(item(e, parts, i))) })
	e.Return(tuple)
}

// callUnseen calls something to make an object that the program believes to exist. Tracers
// do not see the call, and a pending exception, which it would take for its own failure, is set aside.
func callUnseen(e *emitter, callable, count, parts *ir.Value) *ir.Value {
	return unseen(e, func() *ir.Value { return e.Make("PyObject_Vectorcall", callable, parts, count, e.Null()) })
}

func unseen(e *emitter, call func() *ir.Value) *ir.Value {
	pending := e.Raising()
	e.Store(e.Thread(), e.ThreadException, e.Null())
	e.Increase(ir.S32, e.Thread(), e.ThreadTracing, 1)
	made := call()
	e.Increase(ir.S32, e.Thread(), e.ThreadTracing, -1)
	e.Store(e.Thread(), e.ThreadException, pending)
	return made
}

func callType(e *emitter, symbol string, count, parts *ir.Value) *ir.Value {
	return callUnseen(e, e.Symbol(symbol), count, parts)
}

// MakeGenerator makes a generator from its function and its arguments.
func MakeGenerator(e *emitter) {
	count, parts := e.Param(0), e.Param(1)
	e.Return(callUnseen(e, e.Load(parts, 0), e.Plus(count, -1), e.Plus(parts, 8)))
}

// MakeFunction makes a function from its code, its globals, its builtins and perhaps its closure.
func MakeFunction(e *emitter) {
	count, parts := e.Param(0), e.Param(1)
	code := e.Load(parts, 0)
	function := unseen(e, func() *ir.Value { return e.Make("PyFunction_New", code, e.Load(parts, 8)) })
	if e.CodeVersion != 0 {
		// The interpreter specializes calls only to functions that have a version.
		e.Write(ir.U32, ir.At(function, e.FunctionVersion), e.LoadAs(ir.U32, code, e.CodeVersion))
	}
	e.If(e.Is(count, ir.Eq, 4), func() { e.Store(function, e.FunctionClosure, e.Incref(e.Load(parts, 24))) })
	e.Return(function)
}

// MakeSlice makes a slice of a start, a stop and a step.
func MakeSlice(e *emitter) {
	parts := e.Param(1)
	e.Return(e.Make("PySlice_New", e.Load(parts, 0), e.Load(parts, 8), e.Load(parts, 16)))
}

// MakeRange makes a range of a start, a stop and a step.
func MakeRange(e *emitter) { e.Return(callType(e, "PyRange_Type", e.Param(0), e.Param(1))) }

// MakeEnumerate makes an enumerate of an iterator and its next count.
func MakeEnumerate(e *emitter) { e.Return(callType(e, "PyEnum_Type", e.Param(0), e.Param(1))) }

// MakeZip makes a zip of iterators.
func MakeZip(e *emitter) { e.Return(callType(e, "PyZip_Type", e.Param(0), e.Param(1))) }

// MakeRangeIter makes an iterator from its next item, a stop and a step.
func MakeRangeIter(e *emitter) {
	rest := e.Run(MakeRange, e.Param(0), e.Param(1))
	returnAfter(e, unseen(e, func() *ir.Value { return e.Make("PyObject_GetIter", rest) }), rest)
}

// MakeSequenceIter makes an iterator from a sequence and its next index.
func MakeSequenceIter(e *emitter) {
	parts := e.Param(1)
	e.Return(iteratorAt(e, e.Load(parts, 0), e.API("PyLong_AsLong", e.Load(parts, 8))))
}

// MakeInstance makes an instance from its class, then a place, as for SetFresh, and a value for each attribute.
func MakeInstance(e *emitter) {
	count, parts := e.Param(0), e.Param(1)
	class := e.Load(parts, 0)
	instance := e.Run(Allocate, class)
	e.Times(e.With(ir.OpShr, count, 1), func(i *ir.Value) {
		pair := e.Add(parts, e.With(ir.OpShl, i, 4))
		place := e.API("PyLong_AsLong", e.Load(pair, 8))
		values := e.Choose(e.Is(place, ir.Lt, 0), e.Null, func() *ir.Value {
			values, _ := e.Values(instance, e.Load(class, e.TypeBasicSize), ir.Volatile)
			return values
		})
		SetFresh(e, instance, values, place, e.Incref(e.Load(pair, 16)))
	})
	e.Return(instance)
}

// MakeComplex makes a complex number of two floats.
func MakeComplex(e *emitter) {
	parts := e.Param(1)
	part := func(i int64) *ir.Value { return e.LoadAs(ir.F64, e.Load(parts, 8*i), cpython.FloatValue) }
	made := e.Make("PyComplex_FromDoubles", e.FloatConst(0), e.FloatConst(0))
	for i := range int64(2) {
		e.Write(ir.F64, ir.At(made, cpython.FloatValue+8*i), part(i))
	}
	e.Return(made)
}

// MakeUnsigned makes the int that has the bits of a signed one.
func MakeUnsigned(e *emitter) {
	e.Return(e.Make("PyLong_FromUnsignedLong", e.API("PyLong_AsLong", e.Load(e.Param(1), 0))))
}

// MakeWith returns the maker that applies a function of CPython to two ints.
func MakeWith(function string) native.Routine {
	return func(e *emitter) {
		parts := e.Param(1)
		e.Return(e.Make(function, e.Load(parts, 0), e.Load(parts, 8)))
	}
}
