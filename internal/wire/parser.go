package wire

import (
	"fmt"
	"math"
)

// MaxSize is the most data that is parsed: marshal's own sizes end there.
const MaxSize = math.MaxInt32

// Parser is the state of a generated parser. Its memory is reused from one parse to the next.
type Parser struct {
	scanner
	nodes []Node
	run   run
}

// A run is the one-byte tokens that were last added in a row.
type run struct{ tokens, firstNode, endNode int }

// manyItems is how much of a container must be left for runs to be looked for.
const manyItems = 256

// Parse parses the object at an offset in data. The tree is valid until the next
// call. After an error it holds what came before, and ends where the fault is.
func (p *Parser) Parse(lexicon *Lexicon, data []byte, offset int) (Tree, error) {
	tree := Tree{Lexicon: lexicon, Data: data, Start: offset, End: offset}
	if len(data) > MaxSize {
		return tree, fmt.Errorf("the data is larger than the limit of %d bytes", MaxSize)
	}
	// This is room for any tree, so that none is copied. Pages that it leaves untouched cost nothing.
	if most := 2*len(data) + 8; cap(p.nodes) < most {
		p.nodes = make([]Node, max(most, 2*cap(p.nodes)))
	}
	p.nodes, p.run = p.nodes[:0], run{}
	p.reset(lexicon, data, offset)
	lexicon.Grammar.Start(p)
	tree.Nodes, tree.End, tree.Targets = p.nodes, p.start, p.targets
	p.data = nil
	return tree, p.err
}

// The methods below are those that generated code calls.

// LA returns the type of the token ahead.
func (p *Parser) LA() int { return p.token }

// Match adds the token ahead to the tree, if it has the given type.
func (p *Parser) Match(token int) {
	if p.token != token {
		p.Fail()
		return
	}
	switch size := p.end - p.start; {
	case token == TokenEOF:
		return
	case p.open.left >= manyItems && size == 1:
		p.extendRun(token)
	case size < longToken:
		p.nodes = append(p.nodes, Node(token|size<<8))
	default:
		p.nodes = append(p.nodes, Node(token|longToken<<8), Node(p.end), Node(p.end>>16))
	}
	p.next()
}

// extendRun adds a token of one byte. Many in a row take three nodes in all: their
// values alone take sixteen times their size, so the tree can afford no more.
func (p *Parser) extendRun(token int) {
	if p.run.endNode != len(p.nodes) {
		p.run = run{firstNode: len(p.nodes)}
	}
	if p.run.tokens++; p.run.tokens < 3 {
		p.nodes = append(p.nodes, Node(token|1<<8))
	} else {
		p.nodes = append(p.nodes[:p.run.firstNode], tagRun, Node(p.end), Node(p.end>>16))
	}
	p.run.endNode = len(p.nodes)
}

// Enter starts a rule. One that only chooses among others leaves no node.
func (p *Parser) Enter(rule int, sequence bool) {
	if sequence {
		p.nodes = append(p.nodes, Node(ruleBit|rule))
	}
}

// Exit ends a rule.
func (p *Parser) Exit(sequence bool) {
	if sequence {
		p.nodes = append(p.nodes, exit)
	}
}

// Fail reports that no rule takes the token ahead.
func (p *Parser) Fail() {
	if p.token > tokenInvalid {
		p.fail(fmt.Errorf("unexpected %s", p.lexicon.Grammar.Tokens[p.token]))
	} else {
		p.fail(ErrTruncated)
	}
}
