package passes

import "github.com/pycparse/pycparse/jit/internal/ir"

// An expression identifies what a repeatable value computes.
type expression struct {
	operands [2]int64 // a value's ID, or the immediate of a floating one
	imm      int64
	epoch    ir.Epoch
	kinds    [2]ir.Op
	op       ir.Op
	typ      ir.Type
	cond     ir.Cond
	width    ir.Width
	scale    uint8
}

func expressionOf(v *ir.Value) expression {
	e := expression{imm: v.Imm, epoch: v.Epoch, op: v.Op, typ: v.Type, cond: v.Cond, width: v.Width, scale: v.Scale}
	for i, arg := range v.Args[:min(len(v.Args), len(e.operands))] {
		e.kinds[i], e.operands[i] = ir.OpPhi, int64(arg.ID)
		if arg.Op.Floating() {
			e.kinds[i], e.operands[i] = arg.Op, arg.Imm
		}
	}
	return e
}

func (e *expression) hash() uint64 {
	const mix = 0x9e3779b97f4a7c15
	h := (uint64(e.operands[0])*mix + uint64(e.operands[1])) * mix
	return (h + uint64(e.imm) + uint64(e.epoch)<<24 + uint64(e.op)<<16 + uint64(e.cond)<<12) * mix >> 32
}

// numbering walks the dominator tree with a table of the expressions computed
// on the way down. Leaving a block pops its entries.
type numbering struct {
	f        *ir.Func
	children [][]*ir.Block
	replaced replacements
	buckets  []int32 // the newest entry of each, counted from 1
	entries  []entry
}

type entry struct {
	expression
	value *ir.Value
	older int32
}

// numberValues removes each computation, load and guard that a dominating one
// makes redundant, and folds what that reveals.
func numberValues(f *ir.Func) {
	if f.Irreducible {
		return
	}
	n := numbering{
		f:        f,
		children: make([][]*ir.Block, len(f.Blocks)),
		replaced: make(replacements, f.NumValues()),
		buckets:  make([]int32, f.NumValues()/2+1),
	}
	for i, parent := range f.Dominators() {
		if parent != nil {
			n.children[parent.Index] = append(n.children[parent.Index], f.Blocks[i])
		}
	}
	n.visit(f.Blocks[0])
	n.replaced.apply(f)
}

func (n *numbering) visit(b *ir.Block) {
	outer := len(n.entries)
	kept := b.Values[:0]
	for _, v := range b.Values {
		n.replaced.resolveAll(v.Args)
		standIn := n.f.Fold(v)
		if standIn == v && v.Repeatable() {
			standIn = n.intern(v)
		}
		if standIn == v {
			kept = append(kept, v)
		} else {
			n.replaced[v.ID] = standIn
		}
	}
	b.Values = kept
	for _, child := range n.children[b.Index] {
		n.visit(child)
	}
	for i := len(n.entries) - 1; i >= outer; i-- {
		*n.bucket(&n.entries[i].expression) = n.entries[i].older
	}
	n.entries = n.entries[:outer]
}

func (n *numbering) bucket(e *expression) *int32 {
	return &n.buckets[e.hash()%uint64(len(n.buckets))]
}

// intern returns the dominating value that computes the same as v, or else v.
func (n *numbering) intern(v *ir.Value) *ir.Value {
	e := expressionOf(v)
	bucket := n.bucket(&e)
	for i := *bucket; i != 0; i = n.entries[i-1].older {
		if n.entries[i-1].expression == e {
			return n.entries[i-1].value
		}
	}
	n.entries = append(n.entries, entry{e, v, *bucket})
	*bucket = int32(len(n.entries))
	return v
}
