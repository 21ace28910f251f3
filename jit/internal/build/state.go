package build

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/versions"
)

// A form is how a value is represented. All but the first two are virtual: no object exists.
type form uint8

const (
	object form = iota
	null
	number       // an int, float or bool in raw
	tuple        // fields are the items
	rangeOf      // start, stop, step
	rangeIter    // next, stop, step
	sequenceIter // the sequence, the index
	enumerateIter
	zipIter
	sliceOf   // start, stop, step
	closure   // a function: its code, globals and builtins, and perhaps its cells
	generator // not yet started: its function and arguments
	instance  // the class, then the attributes that shape.places names
	complexOf // the real and the imaginary part
	unsigned  // an int below 2**64: the same bits as a signed one
	formula   // an int: the two that shape.operator is to combine
	formCount
)

// A value is what the builder knows of one Python object on one path. Paths do
// not share values, so what is learned or changed through one slot holds for all its aliases.
type value struct {
	form form
	typ  builtin
	ref  *ir.Value // an object's address
	raw  *ir.Value // a number unboxed; also kept for an object, once known

	fields []*value
	shape  shape

	constant code.Value     // if it is one of the code's constants
	class    *profile.Class // what its type last proved to be
	// maybeNull allows NULL, which for a number is native.Unbound.
	maybeNull bool
	// immortal marks an object whose references are not counted; character, a string from region.Characters.
	immortal, character bool
	// setsAttribute marks object.__setattr__, by which frozen classes set theirs.
	setsAttribute bool
	// huge marks the result of arithmetic that was expected not to fit a word.
	huge bool

	// An object is either owned, with one reference however many slots hold it, or kept alive by its lenders.
	owned   bool
	lenders memory
	home    int // if only the frame lends it: the variable that it is in, plus one

	holders int    // slots and fields
	number  int    // its number in the snapshot being written
	twin    *value // scratch for walks
}

// A shape is the part of a virtual value that is known while compiling.
type shape struct {
	descending, unitStep bool
	sequence             builtin // what an iterator goes over
	class                *profile.Class
	program              *Program // a generator's
	operator             versions.Operator
	places               string // an instance's attributes in the order they were set; see place
}

func (v *value) isAggregate() bool { return v.form > number }

// A frame is the abstract state of one activation.
type frame struct {
	// A nil local is resident: the real frame holds and owns it. The slot of any other is NULL.
	locals   []*value
	stack    []*value
	function *value // nil for the unit's own frame
	// prepared says that an inlined frame's header is in memory.
	prepared bool
}

// A state is what holds at one point of one path.
type state struct {
	frames []frame
	epochs [memoryKinds]ir.Epoch
	// dropped are owned objects that nothing holds any more. They are released when the instruction ends.
	dropped []*value
	// called says that the instruction has had an effect; exposed, that any code
	// may have looked at the frames; traceable, that it may have set a tracer.
	called, exposed, traceable bool
	// unsettled says that it has run code that may have changed anything, so nothing is lost if releasing its operands does too.
	unsettled bool
	// linked says that the inlined frames are on the thread's stack.
	linked bool
	// shown is the instruction that the unit's frame points at, if known.
	shown *instr
}

func (s *state) top() *frame { return &s.frames[len(s.frames)-1] }

// slots returns the address of each slot that holds a value.
func (s *state) slots() []**value {
	slots := make([]**value, 0, len(s.frames[0].locals)+16*len(s.frames))
	for i := range s.frames {
		f := &s.frames[i]
		slots = append(slots, &f.function)
		for j := range f.locals {
			slots = append(slots, &f.locals[j])
		}
		for j := range f.stack {
			slots = append(slots, &f.stack[j])
		}
	}
	return slots
}

// each visits the values that the frames hold, some perhaps more than once.
func (s *state) each(visit func(*value)) {
	for i := range s.frames {
		f := &s.frames[i]
		walk(visit, f.function)
		walk(visit, f.locals...)
		walk(visit, f.stack...)
	}
}

func walk(visit func(*value), values ...*value) {
	for _, v := range values {
		if v != nil {
			visit(v)
			walk(visit, v.fields...)
		}
	}
}

// outline copies a state, without copying its values.
func (s *state) outline() *state {
	c := *s
	c.frames, c.dropped = slices.Clone(s.frames), slices.Clone(s.dropped)
	for i := range c.frames {
		f := &c.frames[i]
		f.locals, f.stack = slices.Clone(f.locals), slices.Clone(f.stack)
	}
	return &c
}

// clone copies a state for another path.
func (s *state) clone() *state {
	var originals []*value
	var duplicate func(values []*value)
	duplicate = func(values []*value) {
		for i, v := range values {
			if v == nil {
				continue
			}
			if v.twin == nil {
				twin := *v
				v.twin, twin.fields, originals = &twin, slices.Clone(v.fields), append(originals, v)
				duplicate(twin.fields)
			}
			values[i] = v.twin
		}
	}
	c := s.outline()
	for i := range c.frames {
		f := &c.frames[i]
		function := []*value{f.function}
		duplicate(function)
		f.function = function[0]
		duplicate(f.locals)
		duplicate(f.stack)
	}
	duplicate(c.dropped)
	for _, v := range originals {
		v.twin = nil
	}
	return c
}

// hold counts one more slot or field that holds v.
func hold(v *value) *value {
	v.holders++
	return v
}

// release undoes hold.
func (s *state) release(v *value) {
	if v.holders--; v.holders > 0 {
		return
	}
	if v.owned {
		s.dropped = append(s.dropped, v)
	}
	// CPython releases a tuple's items from the last.
	for i := range v.fields {
		if v.form == tuple {
			i = len(v.fields) - 1 - i
		}
		s.release(v.fields[i])
	}
}

func (s *state) push(values ...*value) {
	for _, v := range values {
		s.top().stack = append(s.top().stack, hold(v))
	}
}

// peek returns the value so many places below the top of the stack.
func (s *state) peek(depth int) *value { return s.operands(depth + 1)[0] }

// operand is peek for a value that the instruction uses, and so cannot be NULL.
func (s *state) operand(depth int) *value {
	v := s.peek(depth)
	v.maybeNull = false
	return v
}

// operands returns the top n slots of the stack, the deepest first.
func (s *state) operands(n int) []*value {
	stack := s.top().stack
	return stack[len(stack)-n:]
}

// replace pops n values and pushes others, which may be among them or made of them.
func (b *builder) replace(n int, values ...*value) {
	values = slices.Clone(values)
	for _, v := range values {
		hold(v)
	}
	popped := b.operands(n)
	if n >= 2 && b.in.Meaning == versions.Binary && b.ReleasesReplacedFirst() {
		b.release(popped[0])
		popped = popped[1:]
	}
	for _, i := range b.releaseOrder(len(popped)) {
		b.release(popped[i])
	}
	f := b.top()
	f.stack = append(f.stack[:len(f.stack)-n], values...)
}

func (b *builder) pop(n int) { b.replace(n) }

// releaseOrder returns the indices of n slots in the order in which the interpreter releases them.
func (b *builder) releaseOrder(n int) []int {
	order := make([]int, n)
	for i := range order {
		if order[i] = i; b.ReleasesTopFirst() {
			order[i] = n - 1 - i
		}
	}
	return order
}
