package opt

import (
	"slices"

	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// tidy clears up after a pass, so that none needs to: it removes values that are
// computed only to be popped, NOPs and empty blocks, and analyses the graph again.
func (u *unit) tidy() error {
	if err := u.compact(); err != nil || !u.discardPopped() {
		return err
	}
	return u.compact()
}

func (u *unit) compact() error {
	u.cached = nil
	u.mergeBlocks()
	startsLoop := make([]bool, len(u.Blocks)+1)
	for i, b := range u.Blocks {
		if b.Index = i; b.Last().Op.Jump == versions.JumpBackward {
			startsLoop[b.Last().Target.Index] = true
		}
	}
	var handler *flow.Handler // of the last node that stays
	for i, b := range u.Blocks {
		last := *b.Last()
		if b.Reachable() || u.level() != observable {
			u.removeNops(b)
		}
		// Before 3.13, a signal in a loop goes to the handler of the instruction before the loop.
		if len(b.Nodes) == 0 && startsLoop[i+1] && b.Handler != handler {
			b.Nodes = append(b.Nodes, last)
		}
		if len(b.Nodes) > 0 {
			handler = b.Handler
		}
	}
	u.mergeBlocks()
	return u.Analyze()
}

func (u *unit) discardPopped() (changed bool) {
	a := u.analysis()
	for _, b := range u.Blocks {
		var pure expressions
		for i, note := range a.notes[b.Index] {
			n := &b.Nodes[i]
			if !is(n, versions.Pop) || pure.top() == nil {
				pure.add(n, note.pure)
				continue
			}
			for _, unused := range pure.top() {
				u.erase(unused)
			}
			u.erase(n)
			pure.drop()
			changed = true
		}
	}
	return changed
}

// mergeBlocks removes the empty blocks, and joins each block that is entered only
// from the one before it to that one.
func (u *unit) mergeBlocks() {
	// standIn has the block that each one's first node is in.
	standIn := make([]*flow.Block, len(u.Blocks)+1)
	for i, b := range slices.Backward(u.Blocks) {
		if b.Index, standIn[i] = i, b; len(b.Nodes) == 0 {
			standIn[i] = standIn[i+1]
		}
	}
	entered := make([]bool, len(u.Blocks))
	enter := func(target **flow.Block) {
		// Only unreachable code can lead past the last instruction, and then anywhere will do.
		if *target = standIn[(*target).Index]; *target == nil {
			*target = standIn[0]
		}
		entered[(*target).Index] = true
	}
	hasTable := u.release.Has(versions.ExceptionTable)
	for _, b := range u.Blocks {
		for i := range b.Nodes {
			if n := &b.Nodes[i]; n.Target != nil {
				enter(&n.Target)
			}
		}
		if hasTable && b.Handler != nil && len(b.Nodes) > 0 {
			enter(&b.Handler.Target)
		}
	}
	var last *flow.Block
	u.Blocks = slices.DeleteFunc(u.Blocks, func(b *flow.Block) bool {
		switch {
		case len(b.Nodes) == 0:
		case last != nil && !entered[b.Index] && last.Last().Op.Flow == versions.FlowNext &&
			last.Handler == b.Handler && last.Reachable() == b.Reachable():
			last.Nodes = append(last.Nodes, b.Nodes...)
		default:
			last = b
			return false
		}
		return true
	})
}

func (u *unit) removeNops(b *flow.Block) {
	kept := b.Nodes[:0]
	for i, n := range b.Nodes {
		var before, after *flow.Node
		if len(kept) > 0 {
			before = &kept[len(kept)-1]
		}
		if i+1 < len(b.Nodes) {
			after = &b.Nodes[i+1]
		}
		if !is(&n, versions.Nop) || u.needsNop(before, &n, after) {
			kept = append(kept, n)
		} else if after != nil && after.Spelling == nil && after.Position.Line == n.Position.Line {
			after.Spelling = n.Spelling // It may start a row of the line table.
		}
	}
	b.Nodes = kept
}

// needsNop reports whether a NOP must stay, given its neighbours in its block, which may be nil.
func (u *unit) needsNop(before, nop, after *flow.Node) bool {
	switch u.level() {
	case frameExact: // A loop is entered by the offset of its first node.
		return before == nil && (after == nil || after.Offset != nop.Offset)
	case observable: // Debuggers and coverage tools are told of each line that runs.
		return (before == nil || startsLine(before, nop)) && (after == nil || startsLine(nop, after))
	}
	return false
}

// startsLine reports whether n starts a line if it lies right after before.
func startsLine(before, n *flow.Node) bool {
	line := n.Position.Line
	return line != before.Position.Line ||
		n.Spelling != nil && slices.ContainsFunc(n.Spelling.SkippedLines, func(skipped int32) bool { return skipped != line })
}
