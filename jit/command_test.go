//go:build linux && amd64

// The tests in this package see only what a user sees: they build the command,
// and compare what programs do under `pycparse run` with what they do on stock CPython.
package jit_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pycparse/pycparse/tools/pythontest"
)

var (
	allHosts = flag.Bool("all", false, "test every build of every host, not only one of "+usualHost)
	prebuilt = flag.String("pycparse", "", "test this executable in place of a fresh build")
	patience = flag.Duration("patience", time.Minute, "a program that takes longer hangs")
)

const usualHost = "3.13"

var buildDir string

func TestMain(m *testing.M) {
	defer func() { os.RemoveAll(buildDir) }()
	m.Run()
}

var build = sync.OnceValues(func() (path string, err error) {
	if *prebuilt != "" {
		return filepath.Abs(*prebuilt)
	}
	if buildDir, err = os.MkdirTemp("", "pycparse-test-"); err != nil {
		return "", err
	}
	path = filepath.Join(buildDir, "pycparse")
	if out, err := exec.Command("go", "build", "-o", path, "../cmd/pycparse").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	// The test cache knows only the files that this process looks at, and must notice a new compiler.
	return path, filepath.WalkDir("..", func(string, os.DirEntry, error) error { return nil })
})

// pycparse returns the path of the command.
func pycparse(t *testing.T) string {
	t.Helper()
	path, err := build()
	must(t, err)
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A host is an interpreter, and the ways to start a program on it.
type host struct {
	pythontest.Python
	env []string
	// variant marks another build of a release that is tested in full elsewhere.
	variant bool
}

// eachHost runs f as a parallel subtest for each host.
func eachHost(t *testing.T, f func(*testing.T, host)) {
	t.Parallel()
	add := func(name, version string, flavor pythontest.Flavor, variant bool, env ...string) {
		t.Run(name+"-"+version, func(t *testing.T) {
			t.Parallel()
			f(t, host{pythontest.Find(t, version, flavor), env, variant})
		})
	}
	if !*allHosts {
		t.Run(usualHost, func(t *testing.T) {
			f(t, host{Python: pythontest.Find(t, usualHost, pythontest.Conda, pythontest.Pyenv)})
		})
		return
	}
	for _, version := range pythontest.Hosts() {
		add("conda", version, pythontest.Conda, false)
	}
	for _, version := range []string{"3.11", "3.12", "3.13"} {
		add("pyenv", version, pythontest.Pyenv, true)
	}
	add("system", "3.11", pythontest.System, true)
	add("ownjit", "3.15", pythontest.Conda, true, "PYTHON_JIT=1")
}

func (h host) command(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), *patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Env = append(pythontest.Environ(), h.env...)
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// stock prepares the interpreter alone.
func (h host) stock(t *testing.T, args ...string) *exec.Cmd {
	return h.command(t, append([]string{h.Exe()}, args...)...)
}

// jit prepares `pycparse run` with flags, which are separated by spaces.
func (h host) jit(t *testing.T, flags string, args ...string) *exec.Cmd {
	return h.command(t, slices.Concat([]string{pycparse(t), "run", "--python", h.Exe()}, strings.Fields(flags), args)...)
}

// An outcome is all that a finished process shows.
type outcome struct {
	command        string
	stdout, stderr string
	status         string // such as "exit status 0"
}

func finish(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatalf("%v: %v", cmd, err)
	}
	return outcome{cmd.String(), stdout.String(), stderr.String(), cmd.ProcessState.String()}
}

// mustMatch fails the test where got differs from what stock did.
func (got outcome) mustMatch(t *testing.T, stock outcome) {
	t.Helper()
	var report string
	if got.status != stock.status {
		report = fmt.Sprintf("%s; on stock, %s\n", got.status, stock.status)
	}
	report += firstDifference("standard output", got.stdout, stock.stdout)
	if got.stderr != stock.stderr {
		report += fmt.Sprintf("standard error:\n%.3000s\non stock:\n%.3000s\n", got.stderr, stock.stderr)
	}
	if report != "" {
		t.Errorf("%s\n%s", got.command, report)
	}
}

func firstDifference(stream, got, stock string) string {
	if got == stock {
		return ""
	}
	const end = "\n(the end)"
	gotLines, stockLines := strings.Split(got+end, "\n"), strings.Split(stock+end, "\n")
	i := 0
	for i < min(len(gotLines), len(stockLines))-1 && gotLines[i] == stockLines[i] {
		i++
	}
	return fmt.Sprintf("%s, line %d:\n  got:   %.1500s\n  stock: %.1500s\n", stream, i+1, gotLines[i], stockLines[i])
}

// script writes a program into a new folder.
func script(t *testing.T, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program.py")
	must(t, os.WriteFile(path, []byte(source), 0o644))
	return path
}
