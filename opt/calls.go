package opt

import (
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
	// A jump is noted only in the top value, and handed down when that leaves the stack.
	reach int
}

// calls returns the unit's calls of global names, inner ones before outer.
func (u *unit) calls() (calls []call) {
	var open []pending // by slot
	for _, b := range u.Blocks {
		first, last := b.Index, -1 // of the blocks that lead here
		for _, pred := range b.Preds {
			first, last = min(first, pred.Index), max(last, pred.Index)
		}
		// A value stays if every way into b has passed it, with the same handler.
		open = open[:keep(open, func(p pending) bool {
			return b.Handler == p.block.Handler && b.Depth > p.slot && p.block.Index <= first && last < b.Index
		})]
		depth := b.Depth
		for i := range b.Nodes {
			n := &b.Nodes[i]
			pops, pushes := n.Op.Stack(n.Arg)
			if is(n, versions.Precall) {
				continue
			}
			depth -= pops
			taken := keep(open, func(p pending) bool { return p.slot < depth })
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
		if target := b.Last().Target; target != nil && len(open) > 0 {
			open[len(open)-1].reach = max(open[len(open)-1].reach, target.Index)
			if target.Index <= b.Index {
				open = open[:0]
			}
		}
	}
	return calls
}

// keep returns how many pending values there are up to the last that stays. It brings the reach of the others up to date.
func keep(open []pending, stays func(pending) bool) int {
	n := len(open)
	for ; n > 0 && !stays(open[n-1]); n-- {
		if n > 1 {
			open[n-2].reach = max(open[n-2].reach, open[n-1].reach)
		}
	}
	return n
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
