//go:build unix

package input

import (
	"errors"
	"os"
	"syscall"
)

// openRegular is os.Open without its attempt to poll the file, which costs
// five system calls each time, and the start of the poller the first time.
func openRegular(path string) (*os.File, error) {
	for {
		fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
		if err == nil {
			return os.NewFile(uintptr(fd), path), nil
		}
		if !errors.Is(err, syscall.EINTR) {
			return nil, &os.PathError{Op: "open", Path: path, Err: err}
		}
	}
}
