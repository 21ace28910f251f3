// Package interp finds the Python interpreter that runs a program.
//
// The search is part of every start-up, so it starts a process only for an
// executable whose version cannot be read from the file system.
package interp

import (
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// An Interpreter is a Python executable.
type Interpreter struct {
	// Path keeps its symbolic links: Python finds its virtual environment through them.
	Path string
	Version

	// pyenvChoice is pyenv's selection of versions, if Path stands in for one of its shims.
	pyenvChoice string
}

// Environ returns the environment to start the interpreter in: this process's,
// with the changes that a bypassed pyenv shim would have made.
func (in Interpreter) Environ() []string {
	env := os.Environ()
	if in.pyenvChoice == "" {
		return env
	}
	env = slices.DeleteFunc(env, func(v string) bool {
		return strings.HasPrefix(v, "PATH=") || strings.HasPrefix(v, "PYENV_VERSION=")
	})
	path := filepath.Dir(in.Path) + string(filepath.ListSeparator) + os.Getenv("PATH")
	return append(env, "PATH="+path, "PYENV_VERSION="+in.pyenvChoice)
}

// Find returns the interpreter for a program that needs the version want, or
// any Python 3 if want is zero.
//
// choice is the user's --python: a path, a command name, a version such as
// "3.13", or empty. If it names no executable, Find searches the active virtual
// environment, PATH and pyenv's versions, in that order.
func Find(choice string, want Version) (Interpreter, error) {
	if choice == "" {
		return search(want)
	}
	in, err := chosen(choice)
	switch {
	case err != nil:
		return Interpreter{}, fmt.Errorf("--python %s: %w", choice, err)
	case want != Version{} && in.Version != want:
		return Interpreter{}, fmt.Errorf("--python %s is %v, but the program was compiled for %v", choice, in.Version, want)
	}
	return in, nil
}

func chosen(choice string) (Interpreter, error) {
	if v, rest := cutVersion(CPython, choice); v != (Version{}) && rest == "" {
		return search(v)
	}
	if filepath.Base(choice) == choice {
		for in := range onPath(choice) {
			return identify(in)
		}
		return Interpreter{}, exec.ErrNotFound
	}
	path, err := filepath.Abs(choice)
	if err != nil {
		return Interpreter{}, err
	}
	if info, err := os.Stat(path); err != nil {
		return Interpreter{}, err
	} else if info.IsDir() {
		path = pythonIn(path)
	}
	return identify(Interpreter{Path: path})
}

func search(want Version) (Interpreter, error) {
	var others []string
	for candidate := range candidates(want) {
		in, err := identify(candidate)
		if err != nil {
			continue
		}
		if in.Version == want || want == (Version{}) && in.Major == 3 {
			return in, nil
		}
		if other := in.String(); !slices.Contains(others, other) {
			others = append(others, other)
		}
	}
	return Interpreter{}, notFound(want, others)
}

// candidates yields the executables that may be of the version want, the user's likeliest choice first.
func candidates(want Version) iter.Seq[Interpreter] {
	return func(yield func(Interpreter) bool) {
		if venv := os.Getenv("VIRTUAL_ENV"); venv != "" && !yield(Interpreter{Path: pythonIn(venv)}) {
			return
		}
		for _, command := range want.commands() {
			for in := range onPath(command) {
				if !yield(in) {
					return
				}
			}
		}
		for _, name := range pyenvInstalled() {
			if !yield(Interpreter{Path: pythonIn(pyenvPrefix(name))}) {
				return
			}
		}
	}
}

// onPath yields each executable on PATH that is called command.
func onPath(command string) iter.Seq[Interpreter] {
	return func(yield func(Interpreter) bool) {
		shims := filepath.Join(pyenvRoot(), "shims")
		for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
			if !filepath.IsAbs(dir) {
				continue // As in os/exec: a downloaded folder must not supply the interpreter.
			}
			path, err := exec.LookPath(filepath.Join(dir, command))
			if err != nil {
				continue
			}
			in, found := Interpreter{Path: path}, true
			if filepath.Clean(dir) == shims {
				in, found = behindShim(command)
			}
			if found && !yield(in) {
				return
			}
		}
	}
}

// pythonIn returns the executable of an installation or virtual environment.
func pythonIn(prefix string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(prefix, "Scripts", "python.exe")
	}
	if path := filepath.Join(prefix, "bin", "python3"); isExecutable(path) {
		return path
	}
	return filepath.Join(prefix, "bin", "python")
}

func isExecutable(path string) bool {
	_, err := exec.LookPath(path)
	return err == nil
}

func notFound(want Version, others []string) error {
	const places = "the active virtual environment, PATH or pyenv"
	if want == (Version{}) {
		return fmt.Errorf("no Python 3 is in %s; install one from https://www.python.org/downloads/, or name one with --python", places)
	}
	found := ""
	if len(others) > 0 {
		found = " (found " + strings.Join(others, ", ") + ")"
	}
	name := want.number()
	if want.Implementation != CPython {
		name = strings.ToLower(want.Implementation) + name
	}
	return fmt.Errorf("the program needs %v, which is not in %s%s; install it, for example with `pyenv install %s`, or name it with --python",
		want, places, found, name)
}
