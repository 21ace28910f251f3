package build

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/opt"
	"github.com/pycparse/pycparse/versions"
)

// A Program is a function's bytecode, prepared for building.
type Program struct {
	*profile.Function
	instrs []instr
	consts []code.Value // the code's own, then those that folding made
	locals int
	loops  bool
	// creation is the instruction that makes a generator of the frame, or -1.
	creation int
	// minor marks the variables that always stay in the frame, because there are too many for every exit to describe.
	minor []bool
	// Interpreted says that it keeps running what only the interpreter can.
	Interpreted bool
}

// An instr is one instruction. Instructions refer to each other by index.
type instr struct {
	*versions.Opcode
	arg    uint32
	offset int // where its prefixes start
	place  int // where its opcode is
	depth  int // of the stack before it
	target int
	// keywords is, for a call whose KW_NAMES was folded into it, the index of that constant plus one.
	keywords int
	// loopEnd is the last instruction of the loop that starts here, or zero.
	loopEnd int
	// starts says that it is where a block starts or a frame resumes.
	starts bool
	// handling says that only an exception leads to it.
	handling bool
}

func (in *instr) operand() int { return in.Operand(in.arg) }
func (in *instr) flag() bool   { return in.Flags(in.arg)&1 != 0 }

// NewProgram analyses a function's bytecode, after the passes that keep every frame state.
func NewProgram(f *profile.Function) (*Program, error) {
	graph, err := flow.Build(f.Code)
	if err != nil {
		return nil, err
	}
	if err := opt.Simplify(graph); err != nil {
		return nil, err
	}
	p := &Program{Function: f, consts: graph.Code.Consts, locals: len(f.Code.LocalsPlusNames)}
	first := make([]int, len(graph.Blocks)+1)
	normal := normallyReached(graph)
	for i, block := range graph.Blocks {
		if block.Reachable() {
			p.addBlock(block, !normal[i])
		}
		first[i+1] = len(p.instrs)
	}
	for i, block := range graph.Blocks {
		last := block.Last()
		if last == nil || last.Target == nil || !block.Reachable() {
			continue
		}
		from, to := first[i+1]-1, first[last.Target.Index]
		p.instrs[from].target = to
		// A handler that jumps back into ordinary code does not make a loop of it.
		if to <= from && last.Op.Flow != versions.FlowNext && (normal[i] || !normal[last.Target.Index]) {
			p.instrs[to].loopEnd, p.loops = max(from, 1), true
		}
	}
	p.creation = slices.IndexFunc(p.instrs, func(in instr) bool { return in.Meaning == versions.ReturnGenerator })
	p.nestLoops()
	p.rankVariables()
	return p, nil
}

func (p *Program) addBlock(block *flow.Block, handling bool) {
	next := instr{depth: block.Depth, starts: true, offset: -1}
	depth := block.Depth
	for _, node := range block.Nodes {
		pops, pushes := node.Op.Stack(node.Arg)
		depth += pushes - pops
		if next.offset < 0 {
			next.offset = node.Offset
		}
		// What prepares a call is part of it: the interpreter cannot resume between the two.
		if meaning := node.Op.Meaning; meaning == versions.KeywordNames {
			next.keywords = node.Operand() + 1
			continue
		} else if meaning == versions.Precall {
			continue
		}
		place := node.Offset
		for p.Code.Release.Op(p.Code.Bytecode[place]).Meaning == versions.ExtendedArg {
			place += 2
		}
		next.Opcode, next.arg, next.place, next.handling = node.Op, node.Arg, place, handling
		next.starts = next.starts || next.Meaning == versions.Resume
		p.instrs = append(p.instrs, next)
		next = instr{depth: depth, starts: next.Meaning == versions.ReturnGenerator, offset: -1}
	}
}

// normallyReached marks the blocks that can run without an exception.
func normallyReached(graph *flow.Graph) []bool {
	reached := make([]bool, len(graph.Blocks))
	for work := graph.Blocks[:1:1]; len(work) > 0; work = work[1:] {
		if block := work[0]; !reached[block.Index] {
			reached[block.Index] = true
			for _, edge := range block.Succs {
				if edge.Kind != flow.EdgeException {
					work = append(work, edge.To)
				}
			}
		}
	}
	return reached
}

// nestLoops stretches each loop over those that start inside it. A continue
// jumps to a while loop's first test, and so ends its loop before the body's.
func (p *Program) nestLoops() {
	for i := range slices.Backward(p.instrs) {
		in := &p.instrs[i]
		for j := i + 1; j <= in.loopEnd && j < len(p.instrs); j = max(j, p.instrs[j].loopEnd) + 1 {
			in.loopEnd = max(in.loopEnd, p.instrs[j].loopEnd)
		}
	}
}

// maxVariables is how many of a function's variables compiled code keeps to itself.
const maxVariables = 40

// rankVariables marks as minor all but the variables that are rebound most in loops.
func (p *Program) rankVariables() {
	weights, order := make([]int, p.locals), make([]int, p.locals)
	var loopEnds []int
	for i := range p.instrs {
		loopEnds = slices.DeleteFunc(loopEnds, func(end int) bool { return end < i })
		if end := p.instrs[i].loopEnd; end != 0 {
			loopEnds = append(loopEnds, end)
		}
		p.instrs[i].stores(func(local int) { weights[local] += 1 << (3 * min(len(loopEnds), 6)) })
	}
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(x, y int) int { return weights[y] - weights[x] })
	p.minor = make([]bool, p.locals)
	for _, local := range order[min(maxVariables, p.locals):] {
		p.minor[local] = true
	}
}

// index returns the instruction that a unit can start from at a byte offset.
func (p *Program) index(offset int) (int, bool) {
	i := slices.IndexFunc(p.instrs, func(in instr) bool { return in.starts && in.offset == offset })
	return i, i >= 0
}

// entriesAround returns the instructions in a stretch at which profiling code for one entry can also be entered.
func (p *Program) entriesAround(entry, first, last int) []int {
	if p.instrs[entry].handling {
		return []int{entry}
	}
	var entries []int
	for i := first; i <= last; i++ {
		in := &p.instrs[i]
		starts := i == 0 || in.loopEnd != 0 || in.Meaning == versions.Resume || p.followsSend(i) || i == p.creation+1
		if i == entry || starts && i > p.creation && !in.handling {
			entries = append(entries, i)
		}
	}
	return entries
}

// followsSend reports whether an instruction is the one that gets the result of yield from or await.
func (p *Program) followsSend(i int) bool {
	const distance = 4 // SEND, YIELD_VALUE, RESUME and the jump back
	return i >= distance && p.instrs[i-distance].Meaning == versions.Send && p.instrs[i-distance].target == i
}

// outermostLoop returns the bounds of the widest loop around an instruction.
func (p *Program) outermostLoop(i int) (first, last int) {
	for first = range i {
		if p.instrs[first].loopEnd >= i {
			return first, p.instrs[first].loopEnd
		}
	}
	return i, max(i, p.instrs[i].loopEnd)
}

// stores calls visit with each local variable that an instruction rebinds.
func (in *instr) stores(visit func(local int)) {
	switch in.Meaning {
	case versions.StoreFast, versions.DeleteFast, versions.LoadFastAndClear, versions.MakeCell:
		visit(in.operand())
	case versions.StoreFastStoreFast:
		visit(in.operand() & 15)
		fallthrough
	case versions.StoreFastLoadFast:
		visit(in.operand() >> 4)
	}
}

func (p *Program) isGenerator() bool {
	return p.Code.Flags&(code.FlagGenerator|code.FlagCoroutine|code.FlagAsyncGenerator) != 0
}

// start returns the instruction at which the function's own code begins.
func (p *Program) start() int {
	first := p.creation + 1
	return first + max(0, slices.IndexFunc(p.instrs[first:], func(in instr) bool { return in.Meaning == versions.Resume }))
}

// Profiled reports whether profiling code has run from a byte offset.
func (p *Program) Profiled(offset int) bool { return p.Site(offset).Has(profile.Entered) }

// Entries returns the byte offsets at which a call can enter the function.
func (p *Program) Entries() []int {
	return slices.Compact([]int{p.instrs[p.creation+1].offset, p.instrs[p.start()].offset})
}

// Refusal returns why no unit should start at a byte offset, or "".
func (p *Program) Refusal(offset int) string {
	i, ok := p.index(offset)
	switch {
	case !ok:
		return "not a place to enter"
	case slices.Contains(p.Code.Names, "getrefcount"):
		return "it reads reference counts"
	case i <= p.creation:
		return "it only creates a generator"
	}
	return ""
}

// Forget drops the analysis of a function that has died.
func (p *Program) Forget() { p.instrs, p.consts = nil, nil }

// IsLoop reports whether a loop starts at a byte offset.
func (p *Program) IsLoop(offset int) bool {
	i, ok := p.index(offset)
	return ok && p.instrs[i].loopEnd != 0
}
