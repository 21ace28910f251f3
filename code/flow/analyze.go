package flow

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// Analyze follows control through the graph. It sets each block's index, depth
// and edges, and the graph's stack size. Call it again after changing the flow;
// that overwrites the slices of edges that it made before.
//
// It fails where reachable code has an invalid opcode, takes more from the stack
// than is there, meets other code with a different stack, or runs off the end.
func (g *Graph) Analyze() error {
	if err := g.normalize(); err != nil {
		return err
	}
	if len(g.Blocks) == 0 {
		return errorAt(0, "there are no instructions")
	}
	r := g.Code.Release
	mem := &g.scratch
	a := analyzer{graph: g, release: r, work: mem.work[:0]}
	if !r.Has(versions.ExceptionTable) {
		mem.stacks = zeroed(mem.stacks, len(g.Blocks))
		a.stacks = mem.stacks
	}
	// Most blocks have at most three edges, which then need no allocation of their own.
	const usual = 3
	mem.edges = zeroed(mem.edges, usual*len(g.Blocks))
	for i, b := range g.Blocks {
		b.Depth, b.Succs, b.Preds = Unreachable, mem.edges[usual*i:usual*i:usual*(i+1)], nil
		if a.stacks != nil {
			b.Handler = nil
		}
	}
	g.StackSize = 0
	a.reach(g.Blocks[0], state{depth: r.EntryDepth(g.Code.Flags.Resumable())})
	for len(a.work) > 0 && a.err == nil {
		b := a.work[len(a.work)-1]
		a.work = a.work[:len(a.work)-1]
		a.visit(b)
	}
	mem.work = a.work
	g.linkPreds()
	return a.err
}

// scratch is memory that a graph uses again each time it is analysed or encoded.
type scratch struct {
	work, preds []*Block
	edges       []Edge
	stacks      []blockStack
	counts      []int32
	spans       []code.Span
	layout      layout
}

// state is what is known on the way from one instruction to another.
type state struct {
	depth int
	frame *frame // the top of the block stack
}

// analyzer visits each reachable block once, and keeps the first fault that it finds.
type analyzer struct {
	graph   *Graph
	release *versions.Release
	work    []*Block
	stacks  []blockStack // by block, where the release has a block stack
	offset  int          // of the node being visited
	err     error
}

func (a *analyzer) fail(format string, args ...any) {
	if a.err == nil {
		a.err = errorAt(a.offset, format, args...)
	}
}

// maxDepth keeps a depth within the C int that holds co_stacksize.
const maxDepth = 1<<31 - 1

func (a *analyzer) visit(b *Block) {
	s := state{depth: b.Depth}
	if a.stacks != nil {
		s.frame = a.stacks[b.Index].entry
		b.Handler = s.frame.handler()
	}
	// lowest is the shallowest that the stack gets between the block's instructions.
	lowest, deepest := s.depth, a.graph.StackSize
	before := s
	for i := range b.Nodes {
		n := &b.Nodes[i]
		a.offset, before = n.Offset, s
		switch n.Op.Meaning {
		case versions.Invalid, versions.Cache, versions.ExtendedArg:
			a.fail("%s is not an instruction of %s", n.Op, a.release)
			return
		case versions.Unknown:
			a.fail("what %s does to the stack is not known", n.Op)
			return
		}
		pops, pushes := n.Op.Stack(n.Arg)
		if n.Op.Meaning == versions.MakeClosure {
			pops += a.bareCells(b, i)
		}
		if pops > s.depth {
			a.fail("%s needs %d values on the stack, which holds %d", n.Op, pops, s.depth)
			return
		}
		// 3.15 lets a generator expression's handler cover the return after its loop.
		if h := b.Handler; h != nil && a.stacks == nil && s.depth < h.Depth && !n.Op.Meaning.Infallible() {
			a.fail("the stack holds %d values, but the exception handler expects %d", s.depth, h.Depth)
			return
		}
		s.depth += pushes - pops
		if a.stacks != nil {
			s = a.popFrame(n, s)
		}
		lowest, deepest = min(lowest, s.depth), max(deepest, s.depth)
	}
	if a.graph.StackSize = deepest; deepest > maxDepth {
		a.fail("the stack grows past %d values", maxDepth)
	}
	a.leave(b, before, s)
	if b.Handler != nil && len(b.Nodes) > 0 {
		a.raise(b, lowest)
	}
}

// bareCells returns how many cells the MAKE_CLOSURE at b.Nodes[i] pops one by
// one: as many as the code object just loaded has free variables.
func (a *analyzer) bareCells(b *Block, i int) int {
	if i == 0 || !a.release.Has(versions.BareCells) {
		return 0
	}
	if child, ok := a.graph.ConstOf(&b.Nodes[i-1]).(*code.Code); ok {
		return len(child.FreeVars)
	}
	return 0
}

// leave follows the ways out of b, given the states before and after its last node.
func (a *analyzer) leave(b *Block, before, after state) {
	n := b.Last()
	if n == nil {
		a.fallThrough(b, after)
		return
	}
	taken := before
	if n.Op.Jump != versions.NoJump {
		pops, pushes := n.Op.JumpStack(n.Arg)
		taken.depth += pushes - pops
	}
	if a.stacks != nil && a.unwind(b, n, taken, after) {
		return
	}
	if n.Op.FallsThrough() {
		a.fallThrough(b, after)
	}
	if n.Op.Flow == versions.FlowBranch || n.Op.Flow == versions.FlowJump {
		a.follow(b, n.Target, EdgeJump, taken)
	}
}

func (a *analyzer) fallThrough(b *Block, s state) {
	if b.Index+1 == len(a.graph.Blocks) {
		a.fail("control runs off the end of the bytecode")
		return
	}
	a.follow(b, a.graph.Blocks[b.Index+1], EdgeNext, s)
}

func (a *analyzer) raise(b *Block, lowest int) {
	h := b.Handler
	b.Succs = append(b.Succs, Edge{h.Target, EdgeException})
	if a.stacks != nil { // its SETUP_* has reached the target
		return
	}
	if h.Depth == InferDepth {
		h.Depth = lowest
	}
	s := state{depth: h.Depth + a.release.ExceptionSlots()}
	if h.Lasti {
		s.depth++
	}
	a.reach(h.Target, s)
}

func (a *analyzer) follow(from, to *Block, kind EdgeKind, s state) {
	from.Succs = append(from.Succs, Edge{to, kind})
	if a.stacks != nil && a.stacks[to.Index].finally != nil {
		a.enterFinally(a.stacks[to.Index].finally, s)
		return
	}
	a.reach(to, s)
}

// reach queues a block, or checks the state against the one that it was queued with.
func (a *analyzer) reach(b *Block, s state) {
	switch {
	case !b.Reachable():
		b.Depth, a.work = s.depth, append(a.work, b)
		a.graph.StackSize = max(a.graph.StackSize, s.depth)
		if a.stacks != nil {
			a.stacks[b.Index].entry = s.frame
		}
	case b.Depth != s.depth:
		a.fail("the stack holds %d values on this way to the next block, but %d on another", s.depth, b.Depth)
	case a.stacks != nil && a.stacks[b.Index].entry != s.frame:
		a.fail("other loops and try blocks are open on this way to the next block than on another")
	}
}

func (g *Graph) linkPreds() {
	g.scratch.counts = zeroed(g.scratch.counts, len(g.Blocks))
	counts := g.scratch.counts
	total := 0
	for _, b := range g.Blocks {
		total += len(b.Succs)
		for _, e := range b.Succs {
			counts[e.To.Index]++
		}
	}
	g.scratch.preds = zeroed(g.scratch.preds, total)
	preds := g.scratch.preds
	for i, b := range g.Blocks {
		b.Preds, preds = preds[:0:counts[i]], preds[counts[i]:]
	}
	for _, b := range g.Blocks {
		for _, e := range b.Succs {
			if known := e.To.Preds; len(known) == 0 || known[len(known)-1] != b {
				e.To.Preds = append(e.To.Preds, b)
			}
		}
	}
}
