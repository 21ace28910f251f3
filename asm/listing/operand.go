package listing

import (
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
		first, _ := c.Variable(versions.ArgLocal, n>>4)
		second, _ := c.Variable(versions.ArgLocal, n&15)
		dst = l.appendName(append(l.appendName(dst, first), ", "...), second)
	case versions.ArgOperator, versions.ArgChoice:
		dst = append(dst, op.Choices[n]...)
	case versions.ArgFlags:
		return appendBits(dst, uint32(n), op.Choices, "", ", ")
	}
	return appendBits(dst, op.Flags(in.Arg), op.FlagNames, " + ", " + ")
}

// appendBits appends the names of the bits that are set.
func appendBits(dst []byte, bits uint32, names []string, before, between string) []byte {
	for i := 0; bits != 0 && i < len(names); i, bits = i+1, bits>>1 {
		if bits&1 != 0 && names[i] != "" {
			dst, before = append(append(dst, before...), names[i]...), between
		}
	}
	return dst
}

// flagName returns CPython's name, less its CO_, for one bit of co_flags, or else the bit in hexadecimal.
func flagName(release *versions.Release, bit int) string {
	common := [...]string{
		"OPTIMIZED", "NEWLOCALS", "VARARGS", "VARKEYWORDS", "NESTED", "GENERATOR", "NOFREE",
		"COROUTINE", "ITERABLE_COROUTINE", "ASYNC_GENERATOR",
	}
	later := [...]string{
		"FUTURE_DIVISION", "FUTURE_ABSOLUTE_IMPORT", "FUTURE_WITH_STATEMENT", "FUTURE_PRINT_FUNCTION",
		"FUTURE_UNICODE_LITERALS", "FUTURE_BARRY_AS_BDFL", "FUTURE_GENERATOR_STOP", "FUTURE_ANNOTATIONS",
		"NO_MONITORING_EVENTS", "HAS_DOCSTRING", "METHOD",
	}
	// The release that brought positional-only parameters also moved the later flags up.
	firstLater := 13
	if release.Has(versions.PositionalOnly) {
		firstLater = 17
	}
	switch i := bit - firstLater; {
	case bit < len(common):
		return common[bit]
	case 0 <= i && i < len(later) && release.Implementation == versions.CPython:
		return later[i]
	}
	return "0x" + strconv.FormatUint(1<<bit, 16)
}
