package asm

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pycparse/pycparse/asm/internal/pool"
	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/versions"
)

// Build returns a new code object, unless its bytecode fails the verifier: that
// error wraps [ErrUnverified].
func (f *Function) Build() (*code.Code, error) {
	w := borrowWorkspace()
	defer w.giveBack()
	b := &w.builder
	c, err := b.buildOrExplain(f)
	if err != nil {
		return nil, err
	}
	if problem := b.verify(c); problem.err != nil {
		return nil, problem.within(f)
	}
	return c, nil
}

// BuildUnverified is like [Function.Build], but accepts bytecode that may crash the interpreter.
func (f *Function) BuildUnverified() (*code.Code, error) { return new(builder).buildOrExplain(f) }

// A builder makes code objects of functions, one after another in the same memory.
type builder struct {
	f          *Function
	analysed   *flow.Graph // if it is sound, and the code object is just as it says
	pools      pools
	faults     []buildError
	operations []operation // one for each instruction of f
	indices    [listCount][]int
	nodes      []flow.Node
	items      []int32 // where each node came from
	starts     []int   // the first node of each block
	labels     pool.List[Label]
	labelled   []int // the block that each label starts
	blocks     []flow.Block
	graph      flow.Graph
	jumps      []jump
}

type jump struct {
	node   int
	target Label
}

func (b *builder) fail(part part, index int, err error) {
	if len(b.faults) < maxErrors {
		b.faults = append(b.faults, buildError{part, index, err})
	}
}

func (b *builder) buildOrExplain(f *Function) (*code.Code, error) {
	c, faults := b.build(f)
	if len(faults) > 0 {
		return nil, faults[0].within(f)
	}
	return c, nil
}

func (b *builder) build(f *Function) (*code.Code, []buildError) {
	b.f, b.analysed, b.faults = f, nil, nil
	b.labels.Reset()
	b.labelled, b.starts, b.jumps, b.items = b.labelled[:0], b.starts[:0], b.jumps[:0], slices.Grow(b.items[:0], len(f.Body))
	b.operations, b.nodes = slices.Grow(b.operations[:0], len(f.Body)), slices.Grow(b.nodes[:0], len(f.Body))
	if f.Release == nil {
		return nil, []buildError{{err: errors.New("no Release is set")}}
	}
	g := &b.graph
	if g.Code = b.declare(); len(b.faults) == 0 {
		b.emit(g)
		b.connect(g)
	}
	if len(b.faults) > 0 {
		return nil, b.faults
	}
	c, err := b.encode(g)
	if failure, ok := errors.AsType[*flow.Error](err); ok && failure.Offset < len(f.Body) {
		return nil, []buildError{{partItem, failure.Offset, errors.New(failure.Message)}}
	}
	if err == nil && len(f.quirks) > 0 {
		b.analysed, err = nil, applyQuirks(c, f.quirks)
	}
	if err != nil {
		return nil, []buildError{{err: err}}
	}
	return c, nil
}

// verify returns the first problem of the code object that was just built, or one without an error.
func (b *builder) verify(c *code.Code) buildError {
	problems := verify.Encoded(c, b.analysed)
	if len(problems) == 0 {
		return buildError{}
	}
	err := fmt.Errorf("%w: %s", ErrUnverified, problems[0].Message)
	after, _ := slices.BinarySearchFunc(b.nodes, problems[0].Offset+1, func(n flow.Node, offset int) int { return n.Offset - offset })
	if after == 0 {
		return buildError{err: err}
	}
	return buildError{partItem, int(b.items[after-1]), err}
}

// encode leaves a misuse of the stack for the verifier to report. Such code gets
// room for all that its instructions push.
func (b *builder) encode(g *flow.Graph) (*code.Code, error) {
	if c, err := g.Encode(); err == nil {
		b.analysed = g
		return c, nil
	}
	c, err := g.EncodeUnchecked()
	if err == nil && c.Release.Has(versions.StackSize) {
		room := 0
		for n := range g.Nodes() {
			pops, pushes := n.Op.Stack(n.Arg)
			jumpPops, jumpPushes := n.Op.JumpStack(n.Arg)
			room += max(0, pushes-pops, jumpPushes-jumpPops)
		}
		c.StackSize = max(c.StackSize, min(room, math.MaxInt32))
	}
	return c, err
}

// declare checks every operand, and returns a code object with all but its bytecode and tables.
func (b *builder) declare() *code.Code {
	f, r := b.f, b.f.Release
	if err := checkParams(f.Params, r); err != nil {
		b.fail(partHeader, 0, err)
		return nil
	}
	p := &b.pools
	p.reset(f)
	for i, param := range f.Params {
		p.locals.Use(param.Name, i)
	}
	if f.Doc != nil {
		b.keep(versions.ArgConst, Pinned{f.Doc, 0})
	} else if f.reservesDoc() {
		b.keep(versions.ArgConst, Pinned{code.None, 0})
	}
	for i, item := range f.Body {
		if in, ok := item.(*Instruction); ok {
			b.check(i, in)
		}
	}
	b.keep(versions.ArgConst, f.Consts...)
	b.keep(versions.ArgName, f.Names...)
	for _, local := range f.Locals {
		operand, pin := unpin(local)
		if name, ok := operand.(string); ok {
			p.locals.Use(name, pin)
		} else {
			b.fail(partHeader, 0, errors.New("expected names among the locals"))
		}
	}

	c := &code.Code{Release: r, Name: f.Name, Filename: f.Filename, Flags: f.Flags | f.impliedFlags(), Extra: f.Extra}
	if r.Has(versions.QualifiedNames) {
		c.QualName = cmp.Or(f.QualName, f.Name)
	}
	if r.Has(versions.StackSize) {
		c.FirstLine, c.StackSize = f.FirstLine, f.MinStack
	}
	b.indices[inConsts], b.indices[inNames] = p.consts.Slots(), p.names.Slots()
	c.Consts, c.Names = arrange(p.values, b.indices[inConsts]), arrange(p.names.Keys(), b.indices[inNames])
	b.indices[inLocals], b.indices[inCells], b.indices[inFrees] = p.scoping.setVariables(c, f, &p.locals)
	return c
}

func (b *builder) keep(kind versions.ArgKind, args ...any) {
	for _, arg := range args {
		if _, err := b.pools.use(kind, arg); err != nil {
			b.fail(partHeader, 0, err)
		}
	}
}

func (b *builder) check(item int, in *Instruction) {
	if len(b.faults) == maxErrors {
		return
	}
	op, r := in.opcode, b.f.Release
	if op == nil || op.Name != in.Op || r.Op(op.Number) != op {
		var err error
		if op, err = findOpcode(r, in.Op); err != nil {
			b.fail(partItem, item, err)
			return
		}
	}
	o, err := b.pools.operation(op, in.Args, b.f)
	if err != nil {
		b.fail(partOperand, item, err)
	}
	b.operations = append(b.operations, o)
}

// emit turns the body into nodes, and notes where blocks start. Until the graph
// is encoded, a node's offset is the index of its item, which places errors.
func (b *builder) emit(g *flow.Graph) {
	b.starts = append(b.starts, 0)
	lines := newLineKeeper(b.f)
	operations, prefixes := b.operations, 0
	for i, item := range b.f.Body {
		switch item := item.(type) {
		case Label:
			b.define(item, i)
		case Line:
			lines.start(item)
		case *Instruction:
			o := &operations[0]
			if operations = operations[1:]; o.op.Meaning == versions.ExtendedArg {
				prefixes++
				continue
			}
			n := flow.Node{Op: o.op, Arg: o.arg, Offset: i}
			lines.place(&n, item.Span)
			if prefixes > 0 {
				n.Spell().Prefixes, prefixes = prefixes, 0
			}
			b.add(n, o)
		default:
			b.fail(partItem, i, errors.New("the item is nil"))
		}
	}
	g.TrailingLines = lines.trailing()
}

func (b *builder) define(label Label, item int) {
	if b.labels.Find(label) >= 0 {
		b.fail(partItem, item, fmt.Errorf("the label %s is already defined", syntax.Quote(string(label))))
	}
	if b.starts[len(b.starts)-1] != len(b.nodes) {
		b.starts = append(b.starts, len(b.nodes))
	}
	b.labels.Add(label)
	b.labelled = append(b.labelled, len(b.starts)-1)
}

func (b *builder) add(n flow.Node, o *operation) {
	index := func(i int) int { return b.indices[o.refs[i].list][o.refs[i].entry] }
	switch {
	case o.op.Jump != versions.NoJump:
		b.jumps = append(b.jumps, jump{len(b.nodes), o.target})
	case o.refs[0].list == inNothing:
	case o.refs[1].list == inNothing:
		n.Arg = o.op.Argument(index(0), o.arg)
	case index(0)|index(1) < 1<<versions.PairBits:
		n.Arg = uint32(index(0)<<versions.PairBits | index(1))
	default: // out of a superinstruction's reach
		n.Op, n.Arg = o.op.Halves[0], uint32(index(0))
		b.nodes, b.items = append(b.nodes, n), append(b.items, int32(n.Offset))
		n.Op, n.Arg, n.Spelling = o.op.Halves[1], uint32(index(1)), nil
	}
	b.nodes, b.items = append(b.nodes, n), append(b.items, int32(n.Offset))
}

// connect cuts the nodes into blocks, and points jumps and handlers at them.
func (b *builder) connect(g *flow.Graph) {
	b.blocks = append(b.blocks[:0], make([]flow.Block, len(b.starts))...)
	g.Blocks = append(g.Blocks[:0], make([]*flow.Block, len(b.starts))...)
	end := len(b.nodes)
	for i, start := range slices.Backward(b.starts) {
		b.blocks[i].Nodes, g.Blocks[i], end = b.nodes[start:end:end], &b.blocks[i], start
	}
	for _, j := range b.jumps {
		n := &b.nodes[j.node]
		n.Target = g.Blocks[b.blockAt(j.target, partOperand, n.Offset)]
	}
	if len(b.f.Tries) > 0 {
		b.guard(g)
	}
}

// blockAt returns the block that a label starts, or reports the use of an unknown one.
func (b *builder) blockAt(label Label, part part, index int) int {
	if i := b.labels.Find(label); i >= 0 {
		return b.labelled[i]
	}
	if len(b.faults) < maxErrors {
		var known []string
		for _, other := range b.labels.Items() {
			known = append(known, string(other))
		}

		b.fail(part, index, fmt.Errorf("no label %s in this code object%s", syntax.Quote(string(label)), didYouMean(string(label), known)))
	}
	return 0
}
