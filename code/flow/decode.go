package flow

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// Decode is like [Build], but leaves the graph to be analysed, and so accepts
// bytecode that misuses the stack or has unknown opcodes. It fails only on what
// a graph cannot hold, such as a jump into the middle of an instruction.
func Decode(c *code.Code) (*Graph, error) { return new(Decoder).Decode(c) }

// A Decoder decodes one code object after another in the same memory. A graph is
// valid until its next call; what Encode made of it stays so. The zero Decoder is ready.
type Decoder struct {
	source *code.Code
	graph  *Graph
	nodes  []Node
	blocks []Block
	order  []*Block
	jumps  []jump
	// places has an entry for each offset, and one for the end. It is first
	// inside, atNode or atLeader, and then at each leader the block's index.
	places    []int32
	leaders   int
	longJumps bool // some jump has a prefix
}

// Decode is like the function [Decode].
func (d *Decoder) Decode(c *code.Code) (*Graph, error) {
	if d.graph == nil {
		d.graph = &Graph{}
	}
	d.graph.reset(c)
	d.source, d.jumps, d.leaders, d.longJumps = c, d.jumps[:0], 0, false
	if err := d.instructions(); err != nil {
		return nil, err
	}
	ranges, err := c.ExceptionRanges()
	if err != nil {
		return nil, errorAt(0, "%v", err)
	}
	if err := d.markLeaders(ranges); err != nil {
		return nil, err
	}
	d.cutBlocks()
	d.attachHandlers(ranges)
	if err := d.positions(); err != nil {
		return nil, err
	}
	if d.longJumps {
		d.keepLongJumps()
	}
	return d.graph, nil
}

type jump struct{ node, target int }

const (
	inside = iota
	atNode
	atLeader
)

func (d *Decoder) instructions() error {
	c := d.source
	if cap(d.nodes) < len(c.Bytecode)/8 || d.nodes == nil { // Counting is cheaper than growing that much.
		count := 0
		r := c.InstructionReader()
		for r.Next() {
			count++
		}
		d.nodes = slices.Grow(d.nodes[:0], count)
	}
	d.nodes, d.places = d.nodes[:0], zeroed(d.places, len(c.Bytecode)+1)
	prefixSize := prefixSize(c.Release)
	leader := true
	r := c.InstructionReader()
	for r.Next() {
		op := r.Op
		if r.Truncated || op.Meaning == versions.ExtendedArg && r.End == len(c.Bytecode) {
			return errorAt(r.Offset, "the bytecode ends inside %s", op)
		}
		if op.Meaning == versions.ExtendedArg {
			continue
		}
		d.places[r.Start] = atNode
		if leader {
			d.lead(r.Start)
		}
		leader = endsBlock(op)
		if op.Jump != versions.NoJump {
			d.jumps = append(d.jumps, jump{len(d.nodes), r.Target})
		}
		d.nodes = append(d.nodes, Node{})
		n := &d.nodes[len(d.nodes)-1]
		n.Op, n.Arg, n.Offset = op, r.Arg, r.Start
		if r.Offset > r.Start {
			d.longJumps = d.longJumps || op.Jump != versions.NoJump
			if had := (r.Offset - r.Start) / prefixSize; had > prefixesFor(c.Release, r.Arg) {
				n.Spell().Prefixes = had
			}
		}
	}
	return nil
}

// zeroed returns n zero values, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}

// lead starts a block at an offset, and reports whether an instruction starts there.
func (d *Decoder) lead(offset int) bool {
	if offset < 0 || offset >= len(d.places) || d.places[offset] == inside {
		return false
	}
	if d.places[offset] != atLeader {
		d.places[offset] = atLeader
		d.leaders++
	}
	return true
}

func (d *Decoder) markLeaders(ranges []code.ExceptionRange) error {
	for _, j := range d.jumps {
		if n := &d.nodes[j.node]; !d.lead(j.target) {
			return errorAt(n.Offset, "%s goes to offset %d, where no instruction starts", n.Op, j.target)
		}
	}
	end := 0
	for _, r := range ranges {
		switch {
		case r.Start < end:
			return errorAt(r.Start, "exception ranges overlap or are out of order")
		case !d.lead(r.Start) || r.End != len(d.source.Bytecode) && !d.lead(r.End):
			return errorAt(r.Start, "the exception range %d to %d does not hold whole instructions", r.Start, r.End)
		case !d.lead(r.Target):
			return errorAt(r.Start, "exceptions go to offset %d, where no instruction starts", r.Target)
		}
		end = r.End
	}
	return nil
}

func (d *Decoder) cutBlocks() {
	d.blocks, d.order = zeroed(d.blocks, d.leaders), zeroed(d.order, d.leaders)
	g := d.graph
	g.Blocks = d.order[:0:d.leaders]
	for start, end := 0, 1; start < len(d.nodes); end++ {
		if end < len(d.nodes) && d.places[d.nodes[end].Offset] != atLeader {
			continue
		}
		b := &d.blocks[len(g.Blocks)]
		b.Nodes, b.Index = d.nodes[start:end:end], len(g.Blocks)
		d.places[b.Nodes[0].Offset] = int32(b.Index)
		g.Blocks, start = append(g.Blocks, b), end
	}
	d.places[len(d.source.Bytecode)] = int32(len(g.Blocks))
	for _, j := range d.jumps {
		d.nodes[j.node].Target = g.Blocks[d.places[j.target]]
	}
}

func (d *Decoder) attachHandlers(ranges []code.ExceptionRange) {
	if len(ranges) == 0 {
		return
	}
	blocks := d.graph.Blocks
	handlers := make([]Handler, len(ranges))
	byTarget := make([]*Handler, len(blocks))
	for i, r := range ranges {
		target := d.places[r.Target]
		handlers[i] = Handler{blocks[target], r.Depth, r.Lasti}
		if known := byTarget[target]; known == nil || *known != handlers[i] {
			byTarget[target] = &handlers[i]
		}
		for _, b := range blocks[d.places[r.Start]:d.places[r.End]] {
			b.Handler = byTarget[target]
		}
	}
}

// keepLongJumps spells out the prefix of each jump that needs one only because it
// has one: without it, the distance would just fit a byte.
func (d *Decoder) keepLongJumps() {
	r := d.source.Release
	shortest := layOut(d.graph)
	for _, j := range d.jumps {
		n := &d.nodes[j.node]
		if had := prefixesFor(r, n.Arg); had > int(shortest.prefixes[j.node]) {
			n.Spell().Prefixes = had
		}
	}
}
