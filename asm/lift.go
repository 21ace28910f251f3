package asm

import (
	"math"
	"slices"
	"strconv"

	"github.com/pycparse/pycparse/asm/internal/pool"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// Lift returns c in a form to edit, from which [Function.Build] makes an equal
// code object for as long as it is unchanged. Nested code objects are shared with c.
//
// Bytecode that is not a row of whole instructions, with jumps between them, is
// carried along unseen, and the body is empty.
func Lift(c *code.Code) *Function { return new(workspace).lift(c, true) }

// A workspace lifts one code object after another in the same memory.
type workspace struct {
	decoder flow.Decoder
	builder builder
}

// lift leaves out, unless exact, what only reproduces the layout of c.
func (w *workspace) lift(c *code.Code, exact bool) *Function {
	if g, err := w.decoder.Decode(c); err == nil {
		f := liftGraph(c, g, exact)
		if !exact || w.settle(f, c) {
			return f
		}
	}
	f := liftGraph(c, flow.New(c), true)
	w.settle(f, c)
	return f
}

// settle adds what it takes for f to build c, and reports whether it builds at all.
func (w *workspace) settle(f *Function, c *code.Code) bool {
	built, faults := w.builder.build(f)
	if len(faults) > 0 {
		return false
	}
	if built.StackSize < c.StackSize {
		f.MinStack, built.StackSize = c.StackSize, c.StackSize
	}
	f.quirks = quirksOf(built, c)
	return true
}

// A lifter holds the state of lifting one code object.
type lifter struct {
	*Function
	code    *code.Code
	graph   *flow.Graph
	exact   bool
	locals  []string
	scoping scoping
	plans   [listCount]*pool.Plan
	labels  []Label // by block, and then for the end
	args    []any   // the instructions' operands are cut from these
}

func liftGraph(c *code.Code, g *flow.Graph, exact bool) *Function {
	l := lifter{code: c, graph: g, exact: exact, locals: c.Locals()}
	l.Function = &Function{
		Release: c.Release, Name: c.Name, QualName: c.QualName, Filename: c.Filename, FirstLine: c.FirstLine,
		Flags: c.Flags, Params: paramsOf(c, l.locals), Cells: slices.Clone(c.Cells()), Frees: slices.Clone(c.Frees()), Extra: c.Extra,
	}
	hasDoc := l.declare()
	l.Flags &^= l.impliedFlags()
	if exact {
		l.plan(hasDoc)
	}
	l.label()
	l.liftBody()
	if exact {
		l.keepUnused()
	}
	return l.Function
}

// declare sets the docstring and the variables that need saying, and reports whether the first constant is spoken for.
func (l *lifter) declare() (hasDoc bool) {
	c := l.code
	l.scoping = newScoping(l.Function)
	for i, kind := range c.LocalsPlusKinds[:min(len(c.LocalsPlusKinds), len(c.LocalsPlusNames))] {
		name := c.LocalsPlusNames[i]
		if kind&code.KindHidden != 0 {
			l.Hidden = append(l.Hidden, name)
		}
		_, isCell := l.scoping.cells[name]
		_, isFree := l.scoping.frees[name]
		if kind&code.KindLocal != 0 && (isCell || isFree) && !l.scoping.declared[name] {
			l.Locals, l.scoping.declared[name] = append(l.Locals, name), true
		}
	}
	hasDoc = len(c.Consts) > 0 && (l.reservesDoc() || l.Release.Has(versions.DocstringFlag) && c.Flags&flagHasDocstring != 0)
	if hasDoc && c.Consts[0] != code.Value(code.None) {
		l.Doc = c.Consts[0]
	}
	return hasDoc && (l.Doc != nil || l.reservesDoc())
}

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
	case versions.ArgName:
		if index < len(c.Names) {
			uses[0] = use{inNames, index, c.Names[index]}
		}
	case versions.ArgLocal, versions.ArgFree:
		uses[0] = l.variable(n.Op.Arg, index)
	case versions.ArgLocalPair:
		first, second := versions.Pair(n.Arg)
		if uses[1] = l.variable(versions.ArgLocal, int(second)); uses[1].list != inNothing && first < 1<<versions.PairBits {
			uses[0] = l.variable(versions.ArgLocal, int(first))
		}
	}
	return uses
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
	var order [listCount][]int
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
	keys := make([]constKey, len(l.code.Consts))
	for i, v := range l.code.Consts {
		keys[i] = keyOf(&keyer, v, l.Release)
	}
	reserved := 0
	if hasDoc {
		reserved = 1
	}
	l.plans[inConsts] = pool.NewPlan(keys, reserved, order[inConsts])
	l.plans[inNames] = pool.NewPlan(l.code.Names, 0, order[inNames])
	l.plans[inLocals] = pool.NewPlan(l.locals, len(l.Params), order[inLocals])
}

func (l *lifter) pinned(u use) any {
	if plan := l.plans[u.list]; plan != nil {
		if pin := plan.Pin(u.index); pin != pool.NoPin {
			return Pinned{u.operand, pin}
		}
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
	for _, slot := range l.plans[inLocals].Unused {
		l.Locals = append(l.Locals, l.pinned(use{inLocals, slot, l.locals[slot]}))
	}
	for _, slot := range l.plans[inNames].Unused {
		l.Names = append(l.Names, l.pinned(use{inNames, slot, l.code.Names[slot]}))
	}
	for _, slot := range l.plans[inConsts].Unused {
		l.Consts = append(l.Consts, l.pinned(use{inConsts, slot, l.code.Consts[slot]}))
	}
}

// label names the blocks that jumps and exception ranges refer to, and sets the ranges.
func (l *lifter) label() {
	blocks := l.graph.Blocks
	const wanted = "?"
	l.labels = make([]Label, len(blocks)+1)
	for n := range l.graph.Nodes() {
		if n.Target != nil {
			l.labels[n.Target.Index] = wanted
		}
	}
	type run struct{ start, end int }
	var runs []run
	for i, b := range blocks {
		switch {
		case b.Handler == nil:
			continue
		case i > 0 && blocks[i-1].Handler == b.Handler:
			runs[len(runs)-1].end++
		default:
			runs = append(runs, run{i, i + 1})
		}
	}
	for _, r := range runs {
		l.labels[r.start], l.labels[r.end], l.labels[blocks[r.start].Handler.Target.Index] = wanted, wanted, wanted
	}
	count := 0
	for i, label := range l.labels {
		if label == wanted {
			count++
			l.labels[i] = Label("L" + strconv.Itoa(count))
		}
	}
	if len(runs) == 0 {
		return
	}
	inferred := inferableDepths(l.graph)
	for _, r := range runs {
		h := blocks[r.start].Handler
		try := Try{Start: l.labels[r.start], End: l.labels[r.end], Handler: l.labels[h.Target.Index], Lasti: h.Lasti}
		if !inferred[h] {
			try.Depth, try.HasDepth = h.Depth, true
		}
		l.Tries = append(l.Tries, try)
	}
}

func (l *lifter) liftBody() {
	count := 0
	for _, b := range l.graph.Blocks {
		count += len(b.Nodes)
	}
	instructions := make([]Instruction, 0, count)
	l.Body, l.args = make([]Item, 0, count+count/2), make([]any, 0, count)
	var previous *flow.Node
	for i, b := range l.graph.Blocks {
		l.appendLabel(i)
		for k := range b.Nodes {
			n := &b.Nodes[k]
			l.appendLines(n, previous, l.exact)
			if n.Spelling != nil && l.exact {
				for range n.Spelling.Prefixes {
					l.Body = append(l.Body, Op(l.Release.Find(versions.ExtendedArg).Name))
				}
			}
			first := len(l.args)
			l.appendOperands(n)
			instructions = append(instructions, Instruction{n.Op.Name, slices.Clip(l.args[first:]), spanOf(n.Position), n.Op})
			l.Body, previous = append(l.Body, &instructions[len(instructions)-1]), n
		}
	}
	l.appendLabel(len(l.graph.Blocks))
	if l.exact {
		l.appendRows(l.graph.TrailingLines)
	}
}

func (l *lifter) appendLabel(block int) {
	if label := l.labels[block]; label != "" {
		l.Body = append(l.Body, label)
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
