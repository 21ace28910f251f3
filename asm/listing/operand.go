package listing

import (
	"math/bits"
	"strconv"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// appendOperand appends what the argument of a sound instruction stands for. A jump's is left to the caller.
func (l *Lister) appendOperand(dst []byte, c *code.Code, in *code.Instruction, spill func([]byte)) []byte {
	op := in.Op
	n := op.Operand(in.Arg)
	switch op.Arg {
	case versions.ArgConst:
		return l.appendConstant(dst, c, c.Consts[n], spill)
	case versions.ArgName:
		dst = l.appendName(dst, c.Names[n])
	case versions.ArgLocal, versions.ArgFree:
		name, _ := c.Variable(op.Arg, n)
		dst = l.appendName(dst, name)
	case versions.ArgLocalPair:
		i, k := versions.Pair(in.Arg)
		first, _ := c.Variable(versions.ArgLocal, int(i))
		second, _ := c.Variable(versions.ArgLocal, int(k))
		dst = l.appendName(append(l.appendName(dst, first), ", "...), second)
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
