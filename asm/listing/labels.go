package listing

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/versions"
)

// A mark says what lies at an offset in the bytecode. A positive one is the number of an instruction's label.
type mark int32

const (
	inside     mark = 0 // no instruction starts here
	unlabelled mark = -1
)

// label finds where the instructions of c start, and numbers in order those that a jump or an exception range names.
// It returns how many there are.
func (l *Lister) label(c *code.Code, ranges []code.ExceptionRange) int {
	marks := slices.Grow(l.marks[:0], len(c.Bytecode)+1)[:len(c.Bytecode)+1]
	clear(marks)
	targets := l.targets[:0]
	r := c.InstructionReader()
	for r.Next() {
		marks[r.Offset] = unlabelled
		if r.Op.Jump != versions.NoJump {
			targets = append(targets, r.Target)
		}
	}
	marks[len(c.Bytecode)] = unlabelled // where a range may end
	for _, covered := range ranges {
		targets = append(targets, covered.Start, covered.End, covered.Target)
	}
	l.marks, l.targets = marks, targets

	slices.Sort(targets)
	count := 0
	for _, target := range targets {
		if l.markAt(target) == unlabelled {
			count++
			marks[target] = mark(count)
		}
	}
	return count
}

func (l *Lister) markAt(offset int) mark {
	if offset < 0 || offset >= len(l.marks) {
		return inside
	}
	return l.marks[offset]
}

// fault says what is wrong with an instruction of the code object that was last labelled, or returns "".
func (l *Lister) fault(c *code.Code, in *code.Instruction) string {
	fault := verify.Instruction(c, in)
	if fault == "" && in.Op.Jump != versions.NoJump && l.markAt(in.Target) == inside {
		fault = in.Op.Name + " goes to offset " + string(appendInt(nil, in.Target)) + ", inside an instruction"
	}
	if fault != "" {
		l.result.Faults++
	}
	return fault
}
