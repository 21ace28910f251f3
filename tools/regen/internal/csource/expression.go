package csource

import (
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/pycparse/pycparse/gen/c"
)

// Expr is a flat expression.
type Expr []Term

// A Term is a word, or an expression in brackets.
type Term struct {
	Word  string // empty for a group
	Group Expr
}

// ExprOf returns the terms of a statement or group.
func ExprOf(node antlr.Tree) Expr {
	expr := Expr{}
	for _, child := range node.GetChildren() {
		if term, ok := child.(*c.TermContext); ok && term.Group() != nil {
			expr = append(expr, Term{Group: ExprOf(term.Group())})
		} else if ok {
			expr = append(expr, Term{Word: term.GetText()})
		}
	}
	return expr
}

// String returns the expression without spaces.
func (e Expr) String() string {
	var text strings.Builder
	for _, term := range e {
		if text.WriteString(term.Word); term.Word == "" {
			text.WriteString("(" + term.Group.String() + ")")
		}
	}
	return text.String()
}

// Split cuts the expression at each operator outside brackets.
func (e Expr) Split(operator string) []Expr {
	i := slices.IndexFunc(e, func(t Term) bool { return t.Word == operator })
	if i < 0 {
		return []Expr{e}
	}
	return append([]Expr{e[:i]}, e[i+1:].Split(operator)...)
}

// Call takes apart an expression that is one call and nothing else.
func (e Expr) Call() (name string, args []Expr, ok bool) {
	if len(e) != 2 || !word.MatchString(e[0].Word) || e[1].Word != "" {
		return "", nil, false
	}
	return e[0].Word, e[1].Group.Split(","), true
}

// Bare returns the expression without the casts and brackets around it.
func (e Expr) Bare() Expr {
	if name, args, ok := e.Call(); ok && name == "Py_SAFE_DOWNCAST" {
		return args[0].Bare()
	}
	switch {
	case len(e) == 0 || e[0].Word != "":
		return e
	case len(e) == 1:
		return e[0].Group.Bare()
	case e[1].Word == "" || word.MatchString(e[1].Word):
		return e[1:].Bare()
	case len(e[0].Group) == 1: // (p)->version
		return append(Expr{e[0].Group[0]}, e[1:]...)
	}
	return e
}

// Substitute replaces parameters by arguments.
func (e Expr) Substitute(args map[string]Expr) Expr {
	result := make(Expr, len(e))
	for i, term := range e {
		arg, isParam := args[term.Word]
		switch {
		case term.Word == "":
			result[i].Group = term.Group.Substitute(args)
		case !isParam || i > 0 && e[i-1].Word == "->":
			result[i] = term
		case len(arg) == 1:
			result[i] = arg[0]
		default:
			result[i].Group = arg
		}
	}
	return result
}

// Contains reports whether match holds for e or an expression in its brackets.
func (e Expr) Contains(match func(Expr) bool) bool {
	return match(e) || slices.ContainsFunc(e, func(t Term) bool { return t.Word == "" && t.Group.Contains(match) })
}
