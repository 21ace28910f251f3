package build

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/versions"
)

// An edge is a path that has been set aside: a state, and the unfinished block that leads to it.
type edge struct {
	state *state
	block *ir.Block
	// placed is false for a branch's target that has no place among the blocks yet.
	placed bool
}

// park sets the current path aside.
func (b *builder) park() edge {
	e := edge{b.state, b.Block, true}
	b.state, b.Block = nil, nil
	return e
}

// reopen goes on at the end of a path, wherever its block is.
func (b *builder) reopen(e edge) {
	if b.state, b.Block = e.state, e.block; !e.placed {
		b.Start(e.block)
	}
}

// resume goes on with a path after all code so far.
func (b *builder) resume(e edge) {
	if b.reopen(e); b.Block != b.Blocks[len(b.Blocks)-1] {
		next := &ir.Block{}
		b.Jump(next)
		b.Start(next)
	}
}

// split goes on where cond holds, and returns the path on which it does not.
func (b *builder) split(cond *ir.Value) edge {
	yes, no := b.Branch(cond)
	b.Start(yes)
	return edge{b.clone(), no, false}
}

// at makes an instruction the current one.
func (b *builder) at(index int) {
	b.index, b.in = index, &b.instrs[index]
	b.site = b.Site(b.in.offset)
}

// translate works off the activation's pending edges.
func (b *builder) translate() {
	for b.anyPending(0, len(b.instrs)-1) {
		b.scan(0, len(b.instrs)-1)
	}
}

func (b *builder) anyPending(first, last int) bool {
	return slices.ContainsFunc(b.pending[first:last+1], func(edges []edge) bool { return len(edges) > 0 })
}

// scan translates a stretch of instructions in order, so that all forward edges into one are known when it is reached.
func (b *builder) scan(first, last int) {
	for i := first; i <= last; i++ {
		if end := b.instrs[i].loopEnd; end != 0 {
			b.loop(i, end)
			i = end
		} else {
			b.visit(i)
		}
	}
}

// visit translates one instruction for the paths that lead to it.
func (b *builder) visit(index int) {
	edges := b.pending[index]
	if len(edges) == 0 {
		return
	}
	b.pending[index] = nil
	b.at(index)
	if meaning := b.in.Meaning; !b.Profiling && !b.in.starts && (meaning == versions.PopJumpIfTrue || meaning == versions.PopJumpIfFalse) {
		// The cases of a test mostly know their answers, which merging would forget.
		for _, e := range edges {
			b.resume(e)
			b.instruction()
		}
		return
	}
	b.merge(edges)
	b.instruction()
}

// instruction translates the current instruction: first as the observations
// suggest, then generically for the paths on which they did not hold.
func (b *builder) instruction() {
	if b.NumValues() > maxValues {
		panic(errTooLarge)
	}
	translate := translation(b.in)
	b.scratchUsed = 0
	b.specializing, b.failures, b.fallback = !b.Profiling, nil, nil
	if b.Cautious || !b.site.Trusted() {
		b.tolerate()
	}
	translate(b)
	b.done()
	if len(b.fallback) > 0 {
		b.merge(b.fallback)
		b.specializing, b.failures = false, nil
		translate(b)
		b.done()
	}
}

// tolerate sends the instruction's further failures to its generic form instead of out of the unit.
func (b *builder) tolerate() {
	if b.failures == nil {
		b.failures = &b.fallback
	}
}

// require goes on only if cond holds. The instruction must not have had any effect yet.
func (b *builder) require(cond *ir.Value) {
	switch {
	case cond.Op == ir.OpConst && cond.Imm != 0:
	case b.failures != nil:
		*b.failures = append(*b.failures, b.split(cond))
	default:
		b.guard(cond, b.exitBefore(Guard))
	}
}

// orInterpret leaves the instruction to the interpreter unless cond holds. That suits what only raises an error.
func (b *builder) orInterpret(cond *ir.Value) {
	if cond.Op != ir.OpConst || cond.Imm == 0 {
		b.guard(cond, b.exitBefore(Unsupported))
	}
}

// madeOrInterpret is orInterpret for a new reference. Stress spares it, since the exit would lose one that is not NULL.
func (b *builder) madeOrInterpret(ref *ir.Value) { b.Guard(ref, b.exitBefore(Unsupported)) }

// interpret leaves the instruction to the interpreter.
func (b *builder) interpret() { b.leave(b.exitBefore(Unsupported)) }

func (b *builder) leave(exit *ir.Exit) {
	b.Leave(exit)
	b.state = nil
}

// done ends the current path through an instruction, if it has not ended.
func (b *builder) done() {
	if b.state != nil {
		b.goTo(b.index + 1)
	}
}

// goTo ends a path through an instruction with an edge to another.
func (b *builder) goTo(target int) {
	b.settle(target, b.site)
	if b.level == 0 && (target < b.first || target > b.last) {
		b.leave(b.exitAt(target, native.Resume, Exit{}))
		return
	}
	if target <= b.index && b.instrs[target].loopEnd != 0 {
		b.lap(target)
	}
	if l := b.open[target]; l != nil {
		b.closeLoop(l, target)
	} else {
		b.pending[target] = append(b.pending[target], b.park())
	}
}

// lap is what a backward jump does besides jumping.
func (b *builder) lap(target int) {
	if b.in.Meaning != versions.JumpNoInterrupt {
		b.guard(b.Not(b.Interrupted()), b.exitAt(target, native.Resume, Exit{}))
	}
	if !b.Profiling {
		return
	}
	record, offset := b.Region(b.Record), b.instrs[target].offset
	b.probe(offset, int(profile.Entered), b.Null(), b.Null())
	settled := b.Run(native.ProfileLap, record, b.entered, b.Const(int64(offset)))
	b.Guard(b.Not(settled), b.exitAt(target, native.Transfer, Exit{}))
}

// branch ends the instruction by jumping if cond holds. Each side's function
// finishes its stack, and returns how many instructions it skips.
func (b *builder) branch(cond *ir.Value, jump, goOn func() int) {
	take := func(m profile.Mark, finish func() int, target int) {
		b.mark(m)
		b.goTo(target + finish())
	}
	jumped, wentOn := b.site.Has(profile.Jumped), b.site.Has(profile.WentOn)
	guessing := !b.Profiling && !b.Cautious && jumped != wentOn
	switch {
	case cond.IsConst(0):
		take(profile.WentOn, goOn, b.index+1)
	case cond.Op == ir.OpConst:
		take(profile.Jumped, jump, b.in.target)
	case guessing && b.repeatable() && jumped:
		b.guard(cond, b.exitBefore(Branch))
		take(profile.Jumped, jump, b.in.target)
	case guessing && b.repeatable():
		b.guard(b.Not(cond), b.exitBefore(Branch))
		take(profile.WentOn, goOn, b.index+1)
	default:
		other := b.split(b.Not(cond))
		side := func(seen bool, m profile.Mark, finish func() int, target int) {
			if !guessing || seen {
				take(m, finish, target)
				return
			}
			b.leave(b.exitAt(target+finish(), native.Resume, b.here(Branch)))
		}
		side(wentOn, profile.WentOn, goOn, b.index+1)
		b.reopen(other)
		side(jumped, profile.Jumped, jump, b.in.target)
	}
}

// repeatable reports whether the interpreter could still run the current instruction from its start.
func (b *builder) repeatable() bool { return !b.called }
