package main

import (
	"errors"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process the parent of detached descendants, so that it learns what they used.
func adoptOrphans() error {
	return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
}

// reapOrphans waits for what the last command left behind, and returns its CPU time and peak memory.
func reapOrphans() (cpu time.Duration, memory int64, err error) {
	for deadline := time.Now().Add(5 * time.Second); time.Now().Before(deadline); {
		var usage unix.Rusage
		pid, err := unix.Wait4(-1, nil, unix.WNOHANG, &usage)
		switch {
		case errors.Is(err, unix.ECHILD):
			return cpu, memory, nil
		case pid > 0:
			cpu += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
			memory = max(memory, int64(usage.Maxrss)<<10) //nolint:unconvert // int32 on some processors
		default:
			time.Sleep(time.Millisecond)
		}
	}
	return 0, 0, errors.New("a process outlives the command")
}

// peakMemory is never less than this tool's own, which the kernel carries over into a child.
func peakMemory(state *os.ProcessState) int64 {
	return int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // int32 on some processors
}
