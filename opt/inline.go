package opt

import (
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// maxInlined is the most instructions that a function may have to be inlined.
const maxInlined = 40

// inline replaces calls of the script's small functions with their bodies.
// [removeUnused] then removes the functions that are no longer called.
//
//	def add_five(n): return n + 5
//	b = add_five(5)                 →   b = 5 + 5
func inline(u *unit) (changes int) {
	g := u.module.globals
	if !u.seesGlobals() || g.watchesFrames {
		return 0
	}
	a := u.analysis()
	insertions := map[*flow.Node][]*flow.Block{}
	owning := map[*flow.Block]bool{}
	for _, c := range u.calls() {
		// A quiet load finds the function already defined.
		d, notes := g.definitions[c.name], a.notes[c.callee.block.Index]
		if d == nil || a.notes[c.block.Index] == nil || !notes[c.callee.index].quiet || !d.inlinable() {
			continue
		}
		e := expansion{caller: u, call: c, definition: d}
		if !e.bind(a.notes[c.block.Index]) {
			continue
		}
		insertions[c.node()] = e.expand()
		changes++
		for i := c.callee.block.Index; i <= c.block.Index && e.stacked > 0; i++ {
			owning[u.Blocks[i]] = true
		}
	}
	// An argument that was lent to a call may now be kept, and outlive the variable that it came from.
	for b := range owning {
		for i, n := range b.Nodes {
			b.Nodes[i] = owned(u, n)
		}
	}
	u.splice(insertions)
	return changes
}

// inlinable reports whether the function, once optimized, is small and needs no frame of its own.
func (d *definition) inlinable() bool {
	if !d.judged {
		d.judged = true // Until the verdict, a recursive call finds it not inlinable.
		d.function.optimize()
		d.small = d.function.needsNoFrame()
	}
	return d.small
}

func (u *unit) needsNoFrame() bool {
	c := u.Code
	if u.err != nil || !u.isFunction() || c.Flags.Resumable() || c.ParameterCount() != c.ArgCount || len(c.Cells())+len(c.Frees()) > 0 {
		return false
	}
	size := 0
	for _, b := range u.Blocks {
		notes := u.analysis().notes[b.Index]
		if size += len(b.Nodes); size > maxInlined || b.Handler != nil {
			return false
		}
		depth := b.Depth
		for i := range notes {
			n := &b.Nodes[i]
			pops, pushes := n.Op.Stack(n.Arg)
			depth += pushes - pops
			switch {
			case !canInline(n),
				n.Target != nil && n.Target.Index <= b.Index,
				is(n, versions.Return, versions.ReturnConst) && depth != 0,
				n.Op.Arg == versions.ArgConst && !u.module.mayAdd(u.ConstOf(n)),
				is(n, versions.LoadFast, versions.LoadFastCheck) && !notes[i].quiet,
				// Inlining only leaves is what makes the pass come to an end.
				loadsGlobal(n) && u.module.globals.definitions[u.NameOf(n)] != nil:
				return false
			}
		}
		if notes == nil && b.Reachable() {
			return false
		}
	}
	return true
}

// canInline reports whether n does the same in any frame.
func canInline(n *flow.Node) bool {
	switch n.Op.Meaning {
	case versions.Nop, versions.NotTaken, versions.Resume, versions.Jump, versions.Return, versions.ReturnConst,
		versions.Pop, versions.Copy, versions.CopyMany, versions.Swap, versions.Rotate, versions.PushNull,
		versions.LoadConst, versions.LoadSmallInt, versions.LoadCommonConstant, versions.LoadAssertionError,
		versions.LoadFast, versions.LoadFastCheck, versions.StoreFast, versions.LoadGlobal, versions.StoreGlobal,
		versions.LoadAttr, versions.StoreAttr, versions.LoadMethod, versions.StoreSubscript, versions.LoadSlice, versions.ToBool,
		versions.BuildTuple, versions.BuildList, versions.BuildSet, versions.BuildMap, versions.BuildConstKeyMap,
		versions.BuildSlice, versions.BuildString, versions.ListExtend, versions.UnpackSequence,
		versions.FormatValue, versions.FormatSimple, versions.FormatWithSpec, versions.ConvertValue,
		versions.Call, versions.CallKeywords, versions.CallMethod, versions.Precall, versions.KeywordNames:
		return true
	case versions.Raise:
		return n.Operand() > 0
	}
	return isTest(n) || n.Operator() != versions.NoOperator
}
