package code

import (
	"iter"

	"github.com/pycparse/pycparse/versions"
)

// Instruction is one instruction as it lies in [Code.Bytecode]. Offsets are in bytes.
type Instruction struct {
	Op *versions.Opcode
	// Arg includes what EXTENDED_ARG prefixes add. Where Op has no argument, it
	// is the byte that the interpreter ignores.
	Arg uint32
	// Truncated says that the bytecode ends inside the instruction or its caches.
	Truncated bool
	// Start is where the prefixes start, Offset where the opcode is, and End
	// where the next instruction starts, past the inline caches.
	Start, Offset, End int
	// Target is the place that a jump names. In damaged code it can be anywhere.
	Target int
}

// Instructions yields the rows of dis.get_instructions: EXTENDED_ARG is shown
// and caches are not. It allocates nothing, and reads damaged bytecode to its end.
func (c *Code) Instructions() iter.Seq[Instruction] {
	return func(yield func(Instruction) bool) {
		r := c.InstructionReader()
		for r.Next() {
			if !yield(r.Instruction) {
				return
			}
		}
	}
}

// An InstructionReader steps through the rows of [Code.Instructions]. Declare it
// before its loop: Go copies a variable of the for clause on each iteration.
type InstructionReader struct {
	// Instruction is the one that Next last read.
	Instruction

	release  *versions.Release
	bytecode []byte
	wordcode bool
	jumpUnit int
	extended bool // the last instruction was a prefix
}

// InstructionReader returns a reader that stands before the first instruction.
func (c *Code) InstructionReader() InstructionReader {
	r := c.Release
	return InstructionReader{release: r, bytecode: c.Bytecode, wordcode: r.Has(versions.Wordcode), jumpUnit: r.JumpUnit()}
}

// Next reads an instruction, and reports whether there was one.
func (r *InstructionReader) Next() bool {
	at, bytecode := r.End, r.bytecode
	if at >= len(bytecode) {
		return false
	}
	op := r.release.Op(bytecode[at])
	var arg uint32
	if r.extended {
		arg = r.Arg << r.release.PrefixBits()
	} else {
		r.Start = at
	}
	end := at + 1
	switch {
	case r.wordcode:
		if end < len(bytecode) {
			arg |= uint32(bytecode[end])
		}
		end += 1 + 2*int(op.Caches)
	case op.HasArg:
		if end+1 < len(bytecode) {
			arg |= uint32(bytecode[end]) | uint32(bytecode[end+1])<<8
		}
		end += 2
	}
	r.Op, r.Arg, r.Offset, r.extended = op, arg, at, op.Meaning == versions.ExtendedArg
	r.End, r.Truncated = min(end, len(bytecode)), end > len(bytecode)
	switch op.Jump {
	case versions.NoJump:
		r.Target = 0
	case versions.JumpForward:
		r.Target = end + int(arg)*r.jumpUnit
	case versions.JumpBackward:
		r.Target = end - int(arg)*r.jumpUnit
	case versions.JumpAbsolute:
		r.Target = int(arg) * r.jumpUnit
	}
	return true
}
