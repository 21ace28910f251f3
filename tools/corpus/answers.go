package main

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/tools/internal/pyctree"
	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/versions"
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
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", p, err, out)
	}
	return nil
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

// speller writes aspects in marshal's protocol 0. It does not use package parser,
// which is what is being tested.
type speller struct {
	release *versions.Release
	slowly  bool
	data    []byte
}

func (s *speller) tag(tag byte, n int) {
	s.data = binary.LittleEndian.AppendUint32(append(s.data, tag), uint32(n))
}

func (s *speller) none()            { s.data = append(s.data, 'N') }
func (s *speller) tuple(length int) { s.tag('(', length) }

func (s *speller) ints(numbers ...int) {
	for _, n := range numbers {
		s.tag('i', n)
	}
}

func (s *speller) intOrNone(n int, present bool) {
	if present {
		s.ints(n)
	} else {
		s.none()
	}
}

func (s *speller) text(tag byte, text string) {
	s.tag(tag, len(text))
	s.data = append(s.data, text...)
}

func (s *speller) bytes(text string) { s.text('s', text) }

// str writes the type of that name, which is bytes in Python 2.
func (s *speller) str(text string) {
	if s.release.Has(versions.UnicodeText) {
		s.text('u', text)
	} else {
		s.bytes(text)
	}
}

// list starts a list, and returns the function to call for each of its items.
func (s *speller) list() (item func()) {
	s.tag('[', 0)
	at := len(s.data) - 4
	return func() { binary.LittleEndian.PutUint32(s.data[at:], binary.LittleEndian.Uint32(s.data[at:])+1) }
}

func (s *speller) constant(v code.Value) {
	kind := func(name string, parts int) {
		s.tag('[', 1+parts)
		s.bytes(name)
	}
	number := func(z complex128) {
		kind(v.Type(), 1)
		le := binary.LittleEndian
		s.bytes(string(le.AppendUint64(le.AppendUint64(nil, math.Float64bits(real(z))), math.Float64bits(imag(z)))))
	}
	switch v := v.(type) {
	case code.Str:
		s.text('u', string(v))
	case code.Bytes:
		s.bytes(string(v))
	case code.Tuple:
		s.tuple(len(v))
		for _, item := range v {
			s.constant(item)
		}
	case code.FrozenSet:
		sums := make([]int, len(v))
		for i, item := range v {
			each := speller{release: s.release}
			each.constant(item)
			sums[i] = int(crc32.ChecksumIEEE(each.data) >> 1)
		}
		slices.Sort(sums)
		kind(v.Type(), len(sums))
		s.ints(sums...)
	case *code.Slice:
		kind(v.Type(), 1)
		s.constant(code.Tuple{v.Start, v.Stop, v.Step})
	case code.Float:
		number(complex(v, 0))
	case code.Complex:
		number(complex128(v))
	case code.Bool:
		kind(v.Type(), 1)
		s.bytes(map[code.Bool]string{false: "0", true: "1"}[v])
	case code.Int:
		kind(v.Type(), 1)
		s.bytes(strconv.FormatInt(int64(v), 16))
	case code.Long:
		kind(map[bool]string{false: "int", true: "long"}[s.release.Has(versions.LongType)], 1)
		s.bytes(v.Text(16))
	default:
		if v == code.None {
			s.none()
		} else {
			kind(v.Type(), 0)
		}
	}
}
