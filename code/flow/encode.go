package flow

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// Encode analyses the graph and returns it as a new code object. Its stack size
// is what the graph needs, or that of [Graph.Code] if that is larger.
//
// The graph is left as the result would decode: jumps have the opcodes for their
// direction, and nodes their new offsets.
func (g *Graph) Encode() (*code.Code, error) {
	if err := g.Analyze(); err != nil {
		return nil, err
	}
	blocks := len(g.Blocks)
	c, err := g.EncodeUnchecked()
	if err != nil {
		return nil, err
	}
	if c.Release.Has(versions.StackSize) {
		c.StackSize = max(c.StackSize, g.StackSize)
	}
	if len(g.Blocks) != blocks { // a jump had to be rerouted
		err = g.Analyze()
	}
	return c, err
}

// EncodeUnchecked is like [Graph.Encode] for a graph that may not pass
// [Graph.Analyze]. The stack size is that of [Graph.Code].
func (g *Graph) EncodeUnchecked() (*code.Code, error) {
	g.orderVariables()
	if err := g.normalize(); err != nil {
		return nil, err
	}
	if err := g.directJumps(); err != nil {
		return nil, err
	}
	l := layOut(g)
	c := copyOf(g.Code)
	var err error
	if c.Bytecode, err = g.bytecode(&l); err != nil {
		return nil, err
	}
	c.SetSpans(g.spans(len(l.prefixes), len(c.Bytecode)))
	if c.Release.Has(versions.ExceptionTable) {
		c.SetExceptionRanges(g.exceptionRanges(&l))
	}
	return c, nil
}

func (g *Graph) bytecode(l *layout) ([]byte, error) {
	r := g.Code.Release
	wordcode, prefix := r.Has(versions.Wordcode), r.Find(versions.ExtendedArg)
	bytecode := make([]byte, l.offsets[len(l.prefixes)]) // zeroed, as caches are
	put := func(at int, op *versions.Opcode, arg uint32) int {
		bytecode[at] = op.Number
		if wordcode || op.HasArg {
			bytecode[at+1] = byte(arg)
		}
		if !wordcode && op.HasArg {
			bytecode[at+2] = byte(arg >> 8)
		}
		return at + sizeOf(r, op)
	}
	i := 0
	for n := range g.Nodes() {
		if n.Op.Jump != versions.NoJump {
			n.Arg = l.jumpArg(r, n, i)
		}
		if l.prefixes[i] > 0 && prefix == nil {
			return nil, errorAt(n.Offset, "%s has no EXTENDED_ARG, which %s %d needs", r, n.Op, n.Arg)
		}
		at := int(l.offsets[i])
		n.Offset = at
		for k := int(l.prefixes[i]); k > 0; k-- {
			at = put(at, prefix, n.Arg>>(k*r.PrefixBits()))
		}
		put(at, n.Op, n.Arg)
		i++
	}
	return bytecode, nil
}

func (g *Graph) exceptionRanges(l *layout) []code.ExceptionRange {
	var ranges []code.ExceptionRange
	var open *Handler // of the last range, if nothing has come since
	for _, b := range g.Blocks {
		h := b.Handler
		if len(b.Nodes) == 0 {
			continue
		}
		end := int(l.offsets[int(l.firsts[b.Index])+len(b.Nodes)])
		switch {
		case h == nil:
		case open != nil && *open == *h:
			ranges[len(ranges)-1].End = end
		default:
			ranges = append(ranges, code.ExceptionRange{
				Start: l.offsetOf(b), End: end, Target: l.offsetOf(h.Target), Depth: max(h.Depth, 0), Lasti: h.Lasti,
			})
		}
		open = h
	}
	return ranges
}

// normalize numbers the blocks, splits them after each node that ends one, and
// checks that all that they refer to is in the graph.
func (g *Graph) normalize() error {
	g.splitBlocks()
	for i, b := range g.Blocks {
		b.Index = i
	}
	r := g.Code.Release
	has := func(b *Block) bool { return b != nil && uint(b.Index) < uint(len(g.Blocks)) && g.Blocks[b.Index] == b }
	for _, b := range g.Blocks {
		for i := range b.Nodes {
			switch n := &b.Nodes[i]; {
			case n.Op == nil || r.Op(n.Op.Number) != n.Op:
				return errorAt(n.Offset, "the opcode %v is not one of %s", n.Op, r)
			case n.Op.Jump != versions.NoJump && !has(n.Target):
				return errorAt(n.Offset, "the target of %s is not in the graph", n.Op)
			}
		}
		if b.Handler != nil && len(b.Nodes) > 0 && r.Has(versions.ExceptionTable) && !has(b.Handler.Target) {
			return errorAt(b.Nodes[0].Offset, "the exception handler is not in the graph")
		}
	}
	return nil
}

func (g *Graph) splitBlocks() {
	firstEnd := func(b *Block) int {
		for i := range max(len(b.Nodes)-1, 0) {
			if op := b.Nodes[i].Op; op != nil && endsBlock(op) {
				return i + 1
			}
		}
		return 0
	}
	first := slices.IndexFunc(g.Blocks, func(b *Block) bool { return firstEnd(b) > 0 })
	if first < 0 {
		return
	}
	blocks := slices.Clone(g.Blocks[:first])
	for _, b := range g.Blocks[first:] {
		for end := firstEnd(b); end > 0; end = firstEnd(b) {
			rest := &Block{Nodes: b.Nodes[end:], Handler: b.Handler}
			b.Nodes = b.Nodes[:end:end]
			blocks, b = append(blocks, b), rest
		}
		blocks = append(blocks, b)
	}
	g.Blocks = blocks
}

// directJumps gives each relative jump an opcode that can reach its target.
func (g *Graph) directJumps() error {
	var detours map[*Block][]*Block
	for _, b := range g.Blocks {
		n := b.Last()
		if n == nil || n.Op.Jump == versions.NoJump || n.Op.Jump == versions.JumpAbsolute || n.Op.Flow == versions.FlowNext {
			continue
		}
		backward := n.Target.Index <= b.Index
		switch {
		case backward == (n.Op.Jump == versions.JumpBackward):
		case !backward && g.onlyEmptyBetween(b, n.Target): // a backward jump of no distance
		case n.Op.Reversed != nil:
			n.Op = n.Op.Reversed
		case isTest(n.Op) && b.Index+1 < len(g.Blocks):
			if detours == nil {
				detours = map[*Block][]*Block{}
			}
			detours[b] = g.detour(b, n)
		default:
			return errorAt(n.Offset, "%s can only go forward", n.Op)
		}
	}
	if detours == nil {
		return nil
	}
	var blocks []*Block
	for _, b := range g.Blocks {
		blocks = append(append(blocks, b), detours[b]...)
	}
	g.Blocks = blocks
	return g.normalize()
}

func (g *Graph) onlyEmptyBetween(from, to *Block) bool {
	return !slices.ContainsFunc(g.Blocks[from.Index+1:to.Index], func(b *Block) bool { return len(b.Nodes) > 0 })
}

// isTest reports whether an opcode branches on a value, and cares nothing for what is at its target.
func isTest(op *versions.Opcode) bool {
	return versions.PopJumpIfTrue <= op.Meaning && op.Meaning <= versions.JumpIfFalse
}

// detour returns the blocks to put after b so that n, a test that can only go
// forward, gets back to its target by way of a plain jump.
func (g *Graph) detour(b *Block, n *Node) []*Block {
	r := g.Code.Release
	jump := func(op *versions.Opcode, to *Block) *Block {
		return &Block{Nodes: []Node{{Op: op, Offset: n.Offset, Target: to, Position: n.Position}}, Handler: b.Handler}
	}
	forward, next := r.Find(versions.Jump), g.Blocks[b.Index+1]
	back := jump(forward.Reversed, n.Target)
	if opposite := r.Find(n.Op.Meaning.Opposite()); opposite != nil {
		n.Op, n.Target = opposite, next
		return []*Block{back}
	}
	n.Target = back
	return []*Block{jump(forward, next), back}
}
