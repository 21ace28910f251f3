// Package input finds compiled Python as it really arrives, and loads it.
//
// A path may be a file under any name, a folder, an archive, a file or folder inside an
// archive ("app.exe/main.pyc"), or "-" for standard input. [Find] turns paths into entries,
// in a stable order, and a [Loader] parses them. Every error starts with the path.
package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/pycparse/pycparse/parser/archive"
)

// MaxSize is the size of the largest file that is read into memory.
const MaxSize = 1 << 30

var errTooLarge = errors.New("larger than the limit of 1 GiB")

// An Entry is a file that was found. It can be read at any time, from any goroutine.
type Entry struct {
	// Path names the file for people, and for [Find].
	Path string
	// Name is the slash-separated place of the file in the folder or archive that
	// was searched. It is empty where the path given was that of the file itself.
	Name string
	// Member is the archive member that holds the file, or nil.
	Member *archive.Member
	// Other marks a file that is not compiled Python; see [Finder.Others].
	Other bool
	// Err says why a path could not be searched. Reading the entry returns it too.
	Err error

	data []byte // the contents of a stream, which cannot be read twice
}

// Open returns a reader of the file's contents.
func (e Entry) Open() (io.ReadCloser, error) {
	switch {
	case e.Err != nil:
		return nil, e.Err
	case e.data != nil:
		return io.NopCloser(bytes.NewReader(e.data)), nil
	case e.Member != nil:
		r, err := e.Member.Open()
		return r, e.Wrap(err)
	}
	f, err := openRegular(e.Path)
	if err != nil {
		return nil, e.Wrap(err)
	}
	return f, nil
}

// Read returns the file's contents, using the memory of buf if it can.
func (e Entry) Read(buf []byte) ([]byte, error) {
	r, err := e.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := readAll(r, buf)
	return data, e.Wrap(err)
}

// Wrap puts the entry's path in front of an error. It returns nil for nil.
// Errors that were joined each get their own.
func (e Entry) Wrap(err error) error {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok && strings.Contains(err.Error(), "\n") {
		var wrapped []error
		for _, err := range joined.Unwrap() {
			wrapped = append(wrapped, e.Wrap(err))
		}
		return errors.Join(wrapped...)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == e.Path {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", e.Path, err)
}

func readAll(r io.Reader, buf []byte) ([]byte, error) {
	contents := bytes.NewBuffer(buf[:0])
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil {
			if info.Size() > MaxSize {
				return nil, errTooLarge
			}
			contents.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	n, err := contents.ReadFrom(io.LimitReader(r, MaxSize+1))
	if n > MaxSize {
		return nil, errTooLarge
	}
	return contents.Bytes(), err
}
