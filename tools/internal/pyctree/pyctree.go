// Package pyctree keeps a compiled copy of each interpreter's standard library
// and tests in the user's cache folder, as input for comparisons and benchmarks.
package pyctree

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/tool"
)

//go:embed compile_tree.py
var script string

// Dir returns the folder in which each module of p's library is a .pyc file at
// the path of its source, such as json/decoder.pyc. It compiles them if need be.
// The files are shared between tools, which must not change them.
func Dir(p pythons.Python) (string, error) {
	tests := testsFor(p)
	dir := pythons.CacheDir("corpus", p.String())
	return dir, Cached(p, dir, script+tests, func(temp string) error {
		if _, err := tool.Output(p.Command("-B", "-W", "ignore", "-c", script, p.Stdlib(), tests, temp)); err != nil {
			return fmt.Errorf("compiling the library of %v: %w", p, err)
		}
		return nil
	})
}

// WithScratch calls work with the folder that [Dir] returns, and an empty one that lasts for the call.
func WithScratch(p pythons.Python, work func(originals, scratch string) error) error {
	originals, err := Dir(p)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "pycparse-tree-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	return work(originals, scratch)
}

// testsFor returns p's Lib/test. conda-forge's builds have none, and borrow that of the
// nearest older Python 3, or else of the nearest newer, to compile what they can of it.
func testsFor(p pythons.Python) string {
	all := pythons.Versions()[1:]
	at := max(slices.Index(all, p.Version), 0)
	older := slices.Clone(all[:at])
	slices.Reverse(older)
	lenders := []pythons.Python{p}
	for _, version := range slices.Concat(all[at:at+1], older, all[at+1:]) {
		if lender, err := pythons.Find(version); err == nil && p.Version != "2.7" {
			lenders = append(lenders, lender)
		}
	}
	for _, lender := range lenders {
		dir := filepath.Join(lender.Stdlib(), "test")
		if _, err := os.Stat(filepath.Join(dir, "test_grammar.py")); err == nil {
			return dir
		}
	}
	return ""
}

// Cached has fill make the folder dir, unless it was made before with the same
// interpreter and recipe. The folder appears whole or not at all.
func Cached(p pythons.Python, dir, recipe string, fill func(temp string) error) error {
	exe, err := os.Stat(p.Exe())
	if err != nil {
		return err
	}
	stamp := fmt.Sprintf("%s %d %d %x", p.Exe(), exe.Size(), exe.ModTime().Unix(), sha256.Sum256([]byte(recipe)))
	fresh := func() bool {
		found, _ := os.ReadFile(dir + ".stamp") // a missing one is stale
		_, err := os.Stat(dir)
		return err == nil && string(found) == stamp
	}
	if fresh() {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	temp, err := os.MkdirTemp(filepath.Dir(dir), ".partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	if err := fill(temp); err != nil || fresh() { // another process may have been quicker
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.Rename(temp, dir); err != nil {
		return err
	}
	return os.WriteFile(dir+".stamp", []byte(stamp), 0o644)
}

// Files returns the paths of the .pyc and .pyo files below dir, in lexical order.
func Files(dir string) ([]string, error) {
	var paths []string
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && (strings.HasSuffix(path, ".pyc") || strings.HasSuffix(path, ".pyo")) {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}
