package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/tools/regen/internal/sources"
)

// TestFork proves that the derivation is real. It edits a copy of 3.13's marshal.c,
// regenerates, and builds a program that reads and writes the altered format.
func TestFork(t *testing.T) {
	if os.Getenv("PYCPARSE_REGEN") == "" {
		t.Skip("needs Java and CPython's sources: run make check-grammar")
	}
	fork := forkOf(t, strings.NewReplacer(
		"w_long(co->co_argcount, p);", "w_short(co->co_stacksize, p);",
		"w_long(co->co_stacksize, p);", "w_long(co->co_argcount, p);",
		"w_object(co->co_filename, p);", "w_object(co->co_name, p);",
		"w_object(co->co_name, p);", "w_object(co->co_filename, p); w_byte(co->co_salt, p);",
		"'N'", "'n'",
	))
	root := t.TempDir()
	check(t, os.CopyFS(filepath.Join(root, "grammar"), os.DirFS("../../grammar")))
	check(t, regenerate(root, []string{fork}, false))

	const zero = "\x00\x00\x00\x00"
	data := "c" + "\x07\x00" + zero + zero + "\x02\x00\x00\x00" + zero + // stacksize, posonly, kwonly, argcount, flags
		"s\x01\x00\x00\x00a" + ")\x01n" + ")\x01Z\x01x" + ")\x00" + "s" + zero + // code, consts, names, variables, kinds
		"Z\x01f" + "z\x04m.py" + "\x2a" + "Z\x01q" + zero + // name, filename, salt, qualname, first line
		"s\x01\x00\x00\x00b" + "s\x01\x00\x00\x00c"
	run := func(flags ...string) string {
		cmd := exec.Command("go", append(append([]string{"run"}, flags...), "./testdata/fork")...)
		cmd.Stdin = strings.NewReader(data)
		out, _ := cmd.CombinedOutput()
		return string(out)
	}
	if got, want := run("-overlay", overlay(t, root)), "2 7 f m.py [None] [{salt 42}] true <nil>\n"; got != want {
		t.Errorf("regenerated: got %q, want %q", got, want)
	}
	if got := run(); !strings.Contains(got, "offset") {
		t.Errorf("as committed: got %q, want an error", got)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// forkOf returns a source tree of 3.13 whose marshal.c has been edited.
func forkOf(t *testing.T, edits *strings.Replacer) string {
	stock, err := sources.FromDebian("3.13", "trixie")
	check(t, err)
	fork := t.TempDir()
	check(t, os.CopyFS(filepath.Join(fork, "Python"), os.DirFS(filepath.Join(stock, "Python"))))
	for _, dir := range []string{"Include", "Lib"} {
		check(t, os.Symlink(filepath.Join(stock, dir), filepath.Join(fork, dir)))
	}
	marshal := filepath.Join(fork, "Python", "marshal.c")
	text, err := os.ReadFile(marshal)
	check(t, err)
	check(t, os.WriteFile(marshal, []byte(edits.Replace(string(text))), 0o644))
	return fork
}

// overlay returns a file that has the go command take what is under root in place of what is committed.
func overlay(t *testing.T, root string) string {
	replace := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") {
			replace[filepath.Join("..", "..", name)] = filepath.Join(root, name)
		}
		return err
	}))
	text, err := json.Marshal(map[string]any{"Replace": replace})
	check(t, err)
	name := filepath.Join(root, "overlay.json")
	check(t, os.WriteFile(name, text, 0o644))
	return name
}
