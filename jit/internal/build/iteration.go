package build

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// rangeBound keeps a virtual range's arithmetic from overflowing.
const rangeBound = 1 << 61

func (c *callSite) makeRange(args []*value) *value {
	if !c.allOf(intType, args) {
		return nil
	}
	bounds, first := []*ir.Value{c.Const(0), nil, c.Const(1)}, 0
	if len(args) == 1 {
		first = 1
	}
	for i, arg := range args {
		bounds[first+i] = c.word(arg, c.role(i))
	}
	step := bounds[2]
	s := shape{descending: step.Op == ir.OpConst && step.Imm < 0 || step.Op != ir.OpConst && c.isSigned(c.role(2))}
	if s.unitStep = step.IsConst(1) || step.IsConst(-1); !s.unitStep {
		c.require(c.within(bounds[1], rangeBound))
		if s.descending {
			step = c.Sub(c.Const(0), step)
		}
		c.require(c.Is(c.Plus(step, -1), ir.Below, rangeBound))
	}
	v := aggregate(rangeOf, rangeType, c.newInt(bounds[0]), c.newInt(bounds[1]), c.newInt(bounds[2]))
	v.shape = s
	return v
}

func (c *callSite) reverseRange(args []*value) *value {
	r := args[0]
	if r.form != rangeOf || !r.shape.unitStep || r.shape.descending {
		return nil
	}
	before := func(i int) *value { return c.newInt(c.exactly(ir.OpSubChecked, r.fields[i].raw, c.Const(1))) }
	v := aggregate(rangeIter, rangeIterType, before(1), before(0), c.newInt(c.Const(-1)))
	v.shape = shape{descending: true, unitStep: true}
	return v
}

// iterates reports whether iteratorOf can make a virtual iterator for a value that was seen under a role.
func (b *builder) iterates(v *value, role int) bool {
	if v.typ == strType {
		return b.specializing && b.traits(role)&region.NotASCII == 0
	}
	return b.specializing && (v.form >= rangeOf && v.form <= zipIter || v.typ.isSequence())
}

// iteratorOf returns a virtual iterator. A string must have been required to be ASCII.
func (b *builder) iteratorOf(v *value) *value {
	switch {
	case v.form == rangeOf:
		// The range may be created later, which must not box the iterator's numbers.
		it := aggregate(rangeIter, rangeIterType, b.newInt(v.fields[0].raw), b.newInt(v.fields[1].raw), b.newInt(v.fields[2].raw))
		it.shape = v.shape
		return it
	case v.typ.isSequence():
		b.object(v)
		it := aggregate(sequenceIter, otherType, v, b.newInt(b.Const(0)))
		it.shape.sequence = v.typ
		return it
	}
	return v
}

func (b *builder) requireIterable(values ...*value) {
	for _, v := range values {
		if v.typ == strType {
			b.require(b.IsPlainASCII(v.ref))
		}
	}
}

func (c *callSite) makeEnumerate(args []*value) *value {
	start := c.Const(0)
	if !c.iterates(args[0], c.role(0)) || len(args) > 1 && (args[1].typ != intType || !c.unboxable(args[1], c.role(1))) {
		return nil
	}
	if len(args) > 1 {
		start = c.word(args[1], c.role(1))
		c.require(c.within(start, rangeBound))
	}
	c.requireIterable(args[0])
	return aggregate(enumerateIter, otherType, c.iteratorOf(args[0]), c.newInt(start))
}

func (c *callSite) makeZip(args []*value) *value {
	for i, arg := range args {
		// An iterator could be given twice, or be seen to have advanced when another ends.
		if !c.iterates(arg, c.role(i)) || arg.form > rangeOf {
			return nil
		}
	}
	c.requireIterable(args...)
	v := aggregate(zipIter, otherType)
	for _, arg := range args {
		v.fields = append(v.fields, hold(c.iteratorOf(arg)))
	}
	return v
}

func (b *builder) getIter() {
	if b.in.HasArg && b.in.arg != 0 {
		b.getYieldFromIter()
		return
	}
	b.withIterable(func(t builtin) bool { return isContainer(t) || t.isIterator() }, func(v *value) {
		switch {
		case b.iterates(v, leftRole):
			b.requireIterable(v)
			b.startLoop(b.iteratorOf(v))
		case v.typ.isIterator():
			b.startLoop(v)
		case isContainer(v.typ):
			b.startLoop(b.checked(b.api(allocating, "PyObject_GetIter", b.object(v))))
		default:
			b.startLoop(b.checked(b.api(opaque, "PyObject_GetIter", b.object(v))))
		}
	})
}

// withIterable calls then with the top value, once its type is known if it is among the wanted.
// If its __iter__ is a generator function, then gets the generator in its place.
func (b *builder) withIterable(wanted func(builtin) bool, then func(*value)) {
	generates := func(o *profile.Object) bool {
		p := b.programOf(o.Attribute)
		return p != nil && p.Code.Flags&code.FlagGenerator != 0
	}
	useful := func(o *profile.Object) bool { return wanted(b.typeOf(o)) || generates(o) }
	b.specialize(query{role: leftRole, name: b.dunder("iter"), useful: useful}, func(o *profile.Object) {
		if o != nil && generates(o) {
			b.callMethod(o.Attribute, b.operands(1), 1, native.PushResult)
		}
		then(b.operand(0))
	})
}

func (b *builder) startLoop(iterator *value) {
	if b.replace(1, iterator); b.IndexedLoops() {
		b.push(b.null())
	}
}

// hasNext tests a virtual iterator without changing it.
func (b *builder) hasNext(it *value) *ir.Value {
	switch it.form {
	case rangeIter:
		next, stop := it.fields[0].raw, it.fields[1].raw
		if it.shape.descending {
			next, stop = stop, next
		}
		return b.Compare(next, ir.Lt, stop)
	case sequenceIter:
		return b.Compare(it.fields[1].raw, ir.Lt, b.length(it.fields[0]))
	case enumerateIter:
		return b.hasNext(it.fields[0])
	}
	all := b.hasNext(it.fields[0])
	for _, inner := range it.fields[1:] {
		all = b.And(all, b.hasNext(inner))
	}
	return all
}

// next advances a virtual iterator that has an item, and returns the item.
func (b *builder) next(it *value) *value {
	step := func(field int, by *ir.Value) *ir.Value {
		old := it.fields[field]
		it.fields[field] = hold(b.newInt(b.Add(old.raw, by)))
		b.release(old)
		return old.raw
	}
	switch it.form {
	case rangeIter:
		return b.newInt(step(0, it.fields[2].raw))
	case sequenceIter:
		sequence, index := it.fields[0], step(1, b.Const(1))
		if sequence.typ == strType {
			return b.character(b.Read(ir.U8, ir.Address{Base: sequence.ref, Index: index, Scale: 1, Offset: b.StrData}, ir.Immutable))
		}
		return b.item(sequence, index)
	case enumerateIter:
		return b.tupleOf([]*value{b.newInt(step(1, b.Const(1))), b.next(it.fields[0])})
	}
	items := make([]*value, len(it.fields))
	for i, inner := range it.fields {
		items[i] = b.next(inner)
	}
	return b.tupleOf(items)
}

func (b *builder) forIter() {
	depth := 0
	if b.IndexedLoops() {
		depth = 1
	}
	loop := func(more *ir.Value, item func() *value) {
		b.branch(b.Not(more), b.endLoop, func() int {
			b.push(item())
			return 0
		})
	}
	it := b.operand(depth)
	// An iterator that can be seen after the loop must stay exhausted, which only the real one does.
	if it.isVirtualIterator() && !it.isShared(b.hiddenHolders(it)) {
		loop(b.hasNext(it), func() *value { return b.next(b.peek(depth)) })
		return
	}
	b.hasEffect()
	b.object(it)
	b.specialize(b.only(depth, leftRole, builtin.isIterator), func(*profile.Object) {
		it := b.operand(depth)
		switch {
		case it.typ == rangeIterType:
			b.nextOfRange(it.ref, loop)
		case it.typ >= listIterType && it.typ <= asciiIterType && b.specializing:
			b.nextOfSequence(it, depth, loop)
		case it.typ >= dictKeyIterType && it.typ <= dictItemIterType && b.specializing:
			b.nextOfDict(it, depth, loop)
		default:
			b.nextOfAny(it, loop)
		}
	})
}

// isShared reports whether an iterator, or one in it, has another holder besides its loop and so many hidden ones.
func (v *value) isShared(hidden int) bool {
	shared := func(field *value) bool { return field.isShared(0) }
	return v.form >= rangeIter && v.holders > 1+hidden || v.form != sequenceIter && slices.ContainsFunc(v.fields, shared)
}

// hiddenHolders counts the argument by which a comprehension gets its iterator, and which it cannot name.
func (b *builder) hiddenHolders(it *value) int {
	if b.Code.ArgCount == 1 && b.Code.LocalsPlusNames[0] == ".0" && b.top().locals[0] == it {
		return 1
	}
	return 0
}

// isVirtualIterator also looks at the iterators inside v, which paths that met over different sequences have created.
func (v *value) isVirtualIterator() bool {
	switch v.form {
	case enumerateIter:
		return v.fields[0].isVirtualIterator()
	case zipIter:
		return !slices.ContainsFunc(v.fields, func(inner *value) bool { return !inner.isVirtualIterator() })
	}
	return v.form == rangeIter || v.form == sequenceIter
}

// endLoop leaves the stack as FOR_ITER does when it jumps, and returns how many instructions it skips.
func (b *builder) endLoop() int {
	skipped, pops := b.SkipsEndFor()
	if pops {
		b.pop(1)
	}
	return skipped
}

func (b *builder) nextOfRange(it *ir.Value, loop func(*ir.Value, func() *value)) {
	next, step, length := b.Load(it, b.RangeIterNext), b.Load(it, b.RangeIterStep), b.Load(it, b.RangeIterLength)
	if b.RangeIterIndex != 0 {
		index := b.Load(it, b.RangeIterIndex)
		loop(b.Compare(index, ir.Lt, length), func() *value {
			b.Store(it, b.RangeIterIndex, b.Plus(index, 1))
			return b.newInt(b.Add(next, b.Binary(ir.OpMul, index, step)))
		})
		return
	}
	loop(b.Is(length, ir.NotLe, 0), func() *value {
		b.Store(it, b.RangeIterNext, b.Add(next, step))
		b.Store(it, b.RangeIterLength, b.Plus(length, -1))
		return b.newInt(next)
	})
}

// nextOfSequence advances a real iterator over a list, tuple, bytes or ASCII string.
func (b *builder) nextOfSequence(it *value, depth int, loop func(*ir.Value, func() *value)) {
	sequence := b.borrowed(b.read(structure, it.ref, cpython.SequenceIterOwner), structure)
	sequence.typ = [...]builtin{listIterType: listType, tupleIterType: tupleType, bytesIterType: bytesType, asciiIterType: strType}[it.typ]
	index := b.Load(it.ref, cpython.SequenceIterIndex)
	ended := []edge{b.split(sequence.ref)}
	ended = append(ended, b.split(b.Compare(index, ir.Below, b.length(sequence))))
	b.push(b.item(sequence, index))
	b.Store(it.ref, cpython.SequenceIterIndex, b.Plus(index, 1))
	b.done()

	b.merge(ended)
	b.exhaust(depth, loop)
}

func (b *builder) nextOfDict(it *value, depth int, loop func(*ir.Value, func() *value)) {
	following := b.scratch(1)
	address := b.Run(helpers.NextInDict, it.ref, following)
	b.require(b.Is(address, ir.Ne, helpers.Unsure))
	ended := b.split(address)
	b.Store(it.ref, cpython.DictIterNext, b.Load(following, 0))
	b.Increase(ir.W64, it.ref, cpython.DictIterLeft, -1)
	switch key, v := b.valueAt(b.Plus(address, -8)), b.valueAt(address); it.typ {
	case dictKeyIterType:
		b.push(key)
	case dictValueIterType:
		b.push(v)
	default:
		b.push(b.tupleOf([]*value{key, v}))
	}
	b.done()
	b.resume(ended)
	b.exhaust(depth, loop)
}

// exhaust ends the loop over a real iterator that has no more items. Its own code lets go of what it went over.
func (b *builder) exhaust(depth int, loop func(*ir.Value, func() *value)) {
	if !b.site.Has(profile.Jumped) && !b.Cautious {
		b.leave(b.exitBefore(Branch))
		return
	}
	b.helper(quiet, helpers.Next, b.peek(depth).ref)
	loop(b.Const(0), nil)
}

func (b *builder) nextOfAny(it *value, loop func(*ir.Value, func() *value)) {
	var item *ir.Value
	switch it.typ {
	case dictKeyIterType, dictValueIterType, dictItemIterType, setIterType:
		item = b.call(quiet, b.fixed(b.Symbol(typeSymbols[it.typ]), b.TypeNext), it.ref)
		b.Rarely(b.Not(item), func() { b.check(b.Not(b.Raising())) })
	case generatorType:
		item = b.helper(opaque, native.NextOfGenerator, it.ref)
		b.Rarely(b.Not(item), func() { b.check(b.Not(b.Raising())) })
	default:
		b.orInterpret(b.Load(b.TypeOf(it.ref), b.TypeNext))
		item = b.call(opaque, b.Load(b.TypeOf(it.ref), b.TypeNext), it.ref)
		b.Rarely(b.Not(item), func() { b.check(b.Run(helpers.EndsIteration)) })
	}
	loop(item, func() *value { return b.owned(item) })
}
