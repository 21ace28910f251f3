package asm

import (
	"math"

	"github.com/pycparse/pycparse/asm/internal/pool"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// A use is an operand that refers to a pool or a variable.
type use struct {
	list    list
	index   int
	operand any
}

// usesOf returns what a node refers to. Where it cannot be put by name, the first list is inNothing.
func (l *lifter) usesOf(n *flow.Node) (uses [2]use) {
	switch c, index := l.code, n.Operand(); n.Op.Arg {
	case versions.ArgConst:
		if index < len(c.Consts) {
			uses[0] = use{inConsts, index, c.Consts[index]}
		}
	case versions.ArgName, versions.ArgLocal, versions.ArgFree:
		uses[0] = l.named(n.Op.Arg, index)
	case versions.ArgLocalPair:
		first, second := versions.Pair(n.Arg)
		if uses[1] = l.named(versions.ArgLocal, int(second)); uses[1].list != inNothing && first < 1<<versions.PairBits {
			uses[0] = l.named(versions.ArgLocal, int(first))
		}
	}
	return uses
}

// resolveNames makes the operands for the names, and room for those of the variables.
func (l *lifter) resolveNames() {
	c := l.code
	variables := len(c.LocalsPlusNames) + len(c.VarNames) + len(c.CellVars) + len(c.FreeVars)
	for _, kind := range [...]versions.ArgKind{versions.ArgLocal, versions.ArgFree} {
		l.uses[kind] = append(l.uses[kind][:0], make([]use, variables)...)
	}
	names := l.uses[versions.ArgName][:0]
	for i, name := range c.Names {
		names = append(names, use{inNames, i, name})
	}
	l.uses[versions.ArgName] = names
}

// named returns the use of a name or a variable.
func (l *lifter) named(kind versions.ArgKind, index int) use {
	known := l.uses[kind]
	if index >= len(known) {
		return use{}
	}
	if known[index].list == inNothing {
		known[index] = l.variable(kind, index)
	}
	return known[index]
}

func (l *lifter) variable(kind versions.ArgKind, index int) use {
	c := l.code
	name, ok := c.Variable(kind, index)
	if !ok {
		return use{}
	}
	want := inCells
	switch {
	case (l.scoping.unified || kind != versions.ArgFree) && index < len(l.locals):
		want = inLocals
	case l.scoping.unified && index >= len(c.LocalsPlusNames)-len(l.Frees), !l.scoping.unified && index >= len(l.Cells):
		want = inFrees
	}
	var operand any = name
	found, _ := l.scoping.resolve(kind, operand)
	if found.list != want {
		operand = Free(name)
		found, _ = l.scoping.resolve(kind, operand)
	}
	if found.list != want {
		return use{}
	}
	return use{want, index, operand}
}

// plan works out which operands must be pinned to keep the order of the pools.
func (l *lifter) plan(hasDoc bool) {
	order := &l.order
	for i := range order {
		order[i] = order[i][:0]
	}
	for n := range l.graph.Nodes() {
		if uses := l.usesOf(n); uses[0].list != inNothing {
			for _, u := range uses {
				if u.list != inNothing {
					order[u.list] = append(order[u.list], u.index)
				}
			}
		}
	}
	if len(l.Locals) > 0 {
		slots := indexOf(l.locals)
		for _, name := range l.Locals {
			order[inLocals] = append(order[inLocals], slots[name.(string)])
		}
	}
	var keyer code.Keyer
	l.keys = l.keys[:0]
	for _, v := range l.code.Consts {
		l.keys = append(l.keys, keyOf(&keyer, v, l.Release))
	}
	reserved := 0
	if hasDoc {
		reserved = 1
	}
	l.constPlan.Reset(l.keys, reserved, order[inConsts])
	l.namePlan.Reset(l.code.Names, 0, order[inNames])
	l.localPlan.Reset(l.locals, len(l.Params), order[inLocals])
}

func (l *lifter) pinned(u use) any {
	pin := pool.NoPin
	switch {
	case !l.exact:
	case u.list == inConsts:
		pin = l.constPlan.Pin(u.index)
	case u.list == inNames:
		pin = l.namePlan.Pin(u.index)
	case u.list == inLocals:
		pin = l.localPlan.Pin(u.index)
	}
	if pin != pool.NoPin {
		return Pinned{u.operand, pin}
	}
	return u.operand
}

func (l *lifter) keepUnused() {
	if len(l.Locals) > 0 {
		slots := indexOf(l.locals)
		for i, name := range l.Locals {
			l.Locals[i] = l.pinned(use{inLocals, slots[name.(string)], name})
		}
	}
	for _, slot := range l.localPlan.Unused {
		l.Locals = append(l.Locals, l.pinned(use{inLocals, slot, l.locals[slot]}))
	}
	for _, slot := range l.namePlan.Unused {
		l.Names = append(l.Names, l.pinned(use{inNames, slot, l.code.Names[slot]}))
	}
	for _, slot := range l.constPlan.Unused {
		l.Consts = append(l.Consts, l.pinned(use{inConsts, slot, l.code.Consts[slot]}))
	}
}

func (l *lifter) appendOperands(n *flow.Node) {
	op, first := n.Op, len(l.args)
	flags, spelled := op.Flags(n.Arg), false
	switch operand := n.Operand(); {
	case op.Jump != versions.NoJump:
		l.args, spelled = append(l.args, l.labels[n.Target.Index]), true
	case !op.HasArg:
		spelled = (n.Arg == 0 || !l.exact) && op.Meaning != versions.Cache
	case op.Meaning == versions.CopyFreeVars && operand == len(l.Frees):
		spelled = true
	case op.Meaning == versions.LoadSmallInt && n.Arg > math.MaxUint8: // as a number, it would become a LOAD_CONST
	case op.Arg == versions.ArgNumber, op.Arg == versions.ArgNone:
		l.args, spelled = append(l.args, int(n.Arg)), true
	case op.Arg == versions.ArgFlags:
		l.args, flags = appendFlags(l.args, op, n.Arg)
		spelled = flags == n.Arg
	case op.Arg == versions.ArgOperator, op.Arg == versions.ArgChoice:
		if operand < len(op.Choices) && op.Choices[operand] != "" {
			l.args, flags = appendFlags(append(l.args, op.Choices[operand]), op, flags)
			spelled = op.Argument(operand, flags) == n.Arg
		}
		if !spelled {
			l.args, spelled = append(l.args[:first], int(n.Arg)), true
		}
	default:
		if uses := l.usesOf(n); uses[0].list != inNothing {
			if l.args = append(l.args, l.pinned(uses[0])); uses[1].list != inNothing {
				l.args = append(l.args, l.pinned(uses[1]))
			}
			l.args, _ = appendFlags(l.args, op, flags)
			spelled = true
		}
	}
	if !spelled {
		l.args = append(l.args[:first], Raw(n.Arg))
	}
}
