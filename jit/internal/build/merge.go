package build

import (
	"math"
	"slices"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
)

// merge goes on with one path in place of several that reach the current instruction.
func (b *builder) merge(edges []edge) {
	if len(edges) == 1 {
		b.resume(edges[0])
		return
	}
	b.agreeOnResidents(edges)
	target := b.agree(edges)

	block, args := &ir.Block{}, make([][]*ir.Value, len(edges))
	var holes []*value
	for i, e := range edges {
		b.reopen(e)
		pairs, _ := b.pair(target)
		holes, args[i] = b.conform(pairs)
		edges[i].state = b.state
		b.Jump(block)
	}
	b.Start(block)
	for j, hole := range holes {
		column := make([]*ir.Value, len(edges))
		for i := range edges {
			column[i] = args[i][j]
		}
		x := column[0]
		if slices.ContainsFunc(column, func(other *ir.Value) bool { return !ir.Same(other, x) }) {
			x = b.Phi(x.Type, column...)
		}
		hole.fill(x)
	}
	b.state, target.dropped = target, nil
	b.mergeKnowledge(edges)
}

func (v *value) fill(x *ir.Value) {
	if v.form == number {
		v.raw = x
	} else {
		v.ref = x
	}
}

// mergeKnowledge keeps what all edges agree on besides their values.
func (b *builder) mergeKnowledge(edges []edge) {
	first := edges[0].state
	b.epochs, b.shown = first.epochs, first.shown
	for _, e := range edges {
		for i, epoch := range e.state.epochs {
			if epoch != first.epochs[i] {
				b.forget(1 << i)
			}
		}
		if e.state.shown != b.shown {
			b.shown = nil
		}
		for i := range b.frames {
			b.frames[i].prepared = b.frames[i].prepared && e.state.frames[i].prepared
		}
	}
}

// amend emits more code on an edge.
func (b *builder) amend(e *edge, emit func()) {
	b.reopen(*e)
	emit()
	*e = b.park()
}

func (b *builder) agreeOnResidents(edges []edge) {
	for local := range edges[0].state.frames[0].locals {
		evicted := func(e edge) bool { return e.state.frames[0].locals[local] != nil }
		if !slices.ContainsFunc(edges, evicted) {
			continue
		}
		for i := range edges {
			if !evicted(edges[i]) {
				b.amend(&edges[i], func() { b.evict(local) })
			}
		}
	}
}

// A meeting is the values that the edges have in one slot.
type meeting struct {
	values []*value
	merged *value
}

type merger struct {
	*builder
	meetings map[*value][]*meeting // by the first edge's value
	virtual  map[*value]bool       // aggregates that are part of a merged one
	clashes  [][]*value
}

// agree returns a state that every edge can conform to. It creates the objects of aggregates that cannot stay virtual.
func (b *builder) agree(edges []edge) *state {
	for {
		m := merger{builder: b, meetings: map[*value][]*meeting{}, virtual: map[*value]bool{}}
		target, slots := edges[0].state.outline(), make([][]**value, len(edges))
		for i, e := range edges {
			slots[i] = e.state.slots()
		}
		for j, slot := range target.slots() {
			if *slot == nil {
				continue
			}
			values := make([]*value, len(edges))
			for i := range edges {
				values[i] = *slots[i][j]
			}
			*slot = m.meet(values)
		}
		if len(m.clashes) == 0 {
			return target
		}
		for _, values := range m.clashes {
			for i, v := range values {
				if v.isAggregate() {
					b.amend(&edges[i], func() { b.object(v) })
				}
			}
		}
	}
}

func (m *merger) meet(values []*value) *value {
	first := values[0]
	for _, known := range m.meetings[first] {
		if slices.Equal(known.values, values) {
			return hold(known.merged)
		}
	}
	var merged *value
	if slices.ContainsFunc(values, (*value).isAggregate) {
		merged = m.meetAggregates(values)
	} else if merged = m.meetNumbers(values); merged == nil {
		merged = meetObjects(values)
	}
	m.meetings[first] = append(m.meetings[first], &meeting{values, merged})
	return hold(merged)
}

func (v *value) sameShape(other *value) bool {
	return v.form == other.form && v.typ == other.typ && len(v.fields) == len(other.fields) && v.shape == other.shape
}

func (m *merger) meetAggregates(values []*value) *value {
	first := values[0]
	if slices.ContainsFunc(values, func(v *value) bool { return !v.sameShape(first) || m.virtual[v] }) {
		m.clashes = append(m.clashes, values)
		return &value{}
	}
	merged := &value{form: first.form, typ: first.typ, shape: first.shape}
	for _, v := range values {
		m.virtual[v] = true
	}
	for j := range first.fields {
		fields := make([]*value, len(values))
		for i, v := range values {
			fields[i] = v.fields[j]
		}
		merged.fields = append(merged.fields, m.meet(fields))
	}
	return merged
}

// meetNumbers returns an unboxed value if an edge would otherwise have to box one, or nil.
func (m *merger) meetNumbers(values []*value) *value {
	i := slices.IndexFunc(values, func(v *value) bool { return v.form == number })
	differs := func(v *value) bool { return !ir.Same(v.ref, values[0].ref) }
	if i < 0 && slices.ContainsFunc(values, differs) && !slices.ContainsFunc(values, func(v *value) bool { return v.constant == nil || v.raw == nil }) {
		i = 0
	}
	if i < 0 {
		return nil
	}
	merged := &value{form: number, typ: values[i].typ}
	for _, v := range values {
		if !m.canUnbox(v, merged.typ) {
			return nil
		}
		merged.maybeNull = merged.maybeNull || v.maybeNull
	}
	return merged
}

// canUnbox reports whether a value is a number of some type, or may be guessed to be where paths meet.
func (b *builder) canUnbox(v *value, t builtin) bool {
	switch {
	case t == boolType:
		return v.typ == t && !v.maybeNull
	case b.keepsIdentity && v.form == object:
		return false
	case v.form == null, v.typ == t && v.raw != nil && !v.mayBeKnownNaN():
		return true
	}
	return (v.typ == t || v.typ == unknown) && !v.huge && !b.site.Boxed && !b.Cautious && !b.Profiling
}

// mayBeKnownNaN reports whether a value may be a NaN that something else refers to. A copy of
// that would show: containers take an object for equal to itself, and a NaN for unequal to any other.
func (v *value) mayBeKnownNaN() bool {
	if v.raw != nil && v.raw.Op == ir.OpConst && !math.IsNaN(math.Float64frombits(uint64(v.raw.Imm))) {
		return false
	}
	return v.typ == floatType && (v.form == object || v.holders > 1)
}

func meetObjects(values []*value) *value {
	first := values[0]
	if !slices.ContainsFunc(values, func(v *value) bool { return v.form != null }) {
		return &value{form: null, maybeNull: true, ref: first.ref}
	}
	merged := &value{typ: first.typ, class: first.class, home: first.home, constant: first.constant, immortal: true, character: true}
	if first.form == object {
		merged.raw = first.raw
	}
	for _, v := range values {
		if v.typ != merged.typ {
			merged.typ = unknown
		}
		if v.class != merged.class {
			merged.class = nil
		}
		if v.home != merged.home {
			merged.home = 0
		}
		if v.form != object || !ir.Same(v.ref, first.ref) {
			merged.constant = nil
		}
		if !ir.Same(v.raw, merged.raw) {
			merged.raw = nil
		}
		merged.immortal, merged.character = merged.immortal && v.immortal, merged.character && v.character
		merged.maybeNull, merged.huge = merged.maybeNull || v.maybeNull, merged.huge || v.huge
		merged.owned, merged.lenders = merged.owned || v.owned || v.form == number && v.typ != boolType, merged.lenders|v.lenders
	}
	if merged.owned {
		merged.lenders = 0
	}
	return merged
}

// A pair is a value of a target state, and the value of the current state that must become it.
type pair struct{ target, source *value }

// pair matches the current state with a target. It returns the slots, if any, whose values do not fit.
func (b *builder) pair(target *state) (pairs []pair, misfits []int) {
	sources, virtual := map[*value]*value{}, map[*value]bool{}
	var match func(t, s *value) bool
	match = func(t, s *value) bool {
		if known := sources[t]; known != nil {
			return known == s
		}
		if sources[t] = s; !t.isAggregate() {
			pairs = append(pairs, pair{t, s})
			return b.fits(t, s)
		}
		fits := t.sameShape(s) && !virtual[s]
		virtual[s] = true
		for i := 0; fits && i < len(t.fields); i++ {
			fits = match(t.fields[i], s.fields[i])
		}
		return fits
	}
	slots := b.slots()
	for i, slot := range target.slots() {
		if *slot != nil && !match(*slot, *slots[i]) {
			misfits = append(misfits, i)
		}
	}
	return pairs, misfits
}

func (b *builder) fits(t, s *value) bool {
	switch {
	case s.isAggregate(), s.maybeNull && !t.maybeNull:
		return false
	case t.form == null:
		return s.form == null
	case t.form == number:
		return b.canUnbox(s, t.typ)
	case t.ref != nil && t.ref.Op == ir.OpConst:
		return s.form == object && ir.Same(s.ref, t.ref)
	}
	return (t.typ == unknown || t.typ == s.typ) && (!t.immortal || s.immortal) && (!t.character || s.character)
}

// conform converts the paired values and hands over their references. It returns
// the target's values that need a word from this edge, and those words.
func (b *builder) conform(pairs []pair) (holes []*value, args []*ir.Value) {
	pairs = slices.DeleteFunc(pairs, func(p pair) bool { return p.target.form == null })
	holes, args = make([]*value, len(pairs)), make([]*ir.Value, len(pairs))
	// Unboxing may exit, so it comes before anything changes hands.
	for i, p := range pairs {
		if holes[i] = p.target; p.target.form == number {
			args[i] = b.unboxAs(p.source, p.target.typ)
		}
	}
	for i, p := range pairs {
		if p.target.form == object {
			args[i] = b.object(p.source)
		}
	}
	for _, p := range pairs {
		if s := p.source; p.target.owned && s.owned {
			s.owned = false
		} else if p.target.owned && s.form != null && !s.immortal {
			b.unlessNull(s, func() { b.Incref(s.ref) })
		}
	}
	// What is left is a box, or a second reference to what the frame holds.
	for _, p := range pairs {
		if s := p.source; s.owned {
			b.unlessNull(s, func() { b.Decref(s.ref) })
			s.owned = false
		}
	}
	for _, v := range b.dropped {
		b.Decref(v.ref)
	}
	return holes, args
}

func (b *builder) unboxAs(v *value, t builtin) *ir.Value {
	unbound := func() *ir.Value {
		x := b.Const(native.Unbound)
		if t == floatType {
			x.Type = ir.Float
		}
		return x
	}
	notNaN := func(x *ir.Value) *ir.Value {
		b.Guard(b.isNotNaN(x), b.exitBefore(Unboxing))
		return x
	}
	unbox := func() *ir.Value {
		if v.typ == boolType {
			return b.Equal(v.ref, b.Symbol("_Py_TrueStruct"))
		}
		exit := b.exitBefore(Unboxing)
		if b.Guard(b.hasType(v, t), exit); t == intType {
			return b.unboxInt(v.ref, false, exit)
		}
		return notNaN(b.Read(ir.F64, ir.At(v.ref, cpython.FloatValue), ir.Immutable))
	}
	switch {
	case v.form == null:
		return unbound()
	case v.raw != nil && v.mayBeKnownNaN() && !v.maybeNull:
		return notNaN(v.raw)
	case v.raw != nil:
		return v.raw
	case v.maybeNull:
		return b.Choose(v.ref, unbox, unbound)
	}
	return unbox()
}
