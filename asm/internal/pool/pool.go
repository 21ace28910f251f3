// Package pool orders the constants, names or variables of a code object.
//
// Entries take their slots in order of first use. A use may pin its entry to a
// slot, which reproduces a compiler's order without listing the values a second
// time. A pin is only a wish: one that no longer fits is ignored, so no edit can
// leave a gap or a wrong value behind.
package pool

import (
	"slices"
)

// NoPin leaves the choice of slot to the pool.
const NoPin = -1

// A Pool collects entries by key. The zero Pool is empty.
type Pool[K comparable] struct {
	keys    List[K]
	pins    List[int] // the slots that are asked for
	holders []int     // the entry that asks for each of them
}

// Reset empties the pool, and keeps its memory.
func (p *Pool[K]) Reset() {
	p.keys.Reset()
	p.pins.Reset()
	p.holders = p.holders[:0]
}

// Keys returns the key of each entry.
func (p *Pool[K]) Keys() []K { return p.keys.items }

// Use returns the entry for a key, numbered in order of first use. One key has
// several entries if it is pinned to several slots.
func (p *Pool[K]) Use(key K, pin int) (entry int) {
	if pin != NoPin {
		taken := p.pins.Find(pin)
		if taken < 0 {
			p.pins.Add(pin)
			p.holders = append(p.holders, len(p.keys.items))
			return p.keys.Add(key)
		}
		if holder := p.holders[taken]; p.keys.items[holder] == key {
			return holder
		}
	}
	if entry = p.keys.Find(key); entry < 0 {
		entry = p.keys.Add(key)
	}
	return entry
}

// Slots returns the slot of each entry.
func (p *Pool[K]) Slots() []int {
	slots := slices.Repeat([]int{NoPin}, len(p.keys.items))
	filled := make([]bool, len(slots))
	for i, slot := range p.pins.items {
		if slot < len(slots) {
			slots[p.holders[i]], filled[slot] = slot, true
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
