package regalloc

import (
	"cmp"
	"slices"

	"github.com/pycparse/pycparse/jit/internal/ir"
)

type move struct{ to, from Loc }

func (l Loc) overlaps(other Loc) bool {
	return l.Kind == other.Kind && (l.Kind == InReg && l.Reg == other.Reg || l.Kind == InSlot && l.Slot == other.Slot)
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
	moves = slices.DeleteFunc(moves, func(m move) bool { return m.to.overlaps(m.from) })
	for len(moves) > 0 {
		ready := slices.IndexFunc(moves, func(m move) bool {
			return !slices.ContainsFunc(moves, func(other move) bool { return other.from.overlaps(m.to) })
		})
		if ready >= 0 {
			steps = append(steps, a.moveStep(moves[ready].to, moves[ready].from))
			moves = slices.Delete(moves, ready, ready+1)
			continue
		}
		// Only cycles are left. Parking one source opens its cycle, which then unwinds whole.
		source := moves[0].from
		spare := regOf(a.machine.Spare[source.Value.Type], source.Value)
		steps = append(steps, a.moveStep(spare, source))
		moves[0].from = spare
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
