// Optregrtest optimizes an interpreter's standard library and tests at the default
// level, runs CPython's test suite from those files, and compares every test case
// with a stock run. Run it through `make opt-regrtest`.
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/tools/internal/pyctree"
	"github.com/pycparse/pycparse/tools/internal/pyhome"
	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/regrtest"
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
	log.SetFlags(0)
	log.SetPrefix("optregrtest: ")
	pflag.Parse()
	status := 0
	for _, version := range *releases {
		if err := check(version); err != nil {
			log.Printf("%s: %v", version, err)
			status = 1
		}
	}
	os.Exit(status)
}

func check(version string) error {
	python, err := pythons.Find(version, pythons.Pyenv)
	if err != nil {
		return fmt.Errorf("only pyenv's builds have Lib/test: %w", err)
	}
	c := comparison{reasons: regrtest.ParseList(expected)}
	if c.suite, err = regrtest.Open(python); err != nil {
		return err
	}
	c.suite.Jobs, c.suite.Timeout = *jobs, *timeout
	if c.originals, err = pyctree.Dir(python); err != nil {
		return err
	}
	if c.scratch, err = os.MkdirTemp("", "pycparse-optregrtest-"); err != nil {
		return err
	}
	defer os.RemoveAll(c.scratch)

	inSlice := regrtest.ParseList(sliceModules)
	return c.run(slices.DeleteFunc(c.suite.Modules(), func(module string) bool {
		return *slice && inSlice.Reason(module) == "" || pflag.NArg() > 0 && !slices.Contains(pflag.Args(), module)
	}))
}

// A comparison is the runs of one interpreter.
type comparison struct {
	suite              regrtest.Suite
	originals, scratch string // folders
	reasons            regrtest.List
}

func (c *comparison) run(modules []string) error {
	optimized := filepath.Join(c.scratch, "optimized")
	out, err := exec.Command(*pycparse, "opt", c.originals, "-o", optimized).CombinedOutput()
	fmt.Printf("%v:\n%s", c.suite.Python, out)
	if err != nil {
		return fmt.Errorf("pycparse opt: %w", err)
	}
	before, err := c.suite.Stock(modules)
	if err != nil {
		return err
	}
	after, err := c.runFrom(optimized, modules)
	if err != nil {
		return err
	}
	if err := c.control(before, after); err != nil {
		return err
	}
	return c.report(before, after)
}

// runFrom runs modules with a folder of .pyc files as the bytecode cache, and fails unless those were loaded.
func (c *comparison) runFrom(compiled string, modules []string) ([]regrtest.Result, error) {
	home, err := pyhome.Make(c.suite.Python, compiled, filepath.Join(c.scratch, "home-"+filepath.Base(compiled)))
	if err != nil {
		return nil, err
	}
	suite := c.suite
	suite.Env = home.Env()
	results, err := suite.Run(modules)
	if err != nil {
		return nil, err
	}
	return results, home.Check()
}

// control replaces the stock result of each module that differs with one from the
// original files, laid out as the optimized ones are. Some tests notice PYTHONHOME and its links.
func (c *comparison) control(before, after []regrtest.Result) error {
	var modules []string
	var places []int
	for i := range before {
		differences := regrtest.Compare(before[i:i+1], after[i:i+1])
		if slices.ContainsFunc(differences, func(d regrtest.Difference) bool { return c.reasons.Reason(d.Name) == "" }) {
			modules, places = append(modules, before[i].Module), append(places, i)
		}
	}
	if modules == nil {
		return nil
	}
	results, err := c.runFrom(c.originals, modules)
	for i, result := range results {
		before[places[i]] = result
	}
	return err
}

func (c *comparison) report(before, after []regrtest.Result) error {
	var passedBefore, passedAfter, listed, unlisted int
	for i := range before {
		passedBefore += before[i].Passed()
		passedAfter += after[i].Passed()
		if before[i].Fault != "" {
			fmt.Printf("  %s is compared only in part: %s\n", before[i].Module, before[i].Fault)
		}
	}
	for _, d := range regrtest.Compare(before, after) {
		if reason := c.reasons.Reason(d.Name); reason != "" {
			listed++
			fmt.Printf("  as listed: %s: %s\n", d.Name, reason)
		} else {
			unlisted++
			fmt.Printf("  DIFFERS: %s: %s\n%s\n", d.Name, d.What, d.Detail)
		}
	}
	fmt.Printf("%v: %d modules, %d cases pass before and %d after; %d differ as listed, %d otherwise\n",
		c.suite.Python, len(before), passedBefore, passedAfter, listed, unlisted)
	if unlisted > 0 || passedAfter == 0 {
		return errors.New("the tests do not pass as they did before")
	}
	return nil
}
