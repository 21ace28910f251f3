package listing

import (
	"io"

	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// A file can use one long constant or name many times over, at a few bytes each time. So a listing spells them in
// full only until they take up its allowance, which no compiler's output comes near, and then cuts each one short.
const (
	baseAllowance    = 64 << 10
	allowancePerByte = 32
	shortLength      = 128
)

const flushSize = 64 << 10

// A Lister writes one file after another, in the same memory. The zero Lister is ready.
type Lister struct {
	// Name, if not empty, is a glob that chooses code objects; see [Select].
	Name string
	// Find, if not empty, chooses the code objects that have it in a constant or in a name that they use.
	Find string
	// Color makes [Lister.WriteText] use a terminal's colours.
	Color bool

	out  io.Writer
	text []byte // not yet written to out
	err  error
	speller
	searchAllowance int // the same for what Find looks through
	result          Result

	marks   []mark // by bytecode offset
	targets []int
	used    []bool // by constant
	scratch []byte

	flagsOf   *versions.Release
	flagNames [32]string
}

// Input is a file to list.
type Input struct {
	*parser.File
	Path string
	// Size is the length of the file, which bounds that of its listing.
	Size int
}

// Result says what a listing showed.
type Result struct {
	// Listed is the number of code objects.
	Listed int
	// Faults is the number of instructions and tables that were marked as damaged.
	Faults int
}

func (l *Lister) begin(w io.Writer, in Input) {
	if l.text == nil {
		l.text = make([]byte, 0, 2*flushSize) // unlike growing it, this touches no page that is not used
	}
	l.out, l.text, l.err, l.result = w, l.text[:0], nil, Result{}
	l.speller = speller{allowance: baseAllowance + allowancePerByte*in.Size, cutAt: shortLength}
	l.searchAllowance = l.allowance
}

func (l *Lister) end() (Result, error) {
	l.write(l.text)
	return l.result, l.err
}

func (l *Lister) write(text []byte) {
	if l.err == nil && len(text) > 0 {
		_, l.err = l.out.Write(text)
	}
}

// drained writes out text if there is enough of it, and returns what to go on appending to.
func (l *Lister) drained(text []byte) []byte {
	if len(text) < flushSize {
		return text
	}
	l.write(text)
	return text[:0]
}
