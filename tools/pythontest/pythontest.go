// Package pythontest gives the tests of any package a real interpreter to
// compare with. A test whose interpreter is missing is skipped, so that
// `make test` needs no Python, but fails when CI=true, so that CI skips nothing.
//
// Only test files may import this package.
package pythontest

import (
	"bytes"
	"os"
	"testing"

	"github.com/pycparse/pycparse/tools/internal/pythons"
)

// A Python is an installed interpreter, with the methods Exe, Stdlib and Command.
type Python = pythons.Python

// A Flavor says who built an interpreter.
type Flavor = pythons.Flavor

// PackagesVersion is the only version of the flavors Packages and PyInstaller.
const PackagesVersion = pythons.PackagesVersion

// The flavors of an interpreter.
const (
	Pyenv       = pythons.Pyenv
	Conda       = pythons.Conda
	System      = pythons.System
	PyPy        = pythons.PyPy
	Packages    = pythons.Packages
	PyInstaller = pythons.PyInstaller
)

// Versions lists the CPython releases that have an interpreter, from "2.7" on.
func Versions() []string { return pythons.Versions() }

// Hosts lists the CPython releases that the JIT runs on.
func Hosts() []string { return pythons.Hosts() }

// Environ returns an environment without the user's Python settings.
func Environ() []string { return pythons.Environ() }

// Find returns the interpreter of a version, such as "3.13", in the first of
// flavors that is installed, or with no flavors in any CPython flavor.
func Find(t testing.TB, version string, flavors ...Flavor) Python {
	t.Helper()
	pythons.AllowInterrupts()
	p, err := pythons.Find(version, flavors...)
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	return p
}

// Each runs f as a subtest, named after the version, for each of versions.
func Each(t *testing.T, versions []string, f func(*testing.T, Python)) {
	t.Helper()
	for _, version := range versions {
		t.Run(version, func(t *testing.T) { f(t, Find(t, version)) })
	}
}

// Output runs p with args and returns its standard output. The test fails if p does.
func Output(t testing.TB, p Python, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := p.Command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", p, err, &stderr)
	}
	return out
}
