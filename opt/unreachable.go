package opt

import (
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// removeUnreachable removes the instructions that control never gets to.
func removeUnreachable(u *unit) (changes int) {
	var before *flow.Node // the last node that stays
	for start := 0; start < len(u.Blocks); start++ {
		end := start
		for end < len(u.Blocks) && !u.Blocks[end].Reachable() {
			end++
		}
		if end > start {
			changes += u.removeRun(before, start, end)
		}
		if start = end; end < len(u.Blocks) {
			before = u.Blocks[end].Last()
		}
	}
	return changes
}

// removeRun empties the unreachable blocks from start up to end, which follow the node before.
func (u *unit) removeRun(before *flow.Node, start, end int) (removed int) {
	var dead, kept []flow.Node
	for _, b := range u.Blocks[start:end] {
		dead, b.Nodes, b.Handler = append(dead, b.Nodes...), nil, nil
	}
	if u.level() == observable {
		kept = u.blockEnds(dead)
		if len(kept) > 0 {
			before = &kept[len(kept)-1]
		}
		if end < len(u.Blocks) && u.release.Has(versions.Lnotab) {
			kept = append(kept, u.keepLineStart(before, &dead[len(dead)-1], &u.Blocks[end].Nodes[0])...)
		}
	}
	u.Blocks[start].Nodes = kept
	return len(dead) - len(kept)
}

// blockEnds returns the dead nodes that close a live loop or try block. Where there
// is END_FINALLY, a debugger's jump pairs them up by scanning the bytecode.
func (u *unit) blockEnds(dead []flow.Node) (kept []flow.Node) {
	for _, n := range dead {
		if n.Op.Flow == versions.FlowSetup || u.release.Find(versions.EndFinally) == nil {
			break
		}
		if is(&n, versions.PopBlock, versions.EndFinally) {
			kept = append(kept, n)
		}
	}
	return kept
}

// keepLineStart sees to it that next starts a line exactly if it did after lastDead,
// now that it follows before. It returns the nodes that this takes.
func (u *unit) keepLineStart(before, lastDead, next *flow.Node) []flow.Node {
	switch was, is := startsLine(lastDead, next), startsLine(before, next); {
	case was && !is:
		next.Spelling = &flow.Spelling{SkippedLines: []int32{lastDead.Position.Line}}
	case is && !was:
		return []flow.Node{placed(u.instruction(versions.Nop, 0), lastDead)}
	}
	return nil
}
