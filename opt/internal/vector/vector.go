// Package vector holds one fact per variable at each point of a flow graph.
//
// A vector is an immutable trie. Those of neighbouring points share all but a few
// nodes, so copying is free and joining costs only as much as they differ. That
// keeps an analysis near linear where there are thousands of both variables and branches.
package vector

// A Fact is an element of a lattice.
type Fact[T any] interface {
	comparable
	// Join returns what holds where either fact may.
	Join(T) T
}

const (
	bits  = 3
	width = 1 << bits
)

// A Vector is a sequence of facts. Those that are joined must have one length.
// Vectors that are == are equal, and Join returns its receiver if it adds nothing.
type Vector[T Fact[T]] struct {
	root  *node[T]
	shift int // the bits of an index that the levels below the root take
}

type node[T any] struct {
	children [width]*node[T]
	facts    [width]T // in a leaf
}

// Repeat returns a vector that holds fact n times.
func Repeat[T Fact[T]](fact T, n int) Vector[T] {
	v := Vector[T]{root: new(node[T])}
	for i := range width {
		v.root.facts[i] = fact
	}
	for ; width<<v.shift < n; v.shift += bits {
		parent := new(node[T])
		for i := range width {
			parent.children[i] = v.root
		}
		v.root = parent
	}
	return v
}

// At returns the fact at an index.
func (v Vector[T]) At(index int) T {
	n := v.root
	for shift := v.shift; shift > 0; shift -= bits {
		n = n.children[index>>shift%width]
	}
	return n.facts[index%width]
}

// With returns a vector that has the given fact at an index.
func (v Vector[T]) With(index int, fact T) Vector[T] {
	if v.At(index) == fact {
		return v
	}
	link := &v.root
	for shift := v.shift; ; shift -= bits {
		copied := **link
		*link = &copied
		if shift == 0 {
			copied.facts[index%width] = fact
			return v
		}
		link = &copied.children[index>>shift%width]
	}
}

// Join joins the facts of v with those of other. Whatever other shares with
// joined, a vector that v already includes, is skipped; it may be the zero Vector.
func (v Vector[T]) Join(other, joined Vector[T]) Vector[T] {
	v.root = join(v.root, other.root, joined.root, v.shift)
	return v
}

func join[T Fact[T]](a, b, joined *node[T], shift int) *node[T] {
	if a == b || b == joined {
		return a
	}
	var result node[T]
	for i := range width {
		if shift == 0 {
			result.facts[i] = a.facts[i].Join(b.facts[i])
			continue
		}
		var skipped *node[T]
		if joined != nil {
			skipped = joined.children[i]
		}
		result.children[i] = join(a.children[i], b.children[i], skipped, shift-bits)
	}
	switch {
	case result.facts == a.facts && result.children == a.children:
		return a
	case result.facts == b.facts && result.children == b.children:
		return b
	}
	fresh := result // Only this path allocates.
	return &fresh
}
