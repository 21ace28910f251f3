package helpers

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// IsIterable (x) tests that iter(x) will not fail for want of a method.
func IsIterable(e *emitter) {
	x := e.Param(0)
	e.ReturnIf(e.Load(e.TypeOf(x), e.TypeIter), e.Const(1))
	e.Return(e.IntAPI("PySequence_Check", x))
}

// Next (iterator) returns the next item, or NULL, with an exception unless the iterator has ended.
func Next(e *emitter) { e.Return(e.API("PyIter_Next", e.Param(0))) }

// EndsIteration tests that an iterator gave no item because it had ended, and clears its StopIteration.
func EndsIteration(e *emitter) {
	e.If(e.Raising(), func() {
		orFail(e, e.IntAPI("PyErr_ExceptionMatches", e.Exception("StopIteration")))
		e.API("PyErr_Clear")
	})
	e.Return(e.Const(1))
}

// CanUnpack (x, count, starred) tests that unpacking x will not give an error whose wording depends on the version.
func CanUnpack(e *emitter) {
	x, count, starred := e.Param(0), e.Param(1), e.Param(2)
	for _, typ := range []string{"PyTuple_Type", "PyList_Type", "PyDict_Type"} {
		e.If(e.IsExactly(x, typ), func() { e.Return(e.Or(starred, e.Equal(e.Load(x, cpython.ObjectSize), count))) })
	}
	e.Return(e.Run(IsIterable, x))
}

// takeItems moves count items from an iterator into an array. If that fails, it releases
// everything, raises the message, formatted with wanted and what it got, and returns.
func takeItems(e *emitter, iterator, array, count *ir.Value, message string, wanted *ir.Value) (abandon func(taken *ir.Value)) {
	abandon = func(taken *ir.Value) {
		e.Times(taken, func(i *ir.Value) { e.Decref(item(e, array, i)) })
		returnAfter(e, e.Null(), iterator)
	}
	e.Times(count, func(i *ir.Value) {
		next := e.API("PyIter_Next", iterator)
		e.If(e.Not(next), func() {
			e.If(e.Not(e.Raising()), func() { e.API("PyErr_Format", e.Exception("ValueError"), e.Text(message), wanted, i) })
			abandon(i)
		})
		e.Write(ir.W64, ir.Item(array, 0, i), next)
	})
	return abandon
}

// Unpack (iterable, array, count) fills an array with exactly count items, and tests whether it could.
func Unpack(e *emitter) {
	iterable, array, count := e.Param(0), e.Param(1), e.Param(2)
	e.If(e.IsExactly(iterable, "PyTuple_Type"), func() {
		e.Times(count, func(i *ir.Value) {
			e.Write(ir.W64, ir.Item(array, 0, i), e.Incref(item(e, e.Plus(iterable, e.TupleItems), i)))
		})
		e.Return(e.Const(1))
	})
	iterator := orFail(e, e.API("PyObject_GetIter", iterable))
	abandon := takeItems(e, iterator, array, count, "not enough values to unpack (expected %d, got %d)", count)
	extra := e.API("PyIter_Next", iterator)
	e.If(extra, func() {
		e.Decref(extra)
		e.API("PyErr_Format", e.Exception("ValueError"), e.Text("too many values to unpack (expected %d)"), count)
	})
	e.If(e.Raising(), func() { abandon(count) })
	returnAfter(e, e.Const(1), iterator)
}

// UnpackStarred (iterable, array, before, after) fills an array with items, a list and items, and tests whether it could.
func UnpackStarred(e *emitter) {
	const message = "not enough values to unpack (expected at least %d, got %d)"
	iterable, array, before, after := e.Param(0), e.Param(1), e.Param(2), e.Param(3)
	iterator := orFail(e, e.API("PyObject_GetIter", iterable))
	abandon := takeItems(e, iterator, array, before, message, e.Add(before, after))
	rest := e.API("PySequence_List", iterator)
	e.If(e.Not(rest), func() { abandon(before) })
	e.Write(ir.W64, ir.Item(array, 0, before), rest)
	length := e.Load(rest, cpython.ObjectSize)
	kept := e.Sub(length, after)
	e.If(e.Is(kept, ir.Lt, 0), func() {
		e.API("PyErr_Format", e.Exception("ValueError"), e.Text(message), e.Add(before, after), e.Add(before, length))
		abandon(e.Plus(before, 1))
	})
	e.Times(after, func(i *ir.Value) {
		e.Write(ir.W64, ir.Item(array, 8, e.Add(before, i)), item(e, e.Load(rest, cpython.ListItems), e.Add(kept, i)))
	})
	e.Store(rest, cpython.ObjectSize, kept)
	returnAfter(e, e.Const(1), iterator)
}

// UnindexLoop (slots) turns a loop's sequence and index, in two slots of a frame, into an iterator and NULL.
func UnindexLoop(e *emitter) {
	slots := e.Param(0)
	sequence := e.Load(slots, 0)
	iterator := iteratorAt(e, e.Referent(sequence), e.With(ir.OpSar, e.Load(slots, 8), cpython.IntTagShift))
	e.Store(slots, 0, e.Contents(iterator))
	e.Store(slots, 8, e.EmptySlot())
	e.Close(sequence)
}

func iteratorAt(e *emitter, sequence, index *ir.Value) *ir.Value {
	iterator := e.Make("PyObject_GetIter", sequence)
	e.Store(iterator, cpython.SequenceIterIndex, index)
	return iterator
}

// ListOfItems (tuple, start, stop) returns a list of some of a tuple's items.
func ListOfItems(e *emitter) {
	tuple, start, stop := e.Param(0), e.Param(1), e.Param(2)
	list := orFail(e, e.API("PyList_New", e.Sub(stop, start)))
	e.For(start, stop, func(i *ir.Value) {
		e.Write(ir.W64, ir.Item(e.Load(list, cpython.ListItems), 0, e.Sub(i, start)), e.Incref(item(e, e.Plus(tuple, e.TupleItems), i)))
	})
	e.Return(list)
}

// NextInDict (iterator, following) returns the address of the next value of an iterator over a dictionary, or zero,
// or Unsure. The key is the word before. It stores the position after that entry, and leaves the advancing to its caller.
func NextInDict(e *emitter) {
	iterator, following := e.Param(0), e.Param(1)
	dict := orFail(e, e.Load(iterator, cpython.DictIterDict))
	giveUpUnless(e, e.Equal(e.Load(iterator, cpython.DictIterUsed), e.Load(dict, e.DictUsed)))
	giveUpUnless(e, e.Not(e.Load(dict, e.DictValues)))
	releasePair(e, e.Load(iterator, cpython.DictIterPair))
	keys := e.Load(dict, e.DictKeys)
	size := e.Select(e.Is(e.LoadAs(ir.U8, keys, e.KeysKind), ir.Eq, cpython.GeneralKeys), e.Const(cpython.GeneralEntrySize), e.Const(cpython.StringEntrySize))
	e.For(e.Load(iterator, cpython.DictIterNext), e.Load(keys, e.KeysEntries), func(i *ir.Value) {
		address := e.Plus(e.Add(e.KeyEntries(keys), e.Binary(ir.OpMul, e.Plus(i, 1), size)), -8)
		e.If(e.Load(address, 0), func() {
			giveUpUnless(e, e.Load(iterator, cpython.DictIterLeft))
			e.Store(following, 0, e.Plus(i, 1))
			e.Return(address)
		})
	})
}

// releasePair empties the tuple, if any, that CPython would have reused for the next item.
func releasePair(e *emitter, pair *ir.Value) {
	done := e.Label()
	e.GotoIf(e.Not(pair), done)
	e.GotoIf(e.Is(e.LoadAs(ir.U32, pair, 0), ir.Ne, 1), done)
	for _, at := range []int64{e.TupleItems, e.TupleItems + 8} {
		old := e.Load(pair, at)
		e.Rarely(e.Compare(old, ir.Ne, e.None()), func() {
			giveUpUnless(e, e.Is(e.LoadAs(ir.U32, old, 0), ir.Ne, 1))
			e.Store(pair, at, e.Incref(e.None()))
			e.Decref(old)
		})
	}
	e.Bind(done)
}
