// Package cartridge reads the magic number and opcodes of a Python interpreter
// from its source tree.
//
// The tables of package versions are generated with it, and it lets pycparse
// read the files of a fork that has its own magic and shuffled opcodes without
// being rebuilt. Nothing in the tree is executed.
package cartridge

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strconv"

	"github.com/pycparse/pycparse/versions"
)

// Load returns the release of the interpreter whose sources are in dir.
func Load(dir string) (*versions.Release, error) {
	facts, err := Read(dir)
	if err != nil {
		return nil, err
	}
	return facts.Release(), nil
}

// Read returns the facts of the interpreter in dir: a source tree of CPython or
// PyPy, or the prefix where CPython is installed with its headers.
func Read(dir string) (*versions.Facts, error) {
	t, err := open(dir)
	if err != nil {
		return nil, err
	}
	facts := &versions.Facts{Implementation: versions.CPython}
	steps := []func(*versions.Facts) error{t.version, t.magic, t.opcodes}
	if t.pypyCode() != "" {
		facts.Implementation = versions.PyPy
		steps = []func(*versions.Facts) error{t.pypyVersion, t.pypyMagic, t.pypyOpcodes}
	}
	for _, step := range steps {
		if err := errors.Join(step(facts), t.err); err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
	}
	return facts, nil
}

// tree is a folder of sources. It keeps the first error other than a missing
// file, since which files exist depends on the release.
type tree struct {
	files fs.FS
	err   error
}

func open(dir string) (*tree, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	return &tree{files: os.DirFS(dir)}, nil
}

// text returns the first file that matches one of the patterns, or "".
func (t *tree) text(patterns ...string) string {
	for _, pattern := range patterns {
		names, _ := fs.Glob(t.files, pattern) // only a malformed pattern is an error
		if len(names) == 0 {
			continue
		}
		data, err := fs.ReadFile(t.files, names[0])
		if t.err == nil {
			t.err = err
		}
		return string(data)
	}
	return ""
}

// header returns a C header, from a source tree or an installation.
func (t *tree) header(name string) string { return t.text("Include/"+name, "include/python*/"+name) }

// library returns a module of the standard library, from a source tree or an installation.
func (t *tree) library(name string) string { return t.text("Lib/"+name, "lib/python*/"+name) }

// find returns the groups of the pattern's first match, or nil.
// Patterns are compiled where they are used, to keep start-up free.
func find(pattern, text string) []string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
		return match[1:]
	}
	return nil
}

// findAll returns each match of the pattern: the whole, then its groups.
func findAll(pattern, text string) [][]string {
	return regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
}

// literal matches an integer in C or Python.
const literal = `(0[xX][0-9a-fA-F]+|\d+)`

// number returns the value of a matched literal, or the largest int32 if it is beyond that.
func number(text string) int {
	n, _ := strconv.ParseInt(text, 0, 32)
	return int(n)
}

// withoutComments blanks the comments of C source, where a fork may keep the stock definitions.
func withoutComments(source string) string {
	return regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`).ReplaceAllString(source, " ")
}
