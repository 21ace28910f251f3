// Package diff compares compiled files by meaning, code object by code object,
// and shows what differs as a unified diff of their assembly text.
package diff

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/asm/internal/literal"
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
	c := comparison{Options: options}
	if a.Release.Name != b.Release.Name {
		c.Hunks = appendHunks(c.Hunks, "", []string{".python " + a.Release.Name}, []string{".python " + b.Release.Name}, 0)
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
	return c.Result, err
}

type comparison struct {
	Options
	Result
	sides [2]side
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

// A side is one of the two files.
type side struct{ *asm.Blocks }

// lines returns the text of a code object, which may be nil.
func (s side) lines(c *code.Code, detail asm.Detail) ([]string, error) {
	if c == nil {
		return nil, nil
	}
	text, err := s.Append(make([]byte, 0, 8*len(c.Bytecode)), c, detail)
	lines := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
	if detail == asm.Bare && slices.Contains(c.Names, classLine) {
		stores := func(line string) bool { return slices.Equal(strings.Fields(line), []string{"STORE_NAME", classLine}) }
		if i := slices.IndexFunc(lines, stores); i > 0 && isNumberLoad(lines[i-1]) {
			lines[i-1] = "    # loads the line of the class"
		}
	}
	return lines, err
}

// classLine is where a class body stores its own line number, from Python 3.13.
const classLine = "__firstlineno__"

func isNumberLoad(line string) bool {
	words := strings.Fields(line)
	return len(words) == 2 && (words[0] == "LOAD_CONST" || words[0] == "LOAD_SMALL_INT") && strings.Trim(words[1], "0123456789") == ""
}

// own returns what a code object has of its own: not its file's name, and of its children only their ids.
func (s side) own(c *code.Code) *code.Code {
	own := *c
	if own.Consts = slices.Clone(c.Consts); c.Filename == s.All[0].Filename {
		own.Filename = ""
	}
	for i, v := range own.Consts {
		if child, ok := v.(*code.Code); ok {
			own.Consts[i] = &code.Code{Name: s.ID(child)}
		}
	}
	return &own
}

// A change is a code object that differs, or that one side lacks.
type change struct {
	id     string
	code   [2]*code.Code
	detail asm.Detail // the least that shows a difference
	lines  [2][]string
	moved  bool // it differs only in its first line
}

var detailNames = [...]string{asm.WithLines: "line numbers", asm.WithColumns: "columns", asm.Exact: "layout"}

func (c *comparison) code(a, b *code.Code) error {
	for i, root := range []*code.Code{a, b} {
		c.sides[i].Blocks = asm.NewBlocks(root)
		c.sides[i].SortSets = true
	}
	if a.Filename != b.Filename && c.IgnoreFilename {
		c.Besides = append(c.Besides, "file name")
	} else if a.Filename != b.Filename {
		c.Hunks = appendHunks(c.Hunks, "", fileLine(a), fileLine(b), 0)
	}
	changes, err := c.changes()
	if err != nil {
		return err
	}
	var counts [asm.Exact + 1]int
	shown := asm.Exact + 1
	for _, change := range changes {
		counts[change.detail]++
		if positions := change.detail == asm.WithLines || change.detail == asm.WithColumns; !positions || !c.IgnoreLines {
			shown = min(shown, change.detail)
		}
	}
	for _, change := range changes {
		if change.detail == shown {
			if err := c.show(change); err != nil {
				return err
			}
		}
	}
	for detail, n := range counts {
		if n > 0 && asm.Detail(detail) != shown {
			c.Besides = append(c.Besides, fmt.Sprintf("%s (%d of %d code objects)", detailNames[detail], n, len(c.sides[0].All)))
		}
	}
	return nil
}

func fileLine(c *code.Code) []string {
	w := literal.Writer{Release: c.Release, Text: []byte(".file ")}
	w.Value(literal.Text(c.Filename, c.Release))
	return []string{string(w.Text)}
}

// changes pairs the code objects by id, and returns the pairs that differ.
func (c *comparison) changes() ([]change, error) {
	var changes []change
	for i, s := range c.sides {
		for k := 0; k < len(s.All); k++ { //nolint:intrange // printing may find more
			pair := change{id: s.ID(s.All[k])}
			pair.code[i], pair.code[1-i] = s.All[k], c.sides[1-i].Find(pair.id)
			if i == 1 && pair.code[0] != nil {
				continue
			}
			differs, err := c.classify(&pair)
			if err != nil {
				return nil, err
			}
			if differs {
				changes = append(changes, pair)
			}
		}
	}
	return changes, nil
}

// classify sets the detail of a change, and prints as little as it can to find it.
func (c *comparison) classify(pair *change) (differs bool, err error) {
	if pair.code[0] == nil || pair.code[1] == nil {
		return true, nil
	}
	a, b := c.sides[0].own(pair.code[0]), c.sides[1].own(pair.code[1])
	if code.Equal(a, b) {
		return false, nil
	}
	if a.FirstLine = b.FirstLine; code.Equal(a, b) {
		pair.detail, pair.moved = asm.WithLines, true
		return true, nil
	}
	if a.LineTable = b.LineTable; code.Equal(a, b) {
		pair.detail = asm.WithLines
		if c.IgnoreLines {
			return true, nil
		}
	}
	for ; pair.detail <= asm.Exact; pair.detail++ {
		if err := c.print(pair); err != nil || !slices.Equal(pair.lines[0], pair.lines[1]) {
			return true, err
		}
		if pair.detail == asm.Bare && c.IgnoreLines && !slices.Contains(a.Names, classLine) {
			pair.detail = asm.WithColumns // the lines must not hide a difference in layout
		}
	}
	return false, nil
}

func (c *comparison) print(pair *change) (err error) {
	for i, s := range c.sides {
		if pair.lines[i], err = s.lines(pair.code[i], pair.detail); err != nil {
			return err
		}
	}
	return nil
}

const contextLines = 3

func (c *comparison) show(pair change) error {
	switch {
	case pair.moved:
		for i, each := range pair.code {
			pair.lines[i] = []string{fmt.Sprint(".firstline ", each.FirstLine)}
		}
	case pair.lines[0] == nil:
		if err := c.print(&pair); err != nil {
			return err
		}
	case pair.detail == asm.Bare:
		alignLabels(pair.lines, pair.code)
	}
	w := literal.Writer{Release: c.sides[0].All[0].Release}
	w.Name(pair.id)
	if c.Hunks = appendHunks(c.Hunks, string(w.Text), pair.lines[0], pair.lines[1], contextLines); len(c.Hunks) > literal.MaxText {
		return literal.ErrTooLong
	}
	return nil
}
