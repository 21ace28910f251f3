package native

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// freeList (list) frees a list. Numeric code mostly replaces it with another
// like it, so its numbers, and those of its rows, go into the caches of boxes.
func freeList(e *Emitter) {
	list := e.Param(0)
	e.CalledFromC = true
	e.Run(recycleItems, list, e.Const(1))
	e.API("_Py_Dealloc", list)
}

// recycleItems (list, depth) takes shared objects, numbers, and to a depth lists of those,
// off the end of a dying list, and tests whether that has emptied it. It runs no other code.
func recycleItems(e *Emitter) {
	list, depth := e.Param(0), e.Param(1)
	items, length := e.Load(list, cpython.ListItems), e.Var(e.Load(list, cpython.ObjectSize))
	e.Loop(func(done *ir.Label) {
		e.GotoIf(e.Not(length.Get()), done)
		item, taken := e.Read(ir.W64, ir.Item(items, -8, length.Get()), ir.Volatile), e.Label()
		e.GotoIf(e.Not(item), done)
		count := e.LoadAs(ir.S32, item, 0)
		e.If(e.Is(count, ir.Ne, 1), func() {
			e.If(e.Is(count, ir.NotLe, 1), func() { e.Write(ir.U32, ir.At(item, 0), e.Plus(count, -1)) }) // or it is immortal
			e.Goto(taken)
		})
		recycle := func(top int64) {
			at := e.Load(e.Region(top), 0)
			e.GotoIf(e.Equal(at, e.Load(e.Region(top), region.CacheLimit)), done)
			e.Store(at, 8, item)
			e.Store(e.Region(top), 0, e.Plus(at, 8))
			e.Goto(taken)
		}
		e.If(e.IsExactly(item, "PyFloat_Type"), func() { recycle(region.FloatTop) })
		e.If(e.IsExactly(item, "PyLong_Type"), func() {
			e.GotoIf(e.Is(e.DigitCount(item), ir.Ne, 1), done)
			recycle(region.IntTop)
		})
		e.GotoIf(e.Not(e.And(depth, e.IsExactly(item, "PyList_Type"))), done)
		e.GotoIf(e.Not(e.Run(recycleItems, item, e.Const(0))), done)
		e.Store(item, 0, e.Const(0))
		e.API("_Py_Dealloc", item)
		e.Bind(taken)
		length.Set(e.Plus(length.Get(), -1))
	})
	e.Store(list, cpython.ObjectSize, length.Get())
	e.Return(e.Not(length.Get()))
}
