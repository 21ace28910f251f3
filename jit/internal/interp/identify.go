package interp

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// identify fills in the version of the executable at in.Path.
func identify(in Interpreter) (Interpreter, error) {
	target, err := filepath.EvalSymlinks(in.Path)
	if err != nil {
		return in, err
	}
	// A script may start any interpreter, whatever its own name.
	if !isScript(target) {
		if in.Version = versionInName(target); in.Version == (Version{}) {
			in.Version = versionInVenv(target)
		}
	}
	if in.Version == (Version{}) {
		in.Version, err = ask(in.Path)
	}
	return in, err
}

func isScript(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	var head [2]byte
	_, err = io.ReadFull(f, head[:])
	return err == nil && string(head[:]) == "#!"
}

// versionInName reads names such as python3.13, python3.13t and pypy3.9.
func versionInName(path string) Version {
	implementation := CPython
	number, ok := strings.CutPrefix(filepath.Base(path), "python")
	if !ok {
		implementation = PyPy
		number, ok = strings.CutPrefix(filepath.Base(path), "pypy")
	}
	if v, abiFlags := cutVersion(implementation, number); ok && strings.Trim(abiFlags, "dmtu") == "" {
		return v
	}
	return Version{}
}

// versionInVenv finds the original of an executable that was copied into a virtual environment.
func versionInVenv(path string) Version {
	config, _ := os.ReadFile(filepath.Join(path, "..", "..", "pyvenv.cfg")) // Absent outside one.
	for line := range strings.Lines(string(config)) {
		key, value, _ := strings.Cut(line, "=")
		if key = strings.TrimSpace(key); key == "executable" || key == "base-executable" {
			return versionInName(strings.TrimSpace(value))
		}
	}
	return Version{}
}

// ask starts the executable to learn its version.
func ask(path string) (Version, error) {
	const question = `import platform, sys; sys.stdout.write("%s %s" % (platform.python_implementation(), sys.version))`
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	// The first statement keeps a platform.py in the current folder from being imported.
	cmd := exec.CommandContext(ctx, path, "-E", "-S", "-c", "import sys; sys.path[:] = filter(None, sys.path); "+question)
	cmd.WaitDelay = time.Second
	answer, err := cmd.Output()
	if err != nil {
		return Version{}, fmt.Errorf("%s does not run as Python: %w", path, err)
	}
	implementation, number, _ := strings.Cut(string(answer), " ")
	v, _ := cutVersion(implementation, number)
	if v == (Version{}) {
		return v, fmt.Errorf("%s is not a Python interpreter", path)
	}
	return v, nil
}
