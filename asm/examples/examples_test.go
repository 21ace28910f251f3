// Package examples_test runs what the example programs write on real interpreters.
package examples_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/tools/pythontest"
)

// A plain 6/2 would not do: Python 3 divides it while compiling.
const division = "def half():\n    n = 6\n    return n / 2\nprint(int(half()))\n"

func TestExamples(t *testing.T) {
	pythontest.Find(t, "3.13")
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin, "./...").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	pythontest.Each(t, pythontest.Versions(), func(t *testing.T, python pythontest.Python) {
		t.Chdir(t.TempDir())
		check := func(want string, example []string, pythonArgs ...string) {
			t.Helper()
			if out, err := exec.Command(filepath.Join(bin, example[0]), example[1:]...).CombinedOutput(); err != nil {
				t.Fatalf("%s: %v\n%s", example[0], err, out)
			}
			if got := strings.TrimSpace(string(pythontest.Output(t, python, pythonArgs...))); got != want {
				t.Errorf("%s: Python prints %q, want %q", example[0], got, want)
			}
		}
		check("42 ab", []string{"adder", python.Version, "adder.pyc"},
			"-c", "from adder import add; print('%d %s' % (add(40, 2), add(b='b', a='a')))")
		if python.Version != "2.7" && python.Version != "3.13" {
			return
		}
		if err := os.WriteFile("half.py", []byte(division), 0o644); err != nil {
			t.Fatal(err)
		}
		pythontest.Output(t, python, "-c", "import py_compile; py_compile.compile('half.py', 'half.pyc')")
		check("5", []string{"constant", "half.pyc", "ten.pyc"}, "ten.pyc")
		check("8", []string{"operator", "half.pyc", "sum.pyc"}, "sum.pyc")
		check("Hello, world!", []string{"hello", python.Version, "hello.pyc"}, "hello.pyc")
	})
}
