package cartridge_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/pythontest"
	"github.com/pycparse/pycparse/versions"
	"github.com/pycparse/pycparse/versions/cartridge"
)

func writeTree(t *testing.T, files map[string]string) string {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

// shuffle moves every opcode but 0, also across HAVE_ARGUMENT.
func shuffle(number uint8) uint8 { return number * 37 }

// fork returns the files of a tree like stock's, with magic 7777 and shuffled opcodes.
func fork(stock *versions.Release) map[string]string {
	var header, caches strings.Builder
	header.WriteString("/* stock:\n#define POP_TOP 1\n*/\n#define HAVE_ARGUMENT 90\n")
	for op := range stock.Opcodes() {
		if !strings.Contains(op.Name, "+") { // the slices of 2.7 cannot move apart
			fmt.Fprintf(&header, "#define %s\t0x%x /* moved */\n", op.Name, shuffle(op.Number))
		}
		if op.Caches > 0 {
			fmt.Fprintf(&caches, "    %q: {\n        \"counter\": 1,\n        \"rest\": %d,\n    },\n", op.Name, op.Caches-1)
		}
	}
	return map[string]string{
		"Include/patchlevel.h":                 fmt.Sprintf("#define PY_VERSION \"%s.1+\"\n", stock.Name),
		"Include/opcode.h":                     header.String(),
		"Lib/opcode.py":                        "_cache_format = {\n" + caches.String() + "}\n",
		"Lib/importlib/_bootstrap_external.py": "MAGIC_NUMBER = (7777).to_bytes(2, 'little') + b'\\r\\n'\n",
	}
}

func TestReadsTheFilesOfAFork(t *testing.T) {
	for _, name := range []string{"2.7", "3.8", "3.12", "3.15"} {
		for _, newline := range []string{"\n", "\r\n"} {
			files := fork(versions.Must(name))
			for path, text := range files {
				files[path] = strings.ReplaceAll(text, "\n", newline)
			}
			release, err := cartridge.Load(writeTree(t, files))
			if err != nil || release.Magic != versions.MagicOf(7777) {
				t.Fatalf("%s: %v, %v", name, release, err)
			}
			file, err := parser.Parse(fixtures.Read(name, "control"))
			if err != nil {
				t.Fatal(err)
			}
			want := opnames(file.Code)
			for c := range file.Code.Walk() {
				for _, in := range slices.Collect(c.Instructions()) {
					c.Bytecode[in.Offset] = shuffle(in.Op.Number)
				}
			}
			data, err := file.Bytes()
			if err != nil {
				t.Fatal(err)
			}
			if file, err = parser.ParseAs(append(release.Magic.Append(nil), data[4:]...), release); err != nil {
				t.Fatal(err)
			}
			if err := verify.Check(file.Code); err != nil || !slices.Equal(opnames(file.Code), want) {
				t.Errorf("%s: %v\ngot  %v\nwant %v", name, err, opnames(file.Code), want)
			}
		}
	}
}

func opnames(module *code.Code) (names []string) {
	for c := range module.Walk() {
		for in := range c.Instructions() {
			names = append(names, in.Op.Name)
		}
	}
	return names
}

func TestErrorsNameTheCause(t *testing.T) {
	for want, edit := range map[string]func(map[string]string){
		"no version":      func(files map[string]string) { delete(files, "Include/patchlevel.h") },
		"no magic number": func(files map[string]string) { delete(files, "Lib/importlib/_bootstrap_external.py") },
		"no opcodes":      func(files map[string]string) { delete(files, "Include/opcode.h") },
		"inline caches":   func(files map[string]string) { delete(files, "Lib/opcode.py") },
		"both opcode 37":  func(files map[string]string) { files["Include/opcode.h"] += "#define EXTRA 37\n" },
	} {
		files := fork(versions.Must("3.12"))
		edit(files)
		dir := writeTree(t, files)
		if _, err := cartridge.Load(dir); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), dir) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReadsANewerSeries(t *testing.T) {
	files := fork(versions.Must("3.15"))
	files["Include/patchlevel.h"] = `#define PY_VERSION "3.30.0a1"`
	files["Include/opcode.h"] += "#define BRAND_NEW " + fmt.Sprint(shuffle(200)) + "\n"
	r, err := cartridge.Load(writeTree(t, files))
	if err != nil || r.Caveat == "" || !r.Has(versions.ExceptionTable) || r.OpNamed("BRAND_NEW").Meaning != versions.Unknown {
		t.Fatalf("got %v, %v", r, err)
	}
}

// From 3.3 on, an installation has all that the reader needs.
func TestInstalledInterpretersGiveTheCommittedFacts(t *testing.T) {
	pythontest.Each(t, pythontest.Versions()[1:], func(t *testing.T, p pythontest.Python) {
		facts, err := cartridge.Read(p.Prefix)
		if err != nil {
			t.Fatal(err)
		}
		stock := versions.Stock()
		want := stock[slices.IndexFunc(stock, func(f versions.Facts) bool { return f.Name() == p.Version })]
		if facts.Magic != want.Magic || !slices.Equal(facts.Opcodes, want.Opcodes) {
			t.Errorf("got %v, want %v", facts, want)
		}
	})
}
