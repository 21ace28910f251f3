package flow

import (
	"math/bits"
	"slices"

	"github.com/pycparse/pycparse/versions"
)

// layout is where a graph's nodes lie in bytecode. Nodes are numbered in order.
type layout struct {
	prefixes []uint8 // by node
	offsets  []int32 // by node, and then the size of the whole
	firsts   []int32 // the number of each block's first node
}

func prefixSize(r *versions.Release) int {
	if r.Has(versions.Wordcode) {
		return 2
	}
	return 3
}

// prefixesFor returns how many EXTENDED_ARG an argument needs.
func prefixesFor(r *versions.Release, arg uint32) int {
	return (bits.Len32(arg|1) - 1) / r.PrefixBits()
}

func sizeOf(r *versions.Release, op *versions.Opcode) int {
	if !op.HasArg && !r.Has(versions.Wordcode) {
		return 1
	}
	return prefixSize(r) + 2*int(op.Caches)
}

// maxPrefixes bounds [Spelling.Prefixes]. More than three add nothing to an argument.
const maxPrefixes = 255

// exactRounds returns how often layOut grows only the jumps that it must. Compiled
// code settles in a few rounds, but a chain of jumps that each push the next over
// the limit would take a round for each, and so quadratic time.
func exactRounds(nodes int) int { return max(16, 1<<22/(nodes+1)) }

// layOut finds the shortest encoding of a graph whose blocks are numbered and
// whose jumps point in a direction that their opcodes can go.
func layOut(g *Graph) *layout {
	r := g.Code.Release
	l := &g.scratch.layout
	l.firsts = zeroed(l.firsts, len(g.Blocks))
	count := 0
	for i, b := range g.Blocks {
		l.firsts[i] = int32(count)
		count += len(b.Nodes)
	}
	l.prefixes, l.offsets = slices.Grow(l.prefixes[:0], count), zeroed(l.offsets, count+1)
	for n := range g.Nodes() {
		prefixes := 0
		if n.Op.Jump == versions.NoJump {
			prefixes = prefixesFor(r, n.Arg)
		}
		if n.Spelling != nil {
			prefixes = max(prefixes, min(n.Spelling.Prefixes, maxPrefixes))
		}
		l.prefixes = append(l.prefixes, uint8(prefixes))
	}
	for round := 0; ; round++ {
		l.place(g)
		if !l.growJumps(g, round >= exactRounds(count)) {
			return l
		}
	}
}

func (l *layout) place(g *Graph) {
	r := g.Code.Release
	i, prefixSize := 0, prefixSize(r)
	for n := range g.Nodes() {
		l.offsets[i+1] = l.offsets[i] + int32(int(l.prefixes[i])*prefixSize+sizeOf(r, n.Op))
		i++
	}
}

// growJumps gives each jump the prefixes that it needs, and reports whether any
// lacked one. If hurried, it leaves room for all that lies between to grow as well.
func (l *layout) growJumps(g *Graph, hurried bool) (grown bool) {
	r := g.Code.Release
	i := 0
	for n := range g.Nodes() {
		if n.Op.Jump != versions.NoJump {
			arg := l.jumpArg(r, n, i)
			if hurried {
				arg *= 4
			}
			if needed := uint8(prefixesFor(r, arg)); needed > l.prefixes[i] {
				l.prefixes[i], grown = needed, true
			}
		}
		i++
	}
	return grown
}

// offsetOf returns where a block starts.
func (l *layout) offsetOf(b *Block) int { return int(l.offsets[l.firsts[b.Index]]) }

// jumpArg returns the argument of the jump that is node i.
func (l *layout) jumpArg(r *versions.Release, n *Node, i int) uint32 {
	distance, end := l.offsetOf(n.Target), int(l.offsets[i+1])
	switch n.Op.Jump {
	case versions.JumpForward:
		distance -= end
	case versions.JumpBackward:
		distance = end - distance
	}
	return uint32(distance / r.JumpUnit())
}
