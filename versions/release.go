// Package versions describes every Python release whose files pycparse reads:
// its magic number, header, opcodes, and what its bytecode can do.
//
// Numbers and names are generated from each release's own sources. What an
// opcode means is written once, by name, and joined with those facts the first
// time a release is asked for, so that importing the package costs nothing.
//
// Other packages ask what a release has ([Release.Has], [Release.Find]) and
// never which number it is. Releases are immutable and safe to share.
package versions

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
)

// Magic is the first four bytes of a .pyc file, read as a little-endian word.
type Magic uint32

// MagicOf returns the magic that holds number followed by "\r\n", the form of
// every release since 1.3.
func MagicOf(number uint16) Magic { return Magic(number) | '\r'<<16 | '\n'<<24 }

// MagicIn returns the magic that data starts with, or zero if it is too short.
func MagicIn(data []byte) Magic {
	if len(data) < 4 {
		return 0
	}
	return Magic(binary.LittleEndian.Uint32(data))
}

// Number returns the 16-bit number by which CPython's sources know the magic.
func (m Magic) Number() int { return int(uint16(m)) }

// Append appends the magic's four bytes to b.
func (m Magic) Append(b []byte) []byte { return binary.LittleEndian.AppendUint32(b, uint32(m)) }

func (m Magic) String() string { return fmt.Sprint(m.Number()) }

// Header is the form of the bytes that precede the marshal data.
type Header uint8

// The header forms. Each value is the header's size in bytes.
const (
	HeaderTime     Header = 8  // magic, source time
	HeaderTimeSize Header = 12 // magic, source time, source size
	HeaderFlags    Header = 16 // magic, flags, then either time and size or a source hash (PEP 552)
)

// Size returns the header's size in bytes, the magic included.
func (h Header) Size() int { return int(h) }

// LineFormat is the encoding of a code object's line table.
type LineFormat uint8

// The line table formats, oldest first.
const (
	LinesInline    LineFormat = iota // no table: SET_LINENO instructions only
	LinesUnsigned                    // co_lnotab with lines that only grow
	LinesSigned                      // co_lnotab with signed line steps
	LinesRanges                      // co_linetable of PEP 626, where code may have no line
	LinesLocations                   // co_linetable of PEP 657, with end lines and columns
	LinesPerUnit                     // PyPy's table with an entry for each two bytes
)

// Feature is a set of things that a release's bytecode or language can have.
type Feature uint32

// The features that differ between releases.
const (
	// Wordcode: each instruction takes two bytes, and EXTENDED_ARG adds 8 bits.
	// Otherwise it takes one or three, and EXTENDED_ARG adds 16.
	Wordcode Feature = 1 << iota
	// WordJumps: jump arguments count two-byte units, not bytes.
	WordJumps
	// InlineCaches: some instructions are followed by CACHE units.
	InlineCaches
	// ExceptionTable: handlers are in a table, not pushed by SETUP_* instructions.
	ExceptionTable
	// LocalsPlus: locals, cells and free variables share one index space.
	// Otherwise an [ArgFree] counts from the first cell variable.
	LocalsPlus
	// StackSize: code objects record the depth of their value stack.
	StackSize
	// UnwindingBlocks: POP_BLOCK cuts the value stack back to where its block began,
	// and break, continue and return run finally clauses by unwinding blocks.
	UnwindingBlocks
	// HandlerBlocks: entering a handler saves the previous exception on the stack
	// and pushes a block that POP_EXCEPT or END_FINALLY pops.
	HandlerBlocks
	// UncheckedLocals: LOAD_FAST trusts its variable to be bound; LOAD_FAST_CHECK tests it.
	UncheckedLocals
	// BorrowedLocals: some loads of locals push a reference that they do not own; see [Opcode.Borrows].
	BorrowedLocals
	// BoolJumps: conditional jumps and UNARY_NOT need an exact bool, which TO_BOOL makes.
	BoolJumps
	// UnicodeText: str is Unicode and bytes is a type of its own.
	UnicodeText
	// LongType: int is a machine word, and long a type of its own.
	LongType

	// KeywordOnly: functions may have keyword-only parameters.
	KeywordOnly
	// PositionalOnly: functions may have positional-only parameters.
	PositionalOnly
	// DocstringFlag: a code flag tells whether the first constant is a docstring.
	// Otherwise it is one whenever it is a string.
	DocstringFlag
	// ParameterKinds: the kinds of variables also tell how each parameter is passed.
	ParameterKinds
	// Columns: the line table has columns and end lines too.
	Columns
	// FullSteps: a long step of a co_lnotab may end with a full pair, not with an empty one after it.
	FullSteps
	// NoFreeFlag: the compiler sets CO_NOFREE on code without cell or free variables.
	NoFreeFlag
	// SipHash13: a header's source hash is SipHash-1-3, not SipHash-2-4.
	SipHash13
	// MergedRows: neighbouring instructions at one position share a row of the line table.
	MergedRows
	// BareCells: MAKE_CLOSURE pops a cell for each free variable, not one tuple of them.
	BareCells
	// NamedLocals: code objects list their local variables.
	NamedLocals
	// Lnotab: the line table is a co_lnotab, whose rows may be empty, and a tracer is
	// told of a line when control gets to the start of a row, not whenever the line changes.
	Lnotab
	// QualifiedNames: code objects record their qualified names.
	QualifiedNames
)

// The implementations whose bytecode pycparse reads.
const (
	CPython = "CPython"
	PyPy    = "PyPy"
)

// Release is one bytecode format: a final release, a pre-release, or a fork.
type Release struct {
	// Name is what [ByName] takes: "3.8", "pypy3.9", or for a magic that was
	// superseded, the version that brought it and its number: "3.8a1-3401".
	Name           string
	Implementation string
	// Major and Minor give the language version, to show or to find an interpreter.
	Major, Minor int
	Magic        Magic
	Header       Header
	Lines        LineFormat
	// Marshal names the CPython series, such as "3.7", whose marshal format and
	// code-object fields the release's files have.
	Marshal string
	// Superseded is set where a later magic of the same series exists.
	Superseded bool
	// Caveat says what is uncertain about the release's facts, if anything is.
	Caveat string

	era      era
	features Feature
	pairs    []*Opcode
	opcodes  [256]Opcode
	byName   []*Opcode // sorted
	named    map[string]*Opcode
	find     [meaningCount]*Opcode
}

// String returns the release as people write it: "Python 3.8", "PyPy 3.9".
func (r *Release) String() string {
	if r.Implementation == PyPy {
		return "PyPy " + r.Name[len("pypy"):]
	}
	return "Python " + r.Name
}

// Series returns the language version: "3.8" for 3.8, its pre-releases and PyPy 3.8.
func (r *Release) Series() string { return fmt.Sprintf("%d.%d", r.Major, r.Minor) }

// IsTested reports whether the release is one of the thirteen whose interpreters the project is tested against.
func (r *Release) IsTested() bool {
	e := r.era
	return r.Implementation == CPython && !r.Superseded && (e.from(3, 4) || e.from(2, 7) && !e.from(3, 0))
}

// Has reports whether the release has all the given features.
func (r *Release) Has(f Feature) bool { return r.features&f == f }

// JumpUnit returns how many bytes one unit of a jump's argument is.
func (r *Release) JumpUnit() int { return when(r.Has(WordJumps), 2, 1) }

// PrefixBits returns how many bits each EXTENDED_ARG adds to an argument.
func (r *Release) PrefixBits() int { return when(r.Has(Wordcode), 8, 16) }

// ExceptionSlots returns how many values the interpreter pushes on entering a handler,
// unless SETUP_EXCEPT made it, whose [Opcode.JumpStack] says.
func (r *Release) ExceptionSlots() int { return int(r.era.exceptionSlots()) }

// EntryDepth returns how many values are on the stack at a code object's first
// instruction: the tuple of arguments until 1.3, and the first value sent to a
// generator that does not start with RETURN_GENERATOR.
func (r *Release) EntryDepth(generator bool) int {
	sent := generator && r.era.since(3436) && r.find[ReturnGenerator] == nil && !r.era.isPyPy()
	return when(sent || !r.Has(NamedLocals), 1, 0)
}

// Pairs returns the release's superinstructions; see [Opcode.Halves].
func (r *Release) Pairs() []*Opcode { return r.pairs }

// Op returns the opcode with the given number. It is never nil: a number that
// the release does not use has a name such as "<7>" and the meaning [Invalid].
func (r *Release) Op(number uint8) *Opcode { return &r.opcodes[number] }

// Opcodes yields the release's opcodes in the order of their names.
func (r *Release) Opcodes() iter.Seq[*Opcode] { return slices.Values(r.byName) }

// OpNamed returns the opcode that dis calls name, or nil.
func (r *Release) OpNamed(name string) *Opcode { return r.named[name] }

// Find returns the plainest opcode with the given meaning, or nil: LOAD_FAST
// rather than LOAD_FAST_BORROW, and of several jumps the one that goes forward.
func (r *Release) Find(m Meaning) *Opcode { return r.find[m] }

// FindOperator returns the opcode and argument that apply an operator, or nil.
func (r *Release) FindOperator(operator Operator) (op *Opcode, arg uint32) {
	if operator == NoOperator {
		return nil, 0
	}
	for _, op := range r.byName {
		if op.operator == operator {
			return op, 0
		}
		if i := slices.Index(op.operators, operator); i >= 0 {
			return op, op.Argument(i, 0)
		}
	}
	return nil, 0
}
