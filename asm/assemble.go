package asm

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pycparse/pycparse/asm/internal/literal"
	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/linetree"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// Format is the version of the language that [Print] writes, and the newest that [Assemble] reads.
const Format = 1

// An Assembler turns text into a file. The zero Assembler is ready.
type Assembler struct {
	// Release, if set, takes the place of the text's .python line.
	Release *versions.Release
	// SkipVerify accepts bytecode that may crash the interpreter.
	SkipVerify bool
}

// Assemble is [Assembler.Assemble] for the zero Assembler.
func Assemble(text []byte) (*parser.File, error) { return Assembler{}.Assemble(text) }

// Assemble returns the file that a text describes. The text is UTF-8, or UTF-16
// with a byte order mark. Faults in it are reported as [Errors].
func (options Assembler) Assemble(text []byte) (*parser.File, error) {
	if len(text) > literal.MaxText {
		return nil, literal.ErrTooLong
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, err
	}
	a := &assembly{Assembler: options, filename: defaultFilename, blocks: map[string]*block{}}
	a.Reader = literal.Reader{Source: syntax.Source(text), Release: options.Release, Block: a.mention}
	a.readLines()
	if len(a.faults) == 0 {
		a.link()
	}
	if len(a.faults) == 0 && !a.SkipVerify {
		a.verify()
	}
	if len(a.faults) > 0 {
		return nil, locate(a.Source, a.faults)
	}
	a.file.Release, a.file.Code, a.file.CodeCount = a.Reader.Release, a.defined[0].code, len(a.defined)
	return &a.file, nil
}

// An assembly is the state of one text. Each block is built as soon as it ends,
// and the next one reuses its memory.
type assembly struct {
	Assembler
	literal.Reader

	file     parser.File
	filename string
	blocks   map[string]*block
	defined  []*block
	current  *block // nil before the first
	draft    draft
	builder  builder
	faults   []fault
	hopeless bool // later errors would only follow from the last one
}

// A block is a code object of the text, from its first mention on.
type block struct {
	id       string
	code     *code.Code // filled in when the block ends
	defined  bool
	start    int32
	origins  []origin // where each instruction stands
	mentions []mention
	visit    visit
}

type mention struct {
	block  *block
	offset int32
}

type visit uint8

const (
	unvisited visit = iota
	visiting
	visited
)

func (a *assembly) fail(offset int32, err error) {
	if placed, ok := errors.AsType[*syntax.Error](err); ok {
		offset = placed.Offset
	}
	a.faults = append(a.faults, fault{offset, err})
}

func (a *assembly) readLines() {
	if offset := firstNonText(string(a.Source)); offset >= 0 {
		a.fail(int32(offset), errors.New("not UTF-8 text; assemble what pycparse dis --asm prints, saved as UTF-8"))
		return
	}
	for lines := syntax.NewReader(a.Source); lines.More(); {
		tree, err := lines.Line()
		var start int32
		if err == nil {
			start, err = tree[0].Start, a.line(tree.Children())
		}
		if err != nil {
			a.fail(start, err)
			a.draft.broken = true
		}
		if a.hopeless || len(a.faults) >= maxErrors {
			return
		}
	}
	a.endBlock()
}

func firstNonText(text string) int {
	if utf8.ValidString(text) {
		return strings.IndexByte(text, 0)
	}
	for i := 0; ; {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
}

func (a *assembly) line(parts linetree.Forest) error {
	if label, ok := parts.Take(syntax.Label); ok {
		if err := a.needBlock(); err != nil {
			return err
		}
		a.draft.add(Label(a.Source[label.Start:label.End-1]), label.Start, label.Start)
	}
	if len(parts) == 0 {
		return nil
	}
	statement := parts.Pop()
	switch statement[0].Rule {
	case syntax.RuleBlock:
		return a.startBlock(statement)
	case syntax.RuleDirective:
		return a.directive(statement.Children())
	}
	if err := a.needBlock(); err != nil {
		return err
	}
	if statement[0].Rule == syntax.RuleGuard {
		return a.guard(statement)
	}
	return a.instruction(statement.Children())
}

func (a *assembly) needRelease() error {
	if a.hopeless = a.Reader.Release == nil; a.hopeless {
		return errors.New("first say which Python this is for, with a line such as .python 3.13")
	}
	return nil
}

func (a *assembly) needBlock() error {
	if a.current != nil {
		return nil
	}
	if err := a.needRelease(); err != nil {
		return err
	}
	a.hopeless = true
	return errors.New("first start a code object, with a line such as .code <module>")
}

func (a *assembly) blockNamed(id string) *block {
	b := a.blocks[id]
	if b == nil {
		b = &block{id: id, code: &code.Code{Name: id}}
		a.blocks[id] = b
	}
	return b
}

func (a *assembly) mention(id string, offset int32) *code.Code {
	b := a.blockNamed(id)
	if a.current != nil {
		a.current.mentions = append(a.current.mentions, mention{b, offset})
	}
	return b.code
}

func (a *assembly) endBlock() {
	d, b := &a.draft, a.current
	if b == nil || d.broken {
		return
	}
	built, faults := a.builder.build(d.finish())
	for _, f := range faults {
		offset := b.start
		switch f.part {
		case partItem:
			offset = d.places[f.index].statement
		case partOperand:
			offset = d.places[f.index].operand
		case partTry:
			offset = d.tryPlaces[f.index]
		}
		a.fail(offset, f.err)
	}
	if built != nil {
		*b.code = *built
		b.origins = make([]origin, len(a.builder.origins))
		for i, o := range a.builder.origins {
			b.origins[i] = origin{o.offset, d.places[o.source].statement}
		}
	}
}

// link checks that the blocks nest, with the first around all others.
func (a *assembly) link() {
	if len(a.defined) == 0 {
		a.fail(0, a.needBlock())
		return
	}
	a.descend(a.defined[0])
	for _, b := range a.defined {
		if b.visit == unvisited {
			a.fail(b.start, fmt.Errorf("nothing leads from the first block, %s, to %s; load it with code(NAME) or delete it",
				syntax.Quote(a.defined[0].id), syntax.Quote(b.id)))
		}
	}
}

func (a *assembly) descend(b *block) {
	b.visit = visiting
	for _, m := range b.mentions {
		switch {
		case !m.block.defined:
			a.fail(m.offset, fmt.Errorf("no .code block is named %s", syntax.Quote(m.block.id)))
		case m.block.visit == visiting:
			a.fail(m.offset, fmt.Errorf("%s would be nested in itself", syntax.Quote(m.block.id)))
		case m.block.visit == unvisited:
			a.descend(m.block)
		}
	}
	b.visit = visited
}

func (a *assembly) verify() {
	for _, b := range a.defined {
		if offset, err := firstProblem(b.code, b.origins); err != nil {
			a.fail(max(int32(offset), b.start), err)
		}
	}
}
