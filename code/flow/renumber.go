package flow

import (
	"cmp"
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// Prune drops the constants and names that no node refers to, and returns how
// many of each. It keeps the first constant, which may be the docstring.
func (g *Graph) Prune() (consts, names int) {
	c := g.Code
	consts, names = len(c.Consts), len(c.Names)
	c.Consts, c.Names = prune(g, versions.ArgConst, c.Consts, 1), prune(g, versions.ArgName, c.Names, 0)
	g.pools = pools{}
	return consts - len(c.Consts), names - len(c.Names)
}

func prune[T any](g *Graph, kind versions.ArgKind, pool []T, keep int) []T {
	used := make([]bool, len(pool))
	for n := range g.Nodes() {
		if n.Op.Arg == kind && n.Operand() < len(pool) {
			used[n.Operand()] = true
		}
	}
	places, kept := make([]int, len(pool)), pool[:0]
	for i, entry := range pool {
		if places[i] = len(kept); used[i] || i < keep {
			kept = append(kept, entry)
		}
	}
	if len(kept) < len(pool) {
		g.renumber(kind, places)
	}
	return kept
}

func (g *Graph) renumber(kind versions.ArgKind, places []int) {
	for n := range g.Nodes() {
		if n.Op.Arg == kind && n.Operand() < len(places) {
			n.Arg = n.Op.Argument(places[n.Operand()], n.Op.Flags(n.Arg))
		}
	}
}

// orderVariables puts locals before cells before free variables, where they share
// one list: the interpreter finds each group by counting.
func (g *Graph) orderVariables() {
	c := g.Code
	rank := func(kind byte) int {
		return slices.IndexFunc([]byte{code.KindLocal, code.KindCell, code.KindFree}, func(k byte) bool { return kind&k != 0 })
	}
	byRank := func(a, b byte) int { return cmp.Compare(rank(a), rank(b)) }
	kinds, names := c.LocalsPlusKinds, c.LocalsPlusNames
	if len(kinds) != len(names) || slices.IsSortedFunc(kinds, byRank) {
		return
	}
	order, places := make([]int, len(kinds)), make([]int, len(kinds))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return byRank(kinds[a], kinds[b]) })
	c.LocalsPlusKinds, c.LocalsPlusNames = make([]byte, len(kinds)), make([]string, len(names))
	for place, old := range order {
		c.LocalsPlusKinds[place], c.LocalsPlusNames[place], places[old] = kinds[old], names[old], place
	}
	g.SplitPairs() // a variable may move out of a pair's reach
	g.renumber(versions.ArgLocal, places)
	g.renumber(versions.ArgFree, places)
	g.FusePairs()
	g.pools = pools{}
}
