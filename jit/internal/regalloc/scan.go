package regalloc

import (
	"cmp"
	"slices"
	"sync"

	"github.com/pycparse/pycparse/jit/internal/arena"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// registers says which value each register holds.
type registers [MaxRegs]*ir.Value

// loopTemporaries is how many registers of a class a loop starts with free.
const loopTemporaries = 2

type allocator struct {
	liveness
	f           *ir.Func
	machine     *Machine
	regs        registers
	entry, exit []registers // by block
	steps       [][]Step
	memory      *memory
	traffic     []traffic
}

// memory is what an allocation is made of.
type memory struct {
	locs      arena.Arena[Loc]
	steps     arena.Arena[Step]
	positions arena.Arena[int32]
	usages    []usage
	registers []registers
	traffic   []traffic
}

var memories = sync.Pool{New: func() any { return new(memory) }}

// zeroed resizes a buffer to n zero items and returns it.
func zeroed[T any](buffer *[]T, n int) []T {
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	clear(*buffer)
	return *buffer
}

func newAllocator(f *ir.Func, m *Machine) *allocator {
	n := len(f.Blocks)
	mem, _ := memories.Get().(*memory)
	states := zeroed(&mem.registers, 2*n)
	return &allocator{
		liveness: analyze(f, mem), f: f, machine: m, memory: mem,
		entry: states[:n], exit: states[n:], steps: make([][]Step, n),
		traffic: zeroed(&mem.traffic, MaxRegs+1+f.NumValues()),
	}
}

func (a *allocator) newLocs(n int) []Loc { return a.memory.locs.Make(n) }

func (a *allocator) assign(r Reg, v *ir.Value) { a.regs[r], a.values[v.ID].reg = v, r }

func (a *allocator) holds(v *ir.Value) (Reg, bool) {
	if v.Op.Floating() {
		return 0, false
	}
	r := a.values[v.ID].reg
	return r, a.regs[r] == v
}

// locate returns where v is now, which obliges it to have a slot if it has no register.
func (a *allocator) locate(v *ir.Value) Loc {
	if v.Op.Floating() {
		return Loc{Kind: Floating, Value: v}
	}
	if r, ok := a.holds(v); ok {
		return regOf(r, v)
	}
	a.values[v.ID].spilled = true
	return slotOf(v)
}

func (a *allocator) restore(regs *registers) {
	a.regs = registers{}
	for r, v := range regs {
		if v != nil {
			a.assign(Reg(r), v)
		}
	}
}

// enter chooses what the registers hold at the start of b.
func (a *allocator) enter(b *ir.Block) {
	if len(b.Preds) > 0 {
		primary := a.primary(b)
		a.restore(&a.exit[b.Preds[primary].Index])
		inherited := a.regs
		for r, v := range a.regs {
			if v != nil && !a.isLiveIn(v, b) {
				a.regs[r] = nil
			}
		}
		wanted := slices.DeleteFunc(slices.Clone(b.Phis), func(phi *ir.Value) bool { return len(a.values[phi.ID].uses) == 0 })
		if b.LoopEnd() >= 0 {
			wanted = a.keepForLoop(b)
		}
		a.place(b, wanted, primary, &inherited)
	}
	a.entry[b.Index] = a.regs
}

// primary picks the predecessor that needs no moves: the warm one that brings the most.
func (a *allocator) primary(b *ir.Block) int {
	best, bestScore := 0, -1
	for i, p := range b.Preds {
		if p.Index >= b.Index {
			continue
		}
		score := 0
		if !p.Cold {
			score = MaxRegs
		}
		for _, v := range a.exit[p.Index] {
			if v != nil && a.isLiveIn(v, b) {
				score++
			}
		}
		if score >= bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// keepForLoop returns the values that a loop wants soonest, and evicts all others.
func (a *allocator) keepForLoop(header *ir.Block) []*ir.Value {
	start, horizon := a.start[header.Index], a.firstCall(header)
	candidates := slices.Concat(header.Phis, a.liveIn[header.Index])
	urgency := func(v *ir.Value) int32 {
		// An evicted phi costs a store and a load on each turn; an invariant, only a load.
		if v.Block == header {
			return a.useAfter(v, start) - horizon
		}
		return a.useAfter(v, start)
	}
	candidates = slices.DeleteFunc(candidates, func(v *ir.Value) bool { return a.useAfter(v, start) > horizon })
	slices.SortStableFunc(candidates, func(x, y *ir.Value) int { return cmp.Compare(urgency(x), urgency(y)) })
	var taken [3]int
	candidates = slices.DeleteFunc(candidates, func(v *ir.Value) bool {
		taken[v.Type]++
		return taken[v.Type] > len(a.machine.Allocatable[v.Type])-loopTemporaries
	})
	for r, v := range a.regs {
		if !slices.Contains(candidates, v) {
			a.regs[r] = nil
		}
	}
	return candidates
}

// firstCall returns the position of a loop's first warm call, or of its end.
func (a *allocator) firstCall(header *ir.Block) int32 {
	end := header.LoopEnd()
	for _, b := range a.f.Blocks[header.Index : end+1] {
		if i := slices.IndexFunc(b.Values, func(v *ir.Value) bool { return v.Op == ir.OpCall }); i >= 0 && !b.Cold {
			return a.start[b.Index] + int32(i) + 1
		}
	}
	return a.end[end]
}

// place gives free registers to values at the start of b, phis first taking their argument's.
func (a *allocator) place(b *ir.Block, wanted []*ir.Value, primary int, inherited *registers) {
	for _, v := range wanted {
		if v.Block == b {
			if r := slices.Index(inherited[:], v.Args[primary]); r >= 0 && a.regs[r] == nil {
				a.assign(Reg(r), v)
			}
		}
	}
	for _, v := range wanted {
		if _, placed := a.holds(v); !placed {
			if r, ok := a.free(v); ok {
				a.assign(r, v)
			}
		}
	}
}

// free finds an empty register for v, if possible that of the phi it feeds.
func (a *allocator) free(v *ir.Value) (Reg, bool) {
	if r, ok := a.hint(v); ok {
		return r, true
	}
	for _, r := range a.machine.Allocatable[v.Type] {
		if a.regs[r] == nil {
			return r, true
		}
	}
	return 0, false
}

func (a *allocator) hint(v *ir.Value) (Reg, bool) {
	phi := a.values[v.ID].feeds
	if phi == nil {
		return 0, false
	}
	r := a.values[phi.ID].reg
	return r, a.entry[phi.Block.Index][r] == phi && a.regs[r] == nil
}

// take returns a register for v at user, evicting the value that is wanted last.
func (a *allocator) take(v, user *ir.Value, at int32) Reg {
	if r, ok := a.free(v); ok {
		return r
	}
	victim, furthest := Reg(0), int64(-1)
	for _, r := range a.machine.Allocatable[v.Type] {
		if !slices.Contains(user.Args, a.regs[r]) {
			if d := a.distance(a.regs[r], user.Block, at); d > furthest {
				victim, furthest = r, d
			}
		}
	}
	a.regs[victim] = nil
	return victim
}

// markDeaths finds the last use in b of each value.
func (a *allocator) markDeaths(b *ir.Block) {
	mark := func(at int32, values ...*ir.Value) {
		for _, v := range values {
			if !v.Op.Floating() {
				a.values[v.ID].dies = at
			}
		}
	}
	for j, v := range b.Values {
		at := a.start[b.Index] + int32(j) + 1
		mark(at, v)
		mark(at, v.Args...)
		if v.Exit != nil {
			mark(at, v.Exit.Values...)
		}
	}
	for _, s := range b.Succs {
		mark(never, a.liveIn[s.Index]...)
		edge := s.PredIndex(b)
		for _, phi := range s.Phis {
			mark(never, phi.Args[edge])
		}
	}
}

func (a *allocator) release(values []*ir.Value, at int32) {
	for _, v := range values {
		if r, ok := a.holds(v); ok && a.values[v.ID].dies <= at {
			a.regs[r] = nil
		}
	}
}

func (a *allocator) scan(b *ir.Block) {
	a.markDeaths(b)
	steps := a.memory.steps.Make(2 * len(b.Values))[:0]
	for j, v := range b.Values {
		at := a.start[b.Index] + int32(j) + 1
		step := Step{Value: v}
		if v.Op == ir.OpCall {
			steps, step.Args = a.passArguments(steps, v)
		} else {
			steps, step.Args = a.loadArguments(steps, v, at)
		}
		step.Floats = v.Op.UsesStub() && a.holdsFloat()
		// The result must not overwrite what a failing operation's exit reads.
		var kept []*ir.Value
		if v.Exit != nil {
			kept = v.Exit.Values
		}
		if v.Op == ir.OpCall {
			step.Kept = a.locateAll(kept)
		}
		for i, arg := range v.Args {
			if v.Op == ir.OpCall || !slices.Contains(kept, arg) {
				a.release(v.Args[i:i+1], at)
			}
		}
		if v.Type != ir.Void {
			step.Dst = regOf(a.result(v, step.Args, at), v)
		}
		if v.Op != ir.OpCall {
			step.Kept = a.locateAll(kept)
		}
		a.release(kept, at)
		if v.Type != ir.Void && a.values[v.ID].dies > at {
			a.assign(step.Dst.Reg, v)
		}
		steps = append(steps, step)
	}
	a.steps[b.Index], a.exit[b.Index] = steps, a.regs
}

func (a *allocator) holdsFloat() bool {
	return slices.ContainsFunc(a.machine.Allocatable[ir.Float], func(r Reg) bool { return a.regs[r] != nil })
}

func (a *allocator) locateAll(values []*ir.Value) []Loc {
	locs := a.newLocs(len(values))
	for i, v := range values {
		locs[i] = a.locate(v)
	}
	return locs
}

// result picks v's register. Reusing the first argument's saves a move on a two-address machine.
func (a *allocator) result(v *ir.Value, args []Loc, at int32) Reg {
	if v.Op == ir.OpParam {
		return a.machine.Params[v.Imm]
	}
	if r, ok := a.hint(v); ok {
		return r
	}
	for i, arg := range args {
		if v.Op != ir.OpCall && (i == 0 || v.Op.Commutative()) && arg.Kind == InReg && arg.Value.Type == v.Type && a.regs[arg.Reg] == nil {
			return arg.Reg
		}
	}
	return a.take(v, v, at)
}

func (a *allocator) loadArguments(steps []Step, v *ir.Value, at int32) ([]Step, []Loc) {
	locs := a.newLocs(len(v.Args))
	for i, arg := range v.Args {
		if locs[i] = a.locate(arg); locs[i].Kind == InSlot {
			r := a.take(arg, v, at)
			a.assign(r, arg)
			steps = append(steps, a.moveStep(regOf(r, arg), locs[i]))
			locs[i] = regOf(r, arg)
		}
	}
	return steps, locs
}

// passArguments moves a call's arguments into place and empties the registers.
func (a *allocator) passArguments(steps []Step, call *ir.Value) ([]Step, []Loc) {
	moves := make([]move, 0, len(call.Args))
	target := a.locateAll(call.Args[:1])
	if target[0].Kind != Floating {
		moves = append(moves, move{regOf(a.machine.Target, call.Args[0]), target[0]})
		target[0] = moves[0].to
	}
	var passed [3]int
	for _, arg := range call.Args[1:] {
		moves = append(moves, move{regOf(a.machine.Arguments[arg.Type][passed[arg.Type]], arg), a.locate(arg)})
		passed[arg.Type]++
	}
	a.regs = registers{}
	return a.sequence(steps, moves), target
}
