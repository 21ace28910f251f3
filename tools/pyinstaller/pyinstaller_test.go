// Package pyinstaller checks pycparse on programs that real releases of PyInstaller build.
// That takes minutes, so it runs through `make test-pyinstaller`, not `make test`.
package pyinstaller

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/tool"
)

var pycparse = flag.String("pycparse", "", "the absolute path of the command to test")

func run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = dir, append(pythons.Environ(), "PYINSTALLER_CONFIG_DIR="+filepath.Join(dir, "cache"))
	out, err := tool.Output(cmd)
	if err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	return out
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
		{"3.9", "5.11", "--onedir"},
		{"3.13", "6", "--onefile"},
		{"3.13", "6", "--onedir"},
	} {
		t.Run(build.pyinstaller+build.flags, func(t *testing.T) {
			prefix, err := pythons.CondaEnv("pyinstaller-"+build.python, "python="+build.python, "pyinstaller="+build.pyinstaller)
			dir := t.TempDir()
			if err := errors.Join(err, os.CopyFS(dir, os.DirFS("testdata"))); err != nil {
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
	program := "dist/app"
	if _, err := os.Stat(filepath.Join(dir, program, "app")); err == nil {
		program += "/app"
	}
	want(program+"/shop/greet.pyc: Python "+version+",", *pycparse, "info", "dist/app")
	run(t, dir, *pycparse, "check", "dist")
	want("starts in out/app.pyc\n", *pycparse, "extract", "dist/app", "-o", "out")
	want("Hello, world", python, "out/app.pyc")

	text := run(t, dir, *pycparse, "dis", "--asm", program+"/shop/greet.pyc")
	if err := os.WriteFile(filepath.Join(dir, "greet.pyasm"), []byte(strings.ReplaceAll(text, "Hello", "Goodbye")), 0o666); err != nil {
		t.Fatal(err)
	}
	run(t, dir, *pycparse, "asm", "greet.pyasm", "-o", "out/shop/greet.pyc")
	want("Goodbye, world", python, "out/app.pyc")

	// Libraries come along, whether they lie in the program or beside it.
	run(t, dir, *pycparse, "extract", "--all", "dist/app", "-o", "all")
	if found, _ := filepath.Glob(filepath.Join(dir, "all", "libpython*")); found == nil {
		t.Error("extract --all wrote no libpython")
	}
}
