// Optrows measures what each optimization gains on a snippet, and what the default
// level gains on a standard library. It prints the tables of docs/optimizer.md.
// Run it through `make opt-rows`.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/tool"
	"github.com/pycparse/pycparse/versions"
)

var (
	pycparse = pflag.String("pycparse", "bin/pycparse", "the command to measure")
	releases = pflag.StringSlice("python", []string{"2.7", "3.13"}, "the `versions` to measure on")
	rounds   = pflag.Int("rounds", 5, "how often each thing is timed; the least CPU time counts")
)

// A row is a script that runs a statement in a loop, and the passes that it is to show.
type row struct {
	name, setUp, statement, passes string // no passes means all
}

var rows = []row{
	{"The loop alone", "", "pass", ""},
	{"Constant propagation", "", "a = 5; b = a + 3", "propagate"},
	{"Constant folding, after that", "", "a = 5; b = a + 3", "propagate,fold,prune"},
	{"Unused variable removal", "", "c = 8", ""},
	{"Constant branches", "LEVEL = 0", "if LEVEL: print('debug')", ""},
	{"Inlining", "def add_five(n): return n + 5", "b = add_five(5)", ""},
	{"`bool(x)`", "", "b = bool(x)", ""},
	{"`bool(5)`", "", "b = bool(5)", ""},
}

const (
	iterations = 1_000_000
	// Reading b after the loop keeps its assignments.
	script = "from itertools import repeat\nb = None\n%s\nfor x in repeat(1, %d):\n    %s\nstr(b)\n"

	compileFile = "import py_compile, sys; py_compile.compile(sys.argv[1], sys.argv[2], 'row.py', True)"
	// timeFiles takes turns between the files, so that a change in the machine's load reaches them all.
	timeFiles = `
import marshal, sys, time
clock = getattr(time, "process_time", None) or time.clock
header, rounds = int(sys.argv[1]), int(sys.argv[2])
def seconds(path):
    code = marshal.loads(open(path, "rb").read()[header:])
    start = clock()
    eval(code, {})
    return clock() - start
for times in zip(*[[seconds(path) for path in sys.argv[3:]] for _ in range(rounds)]):
    print(min(times))`
)

func main() { tool.Main(measure) }

func measure() error {
	scratch, err := os.MkdirTemp("", "pycparse-optrows-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	for _, version := range *releases {
		python, err := pythons.Ensure(version, pythons.Conda, pythons.Pyenv)
		if err != nil {
			return err
		}
		fmt.Printf("| %v | Bytes before | after | ns before | after | Speed-up |\n|---|--:|--:|--:|--:|--:|\n", python)
		for _, r := range rows {
			if err := r.measure(python, scratch); err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
		}
		fmt.Println()
	}
	fmt.Println("| Library and tests | Files changed | Bytes | Instructions | Speed-up of a workload |\n|---|--:|--:|--:|--:|")
	for _, version := range *releases {
		if err := measureLibrary(version, filepath.Join(scratch, version)); err != nil {
			return err
		}
	}
	return nil
}

func (r row) measure(python pythons.Python, scratch string) error {
	source, before, after := filepath.Join(scratch, "row.py"), filepath.Join(scratch, "before.pyc"), filepath.Join(scratch, "after.pyc")
	if err := os.WriteFile(source, fmt.Appendf(nil, script, r.setUp, iterations, r.statement), 0o644); err != nil {
		return err
	}
	if _, err := tool.Output(python.Command("-c", compileFile, source, before)); err != nil {
		return err
	}
	args := []string{"opt", "--whole-program", before, "-o", after}
	if r.passes != "" {
		args = append(args, "--passes", r.passes)
	}
	if _, err := tool.Output(exec.Command(*pycparse, args...)); err != nil {
		return err
	}
	header := strconv.Itoa(versions.Must(python.Version).Header.Size())
	times, err := tool.Output(python.Command("-c", timeFiles, header, strconv.Itoa(*rounds), before, after))
	if err != nil {
		return err
	}
	var seconds [2]float64
	if _, err := fmt.Sscan(times, &seconds[0], &seconds[1]); err != nil {
		return err
	}
	var sizes [2]int64
	for i, path := range []string{before, after} {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		sizes[i] = info.Size()
	}
	const nanoseconds = 1e9 / iterations
	fmt.Printf("| %s | %d | %d | %.1f | %.1f | %.2fx |\n",
		r.name, sizes[0], sizes[1], seconds[0]*nanoseconds, seconds[1]*nanoseconds, seconds[0]/seconds[1])
	return nil
}
