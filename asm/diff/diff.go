// Package diff compares compiled files by meaning, code object by code object,
// and shows what differs as a unified diff of their assembly text.
package diff

import (
	"bytes"
	"reflect"
	"strings"
	"sync"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
)

// Options say what else may differ between files whose code counts as the same.
type Options struct {
	IgnoreLines    bool // and columns
	IgnoreFilename bool
}

// A Result says how two files differ.
type Result struct {
	// Hunks is the body of a unified diff, or empty if the code is the same. Each
	// hunk names its code object, and counts lines from the start of that.
	Hunks []byte
	// Besides names the differences that the hunks do not show, such as "set order".
	Besides []string
}

// Same reports whether the code is the same.
func (r Result) Same() bool { return len(r.Hunks) == 0 }

// Files compares two files.
//
// A change to one function moves the lines of all that follow it. So that this
// does not bury the change, hunks show only the most telling kind of difference
// in the file: instructions and signatures, or else lines, columns, or layout.
func Files(a, b *parser.File, options Options) (Result, error) {
	c := idleComparisons.Get().(*comparison)
	defer idleComparisons.Put(c)
	c.Options, c.Result = options, Result{Hunks: c.Hunks[:0]}
	if a.Release.Name != b.Release.Name {
		c.replace(nil, ".python "+a.Release.Name, ".python "+b.Release.Name)
	} else if a.Header != b.Header {
		c.Besides = append(c.Besides, "header ("+headerDifference(a.Header, b.Header)+")")
	}
	if !bytes.Equal(a.Trailing, b.Trailing) {
		c.Besides = append(c.Besides, "bytes after the code")
	}
	var err error
	switch {
	case !code.Equal(a.Code, b.Code):
		err = c.code(a.Code, b.Code)
	case !c.Same():
	case !make(orderChecker).same(a.Code, b.Code): // which moves the flags too
		c.Besides = append(c.Besides, "set order")
	case !reflect.DeepEqual(a.Spelling, b.Spelling):
		c.Besides = append(c.Besides, "reference flags or interning")
	}
	return Result{append([]byte(nil), c.Hunks...), c.Besides}, err
}

type comparison struct {
	Options
	Result
	sides   [2]side
	matcher matcher
}

// idleComparisons keeps the memory of texts from one pair of files to the next.
var idleComparisons = sync.Pool{New: func() any { return new(comparison) }}

// replace adds a hunk of one line.
func (c *comparison) replace(title []byte, old, now string) {
	c.Hunks = appendHunks(c.Hunks, title, []string{old}, []string{now}, nil)
}

func headerDifference(a, b parser.Header) string {
	var parts []string
	add := func(differs bool, name string) {
		if differs {
			parts = append(parts, name)
		}
	}
	if a.Absent != b.Absent {
		return "absent from one"
	}
	add(a.Magic != b.Magic, "magic")
	add(a.Flags != b.Flags, "invalidation mode")
	if a.HashBased() == b.HashBased() {
		add(a.ModTime != b.ModTime, "source time")
		add(a.SourceSize != b.SourceSize, "source size")
		add(a.SourceHash != b.SourceHash, "source hash")
	}
	return strings.Join(parts, ", ")
}
