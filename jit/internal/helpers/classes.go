package helpers

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// IsSubtype (type, base) tests for inheritance.
func IsSubtype(e *emitter) {
	typ, base := e.Param(0), e.Param(1)
	e.ReturnIf(e.Equal(typ, base), e.Const(1))
	e.Return(e.IntAPI("PyType_IsSubtype", typ, base))
}

// A cache of isinstance has entries of a type's version, a class and the answer.
// A version vouches for the bases: a class among them is alive, and one that is not can never come to be.
const (
	instanceEntries   = 4
	instanceEntrySize = 32
	InstanceCacheSize = instanceEntries * instanceEntrySize
)

func instanceEntry(e *emitter, typ, cache *ir.Value) (entry, version *ir.Value) {
	version = e.LoadAs(ir.U32, typ, e.TypeVersion)
	return e.Add(cache, e.With(ir.OpMul, e.With(ir.OpAnd, version, instanceEntries-1), instanceEntrySize)), version
}

// CachedIsInstance emits isinstance for an object of a type: 1, 0, or -1 if that could run code.
func CachedIsInstance(e *emitter, typ, class, cache *ir.Value) *ir.Value {
	answer, end := e.Var(e.Const(1)), e.Label()
	e.GotoIf(e.Equal(typ, class), end)
	entry, version := instanceEntry(e, typ, cache)
	answer.Set(e.Load(entry, 16))
	differs := e.Or(e.Binary(ir.OpXor, e.Load(entry, 0), version), e.Binary(ir.OpXor, e.Load(entry, 8), class))
	differs = e.Or(differs, e.Binary(ir.OpXor, e.TypeOf(class), e.Symbol("PyType_Type")))
	e.Rarely(differs, func() { answer.Set(e.Run(isInstance, typ, class, cache)) })
	e.Bind(end)
	return answer.End()
}

// isInstance (type, class, cache) is the slow part of CachedIsInstance.
func isInstance(e *emitter) {
	typ, class, cache := e.Param(0), e.Param(1), e.Param(2)
	unsure := e.Const(-1)
	e.If(e.IsExactly(class, "PyTuple_Type"), func() {
		e.Times(e.Load(class, cpython.ObjectSize), func(i *ir.Value) {
			each := item(e, e.Plus(class, e.TupleItems), i)
			e.ReturnIf(e.IsExactly(each, "PyTuple_Type"), unsure)
			answer := e.Run(isInstance, typ, each, e.Null())
			e.ReturnIf(answer, answer)
		})
		e.Return(e.Const(0))
	})
	e.ReturnIf(e.Equal(typ, class), e.Const(1))
	e.ReturnIf(e.Not(e.IsExactly(class, "PyType_Type")), unsure)
	answer := e.IntAPI("PyType_IsSubtype", typ, class)
	// An object may claim another class.
	name := e.Symbol(`"__class__"`)
	honest := e.Equal(e.API("_PyType_Lookup", typ, name), e.API("_PyType_Lookup", e.Symbol("PyBaseObject_Type"), name))
	getter := e.Load(typ, e.TypeGetAttr)
	plain := e.Or(e.Equal(getter, e.Symbol("PyObject_GenericGetAttr")), e.Equal(getter, e.Symbol("type.getattr")))
	e.ReturnIf(e.Not(e.Or(answer, e.And(honest, plain))), unsure)
	entry, version := instanceEntry(e, typ, cache)
	e.If(e.And(e.Is(cache, ir.Ne, 0), e.Is(version, ir.Ne, 0)), func() {
		e.Store(entry, 0, version)
		e.Store(entry, 8, class)
		e.Store(entry, 16, answer)
	})
	e.Return(answer)
}

// SuperCacheSize is that of FindAfter's cache: the version of a type, the class and what was found.
const SuperCacheSize = 24

// FindAfter (class, type, name, cache) borrows what a name is bound to in the classes that follow one in a type's
// order. It returns NULL, without an exception, if only super can tell.
func FindAfter(e *emitter) {
	class, typ, name, cache := e.Param(0), e.Param(1), e.Param(2), e.Param(3)
	version := orFail(e, e.LoadAs(ir.U32, typ, e.TypeVersion))
	e.If(e.And(e.Equal(e.Load(cache, 0), version), e.Equal(e.Load(cache, 8), class)), func() { e.Return(e.Load(cache, 16)) })
	order, passed := orFail(e, e.Load(typ, e.TypeOrder)), e.Var(e.Const(0))
	e.Times(e.Load(order, cpython.ObjectSize), func(i *ir.Value) {
		base := item(e, e.Plus(order, e.TupleItems), i)
		e.If(passed.Get(), func() {
			dict := orFail(e, e.API("PyType_GetDict", base))
			e.Decref(dict)
			orFail(e, isPlain(e, dict))
			found := e.API("PyDict_GetItemWithError", dict, name)
			e.If(found, func() {
				e.Store(cache, 0, version)
				e.Store(cache, 8, class)
				e.Store(cache, 16, found)
				e.Return(found)
			})
		})
		passed.Set(e.Or(passed.Get(), e.Equal(base, class)))
	})
}

// SuperAttribute (class, self, name, found) returns super(class, self).name, given what FindAfter has found for it.
func SuperAttribute(e *emitter) {
	class, self, name, found := e.Param(0), e.Param(1), e.Param(2), e.Param(3)
	e.If(found, func() {
		get, isClass := e.Load(e.TypeOf(e.Incref(found)), e.TypeDescrGet), e.IsClass(self)
		e.ReturnIf(e.Not(get), found)
		returnAfter(e, e.Call(get, found, e.Select(isClass, e.Null(), self), e.Select(isClass, self, e.TypeOf(self))), found)
	})
	args := e.ScratchArea(16)
	e.Store(args, 0, class)
	e.Store(args, 8, self)
	super := orFail(e, e.API("PyObject_Vectorcall", e.Symbol("PySuper_Type"), args, e.Const(2), e.Null()))
	returnAfter(e, e.API("PyObject_GetAttr", super, name), super)
}

// Allocate (class) makes an instance of a class whose __new__ is object's.
func Allocate(e *emitter) {
	class := e.Param(0)
	if e.InlineValues() {
		e.Return(e.Make("PyType_GenericAlloc", class, e.Const(0)))
		return
	}
	e.Return(e.Make("object.new", class, e.Symbol("<empty>"), e.Null()))
}

// SetFresh emits a store that gives a reference to a new instance: to an index
// into its values, or, for a negative place, to a slot at that distance.
func SetFresh(e *emitter, instance, values, place, value *ir.Value) {
	e.IfElse(e.Is(place, ir.Lt, 0), func() { e.Store(e.Sub(instance, place), 0, value) }, func() {
		e.Write(ir.W64, ir.Item(values, e.ValuesItems, place), value)
		e.RecordInsertion(values, place)
	})
}
