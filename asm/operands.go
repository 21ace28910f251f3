package asm

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/asm/internal/literal"
	"github.com/pycparse/pycparse/asm/internal/pool"
	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// A ref is an entry of one of a code object's lists, whose index is known only
// once all instructions have been seen.
type ref struct {
	list  list
	entry int32
}

type list uint8

const (
	inNothing list = iota
	inConsts
	inNames
	inLocals
	inCells
	inFrees
	listCount
)

// keyOf returns a key that is equal for constants that may share an entry.
func keyOf(keys *code.Keyer, v code.Value, r *versions.Release) code.Key {
	switch v := v.(type) {

	case *code.List, *code.Set, *code.Dict: // by spelling, which is all that two uses in a text share
		w := literal.Writer{Release: r, ID: func(c *code.Code) string { return fmt.Sprintf("%p", c) }}
		if w.Value(v); w.Err == nil {
			return keys.Key(&code.Slice{Start: code.Bytes(w.Text)})
		}
	}
	return keys.PoolKey(v)
}

// pools gathers what the operands of a function refer to.
type pools struct {
	release       *versions.Release
	scoping       scoping
	keys          code.Keyer
	consts        pool.Pool[code.Key]
	values        []code.Value // of each entry in consts
	names, locals pool.Pool[string]
}

func (p *pools) reset(f *Function) {
	p.release, p.scoping, p.keys, p.values = f.Release, newScoping(f), code.Keyer{}, p.values[:0]
	p.consts.Reset()
	p.names.Reset()
	p.locals.Reset()
}

func unpin(arg any) (operand any, pin int) {
	if pinned, ok := arg.(Pinned); ok {
		return pinned.Operand, max(pinned.Slot, pool.NoPin)
	}
	return arg, pool.NoPin
}

// use enters an operand of a kind into its pool.
func (p *pools) use(kind versions.ArgKind, arg any) (ref, error) {
	operand, pin := unpin(arg)
	switch kind {
	case versions.ArgConst:
		return p.useConst(operand, pin)
	case versions.ArgName:
		if name, ok := operand.(string); ok {
			return ref{inNames, int32(p.names.Use(name, pin))}, nil
		}
		return ref{}, errors.New("expected a name")
	}
	r, err := p.scoping.resolve(kind, operand)
	if r.list == inLocals {
		r.entry = int32(p.locals.Use(operand.(string), pin))
	}
	return r, err
}

func (p *pools) useConst(operand any, pin int) (ref, error) {
	var v code.Value
	switch operand := operand.(type) {
	case code.Value:
		v = operand
	case int:
		v = code.Int(operand)
	case string:
		v = literal.Text(operand, p.release)
	default:
		return ref{}, fmt.Errorf("expected a constant, not %T", operand)
	}
	entry := p.consts.Use(keyOf(&p.keys, v, p.release), pin)
	if entry == len(p.values) {
		p.values = append(p.values, v)
	}
	return ref{inConsts, int32(entry)}, nil
}

// An operation is an instruction whose operands have been checked.
type operation struct {
	op     *versions.Opcode
	arg    uint32 // the flags beside refs, or else the whole argument
	refs   [2]ref
	target Label
}

func (p *pools) operation(op *versions.Opcode, args []any, f *Function) (o operation, err error) {
	o.op = op
	if len(args) == 0 {
		return o, o.withoutOperands(f)
	}
	if raw, ok := args[0].(Raw); ok && len(args) == 1 && op.Jump == versions.NoJump {
		if o.arg = uint32(raw); op.Meaning == versions.ExtendedArg {
			return o, errPrefixOperand
		}
		if !op.HasArg && !p.release.Has(versions.Wordcode) {
			return o, fmt.Errorf("%s takes no operand", op)
		}
		return o, nil
	}
	first, rest := args[0], args[1:]
	if n, ok := first.(int); ok && op.Meaning == versions.LoadSmallInt && (n < 0 || n > math.MaxUint8) {
		op = p.release.Find(versions.LoadConst)
		o.op = op
	}
	switch op.Arg {
	case versions.ArgConst, versions.ArgName, versions.ArgLocal, versions.ArgFree:
		o.refs[0], err = p.use(op.Arg, first)
	case versions.ArgLocalPair:
		if len(rest) == 0 {
			return o, fmt.Errorf("%s needs two variables", op)
		}
		if o.refs[0], err = p.use(op.Arg, first); err == nil {
			o.refs[1], err = p.use(op.Arg, rest[0])
		}
		rest = rest[1:]
	case versions.ArgJump:
		var ok bool
		if o.target, ok = first.(Label); !ok {
			err = fmt.Errorf("%s needs a label", op)
		}
	default:
		return o, o.withoutReferences(args)
	}
	if err == nil && len(rest) > 0 {
		o.arg, err = flagBits(op, rest)
	}
	return o, err
}

var errPrefixOperand = errors.New("EXTENDED_ARG takes no operand here: give the next instruction its whole operand")

func (o *operation) withoutOperands(f *Function) error {
	op := o.op
	switch {
	case op.Meaning == versions.CopyFreeVars:
		o.arg = uint32(len(f.Frees))
	case op.Meaning == versions.Cache:
		return errors.New("leave out CACHE: each instruction gets its inline caches")
	case op.HasArg && op.Arg != versions.ArgFlags && op.Meaning != versions.ExtendedArg:
		return fmt.Errorf("%s needs %s%s", op, operandNouns[op.Arg], oneOf("it takes", op.Choices))
	}
	return nil
}

var operandNouns = [...]string{
	versions.ArgNone: "a number", versions.ArgNumber: "a number", versions.ArgConst: "a constant", versions.ArgName: "a name",
	versions.ArgLocal: "a variable", versions.ArgLocalPair: "two variables", versions.ArgFree: "a variable",
	versions.ArgJump: "a label", versions.ArgOperator: "an operator", versions.ArgChoice: "an operand",
}

// withoutReferences handles numbers, operators, choices and flags. A number is always the whole argument.
func (o *operation) withoutReferences(args []any) (err error) {
	op := o.op
	number, isNumber := args[0].(int)
	switch {
	case op.Meaning == versions.ExtendedArg:
		return errPrefixOperand
	case !op.HasArg:
		return fmt.Errorf("%s takes no operand", op)
	case isNumber && len(args) == 1:
		if o.arg = uint32(number); number < 0 || int64(number) > math.MaxUint32 {
			return fmt.Errorf("the argument of %s is negative or does not fit in 32 bits", op)
		}
		return nil
	case op.Arg == versions.ArgFlags:
		o.arg, err = flagBits(op, args)
		return err
	case len(op.Choices) == 0:
		return fmt.Errorf("%s needs one number", op)
	}
	word, isWord := args[0].(string)
	choice := slices.IndexFunc(op.Choices, func(choice string) bool { return strings.EqualFold(choice, word) })
	if choice < 0 || !isWord {
		return fmt.Errorf("%s cannot take %s%s", op, syntax.Quote(fmt.Sprint(args[0])), oneOf("it takes", op.Choices))
	}
	flags, err := flagBits(op, args[1:])
	o.arg = op.Argument(choice, flags)
	return err
}
