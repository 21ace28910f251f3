// Corpus compares pycparse with real interpreters, each on its own standard library
// and tests, and round-trips the public test files of releases that have none.
//
//	corpus [--python 3.13]... [--files DIR]... [--stride N]
//
// It exits 1 on any difference. The interpreters' work is kept in the cache folder.
package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/internal/pyctree"
	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/tool"
	"github.com/pycparse/pycparse/versions"
)

var (
	names   = pflag.StringSlice("python", append(pythons.Versions(), "pypy"), `the interpreters to compare with; "" for none`)
	folders = pflag.StringSlice("files", nil, "folders of .pyc files to round-trip")
	stride  = pflag.Int("stride", 4, "ask dis.get_instructions about every `N`th file, and its decoder about all")
	shown   = pflag.Int("show", 10, "the most differences to print for each interpreter or folder")
)

func main() {
	tool.Main(func() error {
		if *stride < 1 || pflag.NArg() > 0 {
			return errors.New("--stride is at least 1, and there are no operands; see --help")
		}
		slices.Reverse(*names) // the slowest first
		return errors.Join(checkEach(*names, (*tally).interpreter), checkEach(*folders, (*tally).folder))
	})
}

func checkEach(names []string, check func(t *tally, name string) error) error {
	return tool.Each(names, runtime.GOMAXPROCS(0), func(name string) error {
		var t tally
		if err := check(&t, name); err != nil {
			return err
		}
		fmt.Print(t.report(name, *shown))
		if len(t.differences) > 0 {
			return errors.New("there are differences")
		}
		return nil
	})
}

// tally is the outcome for one interpreter or folder.
type tally struct {
	files, codes, foreign int
	differences           []string
}

func (t *tally) report(name string, shown int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%-6s %5d files %7d code objects %4d differences", name, t.files, t.codes, len(t.differences))
	if t.foreign > 0 {
		fmt.Fprintf(&b, " (and %d files of other implementations, named as such)", t.foreign)
	}
	for _, difference := range t.differences[:min(shown, len(t.differences))] {
		fmt.Fprintf(&b, "\n  %s", difference)
	}
	return b.String() + "\n"
}

func filesIn(dir string) ([]string, error) {
	paths, err := pyctree.Files(dir)
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s holds no .pyc file", dir)
	}
	return paths, err
}

func (t *tally) interpreter(name string) error {
	version, flavors := name, []pythons.Flavor(nil)
	if name == "pypy" {
		version, flavors = pythons.PyPyVersion, []pythons.Flavor{pythons.PyPy}
	}
	p, err := pythons.Ensure(version, flavors...)
	if err != nil {
		return err
	}
	dir, err := pyctree.Dir(p)
	if err != nil {
		return err
	}
	paths, err := filesIn(dir)
	if err != nil {
		return err
	}
	want, err := answers(p, paths, *stride)
	if err != nil {
		return err
	}
	for i, path := range paths {
		t.file(path, nil, func(file *parser.File) error { return compare(file.Code, want[i], i%*stride == 0) })
	}
	return nil
}

func (t *tally) folder(dir string) error {
	paths, err := filesIn(dir)
	for _, path := range paths {
		// An early PyPy wrote CPython's magic, and only the name of its folder tells.
		as, _ := versions.ByName(filepath.Base(filepath.Dir(path)))
		if data, _ := os.ReadFile(path); as == nil || len(data) < 4 || !claimsOther(data, as) {
			as = nil
		}
		t.file(path, as, func(*parser.File) error { return nil })
	}
	return err
}

func claimsOther(data []byte, r *versions.Release) bool {
	claimed := versions.ByMagic(versions.Magic(binary.LittleEndian.Uint32(data)))
	return claimed != nil && claimed.Implementation != r.Implementation
}

// file parses a file, applies a check of the caller's, and round-trips it.
func (t *tally) file(path string, as *versions.Release, check func(*parser.File) error) {
	data, err := os.ReadFile(path)
	var file *parser.File
	if err == nil {
		file, err = parser.ParseAs(data, as)
	}
	if foreign := versions.Foreign(data); err != nil && foreign != "" && strings.Contains(err.Error(), foreign) {
		t.foreign++
		return
	}
	t.files++
	if err == nil {
		t.codes += file.CodeCount
		err = check(file)
	}
	if err == nil {
		err = roundTrip(file, data)
	}
	if err != nil {
		t.differences = append(t.differences, fmt.Sprintf("%s: %v", path, err))
	}
}
