package parser

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/gen/marshal"
	"github.com/pycparse/pycparse/internal/wire"
	"github.com/pycparse/pycparse/versions"
)

// Causes of an [Error], for [errors.Is].
var (
	ErrUnknownMagic = errors.New("unknown magic number")
	ErrTruncated    = wire.ErrTruncated
)

var errNoRelease = errors.New("no Python release is given")

// Error says where and why input could not be parsed.
type Error struct {
	Offset int
	Err    error
}

func (e *Error) Error() string { return fmt.Sprintf("offset %d: %v", e.Offset, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// ReadFile parses the named .pyc file.
func ReadFile(name string) (*File, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file, err := parseOwned(data, nil)
	if err != nil {
		return nil, &fs.PathError{Op: "parse", Path: name, Err: err}
	}
	return file, nil
}

// Parse parses a .pyc file. The result shares no memory with data.
func Parse(data []byte) (*File, error) { return ParseAs(data, nil) }

// ParseAs parses a file of the given release, whose header may be absent or be
// another release's. A nil release is taken from the magic, as in [Parse].
func ParseAs(data []byte, release *versions.Release) (*File, error) {
	return parseOwned(bytes.Clone(data), release)
}

func parseOwned(data []byte, release *versions.Release) (*File, error) {
	r := borrowReader()
	defer r.giveBack()
	return r.Parse(data, release)
}

// ParseData parses bare marshal data, as the release's marshal.loads does.
// The result shares no memory with data.
func ParseData(data []byte, release *versions.Release) (*Data, error) {
	if release == nil {
		return nil, errNoRelease
	}
	r := borrowReader()
	defer r.giveBack()
	return r.object(bytes.Clone(data), 0, release)
}

// Unmarshal returns the value in bare marshal data.
func Unmarshal(data []byte, release *versions.Release) (code.Value, error) {
	parsed, err := ParseData(data, release)
	if err != nil {
		return nil, err
	}
	return parsed.Value, nil
}

// A Reader parses one file after another in the same memory. What it returns
// points into data and is valid until its next call. The zero Reader is ready.
type Reader struct {
	parser  wire.Parser
	tree    wire.Tree
	lowerer lowerer
}

// idleReaders lends memory for the tree to callers that keep the values.
var idleReaders = sync.Pool{New: func() any { return new(Reader) }}

func borrowReader() *Reader { return idleReaders.Get().(*Reader) }

func (r *Reader) giveBack() {
	clear(r.lowerer.targets)
	r.tree, r.lowerer = wire.Tree{}, lowerer{targets: r.lowerer.targets, states: r.lowerer.states}
	idleReaders.Put(r)
}

// Parse is like [ParseAs].
func (r *Reader) Parse(data []byte, release *versions.Release) (*File, error) {
	release, sizes, err := locate(data, release)
	if err != nil {
		return nil, err
	}
	var first error
	for _, size := range sizes {
		file, err := r.file(data, size, release)
		if err == nil {
			return file, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

// locate settles a file's release, and the offsets at which its code may start.
func locate(data []byte, release *versions.Release) (_ *versions.Release, sizes []int, err error) {
	if release != nil {
		sizes = headerSizes(data, release)
	} else if release, err = identify(data); err == nil {
		sizes = []int{release.Header.Size()}
	} else {
		return nil, nil, err
	}
	if len(data) < sizes[0] {
		return nil, nil, &Error{len(data), fmt.Errorf("%w in the header", ErrTruncated)}
	}
	return release, sizes, nil
}

func (r *Reader) file(data []byte, headerSize int, release *versions.Release) (*File, error) {
	parsed, err := r.object(data, headerSize, release)
	if err != nil {
		return nil, err
	}
	root, ok := parsed.Value.(*code.Code)
	if !ok {
		return nil, &Error{headerSize, fmt.Errorf("expected a code object, found %s", parsed.Value.Type())}
	}
	return &File{
		Release: release, Header: parseHeader(data[:headerSize]), Code: root,
		Trailing: parsed.Trailing, Spelling: parsed.Spelling, CodeCount: r.lowerer.codeCount,
	}, nil
}

// object is the one way from bytes to values: tokens, tree, model.
func (r *Reader) object(data []byte, offset int, release *versions.Release) (*Data, error) {
	lexicon := lexiconOf(release)
	var err error
	if r.tree, err = r.parser.Parse(lexicon, data, offset); err != nil {
		return nil, &Error{r.tree.End, err}
	}
	value, err := r.lowerer.lower(r.tree, release)
	if err != nil {
		return nil, err
	}
	parsed := &Data{Release: release, Protocol: lexicon.Protocol, Value: value}
	parsed.Spelling = Spelling{lexicon.Format, data[offset:r.tree.End], r.tree.Targets}
	if r.tree.End < len(data) {
		parsed.Trailing = data[r.tree.End:]
	}
	return parsed, nil
}

func lexiconOf(release *versions.Release) *wire.Lexicon {
	return release.Format().Lexicon(marshal.Grammar)
}
