//go:build !unix

package jit

import (
	"os"
	"os/exec"
	"os/signal"
)

// become runs the interpreter as a child and exits as it does, since this system cannot replace a process.
func become(python string, args, environ []string) error {
	cmd := exec.Command(python, args...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = environ, os.Stdin, os.Stdout, os.Stderr
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // Ctrl-C is for the child
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	os.Exit(cmd.ProcessState.ExitCode())
	return nil
}
