//go:build !linux

package main

import (
	"os"
	"time"
)

// Memory is measured on Linux only, and only there does `run` detach a compiler.

func adoptOrphans() error { return nil }

func reapOrphans() (cpu time.Duration, memory int64, err error) { return 0, 0, nil }

func peakMemory(*os.ProcessState) int64 { return 0 }
