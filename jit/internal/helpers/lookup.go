package helpers

import (
	"fmt"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
)

// The look-ups here probe CPython's hash tables as it does, for keys that are
// ints, strings, tuples of those, or objects that equal only themselves.
// They run no code and need no key object: a
// key, or an item of one, is a word that is an object or an IntKey.
//
// Each returns the address of the dictionary's value or of the set's entry; or zero; or Unsure.

// Unsure says that only CPython can tell.
const Unsure = -1

// KeyBound bounds the magnitude of an int that is a key: it has two digits at most, and is its own hash.
const KeyBound = 1 << (2 * cpython.DigitBits)

// IntKey returns the word for an int within KeyBound.
func IntKey(e *emitter, n *ir.Value) *ir.Value { return e.Plus(e.With(ir.OpShl, n, 1), 1) }

// A Table is a kind of hash table.
type Table struct {
	name  string
	probe prober
}

// The kinds of table.
var (
	Dict = Table{"Dict", probeDict}
	Set  = Table{"Set", probeSet}
)

// MaxKeyItems is the longest tuple that FindTuple takes.
const MaxKeyItems = 4

func (t Table) routine(e *emitter, name string, routine native.Routine) *ir.Value {
	return e.Region(e.Runtime.Named("helpers."+name+"In"+t.name, routine))
}

// Find returns the address of a routine (table, key) that looks a key up.
func (t Table) Find(e *emitter) *ir.Value { return t.routine(e, "Find", t.findKey) }

// FindTuple returns the address of a routine (table, items...) that looks up a tuple of so many items.
func (t Table) FindTuple(e *emitter, count int) *ir.Value {
	return t.routine(e, fmt.Sprint("Find", count, "Items"), func(e *emitter) {
		table, words := e.Param(0), make([]*ir.Value, count)
		for i := range words {
			words[i] = e.Param(1 + i)
		}
		t.findTuple(e, table, e.Const(int64(count)), func(visit func(i, word *ir.Value)) {
			for i, word := range words {
				visit(e.Const(int64(i)), word)
			}
		})
	})
}

// findRealTuple (table, tuple) looks up a tuple that exists.
func (t Table) findRealTuple(e *emitter) {
	table, tuple := e.Param(0), e.Param(1)
	items, count := e.Plus(tuple, e.TupleItems), e.Load(tuple, cpython.ObjectSize)
	e.If(e.Is(count, ir.Eq, 2), func() { e.Return(e.Call(t.FindTuple(e, 2), table, e.Load(items, 0), e.Load(items, 8))) })
	t.findTuple(e, table, count, func(visit func(i, word *ir.Value)) {
		e.Times(count, func(i *ir.Value) { visit(i, item(e, items, i)) })
	})
}

// A prober emits the search of a table. matches jumps to its label if a key with the same hash is another.
type prober func(e *emitter, table, hash *ir.Value, isString bool, matches func(key *ir.Value, differs *ir.Label))

func giveUpUnless(e *emitter, cond *ir.Value) {
	e.Rarely(e.Not(cond), func() { e.Return(e.Const(Unsure)) })
}

// intValue reads an object that must be an int within KeyBound.
func intValue(e *emitter, object *ir.Value) *ir.Value {
	giveUpUnless(e, e.IsExactly(object, "PyLong_Type"))
	n, size := e.Var(e.LoadAs(ir.U32, object, cpython.IntDigits)), e.Load(object, cpython.ObjectSize)
	e.If(e.Is(size, ir.Ne, e.IntSizeField(1, 1)), func() {
		digits := e.DigitCount(object)
		giveUpUnless(e, e.Is(digits, ir.Le, 2))
		e.If(e.Is(digits, ir.Eq, 2), func() {
			n.Set(e.Or(n.Get(), e.With(ir.OpShl, e.LoadAs(ir.U32, object, cpython.IntDigits+4), cpython.DigitBits)))
		})
		n.Set(e.Select(digits, e.Select(e.IsNegative(object), e.Sub(e.Const(0), n.Get()), n.Get()), e.Const(0)))
	})
	return n.End()
}

func intHash(e *emitter, n *ir.Value) *ir.Value { return e.Select(e.Is(n, ir.Eq, -1), e.Const(-2), n) }

func stringHash(e *emitter, s *ir.Value) *ir.Value {
	hash := e.Var(e.Load(s, e.StrHash))
	e.Rarely(e.Is(hash.Get(), ir.Eq, -1), func() { hash.Set(e.API("PyObject_Hash", s)) })
	return hash.End()
}

// byKind branches on whether a word is a string or an int.
func byKind(e *emitter, word *ir.Value, ifString func(), ifInt func(n *ir.Value)) {
	n, end := e.Var(e.With(ir.OpSar, word, 1)), e.Label()
	e.If(e.Is(word, ir.Disjoint, 1), func() {
		e.If(e.IsExactly(word, "PyUnicode_Type"), func() {
			ifString()
			e.Goto(end)
		})
		n.Set(intValue(e, word))
	})
	ifInt(n.Get())
	e.Bind(end)
	n.End()
}

func matchString(e *emitter, s, other *ir.Value, differs *ir.Label) {
	e.Rarely(e.Compare(s, ir.Ne, other), func() {
		giveUpUnless(e, e.IsExactly(other, "PyUnicode_Type"))
		e.GotoIf(e.Not(e.IntAPI("_PyUnicode_Equal", s, other)), differs)
	})
}

func (t Table) findKey(e *emitter) {
	table, word := e.Param(0), e.Param(1)
	e.If(e.Is(word, ir.Disjoint, 1), func() {
		e.If(e.IsExactly(word, "PyTuple_Type"), func() {
			e.Return(e.Call(t.routine(e, "FindTuple", t.findRealTuple), table, word))
		})
		e.If(e.Equal(e.Load(e.TypeOf(word), e.TypeHash), e.Symbol("object.hash")), func() {
			e.Return(e.Call(t.routine(e, "FindObject", t.findObject), table, word))
		})
	})
	byKind(e, word, func() {
		t.probe(e, table, stringHash(e, word), true, func(key *ir.Value, differs *ir.Label) { matchString(e, word, key, differs) })
	}, func(n *ir.Value) {
		t.probe(e, table, intHash(e, n), false, func(key *ir.Value, differs *ir.Label) {
			e.GotoIf(e.Compare(intValue(e, key), ir.Ne, n), differs)
		})
	})
}

// findObject (table, key) looks up a key whose hash is its address.
func (t Table) findObject(e *emitter) {
	table, key := e.Param(0), e.Param(1)
	giveUpUnless(e, e.Equal(e.Load(e.TypeOf(key), e.TypeCompare), e.Symbol("object.compare")))
	hash := e.Or(e.With(ir.OpShr, key, 4), e.With(ir.OpShl, key, 60))
	t.probe(e, table, hash, false, func(other *ir.Value, _ *ir.Label) { giveUpUnless(e, e.Equal(key, other)) })
}

// The constants of xxHash, from which CPython makes a tuple's hash.
const (
	prime1 = -0x61c8864e7a143579
	prime2 = -0x3d4d51c2d82b14b1
	prime5 = 0x27d4eb2f165667c5
)

// findTuple emits the search for the tuple whose items each visits.
func (t Table) findTuple(e *emitter, table, count *ir.Value, each func(visit func(i, word *ir.Value))) {
	sum := e.Var(e.Const(prime5))
	each(func(_, word *ir.Value) {
		mix := func(hash *ir.Value) {
			x := e.Add(sum.Get(), e.With(ir.OpMul, hash, prime2))
			sum.Set(e.With(ir.OpMul, e.Or(e.With(ir.OpShl, x, 31), e.With(ir.OpShr, x, 33)), prime1))
		}
		byKind(e, word, func() { mix(stringHash(e, word)) }, func(n *ir.Value) { mix(intHash(e, n)) })
	})
	hash := e.Add(sum.Get(), e.With(ir.OpXor, count, prime5^3527539))
	giveUpUnless(e, e.Is(hash, ir.Ne, -1))
	t.probe(e, table, hash, false, func(key *ir.Value, differs *ir.Label) {
		giveUpUnless(e, e.IsExactly(key, "PyTuple_Type"))
		giveUpUnless(e, e.Equal(e.Load(key, cpython.ObjectSize), count))
		each(func(i, word *ir.Value) {
			other := item(e, e.Plus(key, e.TupleItems), i)
			e.If(e.Compare(word, ir.Ne, other), func() {
				byKind(e, word, func() { matchString(e, word, other, differs) },
					func(n *ir.Value) { e.GotoIf(e.Compare(intValue(e, other), ir.Ne, n), differs) })
			})
		})
	})
}

// eachProbe visits the slots of a table in CPython's order, until visit returns from the routine.
func eachProbe(e *emitter, hash, mask *ir.Value, visit func(i *ir.Value)) {
	const perturbShift = 5
	i, perturb := e.Var(e.And(hash, mask)), e.Var(hash)
	e.Loop(func(*ir.Label) {
		visit(i.Get())
		perturb.Set(e.With(ir.OpShr, perturb.Get(), perturbShift))
		i.Set(e.And(e.Plus(e.Add(e.With(ir.OpMul, i.Get(), 5), perturb.Get()), 1), mask))
	})
}

func probeDict(e *emitter, dict, hash *ir.Value, isString bool, matches func(*ir.Value, *ir.Label)) {
	const generalKey, generalValue = 8, 16
	keys := e.Load(dict, e.DictKeys)
	logSize, entries := e.LoadAs(ir.U8, keys, e.KeysLogSize), e.KeyEntries(keys)
	search := func(try func(index *ir.Value, next *ir.Label)) {
		eachProbe(e, hash, e.Plus(e.Binary(ir.OpShl, e.Const(1), logSize), -1), func(i *ir.Value) {
			read := func(w ir.Width, scale uint8) func() *ir.Value {
				return func() *ir.Value {
					return e.Read(w, ir.Address{Base: keys, Index: i, Scale: scale, Offset: e.KeysIndices}, ir.Volatile)
				}
			}
			index := e.Choose(e.Is(logSize, ir.Lt, 8), read(ir.S8, 1), func() *ir.Value {
				giveUpUnless(e, e.Is(logSize, ir.Lt, 32))
				return e.Choose(e.Is(logSize, ir.Lt, 16), read(ir.S16, 2), read(ir.S32, 4))
			})
			next := e.Label()
			e.ReturnIf(e.Is(index, ir.Eq, -1), e.Null())
			e.GotoIf(e.Is(index, ir.Lt, 0), next)
			try(index, next)
			e.Bind(next)
		})
	}
	e.If(e.Is(e.LoadAs(ir.U8, keys, e.KeysKind), ir.Ne, cpython.GeneralKeys), func() {
		if !isString {
			e.Return(e.Null())
			return
		}
		search(func(index *ir.Value, next *ir.Label) {
			entry := e.Add(entries, e.With(ir.OpMul, index, cpython.StringEntrySize))
			key := e.Load(entry, 0)
			e.GotoIf(e.Compare(e.Load(key, e.StrHash), ir.Ne, hash), next)
			matches(key, next)
			values := e.Load(dict, e.DictValues)
			e.ReturnIf(e.Not(values), e.Plus(entry, cpython.StringEntryValue))
			shared := e.Plus(e.Add(values, e.With(ir.OpShl, index, 3)), e.ValuesItems)
			e.Return(e.Select(e.Load(shared, 0), shared, e.Null()))
		})
	})
	search(func(index *ir.Value, next *ir.Label) {
		entry := e.Add(entries, e.With(ir.OpMul, index, cpython.GeneralEntrySize))
		e.GotoIf(e.Compare(e.Load(entry, 0), ir.Ne, hash), next)
		matches(e.Load(entry, generalKey), next)
		e.Return(e.Plus(entry, generalValue))
	})
}

func probeSet(e *emitter, set, hash *ir.Value, _ bool, matches func(*ir.Value, *ir.Label)) {
	const linearProbes, entrySize, entryHash = 9, 16, 8
	mask, table := e.Load(set, e.SetMask), e.Load(set, e.SetTable)
	eachProbe(e, hash, mask, func(first *ir.Value) {
		last := e.Plus(first, linearProbes)
		e.For(first, e.Plus(e.Select(e.Compare(last, ir.Le, mask), last, first), 1), func(i *ir.Value) {
			entry, next := e.Add(table, e.With(ir.OpMul, i, entrySize)), e.Label()
			key := e.Load(entry, 0)
			e.ReturnIf(e.Not(key), e.Null())
			e.GotoIf(e.Compare(e.Load(entry, entryHash), ir.Ne, hash), next)
			matches(key, next)
			e.Return(entry)
			e.Bind(next)
		})
	})
}

// FindAmong (items, count, key) returns 1 or 0 for whether an array holds an int or a string that is ready, or Unsure.
func FindAmong(e *emitter) {
	items, count, word := e.Param(0), e.Param(1), e.Param(2)
	search := func(matches func(other *ir.Value) *ir.Value) {
		e.Times(count, func(i *ir.Value) {
			other := item(e, items, i)
			e.ReturnIf(e.Equal(other, word), e.Const(1))
			e.If(e.Compare(other, ir.Ne, e.None()), func() { e.ReturnIf(matches(other), e.Const(1)) })
		})
	}
	byKind(e, word, func() {
		search(func(other *ir.Value) *ir.Value {
			giveUpUnless(e, e.IsExactly(other, "PyUnicode_Type"))
			giveUpUnless(e, e.IsReady(other))
			return EqualStrings(e, word, other)
		})
	}, func(n *ir.Value) {
		search(func(other *ir.Value) *ir.Value { return e.Equal(intValue(e, other), n) })
	})
}

// A hint is the shape of some keys, which is their sizes and kind, and the distance from their start to a string's entry.
const (
	hintShape = 0
	hintEntry = 8
	HintSize  = 16
)

func shapeOf(e *emitter, keys *ir.Value) *ir.Value {
	return e.With(ir.OpAnd, e.LoadAs(ir.U32, keys, e.KeysLogSize), 0xffffff)
}

// FindWithHint emits Dict.Find for a string, trying first where the hint says that it was last time.
func FindWithHint(e *emitter, dict, key, hint *ir.Value) *ir.Value {
	keys := e.Load(dict, e.DictKeys)
	entry := e.Add(keys, e.Load(hint, hintEntry))
	address, end := e.Var(e.Plus(entry, cpython.StringEntryValue)), e.Label()
	e.If(e.Equal(shapeOf(e, keys), e.Load(hint, hintShape)), func() { e.GotoIf(e.Equal(e.Load(entry, 0), key), end) })
	address.Set(e.Run(findAndHint, dict, key, hint))
	e.Bind(end)
	return address.End()
}

// findAndHint (dict, key, hint) is the slow part of FindWithHint.
func findAndHint(e *emitter) {
	dict, key, hint := e.Param(0), e.Param(1), e.Param(2)
	address, keys := e.Call(Dict.Find(e), dict, key), e.Load(dict, e.DictKeys)
	e.If(e.And(e.Is(address, ir.NotLe, 0), hasOwnStringKeys(e, dict)), func() {
		e.Store(hint, hintShape, shapeOf(e, keys))
		e.Store(hint, hintEntry, e.Plus(e.Sub(address, keys), -cpython.StringEntryValue))
	})
	e.Return(address)
}
