// Package sources finds CPython source trees.
package sources

import (
	"path/filepath"

	"github.com/pycparse/pycparse/tools/internal/pythons"
)

// Dir is where trees are looked for, and where Debian's are unpacked.
func Dir() string { return pythons.CacheDir("cpython") }

// Cached returns the trees under [Dir].
func Cached() ([]string, error) {
	files, err := filepath.Glob(filepath.Join(Dir(), "[0-9]*", "Python", "marshal.c"))
	for i, file := range files {
		files[i] = filepath.Dir(filepath.Dir(file))
	}
	return files, err
}
