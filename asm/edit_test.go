package asm_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/tools/pythontest"
)

const guarded = `import sys
def work(items):
    total = 0
    for item in items:
        try:
            with open(sys.executable, 'rb'):
                total += 12000 // item
        except ZeroDivisionError:
            print('line %d' % sys.exc_info()[2].tb_lineno)
    return total, 'old'
print('%d %s' % work([3, 0, 4]))
print(work.__doc__)
`

// TestNothingGoesStale puts code that needs more constants, names, variables and
// stack, and longer jumps, before each source line of a function, and runs that.
func TestNothingGoesStale(t *testing.T) {
	var filler strings.Builder
	for i := range 300 {
		fmt.Fprintf(&filler, "LOAD_CONST 'filler %d'\n", i)
	}
	for i := range 20 {
		fmt.Fprintf(&filler, "STORE_FAST filler%d\n", i)
	}
	filler.WriteString("BUILD_TUPLE 280\nSTORE_GLOBAL filler\n")

	pythontest.Each(t, pythontest.Versions(), func(t *testing.T, python pythontest.Python) {
		module, work, _ := strings.Cut(compile(t, python, guarded), ".code work")
		work = regexp.MustCompile(`(?m)^\.line (3|7|9)\n`).ReplaceAllString(work, "${0}"+filler.String())
		edited := assemble(t, module+".code work"+strings.Replace(work, "'old'", "'new'", 1))

		if got, want := run(t, edited), "line 7\n7000 new\nNone\n"; got != want {
			t.Errorf("it prints %q, want %q", got, want)
		}
		if slices.ContainsFunc(edited.Code.Find("work").Consts, func(v code.Value) bool { return fmt.Sprint(v) == "old" }) {
			t.Error("the old constant is still there")
		}
	})
}

func TestClosingAGeneratorRunsAnAddedHandler(t *testing.T) {
	const program = "log = []\ndef g():\n    yield\nit = g()\nnext(it)\nit.close()\nprint(log)\n"
	const handler = `caught: LOAD_CONST 'handled'
    STORE_GLOBAL log
    RERAISE 0
.try before..after -> caught
`
	pythontest.Each(t, []string{"3.11", "3.12", "3.13", "3.14", "3.15"}, func(t *testing.T, python pythontest.Python) {
		text := regexp.MustCompile(` +YIELD_VALUE.*\n.*\n`).ReplaceAllString(compile(t, python, program), "before:\n${0}after:\n")
		if got := run(t, assemble(t, text+handler)); got != "handled\n" {
			t.Errorf("it prints %q", got)
		}
	})
}

// compile returns the text of what an interpreter makes of a program.
func compile(t *testing.T, python pythontest.Python, program string) string {
	t.Helper()
	source := filepath.Join(t.TempDir(), "program.py")
	if err := os.WriteFile(source, []byte(program), 0o644); err != nil {
		t.Fatal(err)
	}
	pythontest.Output(t, python, "-c", "import py_compile, sys; py_compile.compile(sys.argv[1], sys.argv[1] + 'c')", source)
	return textOf(t, parse(t, read(t, source+"c")), asm.Exact)
}

func TestHandlerDepthFollowsAnEdit(t *testing.T) {
	const text = ".python 3.13\n.code f()\nRESUME 0\n%sa: NOP\nb: RETURN_CONST 1\nc: RERAISE 0\n.try a..b -> c"
	for depth := range 3 {
		ranges, _ := assemble(t, fmt.Sprintf(text, strings.Repeat("LOAD_CONST 0\n", depth))).Code.ExceptionRanges()
		if len(ranges) != 1 || ranges[0].Depth != depth {
			t.Errorf("with %d values on the stack: %+v", depth, ranges)
		}
	}
}

func TestTheInnermostRangeApplies(t *testing.T) {
	c := assemble(t, `.python 3.13
.code f()
a: RESUME 0
b: NOP
c: NOP
d: RETURN_CONST 1
inner: RERAISE 0
outer: RERAISE 0
.try b..c -> inner
.try a..d -> outer`).Code
	want := []code.ExceptionRange{{Start: 0, End: 2, Target: 10}, {Start: 2, End: 4, Target: 8}, {Start: 4, End: 6, Target: 10}}
	if got, _ := c.ExceptionRanges(); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestExactFieldsLapseOnAnEdit(t *testing.T) {
	f := parse(t, fixtures.Read("3.8", "hello"))
	f.Code.LineTable = []byte{1, 1, 1}
	text := textOf(t, f, asm.Exact)
	if !slices.Equal(unverified(t, text).LineTable, f.Code.LineTable) {
		t.Fatalf("the damaged table is lost:\n%s", text)
	}
	f = parse(t, fixtures.Read("3.8", "hello"))
	f.Code.StackSize = 0
	text = textOf(t, f, asm.Exact)
	if unverified(t, text).StackSize != 0 {
		t.Fatalf("the damaged stack size is lost:\n%s", text)
	}
	if assemble(t, strings.Replace(text, "    LOAD_", "    NOP\n    LOAD_", 1)).Code.StackSize == 0 {
		t.Error("the damaged stack size outlives an edit")
	}
}

func unverified(t *testing.T, text string) *code.Code {
	t.Helper()
	f, err := asm.Assembler{SkipVerify: true}.Assemble([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return f.Code
}

func TestAStringIsNoDocstringByAccident(t *testing.T) {
	c := assemble(t, ".python 2.7\n.code f()\nLOAD_CONST 'text'\nRETURN_VALUE").Code
	if want := (code.Tuple{code.None, code.Bytes("text")}); !code.Equal(code.Tuple(c.Consts), want) {
		t.Errorf("constants %v, want %v", c.Consts, want)
	}
}

func TestOperandsOutgrowTheirOpcodes(t *testing.T) {
	f := assemble(t, `.python 3.14
.code f(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
top: LOAD_SMALL_INT 1000
     LOAD_FAST_LOAD_FAST a, q
     BUILD_TUPLE 3
     POP_JUMP_IF_NONE top
     JUMP_FORWARD top`)
	var got []string
	for _, in := range asm.Lift(f.Code).Instructions() {
		got = append(got, fmt.Sprint(in.Op, in.Args))
	}
	const want = "LOAD_CONST[1000] LOAD_FAST[a] LOAD_FAST[q] BUILD_TUPLE[3] POP_JUMP_IF_NOT_NONE[L2] JUMP_BACKWARD[L1] JUMP_BACKWARD[L1]"
	if strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestAFailedEditChangesNothing(t *testing.T) {
	data := fixtures.Read("3.13", "control")
	c := parse(t, data).Code
	err := asm.Edit(c, func(f *asm.Function) { f.Body, f.Name = f.Body[:3], "cut" })
	if err == nil || !code.Equal(c, parse(t, data).Code) {
		t.Errorf("error %v, or the code changed", err)
	}
}
