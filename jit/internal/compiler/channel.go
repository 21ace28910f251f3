//go:build linux && amd64

package compiler

import (
	"encoding/binary"
	"math"
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/pycparse/pycparse/jit/internal/region"
)

const (
	futexWait = 0
	futexWake = 1
)

// A channel is the compiler's end of the shared memory.
type channel struct{ memory []byte }

func (c channel) counter(position int64) *atomic.Int64 {
	return (*atomic.Int64)(unsafe.Pointer(&c.memory[position]))
}

func (c channel) futex(position int64, op, value uintptr) {
	// Every outcome, an interruption too, means the same: look again.
	_, _, _ = unix.Syscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(&c.memory[position])), op, value, 0, 0, 0)
}

// robustList is Linux's struct robust_list_head. The kernel reads it when the thread ends.
var robustList struct{ first, offset, pending uintptr }

// announce has the kernel mark region.Alive however this process ends.
// The calling goroutine must never end.
func (c channel) announce() error {
	runtime.LockOSThread()
	c.counter(region.Alive).Store(int64(unix.Gettid()))
	robustList.first = uintptr(unsafe.Pointer(&robustList))
	robustList.pending = uintptr(unsafe.Pointer(c.counter(region.Alive)))
	if _, _, errno := unix.RawSyscall(unix.SYS_SET_ROBUST_LIST, robustList.first, unsafe.Sizeof(robustList), 0); errno != 0 {
		return errno
	}
	return nil
}

// drain handles the messages that have arrived. A message's fields are valid only during its call.
func (c channel) drain(handle func(kind region.Kind, fields []byte)) {
	read := c.counter(region.Read)
	for at := read.Load(); at < c.counter(region.Sent).Load(); at = read.Load() {
		message := c.memory[region.Messages+at%region.MessagesSize:]
		size := int64(binary.LittleEndian.Uint64(message[8:]))
		handle(region.Kind(binary.LittleEndian.Uint64(message)), message[16:size])
		read.Store(at + size)
	}
}

// idle tells the host that all it sent has been acted on, and waits for more.
func (c channel) idle() {
	read := c.counter(region.Read).Load()
	c.counter(region.Answered).Store(read)
	c.futex(region.Answered, futexWake, math.MaxInt32)
	c.futex(region.Sent, futexWait, uintptr(uint32(read)))
}

// poke has the host store a word in its data.
func (c channel) poke(position, value int64) {
	count := c.counter(region.Poked).Load()
	for count-c.counter(region.Applied).Load() >= region.PokeCount {
		time.Sleep(time.Millisecond)
	}
	slot := c.memory[region.Pokes+16*(count%region.PokeCount):]
	binary.LittleEndian.PutUint64(slot, uint64(position))
	binary.LittleEndian.PutUint64(slot[8:], uint64(value))
	c.counter(region.Poked).Store(count + 1)
}
