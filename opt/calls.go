package opt

import (
	"slices"

	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// A place is where a node is.
type place struct {
	block *flow.Block
	index int
}

func (p place) node() *flow.Node { return &p.block.Nodes[p.index] }

// A call is one of a global name, with positional arguments only.
type call struct {
	place
	name      string
	arguments int
	callee    place
	// scaffold is all that serves the call but the call itself and its
	// arguments: the load of the callee, its NULL and PRECALL.
	scaffold []*flow.Node
}

// A pending is a global or a NULL that still lies on the stack where it was pushed.
type pending struct {
	place
	slot int
	// reach is the last block that a jump since then goes to. Until then, not every way is seen.
	reach int
}

// calls returns the unit's calls of global names, inner ones before outer.
func (u *unit) calls() (calls []call) {
	var open []pending // by slot
	for _, b := range u.Blocks {
		open = slices.DeleteFunc(open, func(p pending) bool { return !p.flowsInto(b) })
		depth := b.Depth
		for i := range b.Nodes {
			n := &b.Nodes[i]
			pops, pushes := n.Op.Stack(n.Arg)
			if is(n, versions.Precall) {
				continue
			}
			depth -= pops
			taken := len(open)
			for taken > 0 && open[taken-1].slot >= depth {
				taken--
			}
			if c, ok := u.callAt(place{b, i}, depth, open[taken:]); ok {
				calls = append(calls, c)
			}
			if open = open[:taken]; !hasExactStack(n) || !b.Reachable() {
				open = open[:0]
			} else if loadsGlobal(n) || is(n, versions.PushNull) {
				open = append(open, pending{place{b, i}, depth, b.Index})
			}
			depth += pushes
		}
		if target := b.Last().Target; target != nil {
			for i := range open {
				open[i].reach = max(open[i].reach, target.Index)
			}
			if target.Index <= b.Index {
				open = open[:0]
			}
		}
	}
	return calls
}

// flowsInto reports whether every way into b has passed p, with the same handler.
func (p pending) flowsInto(b *flow.Block) bool {
	return b.Handler == p.block.Handler && b.Depth > p.slot && !slices.ContainsFunc(b.Preds, func(pred *flow.Block) bool {
		return pred.Index < p.block.Index || pred.Index >= b.Index
	})
}

// callAt returns the call at a place, given the pending values that it takes from the slot base up.
func (u *unit) callAt(at place, base int, taken []pending) (call, bool) {
	n := at.node()
	c := call{place: at, arguments: n.Operand()}
	if !is(n, versions.Call) || !u.release.Has(versions.Wordcode) && c.arguments > 0xff {
		return c, false
	}
	before := at.block.Nodes[:at.index]
	if u.release.Find(versions.Precall) != nil {
		if len(before) == 0 || !is(&before[len(before)-1], versions.Precall) {
			return c, false
		}
		c.scaffold, before = append(c.scaffold, &before[len(before)-1]), before[:len(before)-1]
	}
	if len(before) > 0 && is(&before[len(before)-1], versions.KeywordNames) {
		return c, false
	}
	pops, _ := n.Op.Stack(n.Arg)
	slot, firstArgument, loads := base, base+pops-c.arguments, 0
	for _, p := range taken {
		if p.slot != slot || slot == firstArgument || p.reach > at.block.Index {
			break
		}
		_, pushes := p.node().Op.Stack(p.node().Arg)
		if slot, c.scaffold = slot+pushes, append(c.scaffold, p.node()); loadsGlobal(p.node()) {
			c.name, c.callee = u.NameOf(p.node()), p.place
			loads++
		}
	}
	return c, slot == firstArgument && loads == 1
}

// dismantle erases a call and its scaffold, which leaves its arguments on the stack.
func (u *unit) dismantle(c call) {
	for _, n := range c.scaffold {
		u.erase(n)
	}
	u.erase(c.node())
}
