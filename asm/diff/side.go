package diff

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/code"
)

// A side is one of the two files, and the text of the code object of it that was last printed.
type side struct {
	*asm.Blocks
	text    []byte
	lines   []string // point into text, so nothing may keep one past the next print
	blanked []string // see blankLabels
}

// print sets the text to that of a code object, which may be nil.
func (s *side) print(c *code.Code, detail asm.Detail) (err error) {
	if s.lines = s.lines[:0]; c == nil {
		return nil
	}
	if s.text, err = s.Append(s.text[:0], c, detail); err != nil {
		return err
	}
	for line := range strings.Lines(unsafe.String(unsafe.SliceData(s.text), len(s.text))) {
		s.lines = append(s.lines, line[:len(line)-1])
	}
	if detail == asm.Bare && slices.Contains(c.Names, classLine) {
		if i := slices.IndexFunc(s.lines, storesClassLine); i > 0 && isNumberLoad(s.lines[i-1]) {
			s.lines[i-1] = "    # loads the line of the class"
		}
	}
	return nil
}

// classLine is where a class body stores its own line number, from Python 3.13.
const classLine = "__firstlineno__"

func storesClassLine(line string) bool {
	return strings.HasSuffix(line, classLine) && slices.Equal(strings.Fields(line), []string{"STORE_NAME", classLine})
}

func isNumberLoad(line string) bool {
	words := strings.Fields(line)
	return len(words) == 2 && (words[0] == "LOAD_CONST" || words[0] == "LOAD_SMALL_INT") && strings.Trim(words[1], "0123456789") == ""
}

// own returns what a code object has of its own: not its file's name, and of its children only their ids.
func (s *side) own(c *code.Code) *code.Code {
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
