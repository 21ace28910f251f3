package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/parser/archive"
	"github.com/pycparse/pycparse/versions"
)

// maxGuessSize keeps the error for a huge file quick: a guess parses the file several times.
const maxGuessSize = 8 << 20

// Candidates are the releases that a file may be from, oldest first and CPython's before PyPy's.
type Candidates []*versions.Release

// Guess returns the final releases under which data parses and verifies, whatever header it has or lacks.
func Guess(data []byte) Candidates {
	var reader parser.Reader
	var fitting Candidates
	for release := range versions.Finals() {
		if f, err := reader.Parse(data, release); err == nil && verify.Check(f.Code) == nil {
			fitting = append(fitting, release)
		}
	}
	return fitting
}

// Advice returns a clause to follow an error, which names the candidates and the flag to pass. It is empty if they are.
func (c Candidates) Advice() string {
	if len(c) == 0 {
		return ""
	}
	names := make([]string, len(c))
	likeliest := c[0]
	for i, release := range c {
		if names[i] = release.Name; release.Implementation == versions.CPython {
			likeliest = release
		}
	}
	if len(c) == 1 {
		return fmt.Sprintf("; it parses and verifies as %s: pass --as %s", likeliest, likeliest.Name)
	}
	return fmt.Sprintf("; it parses and verifies as %s: pass one, such as --as %s", strings.Join(names, ", "), likeliest.Name)
}

// Alternatives guesses the release of the data that was last read, once that has proved
// unsound under the release that it was read as. There are none if it does fit that one.
func (l *Loader) Alternatives() Candidates {
	if len(l.data) > maxGuessSize || l.Cartridge != nil {
		return nil
	}
	fitting := Guess(l.data)
	if slices.Contains(fitting, cmp.Or(l.As, versions.ByMagic(versions.MagicIn(l.data)))) {
		return nil
	}
	return fitting
}

// explain adds the path and any advice to an error from parsing.
func (l *Loader) explain(e Entry, err error) error {
	if err == nil {
		return nil
	}
	advice := l.Alternatives().Advice()
	switch {
	case advice != "" || !errors.Is(err, parser.ErrUnknownMagic) || versions.Foreign(l.data) != "":
	case archive.IsProgram(l.data):
		advice = "; it is a native program with no PyInstaller archive in it: cut off, packed, or built by another tool"
	case len(l.data) > maxGuessSize:
		advice = "; if its header is missing or wrong, name its release with --as"
	}
	return e.Wrap(fmt.Errorf("%w%s", err, advice))
}
