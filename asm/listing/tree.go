package listing

import (
	"bufio"
	"io"
	"strconv"

	"github.com/antlr4-go/antlr/v4"

	"github.com/pycparse/pycparse/parser"
)

// maxIndent is the depth past which nodes get a number in place of more indentation.
const maxIndent = 40

// WriteTree writes a parse tree, one node a line, each with the offsets at which it starts and ends.
func WriteTree(w io.Writer, path string, tree *parser.Tree) error {
	p := &treePrinter{out: bufio.NewWriter(w)}
	p.line(appendHeader(nil, path, tree.Release, tree.Header))
	if root, ok := tree.Root.(parser.Node); ok {
		_, end := root.Span()
		p.width = len(strconv.Itoa(end))
		antlr.NewParseTreeWalker().Walk(p, root)
	}
	return p.out.Flush()
}

type treePrinter struct {
	out          *bufio.Writer
	width, depth int
}

func (p *treePrinter) EnterEveryRule(rule antlr.ParserRuleContext) {
	p.line(p.start(rule.(parser.Node)))
	p.depth++
}

func (p *treePrinter) ExitEveryRule(antlr.ParserRuleContext) { p.depth-- }

func (p *treePrinter) VisitErrorNode(token antlr.ErrorNode) { p.VisitTerminal(token) }

func (p *treePrinter) VisitTerminal(token antlr.TerminalNode) {
	node := token.(parser.Node)
	text := p.start(node)
	if summary := node.Summary(); summary != "" {
		text = append(append(text, ' '), summary...)
	}
	p.line(text)
}

func (p *treePrinter) start(node parser.Node) []byte {
	start, end := node.Span()
	text := appendRight(p.out.AvailableBuffer(), start, p.width)
	text = appendRight(append(text, ' '), end, p.width)
	text = appendSpaces(text, 2+2*min(p.depth, maxIndent))
	if p.depth > maxIndent {
		text = append(appendInt(append(text, '['), p.depth), "] "...)
	}
	if field := node.Field(); field != "" {
		text = append(append(text, field...), ": "...)
	}
	return append(text, node.Name()...)
}

func (p *treePrinter) line(text []byte) {
	_, _ = p.out.Write(append(text, '\n')) // Flush returns the first error
}
