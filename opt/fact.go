package opt

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/opt/internal/vector"
)

// A fact is what is known about a variable or a stack slot.
type fact struct {
	may possibility
	// constant is the value, if there is just one. It is nil unless may is mayBeConstant.
	constant *constant
}

type possibility uint8

const (
	mayBeUnbound  possibility = 1 << iota
	mayBeConstant             // some constant, which its code object keeps alive
	mayBeInert                // a builtin, or a new function or container that holds no object and that only this slot refers to
	mayBeObject               // anything else, so releasing it may run code
)

func unbound() fact  { return fact{may: mayBeUnbound} }
func inert() fact    { return fact{may: mayBeInert} }
func object() fact   { return fact{may: mayBeObject} }
func anything() fact { return fact{may: mayBeUnbound | mayBeObject} }

// Join returns what holds where either fact may.
func (f fact) Join(other fact) fact {
	if f == other {
		return f
	}
	return fact{may: f.may | other.may}
}

func (f fact) isBound() bool { return f.may&mayBeUnbound == 0 }

// releasesQuietly reports whether dropping the value, if any, runs no code.
func (f fact) releasesQuietly() bool { return f.may&mayBeObject == 0 }

// shared returns the fact once something else can reach the value, and put objects in it.
func (f fact) shared() fact {
	if f.may&mayBeInert != 0 {
		return object()
	}
	return f
}

// value returns the one constant that f allows, or nil.
func (f fact) value() code.Value {
	if f.constant == nil {
		return nil
	}
	return f.constant.value
}

// A state is what is known at one point of a unit.
type state struct {
	variables vector.Vector[fact]
	// stack is the top of the stack; nothing is known of what lies below.
	stack []fact
	// escaped says that other code has run, and may have kept the frame.
	escaped bool
}

// maxCarried is how much of the stack is followed from one block to the next.
const maxCarried = 8

func top[T any](stack []T, n int) []T { return stack[len(stack)-min(n, len(stack)):] }

// peek returns the top n slots, the deepest first.
func (s *state) peek(n int) []fact {
	if missing := n - len(s.stack); missing > 0 {
		s.stack = append(slices.Repeat([]fact{object()}, missing), s.stack...)
	}
	return top(s.stack, n)
}

// apply replaces the top pops slots with results.
func (s *state) apply(pops int, results ...fact) {
	s.stack = append(s.stack[:max(len(s.stack)-pops, 0)], results...)
}

// An entry is the state at the start of a block.
type entry struct {
	state
	reached, changed bool
}

// join adds one way into the block.
func (e *entry) join(s state, joiner *vector.Joiner[fact]) {
	stack := top(s.stack, maxCarried)
	if !e.reached {
		s.stack = slices.Clone(stack)
		*e = entry{state: s, reached: true, changed: true}
		return
	}
	variables := joiner.Join(e.variables, s.variables)
	e.changed = e.changed || variables != e.variables || s.escaped && !e.escaped || len(stack) < len(e.stack)
	e.variables, e.escaped = variables, e.escaped || s.escaped
	e.stack = top(e.stack, len(stack))
	for i, f := range top(stack, len(e.stack)) {
		if joined := e.stack[i].Join(f); joined != e.stack[i] {
			e.stack[i], e.changed = joined, true
		}
	}
}
