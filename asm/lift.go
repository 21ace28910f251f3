package asm

import (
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
func Lift(c *code.Code) *Function {
	f := *new(workspace).lift(c, Exact) // a copy, which does not keep the workspace alive
	return &f
}

// lift leaves out what a text of the given detail has no use for. The result is valid until the next call.
func (w *workspace) lift(c *code.Code, detail Detail) *Function {
	if w.source = *c; detail == Bare {
		w.source.LineTable = nil
	}
	if g, err := w.decoder.Decode(&w.source); err == nil {
		f := w.lifter.lift(c, g, detail)
		if detail < Exact || w.settle(f, c) {
			return f
		}
	}
	f := w.lifter.lift(c, flow.New(c), Exact)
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

// A lifter lifts one code object after another in the same memory.
type lifter struct {
	Function
	code    *code.Code
	graph   *flow.Graph
	exact   bool
	locals  []string
	scoping scoping
	labels  []Item // by block, and then for the end

	// Putting a string in an interface allocates, so each operand is made once.
	uses       [versions.ArgFree + 1][]use // by kind and index
	labelNames []Item

	constPlan           pool.Plan[code.Key]
	namePlan, localPlan pool.Plan[string]
	order               [listCount][]int
	keys                []code.Key

	instructions []Instruction
	args         []any // the instructions' operands are cut from these
}

func (l *lifter) lift(c *code.Code, g *flow.Graph, detail Detail) *Function {
	l.code, l.graph, l.exact, l.locals = c, g, detail == Exact, c.Locals()
	l.Function = Function{
		Release: c.Release, Name: c.Name, QualName: c.QualName, Filename: c.Filename, FirstLine: c.FirstLine,
		Flags: c.Flags, Params: paramsOf(c, l.locals), Cells: slices.Clone(c.Cells()), Frees: slices.Clone(c.Frees()), Extra: c.Extra,
		Body: l.Body[:0],
	}
	hasDoc := l.declare()
	l.Flags &^= l.impliedFlags()
	l.resolveNames()
	if l.exact {
		l.plan(hasDoc)
	}
	l.label()
	l.liftBody(detail >= WithLines)
	if l.exact {
		l.keepUnused()
	}
	return &l.Function
}

// declare sets the docstring and the variables that need saying, and reports whether the first constant is spoken for.
func (l *lifter) declare() (hasDoc bool) {
	c := l.code
	l.scoping = newScoping(&l.Function)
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

// label names the blocks that jumps and exception ranges refer to, and sets the ranges.
func (l *lifter) label() {
	blocks := l.graph.Blocks
	const wanted = Label("?")
	l.labels = append(l.labels[:0], make([]Item, len(blocks)+1)...)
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
		if label == nil {
			continue
		}
		if count++; count > len(l.labelNames) {
			l.labelNames = append(l.labelNames, Label("L"+strconv.Itoa(count)))
		}
		l.labels[i] = l.labelNames[count-1]
	}
	if len(runs) == 0 {
		return
	}
	inferred := inferableDepths(l.graph)
	for _, r := range runs {
		h := blocks[r.start].Handler
		try := Try{Start: l.labels[r.start].(Label), End: l.labels[r.end].(Label), Handler: l.labels[h.Target.Index].(Label), Lasti: h.Lasti}
		if !inferred[h] {
			try.Depth, try.HasDepth = h.Depth, true
		}
		l.Tries = append(l.Tries, try)
	}
}

func (l *lifter) liftBody(withLines bool) {
	count := 0
	for _, b := range l.graph.Blocks {
		count += len(b.Nodes)
	}
	l.instructions = slices.Grow(l.instructions[:0], count)
	l.Body, l.args = slices.Grow(l.Body, count+count/2), slices.Grow(l.args[:0], count)
	var previous *flow.Node
	for i, b := range l.graph.Blocks {
		l.appendLabel(i)
		for k := range b.Nodes {
			n := &b.Nodes[k]
			if withLines {
				l.appendLines(n, previous, l.exact)
			}
			if n.Spelling != nil && l.exact {
				prefix := l.Release.Find(versions.ExtendedArg)
				for range n.Spelling.Prefixes {
					l.Body = append(l.Body, &Instruction{Op: prefix.Name, opcode: prefix})
				}
			}
			first := len(l.args)
			l.appendOperands(n)
			l.instructions = l.instructions[:len(l.instructions)+1]
			in := &l.instructions[len(l.instructions)-1]
			in.Op, in.Args, in.Span, in.opcode = n.Op.Name, slices.Clip(l.args[first:]), spanOf(n.Position), n.Op
			l.Body, previous = append(l.Body, in), n
		}
	}
	l.appendLabel(len(l.graph.Blocks))
	if l.exact {
		l.appendRows(l.graph.TrailingLines)
	}

}

func (l *lifter) appendLabel(block int) {
	if label := l.labels[block]; label != nil {
		l.Body = append(l.Body, label)
	}
}
