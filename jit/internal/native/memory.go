package native

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// Compiled code makes an object long after the instruction that should have, at
// a point where it cannot raise. If memory has run out, the runtime gives up some
// of its reserve and tries again, and MemoryError comes at the next interruption.

// reservePiece is enough for another arena of CPython's allocator.
const reservePiece = 2 << 20

// Insist returns what a C function has made, or if that is NULL, calls it again with up to four arguments.
func (e *Emitter) Insist(made *ir.Value, name string, args ...*ir.Value) *ir.Value {
	result := e.Var(made)
	e.Rarely(e.Not(made), func() { result.Set(e.Run(retry, slices.Concat([]*ir.Value{e.Symbol(name)}, args)...)) })
	return result.End()
}

// Make calls a C function that only a lack of memory can keep from making an object, and insists.
func (e *Emitter) Make(name string, args ...*ir.Value) *ir.Value {
	return e.Insist(e.API(name, args...), name, args...)
}

// retry (function, arguments...) calls a function that has failed again, for as long as there is a reserve to give up.
func retry(e *Emitter) {
	function, args := e.Param(0), []*ir.Value{e.Param(1), e.Param(2), e.Param(3), e.Param(4)}
	e.fromC(nil)
	e.API("PyErr_Clear")
	e.set(ranOut, e.Const(1))
	e.API("PyThreadState_SetAsyncExc", e.API("pthread_self"), e.Exception("MemoryError"))
	e.Loop(func(*ir.Label) {
		made, used := e.Call(function, args...), e.get(reserveUsed)
		e.ReturnIf(e.Or(made, e.Is(used, ir.NotLt, region.ReserveSize)), made)
		e.API("PyErr_Clear")
		e.API("munmap", e.Add(e.Region(region.Reserve), used), e.Const(reservePiece))
		e.set(reserveUsed, e.Plus(used, reservePiece))
	})
}

// raiseIfRanOut raises at once the MemoryError that retry has put off, since it may have lost the exception being raised.
func (e *Emitter) raiseIfRanOut() {
	e.Rarely(e.get(ranOut), func() {
		e.set(ranOut, e.Const(0))
		e.If(e.Not(e.Raising()), func() {
			e.API("PyThreadState_SetAsyncExc", e.API("pthread_self"), e.Null())
			e.API("PyErr_NoMemory")
		})
	})
}
