//go:build linux && amd64

package jit_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/tools/pythontest"
)

const introspection = `
import sys
total = 0
for i in range(300):
    total += i
print(total, sys.argv, sys.path[0], sys.prefix, __name__, __file__, __spec__ and __spec__.name, sys.stdin.read())
sys.exit("the end")
`

func TestWaysToNameAProgram(t *testing.T) {
	eachHost(t, func(t *testing.T, h host) {
		dir := filepath.Dir(script(t, introspection))
		pythontest.Output(t, h.Python, "-m", "compileall", "-b", dir)
		must(t, os.Mkdir(filepath.Join(dir, "app"), 0o755))
		must(t, os.Link(filepath.Join(dir, "program.py"), filepath.Join(dir, "app", "__main__.py")))
		must(t, os.Symlink("../program.py", filepath.Join(dir, "app", "link.py")))
		for _, program := range []string{"program.py", "program.pyc", "app/link.py", "-m program", "-m app"} {
			t.Run(program, func(t *testing.T) {
				args := append(strings.Fields(program), "--stats", "-m", "two words", "", "--", "\xff")
				run := func(cmd *exec.Cmd) outcome {
					cmd.Dir, cmd.Stdin = dir, strings.NewReader("input")
					return finish(t, cmd)
				}
				run(h.jit(t, "--threshold 20", args...)).mustMatch(t, run(h.stock(t, args...)))
			})
		}
	})
}

func TestVirtualEnvironment(t *testing.T) {
	eachHost(t, func(t *testing.T, h host) {
		path, venv := script(t, introspection), t.TempDir()
		pythontest.Output(t, h.Python, "-m", "venv", "--without-pip", venv)
		h.env = append([]string{"VIRTUAL_ENV=" + venv}, h.env...)
		stock := finish(t, h.command(t, filepath.Join(venv, "bin", "python3"), path))
		finish(t, h.command(t, pycparse(t), "run", path)).mustMatch(t, stock)
	})
}

// compiled returns the number of functions that --stats reports as compiled.
func compiled(t *testing.T, h host, flags, source string) int {
	t.Helper()
	got := finish(t, h.jit(t, "--stats "+flags, script(t, source)))
	match := regexp.MustCompile(`(?m)^compiled: (\d+)`).FindStringSubmatch(got.stderr)
	if match == nil || got.status != "exit status 0" {
		t.Fatalf("%s: %s\n%s", got.command, got.status, got.stderr)
	}
	n, err := strconv.Atoi(match[1])
	must(t, err)
	return n
}

// TestHotCodeIsCompiled keeps the other tests honest: an interpreter alone would pass them.
func TestHotCodeIsCompiled(t *testing.T) {
	const prelude = `
import _thread
def work(done):
    for i in range(300):
        pass
    done.release()
done = _thread.allocate_lock()
done.acquire()
`
	eachHost(t, func(t *testing.T, h host) {
		for _, m := range modes {
			idle := compiled(t, h, m.flags, prelude)
			for _, call := range []string{"work(done)", "_thread.start_new_thread(work, (done,)); done.acquire()"} {
				if busy := compiled(t, h, m.flags, prelude+call); busy <= idle {
					t.Errorf("%s: %d functions compiled with %s, and %d without", m.flags, busy, call, idle)
				}
			}
		}
	})
}

func TestOlderPythonRunsWithoutTheJIT(t *testing.T) {
	pythontest.Each(t, []string{"2.7", "3.10"}, func(t *testing.T, p pythontest.Python) {
		h, path := host{Python: p}, script(t, "print(6 * 7)")
		got := finish(t, h.jit(t, "", path))
		if strings.Count(got.stderr, "\n") != 1 {
			t.Errorf("standard error should say why in one line:\n%s", got.stderr)
		}
		got.stderr = ""
		got.mustMatch(t, finish(t, h.stock(t, path)))
	})
}
