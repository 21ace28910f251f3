// Package profile is the compiler's record of what the host has observed, and of which guesses went wrong.
package profile

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// A Function is a code object that the host has registered.
type Function struct {
	Code *code.Code
	// Record is its place in the host's data. The rest are addresses in the host.
	Record, Address int64
	Consts, Names   []int64

	sites map[int]*Site
}

// Site returns what is known of the instruction at a byte offset.
func (f *Function) Site(offset int) *Site {
	s := f.sites[offset]
	if s == nil {
		if f.sites == nil {
			f.sites = map[int]*Site{}
		}
		s = &Site{}
		f.sites[offset] = s
	}
	return s
}

// Forget drops what was observed.
func (f *Function) Forget() { f.sites, f.Consts, f.Names = nil, nil, nil }

// A Mark is an operand number that records an event, not an object.
type Mark int

// The marks.
const (
	Entered    Mark = 255 - iota // profiling code has started or looped here
	Jumped                       // the branch was taken
	WentOn                       // the branch was not taken
	Freed                        // the instruction freed something that is more than a number or a string
	Finalized                    // and that ran Python code
	InBuiltins                   // the name was not among the globals
	firstMark  = InBuiltins
)

// Polymorphism is how many kinds of object an operand remembers.
const Polymorphism = 6

// retries is how many failures a site may put down to new observations.
const retries = 3

// A Site is what is known of one instruction.
type Site struct {
	// Boxed says that values meeting here must not be assumed to be numbers.
	Boxed bool
	// Outlined says that what is called here must not be inlined.
	Outlined bool

	marks    uint8
	operands []Operand
	failures int
	misses   int
	news     bool // something was observed since the last failure
}

// An Operand is the objects seen in one role.
type Operand struct {
	Seen []*Object
	// Overflowed says that there were more kinds than Seen holds.
	Overflowed bool
}

// Operand returns what was seen under an operand number.
func (s *Site) Operand(n int) Operand {
	if n < len(s.operands) {
		return s.operands[n]
	}
	return Operand{}
}

// Has reports whether an event was seen.
func (s *Site) Has(m Mark) bool { return s.marks>>(m-firstMark)&1 != 0 }

// Set records an event.
func (s *Site) Set(m Mark) {
	s.news = s.news || !s.Has(m)
	s.marks |= 1 << (m - firstMark)
}

// Fail records that a guard for this instruction keeps failing.
func (s *Site) Fail() { s.failures, s.news = s.failures+1, false }

// Trusted reports whether what has been seen here may be taken for all that will be.
func (s *Site) Trusted() bool { return s.failures == 0 || s.news && s.failures < retries }

// Miss records that the instruction keeps running, though nothing has been observed here.
func (s *Site) Miss() { s.misses++ }

// Awaited reports whether nothing has been observed here, and profiling again may change that.
func (s *Site) Awaited() bool { return len(s.operands) == 0 && s.misses < retries }

// Add records an observation; the object is nil for a Mark.
func (s *Site) Add(operand int, o *Object) {
	if operand >= int(firstMark) {
		s.Set(Mark(operand))
		return
	}
	if o == nil {
		return
	}
	for len(s.operands) <= operand {
		s.operands = append(s.operands, Operand{})
	}
	op := &s.operands[operand]
	switch i := slices.IndexFunc(op.Seen, o.sameKind); {
	case i >= 0:
		old := op.Seen[i]
		o.Traits = (o.Traits|old.Traits)&^region.HasValues | o.Traits&old.Traits&region.HasValues
		s.news = s.news || o.Traits != old.Traits || o.Class != old.Class || o.Self != old.Self
		op.Seen[i] = o
	case len(op.Seen) < Polymorphism:
		op.Seen, s.news = append(op.Seen, o), true
	default:
		op.Overflowed = true
	}
}
