package main

import (
	_ "embed"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/tools/internal/pyctree"
	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/tool"
)

//go:embed answers.py
var answersScript string

// answers returns the interpreter's line for each file; see answers.py.
func answers(p pythons.Python, paths []string, stride int) ([]string, error) {
	stamp, err := os.Stat(paths[0]) // a new tree needs new answers
	if err != nil {
		return nil, err
	}
	dir := pythons.CacheDir("corpus-answers", p.String())
	recipe := fmt.Sprint(answersScript, stride, len(paths), stamp.ModTime().UnixNano())
	err = pyctree.Cached(p, dir, recipe, func(temp string) error { return ask(p, paths, stride, temp) })
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(dir, answersFile))
	lines := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
	if err == nil && len(lines) != len(paths) {
		err = fmt.Errorf("%s answered for %d of %d files", p, len(lines), len(paths))
	}
	return lines, err
}

const answersFile = "answers"

// ask has the interpreter write its answers into dir.
func ask(p pythons.Python, paths []string, stride int, dir string) error {
	cmd := p.Command("-B", "-W", "ignore", "-c", answersScript, strconv.Itoa(stride), filepath.Join(dir, answersFile))
	cmd.Stdin = strings.NewReader(strings.Join(paths, "\n"))
	_, err := tool.Output(cmd)
	return err
}

// aspects mirrors the function of that name in answers.py.
var aspects = []struct {
	name  string
	write func(*speller, *code.Code)
}{
	{"fields", (*speller).fields},
	{"raw tables", (*speller).tables},
	{"constants", func(s *speller, c *code.Code) { s.constant(code.Tuple(c.Consts)) }},
	{"instructions", (*speller).instructions},
	{"line starts", (*speller).lineStarts},
	{"positions", (*speller).positions},
	{"exception entries", (*speller).exceptions},
	{"resolved arguments", (*speller).resolved},
}

// compare returns how a module differs from the interpreter's answer for it, or nil.
func compare(module *code.Code, answer string, slowly bool) error {
	codes, want := everyCode(nil, module), strings.Fields(answer)
	if len(codes) != len(want) {
		return fmt.Errorf("%d code objects, but the interpreter has %d", len(codes), len(want))
	}
	s := speller{release: module.Release, slowly: slowly}
	for i, c := range codes {
		for k, aspect := range aspects {
			s.data = s.data[:0]
			aspect.write(&s, c)
			if sum, _ := strconv.ParseUint(want[i][8*k:8*k+8], 16, 32); uint32(sum) != crc32.ChecksumIEEE(s.data) {
				return fmt.Errorf("the %s of %s (line %d) differ from the interpreter's", aspect.name, c.Name, c.FirstLine)
			}
		}
	}
	return nil
}

// everyCode is like [code.Code.Walk], but repeats a shared code object.
func everyCode(found []*code.Code, c *code.Code) []*code.Code {
	found = append(found, c)
	for child := range c.Children() {
		found = everyCode(found, child)
	}
	return found
}
