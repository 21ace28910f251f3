package asm

import (
	"cmp"
	"errors"
	"slices"

	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// guard gives each block the handler of the innermost range around it.
func (b *builder) guard(g *flow.Graph) {
	type guarded struct {
		start, end int
		handler    *flow.Handler
	}
	var ranges []guarded
	shared := map[flow.Handler]*flow.Handler{}
	for i, try := range b.f.Tries {
		known := len(b.faults)
		start, end := b.blockAt(try.Start, partTry, i), b.blockAt(try.End, partTry, i)
		handler := flow.Handler{Target: g.Blocks[b.blockAt(try.Handler, partTry, i)], Depth: flow.InferDepth, Lasti: try.Lasti}
		switch {
		case !b.f.Release.Has(versions.ExceptionTable):
			b.fail(partTry, i, errNoExceptionTable)
		case end < start && len(b.faults) == known:
			b.fail(partTry, i, errors.New("the range ends before it starts"))
		case try.HasDepth && (try.Depth < 0 || try.Depth > maxHandlerDepth):
			b.fail(partTry, i, errors.New("the depth is negative or too large"))
		case try.HasDepth:
			handler.Depth = try.Depth
		}
		if shared[handler] == nil {
			shared[handler] = new(handler)
		}
		ranges = append(ranges, guarded{start, end, shared[handler]})
	}
	slices.SortStableFunc(ranges, func(x, y guarded) int { return cmp.Or(x.start-y.start, y.end-x.end) })
	var open []guarded
	for i, block := range g.Blocks {
		for ; len(ranges) > 0 && ranges[0].start == i; ranges = ranges[1:] {
			open = append(open, ranges[0])
		}
		for len(open) > 0 && open[len(open)-1].end <= i {
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			block.Handler = open[len(open)-1].handler
		}
	}
}

// maxHandlerDepth is the most that an exception table can record.
const maxHandlerDepth = 1<<29 - 1

// inferableDepths returns the handlers whose depth the builder finds by itself. Those follow an edit.
func inferableDepths(g *flow.Graph) map[*flow.Handler]bool {
	if g.Analyze() != nil {
		return nil
	}
	inferable := map[*flow.Handler]bool{}
	depths := map[*flow.Handler]int{}
	for _, b := range g.Blocks {
		if _, seen := inferable[b.Handler]; seen || b.Handler == nil || !b.Reachable() {
			continue
		}
		lowest, depth := b.Depth, b.Depth
		for _, n := range b.Nodes {
			pops, pushes := n.Op.Stack(n.Arg)
			depth += pushes - pops
			lowest = min(lowest, depth)
		}
		if inferable[b.Handler] = lowest == b.Handler.Depth; inferable[b.Handler] {
			depths[b.Handler], b.Handler.Depth = lowest, flow.InferDepth
		}
	}
	// The first block in the bytecode need not be the first that control reaches.
	agrees := g.Analyze() == nil
	for h, depth := range depths {
		agrees, h.Depth = agrees && h.Depth == depth, depth
	}
	if !agrees {
		return nil
	}
	return inferable
}
