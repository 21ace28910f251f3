package opt

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// prune drops the constants and names that no instruction refers to, and in a
// whole program the local variables too.
func prune(u *unit) (changes int) {
	if u.changed {
		changes += u.replaceFirstConstant()
	} else if u.level() < wholeProgram && u.isFunction() && slices.ContainsFunc(u.Code.Consts, isCode) {
		return 0 // Programs reach an inner function's code by its index, and a few bytes are not worth moving it.
	}
	consts, names := u.Prune()
	if u.level() == wholeProgram && u.isFunction() {
		changes += u.pruneLocals()
	}
	return changes + consts + names
}

func isCode(v code.Value) bool {
	_, ok := v.(*code.Code)
	return ok
}

// replaceFirstConstant puts a used constant in the place of an unused first one,
// which pruning keeps: in a function, a string there is the docstring.
func (u *unit) replaceFirstConstant() (removed int) {
	c := u.Code
	isDocstring := func(index int) bool {
		_, text := c.Consts[index].(code.Str)
		_, bytes := c.Consts[index].(code.Bytes)
		return (text || bytes) && c.Flags&code.FlagNewLocals != 0
	}
	if len(c.Consts) == 0 || isDocstring(0) {
		return 0
	}
	first, used := len(c.Consts), false
	for n := range u.Nodes() {
		if n.Op.Arg == versions.ArgConst {
			if used = true; !isDocstring(n.Operand()) {
				first = min(first, n.Operand())
			}
		}
	}
	switch {
	case !used:
		removed, c.Consts = len(c.Consts), nil
	case first == len(c.Consts):
		c.Consts[0] = code.None
	default:
		c.Consts[0] = c.Consts[first]
		for n := range u.Nodes() {
			if n.Op.Arg == versions.ArgConst && n.Operand() == first {
				n.Arg = 0
			}
		}
	}
	return removed
}

func (u *unit) pruneLocals() (removed int) {
	c := u.Code
	names, shared := &c.VarNames, u.release.Has(versions.LocalsPlus)
	if shared {
		names = &c.LocalsPlusNames
	}
	isLocal := func(kind versions.ArgKind) bool {
		return kind == versions.ArgLocal || shared && kind == versions.ArgFree
	}
	used := make([]bool, max(len(*names), c.NLocals))
	for n := range u.Nodes() {
		if isLocal(n.Op.Arg) {
			used[n.Operand()] = true
		}
	}
	places, kinds, old := make([]int, len(used)), slices.Clone(c.LocalsPlusKinds), *names
	if len(old) < len(used) {
		return 0
	}
	*names, c.LocalsPlusKinds = nil, nil
	for i, name := range old {
		if places[i] = len(*names); used[i] || i < c.ParameterCount() || shared && kinds[i] != code.KindLocal {
			if *names = append(*names, name); shared {
				c.LocalsPlusKinds = append(c.LocalsPlusKinds, kinds[i])
			}
		}
	}
	for n := range u.Nodes() {
		if isLocal(n.Op.Arg) {
			n.Arg = uint32(places[n.Operand()])
		}
	}
	if !shared {
		c.NLocals = len(*names)
	}
	return len(old) - len(*names)
}
