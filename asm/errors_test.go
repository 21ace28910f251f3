package asm_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	const start, end = ".python 3.13\n.code f(a)\n  RESUME 0\n", "\n  RETURN_CONST None\n"
	in := func(lines string) string { return start + lines + end }
	for _, c := range []struct{ text, want string }{
		{"", "1:1: first say which Python"},
		{"LOAD_CONST 1", "1:1: first say which Python"},
		{".python 3.13\nNOP", "2:1: first start a code object"},
		{".python 4.1", "1:1: unknown Python release"},
		{".format 2\nwhatever ?", "1:1: this pycparse reads format 1, not 2"},
		{"\xf3\r\r\n", "1:1: not UTF-8 text"},
		{in("  LOAD_CONTS 1"), `4:3: Python 3.13 has no opcode "LOAD_CONTS"; did you mean LOAD_CONST?`},
		{in("  BINARY_ADD"), "4:3: Python 3.13 has no BINARY_ADD; did you mean BINARY_OP +?"},
		{in("  JUMP_ABSOLUTE x"), "did you mean JUMP_FORWARD?"},
		{in(".lien 3"), `4:1: unknown directive ".lien"; did you mean .line?`},
		{in(".flags GENERATR"), `4:8: Python 3.13 has no flag "GENERATR"; did you mean GENERATOR?`},
		{in("again:\n  JUMP_FORWARD agaim"), `5:16: no label "agaim" in this code object; did you mean again?`},
		{in("x:\nx:"), `5:1: the label "x" is already defined`},
		{in("  LOAD_CONST"), "4:3: LOAD_CONST needs a constant"},
		{in("  POP_TOP 1"), "4:11: POP_TOP takes no operand"},
		{in("  LOAD_CONST 'é' 'b'"), `4:18: unexpected "'b'"; is a comma missing`},
		{in("  LOAD_CONST 'open"), "4:14: the string is not closed"},
		{in("  LOAD_CONST (1, 2"), "4:19: the line ends too soon"},
		{in("  LOAD_CONST (1,, 2)"), "4:17: expected a constant between the commas"},
		{in(`  LOAD_CONST 'C:\dir'`), "4:17: this string cannot have that escape"},
		{in("  LOAD_CONST hello"), `4:14: "hello" is not a constant`},
		{in("  LOAD_CONST 010"), "4:14: \"010\" could be octal or decimal"},
		{in("  LOAD_CONST 1.2.3"), `4:14: "1.2.3" is not a number`},
		{in("  LOAD_CONST frozenset({[1]})"), "4:14: expected something like frozenset({1, 2})"},
		{in("  LOAD_CONST " + strings.Repeat("(", 9000)), "nested too deeply"},
		{in("  LOAD_CONST slice(1, 2, 3)"), "4:14: Python 3.13 has no slice constants"},
		{in("  LOAD_NAME 3"), `4:13: expected a name, not "3"`},
		{in("  BINARY_OP <"), `4:13: BINARY_OP cannot take "<"; it takes +, &,`},
		{in("  LOAD_GLOBAL x, self"), "4:15: LOAD_GLOBAL has too many operands, or one that it does not know; its flags are NULL"},
		{in("  LOAD_DEREF a"), `4:14: "a" is not a cell or free variable`},
		{in("  EXTENDED_ARG 1"), "4:16: EXTENDED_ARG takes no operand"},
		{in("  CACHE"), "4:3: leave out CACHE"},
		{in("  CALL -1"), "4:8: the argument of CALL is negative"},
		{in(".consts code(g)"), `4:9: no .code block is named "g"`},
		{in(".consts code(f)"), `4:9: "f" would be nested in itself`},
		{in("") + ".code g\n", `6:1: nothing leads from the first block, "f", to "g"`},
		{in("") + ".code f\n", "6:1: there is already a block"},
		{in("") + ".python 3.13\n", "6:1: .python must come before the first .code"},
		{".python 3.13\n.code f(**k, a)", "2:14: parameters go in the order"},
		{".python 2.7\n.code f(*, a)", "2:1: Python 2.7 has no keyword-only parameters"},
		{".python 3.8\n.code f\n.try a..b -> c", "3:1: this Python has no exception table"},
		{in("a:\n  NOP\nb:\n.try b..a -> a"), "7:1: the range ends before it starts"},
		{in(".try a b"), "4:8: expected .try START..END -> HANDLER"},
		{in("top:\n  FOR_ITER top"), "5:3: FOR_ITER can only go forward"},
		{in("  NOP\n  POP_TOP"), "5:3: fails verification: POP_TOP needs 1"},
		{in("  LOAD_CONST $9"), "4:3: fails verification: LOAD_CONST refers to constant 9"},
		{in("  LOAD_FAST typo\n  POP_TOP"), "4:3: fails verification"},
		{start + "  NOP", "4:3: fails verification: control runs off the end"},
	} {
		_, err := asm.Assemble([]byte(c.text))
		faults, _ := errors.AsType[asm.Errors](err)
		if len(faults) != 1 || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.200q:\n got %v\nwant %s", c.text, err, c.want)
		}
	}
}

func TestSeveralErrorsAreReportedAtOnce(t *testing.T) {
	_, err := asm.Assemble([]byte(".python 3.13\r\n.code f\r\n" + strings.Repeat("WHAT\r\n", 100)))
	if faults, _ := errors.AsType[asm.Errors](err); len(faults) != 20 || faults[19].Line != 22 {
		t.Errorf("got %v", err)
	}
}

func TestUnverifiedCodeOnRequest(t *testing.T) {
	f := asm.NewModule(versions.Must("3.13"), asm.Op("RESUME", 0), asm.Op("LOAD_CONST", 1), asm.Op("BUILD_TUPLE", 2), asm.Op("RETURN_VALUE"))
	if _, err := f.Build(); !errors.Is(err, asm.ErrUnverified) || !strings.Contains(err.Error(), "Body[2]") {
		t.Errorf("Build: %v", err)
	}
	if c, err := f.BuildUnverified(); err != nil || len(c.Bytecode) != 8 || c.StackSize < 1 {
		t.Errorf("BuildUnverified: %+v, %v", c, err)
	}
}

func TestEndlessRepetitionIsRefused(t *testing.T) {
	r := versions.Must("3.13")
	c := &code.Code{Release: r, Consts: []code.Value{code.Str(strings.Repeat("x", 1<<23))}}
	c.Bytecode = slices.Repeat([]byte{r.OpNamed("LOAD_CONST").Number, 0}, 1<<20)
	if _, err := asm.Print(&parser.File{Code: c}, asm.Exact); err == nil {
		t.Error("no error")
	}
}

func TestConstantsWithoutEndAreRefused(t *testing.T) {
	cycle := &code.List{}
	cycle.Items = []code.Value{cycle}
	var doubled code.Value = code.Bytes(strings.Repeat("x", 1<<16))
	for range 100 {
		doubled = code.Tuple{doubled, doubled}
	}
	for want, v := range map[string]code.Value{"holds itself": cycle, "longer than the limit": doubled} {
		c := &code.Code{Release: versions.Must("3.13"), Consts: []code.Value{v}}
		if _, err := asm.Print(&parser.File{Code: c}, asm.Exact); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSharingAmongCodeObjectsIsRefusedBeforeAnyText(t *testing.T) {
	r, long := versions.Must("3.13"), strings.Repeat("x", 1<<20)
	wide := slices.Repeat(code.Tuple{code.None}, 1<<20)
	for what, child := range map[string]code.Code{"name": {Name: long}, "tuple": {Consts: []code.Value{wide}}, "names": {Names: []string{long}}} {
		root := &code.Code{Release: r}
		for child.Release = r; len(root.Consts) < 300; {
			root.Consts = append(root.Consts, new(child))
		}
		if text, err := asm.Print(&parser.File{Code: root}, asm.Exact); err == nil || len(text) > 100 {
			t.Errorf("%s: %d bytes, %v", what, len(text), err)
		}
	}
}
