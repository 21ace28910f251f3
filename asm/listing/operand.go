package listing

import (
	"math/bits"
	"strconv"

	"github.com/pycparse/pycparse/asm/repr"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/versions"
)

// AppendOperand appends what an argument in c stands for, as a listing shows it, with names and
// constants cut short at about limit bytes. For a jump, a plain number or a fault, it appends the argument.
func AppendOperand(dst []byte, c *code.Code, op *versions.Opcode, arg uint32, limit int) []byte {
	in := code.Instruction{Op: op, Arg: arg}
	if op.Arg == versions.ArgNumber || op.Arg == versions.ArgJump || verify.Instruction(c, &in) != "" {
		return appendInt(dst, int(arg))
	}
	s := speller{cutAt: limit}
	return s.appendOperand(dst, c, &in, nil)
}

// A speller writes names and constants in full until they take up its allowance, and then cuts each one short.
type speller struct{ allowance, cutAt int }

func (s *speller) limit() int { return max(s.allowance, s.cutAt) }

// appendName appends a name from the file, escaped and within the allowance.
func (s *speller) appendName(dst []byte, name string) []byte {
	limit := s.limit()
	s.allowance -= len(name)
	return repr.AppendName(dst, name, limit)
}

// appendConstant appends a constant of c within the allowance. While a long one grows, it hands dst to spill.
func (s *speller) appendConstant(dst []byte, c *code.Code, v code.Value, spill func([]byte)) []byte {
	dst, length := repr.Stream(dst, v, c.Release, s.limit(), spill)
	s.allowance -= length
	return dst
}

// appendOperand appends what the argument of a sound instruction stands for. A jump's is left to the caller.
func (s *speller) appendOperand(dst []byte, c *code.Code, in *code.Instruction, spill func([]byte)) []byte {
	op := in.Op
	n := op.Operand(in.Arg)
	switch op.Arg {
	case versions.ArgConst:
		return s.appendConstant(dst, c, c.Consts[n], spill)
	case versions.ArgName:
		dst = s.appendName(dst, c.Names[n])
	case versions.ArgLocal, versions.ArgFree:
		name, _ := c.Variable(op.Arg, n)
		dst = s.appendName(dst, name)
	case versions.ArgLocalPair:
		i, k := versions.Pair(in.Arg)
		first, _ := c.Variable(versions.ArgLocal, int(i))
		second, _ := c.Variable(versions.ArgLocal, int(k))
		dst = s.appendName(append(s.appendName(dst, first), ", "...), second)
	case versions.ArgOperator, versions.ArgChoice:
		dst = append(dst, op.Choices[n]...)
	case versions.ArgFlags:
		return appendBits(dst, uint32(n), op.Choices, "", ", ")
	}
	return appendBits(dst, op.Flags(in.Arg), op.FlagNames, " + ", " + ")
}

// appendBits appends the names of the bits that are set.
func appendBits(dst []byte, set uint32, names []string, before, between string) []byte {
	for i := 0; set != 0 && i < len(names); i, set = i+1, set>>1 {
		if set&1 != 0 && names[i] != "" {
			dst, before = append(append(dst, before...), names[i]...), between
		}
	}
	return dst
}

// appendFlags appends CPython's name, less its CO_, for each bit of co_flags, or else the bit in hexadecimal.
func (l *Lister) appendFlags(dst []byte, c *code.Code) []byte {
	if c.Flags == 0 {
		return append(dst, " 0"...)
	}
	if l.flagsOf != c.Release {
		l.flagsOf, l.flagNames = c.Release, c.Release.CodeFlagNames()
	}
	for rest := uint32(c.Flags); rest != 0; rest &= rest - 1 {
		if bit := bits.TrailingZeros32(rest); l.flagNames[bit] != "" {
			dst = append(append(dst, ' '), l.flagNames[bit]...)
		} else {
			dst = strconv.AppendUint(append(dst, " 0x"...), 1<<bit, 16)
		}
	}
	return dst
}
