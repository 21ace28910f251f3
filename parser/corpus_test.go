package parser_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
)

// checkRoundTrip checks all that must hold for any file that parses.
func checkRoundTrip(t testing.TB, name string, data []byte, file *parser.File) {
	t.Helper()
	if written, err := file.Bytes(); err != nil || !bytes.Equal(written, data) {
		t.Errorf("%s does not write back: %v", name, err)
	}
	canonical, err := file.Canonical()
	if err != nil {
		t.Errorf("%s: %v", name, err)
		return
	}
	again, err := parser.ParseAs(canonical, file.Release)
	if err != nil || !code.Equal(again.Code, file.Code) {
		t.Errorf("%s: the canonical form is other code: %v", name, err)
		return
	}
	if twice, err := again.Canonical(); err != nil || !bytes.Equal(twice, canonical) {
		t.Errorf("%s: the canonical form is not stable: %v", name, err)
	}
}

func TestFixturesRoundTrip(t *testing.T) {
	var reader parser.Reader
	for _, f := range fixtures.All() {
		file, err := parser.Parse(f.Data)
		if err != nil || file.Release.Name != f.Release {
			t.Fatalf("%v: %v", f, err)
		}
		checkRoundTrip(t, f.String(), f.Data, file)
		if recycled, err := reader.Parse(f.Data, nil); err != nil || !code.Equal(recycled.Code, file.Code) {
			t.Errorf("%v: a Reader gives other code: %v", f, err)
		}
	}
}

// TestFolderRoundTrip checks every compiled file under $PYCPARSE_FILES.
func TestFolderRoundTrip(t *testing.T) {
	count := 0
	eachFile(t, func(name string, data []byte) {
		file, err := parser.Parse(data)
		if errors.Is(err, parser.ErrUnknownMagic) && strings.Contains(err.Error(), "the file is from") {
			return
		} else if err != nil {
			t.Errorf("%s: %v", name, err)
			return
		}
		checkRoundTrip(t, name, data, file)
		count++
	})
	t.Log(count, "files")
}

func eachFile(t testing.TB, visit func(name string, data []byte)) {
	root := os.Getenv("PYCPARSE_FILES")
	if root == "" {
		t.Skip("PYCPARSE_FILES names no folder")
	}
	err := filepath.WalkDir(root, func(name string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(name); err != nil || ext != ".pyc" && ext != ".pyo" {
			return err
		}
		data, err := os.ReadFile(name)
		if err == nil {
			visit(name, data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// BenchmarkFolder times each way in and out over the files under $PYCPARSE_FILES.
func BenchmarkFolder(b *testing.B) {
	var files []*parser.File
	var contents [][]byte
	size := 0
	eachFile(b, func(_ string, data []byte) {
		if file, err := parser.Parse(data); err == nil {
			files, contents, size = append(files, file), append(contents, data), size+len(data)
		}
	})
	var reader parser.Reader
	run := func(name string, each func(i int) (any, error)) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				for i := range files {
					if _, err := each(i); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
	var buffer []byte
	run("Reader", func(i int) (any, error) {
		buffer = append(buffer[:0], contents[i]...) // as reading the file would
		return reader.Parse(buffer, nil)
	})
	run("Parse", func(i int) (any, error) { return parser.Parse(contents[i]) })
	run("Bytes", func(i int) (any, error) { return files[i].Bytes() })
	run("Canonical", func(i int) (any, error) { return files[i].Canonical() })
}
