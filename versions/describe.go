package versions

import "strings"

// describe says what the opcode of the given name does in an era. Numbers and
// caches are not its business: they come from the release's sources.
func describe(name string, e era) Opcode {
	for _, family := range [...]func(string, era) def{
		pypyOp, variableOp, stackOp, operatorOp, containerOp, jumpOp, callOp, generatorOp, exceptionOp, statementOp,
	} {
		if d := family(name, e); d.known {
			return d.Opcode
		}
	}
	if strings.HasPrefix(name, "INSTRUMENTED_") {
		return Opcode{Meaning: Invalid}
	}
	return Opcode{Meaning: Unknown}
}

// def is an opcode being described. The zero def says "not of this family".
type def struct {
	Opcode
	known bool
}

// op starts a description: a meaning, and the values taken from and left on the stack.
func op(m Meaning, pops, pushes int8) def {
	return def{Opcode{Meaning: m, stack: effect{pops: pops, pushes: pushes}}, true}
}

// arg gives the opcode an argument.
func (d def) arg(kind ArgKind) def {
	d.Arg = kind
	return d
}

// plus adds to the stack effect what depends on the argument.
func (d def) plus(more func(arg int) (pops, pushes int)) def {
	if d.Arg == ArgNone {
		d.Arg = ArgNumber
	}
	d.stack.more = more
	return d
}

// flags names the low bits of the argument.
func (d def) flags(names ...string) def {
	d.Shift, d.FlagNames = uint8(len(names)), names
	return d
}

// choice makes the argument pick one of the names.
func (d def) choice(names ...string) def {
	d.Arg, d.Choices = ArgChoice, names
	return d
}

// bits makes the argument a set of the names.
func (d def) bits(names ...string) def {
	d.Arg, d.Choices = ArgFlags, names
	return d
}

// implies gives an opcode without an argument its operand.
func (d def) implies(operand uint8) def {
	d.implied = operand
	return d
}

// applies gives the opcode its one operator.
func (d def) applies(operator Operator) def {
	d.operator = operator
	return d
}

// picks makes the argument choose among operators.
func (d def) picks(operators ...Operator) def {
	d.Arg, d.operators = ArgOperator, operators
	d.Choices = make([]string, len(operators))
	for i, operator := range operators {
		d.Choices[i] = operator.String()
	}
	return d
}

// goes gives the opcode a target, and the stack effect on the way there.
func (d def) goes(flow Flow, kind JumpKind, pops, pushes int8) def {
	d.Arg, d.Flow, d.Jump, d.jumpStack = ArgJump, flow, kind, effect{pops: pops, pushes: pushes}
	return d
}

// stops says that control does not go on.
func (d def) stops() def {
	d.Flow = FlowStop
	return d
}

// variant keeps [Release.Find] from choosing the opcode over a plainer one.
func (d def) variant() def {
	d.secondary = true
	return d
}

// borrows makes the opcode the variant that pushes a borrowed reference.
func (d def) borrows() def {
	d.Borrows = true
	return d.variant()
}

// when returns then where the condition holds, and otherwise the alternative.
func when[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

// Stack effects that depend on the argument.

func popsArg(arg int) (pops, pushes int)      { return arg, 0 }
func popsPairs(arg int) (pops, pushes int)    { return 2 * arg, 0 }
func popsLowBit(arg int) (pops, pushes int)   { return arg & 1, 0 }
func popsLowByte(arg int) (pops, pushes int)  { return arg & 0xff, 0 }
func pushesArg(arg int) (pops, pushes int)    { return 0, arg }
func pushesLowBit(arg int) (pops, pushes int) { return 0, arg & 1 }
func reachesArg(arg int) (pops, pushes int)   { return arg, arg }
