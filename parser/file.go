// Package parser reads and writes .pyc files and bare marshal data.
//
// Bytes become tokens, a parser that ANTLR generated from marshal.c builds their
// tree, and the tree is lowered to the model of package code. Writing what was
// parsed gives back the same bytes.
package parser

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/wire"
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
	// The choices are read off the parse tree of the original, which costs nothing to keep.
	format *wire.Format
	data   []byte
	// targets is how many objects references could name, as a hint for sizing tables.
	targets int
}
