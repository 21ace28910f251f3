// Package syntax splits assembly text into lines and parses each with the parser
// that ANTLR generates from grammar/Assembly.g4.
package syntax

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/gen/assembly"
	"github.com/pycparse/pycparse/internal/linetree"
)

// The rules of Assembly.g4 that a reader of its trees must tell apart.
const (
	RuleInstruction = assembly.AssemblyParserRULE_instruction
	RuleBlock       = assembly.AssemblyParserRULE_block
	RuleParameter   = assembly.AssemblyParserRULE_parameter
	RuleGuard       = assembly.AssemblyParserRULE_guard
	RuleDirective   = assembly.AssemblyParserRULE_directive
	RuleOperand     = assembly.AssemblyParserRULE_operand
	RuleValue       = assembly.AssemblyParserRULE_value
)

// An Error is a fault at an offset in the source.
type Error struct {
	Offset  int32
	Message string
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an [*Error].
func Errorf(offset int32, format string, args ...any) error {
	return &Error{offset, fmt.Sprintf(format, args...)}
}

// A Source is assembly text: UTF-8, and shorter than 2 GiB.
type Source string

// Text returns the text of a token.
func (s Source) Text(t linetree.Token) string { return string(s[t.Start:t.End]) }

// Quote returns the start of some text from the source, fit for a message.
func Quote(text string) string {
	const longest = 60
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strconv.Quote(text)
}

// IsName reports whether text is one NAME token.
func IsName(text string) bool { return text != "" && scanner(text).word(0) == len(text) }

// IsOperator reports whether text is one OPERATOR token.
func IsOperator(text string) bool { return text != "" && scanner(text).operator(0) == len(text) }

// A Reader parses a source line by line.
type Reader struct {
	source Source
	offset int
	tokens []linetree.Token
	parser linetree.Parser
}

// Reset puts the reader at the start of source.
func (r *Reader) Reset(source Source) { r.source, r.offset = source, 0 }

// More reports whether any text is left.
func (r *Reader) More() bool { return r.offset < len(r.source) }

// Line returns the tree of the next line, which is valid until the next call.
// After an error, the reader goes on with the line that follows.
func (r *Reader) Line() (linetree.Tree, error) {
	r.tokens = scanner(r.source).line(r.tokens[:0], r.offset)
	r.offset = int(r.tokens[len(r.tokens)-1].End)
	r.parser.Reset(r.tokens)
	assembly.AssemblyParser{Parser: &r.parser}.Line()
	if tree := r.parser.Tree(); tree != nil {
		return tree, nil
	}
	return nil, r.explain()
}

func (r *Reader) explain() error {
	token, tooDeep := r.parser.Stop()
	text := r.source.Text(token)
	message := "unexpected " + Quote(text)
	switch first := r.tokens[0]; {
	case tooDeep:
		message = "the constant is nested too deeply"
	case token.Type == stray && (text == `"` || text == "'"):
		message = "the string is not closed on its line"
	case first.Type == assembly.AssemblyParserTRY:
		message = "expected .try START..END -> HANDLER"
	case token.Type == newline || token.Type == EOF:
		message = "the line ends too soon"
	case text == "\x1b":
		message = "the text holds a terminal's colour codes"
	case text == ";":
		message += "; a comment starts with #"
	case token == first && token.Type == Number:
		message += "; an instruction starts with its opcode, as pycparse dis --asm prints it"
	case token != first && (token.Type == Name || token.Type == Number || token.Type == String):
		message += "; is a comma missing, or do the words need quotes?"
	}
	return &Error{token.Start, message}
}
