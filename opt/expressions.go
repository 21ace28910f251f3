package opt

import (
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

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
