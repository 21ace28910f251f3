package pythons

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func touch(t *testing.T, elem ...string) {
	t.Helper()
	path := filepath.Join(elem...)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestFindTakesNewestPlainPyenvBuild(t *testing.T) {
	root := t.TempDir()
	t.Setenv("PYENV_ROOT", root)
	for _, name := range []string{"3.13.9", "3.13.10", "3.13.11t", "3.13.12-debug"} {
		touch(t, root, "versions", name, "bin", "python3.13")
	}
	p, err := Find("3.13", Pyenv)
	if want := filepath.Join(root, "versions", "3.13.10"); err != nil || p.Prefix != want {
		t.Errorf("Find = %q, %v; want %q", p.Prefix, err, want)
	}
	if _, err := Find("3.1", Pyenv); !errors.Is(err, ErrNotFound) {
		t.Errorf("Find(3.1) = %v; want ErrNotFound", err)
	}
}

func TestHasPackage(t *testing.T) {
	prefix := t.TempDir()
	touch(t, prefix, "conda-meta", "python-3.13.2-h1_0.json")
	touch(t, prefix, "conda-meta", "ruff-lsp-1.0-h1_0.json")
	for spec, want := range map[string]bool{
		"python": true, "python=3.13": true, "python=3.13.2": true, "python=3.1": false, "ruff": false,
	} {
		if got := hasPackage(prefix, spec); got != want {
			t.Errorf("hasPackage(%q) = %v; want %v", spec, got, want)
		}
	}
}
