package pycache

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/pythontest"
	"github.com/pycparse/pycparse/versions"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// TestBuildsAgreeAndStayCaches compiles one source at two times, as two builds would.
func TestBuildsAgreeAndStayCaches(t *testing.T) {
	pythontest.Each(t, pythontest.Versions(), func(t *testing.T, python pythontest.Python) {
		t.Chdir(t.TempDir())
		must(t, os.WriteFile("m.py", []byte("print('a' in {'a', 'b', 'c'})\n"), 0o644))
		hashes := versions.Must(python.Version).Header == versions.HeaderFlags
		var builds [2][]byte
		for i := range builds {
			must(t, os.Chtimes("m.py", time.Time{}, time.Unix(1e9+int64(i), 0)))
			pythontest.Output(t, python, "-m", "py_compile", "m.py")
			caches, _ := filepath.Glob("__pycache__/*.pyc")
			path := append(caches, "m.pyc")[0]
			f, err := parser.ReadFile(path)
			must(t, err)
			var done bool
			if f.Header, done = HashHeader(f, path); done != hashes {
				t.Fatalf("hashed: %v, want %v", done, hashes)
			}
			builds[i], err = f.Canonical()
			must(t, err)
			must(t, os.WriteFile(path, builds[i], 0o644))
			if out, _ := python.Command("-v", "-c", "import m").CombinedOutput(); !bytes.Contains(out, []byte(path+" matches ")) {
				t.Errorf("Python does not take %s for the cache of its source", path)
			}
		}
		if hashes && !bytes.Equal(builds[0], builds[1]) {
			t.Error("the builds differ")
		}
	})
}

func TestAStaleFileStaysStale(t *testing.T) {
	python := pythontest.Find(t, "3.13")
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("m.py", []byte("x = 1\n"), 0o644))
	pythontest.Output(t, python, "-m", "compileall", "-b", "m.py")
	must(t, os.Chtimes("m.py", time.Time{}, time.Unix(1e9, 0)))
	f, err := parser.ReadFile("m.pyc")
	must(t, err)
	if header, done := HashHeader(f, "m.pyc"); done || header != f.Header {
		t.Errorf("the header became %+v", header)
	}
}
