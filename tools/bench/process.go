package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os/exec"
	"time"

	"github.com/pycparse/pycparse/tools/internal/pythons"
)

// A command is a process to time.
type command struct {
	args    []string
	env     []string     // added to pythons.Environ
	prepare func() error // if set, runs untimed before each sample
	discard bool         // send standard output to the null device, for commands that print much
}

// A sample is what one run of a command cost.
type sample struct {
	time     time.Duration
	memory   int64  // peak resident bytes
	compiler int64  // the same for a process that the command detached, as `run` does its compiler
	output   uint32 // a checksum of standard output
}

// take runs a command once.
func (s *session) take(c command) (sample, error) {
	if c.prepare != nil {
		if err := c.prepare(); err != nil {
			return sample{}, err
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), s.timeout)
	defer cancel()
	var stderr bytes.Buffer
	output := crc32.NewIEEE()
	cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	cmd.Env = append(pythons.Environ(), c.env...)
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	if !c.discard {
		cmd.Stdout = output
	}

	start := time.Now()
	err := cmd.Run()
	elapsed := time.Since(start)
	orphanTime, orphanMemory, orphanErr := reapOrphans()
	if err := errors.Join(err, ctx.Err(), orphanErr); err != nil {
		return sample{}, fmt.Errorf("%w\n%.2000s", err, &stderr)
	}
	if s.cpuTime {
		elapsed = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime() + orphanTime
	}
	return sample{elapsed, peakMemory(cmd.ProcessState), orphanMemory, output.Sum32()}, nil
}
