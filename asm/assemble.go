package asm

import (
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pycparse/pycparse/asm/internal/literal"
	"github.com/pycparse/pycparse/asm/internal/syntax"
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
	if len(text) > 0 && text[0] >= utf8.RuneSelf { // else there is no mark, and no need for a copy
		var err error
		if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
			return nil, err
		}
	}
	w := borrowWorkspace()
	defer w.giveBack()
	a := options.read(w, syntax.Source(text), nil)
	if len(a.faults) == 0 && a.Reader.Release.Has(versions.BareCells) {
		a = options.read(w, a.Source, a.blocks) // a stack's depth depends on blocks that come later
	}
	if len(a.faults) == 0 && !a.SkipVerify {
		a.faults = a.unverified
	}
	if len(a.faults) > 0 {
		return nil, locate(a.Source, a.faults)
	}
	a.file.Release, a.file.Code, a.file.CodeCount = a.Reader.Release, a.defined[0].code, len(a.defined)
	return new(a.file), nil // a copy, which does not keep the assembly alive
}

// read makes one pass over a text. Blocks start out as in an earlier pass, if there was one.
func (options Assembler) read(w *workspace, source syntax.Source, earlier map[string]*block) *assembly {
	a := &assembly{Assembler: options, workspace: w, filename: defaultFilename, blocks: map[string]*block{}}
	a.draft.reset(Function{})
	a.Reader = literal.Reader{Source: source, Release: options.Release, Block: a.mention}
	for id, b := range earlier {
		a.blocks[id] = &block{id: id, code: b.code}
	}
	if a.readLines(); len(a.faults) == 0 {
		a.link()
	}
	return a
}

// An assembly is the state of one text. Each block is built as soon as it ends,
// and the next one reuses its memory.
type assembly struct {
	Assembler
	literal.Reader
	*workspace
	file     parser.File
	filename string
	blocks   map[string]*block
	defined  []*block
	current  *block // nil before the first

	faults     []fault
	unverified []fault // reported only if there are no others

	hopeless bool // later errors would only follow from the last one
}

func (a *assembly) fail(offset int32, err error) {
	if placed, ok := errors.AsType[*syntax.Error](err); ok {
		offset = placed.Offset
	}
	a.faults = append(a.faults, fault{offset, err})
}

func (a *assembly) readLines() {
	if offset := firstNonText(string(a.Source)); offset >= 0 {
		a.fail(int32(offset), errors.New("not UTF-8 text, or it holds a NUL; assemble what pycparse dis --asm prints, saved as UTF-8"))
		return
	}
	for a.lines.Reset(a.Source); a.lines.More(); {
		tree, err := a.lines.Line()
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

func (a *assembly) endBlock() {
	d, b := &a.draft, a.current
	if b == nil || d.broken {
		return
	}
	built, faults := a.builder.build(d.finish())
	for _, f := range faults {
		a.fail(a.offsetOf(f), f.err)
	}
	if built == nil {
		return
	}
	if *b.code = *built; a.SkipVerify {
		return
	}
	if problem := a.builder.verify(built); problem.err != nil {
		a.unverified = append(a.unverified, fault{a.offsetOf(problem), problem.err})
	}
}

// offsetOf returns where the text has the part of the current block that is at fault.
func (a *assembly) offsetOf(e buildError) int32 {
	switch e.part {
	case partItem:
		return a.draft.places[e.index].statement
	case partOperand:
		return a.draft.places[e.index].operand
	case partTry:
		return a.draft.tryPlaces[e.index]
	}
	return a.current.start
}
