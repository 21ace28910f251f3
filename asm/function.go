// Package asm edits and builds code objects, from Go or from assembly text.
//
// A [Function] is a code object with nothing in it that an edit could make stale:
// operands are written in place, and jumps and exception ranges go to labels.
// [Lift] makes one of a code object, and [Function.Build] works out the pools,
// prefixes, distances, caches, stack size and tables of a new one. [Print] and
// [Assemble] do the same through the text that docs/assembly.md describes.
package asm

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// A Function is a code object of any kind, a module or class body too, in a form to edit.
type Function struct {
	Release *versions.Release

	Name     string
	QualName string // if empty, Name
	Filename string
	// FirstLine is the line of the definition, and of all instructions before any [Line].
	FirstLine int

	// Params are in the order of their variables: positional, keyword-only, *args, **kwargs.
	Params []Param
	// Flags need not include those that follow from Params, Doc, Cells and Frees.
	Flags code.Flags
	// Doc is a function's docstring, or nil. Modules and classes store theirs with instructions.
	Doc code.Value

	// Cells are the variables that inner functions use, and Frees those of outer
	// ones, in the order of the closure. Hidden ones are left out of locals().
	Cells, Frees, Hidden []string

	Body []Item
	// Tries are the exception ranges, in a release that has an exception table.
	// Where they overlap, the one that starts last applies.
	Tries []Try

	// Consts, Names and Locals hold operands that are to be in those pools even
	// if no instruction uses them.
	Consts, Names, Locals []any
	// MinStack is the least stack size to record, however little the code needs.
	MinStack int
	// Extra holds the fields that only a pre-release or a fork has.
	Extra []code.Field

	quirks []quirk
}

// FunctionFlags are the flags of a plain def or lambda.
const FunctionFlags = code.FlagOptimized | code.FlagNewLocals

const (
	moduleName      = "<module>"
	defaultFilename = "<assembly>"
)

// NewModule returns a module with the given body.
func NewModule(release *versions.Release, body ...Item) *Function {
	return &Function{Release: release, Name: moduleName, Filename: defaultFilename, FirstLine: 1, Body: body}
}

// NewFunction returns a function with positional parameters and the given body.
func NewFunction(release *versions.Release, name string, params []string, body ...Item) *Function {
	f := NewModule(release, body...)
	f.Name, f.Flags = name, FunctionFlags
	for _, param := range params {
		f.Params = append(f.Params, Param{Name: param})
	}
	return f
}

// Edit has change work on c as a [Function], and replaces c with the result. After
// an error c is as it was.
func Edit(c *code.Code, change func(*Function)) error {
	f := Lift(c)
	change(f)
	built, err := f.Build()
	if err == nil {
		*c = *built
	}
	return err
}

// Instructions returns the instructions of the body, to be read or changed in place.
func (f *Function) Instructions() []*Instruction {
	var all []*Instruction
	for _, item := range f.Body {
		if in, ok := item.(*Instruction); ok {
			all = append(all, in)
		}
	}
	return all
}

// Replace puts what change returns in the place of each instruction, which may be among it.
// To keep an instruction return nil, and to delete it an empty slice.
func (f *Function) Replace(change func(*Instruction) []Item) {
	body := make([]Item, 0, len(f.Body))
	for _, item := range f.Body {
		var items []Item
		if in, ok := item.(*Instruction); ok {
			items = change(in)
		}
		if items == nil {
			body = append(body, item)
		}
		body = append(body, items...)
	}
	f.Body = body
}

// A Param is a parameter of a function.
type Param struct {
	Name string
	Kind ParamKind
}

// ParamKind says how an argument is passed.
type ParamKind int8

// The kinds of parameter, in the order of their variables.
const (
	PositionalOnly ParamKind = iota - 1
	Positional
	KeywordOnly
	VarArgs
	VarKeywords
)

// An Item is an [*Instruction], a [Label] or a [Line].
type Item interface{ item() }

// A Label names the place where it stands in a body.
type Label string

// A Line is the source line of the instructions that follow it.
type Line int

// NoLine marks instructions that belong to no line, from Python 3.10.
const NoLine Line = -1

// An Instruction is an opcode, named as the release's dis names it, and its operands.
//
// What an operand is depends on the opcode:
//
//	LOAD_CONST           a [code.Value]; or an int, or a string for the release's own str
//	LOAD_NAME, LOAD_FAST a string; two for LOAD_FAST_LOAD_FAST and the like
//	LOAD_DEREF           a string, or a [Free]
//	JUMP_FORWARD         a [Label]
//	BINARY_OP            a string such as "+"
//	CALL                 an int
//
// Flags follow as strings, as in Op("LOAD_GLOBAL", "print", "NULL"). A constant or
// name may be [Pinned], and a [Raw] may stand for all operands of any opcode.
type Instruction struct {
	Op   string
	Args []any
	Span Span

	opcode *versions.Opcode // saves looking Op up, for as long as it is the same
}

// Op returns an instruction.
func Op(name string, args ...any) *Instruction { return &Instruction{Op: name, Args: args} }

func (*Instruction) item() {}
func (Label) item()        {}
func (Line) item()         {}

// A Span is the piece of source that an instruction comes from, from Python 3.11.
// It starts on the current [Line]. The zero Span is that whole line.
type Span struct {
	HasColumns        bool
	Column, EndColumn int32
	MoreLines         int32 // how far below its start it ends
}

type (
	// Pinned asks for a certain slot in its pool for a constant or name. The request
	// is dropped if the slot is taken or beyond the end.
	Pinned struct {
		Operand any
		Slot    int
	}

	// Free names a free variable that shares its name with a cell or a local.
	Free string

	// Raw is an instruction's argument as it is encoded.
	Raw uint32
)

// A Try sends the exceptions that are raised from Start up to End to Handler.
type Try struct {
	Start, End, Handler Label
	// Lasti also pushes the offset of the instruction that raised.
	Lasti bool
	// Depth is how many values stay on the stack, if HasDepth. Otherwise those
	// stay that no instruction in the handler's ranges takes.
	Depth    int
	HasDepth bool
}
