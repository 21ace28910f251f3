package asm

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/asm/internal/literal"
	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/internal/linetree"
	"github.com/pycparse/pycparse/versions"
)

// namesOf returns the names that a block's id implies: A.f~2 is a second f in A.
func namesOf(id string) (name, qualName string) {
	if before := strings.TrimRight(id, "0123456789"); len(before) < len(id) && strings.HasSuffix(before, "~") {
		id = before[:len(before)-1]
	}
	return id[strings.LastIndexByte(id, '.')+1:], id
}

func (a *assembly) startBlock(statement linetree.Tree) error {
	a.endBlock()
	if err := a.needRelease(); err != nil {
		return err
	}
	parts := statement.Children()
	parts.Pop()
	id, err := a.Name(parts.Pop()[0].Token)
	a.current = a.blockNamed(id)
	a.draft.reset(Function{Release: a.Reader.Release, Filename: a.filename})
	if err != nil {
		return err
	}
	if a.current.defined {
		return fmt.Errorf("there is already a block named %s; to share the name, add a suffix such as ~2", syntax.Quote(id))
	}
	a.current.defined, a.current.start = true, statement[0].Start
	a.defined = append(a.defined, a.current)
	a.draft.Name, a.draft.QualName = namesOf(id)
	if len(parts) == 0 {
		return nil
	}
	a.draft.Flags = FunctionFlags
	return a.signature(parts.Pop().Children())
}

func (a *assembly) signature(parts linetree.Forest) error {
	var params []Param
	next := Positional // the kind of a plain name
	for len(parts) > 0 {
		parameter := parts.Pop()
		if parameter[0].Rule != syntax.RuleParameter {
			continue
		}
		tokens := parameter.Children()
		mark, _ := tokens.Take(syntax.Operator)
		var name string
		if len(tokens) > 0 {
			var err error
			if name, err = a.Name(tokens[0].Token); err != nil {
				return err
			}
		}
		switch mark, named := a.Source.Text(mark), len(tokens) > 0; {
		case mark == "" && next != VarKeywords:
			params = append(params, Param{name, next})
		case mark == "/" && !named && next == Positional:
			for i := range params {
				params[i].Kind = PositionalOnly
			}
		case mark == "*" && next == Positional:
			if next = KeywordOnly; named {
				params = append(params, Param{name, VarArgs})
			}
		case mark == "**" && named && next != VarKeywords:
			params, next = append(params, Param{name, VarKeywords}), VarKeywords
		default:
			return syntax.Errorf(parameter[0].Start, "parameters go in the order (a, /, b, *args, c, **kwargs)")
		}
	}
	slices.SortStableFunc(params, func(a, b Param) int { return int(a.Kind - b.Kind) })
	a.draft.Params = params
	return nil
}

func (a *assembly) instruction(parts linetree.Forest) error {
	mnemonic := parts.Pop()[0].Token
	op, err := findOpcode(a.Reader.Release, a.Source.Text(mnemonic))
	if err != nil {
		return syntax.Errorf(mnemonic.Start, "%v", err)
	}
	d := &a.draft
	d.instructions, d.args = withRoom(d.instructions, 1), withRoom(d.args, 3)
	in, first, operands := Instruction{Op: op.Name, opcode: op}, len(d.args), mnemonic.Start
	for ; len(parts) > 0; parts.Take(syntax.Comma) {
		part := parts.Pop()
		if part[0].Type == syntax.Span {
			if in.Span, err = a.span(part[0].Token); err != nil {
				return err
			}
			break
		}
		kind := op.Arg
		if len(d.args) == first {
			operands = part[0].Start
		} else if kind != versions.ArgLocalPair {
			kind = versions.ArgFlags
		}
		arg, err := a.operand(part, kind)
		if err != nil {
			return err
		}
		d.args = append(d.args, arg)
	}
	in.Args = d.args[first:]
	d.instructions = append(d.instructions, in)
	d.add(&d.instructions[len(d.instructions)-1], mnemonic.Start, operands)
	return nil
}

// operand returns the form that [Instruction] gives an operand of a kind.
func (a *assembly) operand(tree linetree.Tree, kind versions.ArgKind) (any, error) {
	parts := tree.Children()
	first := parts.Pop()
	if first[0].Type == syntax.Slot {
		n, err := a.slot(first[0].Token)
		return Raw(n), err
	}
	arg, err := a.unpinned(first, kind)
	if slot, ok := parts.Take(syntax.Slot); ok && err == nil {
		n, err := a.slot(slot)
		return Pinned{arg, int(n)}, err
	}
	return arg, err
}

func (a *assembly) unpinned(tree linetree.Tree, kind versions.ArgKind) (any, error) {
	token := literal.Atom(tree)
	text := a.Source.Text(token)
	switch kind {
	case versions.ArgConst:
		if token.Type == syntax.Operator {
			return nil, syntax.Errorf(token.Start, "expected a constant, not %s", text)
		}
		return a.Value(tree)
	case versions.ArgJump:
		if token.Type != syntax.Name {
			return nil, syntax.Errorf(token.Start, "expected a label, not %s", syntax.Quote(text))
		}
		return Label(text), nil
	case versions.ArgName, versions.ArgLocal, versions.ArgLocalPair, versions.ArgFree:
		if inner, ok := a.wrapped(tree, "free"); ok {
			name, err := a.Name(inner)
			return Free(name), err
		}
		return a.Name(token)
	}
	switch token.Type {
	case syntax.Number:
		return a.integer(token)
	case syntax.String:
		return a.Name(token)
	}
	return text, nil
}

// wrapped returns the x of a value of the form word(x).
func (a *assembly) wrapped(value linetree.Tree, word string) (x linetree.Token, ok bool) {
	parts := value.Children()
	if head, _ := parts.Take(syntax.Name); len(parts) == 0 || !strings.EqualFold(a.Source.Text(head), word) {
		return x, false
	}
	parts.Pop()
	return literal.Atom(parts.Pop()), true
}

func (a *assembly) integer(token linetree.Token) (int, error) {
	text := a.Source.Text(token)
	if n, err := strconv.Atoi(text); err == nil {
		return n, nil
	}
	n, err := strconv.ParseInt(text, 0, 64)
	if err != nil {
		return 0, syntax.Errorf(token.Start, "expected a whole number, not %s", syntax.Quote(text))
	}
	return int(n), nil
}

func (a *assembly) slot(token linetree.Token) (uint32, error) {
	n, err := strconv.ParseUint(a.Source.Text(token)[1:], 10, 32)
	if err != nil {
		return 0, syntax.Errorf(token.Start, "the number after $ does not fit in 32 bits")
	}
	return uint32(n), nil
}

func (a *assembly) span(token linetree.Token) (Span, error) {
	var span Span
	field := &span.Column
	for _, c := range []byte(a.Source.Text(token)[1:]) {
		switch {
		case c == '-':
			field, span.HasColumns = &span.EndColumn, true
		case c == '+':
			field = &span.MoreLines
		case *field > maxSpan/10:
			return span, syntax.Errorf(token.Start, "the position is too large")
		default:
			*field = *field*10 + int32(c-'0')
		}
	}
	return span, nil
}

func (a *assembly) guard(statement linetree.Tree) error {
	var try Try
	parts := statement.Children()
	for _, label := range []*Label{&try.Start, &try.End, &try.Handler} {
		parts.Pop()
		*label = Label(a.Source.Text(parts.Pop()[0].Token))
	}
	for _, option := range a.operandsOf(parts) {
		depth, isDepth := a.wrapped(option[1:], "depth")
		switch {
		case isDepth:
			var err error
			if try.Depth, err = a.integer(depth); err != nil {
				return err
			}
			try.HasDepth = true
		case strings.EqualFold(a.Source.Text(option[0].Token), "lasti"):
			try.Lasti = true
		default:
			return syntax.Errorf(option[0].Start, "expected lasti or depth(N)")
		}
	}
	if !a.Reader.Release.Has(versions.ExceptionTable) {
		return errNoExceptionTable
	}
	a.draft.Tries = append(a.draft.Tries, try)
	a.draft.tryPlaces = append(a.draft.tryPlaces, statement[0].Start)
	return nil
}

var errNoExceptionTable = errors.New("this Python has no exception table; use its SETUP_ instructions")

// operandsOf returns the operands among parts, until its next call.
func (a *assembly) operandsOf(parts linetree.Forest) operands {
	a.operands = a.operands[:0]
	for len(parts) > 0 {
		if part := parts.Pop(); part[0].Rule == syntax.RuleOperand {
			a.operands = append(a.operands, part)
		}
	}
	return a.operands
}
