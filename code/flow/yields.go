package flow

import (
	"slices"

	"github.com/pycparse/pycparse/versions"
)

// guardYields keeps a yield that an edit has put in a try block from saying that it is in none.
func (g *Graph) guardYields() {
	r := g.Code.Release
	if !r.Has(versions.ExceptionTable) || !g.Code.Flags.Resumable() {
		return
	}
	afterGuardedYield := false
	for _, b := range g.Blocks {
		for i := range b.Nodes {
			n := &b.Nodes[i]
			guardedYield := n.Op.Meaning == versions.Yield && b.Handler != nil && !isImplicit(b.Handler)
			if guardedYield || afterGuardedYield {
				n.Arg = r.Guarded(n.Op, n.Arg)
			}
			afterGuardedYield = guardedYield
		}
	}
}

// isImplicit reports whether a handler stands for no try block: it is the one that
// the compiler puts around each generator, or that of a yield from in a lambda.
func isImplicit(h *Handler) bool {
	if len(h.Target.Nodes) == 0 || h.Target.Handler != nil {
		return false
	}
	n := &h.Target.Nodes[0]
	return n.Op.Meaning == versions.CleanupThrow ||
		n.Op.Meaning == versions.Intrinsic1 && n.Operand() == slices.Index(n.Op.Choices, "INTRINSIC_STOPITERATION_ERROR")
}
