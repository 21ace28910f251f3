package asm

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/asm/internal/literal"
	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/linetree"
	"github.com/pycparse/pycparse/internal/suggest"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// A directive is a statement other than .code and .try that starts with a dot.
type directive struct {
	name     string
	scope    scope
	min, max int // operands
	example  string
	apply    func(*assembly, operands) error
}

type scope uint8

const (
	inPreamble scope = 1 << iota // before the first block
	inBlock
)

const many = math.MaxInt

var directives = [...]directive{
	{".line", inBlock, 1, 1, "12", (*assembly).setLine},
	{".firstline", inBlock, 1, 1, "12", (*assembly).setFirstLine},
	{".name", inBlock, 1, 1, "area", func(a *assembly, o operands) error { return a.setName(&a.draft.Name, o) }},
	{".qualname", inBlock, 1, 1, "Shape.area", func(a *assembly, o operands) error { return a.setName(&a.draft.QualName, o) }},
	{".flags", inBlock, 0, many, "OPTIMIZED, NEWLOCALS", (*assembly).setFlags},
	{".doc", inBlock, 1, 1, "'What it does.'", (*assembly).setDoc},
	{".cell", inBlock, 1, many, "x, y", func(a *assembly, o operands) error { return a.declare(&a.draft.Cells, o) }},
	{".free", inBlock, 1, many, "x, y", func(a *assembly, o operands) error { return a.declare(&a.draft.Frees, o) }},
	{".hidden", inBlock, 1, many, "x, y", func(a *assembly, o operands) error { return a.declare(&a.draft.Hidden, o) }},
	{".consts", inBlock, 1, many, "1, 'a'", func(a *assembly, o operands) error { return a.keep(&a.draft.Consts, versions.ArgConst, o) }},
	{".names", inBlock, 1, many, "x, y", func(a *assembly, o operands) error { return a.keep(&a.draft.Names, versions.ArgName, o) }},
	{".locals", inBlock, 1, many, "x, y", func(a *assembly, o operands) error { return a.keep(&a.draft.Locals, versions.ArgLocal, o) }},
	{".stack", inBlock, 1, 1, "4", (*assembly).setStack},
	{".field", inBlock, 2, 2, "name, 0", (*assembly).addField},
	{".exact", inBlock, 3, 3, "stacksize, 1, 0x12345678", (*assembly).addQuirk},
	{".file", inPreamble | inBlock, 1, 1, "'hello.py'", (*assembly).setFile},
	{".format", inPreamble, 1, 1, "1", (*assembly).checkFormat},
	{".python", inPreamble, 1, 1, "3.13", (*assembly).setRelease},
	{".mtime", inPreamble, 1, 1, "1700000000", func(a *assembly, o operands) error { return a.setStamp(&a.file.Header.ModTime, o) }},
	{".size", inPreamble, 1, 1, "120", func(a *assembly, o operands) error { return a.setStamp(&a.file.Header.SourceSize, o) }},
	{".hash", inPreamble, 2, 2, "'0011223344556677', checked", (*assembly).setHash},
	{".trailing", inPreamble, 1, 1, `b'\x00'`, (*assembly).setTrailing},
}

// operands are the trees of a directive's operands.
type operands []linetree.Tree

func (o operands) token(i int) linetree.Token { return literal.Atom(o[i]) }

func (a *assembly) directive(parts linetree.Forest) error {
	name := strings.ToLower(a.Source.Text(parts.Pop()[0].Token))
	i := slices.IndexFunc(directives[:], func(d directive) bool { return d.name == name })
	if i < 0 {
		known := []string{".code", ".try"}
		for _, d := range directives {
			known = append(known, d.name)
		}
		return fmt.Errorf("unknown directive %s%s", syntax.Quote(name), didYouMean(name, known))
	}
	d, args := &directives[i], a.operandsOf(parts)
	var err error
	switch {
	case a.current != nil && d.scope&inBlock == 0:
		err = fmt.Errorf("%s must come before the first .code; a text holds one file", name)
	case len(args) < d.min || len(args) > d.max:
		err = fmt.Errorf("expected something like %s %s", name, d.example)
	case d.scope == inBlock:
		err = a.needBlock()
	case name != ".format" && name != ".python":
		err = a.needRelease()
	}
	if err != nil {
		return err
	}
	return d.apply(a, args)
}

func didYouMean(word string, known []string) string {
	if nearest := suggest.Nearest(word, known); nearest != "" {
		return "; did you mean " + nearest + "?"
	}
	return ""
}

// upTo returns the number in a token, which must lie between zero and limit.
func (a *assembly) upTo(limit int64, token linetree.Token) (int, error) {
	n, err := a.integer(token)
	if err == nil && (n < 0 || int64(n) > limit) {
		return 0, syntax.Errorf(token.Start, "expected a number from 0 to %d", limit)
	}
	return n, err
}

func (a *assembly) constant(operand linetree.Tree) (code.Value, error) {
	arg, err := a.operand(operand, versions.ArgConst)
	v, ok := arg.(code.Value)
	if err == nil && !ok {
		err = syntax.Errorf(operand[0].Start, "expected a constant, without $")
	}
	return v, err
}

func (a *assembly) checkFormat(o operands) error {
	n, err := a.integer(o.token(0))
	if a.hopeless = err == nil && (n < 1 || n > Format); a.hopeless {
		return fmt.Errorf("this pycparse reads format %d, not %d", Format, n)
	}
	return err
}

func (a *assembly) setRelease(o operands) (err error) {
	switch {
	case a.Assembler.Release != nil:
	case a.Reader.Release != nil:
		err = errors.New("the text already has a .python line")
	default:
		a.Reader.Release, err = versions.ByName(strings.Trim(a.Source.Text(o.token(0)), `'"`))
		a.hopeless = err != nil
	}
	return err
}

func (a *assembly) setStamp(field *uint32, o operands) error {
	n, err := a.upTo(math.MaxUint32, o.token(0))
	*field = uint32(n)
	return err
}

func (a *assembly) setHash(o operands) error {
	header := &a.file.Header
	digits, _ := a.Name(o.token(0))
	hash, err := hex.DecodeString(digits)
	mode := strings.ToLower(a.Source.Text(o.token(1)))
	switch {
	case a.Reader.Release.Header != versions.HeaderFlags:
		return fmt.Errorf("%v has no hash-based files", a.Reader.Release)
	case err != nil || len(hash) != len(header.SourceHash):
		return syntax.Errorf(o[0][0].Start, "expected 16 hexadecimal digits in quotes")
	case mode == "checked":
		header.Flags = parser.FlagHashBased | parser.FlagCheckSource
	case mode == "unchecked":
		header.Flags = parser.FlagHashBased
	default:
		return syntax.Errorf(o[1][0].Start, "expected checked or unchecked")
	}
	copy(header.SourceHash[:], hash)
	return nil
}

func (a *assembly) setTrailing(o operands) error {
	data, err := a.Name(o.token(0))
	a.file.Trailing = []byte(data)
	return err
}

func (a *assembly) setFile(o operands) error {
	if a.current == nil {
		return a.setName(&a.filename, o)
	}
	return a.setName(&a.draft.Filename, o)
}

func (a *assembly) setName(field *string, o operands) (err error) {
	*field, err = a.Name(o.token(0))
	return err
}

func (a *assembly) setLine(o operands) (err error) {
	token, line := o.token(0), int(NoLine)
	if !strings.EqualFold(a.Source.Text(token), "none") {
		line, err = a.upTo(math.MaxInt32, token)
	}
	a.draft.add(Line(line), token.Start, token.Start)
	return err
}

func (a *assembly) setFirstLine(o operands) (err error) {
	a.draft.hasFirstLine = true
	if a.draft.FirstLine, err = a.integer(o.token(0)); int(int32(a.draft.FirstLine)) != a.draft.FirstLine {
		return errors.New("the line number does not fit in 32 bits")
	}
	return err
}

func (a *assembly) setStack(o operands) (err error) {
	a.draft.MinStack, err = a.upTo(math.MaxInt32, o.token(0))
	return err
}

func (a *assembly) setDoc(o operands) (err error) {
	a.draft.Doc, err = a.constant(o[0])
	return err
}

func (a *assembly) setFlags(o operands) error {
	a.draft.Flags = 0
	names := a.Reader.Release.CodeFlagNames()
	for i := range o {
		token := o.token(i)
		name := strings.TrimPrefix(strings.ToUpper(a.Source.Text(token)), "CO_")
		if bit := slices.Index(names[:], name); bit >= 0 && name != "" {
			a.draft.Flags |= 1 << bit
			continue
		}
		if token.Type != syntax.Number {
			return syntax.Errorf(token.Start, "%v has no flag %s%s", a.Reader.Release, syntax.Quote(name), didYouMean(name, names[:]))
		}
		bits, err := a.upTo(math.MaxUint32, token)
		if err != nil {
			return err
		}
		a.draft.Flags |= code.Flags(bits)
	}
	return nil
}

func (a *assembly) declare(list *[]string, o operands) error {
	for i := range o {
		name, err := a.Name(o.token(i))
		if err != nil {
			return err
		}
		*list = append(*list, name)
	}
	return nil
}

func (a *assembly) keep(list *[]any, kind versions.ArgKind, o operands) error {
	for _, operand := range o {
		arg, err := a.operand(operand, kind)
		if err != nil {
			return err
		}
		*list = append(*list, arg)
	}
	return nil
}

func (a *assembly) namedValue(o operands) (field code.Field, err error) {
	if field.Name, err = a.Name(o.token(0)); err == nil {
		field.Value, err = a.constant(o[1])
	}
	return field, err
}

func (a *assembly) addField(o operands) error {
	field, err := a.namedValue(o)
	a.draft.Extra = append(a.draft.Extra, field)
	return err
}

func (a *assembly) addQuirk(o operands) error {
	field, err := a.namedValue(o)
	if err != nil {
		return err
	}
	seal, err := a.upTo(math.MaxUint32, o.token(2))
	a.draft.quirks = append(a.draft.quirks, quirk{field, uint32(seal)})
	return err
}
