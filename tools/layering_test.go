package tools

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/pycparse/pycparse/"

// layers lists the top-level folders. Each may import only itself and those before it.
var layers = []string{"internal", "grammar", "gen", "versions", "code", "parser", "asm", "opt", "jit", "cmd", "tools"}

// TestLayering reads the source files itself, so that it sees those of every
// platform and the test cache notices a change to them. Tests may import any layer.
func TestLayering(t *testing.T) {
	root := os.DirFS("..")
	checked := 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(root, name)
		if err == nil {
			checkImports(t, name, source)
			checked++
		}
		return err
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}

func checkImports(t *testing.T, name string, source []byte) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	if layerOf(name) < 0 {
		t.Errorf("%s is in none of the layers %v", name, layers)
		return
	}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if imported == "C" {
			t.Errorf("%s uses cgo", name)
		}
		if local, ours := strings.CutPrefix(imported, module); ours && layerOf(local) > layerOf(name) {
			t.Errorf("%s imports %s, which is in a later layer", name, local)
		}
	}
}

func layerOf(name string) int {
	top, _, _ := strings.Cut(name, "/")
	return slices.Index(layers, top)
}
