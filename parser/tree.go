package parser

import (
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/pycparse/pycparse/internal/wire"
	"github.com/pycparse/pycparse/versions"
)

// Tree is the parse tree of a file.
type Tree struct {
	Release *versions.Release
	Header  Header
	// Root is for [antlr.ParseTreeWalker]. It and all below it are a [Node].
	Root antlr.ParseTree
}

// A Node is a rule (an [antlr.ParserRuleContext]) or a token (an [antlr.TerminalNode]).
// Nodes are read-only views, made on demand, and not for several goroutines at once.
type Node interface {
	antlr.ParseTree
	// Name returns the name of the rule or token in the grammar.
	Name() string
	// Field returns the field of a code object or slice that the node fills, or "".
	Field() string
	// Span returns the node's offsets in the file.
	Span() (start, end int)
	// Summary describes a token's contents in a short line of printable text.
	Summary() string
}

// ParseTree is like [ParseAs], but returns the tree, which points into data. With
// an error it still returns it as far as it got, unless not even the header could be read.
func ParseTree(data []byte, release *versions.Release) (tree *Tree, err error) {
	release, sizes, err := locate(data, release)
	if err != nil {
		return nil, err
	}
	for _, size := range sizes {
		var r Reader
		if _, fault := r.file(data, size, release); fault == nil || tree == nil {
			tree, err = &Tree{release, parseHeader(data[:size]), newView(r.tree, release).root()}, fault
		}
		if err == nil {
			break
		}
	}
	return tree, err
}

// A view presents the flat tree as ANTLR's kind.
type view struct {
	wire.Tree
	release *versions.Release
	rules   []extent // in preorder
}

// A place is a cursor that also counts the rules and reference targets before it.
type place struct {
	wire.Cursor
	rule, target int
}

type extent struct {
	after    place
	children int
}

func newView(tree wire.Tree, release *versions.Release) *view {
	v := &view{Tree: tree, release: release}
	var open []int
	for at := (place{Cursor: tree.Root()}); at.Index < len(tree.Nodes); {
		n, last := tree.Peek(&at.Cursor), len(open)-1
		if last >= 0 && !n.IsExit() {
			v.rules[open[last]].children++
		}
		if n.IsRule() {
			open, v.rules = append(open, len(v.rules)), append(v.rules, extent{})
		}
		if v.step(&at); n.IsExit() {
			v.rules[open[last]].after, open = at, open[:last]
		}
	}
	return v
}

// step moves over one node, and returns its bytes.
func (v *view) step(at *place) []byte {
	n := v.Peek(&at.Cursor)
	token := v.Next(&at.Cursor)
	if n.IsRule() {
		at.rule++
	} else if n.IsTag() && v.Lexicon.Lexemes[token[0]].Target {
		at.target++
	}
	return token
}

func (v *view) root() Node {
	if len(v.Nodes) == 0 {
		return nil
	}
	return v.node(place{Cursor: v.Root()}, nil, "")
}

func (v *view) node(at place, parent *ruleNode, field string) Node {
	common := nodeView{v, at, field}
	number := v.Number(&at.Cursor)
	if v.Peek(&at.Cursor).IsRule() {
		r := &ruleNode{nodeView: common, BaseParserRuleContext: antlr.NewBaseParserRuleContext(nil, -1), nextIndex: -1}
		if r.RuleIndex = number; parent != nil {
			r.SetParent(parent)
			r.SetInvokingState(0)
		}
		return r
	}
	start, end := common.Span()
	token := antlr.NewCommonToken(&antlr.TokenSourceCharStreamPair{}, number, antlr.TokenDefaultChannel, start, end-1)
	token.SetText(v.Lexicon.Grammar.Tokens[number])
	t := &tokenNode{common, antlr.NewTerminalNodeImpl(token)}
	t.SetParent(parent)
	return t
}

// after returns the place that follows a node and all its children.
func (v *view) after(at place) place {
	if v.Peek(&at.Cursor).IsRule() {
		return v.rules[at.rule].after
	}
	v.step(&at)
	return at
}

type nodeView struct {
	view  *view
	at    place
	field string
}

func (n *nodeView) Field() string { return n.field }

func (n *nodeView) Span() (start, end int) { return n.at.Offset, n.view.after(n.at).Offset }

type ruleNode struct {
	nodeView
	*antlr.BaseParserRuleContext
	// The child last asked for, so that asking for each in turn takes linear time.
	next      place
	nextIndex int
}

func (r *ruleNode) Name() string                      { return r.view.Lexicon.Grammar.Rules[r.RuleIndex] }
func (r *ruleNode) Summary() string                   { return "" }
func (r *ruleNode) GetChildCount() int                { return r.view.rules[r.at.rule].children }
func (r *ruleNode) GetRuleContext() antlr.RuleContext { return r }
func (r *ruleNode) GetPayload() any                   { return r }

func (r *ruleNode) Accept(visitor antlr.ParseTreeVisitor) any { return visitor.VisitChildren(r) }

func (r *ruleNode) GetChild(i int) antlr.Tree {
	if i < 0 || i >= r.GetChildCount() {
		return nil
	}
	if r.nextIndex < 0 || i < r.nextIndex {
		r.next, r.nextIndex = r.at, 0
		r.view.step(&r.next)
	}
	for ; r.nextIndex < i; r.nextIndex++ {
		r.next = r.view.after(r.next)
	}
	field := ""
	if i > 0 {
		if tag := r.view.Lexicon.Lexemes[r.view.Data[r.at.Offset]].Tag; tag.Kind == wire.Code {
			field = "co_" + tag.Fields[i-1].Name
		} else if tag.Shape == wire.Record {
			field = tag.Fields[i-1].Name
		}
	}
	return r.view.node(r.next, r, field)
}

func (r *ruleNode) GetStart() antlr.Token {
	return tokenOf(r.GetChild(0), (*ruleNode).GetStart)
}

func (r *ruleNode) GetStop() antlr.Token {
	return tokenOf(r.GetChild(r.GetChildCount()-1), (*ruleNode).GetStop)
}

func tokenOf(child antlr.Tree, ofRule func(*ruleNode) antlr.Token) antlr.Token {
	switch child := child.(type) {
	case *ruleNode:
		return ofRule(child)
	case *tokenNode:
		return child.GetSymbol()
	}
	return nil
}

func (r *ruleNode) GetChildren() []antlr.Tree {
	children := make([]antlr.Tree, r.GetChildCount())
	for i := range children {
		children[i] = r.GetChild(i)
	}
	return children
}

func (r *ruleNode) GetText() string {
	texts := make([]string, r.GetChildCount())
	for i := range texts {
		texts[i] = r.GetChild(i).(Node).GetText()
	}
	return strings.Join(texts, " ")
}

func (r *ruleNode) ToStringTree([]string, antlr.Recognizer) string {
	return antlr.TreesStringTree(r, r.view.Lexicon.Grammar.Rules, nil)
}

type tokenNode struct {
	nodeView
	*antlr.TerminalNodeImpl
}

func (t *tokenNode) Name() string { return t.GetText() }

func (t *tokenNode) Accept(visitor antlr.ParseTreeVisitor) any { return visitor.VisitTerminal(t) }
