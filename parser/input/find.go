package input

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/pycparse/pycparse/internal/suggest"
	"github.com/pycparse/pycparse/parser/archive"
	"github.com/pycparse/pycparse/versions"
)

// Stdin is the path of standard input.
const Stdin = "-"

const maxArchiveDepth = 4

// ErrNoCode is wrapped by the error for a folder or archive that holds no compiled Python.
var ErrNoCode = errors.New("holds no compiled Python files")

// A Finder searches paths. The zero Finder finds all the compiled Python in them.
//
// A file that a path names is taken whatever it holds. In a folder or an archive,
// a file is taken if its name ends in .pyc or .pyo, or if it starts with a known magic.
type Finder struct {
	// Others also yields what is not compiled Python, links and empty folders included, marked [Entry.Other].
	Others bool
	// Shallow leaves closed the archives that lie in a folder or in another archive.
	Shallow bool
}

// Find is [Finder.Find] for the zero Finder.
func Find(paths ...string) iter.Seq[Entry] { return Finder{}.Find(paths...) }

// Find yields the files in each path in turn: those of a folder by name, those of an archive in its own order.
// What cannot be searched, or holds no compiled Python, yields an entry with an [Entry.Err].
func (f Finder) Find(paths ...string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, path := range paths {
			s := search{Finder: f, yield: yield}
			s.root(Entry{Path: path})
			if !s.found {
				s.fail(Entry{Path: path}, s.emptiness())
			}
			if s.stopped {
				return
			}
		}
	}
}

// A search goes through one path.
type search struct {
	Finder
	yield     func(Entry) bool
	inside    string   // the part of the path that lies inside an archive
	passed    []string // the members that it does not lead to
	found     bool
	sawSource bool
	stopped   bool
}

func (s *search) emit(e Entry) {
	if s.inside != "" && e.Err == nil {
		rest, ok := cutFolder(e.Name, s.inside)
		if !ok {
			return
		}
		e.Name, e.Other = rest, e.Other && rest != ""
	}
	s.sawSource = s.sawSource || strings.HasSuffix(e.Name, ".py")
	s.found = s.found || !e.Other
	if !s.stopped && (s.Others || !e.Other) {
		s.stopped = !s.yield(e)
	}
}

func (s *search) fail(e Entry, err error) {
	e.Err, e.Other = e.Wrap(err), false
	s.emit(e)
}

func (s *search) emptiness() error {
	switch {
	case s.sawSource:
		return fmt.Errorf("%w, only source; python -m compileall compiles that", ErrNoCode)
	case s.inside != "":
		asModule := strings.ReplaceAll(s.inside, ".", "/") + ".pyc"
		if nearest := cmp.Or(suggest.Nearest(s.inside, s.passed), suggest.Nearest(asModule, s.passed)); nearest != "" {
			return fmt.Errorf("not in the archive; did you mean %q?", nearest)
		}
		return errors.New("not in the archive; pycparse info lists what is")
	}
	return ErrNoCode
}

// root searches a path as it was given.
func (s *search) root(e Entry) {
	if e.Path == Stdin {
		s.stream(e, os.Stdin)
		return
	}
	info, err := os.Stat(e.Path)
	if err != nil {
		if file, inside := splitAtFile(e.Path); file != e.Path {
			if a, openErr := openArchive(file); !errors.Is(openErr, archive.ErrNotArchive) {
				s.inside = inside
				s.archive(Entry{Path: file}, a, openErr, 1)
				return
			}
		}
		s.fail(e, err)
		return
	}
	switch {
	case info.IsDir():
		s.folder(e)
	case !info.Mode().IsRegular():
		s.device(e)
	case startsWithMagic(head(e)):
		s.emit(e)
	default:
		a, err := openArchive(e.Path)
		s.archive(e, a, err, 1)
	}
}

// device reads something such as a named pipe, which can be opened only once.
func (s *search) device(e Entry) {
	f, err := os.Open(e.Path)
	if err != nil {
		s.fail(e, err)
		return
	}
	defer f.Close()
	s.stream(e, f)
}

func (s *search) stream(e Entry, f *os.File) {
	var err error
	switch e.data, err = readAll(f, []byte{}); {
	case err != nil:
		s.fail(e, err)
	case startsWithMagic(e.data):
		s.emit(e)
	default:
		a, err := archive.Open(bytes.NewReader(e.data), int64(len(e.data)))
		s.archive(e, a, err, 1)
	}
}

func (s *search) folder(dir Entry) {
	children, err := os.ReadDir(dir.Path)
	if err != nil {
		s.fail(dir, err)
	} else if len(children) == 0 && dir.Name != "" {
		dir.Other = true
		s.emit(dir)
	}
	for _, child := range children {
		if s.stopped {
			return
		}
		e := dir.child(child.Name(), string(filepath.Separator))
		switch {
		case child.IsDir():
			s.folder(e)
		case child.Type().IsRegular() || child.Type()&fs.ModeSymlink != 0 && isRegular(e.Path):
			s.file(e, 0)
		default: // Links to folders are not followed, so that no search is endless.
			e.Other = true
			s.emit(e)
		}
	}
}

// archive goes on from an attempt to open e as an archive.
func (s *search) archive(e Entry, a *archive.Archive, err error, depth int) {
	switch {
	case errors.Is(err, archive.ErrNotArchive):
		s.emit(e)
	case err != nil:
		s.fail(e, err)
	default:
		for _, m := range a.Members {
			if s.stopped {
				return
			}
			inner := e.child(m.Name, "/")
			inner.Member = m
			if s.onTheWay(inner.Name) {
				s.file(inner, depth)
			} else {
				s.passed = append(s.passed, inner.Name)
			}
		}
	}
}

// onTheWay reports whether a member can be, or hold, what the path names.
func (s *search) onTheWay(name string) bool {
	_, below := cutFolder(name, s.inside)
	_, above := cutFolder(s.inside, name)
	return s.inside == "" || below || above
}

// file handles what lies in a folder or, at a depth above zero, in an archive.
func (s *search) file(e Entry, depth int) {
	switch strings.ToLower(path.Ext(e.Name)) {
	case ".pyc", ".pyo":
	case ".py", ".pyi", ".so", ".pyd", ".dll", ".dylib", ".c", ".h":
		e.Other = true // and so common that looking into each would show
	default:
		start := head(e)
		e.Other = !startsWithMagic(start)
		if e.Other && !s.Shallow && archive.Plausible(start) && s.nested(e, depth) {
			return
		}
	}
	s.emit(e)
}

// nested searches a file that may be an archive, and reports whether it held compiled Python.
// Nobody asked for it by name, so a damaged one is just another file.
func (s *search) nested(e Entry, depth int) bool {
	a, err := openNested(e)
	if err == nil && depth == maxArchiveDepth {
		s.fail(e, fmt.Errorf("archives are nested more than %d deep", maxArchiveDepth))
		return true
	}
	if err != nil && !errors.Is(err, archive.ErrTooLarge) {
		return false
	}
	inner := *s
	inner.Others, inner.found = false, false
	inner.archive(e, a, err, depth+1)
	s.found, s.stopped = s.found || inner.found, inner.stopped
	return inner.found
}

func openNested(e Entry) (*archive.Archive, error) {
	if e.Member == nil {
		return openArchive(e.Path)
	}
	data, err := e.Read(nil)
	if err != nil {
		return nil, err
	}
	return e.Member.OpenNested(data)
}

// openArchive leaves the file open for the members. It closes when the last of them is collected.
func openArchive(path string) (*archive.Archive, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var a *archive.Archive
	info, err := f.Stat()
	if err == nil {
		a, err = archive.Open(f, info.Size())
	}
	if err != nil {
		_ = f.Close()
	}
	return a, err
}

func (e Entry) child(name, separator string) Entry {
	child := Entry{Path: strings.TrimSuffix(e.Path, separator) + separator + name, Name: name}
	if e.Name != "" {
		child.Name = e.Name + "/" + name
	}
	return child
}

// head returns the first bytes of a file, or none if it cannot be read.
func head(e Entry) []byte {
	r, err := e.Open()
	if err != nil {
		return nil
	}
	defer r.Close()
	start := make([]byte, archive.HeadSize)
	n, _ := io.ReadFull(r, start)
	return start[:n]
}

func startsWithMagic(data []byte) bool { return versions.ByMagic(versions.MagicIn(data)) != nil }

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// splitAtFile splits a path that goes on past a file. If it does not, file is the whole path.
func splitAtFile(path string) (file, inside string) {
	for i := len(path) - 1; i > 0; i-- {
		if os.IsPathSeparator(path[i]) && isRegular(path[:i]) {
			return path[:i], strings.Trim(filepath.ToSlash(path[i:]), "/")
		}
	}
	return path, ""
}

// cutFolder returns the part of name below folder, which is empty if they are the same.
func cutFolder(name, folder string) (rest string, ok bool) {
	if name == folder {
		return "", true
	}
	return strings.CutPrefix(name, folder+"/")
}
