// Reassemble takes each interpreter's standard library and tests through
// `pycparse dis --asm` and `pycparse asm`, has that interpreter judge whether the
// code is equal, and runs CPython's tests from the result. Run it through
// `make reassemble`.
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
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/tools/internal/pyctree"
	"github.com/pycparse/pycparse/tools/internal/pyhome"
	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/regrtest"
)

//go:embed judge.py
var judge string

var (
	pycparse = pflag.String("pycparse", "bin/pycparse", "the command to test")
	judges   = pflag.StringSlice("python", pythons.Versions(), "the `versions` of CPython whose libraries to take")
	testers  = pflag.StringSlice("test-on", []string{"2.7", "3.8", "3.13"}, "those of the `versions` that also run their tests")
	modules  = pflag.StringSlice("module", nil, "the test modules to run, in place of all that test the language")
	stride   = pflag.Int("stride", 1, "where no tests run, take only every `N`th file")
	jobs     = pflag.Int("jobs", runtime.NumCPU(), "test modules at a time")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("reassemble: ")
	if pflag.Parse(); *stride < 1 || pflag.NArg() > 0 {
		pflag.Usage()
		os.Exit(2)
	}
	status := 0
	for _, version := range *judges {
		if err := check(version); err != nil {
			log.Printf("%s: %v", version, err)
			status = 1
		}
	}
	os.Exit(status)
}

func check(version string) error {
	python, err := pythons.Ensure(version)
	if err != nil {
		return err
	}
	originals, err := pyctree.Dir(python)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "pycparse-reassemble-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	runsTests := slices.Contains(*testers, version)
	if *stride > 1 && !runsTests {
		sample := filepath.Join(scratch, "sample")
		if err := copySample(originals, sample); err != nil {
			return err
		}
		originals = sample
	}
	texts, copies := filepath.Join(scratch, "texts"), filepath.Join(scratch, "copies")
	for _, args := range [][]string{{"dis", "--asm", originals, "-o", texts}, {"asm", texts, "-o", copies}} {
		if out, err := exec.Command(*pycparse, args...).CombinedOutput(); err != nil {
			return fmt.Errorf("pycparse %s: %w\n%s", args[0], err, out)
		}
	}
	out, err := python.Command("-W", "ignore", "-c", judge, originals, copies).CombinedOutput()
	if err != nil || strings.Count(string(out), "\n") != 1 {
		return errors.Join(fmt.Errorf("the code differs:\n%s", out), err)
	}
	fmt.Printf("%v finds every field equal in %s", python, out)
	if runsTests {
		return runTests(python, copies, filepath.Join(scratch, "home"))
	}
	return nil
}

func copySample(from, to string) error {
	paths, err := pyctree.Files(from)
	for i := 0; i < len(paths) && err == nil; i += *stride {
		var data []byte
		target := filepath.Join(to, strings.TrimPrefix(paths[i], from))
		data, err = os.ReadFile(paths[i])
		err = errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, data, 0o644))
	}
	return err
}

func runTests(python pythons.Python, compiled, dir string) error {
	suite, err := regrtest.Open(python)
	if err != nil {
		return err
	}
	if suite.Tests != "" {
		return fmt.Errorf("%v has no Lib/test of its own; pyenv's builds do", python)
	}
	suite.Jobs = *jobs
	chosen := suite.Language()
	if len(*modules) > 0 {
		chosen = slices.DeleteFunc(suite.Modules(), func(module string) bool { return !slices.Contains(*modules, module) })
	}
	stock, err := suite.Stock(chosen)
	if err != nil {
		return err
	}
	home, err := pyhome.Make(python, compiled, dir)
	if err != nil {
		return err
	}
	suite.Env = home.Env()
	results, err := suite.Run(chosen)
	if err != nil {
		return err
	}
	passed := 0
	for _, r := range results {
		passed += r.Passed()
	}
	differences := regrtest.Compare(stock, results)
	fmt.Printf("%v passes %d test cases of %d modules from reassembled files; %d differ from stock\n", python, passed, len(chosen), len(differences))
	for _, d := range differences {
		fmt.Printf("  %s: %s\n%s\n", d.Name, d.What, d.Detail)
	}
	if len(differences) > 0 || passed == 0 {
		return errors.New("the tests do not pass as they do on stock")
	}
	return home.Check()
}
