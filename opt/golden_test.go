package opt_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/opt"
)

var update = flag.Bool("update", false, "rewrite what the golden files expect")

// TestGolden runs the passes that each file in testdata names on its assembly text "before", and expects "after".
func TestGolden(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	tested := map[string]bool{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		_, call, _ := strings.Cut(strings.TrimSpace(string(archive.Comment)), "passes: ")
		names, whole := strings.CutSuffix(call, " --whole-program")
		file, err := asm.Assemble(archive.Files[0].Data)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		before := listing(t, file.Code, asm.WithLines)
		result := optimize(t, file.Code, opt.Options{WholeProgram: whole, Passes: strings.Split(names, ",")})
		for name := range result.Changes {
			tested[name] = true
		}
		if listing(t, file.Code, asm.WithLines) != before {
			t.Errorf("%s: the input was changed", path)
		}
		got := listing(t, result.Code, asm.WithLines)
		if *update {
			archive.Files[0].Data, archive.Files[1].Data = []byte(before), []byte(got)
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if want := string(archive.Files[1].Data); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", path, got, want)
		}
	}
	for _, p := range opt.Passes() {
		if !tested[p.Name] {
			t.Errorf("no golden file shows the pass %s at work", p.Name)
		}
	}
}
