package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/antlr4-go/antlr/v4"

	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
)

// A tokenWalk gathers what ANTLR's walker visits.
type tokenWalk struct {
	antlr.BaseParseTreeListener
	tokens []parser.Node
	depth  int
}

func (w *tokenWalk) VisitTerminal(n antlr.TerminalNode)     { w.tokens = append(w.tokens, n.(parser.Node)) }
func (w *tokenWalk) EnterEveryRule(antlr.ParserRuleContext) { w.depth++ }
func (w *tokenWalk) ExitEveryRule(antlr.ParserRuleContext)  { w.depth-- }

// walkTree checks that the tokens cover the root without gaps, and describes them.
func walkTree(t testing.TB, tree *parser.Tree) (text string, end int) {
	var walk tokenWalk
	antlr.ParseTreeWalkerDefault.Walk(&walk, tree.Root)
	var lines strings.Builder
	at, end := tree.Root.(parser.Node).Span()
	for _, token := range walk.tokens {
		start, next := token.Span()
		if start != at {
			t.Fatalf("%s starts at %d, not %d", token.Name(), start, at)
		}
		at = next
		fmt.Fprintln(&lines, token.Field(), token.Name(), token.Summary())
	}
	if at != end || walk.depth != 0 {
		t.Fatalf("the tokens end at %d, the root at %d", at, end)
	}
	return lines.String(), end
}

func TestTreeCoversTheFile(t *testing.T) {
	for _, f := range fixtures.All() {
		text, end := walkTree(t, must(parser.ParseTree(f.Data, nil)))
		if end != len(f.Data) || !strings.Contains(text, "co_firstlineno LONG 1\n") || !strings.Contains(text, `"`+f.Name+`.py"`) {
			t.Errorf("%v: the tree ends at %d:\n%s", f, end, text)
		}
	}
}

func TestTreeOfABrokenFile(t *testing.T) {
	data := fixtures.Read("2.7", "hello")
	whole, _ := walkTree(t, must(parser.ParseTree(data, nil)))
	for n := 8; n < len(data); n++ {
		tree, err := parser.ParseTree(data[:n], nil)
		part, end := walkTree(t, tree)
		if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("offset %d:", end)) || !strings.HasPrefix(whole, part) {
			t.Fatalf("cut to %d bytes: %v after\n%s", n, err, part)
		}
	}
}

func TestTreePrintsWithTheRuntime(t *testing.T) {
	data := fixtures.Read("3.15", "hello")
	root := must(parser.ParseTree(data, nil)).Root.(antlr.ParserRuleContext)
	if first, last := root.GetStart().GetStart(), root.GetStop().GetStop(); first != 16 || last != len(data)-1 {
		t.Errorf("the root runs from %d to %d", first, last)
	}
	got := root.ToStringTree(nil, nil)
	if want := "(marshal (w_code TYPE_CODE LONG LONG LONG LONG LONG TYPE_STRING (w_small_tuple "; !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
}
