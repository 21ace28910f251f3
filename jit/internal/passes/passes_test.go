package passes

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/ir/testdata/irtest"
)

var update = flag.Bool("update", false, "rewrite the second halves of the files in testdata")

func runAll(f *ir.Func) {
	for _, pass := range All {
		pass.Run(f)
	}
}

// A golden file holds a function, a line "== name" that names a pass or "all", and the function after it.
func TestGolden(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.ir")
	if len(paths) == 0 {
		t.Fatal("no golden files")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			before, rest, _ := strings.Cut(string(bytes.ReplaceAll(text, []byte("\r"), nil)), "== ")
			name, want, _ := strings.Cut(rest, "\n")
			got := after(t, name, before)
			if *update {
				if err := os.WriteFile(path, []byte(before+"== "+name+"\n"+got), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if got != want {
				t.Errorf("got\n%swant\n%s", got, want)
			}
		})
	}
}

func after(t *testing.T, name, text string) string {
	f, err := ir.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	known := append(All[:], Pass{"all", runAll})
	i := slices.IndexFunc(known, func(p Pass) bool { return p.Name == name })
	if i < 0 {
		t.Fatalf("no pass is named %q", name)
	}
	known[i].Run(f)
	if err := f.Verify(); err != nil {
		t.Fatal(err)
	}
	return f.String()
}

func TestEachPassKeepsMeaning(t *testing.T) {
	for seed := range 150 {
		source := irtest.NewSource(seed)
		f, _ := source.Function(60, 0)
		params := source.Params()
		want := irtest.Run(f, 0, params)
		for _, pass := range All {
			pass.Run(f)
			if err := f.Verify(); err != nil {
				t.Fatalf("seed %d, after %s: %v", seed, pass.Name, err)
			}
			if got := irtest.Run(f, 0, params); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d, after %s:\n got %x\nwant %x\n%s", seed, pass.Name, got, want, f)
			}
		}
	}
}

func BenchmarkAll(b *testing.B) { irtest.Benchmark(b, nil, runAll) }
