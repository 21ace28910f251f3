package literal

import (
	"math"
	"slices"

	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/linetree"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// A Reader evaluates trees of the grammar's rule `value`. Its errors are [*syntax.Error].
type Reader struct {
	Source  syntax.Source
	Release *versions.Release
	// Block returns the code object that code(id) at an offset refers to.
	Block func(id string, offset int32) *code.Code
}

// Name returns the name in a token, which is bare or quoted.
func (r *Reader) Name(token linetree.Token) (string, error) {
	switch token.Type {
	case syntax.Name:
		return r.Source.Text(token), nil
	case syntax.String:
		text, _, err := r.unquote(token)
		return text, err
	}
	return "", syntax.Errorf(token.Start, "expected a name, not %s", syntax.Quote(r.Source.Text(token)))
}

// Atom returns the one token of a tree, or else the extent of all its tokens, with type zero.
func Atom(tree linetree.Tree) linetree.Token {
	if last := tree[len(tree)-1].Token; last.Start == tree[0].Start {
		return last
	}
	return tree[0].Token
}

// Value returns the constant that a tree spells.
func (r *Reader) Value(tree linetree.Tree) (code.Value, error) {
	parts := tree.Children()
	head := parts.Pop()[0].Token
	switch head.Type {
	case syntax.Number:
		return r.number(head)
	case syntax.String:
		text, isBytes, err := r.unquote(head)
		if isBytes {
			return code.Bytes(text), err
		}
		return code.Str(text), err
	case syntax.Name:
		if _, isCall := parts.Take(syntax.LParen); isCall {
			return r.call(head, parts.Pop())
		}
		return r.keyword(head)
	}
	list := parts.Pop()
	items, err := r.items(list)
	switch {
	case head.Type == syntax.LBracket:
		return &code.List{Items: items}, err
	case head.Type == syntax.LBrace && len(items) == 0:
		return &code.Dict{}, err
	case head.Type == syntax.LBrace:
		return &code.Set{Items: items}, err
	case len(items) == 1 && list[len(list)-1].Type != syntax.Comma:
		return items[0], err
	}
	return code.Tuple(items), err
}

func (r *Reader) items(list linetree.Tree) ([]code.Value, error) {
	var items []code.Value
	for rest := list.Children(); len(rest) > 0; rest.Take(syntax.Comma) {
		item := rest.Pop()
		if item[0].Type == syntax.Comma {
			return nil, syntax.Errorf(item[0].Start, "expected a constant between the commas")
		}
		v, err := r.Value(item)
		if err != nil {
			return nil, err
		}
		items = append(items, v)
	}
	return items, nil
}

func (r *Reader) keyword(token linetree.Token) (code.Value, error) {
	switch word := r.Source.Text(token); word {
	case "None":
		return code.None, nil
	case "True", "False":
		return code.Bool(word == "True"), nil
	case "Ellipsis":
		return code.Ellipsis, nil
	case "StopIteration":
		return code.StopIteration, nil
	case "inf":
		return code.Float(math.Inf(1)), nil
	case "nan":
		return code.Float(math.Float64frombits(quietNaN)), nil
	default:
		return nil, syntax.Errorf(token.Start,
			"%s is not a constant; write None, True or False so, a string in straight quotes, and a block as code(NAME)", syntax.Quote(word))
	}
}

func (r *Reader) call(head linetree.Token, list linetree.Tree) (code.Value, error) {
	name := r.Source.Text(head)
	if name == "code" {
		id, err := r.Name(Atom(list))
		if err != nil {
			return nil, err
		}
		return r.Block(id, head.Start), nil
	}
	args, err := r.items(list)
	if err != nil {
		return nil, err
	}
	var v code.Value
	var usage string
	var plainest code.Value = code.Int(0) // of the type, if some releases lack it
	switch name {
	case "frozenset", "set":
		v, usage, plainest = makeSet(name == "frozenset", args), name+"({1, 2})", code.FrozenSet{}
	case "frozendict", "dict":
		v, usage = makeDict(name == "frozendict", args), name+"([('key', 'value')])"
		plainest = makeDict(name == "frozendict", nil)
	case "complex":
		v, usage = makeComplex(args), "complex(1.0, -2.0)"
	case "floatbits":
		v, usage = makeFloat(args), "floatbits(0x7ff8000000000001)"
	case "slice":
		if usage = "slice(1, None, None)"; len(args) == 3 {
			v = &code.Slice{Start: args[0], Stop: args[1], Step: args[2]}
			plainest = &code.Slice{Start: code.None, Stop: code.None, Step: code.None}
		}
	default:
		return nil, syntax.Errorf(head.Start, "%s does not make a constant", syntax.Quote(name))
	}
	if v == nil {
		return nil, syntax.Errorf(head.Start, "expected something like %s", usage)
	}
	if _, err := parser.Marshal(plainest, r.Release); err != nil {
		return nil, syntax.Errorf(head.Start, "%v has no %s constants", r.Release, name)
	}
	return v, nil
}

// The make functions return nil for arguments that do not fit.

func makeSet(frozen bool, args []code.Value) code.Value {
	items, ok := members(args)
	switch {
	case !ok || !hashable(code.Tuple(items)):
		return nil
	case frozen:
		return code.FrozenSet(items)
	}
	return &code.Set{Items: items}
}

func makeDict(frozen bool, args []code.Value) code.Value {
	items, ok := members(args)
	if !ok {
		return nil
	}
	var entries []code.Entry
	for _, item := range items {
		pair, _ := item.(code.Tuple)
		if len(pair) != 2 || !hashable(pair[0]) {
			return nil
		}
		entries = append(entries, code.Entry{Key: pair[0], Value: pair[1]})
	}
	if frozen {
		return &code.FrozenDict{Entries: entries}
	}
	return &code.Dict{Entries: entries}
}

// members returns the items of the one container among args, if there is any.
func members(args []code.Value) (items []code.Value, ok bool) {
	if len(args) != 1 {
		return nil, len(args) == 0
	}
	switch v := args[0].(type) {
	case code.Tuple:
		return v, true
	case *code.List:
		return v.Items, true
	case *code.Set:
		return v.Items, true
	case *code.Dict:
		return nil, len(v.Entries) == 0
	}
	return nil, false
}

// hashable reports whether Python can put v in a set.
func hashable(v code.Value) bool {
	switch v := v.(type) {
	case *code.List, *code.Set, *code.Dict:
		return false
	case code.Tuple:
		return !slices.ContainsFunc(v, func(item code.Value) bool { return !hashable(item) })
	}
	return true
}

func makeComplex(args []code.Value) code.Value {
	var parts [2]float64
	if len(args) != len(parts) {
		return nil
	}
	for i, arg := range args {
		switch arg := arg.(type) {
		case code.Float:
			parts[i] = float64(arg)
		case code.Int:
			parts[i] = float64(arg)
		default:
			return nil
		}
	}
	return code.Complex(complex(parts[0], parts[1]))
}

func makeFloat(args []code.Value) code.Value {
	if len(args) != 1 {
		return nil
	}
	switch bits := args[0].(type) {
	case code.Int:
		return code.Float(math.Float64frombits(uint64(bits)))
	case code.Long:
		if bits.IsUint64() {
			return code.Float(math.Float64frombits(bits.Uint64()))
		}
	}
	return nil
}
