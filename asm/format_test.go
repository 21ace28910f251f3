package asm_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/pythontest"
)

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func samples(t testing.TB) []string {
	t.Helper()
	paths, _ := filepath.Glob("testdata/format1/*.pyasm")
	if len(paths) < 3 {
		t.Fatalf("only the samples %v", paths)
	}
	return paths
}

// run returns what a file prints on the interpreter that it is for.
func run(t *testing.T, f *parser.File) string {
	t.Helper()
	python := pythontest.Find(t, f.Release.Name)
	path := filepath.Join(t.TempDir(), "program.pyc")
	data, err := f.Bytes()
	if err := errors.Join(err, os.WriteFile(path, data, 0o644)); err != nil {
		t.Fatal(err)
	}
	return string(pythontest.Output(t, python, path))
}

func TestFormat1AlwaysAssembles(t *testing.T) {
	for _, path := range samples(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text := string(read(t, path))
			got, want := assemble(t, text), parse(t, read(t, strings.TrimSuffix(path, "asm")+"c"))
			if got.Header.Magic = want.Header.Magic; !code.Equal(got.Code, want.Code) || got.Header != want.Header || !bytes.Equal(got.Trailing, want.Trailing) {
				t.Fatalf("it now assembles to:\n%s", textOf(t, got, asm.Exact))
			}
			checkRoundTrip(t, got)
			var printed strings.Builder
			for _, match := range regexp.MustCompile(`(?m)^#> (.*\n)`).FindAllStringSubmatch(text, -1) {
				printed.WriteString(match[1])
			}
			if out := run(t, got); out != printed.String() {
				t.Errorf("it prints:\n%swant:\n%s", out, &printed)
			}
		})
	}
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	clean := string(read(t, "testdata/format1/py27.pyasm"))
	utf16 := []byte{0xff, 0xfe}
	for _, c := range []byte(clean) {
		utf16 = append(utf16, c, 0)
	}
	want := assemble(t, clean).Code
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"byte order mark": "\ufeff" + clean,
		"UTF-16":          string(utf16),
		"tabs":            strings.ReplaceAll(clean, "    ", "\t"),
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"blank lines":     strings.ReplaceAll(clean, "\n", " \n\n"),
		"no last newline": strings.TrimSpace(clean),
		"other case":      strings.NewReplacer("PRINT_ITEM", "print_item", ".line", ".LINE", ".code", ".Code").Replace(clean),
	} {
		if !code.Equal(assemble(t, text).Code, want) {
			t.Errorf("%s: the code differs", name)
		}
	}
}

// FuzzAssemble checks that any text is refused in a place, or gives a file that can be written and read.
func FuzzAssemble(f *testing.F) {
	for _, path := range samples(f) {
		f.Add(read(f, path), true)
	}
	f.Add([]byte(".python 3.14\n.code f(a)\nRESUME 0\nLOAD_CONST slice(1,floatbits(1),-nan)\nRETURN_VALUE"), false)
	f.Add([]byte(".python 3.8\n.code f\nL:\nLOAD_CONST 1\nJUMP_ABSOLUTE L"), false)
	f.Fuzz(func(t *testing.T, text []byte, verify bool) {
		file, err := asm.Assembler{SkipVerify: !verify}.Assemble(text)
		if err != nil {
			return
		}
		data, err := file.Bytes()
		if err != nil {
			return // a constant that the release's marshal lacks
		}
		written := parse(t, data)
		if verify && !code.Equal(written.Code, file.Code) {
			t.Fatal("the file holds other code than was assembled")
		}
		checkRoundTrip(t, written)
	})
}
