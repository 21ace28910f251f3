package verify

import (
	"slices"

	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// sequences checks the instructions that the interpreter skips or reads without running them.
func (v *verifier) sequences(g *flow.Graph) {
	r := v.code.Release
	endFor, resume := r.Find(versions.EndFor), r.Find(versions.Resume)
	if resume == nil {
		return
	}
	for _, b := range g.Blocks {
		if !b.Reachable() {
			continue
		}
		for i := range b.Nodes {
			switch n := &b.Nodes[i]; n.Op.Meaning {
			case versions.ForIter:
				if endFor != nil && !endsLoop(g, n.Target, endFor) {
					v.report(n.Offset, "%s must go to an END_FOR and the pop after it, which it skips", n.Op)
				}
			case versions.Precall:
				if next := nodeAt(g, b, i+1); next.Op.Meaning != versions.Call || next.Arg != n.Arg {
					v.report(n.Offset, "%s must be followed by a CALL with the same argument", n.Op)
				}
			case versions.Yield:
				if nodeAt(g, b, i+1).Op != resume {
					v.report(n.Offset, "%s must be followed by %s", n.Op, resume)
				}
			}
		}
	}
}

// nodeAt returns the node that is i after the start of a block. There is one, as
// far as control falls through in an analysed graph.
func nodeAt(g *flow.Graph, b *flow.Block, i int) *flow.Node {
	for i >= len(b.Nodes) {
		i, b = i-len(b.Nodes), g.Blocks[b.Index+1]
	}
	return &b.Nodes[i]
}

func endsLoop(g *flow.Graph, b *flow.Block, endFor *versions.Opcode) bool {
	if nodeAt(g, b, 0).Op != endFor {
		return false
	}
	pops, _ := endFor.Stack(0)
	return pops == 2 || g.Code.Release.Find(versions.PopIter) != nil || nodeAt(g, b, 1).Op.Meaning == versions.Pop
}

// borrows checks that a value that LOAD_FAST_BORROW pushed is not stored in a
// variable, and that its own variable keeps it alive for as long as it is on the
// stack. It follows a value to the first instruction that uses it, within a block.
func (v *verifier) borrows(g *flow.Graph) {
	if !v.code.Release.Has(versions.BorrowedLocals) {
		return
	}
	var l lender
	for _, b := range g.Blocks {
		l.depth, l.loans = 0, l.loans[:0]
		for i := range b.Nodes {
			if n := &b.Nodes[i]; b.Reachable() && !l.step(n.Op, n.Arg) {
				v.report(n.Offset, "%s outlives a borrowed reference; load the value with LOAD_FAST", n.Op)
				return
			}
		}
	}
}

// lender follows the borrowed values on the stack through a block.
type lender struct {
	depth int
	loans []loan // bottom first
}

type loan struct{ depth, variable int }

// maxLoans bounds the work for each store; older loans are forgotten.
const maxLoans = 32

func (l *lender) step(op *versions.Opcode, arg uint32) (sound bool) {
	if op.Halves[0] != nil {
		first, second := versions.Pair(arg)
		return l.step(op.Halves[0], first) && l.step(op.Halves[1], second)
	}
	pops, pushes := op.Stack(arg)
	held := len(l.loans)
	for l.depth -= pops; len(l.loans) > 0 && l.loans[len(l.loans)-1].depth >= l.depth; {
		l.loans = l.loans[:len(l.loans)-1]
	}
	if op.Borrows {
		l.loans = append(l.loans, loan{l.depth, int(arg)})
	}
	l.depth += pushes
	if op.Meaning != versions.StoreFast && op.Meaning != versions.DeleteFast {
		return true
	}
	recent := l.loans[max(len(l.loans)-maxLoans, 0):]
	return held == len(l.loans) && !slices.ContainsFunc(recent, func(each loan) bool { return each.variable == int(arg) })
}
