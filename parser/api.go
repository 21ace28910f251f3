package parser

import (
	"errors"
	"fmt"

	"github.com/antlr4-go/antlr/v4"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

var errPending = errors.New("parser: not implemented yet")

// Causes of an [Error], for [errors.Is].
var (
	ErrUnknownMagic = errors.New("unknown magic number")
	ErrTruncated    = errors.New("unexpected end of file")
)

// Error says where and why input could not be parsed.
type Error struct {
	Offset int
	Err    error
}

func (e *Error) Error() string { return fmt.Sprintf("offset %d: %v", e.Offset, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// ReadFile parses the named .pyc file.
func ReadFile(name string) (*File, error) { return nil, errPending }

// Parse parses a .pyc file. The result shares no memory with data.
func Parse(data []byte) (*File, error) { return nil, errPending }

// ParseAs parses a file of the given release, whose header may be absent or carry
// another magic. A nil release is taken from the magic, as in [Parse].
func ParseAs(data []byte, release *versions.Release) (*File, error) { return nil, errPending }

// ParseData parses bare marshal data, as the release's marshal.loads does.
func ParseData(data []byte, release *versions.Release) (*Data, error) { return nil, errPending }

// Unmarshal returns the value in bare marshal data.
func Unmarshal(data []byte, release *versions.Release) (code.Value, error) { return nil, errPending }

// Marshal returns v as bare marshal data in the release's newest protocol.
func Marshal(v code.Value, release *versions.Release) ([]byte, error) { return nil, errPending }

// A Reader parses one file after another in the same memory. What it returns
// points into data and is valid until its next call. The zero Reader is ready.
type Reader struct{}

// Parse is like [ParseAs].
func (r *Reader) Parse(data []byte, release *versions.Release) (*File, error) {
	return nil, errPending
}

// Bytes returns the file's contents: if it was parsed and not changed, the same bytes.
func (f *File) Bytes() ([]byte, error) { return nil, errPending }

// Canonical is like [File.Bytes], but equal code always gives the same bytes:
// Spelling and Trailing are ignored, and sets are sorted. The header is kept.
func (f *File) Canonical() ([]byte, error) { return nil, errPending }

// Bytes returns the marshal data: if it was parsed and not changed, the same bytes.
func (d *Data) Bytes() ([]byte, error) { return nil, errPending }

// Tree is the parse tree of a file.
type Tree struct {
	Release *versions.Release
	Header  Header
	// Root is for [antlr.ParseTreeWalker]. It and all below it are a [Node].
	Root antlr.ParseTree
}

// A Node is a rule (an [antlr.ParserRuleContext]) or a token (an [antlr.TerminalNode]).
type Node interface {
	antlr.ParseTree
	// Name returns the name of the rule or token in the grammar.
	Name() string
	// Span returns the node's offsets in the file.
	Span() (start, end int)
	// Summary describes a token's contents in a short line of printable text.
	Summary() string
}

// ParseTree is like [ParseAs], but stops at the tree. With an error it still
// returns the tree as far as it got, unless not even the header could be read.
func ParseTree(data []byte, release *versions.Release) (*Tree, error) { return nil, errPending }
