//go:build !unix

package regrtest

import "os/exec"

func runInOwnSession(cmd *exec.Cmd) error { return cmd.Run() }
