package versions

import (
	"slices"
	"strconv"
	"strings"
)

// Facts is what an interpreter's sources say about its bytecode. Package
// cartridge reads them, both for the tables in this package and for forks.
type Facts struct {
	Implementation string
	Major, Minor   int
	// Source names the sources' exact version, such as "3.13.5".
	Source string
	Magic  Magic
	// HaveArgument is the number from which opcodes take an argument.
	HaveArgument int
	Opcodes      []OpcodeFact
}

// OpcodeFact is one opcode of [Facts].
type OpcodeFact struct {
	Number uint8
	Name   string
	Caches uint8
}

// Name returns the name of the release that the facts describe.
func (f *Facts) Name() string {
	return when(f.Implementation == PyPy, "pypy", "") + strconv.Itoa(f.Major) + "." + strconv.Itoa(f.Minor)
}

// Release returns a new release with the facts' magic and opcodes. In all else it
// is the stock release with that magic, or failing that the final one of its
// series. A series that is newer than any known is taken to be like the newest.
func (f *Facts) Release() *Release {
	e := era{major: f.Major, minor: f.Minor, magic: lastMagic(f.Major, f.Minor)}
	if past := pastOf(f.Magic); past != nil && past.major == f.Major && past.minor == f.Minor {
		e.magic = past.number
	}
	if f.Implementation == PyPy { // its 3.11 took little of CPython's new bytecode
		e.magic, e.pypyMagic = lastMagic(f.Major, min(f.Minor, 10)), f.Magic.Number()
	}
	r := f.release(e)
	if f.Implementation == CPython && finalOf(CPython, f.Major, f.Minor) == nil {
		r.Caveat = "the series is new to pycparse, and is read as if it were like the one before"
	}
	if e.isPyPy() && e.hasExceptionTable() {
		r.Caveat = "the exception table is known from PyPy's sources only, and check may reject sound code"
	}
	return r
}

// release joins the facts with the meanings that their names had in an era.
func (f *Facts) release(e era) *Release {
	r := &Release{
		Name: f.Name(), Implementation: f.Implementation, Major: f.Major, Minor: f.Minor, Magic: f.Magic,
		Header: e.header(), Lines: e.lines(), era: e, features: e.features(),
	}
	r.Marshal = r.Series()
	r.byName, r.named = make([]*Opcode, 0, len(f.Opcodes)), make(map[string]*Opcode, len(f.Opcodes))
	// Without wordcode the threshold decides an instruction's length, unless a
	// fork has shuffled opcodes across it and so must be deciding by name.
	byThreshold := !r.Has(Wordcode)
	for _, fact := range f.Opcodes {
		op := &r.opcodes[fact.Number]
		*op = describe(fact.Name, e)
		op.Name, op.Caches, op.HasArg = fact.Name, fact.Caches, op.Arg != ArgNone
		byThreshold = byThreshold && (!op.HasArg || int(fact.Number) >= f.HaveArgument)
	}
	for number := range r.opcodes {
		op := &r.opcodes[number]
		op.Number = uint8(number)
		if number >= f.HaveArgument && !op.HasArg && (byThreshold || op.Meaning <= Unknown) {
			op.HasArg, op.Arg = true, ArgNumber
		}
		if op.Name == "" {
			op.Name = "<" + strconv.Itoa(number) + ">"
			continue
		}
		r.byName, r.named[op.Name] = append(r.byName, op), op
		if found := r.find[op.Meaning]; op.Meaning > Other && (found == nil || found.secondary && !op.secondary) {
			r.find[op.Meaning] = op
		}
	}
	slices.SortFunc(r.byName, func(a, b *Opcode) int { return strings.Compare(a.Name, b.Name) })
	r.pairJumps()
	r.findHalves()
	return r
}

// pairJumps links each relative jump with the one that goes the other way.
func (r *Release) pairJumps() {
	for _, op := range r.byName {
		if op.Jump == NoJump || !op.secondary && op.Meaning != JumpNoInterrupt {
			continue
		}
		forward := r.find[when(op.Meaning == JumpNoInterrupt, Jump, op.Meaning)]
		if forward == nil || forward.Jump != JumpForward || op.Jump == JumpForward {
			continue
		}
		if op.Jump == JumpBackward {
			op.Reversed = forward
		}
		if op.Meaning == forward.Meaning {
			forward.Reversed = op
		}
	}
}

// findHalves links each superinstruction with the opcodes whose names make up its own.
func (r *Release) findHalves() {
	for _, op := range r.byName {
		if op.Arg != ArgLocalPair {
			continue
		}
		cut := max(strings.LastIndex(op.Name, "_LOAD_"), strings.LastIndex(op.Name, "_STORE_"))
		if first, second := r.OpNamed(op.Name[:cut]), r.OpNamed(op.Name[cut+1:]); first != nil && second != nil {
			op.Halves, r.pairs = [2]*Opcode{first, second}, append(r.pairs, op)
		}
	}
}

// Stock returns the facts of the final releases, with PyPy's superseded ones.
func Stock() []Facts { return slices.Clone(finals[:]) }
