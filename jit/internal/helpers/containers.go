package helpers

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// DictItem (dict, key) returns dict[key].
func DictItem(e *emitter) {
	dict, key := e.Param(0), e.Param(1)
	e.Return(e.Call(e.Load(e.Load(e.Symbol("PyDict_Type"), e.TypeMapping), cpython.MappingSubscript), dict, key))
}

// DictGet (dict, key, fallback) returns dict.get(key, fallback).
func DictGet(e *emitter) {
	dict, key, fallback := e.Param(0), e.Param(1), e.Param(2)
	value := e.API("PyDict_GetItemWithError", dict, key)
	e.If(value, func() { e.Return(e.Incref(value)) })
	orFail(e, e.Not(e.Raising()))
	e.Return(e.Incref(fallback))
}

// AreDisjoint (target, source) tests that source is a dictionary with only strings for keys, none of them in target.
func AreDisjoint(e *emitter) {
	target, source := e.Param(0), e.Param(1)
	orFail(e, isPlain(e, source))
	e.ReturnIf(e.Not(e.Load(target, e.DictUsed)), e.Const(1))
	orFail(e, isPlain(e, target))
	position := e.ScratchArea(16)
	e.Store(position, 0, e.Const(0))
	e.Loop(func(*ir.Label) {
		e.ReturnIf(e.Not(e.IntAPI("PyDict_Next", source, position, e.Plus(position, 8), e.Null())), e.Const(1))
		orFail(e, e.Not(e.IntAPI("PyDict_Contains", target, e.Load(position, 8))))
	})
}

// BuildSet (items, count) makes a set.
func BuildSet(e *emitter) {
	items, count := e.Param(0), e.Param(1)
	set := orFail(e, e.API("PySet_New", e.Null()))
	e.Times(count, func(i *ir.Value) {
		e.If(e.IntAPI("PySet_Add", set, item(e, items, i)), func() { returnAfter(e, e.Null(), set) })
	})
	e.Return(set)
}

// BuildMap (keys, values, count, stride) makes a dictionary of every stride'th item of two arrays.
func BuildMap(e *emitter) {
	keys, values, count, stride := e.Param(0), e.Param(1), e.Param(2), e.Param(3)
	dict := orFail(e, e.API("PyDict_New"))
	e.Times(count, func(i *ir.Value) {
		at := e.Binary(ir.OpMul, i, stride)
		e.If(e.IntAPI("PyDict_SetItem", dict, item(e, keys, at), item(e, values, at)), func() { returnAfter(e, e.Null(), dict) })
	})
	e.Return(dict)
}

// GetSlice (sequence, start, stop) returns sequence[start:stop].
func GetSlice(e *emitter) {
	sequence, start, stop := e.Param(0), e.Param(1), e.Param(2)
	slice := orFail(e, e.API("PySlice_New", start, stop, e.Null()))
	returnAfter(e, e.API("PyObject_GetItem", sequence, slice), slice)
}

// SetSlice (sequence, start, stop, value) assigns to a slice, and returns -1 if that raises.
func SetSlice(e *emitter) {
	sequence, start, stop, value := e.Param(0), e.Param(1), e.Param(2), e.Param(3)
	slice := e.API("PySlice_New", start, stop, e.Null())
	e.ReturnIf(e.Not(slice), e.Const(-1))
	returnAfter(e, e.API("PyObject_SetItem", sequence, slice, value), slice)
}

// MakeRoom (list) grows a full list as appending would, and tests whether it could.
func MakeRoom(e *emitter) {
	list := e.Param(0)
	orFail(e, e.Not(e.IntAPI("PyList_Append", list, e.None())))
	e.Increase(ir.W64, list, cpython.ObjectSize, -1)
	returnAfter(e, e.Const(1), e.None())
}

// PopShrinking (list) pops the last item of a list that is not empty, and lets the list shrink.
func PopShrinking(e *emitter) {
	list := e.Param(0)
	length := e.Load(list, cpython.ObjectSize)
	last := e.Incref(item(e, e.Load(list, cpython.ListItems), e.Plus(length, -1)))
	e.If(e.IntAPI("PyList_SetSlice", list, e.Plus(length, -1), length, e.Null()), func() { returnAfter(e, e.Null(), last) })
	e.Return(last)
}

// ReversedSlice (list, start, stop) returns list[start:stop] backwards.
func ReversedSlice(e *emitter) {
	list, start, stop := e.Param(0), e.Param(1), e.Param(2)
	slice := orFail(e, e.API("PyList_GetSlice", list, start, stop))
	e.API("PyList_Reverse", slice)
	e.Return(slice)
}

// CopyItems (list, start, source) overwrites as many items of a list as another has, if those are
// all numbers, and tests whether it did.
func CopyItems(e *emitter) {
	list, start, source := e.Param(0), e.Param(1), e.Param(2)
	count, from := e.Load(source, cpython.ObjectSize), e.Load(source, cpython.ListItems)
	to := e.Add(e.Load(list, cpython.ListItems), e.With(ir.OpShl, start, 3))
	e.Times(count, func(i *ir.Value) {
		old := item(e, to, i)
		orFail(e, e.Or(e.IsExactly(old, "PyLong_Type"), e.IsExactly(old, "PyFloat_Type")))
	})
	e.Times(count, func(i *ir.Value) {
		old := item(e, to, i)
		e.Write(ir.W64, ir.Item(to, 0, i), e.Incref(item(e, from, i)))
		e.Decref(old)
	})
	e.Return(e.Const(1))
}
