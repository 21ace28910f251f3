package opt

import (
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// fold replaces each operation on constants with its result.
//
//	b = 5 + 3   →   b = 8
func fold(u *unit) (changes int) {
	// Some reads of constants cannot be replaced alone: half a superinstruction, or a value that may not be copied.
	throughVariables := u.module.runs("propagate")
	a := u.analysis()
	for _, b := range u.Blocks {
		var pure expressions
		for i := range a.notes[b.Index] {
			n, note := &b.Nodes[i], &a.notes[b.Index][i]
			reads := loadsVariable(n) || n.Op.Arg == versions.ArgLocalPair
			pure.add(n, note.pure && (throughVariables || !reads))
			nodes := pure.top()
			if len(nodes) < 2 || nodes[len(nodes)-1] != n || !u.canLoad(note.result.constant) {
				continue
			}
			for _, operand := range nodes[:len(nodes)-1] {
				u.erase(operand)
			}
			replace(n, u.load(note.result.constant))
			n.Offset = nodes[0].Offset
			pure.drop()
			pure.add(n, true)
			changes++
		}
	}
	return changes
}

// expressions follows a run of pure nodes, to tell which of them compute the value
// on top of the stack and nothing else. Those can be replaced or removed together.
type expressions struct {
	nodes []*flow.Node
	// starts has, for each slot that the run has pushed, the first of the nodes
	// that compute it; or entangled, if they also compute the slot below.
	starts []int
}

const entangled = -1

// add extends the run with the next node, or ends the run.
func (e *expressions) add(n *flow.Node, pure bool) {
	if is(n, versions.Nop) {
		return
	}
	pops, pushes := n.Op.Stack(n.Arg)
	if is(n, versions.Copy) {
		pops, pushes = 0, 1
	}
	if !pure && !is(n, versions.Pop) || pops > len(e.starts) {
		e.nodes, e.starts = e.nodes[:0], e.starts[:0]
		return
	}
	start := len(e.nodes)
	if pops > 0 {
		start = e.starts[len(e.starts)-pops]
	}
	e.nodes, e.starts = append(e.nodes, n), e.starts[:len(e.starts)-pops]
	for range pushes {
		e.starts, start = append(e.starts, start), entangled
	}
}

// top returns the nodes that compute the top of the stack, or nil.
func (e *expressions) top() []*flow.Node {
	if len(e.starts) == 0 || e.starts[len(e.starts)-1] == entangled {
		return nil
	}
	return e.nodes[e.starts[len(e.starts)-1]:]
}

// drop forgets the nodes that top returns.
func (e *expressions) drop() {
	last := len(e.starts) - 1
	e.nodes, e.starts = e.nodes[:e.starts[last]], e.starts[:last]
}
