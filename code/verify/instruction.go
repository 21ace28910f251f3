package verify

import (
	"fmt"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// Instruction says what is wrong with one instruction of c, taken by itself, or
// returns "". It is cheap enough to call for each row of a listing.
func Instruction(c *code.Code, in *code.Instruction) string {
	op := in.Op
	switch {
	case in.Truncated:
		return fmt.Sprintf("the bytecode ends inside %s", op)
	case op.Meaning == versions.Invalid || op.Meaning == versions.Cache:
		return fmt.Sprintf("%s is not an instruction of %s", op, c.Release)
	case needsGenerator(op) && !c.Flags.Resumable():
		return fmt.Sprintf("%s needs the flag of a generator or coroutine", op)
	}
	n := op.Operand(in.Arg)
	switch op.Arg {
	case versions.ArgConst:
		if n < len(c.Consts) && op.Meaning == versions.KeywordNames {
			if _, ok := c.Consts[n].(code.Tuple); !ok {
				return fmt.Sprintf("%s needs a tuple", op)
			}
		}
		return inRange(op, "constant", n, len(c.Consts))
	case versions.ArgName:
		return inRange(op, "name", n, len(c.Names))
	case versions.ArgLocal:
		return local(c, op, n)
	case versions.ArgLocalPair:
		first, second := versions.Pair(in.Arg)
		return local(c, op, int(max(first, second)))
	case versions.ArgFree:
		return cell(c, op, n)
	case versions.ArgOperator, versions.ArgChoice:
		return inRange(op, "variant", n, len(op.Choices))
	case versions.ArgJump:
		if in.Target < 0 || in.Target >= len(c.Bytecode) {
			return fmt.Sprintf("%s goes to offset %d, outside the bytecode", op, in.Target)
		}
	case versions.ArgNumber:
		return count(c, op, n)
	}
	return ""
}

func needsGenerator(op *versions.Opcode) bool {
	return op.Meaning == versions.Yield || op.Meaning == versions.YieldFrom || op.Meaning == versions.ReturnGenerator
}

func inRange(op *versions.Opcode, what string, index, size int) string {
	if index < size {
		return ""
	}
	return fmt.Sprintf("%s refers to %s %d, but there are only %d", op, what, index, size)
}

func local(c *code.Code, op *versions.Opcode, index int) string {
	switch {
	case c.Release.Has(versions.LocalsPlus):
		return inRange(op, "variable", index, len(c.LocalsPlusNames))
	case !c.Release.Has(versions.NamedLocals):
		return ""
	}
	return inRange(op, "local variable", index, c.NLocals)
}

func cell(c *code.Code, op *versions.Opcode, index int) string {
	if !c.Release.Has(versions.LocalsPlus) {
		return inRange(op, "cell", index, len(c.CellVars)+len(c.FreeVars))
	}
	kinds := c.LocalsPlusKinds
	if index < len(kinds) && kinds[index]&(code.KindCell|code.KindFree) == 0 {
		return fmt.Sprintf("%s refers to variable %d, which is not a cell", op, index)
	}
	return inRange(op, "variable", index, len(kinds))
}

// count checks the operands that the stack depth alone does not bound.
func count(c *code.Code, op *versions.Opcode, n int) string {
	low, high := 0, n
	switch op.Meaning {
	case versions.Copy, versions.Swap, versions.Rotate, versions.ListAppend, versions.ListExtend, versions.SetAdd,
		versions.SetUpdate, versions.MapAdd, versions.DictUpdate, versions.DictMerge:
		low = 1
	case versions.BuildSlice:
		low, high = 2, 3
	case versions.LoadSmallInt:
		high = 255
	case versions.Raise:
		if high = 3; c.Release.Has(versions.UnicodeText) {
			high = 2
		}
	case versions.CopyFreeVars:
		// The free variables come last, so two looks tell how many there are. A count for each instruction would be quadratic.
		kinds := c.LocalsPlusKinds
		if first := len(kinds) - n; first < 0 || n > 0 && !isFree(kinds[first]) || first > 0 && isFree(kinds[first-1]) {
			low = n + 1
		}
	}
	if n < low || n > high {
		return fmt.Sprintf("%s cannot take the argument %d", op, n)
	}
	return ""
}
