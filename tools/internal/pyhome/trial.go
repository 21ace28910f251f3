package pyhome

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/tools/internal/pyctree"
	"github.com/pycparse/pycparse/tools/internal/regrtest"
)

// A Trial runs CPython's tests from a rewritten library, and compares each test case with a stock run.
type Trial struct {
	Suite     regrtest.Suite
	Modules   []string
	Rewritten string        // a folder laid out as in package pyctree
	Expected  regrtest.List // the cases that may differ
}

// Run prints the differences and a summary, and fails if a difference is not expected.
func (t Trial) Run() error {
	if t.Suite.Tests != "" {
		return fmt.Errorf("%v has no Lib/test of its own; pyenv's builds do", t.Suite.Python)
	}
	before, err := t.Suite.Stock(t.Modules)
	if err != nil {
		return err
	}
	after, err := t.runFrom(t.Rewritten, t.Modules)
	if err != nil {
		return err
	}
	for i := range t.Modules {
		if !slices.ContainsFunc(regrtest.Compare(before[i:i+1], after[i:i+1]), t.unexpected) {
			continue
		}
		fmt.Printf("  %s differs, and runs again beside the original files\n", t.Modules[i])
		if before[i], after[i], err = t.confirm(after[i]); err != nil {
			return err
		}
	}
	return t.report(before, after)
}

func (t Trial) unexpected(d regrtest.Difference) bool { return t.Expected.Reason(d.Name) == "" }

// confirm runs a module that differs again, alone, from the original files and from the rewritten ones. Some tests
// notice PYTHONHOME and its links, and some the machine's load. A crash stands: bad bytecode need not crash each time.
func (t Trial) confirm(first regrtest.Result) (before, after regrtest.Result, err error) {
	originals, err := pyctree.Dir(t.Suite.Python)
	if err != nil {
		return before, after, err
	}
	control, err := t.runFrom(originals, []string{first.Module})
	if err != nil {
		return before, after, err
	}
	if strings.HasPrefix(first.Fault, "crash") {
		return control[0], first, nil
	}
	again, err := t.runFrom(t.Rewritten, []string{first.Module})
	if err != nil {
		return before, after, err
	}
	return control[0], again[0], nil
}

// runFrom runs modules with a folder of .pyc files as the bytecode cache, and fails unless those were loaded.
func (t Trial) runFrom(compiled string, modules []string) ([]regrtest.Result, error) {
	dir, err := os.MkdirTemp("", "pycparse-home-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	home, err := Make(t.Suite.Python, compiled, dir)
	if err != nil {
		return nil, err
	}
	t.Suite.Env = home.Env()
	results, err := t.Suite.Run(modules)
	if err != nil {
		return nil, err
	}
	return results, home.Check()
}

func (t Trial) report(before, after []regrtest.Result) error {
	var passedBefore, passedAfter, listed, unlisted int
	for i := range before {
		passedBefore += before[i].Passed()
		passedAfter += after[i].Passed()
		if before[i].Fault != "" {
			fmt.Printf("  %s is compared only in part: %s\n", before[i].Module, before[i].Fault)
		}
	}
	for _, d := range regrtest.Compare(before, after) {
		if t.unexpected(d) {
			unlisted++
			fmt.Printf("  DIFFERS: %s: %s\n%s\n", d.Name, d.What, d.Detail)
		} else {
			listed++
			fmt.Printf("  as listed: %s: %s\n", d.Name, t.Expected.Reason(d.Name))
		}
	}
	fmt.Printf("%v: %d modules, %d cases pass before and %d after; %d differ as listed, %d otherwise\n",
		t.Suite.Python, len(before), passedBefore, passedAfter, listed, unlisted)
	if unlisted > 0 || passedAfter == 0 {
		return errors.New("the tests do not pass as they did before")
	}
	return nil
}
