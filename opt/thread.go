package opt

import (
	"slices"

	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// threadJumps sends a jump to a jump straight on, and removes a jump to the next instruction.
func threadJumps(u *unit) (changes int) {
	// Going backward, each target has already been sent to the end of its chain.
	for _, b := range slices.Backward(u.Blocks) {
		n := b.Last()
		if !b.Reachable() || !is(n, versions.Jump) && !isTest(n) || n.Target.Index <= b.Index {
			continue
		}
		if hop := &n.Target.Nodes[0]; is(hop, versions.Jump) && u.maySkip(b, n.Target) {
			if n.Target = hop.Target; is(n, versions.Jump) {
				replace(n, u.jump(b, hop.Target))
			}
			changes++
		}
		if is(n, versions.Jump) && n.Target.Index == b.Index+1 {
			u.erase(n)
			changes++
		}
	}
	return changes
}

// maySkip reports whether the forward jump that ends from may skip via, which is a jump.
func (u *unit) maySkip(from, via *flow.Block) bool {
	n, hop := from.Last(), &via.Nodes[0]
	if hop.Target.Index <= via.Index {
		// A loop lets signals in at its backward jump, which a test would not do everywhere.
		if !is(n, versions.Jump) || hop.Target.Index > from.Index || from.Handler != via.Handler {
			return false
		}
	}
	if u.level() == wholeProgram {
		return true
	}
	if u.release.Has(versions.Lnotab) {
		return !startsLine(u.Blocks[via.Index-1].Last(), hop)
	}
	return hop.Position.Line == n.Position.Line
}
