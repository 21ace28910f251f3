// Package pyinstaller checks pycparse on programs that real releases of PyInstaller build.
// That takes minutes, so it runs through `make test-pyinstaller`, not `make test`.
package pyinstaller

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/tools/internal/pythons"
)

var pycparse = flag.String("pycparse", "", "the absolute path of the command to test")

func run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = dir, pythons.Environ()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%.2000s", args, err, out)
	}
	return string(out)
}

func TestRealPrograms(t *testing.T) {
	if *pycparse == "" {
		t.Skip("make test-pyinstaller runs this")
	}
	// The old releases store headers, tables and scripts each in their own way.
	for _, build := range []struct{ python, pyinstaller, flags string }{
		{"2.7", "3.6", "--onefile"},
		{"2.7", "3.6", "--onefile --key=secret"},
		{"3.9", "5.11", "--onefile"},
		{"3.13", "6", "--onefile"},
	} {
		t.Run(build.pyinstaller+build.flags, func(t *testing.T) {
			prefix, err := pythons.CondaEnv("pyinstaller-"+build.python, "python="+build.python, "pyinstaller="+build.pyinstaller)
			dir := t.TempDir()
			if err != nil || os.CopyFS(dir, os.DirFS("testdata")) != nil {
				t.Fatal(err)
			}
			run(t, dir, append([]string{filepath.Join(prefix, "bin", "pyinstaller"), "app.py"}, strings.Fields(build.flags)...)...)
			checkProgram(t, dir, filepath.Join(prefix, "bin", "python"), build.python)
		})
	}
}

func checkProgram(t *testing.T, dir, python, version string) {
	want := func(part string, args ...string) {
		t.Helper()
		if got := run(t, dir, args...); !strings.Contains(got, part) {
			t.Fatalf("%v does not print %q:\n%.2000s", args, part, got)
		}
	}
	want("dist/app/shop/greet.pyc: Python "+version+",", *pycparse, "info", "dist/app")
	run(t, dir, *pycparse, "check", "dist")
	want("starts in out/app.pyc\n", *pycparse, "extract", "dist/app", "-o", "out")
	want("Hello, world", python, "out/app.pyc")

	text := run(t, dir, *pycparse, "dis", "--asm", "dist/app/shop/greet.pyc")
	if err := os.WriteFile(filepath.Join(dir, "greet.pyasm"), []byte(strings.ReplaceAll(text, "Hello", "Goodbye")), 0o666); err != nil {
		t.Fatal(err)
	}
	run(t, dir, *pycparse, "asm", "greet.pyasm", "-o", "out/shop/greet.pyc")
	want("Goodbye, world", python, "out/app.pyc")
}
