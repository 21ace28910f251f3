//go:build linux && amd64

package jit_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// twoPhases makes hot functions, waits until its standard input ends, and makes more.
const twoPhases = `
import sys
def phase(first):
    functions = [eval(f"lambda count: sum([i * {n} for i in range(count)])") for n in range(first, first + 10)]
    return sum([function(2000) for function in functions for _ in range(20)])
print(phase(0), flush=True)
sys.stdin.read()
print(phase(10))
`

// A paused program has printed its first line under `pycparse run`.
type paused struct {
	cmd       *exec.Cmd
	exe       string
	stdin     io.Closer
	firstLine string
	stdout    *bufio.Reader
	stderr    bytes.Buffer
}

// pause starts a program from a private copy of the command. Only this
// program's compiler runs that copy, which is how the test knows it from any other.
func pause(t *testing.T, h host, flags, path string) *paused {
	p := &paused{cmd: h.jit(t, flags, path), exe: filepath.Join(t.TempDir(), "pycparse")}
	// Another process does the copying: a file that this one had open for writing could be busy in a parallel test's child.
	must(t, exec.Command("cp", p.cmd.Path, p.exe).Run())
	p.cmd.Path, p.cmd.Args[0], p.cmd.Stderr = p.exe, p.exe, &p.stderr
	stdout, err := p.cmd.StdoutPipe()
	must(t, err)
	p.stdout = bufio.NewReader(stdout)
	p.stdin, err = p.cmd.StdinPipe()
	must(t, err)
	must(t, p.cmd.Start())
	t.Cleanup(func() { p.signalCompiler(syscall.SIGKILL) })
	if p.firstLine, err = p.stdout.ReadString('\n'); err != nil {
		t.Fatalf("%+v", p.resume())
	}
	return p
}

// signalCompiler reports whether the program has a compiler, and sends it the signal.
func (p *paused) signalCompiler(signal syscall.Signal) (found bool) {
	own, _ := os.Stat(p.exe)
	links, _ := filepath.Glob("/proc/[0-9]*/exe")
	for _, link := range links {
		if exe, err := os.Stat(link); err == nil && os.SameFile(exe, own) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(link)))
			found = syscall.Kill(pid, signal) == nil || found
		}
	}
	return found
}

func (p *paused) resume() outcome {
	p.stdin.Close()
	rest, _ := io.ReadAll(p.stdout)
	_ = p.cmd.Wait() // The outcome has the status.
	return outcome{p.cmd.String(), p.firstLine + string(rest), p.stderr.String(), p.cmd.ProcessState.String()}
}

func TestProgramSurvivesItsCompiler(t *testing.T) {
	eachHost(t, func(t *testing.T, h host) {
		path := script(t, twoPhases)
		stock := finish(t, h.stock(t, path))
		for _, test := range []struct {
			name, flags string
			signal      syscall.Signal
		}{
			{"killed", "", syscall.SIGKILL},
			{"killed while awaited", "--threshold 1", syscall.SIGKILL},
			{"crashed", "--threshold 1", syscall.SIGABRT},
			{"stopped", "", syscall.SIGSTOP},
		} {
			t.Run(test.name, func(t *testing.T) {
				p := pause(t, h, test.flags, path)
				if !p.signalCompiler(test.signal) {
					t.Error("the program has no compiler")
				}
				p.resume().mustMatch(t, stock)
			})
		}
	})
}

func TestCompilerEndsWithTheProgram(t *testing.T) {
	eachHost(t, func(t *testing.T, h host) {
		for _, ending := range []string{"pass", "os._exit(0)", "os.kill(os.getpid(), 9)", "os.execlp('true', 'true')"} {
			t.Run(ending, func(t *testing.T) {
				p := pause(t, h, "--threshold 20", script(t, twoPhases+"import os\n"+ending))
				if !p.signalCompiler(0) {
					t.Error("the program has no compiler")
				}
				p.resume()
				for deadline := time.Now().Add(10 * time.Second); p.signalCompiler(0); time.Sleep(5 * time.Millisecond) {
					if time.Now().After(deadline) {
						t.Fatal("the compiler outlives the program")
					}
				}
			})
		}
	})
}

func TestInterrupt(t *testing.T) {
	const spin = `
def spin():
    n = 0
    while True:
        n += 1
        if n == 100_000:
            print("spinning", flush=True)
spin()
`
	eachHost(t, func(t *testing.T, h host) {
		p := pause(t, h, "--threshold 20", script(t, spin))
		must(t, p.cmd.Process.Signal(os.Interrupt))
		got := p.resume()
		if got.status != "signal: interrupt" || !strings.Contains(got.stderr, "in spin") || !strings.HasSuffix(got.stderr, "KeyboardInterrupt\n") {
			t.Errorf("%s\n%s", got.status, got.stderr)
		}
	})
}

func TestJITMapsNothingWritableAndExecutable(t *testing.T) {
	eachHost(t, func(t *testing.T, h host) {
		// From 3.14, importing _ctypes, as the bootstrap must, has libffi map such a page for its callbacks.
		ofCtypes := finish(t, h.stock(t, "-c", `import _ctypes; print(open("/proc/self/maps").read())`)).stdout
		p := pause(t, h, "--threshold 20", script(t, twoPhases))
		defer p.resume()
		maps, err := os.ReadFile(fmt.Sprintf("/proc/%d/maps", p.cmd.Process.Pid))
		if err != nil || bytes.Count(maps, []byte(" rwx")) != strings.Count(ofCtypes, " rwx") {
			t.Errorf("%v\n%s", err, maps)
		}
	})
}

func TestExecutableMemoryIsRefused(t *testing.T) {
	const number, protection, flags = 0, 32, 40 // offsets in struct seccomp_data
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	require := func(test uint16, value uint32, orSkip uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test, K: value, Jf: orSkip}
	}
	refuse := unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)}
	allow := unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW}
	filters := map[string][]unix.SockFilter{
		"memfd_create": {load(number), require(unix.BPF_JEQ, unix.SYS_MEMFD_CREATE, 1), refuse, allow},
		"mmap": {
			load(number), require(unix.BPF_JEQ, unix.SYS_MMAP, 5),
			load(protection), require(unix.BPF_JSET, unix.PROT_EXEC, 3),
			load(flags), require(unix.BPF_JSET, unix.MAP_SHARED, 1),
			refuse, allow,
		},
	}
	eachHost(t, func(t *testing.T, h host) {
		path := script(t, twoPhases)
		stock := finish(t, h.stock(t, path))
		for name, filter := range filters {
			t.Run(name, func(t *testing.T) {
				cmd := h.jit(t, "--threshold 1", path)
				restrictThread(t, filter)
				got := finish(t, cmd)
				if strings.Count(got.stderr, "\n") == 1 {
					got.stderr = "" // One line may say why there is no JIT.
				}
				got.mustMatch(t, stock)
			})
		}
	})
}

// restrictThread puts a seccomp filter on the test's own thread, and so on the
// processes that it starts. The thread stays locked, and ends with the test.
func restrictThread(t *testing.T, filter []unix.SockFilter) {
	runtime.LockOSThread()
	must(t, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(program))); errno != 0 {
		t.Skip("no seccomp:", errno)
	}
}

func TestEndlessFunctionsNeedBoundedMemory(t *testing.T) {
	const endless = `
def resident():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1]) * 4096
before = resident()
for n in range(3000):
    function = eval(f"lambda x: (x * {n} + 1, [x, x / 2], str(x))")
    for x in range(25):
        function(x)
print(resident() - before < 30e6)
`
	eachHost(t, func(t *testing.T, h host) {
		if h.variant {
			t.Skip("the same on every build of a release")
		}
		path := script(t, endless)
		finish(t, h.jit(t, "--threshold 20", path)).mustMatch(t, finish(t, h.stock(t, path)))
	})
}
