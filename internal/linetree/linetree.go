// Package linetree is the runtime of the parser that ANTLR generates for the
// assembly language. It holds the tokens and the tree of one line in two flat
// arrays, which the next line reuses.
package linetree

// MaxDepth bounds the nesting of rules. A level of brackets takes two, so this
// allows every constant that marshal does.
const MaxDepth = 4096

// A Token is a token's type and its offsets in the source.
type Token struct{ Type, Start, End int32 }

// A Node is a token, or a rule with the offsets of all its tokens.
type Node struct {
	Token       // Type is zero for a rule
	Rule  int32 // -1 for a token
	size  int32 // of the subtree
}

// A Tree is a node followed by its descendants, in preorder.
type Tree []Node

// Children returns the subtrees of the root.
func (t Tree) Children() Forest { return Forest(t[1:]) }

// A Forest is one tree after another.
type Forest []Node

// Pop removes the first tree and returns it.
func (f *Forest) Pop() Tree {
	size := (*f)[0].size
	first := Tree((*f)[:size])
	*f = (*f)[size:]
	return first
}

// Take removes the first tree if it is a token of the given type.
func (f *Forest) Take(tokenType int32) (token Token, ok bool) {
	if len(*f) == 0 || (*f)[0].Type != tokenType {
		return Token{}, false
	}
	return f.Pop()[0].Token, true
}

// Parser has the methods that a generated parser calls.
type Parser struct {
	tokens  []Token
	next    int
	nodes   []Node
	open    []int
	failed  bool
	tooDeep bool
}

// Reset starts on a line. The last token is the one that ends it.
func (p *Parser) Reset(tokens []Token) {
	*p = Parser{tokens: tokens, nodes: p.nodes[:0], open: p.open[:0]}
}

// LA returns the type of the next token, or zero after a failure.
func (p *Parser) LA() int {
	if p.failed {
		return 0
	}
	return int(p.tokens[p.next].Type)
}

// Match adds the next token to the tree, or fails if it has another type.
func (p *Parser) Match(tokenType int) {
	if p.LA() != tokenType {
		p.Fail()
		return
	}
	p.nodes = append(p.nodes, Node{p.tokens[p.next], -1, 1})
	p.next = min(p.next+1, len(p.tokens)-1)
}

// Enter starts the node of a rule.
func (p *Parser) Enter(rule int, _ bool) {
	if len(p.open) == MaxDepth {
		p.failed, p.tooDeep = true, true
	}
	p.open = append(p.open, len(p.nodes))
	p.nodes = append(p.nodes, Node{Token: Token{Start: p.tokens[p.next].Start}, Rule: int32(rule)})
}

// Exit ends the node of the innermost rule.
func (p *Parser) Exit(bool) {
	i := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	node := &p.nodes[i]
	node.End, node.size = max(node.Start, p.nodes[len(p.nodes)-1].End), int32(len(p.nodes)-i)
}

// Fail stops the parser at the next token.
func (p *Parser) Fail() { p.failed = true }

// Tree returns the tree, or nil unless it holds the whole line.
func (p *Parser) Tree() Tree {
	if p.failed || p.next < len(p.tokens)-1 {
		return nil
	}
	return p.nodes
}

// Stop returns the token at which the parser stopped, and whether nesting was the cause.
func (p *Parser) Stop() (token Token, tooDeep bool) { return p.tokens[p.next], p.tooDeep }
