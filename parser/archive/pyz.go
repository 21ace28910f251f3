package archive

import (
	"cmp"
	"compress/zlib"
	"crypto/cipher"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// A PYZ holds a PyInstaller program's modules, each as marshal data compressed by zlib:
//
//	head   magic, Python's magic, big-endian offset of the table
//	table  marshal data: a dict from name to (kind, offset, size), or a list of such pairs
const (
	pyzMagic    = "PYZ\x00"
	pyzHeadSize = 12
)

// The kinds of entry in a PYZ.
const (
	pyzModule = iota
	pyzPackage
	pyzData
	pyzNamespace
)

type pyz struct {
	magic   versions.Magic
	members []*Member
	key     cipher.Block // nil unless the modules are encrypted
}

func openPYZ(file *io.SectionReader, b *budget) (*Archive, error) {
	library, err := readPYZ(file, nil, b)
	if err != nil {
		return nil, fmt.Errorf("damaged %s: %w", PYZ, err)
	}
	return &Archive{Format: PYZ, Members: library.members}, nil
}

// readPYZ lists a PYZ. The release stated by the program around it, if any, stands in for a magic that is not known.
func readPYZ(file *io.SectionReader, stated *versions.Release, b *budget) (*pyz, error) {
	head, err := readSection(file, 0, pyzHeadSize, "head")
	if err != nil {
		return nil, err
	}
	library := &pyz{magic: versions.MagicIn(head[4:])}
	release := cmp.Or(versions.ByMagic(library.magic), stated, newest())
	tableOffset := int64(binary.BigEndian.Uint32(head[8:]))
	entries, err := readPYZTable(file, tableOffset, release)
	if err != nil {
		return nil, err
	}

	pycHeader := header(library.magic, release)
	for _, e := range entries {
		name, numbers, ok := pyzEntry(e)
		if !ok {
			return nil, fmt.Errorf("offset %d: the table has an entry that is not a name with three numbers", tableOffset)
		}
		kind, offset, size := numbers[0], numbers[1], numbers[2]
		if kind == pyzNamespace {
			continue
		}
		data, err := section(file, offset, size, "a module")
		if err == nil {
			err = b.charge(uint64(len(name)) + uint64(size)) // any number of entries can share a name and data
		}
		if err != nil {
			return nil, err
		}
		m := &Member{Name: name, size: unknownSize, open: library.opener(data), budget: b}
		if kind != pyzData {
			m.Name, m.header = modulePath(name, kind == pyzPackage), pycHeader
		}
		library.members = append(library.members, m)
	}
	slices.SortStableFunc(library.members, func(a, b *Member) int { return strings.Compare(a.Name, b.Name) })
	return library, nil
}

func readPYZTable(file *io.SectionReader, offset int64, release *versions.Release) ([]code.Entry, error) {
	data, err := readSection(file, offset, max(0, file.Size()-offset), "table")
	if err != nil {
		return nil, err
	}
	table, err := parser.Unmarshal(data, release)
	if err != nil {
		return nil, fmt.Errorf("table at offset %d: %w", offset, err)
	}
	switch table := table.(type) {
	case *code.Dict:
		return table.Entries, nil
	case *code.List:
		entries := make([]code.Entry, len(table.Items))
		for i, item := range table.Items {
			if pair, _ := item.(code.Tuple); len(pair) == 2 {
				entries[i] = code.Entry{Key: pair[0], Value: pair[1]}
			}
		}
		return entries, nil
	}
	return nil, fmt.Errorf("offset %d: the table is a %s, not a list", offset, table.Type())
}

func pyzEntry(e code.Entry) (name string, numbers [3]int64, ok bool) {
	name = code.TextOf(e.Key)
	fields, _ := e.Value.(code.Tuple)
	if name == "" || len(fields) != len(numbers) {
		return "", numbers, false
	}
	for i, field := range fields {
		switch field := field.(type) {
		case code.Int:
			numbers[i] = int64(field)
		case code.Long:
			numbers[i] = field.Int64()
		case code.Bool:
			if field {
				numbers[i] = pyzPackage
			}
		default:
			return "", numbers, false
		}
	}
	return name, numbers, true
}

func (library *pyz) opener(data *io.SectionReader) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) {
		if library.key != nil {
			stored, err := readSection(data, 0, data.Size(), "module")
			if err != nil {
				return nil, err
			}
			return decrypt(library.key, stored)
		}
		r, err := opener(data, true)()
		if errors.Is(err, zlib.ErrHeader) {
			return nil, errEncrypted
		}
		return r, err
	}
}

// header returns a .pyc header that names no source, which Python accepts wherever there is none.
// The magic, if not zero, is used in place of the release's. With neither there is no header.
func header(magic versions.Magic, release *versions.Release) []byte {
	release = cmp.Or(versions.ByMagic(magic), release)
	if release == nil {
		if magic == 0 {
			return nil
		}
		release = newest()
	}
	h := make([]byte, release.Header.Size())
	cmp.Or(magic, release.Magic).Append(h[:0])
	return h
}

func modulePath(module string, isPackage bool) string {
	path := strings.ReplaceAll(module, ".", "/")
	if isPackage {
		return path + "/__init__.pyc"
	}
	return path + ".pyc"
}

func newest() (release *versions.Release) {
	for r := range versions.Finals() {
		if r.Implementation == versions.CPython {
			release = r
		}
	}
	return release
}
