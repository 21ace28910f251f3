// Optregrtest optimizes an interpreter's standard library and tests at the default
// level, runs CPython's test suite from those files, and compares every test case
// with a stock run. Run it through `make opt-regrtest`.
package main

import (
	_ "embed"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/tools/internal/pyctree"
	"github.com/pycparse/pycparse/tools/internal/pyhome"
	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/regrtest"
	"github.com/pycparse/pycparse/tools/internal/tool"
)

var (
	//go:embed expected.txt
	expected string
	//go:embed slice.txt
	sliceModules string
)

var (
	pycparse = pflag.String("pycparse", "bin/pycparse", "the command to test")
	releases = pflag.StringSlice("python", []string{"2.7", "3.8", "3.11", "3.13"}, "the `versions` to run on")
	slice    = pflag.Bool("slice", false, "run only the modules in slice.txt")
	jobs     = pflag.Int("jobs", runtime.NumCPU(), "modules at a time")
	timeout  = pflag.Duration("timeout", 5*time.Minute, "a module that takes longer hangs")
)

func main() {
	tool.Main(func() error { return tool.Each(*releases, 1, check) })
}

func check(version string) error {
	python, err := pythons.Find(version, pythons.Pyenv)
	if err != nil {
		return fmt.Errorf("only pyenv's builds have Lib/test: %w", err)
	}
	suite, err := regrtest.Open(python)
	if err != nil {
		return err
	}
	suite.Jobs, suite.Timeout = *jobs, *timeout
	inSlice := regrtest.ParseList(sliceModules)
	modules := slices.DeleteFunc(suite.Modules(), func(module string) bool {
		return *slice && inSlice.Reason(module) == "" || pflag.NArg() > 0 && !slices.Contains(pflag.Args(), module)
	})
	return pyctree.WithScratch(python, func(originals, optimized string) error {
		summary, err := tool.Output(exec.Command(*pycparse, "opt", originals, "-o", optimized))
		if err != nil {
			return err
		}
		fmt.Printf("%v:\n%s", python, summary)
		return pyhome.Trial{Suite: suite, Modules: modules, Rewritten: optimized, Expected: regrtest.ParseList(expected)}.Run()
	})
}
