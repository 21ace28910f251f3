package asm

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/pycparse/pycparse/asm/internal/literal"
	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// Detail says how much a text records. Each level assembles to code that does the same.
type Detail uint8

// The levels of detail. Each adds to the one before.
const (
	// Bare has what the code does, and nothing on where it came from.
	Bare Detail = iota
	// WithLines adds line numbers.
	WithLines
	// WithColumns adds the columns of each instruction.
	WithColumns
	// Exact adds file names, the header, and whatever the assembler would lay out
	// in another way, so that the text assembles to code objects equal in every field.
	Exact
)

// Print returns a file as assembly text. For a code object alone, pass a file with only Code set.
func Print(f *parser.File, detail Detail) ([]byte, error) { return Append(nil, f, detail) }

// Append is like [Print], but appends to dst.
func Append(dst []byte, f *parser.File, detail Detail) ([]byte, error) {
	blocks := NewBlocks(f.Code)
	p := blocks.printer(dst, detail)
	p.preamble(f)
	for i := 0; i < len(blocks.All) && p.Err == nil; i++ { // printing may find more
		p.Put("\n")
		p.block(blocks.All[i])
	}
	return p.Text, p.Err
}

type printer struct {
	literal.Writer
	detail   Detail
	filename string
	blocks   *Blocks
}

// printer returns the printer of the blocks, ready to append to dst.
func (b *Blocks) printer(dst []byte, detail Detail) *printer {
	p := &b.lastPrinter
	if root := b.All[0]; p.blocks == nil {
		p.blocks, p.filename, p.Release, p.ID = b, root.Filename, root.Release, b.ID
		if b.SortSets {
			p.Arrange = new(code.Keyer).Sorted
		}
	}
	p.Text, p.detail = dst, detail
	return p
}

func (p *printer) printf(format string, args ...any) { p.Text = fmt.Appendf(p.Text, format, args...) }

func (p *printer) preamble(f *parser.File) {
	name := p.Release.Name
	if strings.Trim(name, "0123456789.") != "" {
		name = "'" + name + "'"
	}
	p.printf(".format %d\n.python %s\n", Format, name)
	if p.detail < Exact {
		return
	}
	p.Put(".file ")
	p.Value(literal.Text(p.filename, p.Release))
	p.Put("\n")
	switch h := f.Header; {
	case h.HashBased():
		mode := "unchecked"
		if h.Flags&parser.FlagCheckSource != 0 {
			mode = "checked"
		}
		p.printf(".hash '%s', %s\n", hex.EncodeToString(h.SourceHash[:]), mode)
	case h.SourceSize != 0:
		p.printf(".mtime %d\n.size %d\n", h.ModTime, h.SourceSize)
	case h.ModTime != 0:
		p.printf(".mtime %d\n", h.ModTime)
	}
	if len(f.Trailing) > 0 {
		p.Put(".trailing ")
		p.Value(code.Bytes(f.Trailing))
		p.Put("\n")
	}
}

func (p *printer) block(c *code.Code) {
	if p.Err = cmp.Or(p.Err, p.blocks.Err()); p.Err != nil {
		return
	}
	w := borrowWorkspace()
	defer w.giveBack()
	f := w.lift(c, p.detail)
	id := p.ID(c)
	p.Put(".code ")
	p.Name(id)
	var impliedFlags code.Flags
	if len(f.Params) > 0 || f.Flags&FunctionFlags == FunctionFlags {
		p.signature(f.Params)
		impliedFlags = FunctionFlags
	}
	p.Put("\n")

	name, qualName := namesOf(id)
	if f.Name != name {
		p.names(".name", f.Name)
	}
	if f.QualName != qualName && f.QualName != "" {
		p.names(".qualname", f.QualName)
	}
	if p.detail == Exact && f.Filename != p.filename {
		p.names(".file", f.Filename)
	}
	if f.Flags != impliedFlags {
		p.flags(f.Flags)
	}
	p.declarations(f)
	p.Reserve(spanColumn * len(f.Body))
	p.body(f.Body)
	for _, try := range f.Tries {
		p.try(try)
	}
	for _, q := range f.quirks {
		p.field(".exact", q.Field)
		p.printf(", %#08x\n", q.seal)
	}
}

func (p *printer) signature(params []Param) {
	var ends [VarKeywords - PositionalOnly + 1]int
	for _, param := range params {
		for kind := param.Kind; kind <= VarKeywords; kind++ {
			ends[kind-PositionalOnly]++
		}
	}
	positionalOnly, positional := params[:ends[0]], params[ends[0]:ends[1]]
	keywordOnly, varArgs, varKeywords := params[ends[1]:ends[2]], params[ends[2]:ends[3]], params[ends[3]:]

	separator := ""
	mark := func(text string) {
		p.Put(separator + text)
		separator = ", "
	}
	list := func(prefix string, params []Param) {
		for _, param := range params {
			mark(prefix)
			p.Name(param.Name)
		}
	}
	p.Put("(")
	if list("", positionalOnly); len(positionalOnly) > 0 {
		mark("/")
	}
	list("", positional)
	if list("*", varArgs); len(varArgs) == 0 && len(keywordOnly) > 0 {
		mark("*")
	}
	list("", keywordOnly)
	list("**", varKeywords)
	p.Put(")")
}

func (p *printer) flags(flags code.Flags) {
	p.Put(".flags")
	separator := " "
	for bit, name := range p.Release.CodeFlagNames() {
		if flags&(1<<bit) != 0 && name != "" {
			p.Put(separator + name)
			flags, separator = flags&^(1<<bit), ", "
		}
	}
	if flags != 0 {
		p.printf("%s%#x", separator, uint32(flags))
	}
	p.Put("\n")
}

func (p *printer) declarations(f *Function) {
	if f.Doc != nil {
		p.list(".doc", []any{f.Doc})
	}
	p.names(".cell", f.Cells...)
	p.names(".free", f.Frees...)
	p.names(".hidden", f.Hidden...)
	p.list(".locals", f.Locals)
	p.list(".names", f.Names)
	p.list(".consts", f.Consts)
	if f.MinStack > 0 {
		p.printf(".stack %d\n", f.MinStack)
	}
	for _, field := range f.Extra {
		p.field(".field", field)
		p.Put("\n")
	}
	if p.detail >= WithLines && f.FirstLine != f.impliedFirstLine() && f.Release.Lines != versions.LinesInline {
		p.printf(".firstline %d\n", f.FirstLine)
	}
}

func (p *printer) field(directive string, field code.Field) {
	p.Put(directive + " ")
	p.operands([]any{field.Name, field.Value})
}

func (p *printer) names(directive string, names ...string) { p.list(directive, boxed(names)) }

func boxed(names []string) []any {
	args := make([]any, len(names))
	for i, name := range names {
		args[i] = name
	}
	return args
}

func (p *printer) list(directive string, args []any) {
	if len(args) > 0 {
		p.Put(directive + " ")
		p.operands(args)
		p.Put("\n")
	}
}

// The columns of an instruction's line.
const (
	indent        = "    "
	operandColumn = 28
	spanColumn    = 60
)

func (p *printer) body(items []Item) {
	for _, item := range items {
		switch item := item.(type) {
		case Label:
			p.Put(string(item))
			p.Put(":\n")
		case Line:
			if p.detail >= WithLines {
				p.line(item)
			}
		case *Instruction:
			p.instruction(item)
		}
	}
}

func (p *printer) line(line Line) {
	if p.Put(".line "); line == NoLine {
		p.Put("none")
	} else {
		p.Int(int(line))
	}
	p.Put("\n")
}

func (p *printer) instruction(in *Instruction) {
	start := len(p.Text)
	p.Text = append(append(p.Text, indent...), in.Op...)
	if len(in.Args) > 0 {
		p.padTo(start + operandColumn)
		if symbol, _ := in.Args[0].(string); in.opcode.Arg == versions.ArgOperator && syntax.IsOperator(symbol) {
			p.Put(symbol)
		} else {
			p.operand(in.Args[0])
		}
		for _, arg := range in.Args[1:] {
			p.Put(", ")
			p.operand(arg)
		}
	}
	if s := in.Span; p.detail >= WithColumns && s != (Span{}) {
		p.padTo(start + spanColumn)
		p.Put("@")
		if s.HasColumns {
			p.Int(int(s.Column))
			p.Put("-")
			p.Int(int(s.EndColumn))
		}
		if s.MoreLines != 0 {
			p.Put("+")
			p.Int(int(s.MoreLines))
		}
	}
	p.Put("\n")
}

func (p *printer) padTo(length int) {
	const spaces = "                                                                "
	end := max(length, len(p.Text)+1)
	p.Text = append(p.Text, spaces...)[:end] // A copy of fixed size needs no call.
}

func (p *printer) operands(args []any) {
	for i, arg := range args {
		if i > 0 {
			p.Put(", ")
		}
		p.operand(arg)
	}
}

func (p *printer) operand(arg any) {
	switch arg := arg.(type) {
	case string:
		p.Name(arg)
	case int:
		p.Int(arg)
	case Label:
		p.Put(string(arg))
	case code.Value:
		p.Value(arg)
	case Raw:
		p.printf("$%d", arg)
	case Free:
		p.Put("free(")
		p.Name(string(arg))
		p.Put(")")
	case Pinned:
		p.operand(arg.Operand)
		p.Put(" $")
		p.Int(arg.Slot)
	}
}

func (p *printer) try(try Try) {
	p.Put(".try " + string(try.Start+".."+try.End+" -> "+try.Handler))
	if try.HasDepth {
		p.printf(", depth(%d)", try.Depth)
	}
	if try.Lasti {
		p.Put(", lasti")
	}
	p.Put("\n")
}
