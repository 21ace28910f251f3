//go:build !linux || !amd64

// Package host turns this process into a Python with the JIT attached, and starts its compiler.
package host

import (
	"errors"

	"github.com/pycparse/pycparse/jit/internal/compiler"
)

// Attach fails: the JIT does not run on this system.
func Attach(compiler.Config, []string) ([]string, error) {
	return nil, errors.New("it needs Linux on amd64")
}

// ServeIfCompiler does nothing: no compiler is ever started on this system.
func ServeIfCompiler() {}
