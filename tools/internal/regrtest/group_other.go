//go:build !linux

package regrtest

import "os/exec"

func runInOwnGroup(cmd *exec.Cmd) error { return cmd.Run() }
