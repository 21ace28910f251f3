package native

import (
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// A variable is a word of the host's data. The interpreter lock guards them all.
type variable int64

const (
	hostPID variable = region.Variables + 8*iota
	wipedOnFork
	hostInterpreter // the one that the JIT serves; subinterpreters run as they are
	extraIndex      // our place in each code object's co_extra
	freeCode        // CPython's own tp_dealloc of code objects
	hookAddress     // where the interpreter keeps its frame evaluation function
	// The addresses of evalFrame and onLine, for comparing: Address may give a trampoline.
	hookFunction
	traceFunction
	borrower // the interpreted frame that has called a built-in with the hook installed
	borrowerThread
	coldEvents // of code that only startupFactor keeps cold
	recordsUsed
	newestRecord
	cursor // where the open message goes on

	// otherTools has a bit for each monitoring tool that wants events. Compiled code stays out while any is set.
	otherTools
	paused          // whether the JIT has switched its own events off
	listenedAt      // the version of the interpreter's instrumentation when it last switched them on
	leastCRecursion // compiled code stays out once C recursion has used this much of its allowance

	stackKey    // the pthread key under which each thread keeps its stackLimit
	stackThread // the ID of the thread state that stackLimit is for
	stackLimit  // compiled code stays out below this address
	spareChunk  // a chunk of frame stack, kept for reuse

	directCall // how far below its cframe the hook is when the interpreter has called it for a CALL
	lastLine   // where the frame being traced for loops last was

	// What a function that runs only once stands in for.
	hiddenTracer
	hiddenProfiler
	hiddenHook

	ranOut      // whether a MemoryError has been put off
	reserveUsed // bytes of region.Reserve that have been unmapped

	returnStub  // bytecode that returns the top of the stack
	reraiseStub // bytecode that unwinds a frame
	// Absent always holds NULL, and stands for a dictionary's entry that is missing.
	Absent
	// Unusable does too, for one that cannot be cached.
	Unusable
	// PlainVectorcall is that of a function, unless an extension has replaced it.
	PlainVectorcall
	// KeysVersions counts the versions that the runtime has given to dictionaries' keys.
	KeysVersions
	// Evaluations counts the frames that C has evaluated.
	Evaluations
	// StressCount counts guards down to the next forced exit.
	StressCount

	originals // of the functions that the runtime wraps; must be last
)

// Variable returns the address of a variable.
func (e *Emitter) Variable(v variable) *ir.Value { return e.Region(int64(v)) }

func (e *Emitter) get(v variable) *ir.Value    { return e.Load(e.Variable(v), 0) }
func (e *Emitter) set(v variable, x *ir.Value) { e.Store(e.Variable(v), 0, x) }

// shared reads a word of the channel.
func (e *Emitter) shared(position int64) *ir.Value { return e.Load(e.Region(position), 0) }

// absolute turns a position into an address.
func (e *Emitter) absolute(position *ir.Value) *ir.Value { return e.Add(e.Region(0), position) }

// relative turns an address in the region into a position.
func (e *Emitter) relative(address *ir.Value) *ir.Value { return e.Sub(address, e.Region(0)) }
