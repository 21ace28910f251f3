//go:build unix

package jit

import (
	"os"
	"syscall"
)

// become replaces the process, so that the program's process ID, signals and exit status are its own.
func become(python string, args, environ []string) error {
	return &os.PathError{Op: "exec", Path: python, Err: syscall.Exec(python, append([]string{python}, args...), environ)}
}
