package listing

import (
	"encoding/hex"
	"strconv"
	"time"

	"github.com/pycparse/pycparse/asm/repr"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// AppendSummary appends one line, without its end, on a file: path, Python, header and number of code objects.
func AppendSummary(dst []byte, path string, f *parser.File) []byte {
	dst = appendHeader(dst, path, f.Release, f.Header)
	dst = appendCount(append(dst, ", "...), f.CodeCount, "code object")
	if len(f.Trailing) > 0 {
		dst = appendCount(append(dst, ", "...), len(f.Trailing), "trailing byte")
	}
	return dst
}

// appendHeader appends the part of a summary that is known before the code is parsed.
func appendHeader(dst []byte, path string, release *versions.Release, h parser.Header) []byte {
	dst = append(repr.AppendPrintable(dst, path), ": "...)
	dst = repr.AppendPrintable(dst, release.String())
	if h.Absent {
		return append(dst, ", no header"...)
	}
	dst = appendInt(append(dst, ", magic "...), magicOf(release, h).Number())
	if h.HashBased() {
		if h.Flags&parser.FlagCheckSource != 0 {
			dst = append(dst, ", checked source hash "...)
		} else {
			dst = append(dst, ", unchecked source hash "...)
		}
		return hex.AppendEncode(dst, h.SourceHash[:])
	}
	if h.ModTime == 0 && h.SourceSize == 0 {
		return append(dst, ", no source time"...)
	}
	dst = time.Unix(int64(h.ModTime), 0).UTC().AppendFormat(append(dst, ", source time "...), time.RFC3339)
	if release.Header != versions.HeaderTime {
		dst = strconv.AppendUint(append(dst, ", source size "...), uint64(h.SourceSize), 10)
	}
	return dst
}

// magicOf returns the magic that a file has, or would be written with.
func magicOf(release *versions.Release, h parser.Header) versions.Magic {
	if h.Magic == [4]byte{} {
		return release.Magic
	}
	return versions.MagicIn(h.Magic[:])
}

func appendInt(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }

func appendCount(dst []byte, n int, noun string) []byte {
	dst = append(append(appendInt(dst, n), ' '), noun...)
	if n != 1 {
		dst = append(dst, 's')
	}
	return dst
}
