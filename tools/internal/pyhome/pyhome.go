// Package pyhome makes an interpreter run its library from rewritten .pyc files, and test it from them.
package pyhome

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/tool"
)

// A Home is a PYTHONHOME of links to an interpreter's own files, in which other
// .pyc files take the place of its bytecode cache.
type Home struct {
	dir    string
	caches map[string]string // where each came from
}

// Make fills the folder dir. The .pyc files in compiled are laid out as in package
// pyctree, and must have the headers that they had there.
func Make(p pythons.Python, compiled, dir string) (*Home, error) {
	h := &Home{dir, map[string]string{}}
	stdlib := p.Stdlib()
	library := filepath.Join(dir, "lib", filepath.Base(stdlib))
	err := filepath.WalkDir(stdlib, func(path string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path, stdlib)
		switch extension := filepath.Ext(name); {
		case err != nil:
			return err
		case entry.Name() == "__pycache__" || entry.Name() == "site-packages":
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(library+name, 0o755)
		case extension == ".pyc" || extension == ".pyo":
			return nil
		case extension == ".py":
			err = h.addCache(compiled+name+"c", cachePath(p, library+name))
		}
		return errors.Join(err, os.Symlink(path, library+name))
	})
	if err == nil {
		err = os.Symlink(filepath.Join(p.Prefix, "include"), filepath.Join(dir, "include"))
	}
	if err != nil {
		return nil, err
	}
	return h, h.probe(p)
}

func cachePath(p pythons.Python, source string) string {
	if p.Version == "2.7" {
		return source + "c"
	}
	dir, name := filepath.Split(strings.TrimSuffix(source, ".py"))
	return filepath.Join(dir, "__pycache__", name+".cpython-"+strings.ReplaceAll(p.Version, ".", "")+".pyc")
}

func (h *Home) addCache(from, to string) error {
	err := tool.CopyFile(from, to)
	if errors.Is(err, fs.ErrNotExist) { // a test of syntax errors
		return nil
	}
	h.caches[to] = from
	return err
}

// Env returns what makes an interpreter use the home. It lets it write to the cache, for [Home.Check].
func (h *Home) Env() []string { return []string{"PYTHONHOME=" + h.dir, "PYTHONDONTWRITEBYTECODE="} }

// probe has the interpreter itself say that it takes a test from the cache.
func (h *Home) probe(p pythons.Python) error {
	cmd := p.Command("-v", "-c", "import test.test_grammar")
	cmd.Env = append(cmd.Env, h.Env()...)
	out, err := tool.Output(cmd)
	cache := cachePath(p, filepath.Join(h.dir, "lib", filepath.Base(p.Stdlib()), "test", "test_grammar.py"))
	if err == nil && !strings.Contains(out, cache+" matches ") {
		return fmt.Errorf("%v does not load %s", p, cache)
	}
	return err
}

// Check fails if an interpreter has rejected a file, which shows in its having replaced it.
func (h *Home) Check() error {
	for cache, from := range h.caches {
		want, err := os.ReadFile(from)
		if err != nil {
			return err
		}
		// Some tests delete the cache of a module of theirs.
		if got, err := os.ReadFile(cache); err == nil && !bytes.Equal(got, want) {
			return fmt.Errorf("%s was compiled afresh, not loaded", cache)
		}
	}
	return nil
}
