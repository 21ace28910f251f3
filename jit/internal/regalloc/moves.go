package regalloc

import (
	"cmp"
	"slices"

	"github.com/pycparse/pycparse/jit/internal/ir"
)

type move struct{ to, from Loc }

// traffic counts the pending moves of one location. It is zero between sequences.
type traffic struct {
	readers int32
	writer  int32 // counted from 1
}

// trafficAt returns the entry of a location. Floating values share one, which nothing writes.
func (a *allocator) trafficAt(l Loc) *traffic {
	switch l.Kind {
	case InReg:
		return &a.traffic[l.Reg]
	case InSlot:
		return &a.traffic[MaxRegs+1+l.Slot]
	}
	return &a.traffic[MaxRegs]
}

func (a *allocator) moveStep(to, from Loc) Step {
	args := a.newLocs(1)
	args[0] = from
	return Step{Dst: to, Args: args}
}

// edgeMoves returns the simultaneous moves that take the end of pred to the start of b.
func (a *allocator) edgeMoves(pred, b *ir.Block) []move {
	a.restore(&a.exit[pred.Index])
	entry, edge := &a.entry[b.Index], b.PredIndex(pred)
	var moves []move
	for _, phi := range b.Phis {
		to := slotOf(phi)
		if r := slices.Index(entry[:], phi); r >= 0 {
			to = regOf(Reg(r), phi)
		} else {
			a.values[phi.ID].spilled = true
		}
		moves = append(moves, move{to, a.locate(phi.Args[edge])})
	}
	for r, v := range entry {
		if v != nil && v.Block != b {
			moves = append(moves, move{regOf(Reg(r), v), a.locate(v)})
		}
	}
	return moves
}

// sequence appends steps that have the effect of simultaneous moves.
func (a *allocator) sequence(steps []Step, moves []move) []Step {
	moves = slices.DeleteFunc(moves, func(m move) bool { return a.trafficAt(m.to) == a.trafficAt(m.from) })
	for i, m := range moves {
		a.trafficAt(m.from).readers++
		a.trafficAt(m.to).writer = int32(i) + 1
	}
	// unwind writes a location that nothing reads any more, which may free its source in turn.
	unwind := func(t *traffic) {
		for t.readers == 0 && t.writer != 0 {
			m := moves[t.writer-1]
			steps, t.writer = append(steps, a.moveStep(m.to, m.from)), 0
			t = a.trafficAt(m.from)
			t.readers--
		}
	}
	for _, m := range moves {
		unwind(a.trafficAt(m.to))
	}
	// Only cycles are left. Parking one source opens its cycle, which then unwinds whole.
	for i, m := range moves {
		if a.trafficAt(m.to).writer != 0 {
			spare := regOf(a.machine.Spare[m.from.Value.Type], m.from.Value)
			steps, moves[i].from = append(steps, a.moveStep(spare, m.from)), spare
			a.trafficAt(spare).readers++
			a.trafficAt(m.from).readers--
			unwind(a.trafficAt(m.from))
		}
	}
	return steps
}

// assignSlots gives each spilled value a slot, shared among values whose lives do not overlap.
func (a *allocator) assignSlots() int {
	var spilled []*usage
	for i := range a.values {
		if a.values[i].spilled {
			spilled = append(spilled, &a.values[i])
		}
	}
	slices.SortFunc(spilled, func(x, y *usage) int { return cmp.Compare(x.first, y.first) })
	var busyUntil []int32
	for _, u := range spilled {
		slot := slices.IndexFunc(busyUntil, func(last int32) bool { return last < u.first })
		if slot < 0 {
			slot, busyUntil = len(busyUntil), append(busyUntil, 0)
		}
		u.slot, busyUntil[slot] = int32(slot), u.last
	}
	return len(busyUntil)
}
