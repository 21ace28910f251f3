package opt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/opt"
	"github.com/pycparse/pycparse/parser"
)

func assemble(t testing.TB, text string) *code.Code {
	t.Helper()
	file, err := asm.Assemble([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file.Code
}

func TestFixturesReachAFixedPoint(t *testing.T) {
	for _, fixture := range fixtures.All() {
		file, err := parser.Parse(fixture.Data)
		if err != nil {
			t.Fatal(err)
		}
		for _, whole := range []bool{false, true} {
			options := opt.Options{WholeProgram: whole}
			once, err := opt.Optimize(file.Code, options)
			if (err != nil) != strings.HasPrefix(fixture.Release, "pypy") {
				t.Errorf("%v: error %v", fixture, err)
			} else if err == nil {
				if twice := optimize(t, once.Code, options); twice.Code != once.Code {
					t.Errorf("%v: a second run makes the changes %v", fixture, twice.Changes)
				}
			}
		}
	}
}

func TestPruneDropsFromThePools(t *testing.T) {
	script := assemble(t, ".python 3.8\n.code <module>\n LOAD_CONST 'gone'\n STORE_NAME a\n LOAD_CONST None\n RETURN_VALUE\n")
	got := optimize(t, script, opt.Options{WholeProgram: true}).Code
	if len(got.Names) != 0 || !code.Equal(code.Tuple(got.Consts), code.Tuple{code.None}) {
		t.Errorf("names %q and constants %v are left", got.Names, got.Consts)
	}
}

func TestSimplifyKeepsOffsets(t *testing.T) {
	g, err := flow.Build(assemble(t, `.python 3.13
.code f(x)
    RESUME 0
    LOAD_CONST 5
    STORE_FAST a
    LOAD_FAST_LOAD_FAST a, a
    BINARY_OP *
    STORE_FAST b
    LOAD_FAST_LOAD_FAST x, b
    BINARY_OP +
    RETURN_VALUE
`))
	if err == nil {
		err = opt.Simplify(g)
	}
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for n := range g.Nodes() {
		fmt.Fprintf(&got, "%d %v, ", n.Offset, n.Op)
	}
	const want = "0 RESUME, 2 LOAD_CONST, 4 STORE_FAST, 6 LOAD_CONST, 12 STORE_FAST, 14 LOAD_FAST_LOAD_FAST, 16 BINARY_OP, 20 RETURN_VALUE, "
	if got.String() != want || g.ConstOf(&g.Blocks[0].Nodes[3]) != code.Int(25) {
		t.Errorf("got %s with the constants %v", &got, g.Code.Consts)
	}
}

// FuzzOptimize checks that the passes neither panic nor break any code that the verifier accepts.
func FuzzOptimize(f *testing.F) {
	for _, fixture := range fixtures.All() {
		if file, err := parser.Parse(fixture.Data); err == nil && fixture.Name != "constants" && file.Release.Implementation == "CPython" {
			f.Add(fixture.Data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := parser.Parse(data)
		if err != nil || verify.Check(file.Code) != nil {
			return
		}
		for _, whole := range []bool{false, true} {
			if _, err := opt.Optimize(file.Code, opt.Options{WholeProgram: whole}); err != nil && !strings.HasPrefix(err.Error(), "cannot optimize") {
				t.Fatal(err)
			}
		}
	})
}

// BenchmarkScaling shows that time grows with the size of the code, whatever its shape.
// In each statement, # stands for its number and @ for the next; after them, $ stands for their count.
func BenchmarkScaling(b *testing.B) {
	for _, shape := range []struct{ name, before, statement, after string }{
		{"chain", "LOAD_CONST 1; STORE v0", "LOAD v#; LOAD_CONST 1; BINARY_ADD; STORE v@", ""},
		{"sum", "LOAD_CONST 1; STORE a; LOAD a", "LOAD a; BINARY_ADD", "STORE a"},
		{"branches", "", "LOAD_GLOBAL x; POP_JUMP_IF_FALSE L#; LOAD_CONST #; STORE v#; L#:", ""},
		{"constant-branches", "LOAD_CONST 1; STORE v0", "LOAD v#; POP_JUMP_IF_FALSE L#; LOAD_CONST 1; STORE v@; L#:", ""},
		{"elif", "", "LOAD_GLOBAL x; POP_JUMP_IF_FALSE L#; LOAD_CONST #; STORE v#; JUMP_FORWARD end; L#:", "end:"},
		{"elif-reads", "LOAD_CONST 1; STORE a", "LOAD_GLOBAL x; POP_JUMP_IF_FALSE L#; LOAD v#; RETURN_VALUE; L#:", ""},
		{"shifting-loop", "top:", "LOAD v@; STORE v#", "LOAD_GLOBAL x; POP_JUMP_IF_FALSE top"},
		{"try", "SETUP_FINALLY handler", "LOAD_CONST #; STORE v#; LOAD_GLOBAL x; POP_JUMP_IF_FALSE L#; L#:", "POP_BLOCK; JUMP_FORWARD end; handler:; RERAISE; end:"},
		{"deep-stack", "", "LOAD_GLOBAL g; LOAD_GLOBAL x; JUMP_IF_TRUE_OR_POP L#; LOAD_GLOBAL y; L#:", ""},
		{"backward-chain", "LOAD_CONST 1; STORE a; L0:; LOAD_CONST 1; STORE b", "L@:; LOAD_GLOBAL x; POP_JUMP_IF_FALSE L#", "LOAD_CONST 2; STORE a; LOAD_GLOBAL x; POP_JUMP_IF_FALSE L$"},
		{"set-then-read", "", "LOAD_GLOBAL x; POP_JUMP_IF_FALSE L#; LOAD_CONST 1; STORE v#; L#:; LOAD_GLOBAL x; POP_JUMP_IF_FALSE M#; LOAD v#; RETURN_VALUE; M#:", ""},
		{"calls", "LOAD_CONST code(g); LOAD_CONST 'g'; MAKE_FUNCTION 0; STORE g", "LOAD_GLOBAL g; LOAD_GLOBAL x; CALL_FUNCTION 1; STORE v#", ""},
	} {
		for _, whole := range []bool{false, true} {
			for _, n := range []int{2500, 25000} {
				b.Run(fmt.Sprintf("%s/whole=%v/%d", shape.name, whole, n), func(b *testing.B) {
					head, kind := ".code f()", "_FAST "
					if whole {
						head, kind = ".code <module>", "_NAME "
					}
					lines := []string{".python 3.9", head, shape.before}
					for i := range n {
						lines = append(lines, strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(shape.statement))
					}
					lines = append(lines, strings.ReplaceAll(shape.after, "$", fmt.Sprint(n)), "LOAD_CONST None; RETURN_VALUE")
					if strings.Contains(shape.before, "code(g)") {
						lines = append(lines, ".code g(p); LOAD_FAST p; LOAD_FAST p; BINARY_ADD; RETURN_VALUE")
					}
					c := assemble(b, strings.NewReplacer(";", "\n", "LOAD ", "LOAD"+kind, "STORE ", "STORE"+kind).Replace(strings.Join(lines, "\n")+"\n"))
					for b.Loop() {
						optimize(b, c, opt.Options{WholeProgram: whole})
					}
				})
			}
		}
	}
}
