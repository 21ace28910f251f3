package parser_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/antlr4-go/antlr/v4"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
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

func TestLongRowsOfOneByteItems(t *testing.T) {
	random, release := rand.New(rand.NewPCG(1, 2)), versions.Must("3.13")
	choices := []code.Value{code.None, code.Bool(true), code.Bool(false), code.Ellipsis, code.Tuple{}, code.Int(1), code.Bytes(strings.Repeat("x", 300))}
	for kinds := range choices {
		items := make(code.Tuple, 1000)
		for i := range items {
			items[i] = choices[random.IntN(kinds+1)]
		}
		data := must((&parser.File{Code: &code.Code{Release: release, Consts: items}}).Bytes())
		f := must(parser.Parse(data))
		if !code.Equal(code.Tuple(f.Code.Consts), items) || !bytes.Equal(must(f.Bytes()), data) {
			t.Errorf("%d kinds: the items or the bytes have changed", kinds+1)
		}
		nones := len(slices.DeleteFunc(items, func(v code.Value) bool { return v != code.None }))
		if text, end := walkTree(t, must(parser.ParseTree(data, nil))); end != len(data) || strings.Count(text, "TYPE_NONE") != nones {
			t.Errorf("%d kinds: the tree ends at %d, and should have %d Nones:\n%s", kinds+1, end, nones, text)
		}
	}
}
