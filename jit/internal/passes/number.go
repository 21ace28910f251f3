package passes

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/ir"
)

// computeAlike reports whether two repeatable values have the same result.
func computeAlike(v, w *ir.Value) bool {
	return v.Op == w.Op && v.Imm == w.Imm && v.Epoch == w.Epoch && v.Type == w.Type && v.Cond == w.Cond &&
		v.Width == w.Width && v.Scale == w.Scale && slices.EqualFunc(v.Args, w.Args, ir.Same)
}

func hash(v *ir.Value) uint64 {
	const mix = 0x9e3779b97f4a7c15
	h := uint64(v.Imm) + uint64(v.Epoch)<<24 + uint64(v.Op)<<16 + uint64(v.Cond)<<12
	for _, arg := range v.Args {
		if h = h*mix + uint64(arg.Imm); !arg.Op.Floating() {
			h += uint64(arg.ID) << 8
		}
	}
	return h * mix >> 32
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
	value  *ir.Value
	bucket *int32
	older  int32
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
		*n.entries[i].bucket = n.entries[i].older
	}
	n.entries = n.entries[:outer]
}

// intern returns the dominating value that computes the same as v, or else v.
func (n *numbering) intern(v *ir.Value) *ir.Value {
	bucket := &n.buckets[hash(v)%uint64(len(n.buckets))]
	for i := *bucket; i != 0; i = n.entries[i-1].older {
		if computeAlike(n.entries[i-1].value, v) {
			return n.entries[i-1].value
		}
	}
	n.entries = append(n.entries, entry{v, bucket, *bucket})
	*bucket = int32(len(n.entries))
	return v
}
