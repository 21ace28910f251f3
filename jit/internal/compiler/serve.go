//go:build linux && amd64

package compiler

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/pycparse/pycparse/jit/internal/region"
)

// headroom is how much garbage the heap may hold, beyond as much as is live, before the collector runs.
const headroom = 26 << 20

// Serve is the compiler process. It writes the runtime into a memory file, calls
// ready, and compiles for the host until hostEnded returns. Then it exits.
func Serve(config Config, memory *os.File, ready, hostEnded func()) error {
	shared, err := unix.Mmap(int(memory.Fd()), 0, region.SharedSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return fmt.Errorf("mapping the shared memory: %w", err)
	}
	ch := channel{shared}
	if err := ch.announce(); err != nil {
		return fmt.Errorf("setting the robust list: %w", err)
	}
	c, err := newCompiler(config, shared[:region.CodeSize], ch.poke, os.Stderr)
	if err != nil {
		return err
	}
	ready()
	c.runtime.Complete()
	// The collector counts this as live, but it is never touched and so takes no memory.
	// A memory limit instead would have it run without end once that much is live.
	defer runtime.KeepAlive(make([]byte, headroom))
	// Collecting now, while Python is still starting, leaves pages that compilations need not fault in.
	runtime.GC()
	debug.SetGCPercent(100)

	var busy sync.Mutex
	go func() {
		if hostEnded(); config.Stats { // it may have ended without a goodbye
			busy.Lock()
			c.report()
		}
		os.Exit(0)
	}()
	for {
		busy.Lock()
		ch.drain(c.handle)
		worked := c.work()
		busy.Unlock()
		if !worked {
			ch.idle()
		}
	}
}
