package helpers

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// How two objects are ordered, if that is not Unsure.
const (
	Before = iota
	Level
	After
)

// maxNesting is how deep into tuples Order looks.
const maxNesting = 3

// OrderOf emits the order of two words, or of two floats that are not NaN.
func OrderOf(e *emitter, x, y *ir.Value) *ir.Value {
	return e.Add(e.Compare(y, ir.Le, x), e.Compare(y, ir.Lt, x))
}

// Order emits the comparison of two numbers, strings or tuples of those. It runs no other code.
func Order(e *emitter, x, y *ir.Value) *ir.Value { return e.Run(order, x, y, e.Const(maxNesting)) }

// OrderOfItems is Order as a tuple applies it: any object is level with itself.
func OrderOfItems(e *emitter, x, y *ir.Value) *ir.Value {
	return e.Choose(e.Equal(x, y), func() *ir.Value { return e.Const(Level) }, func() *ir.Value { return Order(e, x, y) })
}

// order (x, y, depth) is Order with a limit on nesting.
func order(e *emitter) {
	x, y, depth := e.Param(0), e.Param(1), e.Param(2)
	e.If(e.Not(e.IsExactly(x, "PyTuple_Type")), func() { e.Return(orderOfScalars(e, x, y)) })
	giveUpUnless(e, e.And(e.IsExactly(y, "PyTuple_Type"), e.Is(depth, ir.Ne, 0)))
	m, n := e.Load(x, cpython.ObjectSize), e.Load(y, cpython.ObjectSize)
	e.Times(e.Select(e.Compare(m, ir.Lt, n), m, n), func(i *ir.Value) {
		left, right := item(e, e.Plus(x, e.TupleItems), i), item(e, e.Plus(y, e.TupleItems), i)
		e.If(e.Compare(left, ir.Ne, right), func() {
			result := e.Choose(e.IsExactly(left, "PyTuple_Type"),
				func() *ir.Value { return e.Run(order, left, right, e.Plus(depth, -1)) },
				func() *ir.Value { return orderOfScalars(e, left, right) })
			e.ReturnIf(e.Is(result, ir.Ne, Level), result)
		})
	})
	e.Return(OrderOf(e, m, n))
}

func orderOfScalars(e *emitter, x, y *ir.Value) *ir.Value {
	result, end := e.Var(e.Const(Unsure)), e.Label()
	both := func(typ string, order func() *ir.Value) {
		e.If(e.IsExactly(x, typ), func() {
			e.If(e.IsExactly(y, typ), func() {
				result.Set(order())
				e.Goto(end)
			})
		})
	}
	both("PyLong_Type", func() *ir.Value { return OrderOf(e, intValue(e, x), intValue(e, y)) })
	both("PyUnicode_Type", func() *ir.Value { return e.Plus(e.IntAPI("PyUnicode_Compare", x, y), Level) })
	result.Set(OrderOf(e, exactFloat(e, x), exactFloat(e, y)))
	e.Bind(end)
	return result.End()
}

// exactFloat reads an object that must be a float other than NaN, or an int that a float holds exactly.
func exactFloat(e *emitter, object *ir.Value) *ir.Value {
	return e.Choose(e.IsExactly(object, "PyFloat_Type"), func() *ir.Value {
		x := e.LoadAs(ir.F64, object, cpython.FloatValue)
		giveUpUnless(e, e.Compare(x, ir.Le, x))
		return x
	}, func() *ir.Value {
		n := intValue(e, object)
		giveUpUnless(e, e.Is(e.Abs(n), ir.Below, 1<<53))
		return e.Unary(ir.OpToFloat, ir.Float, n)
	})
}

// The routines for heaps move items just as heapq does. They first find where
// an item belongs, so that nothing has changed if a comparison is Unsure.

func parent(e *emitter, place *ir.Value) *ir.Value { return e.With(ir.OpSar, e.Plus(place, -1), 1) }

func precedes(e *emitter, x, y *ir.Value) *ir.Value {
	order := Order(e, x, y)
	giveUpUnless(e, e.Is(order, ir.Ne, Unsure))
	return e.Is(order, ir.Eq, Before)
}

// climb returns from the routine with the place at which an item stops rising. rival gives what it must precede to leave one.
func climb(e *emitter, rising, from *ir.Value, rival func(place *ir.Value) *ir.Value) {
	place := e.Var(from)
	e.Loop(func(*ir.Label) {
		e.ReturnIf(e.Not(place.Get()), e.Const(0))
		e.ReturnIf(e.Not(precedes(e, rising, rival(place.Get()))), place.Get())
		place.Set(parent(e, place.Get()))
	})
}

// PlaceForPush (heap, item) returns the index at which heappush leaves an item, or Unsure.
func PlaceForPush(e *emitter) {
	heap, pushed := e.Param(0), e.Param(1)
	items := e.Load(heap, cpython.ListItems)
	climb(e, pushed, e.Load(heap, cpython.ObjectSize), func(place *ir.Value) *ir.Value { return item(e, items, parent(e, place)) })
}

// Raise (heap, index) moves a heap's last item up to an index.
func Raise(e *emitter) {
	heap, target := e.Param(0), e.Param(1)
	items, place := e.Load(heap, cpython.ListItems), e.Var(e.Plus(e.Load(heap, cpython.ObjectSize), -1))
	rising := item(e, items, place.Get())
	e.Loop(func(done *ir.Label) {
		e.GotoIf(e.Equal(place.Get(), target), done)
		e.Write(ir.W64, ir.Item(items, 0, place.Get()), item(e, items, parent(e, place.Get())))
		place.Set(parent(e, place.Get()))
	})
	e.Write(ir.W64, ir.Item(items, 0, target), rising)
}

// PlaceForPop (heap) returns the index at which heappop leaves the last item of a heap that is not empty, or Unsure.
func PlaceForPop(e *emitter) {
	heap := e.Param(0)
	items, rest := e.Load(heap, cpython.ListItems), e.Plus(e.Load(heap, cpython.ObjectSize), -1)
	leaf := e.Var(e.Const(0))
	e.Loop(func(done *ir.Label) {
		left := e.Plus(e.With(ir.OpShl, leaf.Get(), 1), 1)
		e.GotoIf(e.Compare(left, ir.NotLt, rest), done)
		leaf.Set(left)
		e.GotoIf(e.Equal(e.Plus(left, 1), rest), done)
		leaf.Set(e.Add(left, e.Not(precedes(e, item(e, items, left), item(e, e.Plus(items, 8), left)))))
	})
	climb(e, item(e, items, rest), leaf.Get(), func(place *ir.Value) *ir.Value { return item(e, items, place) })
}

// Sink (heap, index) moves a heap's last item to an index, those above it up, and the top to the end.
func Sink(e *emitter) {
	heap, target := e.Param(0), e.Param(1)
	items, last := e.Load(heap, cpython.ListItems), e.Plus(e.Load(heap, cpython.ObjectSize), -1)
	place, carried := e.Var(target), e.Var(item(e, items, last))
	e.Loop(func(done *ir.Label) {
		displaced := item(e, items, place.Get())
		e.Write(ir.W64, ir.Item(items, 0, place.Get()), carried.Get())
		carried.Set(displaced)
		e.GotoIf(e.Not(place.Get()), done)
		place.Set(parent(e, place.Get()))
	})
	e.Write(ir.W64, ir.Item(items, 0, last), carried.Get())
}
