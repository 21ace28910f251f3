package opt

import (
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// rewriteBool tests a value's truth without looking up and calling the builtin.
//
//	bool(x)   →   not not x
func rewriteBool(u *unit) (changes int) {
	if !u.seesGlobals() || u.module.globals.assignments["bool"] > 0 {
		return 0
	}
	conversion := []flow.Node{{Op: u.release.Find(versions.ToBool)}}
	if !u.release.Has(versions.BoolJumps) {
		not, _ := u.release.FindOperator(versions.Not)
		conversion = []flow.Node{{Op: not}, {Op: not}}
	}
	insertions := map[*flow.Node][]*flow.Block{}
	for _, c := range u.calls() {
		if c.name != "bool" || c.arguments != 1 {
			continue
		}
		u.dismantle(c)
		changes++
		if rest := c.block.Nodes[c.index+1:]; len(rest) == 0 || !u.convertsToBool(&rest[0]) {
			insertions[c.node()] = []*flow.Block{{Nodes: append([]flow.Node(nil), conversion...)}}
		}
	}
	u.splice(insertions)
	return changes
}

// convertsToBool reports whether n uses nothing of its operand but its truth.
func (u *unit) convertsToBool(n *flow.Node) bool {
	if u.release.Has(versions.BoolJumps) {
		return is(n, versions.ToBool)
	}
	return is(n, versions.PopJumpIfTrue, versions.PopJumpIfFalse) || n.Operator() == versions.Not
}
