package pool

import (
	"slices"
	"sort"
)

// A Plan is the inverse of a [Pool]: it says which uses of an existing pool must
// be pinned for the pool to come out the same.
type Plan[K comparable] struct {
	// Unused lists the slots that nothing uses. Each needs a use after all others.
	Unused  []int
	pins    []pinning
	movable []int
	known   List[K]
}

type pinning uint8

const (
	unseen pinning = iota
	never
	once   // out of order
	always // its key alone would find an earlier entry
)

// Reset plans for a pool that holds keys and is used in the order of uses. The
// first reserved slots are pinned before any use, as parameters are.
func (p *Plan[K]) Reset(keys []K, reserved int, uses []int) {
	p.Unused, p.movable = p.Unused[:0], p.movable[:0]
	p.pins = append(p.pins[:0], make([]pinning, len(keys))...)
	p.known.Reset()
	visit := func(slot int) {
		switch {
		case p.known.Find(keys[slot]) >= 0:
			p.pins[slot] = always
			return
		case slot >= reserved:
			p.pins[slot], p.movable = once, append(p.movable, slot)
		default:
			p.pins[slot] = never
		}
		p.known.Add(keys[slot])
	}
	for slot := range reserved {
		visit(slot)
	}
	for _, slot := range uses {
		if p.pins[slot] == unseen {
			visit(slot)
		}
	}
	for slot := range keys {
		if p.pins[slot] == unseen {
			p.Unused = append(p.Unused, slot)
			visit(slot)
		}
	}
	for _, slot := range longestRising(p.movable) {
		p.pins[slot] = never
	}
}

// Pin returns the pin for the next use of a slot, or [NoPin].
func (p *Plan[K]) Pin(slot int) int {
	switch p.pins[slot] {
	case never:
		return NoPin
	case once:
		p.pins[slot] = never
	}
	return slot
}

// longestRising returns the members of a longest increasing subsequence.
func longestRising(numbers []int) []int {
	if slices.IsSorted(numbers) {
		return numbers
	}
	var tails []int // by length, the position of the lowest number that ends such a run
	previous := make([]int, len(numbers))
	for i, n := range numbers {
		length := sort.Search(len(tails), func(k int) bool { return numbers[tails[k]] >= n })
		previous[i] = -1
		if length > 0 {
			previous[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	var members []int
	for i := tails[len(tails)-1]; i >= 0; i = previous[i] {
		members = append(members, numbers[i])
	}
	return members
}
