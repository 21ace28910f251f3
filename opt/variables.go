package opt

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/opt/internal/vector"
	"github.com/pycparse/pycparse/versions"
)

// variables are those that only a unit's own instructions can change: a function's
// plain locals, or the globals of a whole program that no function assigns.
type variables struct {
	kind    versions.ArgKind // of the operands that name them
	indices []int            // by operand: the variable's index in a vector, or untracked
}

const untracked = -1

func (u *unit) isScript() bool { return u == u.module.root && u.level() == wholeProgram }

func (u *unit) isFunction() bool { return u.Code.Flags&code.FlagOptimized != 0 }

func (u *unit) variables() variables {
	c := u.Code
	var v variables
	track := func(tracked bool, index int) {
		if !tracked {
			index = untracked
		}
		v.indices = append(v.indices, index)
	}
	switch {
	case u.isScript():
		v.kind = versions.ArgName
		for _, name := range c.Names {
			track(u.module.globals.onlyScriptAssigns(name), u.Name(name))
		}
	case u.isFunction() && !u.mayWriteOwnFrame():
		v.kind = versions.ArgLocal
		cells := slices.Sorted(slices.Values(c.CellVars))
		for i, name := range c.VarNames {
			_, isCell := slices.BinarySearch(cells, name)
			track(i >= c.ParameterCount() || !isCell, i)
		}
		for i, kind := range c.LocalsPlusKinds {
			track(kind&(code.KindCell|code.KindFree) == 0, i)
		}
		// A comprehension parks its variable's outer value on the stack, bound or not.
		for n := range u.Nodes() {
			if is(n, versions.LoadFastAndClear) {
				v.indices[n.Operand()] = untracked
			}
		}
	}
	return v
}

// mayWriteOwnFrame reports whether a function may assign its locals by their names:
// through f_locals or the C API, or with Python 2's exec statement.
func (u *unit) mayWriteOwnFrame() bool {
	if u.release.Find(versions.Exec) != nil {
		for n := range u.Nodes() {
			if is(n, versions.Exec) {
				return true
			}
		}
	}
	return slices.Contains(u.Code.Names, "f_locals") || slices.Contains(u.Code.Names, "pythonapi")
}

// onEntry returns the facts when the unit starts.
func (v variables) onEntry(c *code.Code) vector.Vector[fact] {
	facts := vector.Repeat(unbound(), len(v.indices))
	for i := range min(c.ParameterCount(), len(v.indices)) {
		facts = facts.With(i, object())
	}
	return facts
}

// of returns the index of the variable that n loads, stores or deletes, or untracked.
func (v variables) of(n *flow.Node) int {
	if n.Op.Arg != v.kind || len(v.indices) == 0 || v.kind == versions.ArgName && !loadsGlobal(n) && !assignsName(n) {
		return untracked
	}
	return v.indices[n.Operand()]
}

func loadsGlobal(n *flow.Node) bool { return is(n, versions.LoadName, versions.LoadGlobal) }

func loadsVariable(n *flow.Node) bool {
	return loadsGlobal(n) || is(n, versions.LoadFast, versions.LoadFastCheck)
}

func storesVariable(n *flow.Node) bool {
	return is(n, versions.StoreFast, versions.StoreName, versions.StoreGlobal)
}

func assignsName(n *flow.Node) bool {
	return is(n, versions.StoreName, versions.DeleteName, versions.StoreGlobal, versions.DeleteGlobal)
}
