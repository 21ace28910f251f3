// Conformance runs CPython's own test suite under `pycparse run` and compares
// every test case with a stock run. Run it through `make conformance`.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/regrtest"
)

var (
	pycparse   = pflag.String("pycparse", "bin/pycparse", "the command to test")
	hosts      = pflag.StringSlice("host", pythons.Hosts(), "the `versions` of CPython to run on")
	flavor     = pflag.String("flavor", string(pythons.Conda), "whose build of each host: conda, pyenv or system")
	trees      = pflag.StringArray("cpython", nil, "a CPython source `tree` to take Lib/test from")
	thresholds = pflag.StringSlice("threshold", []string{"1", "default"}, "the thresholds to run at")
	runFlags   = pflag.StringArray("run-flag", nil, "pass this `flag` to pycparse run")
	language   = pflag.Bool("language", false, "run only the tests of the language itself")
	jobs       = pflag.Int("jobs", runtime.NumCPU(), "modules at a time")
	timeout    = pflag.Duration("timeout", 10*time.Minute, "a module that takes longer hangs")
	verbose    = pflag.BoolP("verbose", "v", false, "print each module as it ends, and each difference's traceback")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("conformance: ")
	pflag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: conformance [flags] [MODULE...]\n\n%s", pflag.CommandLine.FlagUsages())
	}
	pflag.Parse()
	var summaries []summary
	for _, host := range *hosts {
		s, err := checkHost(host)
		if err != nil {
			log.Fatal(err)
		}
		summaries = append(summaries, s...)
	}
	printSummaries(summaries)
	if slices.ContainsFunc(summaries, func(s summary) bool { return s.shortfall() != "" }) {
		os.Exit(1)
	}
}

// checkHost runs the suite on one host, at each threshold.
func checkHost(host string) ([]summary, error) {
	suite, modules, err := open(host)
	if err != nil {
		return nil, err
	}
	command, err := filepath.Abs(*pycparse)
	if err != nil {
		return nil, err
	}
	fmt.Printf("%v: %d modules on stock\n", suite.Python, len(modules))
	stock, err := suite.Stock(modules)
	if err != nil {
		return nil, err
	}
	for _, r := range stock {
		if r.Fault != "" {
			fmt.Printf("  %s is compared only in part: %s\n", r.Module, r.Fault)
		}
	}

	var summaries []summary
	for _, threshold := range *thresholds {
		fmt.Printf("%v: threshold %s\n", suite.Python, threshold)
		suite.Launcher = append([]string{command, "run", "--python", suite.Python.Exe(), "--stats"}, *runFlags...)
		if threshold != "default" {
			suite.Launcher = append(suite.Launcher, "--threshold", threshold)
		}
		// Differences are printed as they are found: a whole run takes long.
		s := summary{host: suite.Python.String(), threshold: threshold}
		suite.Progress = func(got regrtest.Result) {
			s.add(os.Stdout, stock[slices.Index(modules, got.Module)], got)
		}
		if _, err := suite.Run(modules); err != nil {
			return nil, err
		}
		summaries = append(summaries, s)
	}
	return summaries, nil
}

// open returns a host's suite and the modules to run.
func open(host string) (regrtest.Suite, []string, error) {
	python, err := pythons.Ensure(host, pythons.Flavor(*flavor))
	if err != nil {
		return regrtest.Suite{}, nil, err
	}
	suite, err := regrtest.Open(python, *trees...)
	if err != nil {
		return suite, nil, err
	}
	suite.Jobs, suite.Timeout = *jobs, *timeout
	modules := suite.Modules()
	switch {
	case pflag.NArg() > 0:
		for _, module := range pflag.Args() {
			if !slices.Contains(modules, module) {
				return suite, nil, fmt.Errorf("%s is excluded, or not among the tests of %v", module, python)
			}
		}
		modules = pflag.Args()
	case *language || suite.Older: // An older release's library tests do not fit this one's library.
		modules = suite.Language()
	}
	return suite, modules, nil
}
