package native

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// The runtime keeps a word for each code object. Where those have versions, it is in a table
// by version, since subinterpreters refuse code that has a co_extra; elsewhere it is in co_extra.

func (e *Emitter) hasWordTable() bool { return e.CodeVersion != 0 }

// wordOf returns a code object's word, and its address, which is NULL if it has no place yet.
func (e *Emitter) wordOf(code *ir.Value) (word, address *ir.Value) {
	wordVar, addressVar, done := e.Var(e.Const(0)), e.Var(e.Null()), e.Label()
	if e.hasWordTable() {
		index := e.With(ir.OpAnd, e.LoadAs(ir.U32, code, e.CodeVersion), region.WordCount-1)
		addressVar.Set(e.Add(e.Region(region.Words), e.With(ir.OpShl, index, 3)))
		wordVar.Set(e.Load(addressVar.Get(), 0))
		e.GotoIf(e.Is(wordVar.Get(), ir.Overlap, coldBit), done)
		e.GotoIf(e.Not(wordVar.Get()), done)
		// Of two that share a place, the later stays in the interpreter.
		e.Rarely(e.Compare(e.Load(wordVar.Get(), region.RecordCode), ir.Ne, code), func() { wordVar.Set(e.Const(coldBit | refusedBit)) })
	} else {
		extras, index := e.Load(code, e.CodeExtra), e.get(extraIndex)
		e.GotoIf(e.Not(extras), done)
		e.GotoIf(e.Compare(index, ir.NotLt, e.Load(extras, cpython.ExtraCount)), done)
		addressVar.Set(e.Add(extras, e.Plus(e.With(ir.OpShl, index, 3), cpython.ExtraItems)))
		wordVar.Set(e.Load(addressVar.Get(), 0))
	}
	e.Bind(done)
	return wordVar.Get(), addressVar.Get()
}

// setWord stores a code object's word at the address that wordOf gave.
func (e *Emitter) setWord(code, address, word *ir.Value) {
	if e.hasWordTable() {
		e.Store(address, 0, word)
		return
	}
	e.IfElse(address, func() { e.Store(address, 0, word) }, func() {
		had := e.Load(code, e.CodeExtra)
		failed := e.IntAPI("_PyCode_SetExtra", code, e.get(extraIndex), word)
		// CPython makes room for later users of co_extra too, and would call them for code that they never touched.
		e.If(e.Not(e.Or(had, failed)), func() { e.Store(e.Load(code, e.CodeExtra), cpython.ExtraCount, e.Plus(e.get(extraIndex), 1)) })
	})
}

// watchDeaths has CPython tell the runtime of each code object that dies. It returns from install if it cannot.
func (e *Emitter) watchDeaths() {
	if e.hasWordTable() {
		e.set(freeCode, e.Load(e.Symbol("PyCode_Type"), e.TypeDealloc))
		e.Store(e.Symbol("PyCode_Type"), e.TypeDealloc, e.Address(forgetAndFree))
		return
	}
	e.set(extraIndex, e.IntAPI("_PyEval_RequestCodeExtraIndex", e.Address(forget)))
	e.ReturnIf(e.Is(e.get(extraIndex), ir.Lt, 0), e.Text("co_extra"))
}

// forgetAndFree (code) is the tp_dealloc of code objects. Those of a subinterpreter, which may
// run at the same time, have no records, so for them it writes nothing.
func forgetAndFree(e *Emitter) {
	code := e.Param(0)
	e.CalledFromC = true
	word, address := e.wordOf(code)
	e.If(e.isRecord(word), func() {
		e.Store(address, 0, e.Null())
		e.Run(forget, word)
	})
	e.Call(e.get(freeCode), code)
}

// forget (word) is for a code object that dies. Callers check a code
// object against its record, so none takes another at that address for it.
func forget(e *Emitter) {
	record := e.Param(0)
	e.CalledFromC = true
	e.If(e.isRecord(record), func() {
		e.Store(record, region.RecordCode, e.Null())
		e.message(region.Died, e.Const(8), func() { e.put(e.relative(record)) })
	})
}
