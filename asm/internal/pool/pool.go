// Package pool orders the constants, names or variables of a code object.
//
// Entries take their slots in order of first use. A use may pin its entry to a
// slot, which reproduces a compiler's order without listing the values a second
// time. A pin is only a wish: one that no longer fits is ignored, so no edit can
// leave a gap or a wrong value behind.
package pool

import (
	"slices"
	"sort"
)

// NoPin leaves the choice of slot to the pool.
const NoPin = -1

// A Pool collects entries by key. It must be [Pool.Reset] before its first use.
type Pool[K comparable] struct {
	keys   []K
	first  map[K]int   // the first entry with each key
	pinned map[int]int // entries by the slot that they ask for
}

// Reset empties the pool, and keeps its memory.
func (p *Pool[K]) Reset() {
	p.keys, p.first, p.pinned = p.keys[:0], Emptied(p.first), Emptied(p.pinned)
}

// Emptied returns an empty map: m, unless that is so large that clearing it again and again would cost more.
func Emptied[K comparable](m map[K]int) map[K]int {
	if m == nil || len(m) > 100 {
		return map[K]int{}
	}
	clear(m)
	return m
}

// Keys returns the key of each entry.
func (p *Pool[K]) Keys() []K { return p.keys }

// Use returns the entry for a key, numbered in order of first use. One key has
// several entries if it is pinned to several slots.
func (p *Pool[K]) Use(key K, pin int) (entry int) {
	if pin != NoPin {
		holder, taken := p.pinned[pin]
		if !taken {
			p.pinned[pin] = len(p.keys)
			if _, known := p.first[key]; !known {
				p.first[key] = len(p.keys)
			}
			return p.add(key)
		}
		if p.keys[holder] == key {
			return holder
		}
	}
	if entry, ok := p.first[key]; ok {
		return entry
	}
	p.first[key] = len(p.keys)
	return p.add(key)
}

func (p *Pool[K]) add(key K) int {
	p.keys = append(p.keys, key)
	return len(p.keys) - 1
}

// Slots returns the slot of each entry.
func (p *Pool[K]) Slots() []int {
	slots := slices.Repeat([]int{NoPin}, len(p.keys))
	filled := make([]bool, len(slots))
	for slot, entry := range p.pinned {
		if slot < len(slots) {
			slots[entry], filled[slot] = slot, true
		}
	}
	free := 0
	for entry := range slots {
		if slots[entry] == NoPin {
			free += slices.Index(filled[free:], false)
			slots[entry], filled[free] = free, true
		}
	}
	return slots
}

// A Plan is the inverse of a [Pool]: it says which uses of an existing pool must
// be pinned for the pool to come out the same.
type Plan struct {
	// Unused lists the slots that nothing uses. Each needs a use after all others.
	Unused []int
	pins   []pinning
}

type pinning uint8

const (
	never  pinning = iota
	once           // out of order
	always         // its key alone would find an earlier entry
)

// NewPlan plans for a pool that holds keys and is used in the order of uses. The
// first reserved slots are pinned before any use, as parameters are.
func NewPlan[K comparable](keys []K, reserved int, uses []int) *Plan {
	plan := &Plan{pins: make([]pinning, len(keys))}
	seen := make([]bool, len(keys))
	known := make(map[K]bool, len(keys))
	var movable []int
	visit := func(slot int) {
		switch {
		case known[keys[slot]]:
			plan.pins[slot] = always
		case slot >= reserved:
			plan.pins[slot] = once
			movable = append(movable, slot)
		}
		seen[slot], known[keys[slot]] = true, true
	}
	for slot := range reserved {
		visit(slot)
	}
	for _, slot := range uses {
		if !seen[slot] {
			visit(slot)
		}
	}
	for slot := range keys {
		if !seen[slot] {
			plan.Unused = append(plan.Unused, slot)
			visit(slot)
		}
	}
	for _, slot := range longestRising(movable) {
		plan.pins[slot] = never
	}
	return plan
}

// Pin returns the pin for the next use of a slot, or [NoPin].
func (p *Plan) Pin(slot int) int {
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
