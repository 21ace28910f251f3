package input

import (
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// A Loader parses one entry after another in the same memory. What it returns is
// valid until its next call, so use one for each goroutine and for each file that
// you hold at once. The zero Loader takes each file's release from its magic.
type Loader struct {
	// As is the release of every file, whatever header it has or lacks.
	As *versions.Release
	// Cartridge is the release of every file that does not carry the magic of another.
	Cartridge *versions.Release

	reader parser.Reader
	data   []byte
}

// Load reads and parses an entry.
func (l *Loader) Load(e Entry) (*parser.File, error) {
	data, err := l.Read(e)
	if err != nil {
		return nil, err
	}
	f, err := l.reader.Parse(data, l.Release(data))
	return f, l.explain(e, err)
}

// Read returns the contents of an entry.
func (l *Loader) Read(e Entry) ([]byte, error) {
	data, err := e.Read(l.data)
	if err != nil {
		return nil, err
	}
	l.data = data
	return data, nil
}

// Data returns the contents of the entry that was last read or loaded.
func (l *Loader) Data() []byte { return l.data }

// Release returns the release that data is to be parsed as, or nil if its magic decides.
func (l *Loader) Release(data []byte) *versions.Release {
	if l.As != nil || l.Cartridge == nil {
		return l.As
	}
	if versions.MagicIn(data) != l.Cartridge.Magic && startsWithMagic(data) {
		return nil
	}
	return l.Cartridge
}

// LoadTree reads an entry and parses it to its tree. With an error it may still return the tree as far as it got.
func (l *Loader) LoadTree(e Entry) (*parser.Tree, error) {
	data, err := l.Read(e)
	if err != nil {
		return nil, err
	}
	tree, err := parser.ParseTree(data, l.Release(data))
	return tree, l.explain(e, err)
}
