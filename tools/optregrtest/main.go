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
	suite, err := regrtest.Open(python)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "pycparse-optregrtest-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	home, err := optimizedHome(python, scratch)
	if err != nil {
		return err
	}

	inSlice := regrtest.ParseList(sliceModules)
	modules := slices.DeleteFunc(suite.Modules(), func(module string) bool {
		return *slice && inSlice.Reason(module) == "" || pflag.NArg() > 0 && !slices.Contains(pflag.Args(), module)
	})
	suite.Jobs = *jobs
	stock, err := suite.Stock(modules)
	if err != nil {
		return err
	}
	// Differences are printed as they are found: a whole run takes long.
	t := tally{reasons: regrtest.ParseList(expected)}
	suite.Env = home.Env()
	suite.Progress = func(got regrtest.Result) { t.add(stock[slices.Index(modules, got.Module)], got) }
	if _, err := suite.Run(modules); err != nil {
		return err
	}
	fmt.Printf("%v: %d modules, %d cases pass on stock and %d optimized; %d differ as listed, %d otherwise\n",
		python, len(modules), t.stock, t.optimized, t.listed, t.unlisted)
	if t.unlisted > 0 || t.optimized == 0 {
		return errors.New("the tests do not pass as they do on stock")
	}
	return home.Check()
}

// optimizedHome returns a PYTHONHOME whose bytecode cache is the optimized library.
func optimizedHome(python pythons.Python, scratch string) (*pyhome.Home, error) {
	originals, err := pyctree.Dir(python)
	if err != nil {
		return nil, err
	}
	optimized := filepath.Join(scratch, "optimized")
	out, err := exec.Command(*pycparse, "opt", originals, "-o", optimized).CombinedOutput()
	fmt.Printf("%v:\n%s", python, out)
	if err != nil {
		return nil, fmt.Errorf("pycparse opt: %w", err)
	}
	return pyhome.Make(python, optimized, filepath.Join(scratch, "home"))
}

type tally struct {
	reasons          regrtest.List
	stock, optimized int // cases passed
	listed, unlisted int // differences
}

func (t *tally) add(stock, got regrtest.Result) {
	t.stock += stock.Passed()
	t.optimized += got.Passed()
	for _, d := range regrtest.Compare([]regrtest.Result{stock}, []regrtest.Result{got}) {
		if reason := t.reasons.Reason(d.Name); reason != "" {
			t.listed++
			fmt.Printf("  as listed: %s: %s\n", d.Name, reason)
		} else {
			t.unlisted++
			fmt.Printf("  DIFFERS: %s: %s\n%s\n", d.Name, d.What, d.Detail)
		}
	}
}
