// Package build translates bytecode into IR.
//
// It is an abstract interpreter. Its frames hold values of which it knows the
// representation, the type and the ownership, and it emits code only for what it
// cannot settle. Numbers, tuples, iterators and new instances stay virtual until
// they escape, and inlined calls have no frames until something can look.
//
// The same translation makes both tiers. Without observations every operation
// takes its generic form, and in the profiling tier reports its operands.
package build

import (
	"errors"
	"fmt"

	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/versions"
)

// Limits on one unit, which bound the time and memory of compiling it.
const (
	maxValues   = 100_000
	maxAttempts = 24
	// maxProfiledWhole is the most instructions for which a loop's profiling code also serves the rest of its function.
	maxProfiledWhole = 400
)

var errTooLarge = errors.New("it is too large")

// A Request says what to build.
type Request struct {
	Program *Program
	// Offset is where the unit starts, in bytes.
	Offset int
	// Profiling asks for generic code that reports what it sees.
	Profiling bool
	// Cautious asks for code in which no guess that fails leaves the unit.
	Cautious bool
	// Hurried asks for less code: only small functions are inlined, and no loop is peeled.
	Hurried bool
	// Stress, if not zero, makes every so-manyth guard that runs exit.
	Stress int
	// Callee returns the program of a code object in the host, or nil.
	Callee func(address int64) *Program
	// Pure, if set, asks for the function's pure unit.
	Pure *Pure
	// PureOf returns how to call a function's pure unit, or nil.
	PureOf func(*Program, Signature) *Pure
	// NewExit returns the ID under which the host is to report a kind of exit.
	NewExit func(Exit) int
}

// A Unit is the result of building.
type Unit struct {
	Func *ir.Func
	// Entries are the byte offsets from which the unit can run a frame.
	Entries []int
	// Unprofiled are the callees that would have been inlined if they had been profiled.
	Unprofiled []*Program
	// Inlined are those that were.
	Inlined []*Program
}

// Build translates a program from one instruction on.
func Build(runtime *native.Runtime, request Request) (unit *Unit, err error) {
	defer func() {
		if r := recover(); r == errTooLarge || r == ErrImpure { //nolint:errorlint // the very values that were thrown
			err, _ = r.(error)
		} else if r != nil {
			panic(r)
		}
	}()
	// A loop's header is built on guesses about its back edges. Wrong ones are corrected here for the next attempt.
	guesses, cells, counters := map[loopKey]*loopGuess{}, map[cellKey]int64{}, map[Exit]counter{}
	for range maxAttempts {
		b := &builder{
			Emitter: runtime.NewEmitter(fmt.Sprintf("%s+%d", request.Program.Code.QualName, request.Offset)),
			Request: request, guesses: guesses, cells: cells, counters: counters, lastEpoch: ir.Immutable,
		}
		if b.unit(); !b.misguessed {
			b.result.Func = b.Func
			return &b.result, nil
		}
		b.Release()
	}
	return nil, errors.New("its loops do not settle")
}

type builder struct {
	*native.Emitter
	Request
	*state // nil where code cannot be reached
	*activation
	result Unit

	frame, base *ir.Value // the unit's frame, and the top of the frame stack when it started
	room        *ir.Value // a constant: how far above base the unit may push frames
	depthLeft   *ir.Value // how many more frames a pure unit may stand for
	entered     *ir.Value // the offset at which profiling code was entered
	first, last int       // the instructions that the unit covers

	guesses     map[loopKey]*loopGuess
	misguessed  bool
	cells       map[cellKey]int64
	counters    map[Exit]counter
	snapshot    snapshot
	wholeView   *ir.Exit
	types       [otherType]int64 // the addresses of the built-in types
	makers      [formCount]int64
	lastExit    *ir.Exit
	scratchUsed int64
	lastEpoch   ir.Epoch
	inlined     int // the weight inlined so far
}

// An activation is the translation of one call: the unit's own, or an inlined one.
type activation struct {
	*Program
	caller *activation
	module *activation // the outermost that is known to have the same globals
	level  int
	path   string // identifies it among the unit's activations
	// place is where its frame goes from base on, and end where its callees' go.
	place, end int64
	code       *ir.Value
	fusion     *fusion // set for a generator that is inlined into its consumer
	sequel     native.Sequel

	// keepsIdentity says that a number must stay the object that it is, and become only one.
	keepsIdentity bool

	pending [][]edge // by instruction
	open    map[int]*loop
	visits  map[int]int

	// The instruction being translated.
	index int
	in    *instr
	site  *profile.Site
	// specializing says that the instruction may rely on guards.
	specializing bool
	// failures, if set, collects the edges on which a requirement failed, in place of exits.
	failures *[]edge
	fallback []edge
}

func newActivation(p *Program) *activation {
	a := &activation{Program: p, pending: make([][]edge, len(p.instrs)), open: map[int]*loop{}, visits: map[int]int{}}
	a.module = a
	return a
}

func (b *builder) unit() {
	p := b.Request.Program
	if p.locals+p.Code.StackSize > native.MaxSlots {
		panic(errTooLarge)
	}
	for t := boolType; t < otherType; t++ {
		b.types[t] = b.Addresses.Of(typeSymbols[t])
	}
	entry, _ := p.index(b.Offset)
	b.activation, b.first, b.last = newActivation(p), 0, len(p.instrs)-1
	b.keepsIdentity = b.comparesNumbers(p)
	if p.instrs[entry].loopEnd != 0 && !p.isGenerator() && (!b.Profiling || len(p.instrs) > maxProfiledWhole) {
		// What follows a loop that was entered in mid-run has been run at most once.
		b.first, b.last = p.outermostLoop(entry)
	}
	if b.Pure != nil {
		b.first, b.last, b.room = 0, len(p.instrs)-1, b.Const(0)
		b.enterPure()
		b.translate()
		return
	}
	b.frame = b.Param(0)
	b.requireRoom()
	entries := []int{entry}
	if b.Profiling {
		b.Irreducible = true
		b.entered, entries = b.Emitter.Offset(b.frame), p.entriesAround(entry, b.first, b.last)
	}
	for i, index := range entries {
		var others *ir.Block
		if b.at(index); i < len(entries)-1 {
			var here *ir.Block
			here, others = b.Branch(b.Is(b.entered, ir.Eq, int64(b.in.offset)))
			b.Start(here)
		}
		b.enter()
		b.pending[index], b.result.Entries = []edge{b.park()}, append(b.result.Entries, b.in.offset)
		if others != nil {
			b.Start(others)
		}
	}
	b.translate()
}

// refuse returns from the unit, before it has taken over the frame, if cond holds.
func (b *builder) refuse(cond *ir.Value, status int64) {
	b.Rarely(cond, func() { b.Return(b.Const(status)) })
}

func (b *builder) requireRoom() {
	thread := b.Thread()
	b.base, b.room = b.Load(thread, b.ThreadDataTop), b.Const(native.UnwindingRoom)
	b.refuse(b.Compare(b.Add(b.base, b.room), ir.NotBelow, b.Load(thread, b.ThreadDataLimit)), native.NoRoom)
	b.refuse(b.Is(b.LoadAs(ir.S32, thread, b.ThreadRecursion), ir.Le, native.MaxDepth), native.NoRoom)
}

// enter takes over the frame at the current instruction.
func (b *builder) enter() {
	b.state = &state{frames: []frame{{locals: make([]*value, b.locals)}}}
	b.forget(everything)
	if b.Profiling {
		b.profileEntry()
	} else if b.index <= b.start() && !b.isGenerator() {
		for i := b.Code.ParameterCount(); i < b.locals; i++ {
			if !b.minor[i] && (b.index == 0 || b.Code.LocalsPlusKinds[i]&cellKinds == 0) {
				b.top().locals[i] = hold(b.null())
			}
		}
	}
	b.takeStack()
	b.MarkCompiled(b.frame)
	if b.Code.StackSize > 0 {
		b.Write(ir.W64, b.slot(b.frame, b.locals), b.StackPointer())
	}
}

func (b *builder) profileEntry() {
	record := b.Region(b.Record)
	b.mark(profile.Entered)
	if b.in.loopEnd == 0 {
		b.Store(record, region.RecordLaps, b.Const(0))
	}
	b.Run(native.Heat, record, b.entered)
}

// takeStack moves the frame's stack into values.
func (b *builder) takeStack() {
	indices := b.loopIndexSlots()
	for i := 0; i < b.in.depth && b.TaggedSlots(); i++ {
		slot := b.slot(b.frame, b.locals+i)
		tagged := b.IsTaggedInt(b.Read(ir.W64, slot, ir.Volatile))
		if indices[i] {
			b.Rarely(tagged, func() { b.Run(helpers.UnindexLoop, b.Plus(b.frame, b.FrameSize(b.locals+i-1))) })
		} else {
			b.refuse(tagged, native.Resume)
		}
	}
	for i := range b.in.depth {
		if indices[i] {
			b.push(b.null())
			continue
		}
		v := b.owned(b.Take(b.Read(ir.W64, b.slot(b.frame, b.locals+i), ir.Volatile)))
		v.maybeNull = true
		b.push(v)
	}
}

// loopIndexSlots marks the stack slots that hold the index of a loop around the current instruction.
func (b *builder) loopIndexSlots() []bool {
	slots := make([]bool, b.in.depth)
	for i := 0; i <= b.index && b.IndexedLoops(); i++ {
		switch in := &b.instrs[i]; {
		case in.Meaning == versions.ForIter && b.index < in.target && in.depth <= len(slots) && in.depth > 0:
			slots[in.depth-1] = true
		case in.Meaning == versions.Send && b.index < in.target && in.depth <= len(slots)+1 && in.depth > 1:
			slots[in.depth-2] = true
		}
	}
	return slots
}

func (b *builder) slot(frame *ir.Value, i int) ir.Address { return b.Slot(frame, b.Const(int64(i))) }

// A cellKey identifies a cell of host data, so that attempts share it.
type cellKey struct {
	exit Exit
	name int64
}

func (b *builder) cell(key cellKey, size int64) int64 {
	if b.cells[key] == 0 {
		b.cells[key] = b.Runtime.Cell(size)
	}
	return b.cells[key]
}
