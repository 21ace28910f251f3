// Package output writes files that appear whole or not at all.
package output

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"
)

// Stdout is the path of standard output.
const Stdout = "-"

// WriteFile writes data to the path that the user named, making its folder if need be. A file
// that is there keeps its permissions, a link is followed, and a device or pipe is written to.
func WriteFile(path string, data []byte, attributes Attributes) error {
	if path == Stdout {
		_, err := os.Stdout.Write(data)
		return err
	}
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return describe(path, os.WriteFile(path, data, 0o666))
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		attributes.Mode, attributes.Executable = info.Mode().Perm(), false
	}
	folder := NewFolder(filepath.Dir(path))
	defer folder.Close()
	return folder.Write(filepath.Base(path), bytes.NewReader(data), attributes)
}

// Attributes are what a file has besides its contents. Zero fields are left to the system.
type Attributes struct {
	Mode    fs.FileMode
	ModTime time.Time
	// Executable is for a program whose Mode is left to the system.
	Executable bool
}

// A Folder takes files under names from untrusted input. Neither ".." nor a link leads out of it.
// It is safe for concurrent use.
type Folder struct {
	path string
	made sync.Once
	root *os.Root
	err  error
}

// NewFolder returns the folder at path. If it is missing, the first file makes it.
func NewFolder(path string) *Folder { return &Folder{path: path} }

// Close releases the folder.
func (f *Folder) Close() error {
	if f.root == nil {
		return nil
	}
	return f.root.Close()
}

// subfolder opens a folder below f, making it if need be.
func (f *Folder) subfolder(name string) (*os.Root, error) {
	f.made.Do(func() {
		if f.err = os.MkdirAll(f.path, 0o777); f.err == nil {
			f.root, f.err = os.OpenRoot(f.path)
		}
	})
	if f.err != nil {
		return nil, f.err
	}
	dir, err := f.root.OpenRoot(name)
	if errors.Is(err, fs.ErrNotExist) {
		if err = f.root.MkdirAll(name, 0o777); err == nil {
			return f.root.OpenRoot(name)
		}
	}
	return dir, err
}

// Write makes or replaces the file with the given slash-separated name.
func (f *Folder) Write(name string, contents io.Reader, attributes Attributes) error {
	return f.replace(name, func(dir *os.Root, temporary string) error {
		mode := cmp.Or(attributes.Mode, 0o666)
		if attributes.Executable {
			mode |= 0o111
		}
		file, err := dir.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return err
		}
		if attributes.Mode != 0 {
			_ = file.Chmod(attributes.Mode) // past the umask, where the file system has permissions
		}
		_, err = io.Copy(file, contents)
		if err := errors.Join(err, file.Close()); err != nil || attributes.ModTime.IsZero() {
			return err
		}
		return dir.Chtimes(temporary, time.Time{}, attributes.ModTime)
	})
}

// Mkdir makes a folder, unless it is there.
func (f *Folder) Mkdir(name string) error {
	dir, err := f.subfolder(filepath.FromSlash(name))
	if err != nil {
		return describe(filepath.Join(f.path, name), err)
	}
	return dir.Close()
}

// Symlink makes or replaces a symbolic link.
func (f *Folder) Symlink(target, name string) error {
	return f.replace(name, func(dir *os.Root, temporary string) error { return dir.Symlink(target, temporary) })
}

// replace has create make a file under a temporary name, and then gives it its real one.
func (f *Folder) replace(name string, create func(dir *os.Root, temporary string) error) error {
	local := filepath.Clean(filepath.FromSlash(name))
	if !filepath.IsLocal(local) {
		return fmt.Errorf("not written: the name leads outside %s", f.path)
	}
	path := filepath.Join(f.path, local)
	dir, err := f.subfolder(filepath.Dir(local))
	if err != nil {
		return describe(path, err)
	}
	defer dir.Close()

	temporary := ".pycparse-" + strconv.FormatUint(rand.Uint64(), 36)
	if err = create(dir, temporary); err == nil {
		err = dir.Rename(temporary, filepath.Base(local))
	}
	if err != nil {
		_ = dir.Remove(temporary)
	}
	return describe(path, err)
}

// describe names the file that the user asked for, in place of a temporary one or a system call.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	} else if failure, ok := errors.AsType[*os.LinkError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
