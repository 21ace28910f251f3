//go:build linux && amd64

// Package host turns this process into a Python with the JIT attached, and starts its compiler.
package host

import (
	"archive/zip"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pycparse/pycparse/jit/internal/compiler"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/region"
)

//go:embed bootstrap.py
var bootstrap string

// The compiler is this executable run again, under these names in turn. The first
// only starts the second and exits, so that the program has no child to wait for.
const (
	starterName  = "pycparse-starter"
	compilerName = "pycparse-compiler"
	self         = "/proc/self/exe"
)

// The compiler's files, after the standard three.
const (
	memoryFD = 3 + iota
	readyFD
	fileCount
)

// Attach starts a compiler for this process, and returns the environment in which
// a Python that replaces the process finds it.
func Attach(config compiler.Config, environ []string) ([]string, error) {
	config.PID = os.Getpid()
	memory, err := memoryFile("pycparse-jit")
	if err != nil {
		return nil, err
	}
	if err := memory.Truncate(region.SharedSize); err != nil {
		return nil, err
	}
	ready, signal, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer signal.Close()
	starter, err := startCompiler(config, memory, signal)
	if err != nil {
		return nil, err
	}
	// The bootstrap waits for the starter, which by then has ended.
	if environ, err = inject(config, environ, memory, ready, starter); err != nil {
		_, _ = unix.Wait4(starter, nil, 0, nil) // the first error is the one to report
	}
	return environ, err
}

func memoryFile(name string) (*os.File, error) {
	fd, err := unix.MemfdCreate(name, unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(fd), name), nil
}

func startCompiler(config compiler.Config, memory, signal *os.File) (pid int, err error) {
	encoded, err := json.Marshal(config)
	if err != nil {
		return 0, err
	}
	nothing, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return 0, err
	}
	defer nothing.Close()
	// It holds none of the program's files unless it has something to say, and its own process group keeps Ctrl-C from it.
	files := []uintptr{nothing.Fd(), nothing.Fd(), nothing.Fd(), memoryFD: memory.Fd(), readyFD: signal.Fd()}
	if config.Stats || config.Dump != "" || config.Stress != 0 || config.PerfMap {
		files[2] = os.Stderr.Fd()
	}
	return syscall.ForkExec(self, []string{starterName, string(encoded)},
		&syscall.ProcAttr{Dir: "/", Env: compilerEnviron(), Files: files, Sys: &syscall.SysProcAttr{Setpgid: true}})
}

// compilerEnviron keeps the compiler's collector from taking a core from the program, and from delaying its start.
func compilerEnviron() []string { return []string{"GOMAXPROCS=1", "GOGC=off"} }

// inject puts the bootstrap on PYTHONPATH, and lets the files that it needs survive exec.
func inject(config compiler.Config, environ []string, memory, ready *os.File, starter int) ([]string, error) {
	archive, err := memoryFile("pycparse-bootstrap")
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	var fds [3]int
	for i, file := range []*os.File{archive, memory, ready} {
		if fds[i], err = unix.FcntlInt(file.Fd(), unix.F_DUPFD, 3); err != nil {
			return nil, os.NewSyscallError("fcntl", err)
		}
	}
	const variable = "PYTHONPATH="
	path, original := fmt.Sprint(variable, "/proc/self/fd/", fds[0]), ""
	environ = slices.DeleteFunc(slices.Clone(environ), func(setting string) bool {
		value, found := strings.CutPrefix(setting, variable)
		if found {
			original = "=" + value
		}
		if found && value != "" {
			path += ":" + value
		}
		return found
	})
	settings := fmt.Sprintln(config.Minor, starter, native.ToolID, map[bool]int{true: 1}[config.PerfMap],
		fds[0], fds[1], fds[2], region.Install, region.Channel, region.Data, region.Size)
	return append(environ, path), writeArchive(archive, compiledBootstrap[config.Minor], settings+original)
}

func writeArchive(to io.Writer, compiled, settings string) error {
	w := zip.NewWriter(to)
	// A pre-release, which has another magic number, takes the source, and there learns that it gets no JIT.
	for _, file := range [][2]string{{"sitecustomize.pyc", compiled}, {"sitecustomize.py", bootstrap}, {"settings", settings}} {
		member, err := w.CreateHeader(&zip.FileHeader{Name: file[0]})
		if err != nil {
			return err
		}
		if _, err := io.WriteString(member, file[1]); err != nil {
			return err
		}
	}
	return w.Close()
}

// ServeIfCompiler does the compiler's work, and never returns, if that is why this process was started.
func ServeIfCompiler() {
	if len(os.Args) != 2 || os.Args[0] != starterName && os.Args[0] != compilerName {
		return
	}
	if err := serve(); err != nil {
		fmt.Fprintln(os.Stderr, "pycparse: compiler:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve() error {
	if os.Args[0] == starterName {
		// Files that the program inherited, such as the end of a pipe, must close when it closes them.
		_ = unix.CloseRange(fileCount, ^uint(0), unix.CLOSE_RANGE_CLOEXEC) // old kernels lack it
		_, err := syscall.ForkExec(self, []string{compilerName, os.Args[1]}, &syscall.ProcAttr{Env: compilerEnviron(), Files: []uintptr{0, 1, 2, memoryFD, readyFD}})
		return err
	}
	var config compiler.Config
	if err := json.Unmarshal([]byte(os.Args[1]), &config); err != nil {
		return err
	}
	hostEnded := watch(config.PID)
	signal := os.NewFile(readyFD, "ready")
	return compiler.Serve(config, os.NewFile(memoryFD, "memory"), func() {
		// If the host has gone, hostEnded says so.
		_, _ = signal.Write([]byte{1})
		_ = signal.Close()
	}, hostEnded)
}

// watch returns a function that returns once a process has ended.
func watch(pid int) func() {
	fd, err := unix.PidfdOpen(pid, 0)
	if err != nil { // an old kernel, or it has ended already
		return func() {
			for !errors.Is(unix.Kill(pid, 0), unix.ESRCH) {
				time.Sleep(50 * time.Millisecond)
			}
		}
	}
	return func() {
		for ended := 0; ended <= 0; {
			ended, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, -1)
		}
	}
}
