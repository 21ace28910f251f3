// Package sources finds CPython source trees.
package sources

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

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

var versionMacro = regexp.MustCompile(`#define\s+(?:PY_VERSION|PATCHLEVEL|VERSION)\s+"(\d+\.\d+)`)

// Series returns the release that a tree is of, such as "3.13".
func Series(tree string) (string, error) {
	for _, name := range []string{"Include/patchlevel.h", "Modules/version.c"} {
		text, _ := os.ReadFile(filepath.Join(tree, name)) // only 1.0 has it in the second
		if match := versionMacro.FindSubmatch(text); match != nil {
			return string(match[1]), nil
		}
	}
	return "", fmt.Errorf("%s is not a CPython source tree: found no version in Include/patchlevel.h", tree)
}
