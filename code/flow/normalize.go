package flow

import (
	"slices"

	"github.com/pycparse/pycparse/versions"
)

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
