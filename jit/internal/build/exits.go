package build

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
)

// A Reason says why an exit is taken, and so what to do if it is taken often.
type Reason uint8

// The reasons. The zero Reason is for exits that are part of normal running.
const (
	Guard       Reason = iota + 1 // an operand is not what was seen
	Branch                        // a branch goes where it had never gone
	Unseen                        // an instruction runs that profiling has not seen run
	Frees                         // the last reference to a container goes
	Unboxing                      // paths meet with a value that is not the expected number
	Inlining                      // an inlined call needs its frame
	Unsupported                   // only the interpreter can run the instruction
)

func (r Reason) String() string {
	return [...]string{
		Guard: "unexpected operand", Branch: "new branch", Unseen: "new branch", Frees: "object freed", Unboxing: "type changed",
		Inlining: "frame needed", Unsupported: "left to the interpreter",
	}[r]
}

// An Exit is a kind of exit that the host counts.
type Exit struct {
	Program *Program
	Offset  int
	Site    *profile.Site
	Reason  Reason
}

func (a *activation) here(reason Reason) Exit { return Exit{a.Program, a.in.offset, a.site, reason} }

// blameInlining counts an exit from inlined code against the call.
func (b *builder) blameInlining() Exit {
	if b.level == 0 {
		return Exit{}
	}
	return b.caller.here(Inlining)
}

// exitBefore returns an exit to the start of the current instruction.
func (b *builder) exitBefore(reason Reason) *ir.Exit {
	return b.exitAt(b.index, native.Resume, b.here(reason))
}

// guard is the builder's way of emitting one, so that stress can make it fail.
func (b *builder) guard(cond *ir.Value, exit *ir.Exit) {
	if b.Guard(cond, exit); b.Stress == 0 {
		return
	}
	counter := b.Variable(native.StressCount)
	b.Rarely(b.Is(b.Increase(ir.W64, counter, 0, 1), ir.NotLt, int64(b.Stress)), func() {
		b.Store(counter, 0, b.Const(0))
		b.Leave(&ir.Exit{Values: slices.Clone(exit.Values), Recipe: native.Uncounted(exit.Recipe)})
	})
}

// A snapshot is an exit being written. The builder reuses one, since most repeat the last.
type snapshot struct {
	*builder
	recipe   native.Recipe
	values   []*ir.Value
	numbered []*value
	pairs    []uint32
}

// exitAt returns an exit that rebuilds the current state with the innermost frame at an instruction.
func (b *builder) exitAt(index int, status int64, counted Exit) *ir.Exit {
	var counter counter
	if counted.Reason != 0 {
		if counted.Program == nil {
			counted.Program, counted.Offset = b.activation.Program, b.in.offset
		}
		counter = b.counterOf(counted)
	}
	if b.Pure != nil {
		return b.giveUp(counter)
	}
	s := &b.snapshot
	s.start(b, status, counter)
	// Objects are released in this order, which matters for those that no frame holds.
	for _, v := range b.dropped {
		s.number(v)
	}
	var frames [maxLevel + 1]native.Frame
	for a, callee := b.activation, (*activation)(nil); a != nil; a, callee = a.caller, a {
		f := s.frame(a)
		switch {
		case callee != nil:
			f.Offset, f.Next, f.Sequel = a.in.place, a.instrs[a.index+1].offset, callee.sequel
			if f.Sequel == native.ReplaceOperands || f.Sequel == native.ReplaceOperandsWithTruth {
				f.Retry = b.wholeOperator(a.in.operator())
			}
		case status == native.Raised:
			f.Offset = a.instrs[index].place
		default:
			f.Offset = a.instrs[index].offset
		}
		frames[a.level] = f
	}
	return s.finish(frames[:b.level+1])
}

// view returns the exit that describes the frames during a call.
func (b *builder) view() *ir.Exit {
	if !b.Profiling {
		return b.exitAt(b.index, native.Raised, Exit{})
	}
	if b.wholeView == nil { // every variable is in the frame
		b.snapshot.start(b, native.Raised, counter{})
		b.wholeView = b.snapshot.finish([]native.Frame{{Locals: b.locals}})
	}
	return b.wholeView
}

func (s *snapshot) start(b *builder, status int64, c counter) {
	s.builder, s.pairs = b, s.pairs[:0]
	s.recipe.Start(status, b.linked, c.position, c.id)
	s.values = append(s.values[:0], b.frame, b.base)
	if b.level == 0 {
		s.values[native.BaseValue] = b.frame // not needed, and so not kept alive
	}
}

func (s *snapshot) finish(frames []native.Frame) *ir.Exit {
	for _, f := range frames {
		s.recipe.Frame(f)
	}
	for _, v := range s.numbered {
		v.number = 0
	}
	s.numbered = s.numbered[:0]
	if last := s.lastExit; last == nil || !slices.Equal(last.Recipe, s.recipe.Words()) || !slices.EqualFunc(last.Values, s.values, ir.Same) {
		s.lastExit = &ir.Exit{Values: s.List(s.values), Recipe: slices.Clone(s.recipe.Words())}
	}
	return s.lastExit
}

// A counter is where the host counts a kind of exit, and the ID that it reports.
type counter struct {
	position int64
	id       int
}

func (b *builder) counterOf(e Exit) counter {
	c, known := b.counters[e]
	if !known {
		c = counter{b.Runtime.Cell(8), b.NewExit(e)}
		b.counters[e] = c
	}
	return c
}

func (s *snapshot) frame(a *activation) native.Frame {
	f := &s.frames[a.level]
	out := native.Frame{Locals: len(f.locals), Top: len(f.locals) + len(f.stack)}
	first := len(s.pairs)
	if a.level > 0 {
		out.Function, out.Code, out.Place = s.number(f.function), s.keep(a.code), int(a.place)
	}
	for i, v := range f.locals {
		if v != nil && v.form != null {
			s.pairs = append(s.pairs, native.Pair(i, s.number(v)))
		}
	}
	for i, v := range f.stack {
		s.pairs = append(s.pairs, native.Pair(len(f.locals)+i, s.number(v)))
	}
	out.Pairs = s.pairs[first:]
	return out
}

func (s *snapshot) keep(x *ir.Value) int {
	s.values = append(s.values, x)
	return len(s.values) - 1
}

// number returns the number of the object that the recipe makes for a value.
func (s *snapshot) number(v *value) int {
	switch {
	case v.form == null:
		return 0
	case v.number != 0:
		return v.number
	}
	var n int
	switch {
	case v.isAggregate():
		var parts []int
		for _, part := range s.parts(v) {
			parts = append(parts, s.number(part))
		}
		n = s.recipe.Made(s.makerOf(v), parts)
	case v.form == number:
		n = s.recipe.Object(boxing(v), s.keep(v.raw))
	case v.owned:
		n = s.recipe.Object(native.Owned, s.keep(v.ref))
	default:
		n = s.recipe.Object(native.Borrowed, s.keep(v.ref))
	}
	if v.number, s.numbered = n, append(s.numbered, v); n > native.MaxObjects {
		panic(errTooLarge)
	}
	return n
}

func boxing(v *value) native.Making {
	switch {
	case v.typ == boolType:
		return native.FromBool
	case v.typ == intType && v.maybeNull:
		return native.FromIntOrUnbound
	case v.typ == intType:
		return native.FromInt
	case v.maybeNull:
		return native.FromFloatOrUnbound
	}
	return native.FromFloat
}
