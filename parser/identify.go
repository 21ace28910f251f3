package parser

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode/utf8"

	"github.com/pycparse/pycparse/versions"
)

// identify returns the release that a file's magic names.
func identify(data []byte) (*versions.Release, error) {
	if len(data) >= magicSize {
		if release := versions.ByMagic(versions.MagicIn(data)); release != nil {
			return release, nil
		}
	}
	var cause error
	switch foreign, packer := versions.Foreign(data), packerOf(data); {
	case foreign != "":
		cause = fmt.Errorf("%w: the file is from %s, whose bytecode is not CPython's", ErrUnknownMagic, foreign)
	case len(data) == 0:
		cause = fmt.Errorf("%w: the file is empty", ErrTruncated)
	case len(data) < magicSize:
		cause = fmt.Errorf("%w in the magic number", ErrTruncated)
	case packer != "":
		cause = fmt.Errorf("%w: the file is packed with %s; unpack it first", ErrUnknownMagic, packer)
	case hasConvertedLineEnds(data):
		cause = fmt.Errorf("%w: the file was copied as text, which changed its line ends; get it again as binary", ErrUnknownMagic)
	case looksLikeText(data):
		cause = fmt.Errorf("%w: the file is text, not compiled code; python -m py_compile compiles source", ErrUnknownMagic)
	case versions.MagicOf(uint16(versions.MagicIn(data))) == versions.MagicIn(data):
		cause = fmt.Errorf("%w %d", ErrUnknownMagic, versions.MagicIn(data).Number())
	default:
		cause = fmt.Errorf("%w: the file starts with % x", ErrUnknownMagic, data[:magicSize])
	}
	return nil, &Error{Err: cause}
}

// packerOf names the program that packed data, if it is a common one, or returns "".
func packerOf(data []byte) string {
	for _, p := range [...]struct {
		name, magic string
		offset      int
	}{
		{"gzip", "\x1f\x8b\x08", 0}, {"bzip2", "BZh", 0}, {"xz", "\xfd7zXZ\x00", 0}, {"zstd", "\x28\xb5\x2f\xfd", 0},
		{"7-Zip", "7z\xbc\xaf\x27\x1c", 0}, {"ar", "!<arch>\n", 0}, {"tar", "ustar", 257},
	} {
		if bytes.HasPrefix(data[min(p.offset, len(data)):], []byte(p.magic)) {
			return p.name
		}
	}
	return ""
}

// hasConvertedLineEnds reports whether data starts with a known magic whose "\r\n" has lost or gained a byte.
// It is there to catch just that.
func hasConvertedLineEnds(data []byte) bool {
	known := versions.ByMagic(versions.MagicOf(binary.LittleEndian.Uint16(data))) != nil
	return known && !looksLikeText(data) && (data[2] == '\n' || bytes.HasPrefix(data[2:], []byte("\r\r\n")))
}

// looksLikeText relies on every code object having zero bytes near its start.
func looksLikeText(data []byte) bool {
	return !bytes.ContainsFunc(data[:min(len(data), 256)], func(r rune) bool {
		return r < ' ' && (r < '\t' || r > '\r')
	}) && (len(data) > 32 || utf8.Valid(data))
}
