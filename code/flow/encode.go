package flow

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// Encode analyses the graph and returns it as a new code object. Its stack size
// is what the graph needs, or that of [Graph.Code] if that is larger.
//
// The graph is left as the result would decode: jumps have the opcodes for their
// direction, and nodes their new offsets.
func (g *Graph) Encode() (*code.Code, error) {
	if err := g.Analyze(); err != nil {
		return nil, err
	}
	blocks := len(g.Blocks)
	c, err := g.EncodeUnchecked()
	if err != nil {
		return nil, err
	}
	if c.Release.Has(versions.StackSize) {
		c.StackSize = max(c.StackSize, g.StackSize)
	}
	if len(g.Blocks) != blocks { // a jump had to be rerouted
		err = g.Analyze()
	}
	return c, err
}

// EncodeUnchecked is like [Graph.Encode] for a graph that may not pass
// [Graph.Analyze]. The stack size is that of [Graph.Code].
func (g *Graph) EncodeUnchecked() (*code.Code, error) {
	g.orderVariables()
	if err := g.normalize(); err != nil {
		return nil, err
	}
	if err := g.directJumps(); err != nil {
		return nil, err
	}
	g.guardYields()
	l := layOut(g)
	c := &code.Code{}
	copyCode(c, g.Code)
	var err error
	if c.Bytecode, err = g.bytecode(l); err != nil {
		return nil, err
	}
	c.SetSpans(g.spans(len(l.prefixes), len(c.Bytecode)))
	if c.Release.Has(versions.ExceptionTable) {
		c.SetExceptionRanges(g.exceptionRanges(l))
	}
	return c, nil
}

func (g *Graph) bytecode(l *layout) ([]byte, error) {
	r := g.Code.Release
	wordcode, prefix := r.Has(versions.Wordcode), r.Find(versions.ExtendedArg)
	bytecode := make([]byte, l.offsets[len(l.prefixes)]) // zeroed, as caches are
	put := func(at int, op *versions.Opcode, arg uint32) int {
		bytecode[at] = op.Number
		if wordcode || op.HasArg {
			bytecode[at+1] = byte(arg)
		}
		if !wordcode && op.HasArg {
			bytecode[at+2] = byte(arg >> 8)
		}
		return at + sizeOf(r, op)
	}
	i := 0
	for n := range g.Nodes() {
		if n.Op.Jump != versions.NoJump {
			n.Arg = l.jumpArg(r, n, i)
		}
		if l.prefixes[i] > 0 && prefix == nil {
			return nil, errorAt(n.Offset, "%s has no EXTENDED_ARG, which %s %d needs", r, n.Op, n.Arg)
		}
		at := int(l.offsets[i])
		n.Offset = at
		for k := int(l.prefixes[i]); k > 0; k-- {
			at = put(at, prefix, n.Arg>>(k*r.PrefixBits()))
		}
		put(at, n.Op, n.Arg)
		i++
	}
	return bytecode, nil
}

func (g *Graph) exceptionRanges(l *layout) []code.ExceptionRange {
	var ranges []code.ExceptionRange
	var open *Handler // of the last range, if nothing has come since
	for _, b := range g.Blocks {
		h := b.Handler
		if len(b.Nodes) == 0 {
			continue
		}
		end := int(l.offsets[int(l.firsts[b.Index])+len(b.Nodes)])
		switch {
		case h == nil:
		case open != nil && *open == *h:
			ranges[len(ranges)-1].End = end
		default:
			ranges = append(ranges, code.ExceptionRange{
				Start: l.offsetOf(b), End: end, Target: l.offsetOf(h.Target), Depth: max(h.Depth, 0), Lasti: h.Lasti,
			})
		}
		open = h
	}
	return ranges
}
