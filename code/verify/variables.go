package verify

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// fields checks that the signature and the variables agree.
func (v *verifier) fields() {
	c := v.code
	if min(c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount, c.NLocals, c.StackSize) < 0 {
		v.report(Whole, "a count of parameters, variables or stack slots is negative")
		return
	}
	if c.PosOnlyArgCount > c.ArgCount {
		v.report(Whole, "%d of %d positional parameters are positional-only", c.PosOnlyArgCount, c.ArgCount)
	}
	locals := c.NLocals
	if c.Release.Has(versions.LocalsPlus) {
		if len(c.LocalsPlusKinds) != len(c.LocalsPlusNames) {
			v.report(Whole, "%d variables have %d kinds", len(c.LocalsPlusNames), len(c.LocalsPlusKinds))
		}
		locals = len(c.Locals())
		if first := slices.IndexFunc(c.LocalsPlusKinds, isFree); first >= 0 && first+len(c.Frees()) != len(c.LocalsPlusKinds) {
			v.report(Whole, "the free variables do not come last")
		}
	}
	if n := c.ParameterCount(); n > locals {
		v.report(Whole, "%d parameters do not fit in %d local variables", n, locals)
	}
}

func isFree(kind byte) bool { return kind&code.KindFree != 0 }

// variableSet has a bit for each of the first 64 variables. CPython's compiler
// follows no more than those from block to block either.
type variableSet uint64

func bit(index int) variableSet { return 1 << uint(index) }

// bindings checks, where the interpreter does not, that no variable is read
// before it is bound: a cell until MAKE_CELL or COPY_FREE_VARS, and with
// UncheckedLocals a local until it is stored.
func (v *verifier) bindings(g *flow.Graph) {
	c := v.code
	if !c.Release.Has(versions.LocalsPlus) || c.Release.Find(versions.CopyFreeVars) == nil {
		return
	}
	b := binder{code: c, unchecked: c.Release.Has(versions.UncheckedLocals)}
	var entry variableSet
	given := c.ParameterCount()
	for i, kind := range c.LocalsPlusKinds {
		if i >= given || kind&code.KindCell != 0 {
			entry |= bit(i)
		}
		if kind&code.KindFree != 0 {
			b.frees |= bit(i)
		}
		if kind&(code.KindCell|code.KindFree) != 0 {
			b.cells |= bit(i)
		}
	}
	// A block is visited again only when its set grows, so at most 65 times.
	type state struct {
		unbound         variableSet
		reached, queued bool
	}
	states := make([]state, len(g.Blocks))
	states[0] = state{entry, true, true}
	for work := append(make([]*flow.Block, 0, 16), g.Blocks[0]); len(work) > 0; {
		block := work[len(work)-1]
		work, states[block.Index].queued = work[:len(work)-1], false
		b.unbound, b.anywhere = states[block.Index].unbound, 0
		for i := range block.Nodes {
			if n := &block.Nodes[i]; !b.step(n.Op, n.Arg) {
				v.report(n.Offset, "%s reads %q, which may be unbound there", n.Op, c.LocalsPlusNames[b.culprit])
				return
			}
		}
		for _, e := range block.Succs {
			s, unbound := &states[e.To.Index], b.unbound
			if e.Kind == flow.EdgeException {
				unbound = b.anywhere
			}
			if (!s.reached || unbound&^s.unbound != 0) && !s.queued {
				work, s.queued = append(work, e.To), true
			}
			s.unbound, s.reached = s.unbound|unbound, true
		}
	}
}

// binder follows the variables that may be unbound through a block.
type binder struct {
	code         *code.Code
	unchecked    bool
	frees, cells variableSet // cells includes frees
	unbound      variableSet
	anywhere     variableSet // unbound before some instruction of the block that may raise
	culprit      int
}

// step applies an instruction, and reports whether what it reads is bound.
func (b *binder) step(op *versions.Opcode, arg uint32) bool {
	if !op.Meaning.Infallible() {
		b.anywhere |= b.unbound
	}
	if op.Halves[0] != nil {
		first, second := versions.Pair(arg)
		return b.step(op.Halves[0], first) && b.step(op.Halves[1], second)
	}
	i := op.Operand(arg)
	switch op.Meaning {
	case versions.StoreFast, versions.MakeCell, versions.LoadFastCheck:
		b.unbound &^= bit(i)
	case versions.CopyFreeVars:
		b.unbound &^= b.frees
	case versions.DeleteFast, versions.LoadFastAndClear:
		// An inlined comprehension clears a cell just to put a new one in its place.
		b.unbound |= bit(i) &^ b.cells
	default:
		if op.Arg == versions.ArgFree || op.Meaning == versions.LoadFast && b.unchecked {
			b.culprit = i
			return b.unbound&bit(i) == 0
		}
	}
	return true
}
