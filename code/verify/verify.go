// Package verify checks that bytecode is well formed, which CPython takes on trust.
//
// It checks opcodes, operands, jump targets, stack depths, the block stack, the
// line and exception tables, reads of variables that the interpreter trusts to be
// bound, and that a code object's fields agree. It does not
// track the types of values, so verified code is not thereby safe to run.
package verify

import (
	"errors"
	"fmt"
	"sync"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// Problem is one fault in a code object.
type Problem struct {
	Code *code.Code
	// Offset is where the instruction at fault starts, prefixes included, or [Whole].
	Offset  int
	Message string
}

// Whole is the offset of a problem that lies in no one instruction.
const Whole = -1

func (p Problem) Error() string {
	if p.Offset == Whole {
		return fmt.Sprintf("in %q: %s", p.Code.Name, p.Message)
	}
	return fmt.Sprintf("in %q at bytecode offset %d: %s", p.Code.Name, p.Offset, p.Message)
}

// MaxProblems is the most that are reported for one code object.
const MaxProblems = 20

// Check returns the first [Problem] in c or a code object nested in it, or nil.
func Check(c *code.Code) error {
	for each := range c.Walk() {
		if problems := Code(each); len(problems) > 0 {
			return problems[0]
		}
	}
	return nil
}

// All returns the problems of c and of the code objects nested in it.
func All(c *code.Code) []Problem {
	var problems []Problem
	for each := range c.Walk() {
		problems = append(problems, Code(each)...)
	}
	return problems
}

// Code returns the problems of c alone. Flow and stack are checked only once
// every instruction is sound, and the stack not at all in code that uses an opcode
// of a fork's own.
func Code(c *code.Code) []Problem { return Encoded(c, nil) }

// Encoded is like [Code] for what [flow.Graph.Encode] has just made of g, and
// saves decoding it again. With a nil g it is [Code].
func Encoded(c *code.Code, g *flow.Graph) []Problem {
	v := verifier{code: c}
	if c.Release == nil {
		v.report(Whole, "the code object has no release")
		return v.problems
	}
	v.fields()
	v.lines()
	sound, known := len(v.problems), true
	r := c.InstructionReader()
	for r.Next() {
		if fault := Instruction(c, &r.Instruction); fault != "" {
			v.report(r.Start, "%s", fault)
		}
		known = known && r.Op.Meaning != versions.Unknown
	}
	switch {
	case len(v.problems) > sound:
	case g != nil:
		v.graph(g)
	default:
		v.decode(known)
	}
	return v.problems
}

// decoders keeps the memory of graphs, which is ten times that of their bytecode.
var decoders sync.Pool

type verifier struct {
	code     *code.Code
	problems []Problem
}

func (v *verifier) report(offset int, format string, args ...any) {
	if len(v.problems) < MaxProblems {
		v.problems = append(v.problems, Problem{v.code, offset, fmt.Sprintf(format, args...)})
	}
}

// decode checks jumps and tables, and if the effect of every opcode is known, all else.
func (v *verifier) decode(known bool) {
	decoder, ok := decoders.Get().(*flow.Decoder)
	if !ok {
		decoder = &flow.Decoder{}
	}
	defer decoders.Put(decoder)
	g, err := decoder.Decode(v.code)
	if err == nil && known {
		err = g.Analyze()
	}
	if fault := (*flow.Error)(nil); errors.As(err, &fault) {
		v.report(fault.Offset, "%s", fault.Message)
	} else if known {
		v.graph(g)
	}
}

// graph checks what an analysed graph tells.
func (v *verifier) graph(g *flow.Graph) {
	c := v.code
	if c.Release.Has(versions.StackSize) && g.StackSize > c.StackSize {
		v.report(Whole, "the stack grows to %d values, but its size is %d", g.StackSize, c.StackSize)
	}
	v.sequences(g)
	v.bindings(g)
	v.borrows(g)
}

// lines checks that a table with a row for all of the code has rows for no more
// and no less. One that was stripped to nothing is fine.
func (v *verifier) lines() {
	c := v.code
	if c.Release.Lines < versions.LinesRanges || len(c.LineTable) == 0 {
		return
	}
	rows := c.LineReader()
	for rows.Next() {
		continue
	}
	if rows.Err() == nil && rows.End != len(c.Bytecode) {
		v.report(Whole, "the line table covers %d bytes of bytecode, but there are %d", rows.End, len(c.Bytecode))
	}
}
