package helpers

import (
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// A maker(count, parts) creates the object that compiled code had kept virtual.
// It may be called while an exception is being raised.

// MakeTuple makes a tuple of its parts.
func MakeTuple(e *emitter) {
	count, parts := e.Param(0), e.Param(1)
	tuple := e.API("PyTuple_New", count)
	e.Times(count, func(i *ir.Value) { e.Write(ir.W64, ir.Item(tuple, e.TupleItems, i), e.Incref(item(e, parts, i))) })
	e.Return(tuple)
}

// callType calls a built-in type. The call would take a pending exception for its own failure, so that is set aside.
func callType(e *emitter, symbol string, count, parts *ir.Value) *ir.Value {
	pending := e.Raising()
	e.Store(e.Thread(), e.ThreadException, e.Null())
	made := e.API("PyObject_Vectorcall", e.Symbol(symbol), parts, count, e.Null())
	e.Store(e.Thread(), e.ThreadException, pending)
	return made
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
	pending := e.Raising()
	e.Store(e.Thread(), e.ThreadException, e.Null())
	iterator := e.API("PyObject_GetIter", rest)
	e.Store(e.Thread(), e.ThreadException, pending)
	returnAfter(e, iterator, rest)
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
