package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/tools/internal/pythons"
)

// A program is a Python script with its arguments.
type program struct {
	name string
	args []string
}

func benchNumeric(s *session) error {
	return s.runScripts("numeric", "Numeric programs", "examples/mandelbrot.py", "examples/queens.py")
}

func benchObject(s *session) error {
	return s.runScripts("object", "Object programs", "examples/bouncing.py")
}

func benchLibrary(s *session) error { return s.runScripts("library", "Library code") }

func benchStartup(s *session) error { return s.runScripts("startup", "Start-up") }

func benchPyperformance(s *session) error {
	const folder = "tools/bench/pyperformance/"
	if s.pyperformance == "" {
		log.Print("pyperformance is left out: name a checkout with PYPERFORMANCE=DIR")
		return nil
	}
	repeats, err := os.ReadFile(folder + "repeats.txt")
	if err != nil {
		return err
	}
	var programs []program
	seen := map[string]bool{}
	for line := range strings.Lines(string(repeats)) {
		if name, _, _ := strings.Cut(line, " "); name != "#" && !seen[name] {
			seen[name] = true
			programs = append(programs, program{name, []string{folder + "drive.py", s.pyperformance, name}})
		}
	}
	return s.runPrograms("pyperformance", "pyperformance", programs)
}

// runScripts measures the scripts in the suite's own folder, and some of the examples.
func (s *session) runScripts(suite, title string, examples ...string) error {
	folder := filepath.Join("tools", "bench", "programs", suite)
	paths, _ := filepath.Glob(filepath.Join(folder, "*.py"))
	if paths == nil {
		return fmt.Errorf("no programs in %s: start in the repository's root", folder)
	}
	var programs []program
	for _, path := range append(paths, examples...) {
		programs = append(programs, program{strings.TrimSuffix(filepath.Base(path), ".py"), []string{path}})
	}
	slices.SortFunc(programs, func(a, b program) int { return strings.Compare(a.name, b.name) })
	return s.runPrograms(suite, title, programs)
}

// runPrograms holds one contest for each host.
func (s *session) runPrograms(suite, title string, programs []program) error {
	for _, host := range s.hosts {
		c := contest{name: suite + "-" + host, title: title, sameOutput: true}
		var runners []command
		var err error
		if c.contestants, runners, err = s.runners(host); err != nil {
			return err
		}
		for _, p := range programs {
			w := workload{name: p.name}
			for _, runner := range runners {
				w.commands = append(w.commands, command{args: slices.Concat(runner.args, p.args), env: runner.env})
			}
			c.workloads = append(c.workloads, w)
		}
		if err := s.hold(c); err != nil {
			return err
		}
	}
	return nil
}

// runners returns the ways to run a program: on the stock host, under pycparse, and on the peers.
func (s *session) runners(host string) (names []string, runners []command, err error) {
	stock, err := pythons.Ensure(host, pythons.Conda)
	if err != nil {
		return nil, nil, err
	}
	names = []string{"CPython " + host, "pycparse"}
	runners = []command{
		{args: []string{stock.Exe()}},
		{args: append([]string{s.pycparse, "run", "--python", stock.Exe()}, s.runFlags...)},
	}
	if !s.peers {
		return names, runners, nil
	}
	newest, err := pythons.Ensure(slices.Max(pythons.Hosts()), pythons.Conda)
	if err != nil {
		return nil, nil, err
	}
	pypy, err := pythons.Ensure(pythons.PyPyVersion, pythons.PyPy)
	if err != nil {
		return nil, nil, err
	}
	return append(names, newest.Version+" JIT", "PyPy"), append(runners,
		command{args: []string{newest.Exe()}, env: []string{"PYTHON_JIT=1"}},
		command{args: []string{pypy.Exe()}}), nil
}
