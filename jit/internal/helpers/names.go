package helpers

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
)

// ownVersions is where the versions that the JIT gives to dictionaries' keys start; CPython counts up from zero.
const ownVersions = 0xe000_0000

// Stamp returns a word that changes whenever a dictionary gains or loses a key, given its keys and their version.
func Stamp(e *emitter, keys, version *ir.Value) *ir.Value {
	return e.Add(keys, e.With(ir.OpShl, version, 32))
}

// The words of a cell of ir.OpCached.
const (
	cellKey = 8 * iota
	cellValue
	cellName
)

func stampOf(e *emitter, keys *ir.Value) *ir.Value {
	return Stamp(e, keys, e.LoadAs(ir.U32, keys, e.KeysVersion))
}

// StampKeys (dict, cell) gives a dictionary's keys a version if they can have one, and refreshes a cell with their stamp.
func StampKeys(e *emitter) {
	e.CalledFromC = true
	dict, cell := e.Param(0), e.Param(1)
	keys := e.Load(dict, e.DictKeys)
	e.If(e.And(e.Not(e.LoadAs(ir.U32, keys, e.KeysVersion)), e.Is(e.Load(dict, e.DictUsed), ir.Ne, 0)), func() {
		next := e.Plus(e.Increase(ir.W64, e.Variable(native.KeysVersions), 0, 1), ownVersions)
		e.If(e.And(e.Is(next, ir.Below, 1<<32), hasOwnStringKeys(e, dict)), func() { e.Write(ir.U32, ir.At(keys, e.KeysVersion), next) })
	})
	e.Store(cell, cellKey, e.Select(e.LoadAs(ir.U32, keys, e.KeysVersion), stampOf(e, keys), e.Const(0)))
	e.Store(cell, cellValue, stampOf(e, keys))
}

func hasOwnStringKeys(e *emitter, dict *ir.Value) *ir.Value {
	return e.And(isPlain(e, dict), e.Not(e.Load(dict, e.DictValues)))
}

// FindEntry (dict, cell) refreshes a cell with the address of the value for the name in it.
func FindEntry(e *emitter) {
	e.CalledFromC = true
	dict, cell := e.Param(0), e.Param(1)
	e.Store(cell, cellKey, e.Const(0))
	e.Store(cell, cellValue, e.Variable(native.Unusable))
	keys := e.Load(dict, e.DictKeys)
	orFail(e, hasOwnStringKeys(e, dict))
	orFail(e, e.LoadAs(ir.U32, keys, e.KeysVersion))
	index := e.Run(native.FindKey, keys, e.Load(cell, cellName))
	found := e.Choose(e.Is(index, ir.Lt, 0), func() *ir.Value { return e.Variable(native.Absent) }, func() *ir.Value {
		value := e.Plus(e.Add(e.KeyEntries(keys), e.With(ir.OpMul, index, cpython.StringEntrySize)), cpython.StringEntryValue)
		orFail(e, e.Not(isLazy(e, e.Load(value, 0))))
		return value
	})
	e.Store(cell, cellValue, found)
	e.Store(cell, cellKey, stampOf(e, keys))
}

// isLazy tests for an import that the interpreter has yet to carry out.
func isLazy(e *emitter, value *ir.Value) *ir.Value { return e.IsExactly(value, "PyLazyImport_Type") }

// Peek (dict, name) borrows a name's value. It returns NULL, without an exception, if the interpreter must look.
func Peek(e *emitter) {
	dict, name := e.Param(0), e.Param(1)
	orFail(e, isPlain(e, dict))
	value := orFail(e, e.API("PyDict_GetItemWithError", dict, name))
	e.Return(e.Select(isLazy(e, value), e.Null(), value))
}

// isPlain tests for a dictionary in which looking up a string runs no code.
func isPlain(e *emitter, dict *ir.Value) *ir.Value {
	return e.Choose(e.IsExactly(dict, "PyDict_Type"), func() *ir.Value {
		return e.Is(e.LoadAs(ir.U8, e.Load(dict, e.DictKeys), e.KeysKind), ir.Ne, cpython.GeneralKeys)
	}, e.Null)
}

// LoadName (first, globals, builtins, name, site) looks a name up in each in turn. It
// returns NULL, without an exception, if the interpreter must look. A site that is not zero hears of a built-in.
func LoadName(e *emitter) {
	scopes, name, site := []*ir.Value{e.Param(0), e.Param(1), e.Param(2)}, e.Param(3), e.Param(4)
	for i, dict := range scopes {
		search := func() {
			orFail(e, isPlain(e, dict))
			value := e.API("PyDict_GetItemWithError", dict, name)
			e.If(value, func() {
				orFail(e, e.Not(isLazy(e, value)))
				if e.Incref(value); i == len(scopes)-1 {
					e.If(site, func() { e.Run(native.Probe, site, e.Null(), e.Null()) })
				}
				e.Return(value)
			})
		}
		if i == 0 {
			e.If(e.Compare(dict, ir.Ne, scopes[1]), search)
		} else {
			search()
		}
	}
}
