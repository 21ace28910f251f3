// Package parser reads and writes .pyc files and bare marshal data.
//
// Bytes become tokens, a parser that ANTLR generated from marshal.c builds their
// tree, and the tree is lowered to the model of package code. Writing what was
// parsed gives back the same bytes.
package parser

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// File is a .pyc file. To build one from nothing, set Code alone.
type File struct {
	// Release is the Python that the file is for. If nil, it is that of Code.
	Release *versions.Release
	Header  Header
	Code    *code.Code
	// Trailing is whatever followed the code object. Python ignores it.
	Trailing []byte
	// Spelling makes [File.Bytes] reproduce the parsed file.
	Spelling Spelling
	// CodeCount is the number of code objects that were parsed.
	CodeCount int
}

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

// Data is bare marshal data, as marshal.dumps returns it.
type Data struct {
	// Release is the Python that reads or wrote the data.
	Release *versions.Release
	// Protocol is the version argument of marshal.dumps. Parsing sets it to the
	// release's newest; a lower one restricts what is written.
	Protocol int
	Value    code.Value
	// Trailing is whatever followed the value.
	Trailing []byte
	// Spelling makes [Data.Bytes] reproduce the parsed data.
	Spelling Spelling
}

// Spelling records the choices that marshal made where it had several ways to
// write a value: reference flags, interning, the text of floats.
//
// It cannot go stale. The writer checks each choice against the value at hand,
// and if an edit has left one that does not fit, it makes all of them afresh.
// The zero Spelling leaves them all to the writer.
type Spelling struct {
	choices []byte
}
