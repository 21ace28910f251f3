package archive

import (
	"bytes"
	"compress/zlib"
	"crypto/cipher"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pycparse/pycparse/versions"
)

// A PyInstaller program is a launcher with a package behind it, or in one of its sections:
//
//	package  member data, table of contents, cookie
//	cookie   magic, package size, table offset, table size, Python version, and from 2.1 the name of Python's library
//	entry    entry size, data offset, stored size, expanded size, compressed flag, kind, name padded with zeros
//
// Numbers are 32-bit big-endian. Offsets count from the start of the package.
const (
	cookieMagic     = "MEI\x0c\x0b\x0a\x0b\x0e"
	cookieFixedSize = len(cookieMagic) + 4*4
	cookieNameSize  = 64
	entryFixedSize  = 4*4 + 2

	// maxTrailer bounds what may follow the cookie: section headers, or a code signature.
	maxTrailer = 16 << 20
)

// The kinds of entry that need more than copying.
const (
	kindScript     = 's'
	kindModule     = 'm'
	kindPackage    = 'M'
	kindPYZ        = 'z'
	kindBinary     = 'b'
	kindOption     = 'o'
	kindDependency = 'd'
	kindSymlink    = 'n'
)

// A bundle is the package in a PyInstaller program.
type bundle struct {
	data    *io.SectionReader
	table   []byte
	release *versions.Release // by the cookie's version; nil if unknown
	magic   versions.Magic    // by the PYZ, which is exact
	budget  *budget
}

type bundleEntry struct {
	kind   byte
	member *Member
}

func openPyInstaller(file *io.SectionReader, b *budget) (*Archive, error) {
	p, err := findBundle(file)
	if errors.Is(err, ErrNotArchive) {
		return nil, err
	}
	a := &Archive{Format: PyInstaller}
	if err == nil {
		p.budget = b
		a.Members, err = p.members()
	}
	if err != nil && !errors.Is(err, ErrTooLarge) {
		err = fmt.Errorf("damaged %s: %w", PyInstaller, err)
	}
	if err != nil {
		return nil, err
	}
	return a, nil
}

// findBundle searches backwards for a cookie. The launcher may hold the magic too, so a match must also make sense.
func findBundle(file *io.SectionReader) (*bundle, error) {
	const step, maxMatches = 64 << 10, 16
	chunk := make([]byte, step+len(cookieMagic)-1)
	matches := 0
	for end := file.Size(); end > max(0, file.Size()-maxTrailer); end -= step {
		start := max(0, end-step)
		n, err := file.ReadAt(chunk[:end-start+int64(len(cookieMagic))-1], start)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		for rest := chunk[:n]; bytes.Contains(rest, []byte(cookieMagic)); matches++ {
			if matches == maxMatches {
				return nil, ErrNotArchive
			}
			rest = rest[:bytes.LastIndex(rest, []byte(cookieMagic))]
			if p, err := readCookie(file, start+int64(len(rest))); !errors.Is(err, ErrNotArchive) {
				return p, err
			}
		}
	}
	return nil, ErrNotArchive
}

func readCookie(file *io.SectionReader, offset int64) (*bundle, error) {
	cookie, err := readSection(file, offset, int64(cookieFixedSize), "cookie")
	if err != nil {
		return nil, ErrNotArchive
	}
	field := func(i int) int64 { return int64(binary.BigEndian.Uint32(cookie[len(cookieMagic)+4*i:])) }
	size, tableOffset, tableSize, python := field(0), field(1), field(2), field(3)
	cookieSize := size - tableOffset - tableSize
	if cookieSize != int64(cookieFixedSize) && cookieSize != int64(cookieFixedSize+cookieNameSize) {
		return nil, ErrNotArchive
	}
	p := &bundle{release: cookieRelease(python)}
	if p.data, err = section(file, offset+cookieSize-size, size, "package"); err != nil {
		return nil, err
	}
	p.table, err = readSection(p.data, tableOffset, tableSize, "table of contents")
	return p, err
}

// cookieRelease reads a version such as 27, 38, 308 or 313.
func cookieRelease(number int64) *versions.Release {
	base := int64(10)
	if number >= 100 {
		base = 100
	}
	release, _ := versions.ByName(fmt.Sprintf("%d.%d", number/base, number%base))
	return release
}

// members lists the scripts, modules and files, and then the modules of each PYZ as if they lay beside them.
// That is how the running program sees them, so an extracted script finds its imports.
func (p *bundle) members() ([]*Member, error) {
	entries, err := p.entries()
	if err != nil {
		return nil, err
	}
	libraries := map[*Member]*pyz{}
	for _, e := range entries {
		if e.kind == kindPYZ {
			if libraries[e.member], err = p.readLibrary(e.member); err != nil {
				return nil, fmt.Errorf("%s: %w", e.member.Name, err)
			}
		}
	}

	var members []*Member
	var key cipher.Block
	taken := map[string]bool{}
	for _, e := range entries {
		switch e.kind {
		case kindPYZ:
			continue
		case kindScript, kindModule, kindPackage:
			p.restore(e)
		}
		if e.member.Name == keyModule && key == nil {
			data, _ := e.member.readAll() // without the key, each module reports that it is encrypted
			key = readKey(data)
		}
		members, taken[e.member.Name] = append(members, e.member), true
	}
	for _, e := range entries {
		if e.kind != kindPYZ {
			continue
		}
		libraries[e.member].key = key
		for _, m := range libraries[e.member].members {
			if taken[m.Name] {
				m.Name = e.member.Name + "/" + m.Name
			}
			members, taken[m.Name] = append(members, m), true
		}
	}
	return members, nil
}

func (p *bundle) entries() ([]bundleEntry, error) {
	var entries []bundleEntry
	for rest := p.table; len(rest) > 0; {
		field := func(i int) int64 { return int64(binary.BigEndian.Uint32(rest[4*i:])) }
		if len(rest) < entryFixedSize || field(0) < entryFixedSize || field(0) > int64(len(rest)) {
			return nil, fmt.Errorf("offset %d of the table of contents: bad entry size", len(p.table)-len(rest))
		}
		offset, stored, size := field(1), field(2), field(3)
		compressed, kind := rest[16] != 0, rest[17]
		name, _, _ := strings.Cut(string(rest[entryFixedSize:field(0)]), "\x00")
		rest = rest[field(0):]
		if kind == kindOption || kind == kindDependency || kind == kindSymlink {
			continue
		}
		data, err := section(p.data, offset, stored, "member "+name)
		if err != nil {
			return nil, err
		}
		if err := p.budget.charge(uint64(max(size, stored))); err != nil {
			return nil, err
		}
		entries = append(entries, bundleEntry{kind, &Member{
			Name:       slashed(name),
			Executable: kind == kindBinary,
			size:       size,
			open:       opener(data, compressed),
			budget:     p.budget,
		}})
	}
	return entries, nil
}

func opener(data *io.SectionReader, compressed bool) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) {
		r := io.NewSectionReader(data, 0, data.Size())
		if compressed {
			return zlib.NewReader(r)
		}
		return io.NopCloser(r), nil
	}
}

func (p *bundle) readLibrary(m *Member) (*pyz, error) {
	data, err := m.readAll()
	if err != nil {
		return nil, err
	}
	library, err := readPYZ(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), p.release, p.budget)
	if err == nil {
		p.magic = library.magic
	}
	return library, err
}

// restore turns a script or a module back into the file that it was. PyInstaller has
// stored them in three ways over the years: as source, as a .pyc, and as bare marshal data.
func (p *bundle) restore(e bundleEntry) {
	var head [5]byte
	if r, err := e.member.Open(); err == nil {
		_, _ = io.ReadFull(r, head[:]) // whoever reads the member gets the error
		_ = r.Close()
	}
	const referenceFlag = 0x80
	bareCode := head[0]&^referenceFlag == 'c' && string(head[1:]) == "\x00\x00\x00\x00" // a module has no arguments
	if bareCode {
		e.member.header = header(p.magic, p.release)
	}
	switch {
	case e.kind != kindScript:
		e.member.Name = modulePath(e.member.Name, e.kind == kindPackage)
	case bareCode || head == [5]byte{}:
		e.member.Name += ".pyc"
	default:
		e.member.Name += ".py"
	}
	name := strings.TrimPrefix(e.member.Name, "_")
	e.member.Main = e.kind == kindScript && !strings.HasPrefix(name, "pyi_") && !strings.HasPrefix(name, "pyiboot")
}
