package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// Guess returns the final releases under which data parses and verifies, whatever header it has or lacks.
func Guess(data []byte) []*versions.Release {
	var reader parser.Reader
	var fitting []*versions.Release
	for release := range versions.Finals() {
		if f, err := reader.Parse(data, release); err == nil && verify.Check(f.Code) == nil {
			fitting = append(fitting, release)
		}
	}
	return fitting
}

// Advice says which other releases the data that was last read fits, as a clause to follow an error
// about it. It is empty if there are none, or if the release was not left to the file's magic.
func (l *Loader) Advice() string {
	if l.Release(l.data) != nil {
		return ""
	}
	fitting := Guess(l.data)
	if len(fitting) == 0 || slices.Contains(fitting, versions.ByMagic(magicOf(l.data))) {
		return ""
	}
	names := make([]string, len(fitting))
	likeliest := fitting[0]
	for i, release := range fitting {
		if names[i] = release.Name; release.Implementation == versions.CPython {
			likeliest = release
		}
	}
	if len(names) == 1 {
		return fmt.Sprintf("; it parses and verifies as %s: pass --as %s", likeliest, likeliest.Name)
	}
	return fmt.Sprintf("; it parses and verifies as %s: pass one, such as --as %s", strings.Join(names, ", "), likeliest.Name)
}

// explain adds the path and any advice to an error from parsing.
func (l *Loader) explain(e Entry, err error) error {
	if err == nil {
		return nil
	}
	return e.Wrap(fmt.Errorf("%w%s", err, l.Advice()))
}
