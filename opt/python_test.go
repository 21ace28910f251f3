package opt_test

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/opt"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/pythontest"
	"github.com/pycparse/pycparse/versions"
)

// compile has the interpreter compile each source.
func compile(t *testing.T, python pythontest.Python, sources ...string) (compiled []*code.Code) {
	t.Helper()
	const script = `
import binascii, marshal, sys
for source in sys.argv[1:]:
    print(binascii.hexlify(marshal.dumps(compile(source + "\n", "<test>", "exec"))).decode())`
	for line := range strings.FieldsSeq(string(pythontest.Output(t, python, append([]string{"-c", script}, sources...)...))) {
		data, err := hex.DecodeString(line)
		if err != nil {
			t.Fatal(err)
		}
		value, err := parser.Unmarshal(data, versions.Must(python.Version))
		if err != nil {
			t.Fatal(err)
		}
		compiled = append(compiled, value.(*code.Code))
	}
	return compiled
}

func optimize(t testing.TB, c *code.Code, options opt.Options) opt.Result {
	t.Helper()
	result, err := opt.Optimize(c, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func listing(t *testing.T, c *code.Code, detail asm.Detail) string {
	t.Helper()
	text, err := asm.Print(&parser.File{Code: c}, detail)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// TestWholeProgram checks that a script becomes just what the interpreter's own compiler makes of a simpler one.
func TestWholeProgram(t *testing.T) {
	const addFive = "def add_five(n): return n + 5\n"
	rows := []struct{ passes, before, after string }{
		{"propagate fold", "a = 5; b = a + 3", "a = 5; b = 8"},
		{"unused", "b = 8; f()", "f()"},
		{"branches unreachable unused thread", "LEVEL = 0\nif LEVEL: f('debug')", "pass"},
		{"", "DEBUG = False\ndef f(x):\n if DEBUG: g(x)\n return x\ng(f)", "def f(x): return x\ng(f)"},
		{"", addFive + "b = add_five(5)\nf(b)", "f(10)"},
		{"", addFive + "f(add_five(g()))", "f(g() + 5)"},
		{"", addFive + "def twice(n, k=2): return add_five(n) * k\nf(twice(add_five(1)))", "f(22)"},
		{"", "def sign(x):\n if x < 0: return -1\n return 1\nf(sign(3), sign(-3))", "f(1, -1)"},
		{"", "def ping(): pong()\ndef pong(): ping()\nf()", "f()"},
		{"bool", "f(bool(x))", "f(not not x)"},
		{"bool fold", "b = bool(5)", "b = 5 == 5"},
		{"", "a, b = 6, 7\nf(a * b, a < b < 9, 'xy'[b - a:] + 'z')", "f(42, 5 == 5, 'yz')"},
	}
	pythontest.Each(t, pythontest.Versions(), func(t *testing.T, python pythontest.Python) {
		var sources []string
		for _, row := range rows {
			sources = append(sources, row.before, row.after)
		}
		compiled := compile(t, python, sources...)
		for i, row := range rows {
			options := opt.Options{WholeProgram: true}
			if row.passes != "" {
				options.Passes = strings.Fields(row.passes)
			}
			got := listing(t, optimize(t, compiled[2*i], options).Code, asm.Bare)
			// Python 2 has no literal for True, so folding makes one.
			want := listing(t, optimize(t, compiled[2*i+1], opt.Options{Passes: []string{"fold"}}).Code, asm.Bare)
			// Where TO_BOOL exists, it is all of `not not`.
			if compiled[0].Release.Has(versions.BoolJumps) {
				want = strings.ReplaceAll(want, "    UNARY_NOT\n", "")
			}
			if got != want {
				t.Errorf("%s\nbecame\n%s\nnot\n%s", row.before, got, want)
			}
		}
	})
}

func TestBacksOff(t *testing.T) {
	uses := map[string]string{
		"globals()": "globals", "def f(): return locals()": "locals", "eval('a')": "eval", "exec('a')": "exec",
		"from os import *": "import *", "vars()": "vars", "f(dir)": "dir", "import __main__": "import __main__",
		"sys.modules[__name__].a": "modules", "getattr(f, '__globals__')": "__globals__", "sys._getframe()": "_getframe",
		"vars(x), dir(x), x.eval()": "",
	}
	pythontest.Each(t, []string{"2.7", "3.8", "3.13"}, func(t *testing.T, python pythontest.Python) {
		for use, want := range uses {
			result := optimize(t, compile(t, python, "a = 5\n"+use)[0], opt.Options{WholeProgram: true})
			if result.BackedOff != want || (result.Changes["unused"] == 0) != (want != "") {
				t.Errorf("%s: backed off for %q, with changes %v; want %q", use, result.BackedOff, result.Changes, want)
			}
		}
	})
}

// TestBehaviour runs what random programs do not reach, at both levels.
func TestBehaviour(t *testing.T) {
	programs := []string{
		// Equal objects stay distinct, and one object stays one.
		"def f():\n a = 500\n return a * 2\nprint(f() is f())",
		"def f():\n a = 'na'\n return a + 'me'\nx = 'name'\nprint(id(f()) == id(x))",
		"MISSING = 'no value'\ndef f(x): return x is MISSING\nprint(f(MISSING))",
		"NAN = 1e999 - 1e999\ndef f(): return NAN\nprint([f()] == [NAN])",
		// No string becomes a docstring, and none is lost.
		"def f():\n a = 1\n if a: return 'text'\ndef g():\n 'doc'\n a = 1\n return a\nprint([f.__doc__, g.__doc__, f(), g()])",
		// An endless loop at the start of a try block can still be interrupted.
		"import signal\nUNUSED = 1\ndef stop(*_): raise KeyError\nsignal.signal(signal.SIGALRM, stop)\nsignal.setitimer(0, 0.1)\n" +
			"try:\n while True:\n  pass\nexcept KeyError: print('stopped')",
		// A global is not known before it is assigned.
		"def f(): return N\ntry: f()\nexcept NameError as e: print(e)\nN = 1\nprint(f())",
		"def f(): return g()\ntry: f()\nexcept NameError as e: print(e)\ndef g(): return 1\nprint(f())",
		"len = len\ndef f():\n global bool\n bool = len\nprint(bool('ab'))\nf()\nprint(bool('ab'))",
		// An inlined function's globals are not the caller's locals, and its arguments run once and in order.
		"import os\nk = len(os.sep)\ndef f(a, b): return b - a + k + a\ndef g(k, l): return f(l.pop(), l.pop()) + k\nprint(g(10, [1, 2]))",
		"def same(x): return x\ndef g(a):\n b = same(a or [0])\n c = same(a)\n a = None\n junk = [[9], [9]]\n return b, c\nprint(g([1]))",
		"def f(a, b): return a * b + a\ndef g(x):\n h = lambda: x + f(x + 1, -x)\n return h() + f(h(), h())\nprint(g(len('ab')))",
		"def f(n): return n and n + f(n - 1)\nprint(f(5))",
		"def name(f): return f.__name__\ndef wrap(): return lambda f: f\n@name\n@wrap()\ndef f(): pass\nprint(f)",
	}
	const run = "import binascii, marshal, sys\nfor a in sys.argv[1:]: eval(marshal.loads(binascii.unhexlify(a)), {})"
	pythontest.Each(t, pythontest.Versions(), func(t *testing.T, python pythontest.Python) {
		compiled := compile(t, python, programs...)
		output := func(options opt.Options) string {
			args := []string{"-c", run}
			for _, c := range compiled {
				data, err := parser.Marshal(optimize(t, c, options).Code, c.Release)
				if err != nil {
					t.Fatal(err)
				}
				args = append(args, hex.EncodeToString(data))
			}
			return string(pythontest.Output(t, python, args...))
		}
		want := output(opt.Options{Passes: []string{}})
		for _, whole := range []bool{false, true} {
			if got := output(opt.Options{WholeProgram: whole}); got != want {
				t.Errorf("whole program %v prints\n%s\nnot\n%s", whole, got, want)
			}
		}
	})
}
