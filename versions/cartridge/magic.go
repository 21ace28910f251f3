package cartridge

import (
	"errors"
	"fmt"

	"github.com/pycparse/pycparse/versions"
)

func (t *tree) version(facts *versions.Facts) error {
	const parts = `((\d+)\.(\d+)[\w.+]*)`
	match := find(`#\s*define\s+(?:PY_VERSION|PATCHLEVEL)\s+"`+parts, t.header("patchlevel.h")+t.text("Python/patchlevel.h"))
	if match == nil { // 1.0 kept it elsewhere
		match = find(`#define\s+VERSION\s+"((\d+)\.(\d+))`, t.text("Modules/version.c"))
	}
	if match == nil {
		return errors.New("not a Python source tree: no version in Include/patchlevel.h")
	}
	facts.Source, facts.Major, facts.Minor = match[0], number(match[1]), number(match[2])
	return nil
}

// magicSources returns the files that have held the magic number and its history, newest home first.
func (t *tree) magicSources() []string {
	return []string{
		t.header("internal/pycore_magic_number.h"),
		t.library("importlib/_bootstrap_external.py"),
		t.library("importlib/_bootstrap.py"),
		t.text("Python/import.c"),
	}
}

func (t *tree) magic(facts *versions.Facts) error {
	const definition = `(?m)^(?:#\s*define\s+(?:PYC_MAGIC_NUMBER|MAGIC)\s+|(?:MAGIC_NUMBER|_RAW_MAGIC_NUMBER|_MAGIC_BYTES)\s*=\s*)\(?\s*` + literal
	for _, source := range t.magicSources() {
		match := find(definition, source)
		if match == nil {
			continue
		}
		n := number(match[0])
		if n > 0xffff { // before 1.3, the whole word
			facts.Magic = versions.Magic(n)
			return nil
		}
		// From 3.0 to 3.1, the interpreter adds one to the number, as 2.x did under -U.
		if facts.Major == 3 && find(`pyc_magic\s*=\s*MAGIC\s*\+\s*1`, source) != nil {
			n++
		}
		facts.Magic = versions.MagicOf(uint16(n))
		return nil
	}
	return errors.New("no magic number in Include/internal/pycore_magic_number.h, Lib/importlib or Python/import.c")
}

// A Change is an entry of the list of magic numbers that CPython keeps in a comment.
type Change struct {
	Number       int
	Major, Minor int
	// Version is the first one with this magic, such as "3.8a1".
	Version string
}

// History returns the magic numbers that the CPython tree in dir lists, oldest first.
func History(dir string) ([]Change, error) {
	t, err := open(dir)
	if err != nil {
		return nil, err
	}
	for _, source := range t.magicSources() {
		var changes []Change
		last := Change{}
		for _, m := range findAll(`(?m)^#?\s+(?:Python ((\d)\.(\d+)[\w.]*|3000):?\s+|\s{12,})(\d{4,5})(?:\s|$)`, source) {
			switch m[1] {
			case "": // it goes on from the line above
			case "3000":
				last = Change{Major: 3, Version: "3.0a0"}
			default:
				last = Change{Major: number(m[2]), Minor: number(m[3]), Version: m[1]}
			}
			last.Number = number(m[4])
			changes = append(changes, last)
		}
		if changes != nil {
			return changes, t.err
		}
	}
	return nil, fmt.Errorf("%s: no history of magic numbers", dir)
}
