package build

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/versions"
)

// Hashes and random generators compute what needs more than 64 bits, and then keep only the low ones,
// as in (x*a + c) & mask. Those are the same if each step wraps, also when the interpreter finishes the job.

var wrapping = map[versions.Operator]ir.Op{
	versions.Add: ir.OpAdd, versions.Subtract: ir.OpSub, versions.Multiply: ir.OpMul, versions.LeftShift: ir.OpShl,
}

// wrapped applies an operator modulo 2**64.
func (b *builder) wrapped(op versions.Operator, x, y *ir.Value) *ir.Value {
	if op == versions.LeftShift {
		b.require(b.Is(y, ir.Below, 64))
	}
	return b.Binary(wrapping[op], x, y)
}

// onlyLowBitsMatter reports whether the next instructions combine the result with other ints and then mask it.
func (b *builder) onlyLowBitsMatter() bool {
	for next := b.instrs[b.index+1:]; len(next) >= 2 && next[1].Meaning == versions.Binary; next = next[2:] {
		n, isConstant := b.intLoadedBy(&next[0])
		if !isConstant && !b.loadsIntVariable(&next[0]) {
			return false
		}
		switch next[1].operator().Plain() {
		case versions.Add, versions.Subtract, versions.Multiply, versions.Xor, versions.Or:
		case versions.And:
			return isConstant && n >= 0
		case versions.Remainder:
			return isConstant && n > 0 && n&(n-1) == 0
		default:
			return false
		}
	}
	return false
}

func (b *builder) intLoadedBy(in *instr) (n int64, ok bool) {
	switch in.Meaning {
	case versions.LoadSmallInt:
		return int64(in.operand()), true
	case versions.LoadConst:
		if i, isInt := b.consts[in.operand()].(code.Int); isInt {
			return int64(i), true
		}
	}
	return 0, false
}

func (b *builder) loadsIntVariable(in *instr) bool {
	if in.Meaning != versions.LoadFast {
		return false
	}
	v := b.top().locals[in.operand()]
	return v != nil && v.typ == intType
}
