// Package archive reads the containers that compiled Python is shipped in: zip files
// (wheels, eggs and zipapps among them), PyInstaller executables, and PyInstaller's PYZ.
//
// An archive is known by its content, never by its name. Its members may together
// expand to [MaxExpansion] of its size; beyond that, reading fails with [ErrTooLarge].
package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
)

var (
	// ErrNotArchive is the error for data in none of the formats.
	ErrNotArchive = errors.New("not a zip file or a PyInstaller program")
	// ErrTooLarge is wrapped by the error for an archive that expands past its limit.
	ErrTooLarge = errors.New("archive expands past its limit")
)

// MaxExpansion returns how many bytes an archive of the given size may expand to,
// nested archives included: 100 times its size, or 256 MiB if that is more.
func MaxExpansion(size int64) int64 { return max(100*size, 256<<20) }

// A Format is a kind of archive.
type Format string

// The formats.
const (
	Zip         Format = "zip file"
	PyInstaller Format = "PyInstaller program"
	PYZ         Format = "PYZ archive"
)

// An Archive is a list of members. They can be read at the same time.
type Archive struct {
	Format  Format
	Members []*Member
}

// A Member is a file in an archive.
//
// PyInstaller strips the header of each module and stores it under its dotted name.
// Such a member reads as a whole .pyc file, and is named as Python would import it.
type Member struct {
	// Name is slash-separated. It comes from the archive, and may be absolute or hold "..".
	Name string
	// Executable reports whether the file is marked as a program.
	Executable bool
	// Main marks a script of a PyInstaller program that is its author's, not PyInstaller's own.
	Main bool

	size   int64 // once expanded, or unknownSize
	header []byte
	open   func() (io.ReadCloser, error)
	budget *budget
	paid   atomic.Int64 // how much of the member the budget has been charged for
}

const unknownSize = -1

// HeadSize is how many of a file's first bytes [Plausible] wants to see.
const HeadSize = 8

// Plausible reports whether a file that starts with head is worth trying to [Open], among many that are not archives.
func Plausible(head []byte) bool {
	return IsProgram(head) || startsWithAny(head, zipMagic, pyzMagic, "#!") // the last for a zipapp
}

// IsProgram reports whether a file that starts with head is a native program of Linux, Windows or macOS.
func IsProgram(head []byte) bool {
	return startsWithAny(head, "\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xca\xfe\xba\xbe")
}

func startsWithAny(head []byte, starts ...string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return bytes.HasPrefix(head, []byte(start)) })
}

// Open reads the list of members. They read from r, which must stay open.
func Open(r io.ReaderAt, size int64) (*Archive, error) {
	return open(io.NewSectionReader(r, 0, size), &budget{limit: MaxExpansion(size)})
}

// OpenNested is [Open] for a member whose contents are data. The inner archive shares the outer one's limit.
func (m *Member) OpenNested(data []byte) (*Archive, error) {
	return open(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), m.budget)
}

func open(file *io.SectionReader, b *budget) (*Archive, error) {
	head := make([]byte, len(zipMagic))
	if _, err := file.ReadAt(head, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch string(head) {
	case pyzMagic:
		return openPYZ(file, b)
	case zipMagic:
		return openZip(file, b)
	}
	// PyInstaller goes first, because a zip file stored in a program would pass for the whole.
	a, err := openPyInstaller(file, b)
	if errors.Is(err, ErrNotArchive) {
		if a, err = openZip(file, b); errors.Is(err, errNoZipDirectory) {
			return nil, ErrNotArchive
		}
	}
	return a, err
}

// Open returns a reader of the member's contents.
func (m *Member) Open() (io.ReadCloser, error) {
	body, err := m.open()
	if err != nil {
		return nil, err
	}
	return &memberReader{member: m, header: m.header, body: body}, nil
}

func (m *Member) readAll() ([]byte, error) {
	r, err := m.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

// A memberReader holds a member to its stated size, or, where it has none, to the budget.
type memberReader struct {
	member *Member
	header []byte
	body   io.ReadCloser
	read   int64
}

func (r *memberReader) Read(p []byte) (int, error) {
	if len(r.header) > 0 {
		n := copy(p, r.header)
		r.header = r.header[n:]
		return n, nil
	}
	n, err := r.body.Read(p)
	r.read += int64(n)
	switch m := r.member; {
	case m.size == unknownSize:
		if paid := m.paid.Load(); r.read > paid && m.paid.CompareAndSwap(paid, r.read) {
			if err := m.budget.charge(uint64(r.read - paid)); err != nil {
				return 0, err
			}
		}
	case r.read > m.size || r.read < m.size && errors.Is(err, io.EOF):
		return 0, fmt.Errorf("damaged archive: member does not have its stated size of %d bytes", m.size)
	}
	return n, err
}

func (r *memberReader) Close() error { return r.body.Close() }

// A budget counts what an archive and those nested in it expand to. Members may overlap,
// so one that is larger in the archive than out of it is charged its size there.
type budget struct {
	limit int64
	used  atomic.Int64
}

func (b *budget) charge(size uint64) error {
	if size > uint64(b.limit) || b.used.Add(int64(size)) > b.limit {
		return fmt.Errorf("%w of %d MiB", ErrTooLarge, b.limit>>20)
	}
	return nil
}

// section returns part of file, or an error if the archive claims bytes that the file does not have.
func section(file *io.SectionReader, offset, size int64, what string) (*io.SectionReader, error) {
	if offset < 0 || size < 0 || offset > file.Size() || size > file.Size()-offset {
		return nil, fmt.Errorf("offset %d: %s of %d bytes lies outside the archive", offset, what, size)
	}
	return io.NewSectionReader(file, offset, size), nil
}

func readSection(file *io.SectionReader, offset, size int64, what string) ([]byte, error) {
	part, err := section(file, offset, size, what)
	if err != nil {
		return nil, err
	}
	data := make([]byte, size)
	_, err = io.ReadFull(part, data)
	return data, err
}

// slashed mends a name that was stored on Windows.
func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }
