// Package vector holds one fact per variable at each point of a flow graph.
//
// A vector is an immutable trie. Those of neighbouring points share all but a few
// nodes, so copying is free and joining costs only as much as they differ. That
// keeps an analysis near linear where there are thousands of both variables and branches.
// Joining leaves notes in the nodes, so vectors are not for several goroutines at once.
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
type Vector[T Fact[T]] struct {
	root  *node[T]
	shift int // the bits of an index that the levels below the root take
}

type node[T any] struct {
	children [width]*node[T]
	facts    [width]T // in a leaf
	// covers is a node that is known to add nothing to this one. That settles most joins without a look-up.
	covers *node[T]
	// remembered says that a Joiner may know the result of joining something to this node.
	remembered bool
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
		*link, copied.covers, copied.remembered = &copied, nil, false
		if shift == 0 {
			copied.facts[index%width] = fact
			return v
		}
		link = &copied.children[index>>shift%width]
	}
}

// A Joiner joins vectors. It remembers its work, because the same large parts
// meet over and over where many ways lead to one block. The zero Joiner is ready.
type Joiner[T Fact[T]] struct {
	joined map[[2]*node[T]]*node[T]
	steps  int
}

// worthRemembering is how many nodes a join must have visited. Fewer are quicker done than looked up.
const worthRemembering = 16

// Join joins two vectors fact by fact. It returns a itself if b adds nothing.
func (j *Joiner[T]) Join(a, b Vector[T]) Vector[T] {
	a.root = j.join(a.root, b.root, a.shift)
	return a
}

func (j *Joiner[T]) join(a, b *node[T], shift int) *node[T] {
	if a == b || a.covers == b {
		return a
	}
	result := j.joinOnce(a, b, shift)
	if result != b {
		result.covers = b
	}
	return result
}

func (j *Joiner[T]) joinOnce(a, b *node[T], shift int) *node[T] {
	pair, before := [2]*node[T]{a, b}, j.steps
	j.steps++
	if a.remembered {
		if result := j.joined[pair]; result != nil {
			return result
		}
	}
	result := j.joinParts(a, b, shift)
	if j.steps-before >= worthRemembering {
		if j.joined == nil {
			j.joined = map[[2]*node[T]]*node[T]{}
		}
		j.joined[pair], a.remembered, j.steps = result, true, before+1
	}
	return result
}

func (j *Joiner[T]) joinParts(a, b *node[T], shift int) *node[T] {
	var result node[T]
	for i := range width {
		if shift == 0 {
			result.facts[i] = a.facts[i].Join(b.facts[i])
		} else {
			result.children[i] = j.join(a.children[i], b.children[i], shift-bits)
		}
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
