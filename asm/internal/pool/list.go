package pool

import "slices"

// A List finds its items in constant time. The zero List is empty.
type List[K comparable] struct {
	items []K
	first map[K]int // the place of each item, once there are more than a few
}

// few is how many items are quicker to search than to hash. Most code objects have no more.
const few = 16

// Reset empties the list, and keeps its memory.
func (l *List[K]) Reset() {
	if len(l.first) > 32*few { // Clearing that much again and again would cost more.
		l.first = nil
	} else if len(l.first) > 0 {
		clear(l.first)
	}
	l.items = l.items[:0]
}

// Find returns the first place of an item, or -1.
func (l *List[K]) Find(item K) int {
	if len(l.items) <= few {
		return slices.Index(l.items, item)
	}
	if place, ok := l.first[item]; ok {
		return place
	}
	return -1
}

// Add appends an item, and returns its place.
func (l *List[K]) Add(item K) int {
	place := len(l.items)
	switch l.items = append(l.items, item); {
	case place == few:
		if l.first == nil {
			l.first = make(map[K]int, 4*few)
		}
		for i, each := range slices.Backward(l.items) {
			l.first[each] = i
		}
	case place > few && l.Find(item) < 0:
		l.first[item] = place
	}
	return place
}

// Items returns the items in order.
func (l *List[K]) Items() []K { return l.items }
