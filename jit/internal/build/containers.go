package build

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/versions"
)

// tupleOf returns a virtual tuple.
func (b *builder) tupleOf(items []*value) *value {
	if len(items) == 0 {
		return b.eternal(tupleType, b.Symbol("<empty>"))
	}
	return aggregate(tuple, tupleType, items...)
}

func (b *builder) buildTuple() {
	n := b.in.operand()
	v := b.tupleOf(b.operands(n))
	if b.replace(n, v); n > maxFields || b.Profiling {
		b.object(v)
	}
}

func (b *builder) buildList() {
	n := b.in.operand()
	b.objects(n)
	list := b.checkedOf(listType, b.api(allocating, "PyList_New", b.Const(int64(n))))
	for i := n - 1; i >= 0; i-- {
		b.Store(b.Load(list.ref, cpython.ListItems), 8*int64(i), b.give(b.peek(0)))
		b.pop(1)
	}
	b.push(list)
}

func (b *builder) buildSet() {
	n := b.in.operand()
	e := b.hashingEffect(n, 1)
	b.replace(n, b.checkedOf(setType, b.helper(e, helpers.BuildSet, b.array(b.objects(n)...), b.Const(int64(n)))))
}

// hashingEffect is the effect of making a set or dictionary whose keys are every stride'th of the top n values.
func (b *builder) hashingEffect(n, stride int) effect {
	for i := 0; i < n; i += stride {
		if !comparesInC(b.operands(n)[i]) {
			return opaque
		}
	}
	return allocating
}

func (b *builder) buildMap() {
	n := b.in.operand()
	if b.in.Meaning == versions.BuildMap {
		e := b.hashingEffect(2*n, 2)
		pairs := b.array(b.objects(2 * n)...)
		b.replace(2*n, b.checkedOf(dictType, b.helper(e, helpers.BuildMap, pairs, b.Plus(pairs, 8), b.Const(int64(n)), b.Const(2))))
		return
	}
	refs := b.objects(n + 1)
	dict := b.helper(allocating, helpers.BuildMap, b.Plus(refs[n], b.TupleItems), b.array(refs[:n]...), b.Const(int64(n)), b.Const(1))
	b.replace(n+1, b.checkedOf(dictType, dict))
}

// append adds an item to a list.
func (b *builder) append(list, item *value) {
	ref := b.object(item)
	length := b.read(lengths, list.ref, cpython.ObjectSize)
	b.Rarely(b.Compare(length, ir.NotLt, b.read(lengths, list.ref, cpython.ListAllocated)), func() {
		b.check(b.Run(helpers.MakeRoom, list.ref))
	})
	b.forget(lengths | items)
	if b.give(item); item.holders == 1 {
		item.lenders = items
	}
	b.Write(ir.W64, ir.Item(b.read(lengths, list.ref, cpython.ListItems), 0, length), ref)
	b.Store(list.ref, cpython.ObjectSize, b.Plus(length, 1))
}

func (b *builder) listAppend() {
	b.append(b.operand(b.in.operand()), b.operand(0))
	b.pop(1)
}

func (b *builder) addItem() {
	n, function := 1, "PySet_Add"
	if b.in.Meaning == versions.MapAdd {
		n, function = 2, "PyDict_SetItem"
	}
	b.specialize(b.only(n-1, keyRole, isPlainKey), func(*profile.Object) {
		container, e := b.operand(b.in.operand()+n-1), keyEffect(b.peek(n-1))
		b.checkedInt(b.api(e, function, slices.Insert(b.objects(n), 0, container.ref)...))
		b.pop(n)
	})
}

// extend translates the instructions that add everything in one container to another.
func (b *builder) extend() {
	target, source := b.operand(b.in.operand()).ref, b.objects(1)[0]
	switch b.in.Meaning {
	case versions.ListExtend:
		b.orInterpret(b.Run(helpers.IsIterable, source))
		b.dropped = append(b.dropped, b.checkedOf(noneType, b.api(opaque, "_PyList_Extend", target, source)))
	case versions.SetUpdate:
		b.orInterpret(b.Run(helpers.IsIterable, source))
		b.checkedInt(b.api(opaque, "_PySet_Update", target, source))
	case versions.DictMerge:
		b.orInterpret(b.Run(helpers.AreDisjoint, target, source))
		fallthrough
	default:
		b.orInterpret(b.IsExactly(source, "PyDict_Type"))
		b.checkedInt(b.api(opaque, "PyDict_Update", target, source))
	}
	b.pop(1)
}

func (b *builder) listToTuple() {
	b.replace(1, b.checkedOf(tupleType, b.api(allocating, "PyList_AsTuple", b.objects(1)...)))
}

func (b *builder) unpack() {
	n := b.in.operand()
	useful := func(o *profile.Object) bool { return isListOrTuple(b.typeOf(o)) || b.inherits(o, tupleType) }
	b.specialize(query{role: leftRole, name: b.dunder("iter"), useful: useful}, func(o *profile.Object) {
		sequence, items := b.operand(0), make([]*value, n)
		if o != nil && sequence.typ == otherType {
			sequence = b.asTuple(sequence)
		}
		if !isListOrTuple(sequence.typ) {
			b.unpackAny(helpers.Unpack, n, b.Const(int64(n)))
			return
		}
		b.orInterpret(b.Is(b.length(sequence), ir.Eq, int64(n)))
		for i := range items {
			items[n-1-i] = b.item(sequence, b.Const(int64(i)))
		}
		b.replace(1, items...)
	})
}

func (b *builder) unpackStarred() {
	before, after := b.in.operand()&0xff, b.in.operand()>>8
	b.known(1, leftRole, func(t builtin) bool { return t == tupleType }, func() {
		sequence := b.operand(0)
		if sequence.typ != tupleType {
			b.unpackAny(helpers.UnpackStarred, before+1+after, b.Const(int64(before)), b.Const(int64(after)))
			return
		}
		b.object(sequence)
		end := b.Plus(b.length(sequence), -int64(after))
		b.orInterpret(b.Is(end, ir.NotLt, int64(before)))
		rest := b.checkedOf(listType, b.helper(allocating, helpers.ListOfItems, sequence.ref, b.Const(int64(before)), end))
		items := make([]*value, before+1+after)
		for i := range before {
			items[i] = b.item(sequence, b.Const(int64(i)))
		}
		for i := range after {
			items[before+1+i] = b.item(sequence, b.Plus(end, int64(i)))
		}
		items[before] = rest
		slices.Reverse(items)
		b.replace(1, items...)
	})
}

// unpackAny calls a helper that takes an iterable, an array for its items and some counts.
func (b *builder) unpackAny(routine native.Routine, n int, counts ...*ir.Value) {
	iterable := b.objects(1)[0]
	starred := b.truthOf(len(counts) > 1)
	b.orInterpret(b.Run(helpers.CanUnpack, iterable, b.Sub(b.Const(int64(n)), starred), starred))
	array, items := b.scratch(n), make([]*value, n)
	b.check(b.helper(opaque, routine, append([]*ir.Value{iterable, array}, counts...)...))
	for i := range items {
		items[n-1-i] = b.owned(b.Load(array, 8*int64(i)))
	}
	b.replace(1, items...)
}

func (b *builder) matchKind() {
	flag := int64(cpython.FlagSequence)
	if b.in.Meaning == versions.MatchMapping {
		flag = cpython.FlagMapping
	}
	b.push(b.newBool(b.HasFlag(b.classOf(b.operand(0)), flag)))
}

func (b *builder) matchClass() {
	args := b.objects(3)
	if b.Addresses.Of("_PyEval_MatchClass") == 0 {
		// Most cases do not match, and that needs no help.
		answer := helpers.CachedIsInstance(b.Emitter, b.TypeOf(args[0]), args[1], b.Region(b.Runtime.Cell(helpers.InstanceCacheSize)))
		b.orInterpret(b.And(b.Not(answer), b.IsClass(args[1])))
		b.replace(3, b.none())
		return
	}
	attributes := b.api(opaque, "_PyEval_MatchClass", b.Thread(), args[0], args[1], b.Const(int64(b.in.operand())), args[2])
	b.check(b.Not(b.Raising()))
	b.replace(3, b.owned(b.Choose(attributes, func() *ir.Value { return attributes }, func() *ir.Value { return b.Incref(b.None()) })))
}

func (b *builder) matchKeys() {
	if b.Addresses.Of("_PyEval_MatchKeys") == 0 {
		b.interpret()
		return
	}
	b.push(b.checked(b.api(opaque, "_PyEval_MatchKeys", slices.Insert(b.objects(2), 0, b.Thread())...)))
}
