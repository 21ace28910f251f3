// Package regrtest runs CPython's own test suite, one process for each module,
// and compares the outcome of every test case with a stock run's.
package regrtest

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/versions/cartridge"
)

var (
	//go:embed excluded.txt
	excluded string
	//go:embed language.txt
	language string
)

// A Suite is a Lib/test folder and the way to run it. Open gives the stock way;
// change Launcher or Env in a copy to test something else.
type Suite struct {
	Python pythons.Python
	// Tests is the folder of the package "test". It is empty for the interpreter's
	// own, which is imported as usual and so follows a PYTHONHOME in Env.
	Tests string
	// Older reports that Tests belongs to an earlier release than Python.
	Older bool

	Launcher []string      // runs a script, in place of the interpreter itself
	Env      []string      // added to pythons.Environ
	Timeout  time.Duration // a module that takes longer hangs
	Jobs     int           // modules at a time
	// Progress, if set, is called after each module, one call at a time.
	Progress func(Result)
}

// Open finds tests for p: its own, or else those of the same release in one of
// the CPython source trees or in pyenv, or else those of the newest older tree.
func Open(p pythons.Python, trees ...string) (Suite, error) {
	s := Suite{Python: p, Timeout: 10 * time.Minute, Jobs: 2}
	if hasTests(s.folder()) {
		return s, nil
	}
	byVersion := map[string]string{}
	if other, err := pythons.Find(p.Version, pythons.Pyenv); err == nil {
		byVersion[p.Version] = filepath.Join(other.Stdlib(), "test")
	}
	for _, tree := range trees {
		facts, err := cartridge.Read(tree)
		if err != nil {
			return s, err
		}
		if tests, _ := filepath.Abs(filepath.Join(tree, "Lib", "test")); hasTests(tests) {
			byVersion[facts.Name()] = tests
		}
	}
	versions := pythons.Versions()
	for _, version := range slices.Backward(versions[:slices.Index(versions, p.Version)+1]) {
		if s.Tests, s.Older = byVersion[version], version != p.Version; hasTests(s.Tests) {
			return s, nil
		}
	}
	return s, fmt.Errorf("%v has no Lib/test: name a source tree of its release with CPYTHON=DIR", p)
}

func hasTests(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "test_grammar.py"))
	return folder != "" && err == nil
}

func (s Suite) folder() string {
	if s.Tests != "" {
		return s.Tests
	}
	return filepath.Join(s.Python.Stdlib(), "test")
}

// Modules lists the test modules, such as "test_int", except those in excluded.txt.
func (s Suite) Modules() []string {
	// Only a part of asyncio's package needs sockets, so its modules count one by one.
	modules := slices.Concat(modulesIn(s.folder(), ""), modulesIn(filepath.Join(s.folder(), "test_asyncio"), "test_asyncio."))
	list := ParseList(excluded)
	return slices.DeleteFunc(modules, func(m string) bool { return m == "test_asyncio" || list.Reason(m) != "" })
}

// Language lists those of Modules that test the language itself.
func (s Suite) Language() []string {
	list := ParseList(language)
	return slices.DeleteFunc(s.Modules(), func(m string) bool { return list.Reason(m) == "" })
}

func modulesIn(folder, prefix string) []string {
	var modules []string
	for _, pattern := range []string{"test_*.py", "test_*/__init__.py"} {
		paths, _ := filepath.Glob(filepath.Join(folder, pattern))
		for _, path := range paths {
			name := path[len(folder)+1:]
			modules = append(modules, prefix+name[:strings.IndexAny(name, `./\`)])
		}
	}
	slices.Sort(modules)
	return modules
}
