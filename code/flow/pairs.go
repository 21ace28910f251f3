package flow

import (
	"slices"

	"github.com/pycparse/pycparse/versions"
)

// SplitPairs replaces each superinstruction, such as LOAD_FAST_LOAD_FAST, with its
// two halves. Both keep its offset and position.
func (g *Graph) SplitPairs() {
	for _, b := range g.Blocks {
		pairs := 0
		for i := range b.Nodes {
			if op := b.Nodes[i].Op; op != nil && op.Halves[0] != nil {
				pairs++
			}
		}
		if pairs == 0 {
			continue
		}
		nodes := make([]Node, 0, len(b.Nodes)+pairs)
		for _, n := range b.Nodes {
			if n.Op != nil && n.Op.Halves[0] != nil {
				first := n
				first.Arg, n.Arg = versions.Pair(n.Arg)
				first.Op, n.Op, n.Spelling = n.Op.Halves[0], n.Op.Halves[1], nil
				nodes = append(nodes, first)
			}
			nodes = append(nodes, n)
		}
		b.Nodes = nodes
	}
}

// FusePairs joins neighbours into superinstructions where the release has them,
// by CPython's rule: both variables are among the first sixteen, and no line
// starts between them.
func (g *Graph) FusePairs() {
	pairs := g.Code.Release.Pairs()
	if len(pairs) == 0 {
		return
	}
	fused := func(a, b *Node) *versions.Opcode {
		sameLine := a.Position.Line == b.Position.Line || a.Position.Line < 0 || b.Position.Line < 0
		if a.Op == nil || a.Op.Arg != versions.ArgLocal || !sameLine || (a.Arg|b.Arg)>>versions.PairBits != 0 {
			return nil
		}
		halves := [2]*versions.Opcode{a.Op, b.Op}
		if i := slices.IndexFunc(pairs, func(op *versions.Opcode) bool { return op.Halves == halves }); i >= 0 {
			return pairs[i]
		}
		return nil
	}
	for _, b := range g.Blocks {
		nodes := b.Nodes[:0]
		for i := 0; i < len(b.Nodes); i++ {
			n := b.Nodes[i]
			if i+1 < len(b.Nodes) {
				if op := fused(&n, &b.Nodes[i+1]); op != nil {
					i++
					n.Op, n.Arg = op, n.Arg<<versions.PairBits|b.Nodes[i].Arg
				}
			}
			nodes = append(nodes, n)
		}
		b.Nodes = nodes
	}
}
