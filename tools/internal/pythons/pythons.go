// Package pythons finds the interpreters that the tools and tests compare
// pycparse with, and installs the missing ones from conda-forge.
package pythons

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Flavor says who built an interpreter.
type Flavor string

const (
	// Pyenv builds have Lib/test. They are not optimized: never a speed baseline.
	Pyenv Flavor = "pyenv"
	// Conda builds are conda-forge's: optimized, with internal headers, without Lib/test.
	Conda Flavor = "conda"
	// System builds are the distribution's, in /usr/bin.
	System Flavor = "system"
	// PyPy is conda-forge's PyPy, whose version is PyPyVersion.
	PyPy Flavor = "pypy"
	// Packages is conda-forge's PackagesVersion with numpy, greenlet, pytest and coverage.
	Packages Flavor = "packages"
	// PyInstaller is conda-forge's PackagesVersion with PyInstaller 6.
	PyInstaller Flavor = "pyinstaller"
)

// The only versions of the flavors PyPy, Packages and PyInstaller.
const (
	PyPyVersion     = "3.9"
	PackagesVersion = "3.13"
)

// ErrNotFound is wrapped by the error for an interpreter that is not installed.
var ErrNotFound = errors.New("not installed")

// Versions lists the CPython releases that have an interpreter to compare with, oldest first.
func Versions() []string {
	return append([]string{"2.7", "3.4", "3.5", "3.6", "3.7", "3.8", "3.9", "3.10"}, Hosts()...)
}

// Hosts lists the CPython releases that the JIT runs on, oldest first.
func Hosts() []string {
	return []string{"3.11", "3.12", "3.13", "3.14", "3.15"}
}

// A Python is an installed interpreter.
type Python struct {
	Version string // major and minor, such as "3.13"
	Flavor  Flavor
	Prefix  string // holds bin, include and lib
}

// String returns a name such as "conda-3.13", which is also a valid file name.
func (p Python) String() string { return string(p.Flavor) + "-" + p.Version }

// Exe returns the path of the executable.
func (p Python) Exe() string { return filepath.Join(p.Prefix, "bin", p.name()) }

// Stdlib returns the folder of the standard library.
func (p Python) Stdlib() string { return filepath.Join(p.Prefix, "lib", p.name()) }

func (p Python) name() string {
	if p.Flavor == PyPy {
		return "pypy" + p.Version
	}
	return "python" + p.Version
}

// Command prepares the interpreter to run with args in the environment Environ.
func (p Python) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(p.Exe(), args...)
	cmd.Env = Environ()
	return cmd
}

// Environ returns this process's environment without the user's Python
// settings and with a fixed hash seed, so that runs are repeatable.
func Environ() []string {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "PYTHON") })
	return append(env, "PYTHONHASHSEED=0", "PYTHONNOUSERSITE=1")
}

// Find returns the interpreter of a version, such as "3.13", in the first of
// flavors that is installed. With no flavors it tries Pyenv, Conda and System.
// It starts no process.
func Find(version string, flavors ...Flavor) (Python, error) {
	if len(flavors) == 0 {
		flavors = []Flavor{Pyenv, Conda, System}
	}
	for _, flavor := range flavors {
		for _, prefix := range prefixes(version, flavor) {
			p := Python{version, flavor, prefix}
			if _, err := os.Stat(p.Exe()); err == nil {
				return p, nil
			}
		}
	}
	return Python{}, fmt.Errorf("python %s %v: %w (`make pythons` installs it)", version, flavors, ErrNotFound)
}

// Ensure is Find, but installs a missing interpreter from conda-forge where flavors allows that.
func Ensure(version string, flavors ...Flavor) (Python, error) {
	p, err := Find(version, flavors...)
	switch {
	case err == nil:
		return p, nil
	case len(flavors) == 0 || slices.Contains(flavors, Conda):
		_, err = CondaEnv(condaEnvName(version, Conda), "python="+version)
	case slices.Contains(flavors, PyPy):
		_, err = CondaEnv(condaEnvName(version, PyPy), "pypy"+version+"=7.3.16")
	case slices.Contains(flavors, Packages):
		_, err = CondaEnv(condaEnvName(version, Packages), "python="+version, "numpy", "greenlet", "pytest", "coverage")
	case slices.Contains(flavors, PyInstaller):
		_, err = CondaEnv(condaEnvName(version, PyInstaller), "python="+version, "pyinstaller=6")
	}
	if err != nil {
		return Python{}, err
	}
	return Find(version, flavors...)
}

// prefixes lists the places where a flavor may have a version, the best first.
func prefixes(version string, flavor Flavor) []string {
	switch flavor {
	case Pyenv:
		return pyenvPrefixes(version)
	case System:
		return []string{"/usr"}
	default:
		return []string{CacheDir("conda", condaEnvName(version, flavor))}
	}
}

func pyenvPrefixes(version string) []string {
	root := os.Getenv("PYENV_ROOT")
	if root == "" {
		home, _ := os.UserHomeDir() // Without a home nothing is found, which is the right answer.
		root = filepath.Join(home, ".pyenv")
	}
	// Ending in a digit leaves out variants such as 3.13.0t and 3.13.0-debug.
	twoDigits, _ := filepath.Glob(filepath.Join(root, "versions", version+".[0-9][0-9]"))
	oneDigit, _ := filepath.Glob(filepath.Join(root, "versions", version+".[0-9]"))
	found := slices.Concat(oneDigit, twoDigits)
	slices.Reverse(found)
	return found
}

// CacheDir joins elem to the folder where the tools keep what they download
// and compute. It does not create the folder.
func CacheDir(elem ...string) string {
	base, err := os.UserCacheDir()
	if err != nil {
		base = os.TempDir()
	}
	return filepath.Join(append([]string{base, "pycparse"}, elem...)...)
}
