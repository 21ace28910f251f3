// Package pycache ties a .pyc file to its source as Python's import system does.
package pycache

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"

	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// SourceHash returns the hash of a source file that a release puts in a hash-based header.
func SourceHash(release *versions.Release, source []byte) (hash [8]byte) {
	blockRounds, finalRounds := 2, 4
	if release.Has(versions.SipHash13) {
		blockRounds, finalRounds = 1, 3
	}
	binary.LittleEndian.PutUint64(hash[:], sipHash(uint64(release.Magic), source, blockRounds, finalRounds))
	return hash
}

// HashHeader returns a header that ties f to its source by a checked hash in place
// of a time, and whether it could. That takes a final release of CPython that has
// such headers, and a source of the very time and size that f records: next to
// the .pyc file at path, above its __pycache__, or where the code says it came from.
func HashHeader(f *parser.File, path string) (parser.Header, bool) {
	r, h := f.Release, f.Header
	if r.Header != versions.HeaderFlags || r.Implementation != versions.CPython || r.Superseded || h.HashBased() || h.Absent {
		return h, false
	}
	for _, candidate := range []string{sourcePath(path), f.Code.Filename} {
		if !filepath.IsLocal(candidate) && filepath.VolumeName(candidate) != filepath.VolumeName(absolute(path)) {
			continue // a name from the file must not lead to another machine's share
		}
		info, err := os.Stat(candidate)
		if err != nil || !info.Mode().IsRegular() || uint32(info.ModTime().Unix()) != h.ModTime || info.Size() != int64(h.SourceSize) {
			continue
		}
		if source, err := os.ReadFile(candidate); err == nil {
			return parser.Header{Flags: parser.FlagHashBased | parser.FlagCheckSource, SourceHash: SourceHash(r, source)}, true
		}
	}
	return h, false
}

func absolute(path string) string {
	path, _ = filepath.Abs(path) // without a working directory, nothing is found
	return path
}

// sourcePath returns where the source of a .pyc file belongs.
func sourcePath(path string) string {
	dir, name := filepath.Split(absolute(path))
	if filepath.Base(dir) == "__pycache__" {
		module, _, _ := strings.Cut(name, ".")
		return filepath.Join(dir, "..", module+".py")
	}
	return filepath.Join(dir, strings.TrimSuffix(name, filepath.Ext(name))+".py")
}
