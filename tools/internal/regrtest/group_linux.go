package regrtest

import (
	"os/exec"
	"syscall"
)

// runInOwnGroup ends the processes that a test leaves behind. A session of its own would escape `nice`.
func runInOwnGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return err
	}
	defer syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) //nolint:errcheck // Usually none is left.
	return cmd.Wait()
}
