package regalloc

import (
	"math"
	"slices"

	"github.com/pycparse/pycparse/jit/internal/ir"
)

// never is the position of a use that does not come.
const never = math.MaxInt32

// usualUses is enough for most values.
const usualUses = 4

// usage is what the allocator knows of one value. Positions count the
// function's operations in block order.
type usage struct {
	value   *ir.Value
	uses    []int32 // positions that want it in a register, ascending
	first   int32   // the positions between which its slot is in use
	last    int32
	dies    int32 // its last use in the block being scanned
	slot    int32
	reg     Reg
	spilled bool
	global  int32     // its row in liveness.seen, counted from 1
	feeds   *ir.Value // a phi that takes it
}

// liveness holds where each value is alive and where it is used.
type liveness struct {
	values     []usage
	start, end []int32       // by block: the positions of its phis and its terminator
	liveIn     [][]*ir.Value // by block, without its own phis
	loop       []*ir.Block   // by block: the header of its innermost loop
	seen       []uint64      // a bit for each block that a value is known to be live into
	rowWords   int32
}

func analyze(f *ir.Func, mem *memory) liveness {
	n := len(f.Blocks)
	l := liveness{
		values: zeroed(&mem.usages, f.NumValues()), start: make([]int32, n), end: make([]int32, n),
		liveIn: make([][]*ir.Value, n), loop: make([]*ir.Block, n), rowWords: int32(n+63) / 64,
	}
	position := int32(0)
	for i, b := range f.Blocks {
		l.start[i], l.end[i] = position, position+int32(len(b.Values))
		position = l.end[i] + 1
		for j := b.LoopEnd(); j >= i; j-- {
			l.loop[j] = b
		}
		for _, phi := range b.Phis {
			l.values[phi.ID] = usage{value: phi, first: l.start[i], last: l.start[i]}
		}
		for j, v := range b.Values {
			at := l.start[i] + int32(j) + 1
			l.values[v.ID] = usage{value: v, first: at, last: at, uses: mem.positions.Make(usualUses)[:0]}
		}
	}
	for _, b := range f.Blocks {
		l.recordBlock(b)
	}
	l.recordPhiUses(f)
	return l
}

func (l *liveness) recordBlock(b *ir.Block) {
	for _, phi := range b.Phis {
		u := &l.values[phi.ID]
		for i, arg := range phi.Args {
			// The edge writes the phi's slot.
			end := l.end[b.Preds[i].Index]
			u.first, u.last = min(u.first, end), max(u.last, end)
			l.keepAlive(arg, b.Preds[i], end)
		}
	}
	for j, v := range b.Values {
		at := l.start[b.Index] + int32(j) + 1
		for _, arg := range v.Args {
			if l.keepAlive(arg, b, at); !arg.Op.Floating() {
				l.values[arg.ID].uses = append(l.values[arg.ID].uses, at)
			}
		}
		if v.Exit != nil {
			for _, kept := range v.Exit.Values {
				l.keepAlive(kept, b, at)
			}
		}
	}
}

// recordPhiUses counts a phi as a use only if something wants the phi in a
// register. Variables that only exits read thus stay in memory.
func (l *liveness) recordPhiUses(f *ir.Func) {
	var wanted []*ir.Value
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			if len(l.values[phi.ID].uses) > 0 {
				wanted = append(wanted, phi)
			}
		}
	}
	for n := 0; n < len(wanted); n++ {
		phi := wanted[n]
		for i, arg := range phi.Args {
			if arg.Op.Floating() {
				continue
			}
			u, end := &l.values[arg.ID], l.end[phi.Block.Preds[i].Index]
			if arg.Op == ir.OpPhi && len(u.uses) == 0 {
				wanted = append(wanted, arg)
			}
			at, _ := slices.BinarySearch(u.uses, end)
			u.uses, u.feeds = slices.Insert(u.uses, at, end), phi
		}
	}
}

// keepAlive makes v live on every path from its definition to a position in b.
func (l *liveness) keepAlive(v *ir.Value, b *ir.Block, at int32) {
	if v.Op.Floating() {
		return
	}
	u := &l.values[v.ID]
	if u.last = max(u.last, at); b == v.Block {
		return
	}
	if u.global == 0 {
		l.seen = append(l.seen, make([]uint64, l.rowWords)...)
		u.global = int32(len(l.seen)) / l.rowWords
	}
	word, bit := &l.seen[(u.global-1)*l.rowWords+int32(b.Index/64)], uint64(1)<<(b.Index%64)
	if *word&bit != 0 {
		return
	}
	*word |= bit
	l.liveIn[b.Index] = append(l.liveIn[b.Index], v)
	for _, p := range b.Preds {
		l.keepAlive(v, p, l.end[p.Index])
	}
}

func (l *liveness) isLiveIn(v *ir.Value, b *ir.Block) bool {
	row := l.values[v.ID].global
	return row != 0 && l.seen[(row-1)*l.rowWords+int32(b.Index/64)]>>(b.Index%64)&1 != 0
}

// useAfter returns the first position from at on that wants v in a register.
func (l *liveness) useAfter(v *ir.Value, at int32) int32 {
	uses := l.values[v.ID].uses
	if i, _ := slices.BinarySearch(uses, at); i < len(uses) {
		return uses[i]
	}
	return never
}

// distance estimates how soon v is wanted after a position in b. The next turn
// of the loop comes sooner than anything after the loop.
func (l *liveness) distance(v *ir.Value, b *ir.Block, at int32) int64 {
	next := l.useAfter(v, at)
	header := l.loop[b.Index]
	if header == nil {
		return int64(next - at)
	}
	start, end := l.start[header.Index], l.end[header.LoopEnd()]
	if next <= end {
		return int64(next - at)
	}
	if again := l.useAfter(v, start); again <= end && v.Block.Index < header.Index {
		return int64(end - at + again - start)
	}
	return int64(next) + int64(end)
}
