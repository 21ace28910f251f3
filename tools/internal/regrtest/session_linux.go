package regrtest

import (
	"os/exec"
	"syscall"
)

// runInOwnSession keeps a test away from the user's terminal, and ends the processes that it leaves behind.
func runInOwnSession(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return err
	}
	defer syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) //nolint:errcheck // Usually none is left.
	return cmd.Wait()
}
