package asm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/versions"
)

// findOpcode returns the opcode with a name in either case, or with a number such as <7>.
func findOpcode(r *versions.Release, name string) (*versions.Opcode, error) {
	if op := r.OpNamed(name); op != nil {
		return op, nil
	}
	upper := strings.ToUpper(name)
	if op := r.OpNamed(upper); op != nil {
		return op, nil
	}
	if number, err := strconv.ParseUint(strings.Trim(name, "<>"), 10, 8); err == nil {
		return r.Op(uint8(number)), nil
	}
	if other := counterpart(r, upper); other != "" {
		return nil, fmt.Errorf("%v has no %s; did you mean %s?", r, upper, other)
	}
	var names []string
	for op := range r.Opcodes() {
		if op.Meaning != versions.Invalid {
			names = append(names, op.Name)
		}
	}
	return nil, fmt.Errorf("%v has no opcode %s%s", r, syntax.Quote(name), didYouMean(upper, names))
}

// counterpart returns how r spells what an opcode of another release does, or "".
func counterpart(r *versions.Release, name string) string {
	for other := range versions.Finals() {
		foreign := other.OpNamed(name)
		if foreign == nil || foreign.Arg == versions.ArgOperator {
			continue
		}
		operator := foreign.Operator(0)
		op, arg := r.FindOperator(operator)
		if op == nil && operator.Plain() == versions.ClassicDivide {
			op, arg = r.FindOperator(versions.TrueDivide | operator&versions.InPlace)
		}
		switch {
		case op != nil && op.Arg == versions.ArgOperator:
			return op.Name + " " + op.Choices[op.Operand(arg)]
		case op != nil:
			return op.Name
		case operator == versions.NoOperator && r.Find(foreign.Meaning) != nil:
			return r.Find(foreign.Meaning).Name
		}
	}
	return ""
}

// flagWords returns the words for the bits of an opcode's argument that follow
// its main operand, or that are all of it. A bit without a word has "".
func flagWords(op *versions.Opcode) []string {
	if op.Arg == versions.ArgFlags {
		return op.Choices
	}
	return op.FlagNames
}

// flagWord shortens a flag's name in listings, such as NULL|self, to one word.
func flagWord(name string) string { return name[strings.LastIndexByte(name, '|')+1:] }

// flagBits returns the bits that operands name.
func flagBits(op *versions.Opcode, args []any) (bits uint32, err error) {
	names := flagWords(op)
	for _, arg := range args {
		word, _ := arg.(string)
		bit := slices.IndexFunc(names, func(name string) bool { return name != "" && strings.EqualFold(flagWord(name), word) })
		if bit < 0 {
			return 0, fmt.Errorf("%s has too many operands, or one that it does not know%s", op, oneOf("its flags are", names))
		}
		bits |= 1 << bit
	}
	return bits, nil
}

// appendFlags is the inverse of flagBits. It leaves out the bits without a word.
func appendFlags(args []any, op *versions.Opcode, bits uint32) (_ []any, named uint32) {
	for bit, name := range flagWords(op) {
		if bits&(1<<bit) != 0 && name != "" {
			args, named = append(args, flagWord(name)), named|1<<bit
		}
	}
	return args, named
}

func oneOf(lead string, names []string) string {
	var words []string
	for _, name := range names {
		if name != "" {
			words = append(words, strings.TrimPrefix(name, "NULL|"))
		}
	}
	if len(words) == 0 {
		return ""
	}
	return "; " + lead + " " + strings.Join(words, ", ")
}
