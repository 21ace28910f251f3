// Package jit runs Python programs on a stock CPython, compiling their hot code to machine code.
//
// The calling process becomes the interpreter. The compiler is a second process
// of the same executable, whose main function must begin with ServeIfCompiler.
package jit

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/pycparse/pycparse/jit/internal/compiler"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/host"
	"github.com/pycparse/pycparse/jit/internal/interp"
	"github.com/pycparse/pycparse/versions"
)

// DefaultThreshold is how many calls or loop iterations make code worth compiling.
const DefaultThreshold = 600

// Options says how to run a program. The zero value is the default.
type Options struct {
	// Python names the interpreter: an executable, a virtual environment or a version.
	Python string
	// NoJIT leaves all code to the interpreter.
	NoJIT bool
	// Threshold, if not zero, replaces DefaultThreshold, and makes the program wait for the compiler, so that runs repeat.
	Threshold int
	// Stress, if not zero, makes every so-manyth guard fail. It is for testing the JIT.
	Stress int
	// Stats reports on standard error what was compiled, when the program ends.
	Stats bool
	// Dump is a pattern, as for path.Match, for functions whose IR and machine code go to standard error.
	Dump string
	// PerfMap writes /tmp/perf-PID.map.
	PerfMap bool
}

// ServeIfCompiler returns at once, unless Run started this process as its compiler.
func ServeIfCompiler() { host.ServeIfCompiler() }

// Run replaces this process with a Python that is given args: a program, or -m and
// a module, then its arguments. It returns only if that cannot be done.
func Run(args []string, options Options) error {
	if len(args) == 0 {
		return errors.New("no program to run")
	}
	if _, err := path.Match(options.Dump, ""); err != nil {
		return fmt.Errorf("%q: %w", options.Dump, err)
	}
	want, err := wantedVersion(args[0])
	if err != nil {
		return err
	}
	python, err := interp.Find(options.Python, want)
	if err != nil {
		return err
	}
	environ := python.Environ()
	if !options.NoJIT {
		if attached, err := attach(python.Version, options, environ); err != nil {
			fmt.Fprintf(os.Stderr, "pycparse: running without the JIT: %v\n", err)
		} else {
			environ, options.Stats = attached, false
		}
	}
	if options.Stats {
		fmt.Fprintln(os.Stderr, "compiled: 0")
	}
	return become(python.Path, args, environ)
}

func attach(v interp.Version, options Options, environ []string) ([]string, error) {
	if v.Implementation != interp.CPython || v.Major != 3 || cpython.For(v.Minor) == nil {
		return nil, fmt.Errorf("it needs CPython 3.11 to 3.15, and this is %v", v)
	}
	return host.Attach(compiler.Config{
		Minor: v.Minor, Threshold: cmp.Or(options.Threshold, DefaultThreshold), Wait: options.Threshold != 0,
		Stress: options.Stress, Stats: options.Stats, Dump: options.Dump, PerfMap: options.PerfMap,
	}, environ)
}

// wantedVersion returns the Python that a compiled program needs, or the zero Version for any other.
func wantedVersion(program string) (interp.Version, error) {
	if strings.HasPrefix(program, "-") {
		return interp.Version{}, nil
	}
	// Reading from a pipe would take the bytes from the interpreter.
	info, err := os.Stat(program)
	if err != nil || !info.Mode().IsRegular() {
		return interp.Version{}, err
	}
	file, err := os.Open(program)
	if err != nil {
		return interp.Version{}, err
	}
	defer file.Close()
	var magic [4]byte
	if _, err := io.ReadFull(file, magic[:]); err != nil {
		return interp.Version{}, nil //nolint:nilerr // a very short script
	}
	return versionOf(program, magic)
}

func versionOf(program string, start [4]byte) (interp.Version, error) {
	magic := versions.Magic(binary.LittleEndian.Uint32(start[:]))
	// Two printable characters and a line end are more likely source than one of the oldest magics.
	if release := versions.ByMagic(magic); release != nil && (start[1] < ' ' || !utf8.Valid(start[:])) {
		return interp.Version{Implementation: release.Implementation, Major: release.Major, Minor: release.Minor}, nil
	}
	if strings.EqualFold(filepath.Ext(program), ".pyc") {
		return interp.Version{}, fmt.Errorf("%s: offset 0: % x is not the magic number of any known Python", program, start)
	}
	return interp.Version{}, nil
}
