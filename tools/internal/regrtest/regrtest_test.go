//go:build unix

package regrtest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pycparse/pycparse/tools/pythontest"
)

const sample = `
import os, time, unittest
MODE = os.environ.get("MODE")
class T(unittest.TestCase):
    def test_a(self): self.assertNotEqual(MODE, "wrong")
    def test_b(self):
        if MODE == "crash": os.kill(os.getpid(), 9)
        if MODE == "hang": time.sleep(60)
    def test_c(self): pass
    def test_d(self): self.fail("on stock too")
`

func TestDifferences(t *testing.T) {
	pythontest.Each(t, []string{"2.7", "3.13"}, func(t *testing.T, p pythontest.Python) {
		t.Parallel()
		s := Suite{Python: p, Tests: t.TempDir(), Timeout: time.Minute}
		for name, text := range map[string]string{"__init__.py": "", "support.py": "", "test_sample.py": sample, "test_socket.py": ""} {
			if err := os.WriteFile(filepath.Join(s.Tests, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		modules := s.Modules()
		if !slices.Equal(modules, []string{"test_sample"}) {
			t.Fatalf("Modules = %v", modules)
		}
		stock, err := s.Run(modules)
		if err != nil || stock[0].Passed() != 3 || stock[0].Fault != "" {
			t.Fatalf("stock run: %+v, %v", stock, err)
		}
		for mode, want := range map[string]string{
			"wrong": "test.test_sample.T.test_a: failed",
			"crash": "test_sample: crash in test.test_sample.T.test_b: signal: killed",
			"hang":  "test_sample: hang in ",
		} {
			changed := s
			changed.Env = []string{"MODE=" + mode}
			if mode == "hang" {
				changed.Timeout = time.Second
			}
			got, err := changed.Run(modules)
			d := Compare(stock, got)
			if err != nil || len(d) != 1 || !strings.HasPrefix(d[0].Name+": "+d[0].What, want) {
				t.Errorf("%s: %+v, %v; want %s", mode, d, err, want)
			}
		}
	})
}

func TestList(t *testing.T) {
	list := ParseList("# comment\nFirst\n    a b*\r\n\nSecond\n\tc\n")
	for name, want := range map[string]string{"a": "First", "b.x": "First", "c": "Second", "comment": ""} {
		if got := list.Reason(name); got != want {
			t.Errorf("Reason(%q) = %q; want %q", name, got, want)
		}
	}
}
