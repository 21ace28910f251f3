package build

import (
	"maps"
	"slices"

	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/versions"
)

// maxPeeled is the most instructions in a loop whose first lap is built apart.
const maxPeeled = 160

// A loopKey identifies one translation of a loop across attempts.
type loopKey struct {
	path          string
	header, visit int
}

// A loopGuess is what earlier attempts have learned about a loop's back edges.
type loopGuess struct {
	changes memory
	slots   map[int]slotGuess
}

// A slotGuess overrides the form that a slot has on entry.
type slotGuess struct {
	typ       builtin // the number to unbox, or unknown for any object
	maybeNull bool
}

// A loop is a header whose back edges are still to come.
type loop struct {
	*loopGuess
	block  *ir.Block
	header *state
	// constants marks the slots that were unboxed only because they start as a constant.
	constants []bool
	// applied is the guesses that the header was built with.
	applied map[int]slotGuess
}

// loop translates the instructions from a header to the last jump back to it.
//
// A lap that is built before the header is opened runs once. That handles an
// entry into the middle; and for an inner loop it leaves guards and loads ahead
// of the header, where value numbering makes those in the loop redundant.
// Profiling code is not numbered, so it may jump into a loop.
func (b *builder) loop(header, end int) {
	changes, inlined := everything, b.inlined
	if !b.Profiling && b.anyPending(header+1, end) || len(b.pending[header]) == 0 {
		b.body(header, end)
	} else if len(b.pending[header]) > 0 && b.worthPeeling(header, end) {
		b.at(header)
		b.merge(b.pending[header])
		before := b.epochs
		b.pending[header] = []edge{b.park()}
		b.body(header, end)
		changes = 0
		for _, e := range b.pending[header] {
			changes |= changed(before, e.state.epochs)
		}
	}
	if len(b.pending[header]) == 0 {
		return
	}
	// A lap that runs once must not use up what the loop may inline.
	b.inlined = inlined
	b.at(header)
	b.merge(b.pending[header])
	b.open[header] = b.openLoop(header, end, changes)
	b.pending[header] = []edge{b.park()}
	b.body(header, end)
	delete(b.open, header)
}

func (b *builder) body(header, end int) {
	b.visit(header)
	b.scan(header+1, end)
}

func changed(before, after [memoryKinds]ir.Epoch) (kinds memory) {
	for i := range before {
		if before[i] != after[i] {
			kinds |= 1 << i
		}
	}
	return kinds
}

func (b *builder) worthPeeling(header, end int) bool {
	return !b.Profiling && !b.Hurried && end-header < maxPeeled && b.NumValues() < maxValues/8 &&
		!slices.ContainsFunc(b.instrs[header+1:end+1], func(in instr) bool { return in.loopEnd != 0 || in.Meaning == versions.Yield })
}

// openLoop starts a header block, with a state general enough for the back edges as far as is known.
func (b *builder) openLoop(header, end int, changes memory) *loop {
	key := loopKey{b.path, header, b.visits[header]}
	b.visits[header]++
	if b.guesses[key] == nil {
		b.guesses[key] = &loopGuess{changes: changes, slots: map[int]slotGuess{}}
	}
	l := &loop{loopGuess: b.guesses[key], block: &ir.Block{}, applied: maps.Clone(b.guesses[key].slots)}
	assigned := b.assignedSlots(header, end)
	for i, slot := range b.slots() {
		if _, guessed := l.slots[i]; *slot != nil && (*slot).isAggregate() && (guessed || assigned[i] && !(*slot).isBundleOfNumbers()) {
			b.object(*slot)
		}
	}
	b.secure(everything)
	b.generalize(l, assigned)

	pairs, _ := b.pair(l.header)
	holes, args := b.conform(pairs)
	b.Jump(l.block)
	b.Start(l.block)
	for i, hole := range holes {
		// Most of these phis prove needless. A constant stays one, for the builder to see.
		if phi := b.Phi(args[i].Type, args[i]); hole.ref == nil {
			hole.fill(phi)
		}
	}
	b.state = l.header
	b.forget(l.changes)
	b.loseFrames()
	b.shown, b.dropped = nil, nil
	b.state = l.header.clone()
	return l
}

// isBundleOfNumbers reports whether a value is an aggregate that each lap is likely to replace with one of the same shape.
func (v *value) isBundleOfNumbers() bool {
	fields := v.fields
	if v.form == instance {
		fields = fields[1:]
	} else if v.form != tuple && v.form != complexOf && v.form != unsigned {
		return false
	}
	return !slices.ContainsFunc(fields, func(field *value) bool { return field.form != number })
}

// assignedSlots marks the slots of the variables that a loop rebinds, and takes those out of the frame.
func (b *builder) assignedSlots(header, end int) []bool {
	slots := b.slots()
	assigned, first := make([]bool, len(slots)), slices.Index(slots, &b.top().function)+1
	for i := header; i <= end; i++ {
		b.instrs[i].stores(func(local int) {
			if b.staysResident(local) {
				// What is borrowed from it must not change hands inside the loop.
				b.secure(variables)
				return
			}
			if assigned[first+local] = true; b.level == 0 {
				b.evict(local)
			}
		})
	}
	if b.instrs[header].Meaning == versions.Send {
		assigned[len(slots)-1] = true
	}
	return assigned
}

// generalize makes the header's state from the current one.
func (b *builder) generalize(l *loop, assigned []bool) {
	copies := map[*value]*value{}
	var keep func(v *value) *value
	keep = func(v *value) *value {
		if copies[v] == nil {
			c := *v
			c.holders, c.fields = 0, nil
			if v.ref == nil || v.ref.Op != ir.OpConst {
				c.ref, c.raw = nil, nil
			}
			for _, field := range v.fields {
				c.fields = append(c.fields, keep(field))
			}
			copies[v] = &c
		}
		return hold(copies[v])
	}
	l.header, l.constants = b.outline(), make([]bool, len(assigned))
	for i, slot := range l.header.slots() {
		v := *slot
		guess, guessed := l.slots[i]
		switch {
		case v == nil:
			continue
		case !guessed && (!assigned[i] || v.form == null || v.isAggregate()):
			*slot = keep(v)
			continue
		case !guessed && (v.form == number || v.constant != nil && v.raw != nil):
			guess.typ, l.constants[i] = v.typ, v.form != number
		}
		if guess.maybeNull = guess.maybeNull || v.maybeNull; guess.typ != unknown && b.canUnbox(v, guess.typ) {
			*slot = hold(&value{form: number, typ: guess.typ, maybeNull: guess.maybeNull})
		} else {
			*slot = hold(&value{owned: true, maybeNull: guess.maybeNull})
		}
	}
}

// closeLoop ends the current path with a jump back to a header, or notes why it cannot.
func (b *builder) closeLoop(l *loop, header int) {
	source, specializing := b.index, b.specializing
	b.at(header)
	defer func() { b.at(source); b.specializing = specializing }()

	targets, sources := l.header.slots(), b.slots()
	for i, slot := range targets {
		t, s := *slot, *sources[i]
		if t != nil && t.form == object && s.isAggregate() {
			b.object(s)
		}
	}
	pairs, misfits := b.pair(l.header)
	for i, slot := range targets {
		if t := *slot; t != nil && l.wasteful(i, t, *sources[i]) {
			misfits = append(misfits, i)
		}
	}
	for _, i := range misfits {
		l.widen(i, *targets[i], *sources[i])
	}
	changes := changed(l.header.epochs, b.epochs)
	if len(misfits) > 0 || changes&^l.changes != 0 {
		l.changes, b.misguessed = l.changes|changes, true
		b.leave(&ir.Exit{})
		return
	}
	_, args := b.conform(pairs)
	for i, phi := range l.block.Phis {
		phi.Args = append(phi.Args, args[i])
	}
	b.Jump(l.block)
	b.state = nil
}

// wasteful reports whether a slot's first guess makes each lap box or unbox for nothing.
func (l *loop) wasteful(slot int, t, s *value) bool {
	if _, guessed := l.applied[slot]; guessed {
		return false
	}
	if t.form == number {
		return l.constants[slot] && s.raw == nil && s.typ == unknown
	}
	return t.form == object && t.typ == unknown && s.form == number && s.typ != boolType
}

// widen corrects the guess for a slot whose value on a back edge, s, does not suit that in the header, t.
func (l *loop) widen(slot int, t, s *value) {
	_, guessed := l.applied[slot]
	old, corrected := l.slots[slot]
	guess := slotGuess{maybeNull: old.maybeNull || t.maybeNull || s.maybeNull}
	switch {
	case corrected && !guessed && t.form != number: // by another back edge
		guess.typ = old.typ
	case t.form == number && t.typ != boolType && s.maybeNull && !t.maybeNull:
		guess.typ = t.typ
	case !guessed && t.form != number && s.form == number && (s.typ != boolType || !guess.maybeNull):
		guess.typ = s.typ
	}
	l.slots[slot] = guess
}
