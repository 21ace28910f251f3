package parser

import (
	"encoding/binary"

	"github.com/pycparse/pycparse/internal/wire"
	"github.com/pycparse/pycparse/versions"
)

// Header is what precedes the code object. Fields that the release lacks are zero.
type Header struct {
	// Absent says that the file starts with its code object.
	Absent bool
	// Magic is the file's first four bytes. If zero, the release's own is written.
	// They differ only where a file was read as a release that it does not claim.
	Magic [4]byte
	// Flags is the bit field of PEP 552, from 3.7.
	Flags uint32
	// ModTime is when the source was last changed, in seconds since 1970.
	ModTime uint32
	// SourceSize is the length of the source, from 3.3.
	SourceSize uint32
	// SourceHash takes the place of ModTime and SourceSize if [Header.HashBased].
	SourceHash [8]byte
}

// Bits of [Header.Flags].
const (
	FlagHashBased   = 1 << 0
	FlagCheckSource = 1 << 1
)

// HashBased reports whether the file is tied to its source by a hash, not by a time.
func (h Header) HashBased() bool { return h.Flags&FlagHashBased != 0 }

const magicSize = 4

// parseHeader decodes a header whose form is given by its length.
func parseHeader(data []byte) Header {
	if len(data) == 0 {
		return Header{Absent: true}
	}
	h := Header{Magic: [magicSize]byte(data)}
	rest := data[magicSize:]
	if len(data) == versions.HeaderFlags.Size() {
		h.Flags, rest = binary.LittleEndian.Uint32(rest), rest[4:]
	}
	if h.HashBased() {
		h.SourceHash = [8]byte(rest)
		return h
	}
	if h.ModTime = binary.LittleEndian.Uint32(rest); len(rest) > 4 {
		h.SourceSize = binary.LittleEndian.Uint32(rest[4:])
	}
	return h
}

func (h Header) append(out []byte, release *versions.Release) []byte {
	if h.Absent {
		return out
	}
	if h.Magic == [magicSize]byte{} {
		out = release.Magic.Append(out)
	} else {
		out = append(out, h.Magic[:]...)
	}
	if release.Header == versions.HeaderFlags {
		if out = binary.LittleEndian.AppendUint32(out, h.Flags); h.HashBased() {
			return append(out, h.SourceHash[:]...)
		}
	}
	if out = binary.LittleEndian.AppendUint32(out, h.ModTime); release.Header == versions.HeaderTime {
		return out
	}
	return binary.LittleEndian.AppendUint32(out, h.SourceSize)
}

// headerSizes returns the lengths that the header may have in a file read as the
// release, likeliest first: its own, none, or another release's.
func headerSizes(data []byte, release *versions.Release) []int {
	own := release.Header.Size()
	if len(data) >= magicSize && versions.MagicIn(data) == release.Magic && startsCode(data, own, release) {
		return []int{own}
	}
	var sizes []int
	for i, size := range []int{own, 0, versions.HeaderFlags.Size(), versions.HeaderTimeSize.Size(), versions.HeaderTime.Size()} {
		if (i == 0 || size != own) && startsCode(data, size, release) {
			sizes = append(sizes, size)
		}
	}
	if sizes == nil {
		return []int{own}
	}
	return sizes
}

func startsCode(data []byte, offset int, release *versions.Release) bool {
	return offset < len(data) && lexiconOf(release).Lexemes[data[offset]].Kind == wire.Code
}
