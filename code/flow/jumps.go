package flow

import (
	"slices"

	"github.com/pycparse/pycparse/versions"
)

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
