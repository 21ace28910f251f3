//go:build !linux

package regrtest

import "os/exec"

func runInOwnSession(cmd *exec.Cmd) error { return cmd.Run() }
