// Reassemble takes each interpreter's standard library and tests through
// `pycparse dis --asm` and `pycparse asm`, has that interpreter judge whether the
// code is equal, and runs CPython's tests from the result. Run it through
// `make reassemble`.
package main

import (
	_ "embed"
	"errors"
	"fmt"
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
	"github.com/pycparse/pycparse/tools/internal/tool"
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
	tool.Main(func() error {
		if *stride < 1 || pflag.NArg() > 0 {
			return errors.New("--stride is at least 1, and there are no operands; see --help")
		}
		return tool.Each(*judges, 1, check)
	})
}

func check(version string) error {
	python, err := pythons.Ensure(version)
	if err != nil {
		return err
	}
	return pyctree.WithScratch(python, func(originals, scratch string) error { return reassemble(python, originals, scratch) })
}

func reassemble(python pythons.Python, originals, scratch string) error {
	runsTests := slices.Contains(*testers, python.Version)
	if *stride > 1 && !runsTests {
		sample := filepath.Join(scratch, "sample")
		if err := copySample(originals, sample); err != nil {
			return err
		}
		originals = sample
	}
	texts, copies := filepath.Join(scratch, "texts"), filepath.Join(scratch, "copies")
	for _, args := range [][]string{{"dis", "--asm", originals, "-o", texts}, {"asm", texts, "-o", copies}} {
		if _, err := tool.Output(exec.Command(*pycparse, args...)); err != nil {
			return err
		}
	}
	out, err := tool.Output(python.Command("-W", "ignore", "-c", judge, originals, copies))
	if err != nil {
		return err
	}
	if strings.Count(out, "\n") != 1 {
		return fmt.Errorf("the code differs:\n%s", out)
	}
	fmt.Printf("%v finds every field equal in %s", python, out)
	if runsTests {
		return runTests(python, copies)
	}
	return nil
}

func copySample(from, to string) error {
	paths, err := pyctree.Files(from)
	for i := 0; i < len(paths) && err == nil; i += *stride {
		err = tool.CopyFile(paths[i], filepath.Join(to, strings.TrimPrefix(paths[i], from)))
	}
	return err
}

func runTests(python pythons.Python, compiled string) error {
	suite, err := regrtest.Open(python)
	if err != nil {
		return err
	}
	suite.Jobs = *jobs
	chosen := suite.Language()
	if len(*modules) > 0 {
		chosen = slices.DeleteFunc(suite.Modules(), func(module string) bool { return !slices.Contains(*modules, module) })
	}
	return pyhome.Trial{Suite: suite, Modules: chosen, Rewritten: compiled}.Run()
}
