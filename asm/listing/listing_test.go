package listing

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/pythontest"
	"github.com/pycparse/pycparse/versions"
)

func parse(t testing.TB, path string, data []byte) Input {
	t.Helper()
	f, err := parser.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return Input{f, path, len(data)}
}

// module returns a 3.13 file that loads its first constant and its first name a number of times.
func module(loads int, name string, consts ...code.Value) Input {
	release := versions.Must("3.13")
	pair := []byte{release.OpNamed("LOAD_CONST").Number, 0, release.OpNamed("STORE_NAME").Number, 0}
	c := &code.Code{Release: release, Name: name, Filename: name, Names: []string{name}, Consts: consts, Bytecode: bytes.Repeat(pair, loads)}
	return Input{&parser.File{Release: release, Code: c}, "m.pyc", len(c.Bytecode) + len(name)}
}

// both returns the text and the JSON of a file, having checked that each is nothing but what it should be.
func both(t *testing.T, l *Lister, in Input) (text, asJSON string, result Result) {
	t.Helper()
	var a, b strings.Builder
	result, textErr := l.WriteText(&a, in)
	_, jsonErr := l.WriteJSON(&b, in)
	text, asJSON = a.String(), b.String()
	if textErr != nil || jsonErr != nil || !json.Valid([]byte(asJSON)) || strings.Count(asJSON, "\n") != 1 {
		t.Fatalf("%v, %v: not one line of JSON: %.2000s", textErr, jsonErr, asJSON)
	}
	for _, s := range []string{text, asJSON} {
		if !utf8.ValidString(s) || strings.ContainsFunc(s, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
			t.Fatalf("not printable: %.2000q", s)
		}
	}
	return text, asJSON, result
}

func TestJSONAgreesWithDis(t *testing.T) {
	pythontest.Each(t, pythontest.Versions()[1:], func(t *testing.T, python pythontest.Python) { // 2.7 has no get_instructions
		dir := t.TempDir()
		var lines bytes.Buffer
		count := 0
		for _, f := range fixtures.All() {
			if f.Release == python.Version {
				path := filepath.Join(dir, f.Name)
				_ = os.WriteFile(path, f.Data, 0o666) // or else the script fails
				_, asJSON, _ := both(t, new(Lister), parse(t, path, f.Data))
				lines.WriteString(asJSON)
				count++
			}
		}
		_ = os.WriteFile(filepath.Join(dir, "json"), lines.Bytes(), 0o666)
		if got := pythontest.Output(t, python, "testdata/compare.py", filepath.Join(dir, "json")); count == 0 || string(got) != fmt.Sprintln(count) {
			t.Errorf("compared %s of %d files", got, count)
		}
	})
}

func TestCompilersOutputHasNoFaultsAndColourAddsNothingElse(t *testing.T) {
	escapes := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for _, f := range fixtures.All() {
		in := parse(t, f.String(), f.Data)
		text, _, result := both(t, new(Lister), in)
		var colored strings.Builder
		_, _ = (&Lister{Color: true}).WriteText(&colored, in)
		if result.Faults > 0 || colored.String() == text || escapes.ReplaceAllString(colored.String(), "") != text {
			t.Errorf("%v: %d faults in\n%s", f, result.Faults, &colored)
		}
	}
}

func TestSignatures(t *testing.T) {
	names := []string{"a", "b", "c", "d", "e", "f"}
	for want, c := range map[string]code.Code{
		"def m(a, /, b, *d, c, **e)\n": {ArgCount: 2, PosOnlyArgCount: 1, KwOnlyArgCount: 1, Flags: code.FlagVarArgs | code.FlagVarKeywords},
		"async def m(*, a)\n":          {KwOnlyArgCount: 1, Flags: code.FlagCoroutine},
		"def m(a, b, c, d, e, f)\n":    {ArgCount: 1 << 30, PosOnlyArgCount: -1},
	} {
		c.Release, c.Name, c.VarNames = versions.Must("3.8"), "m", names
		if text, _, _ := both(t, new(Lister), Input{File: &parser.File{Release: c.Release, Code: &c}}); !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestDerivedNamesAreThoseThatLaterReleasesStore(t *testing.T) {
	names := func(release string) (names []string) {
		for n := range Select(parse(t, "", fixtures.Read(release, "control")).Code, "") {
			names = append(names, n.Qualified)
		}
		return names
	}
	if derived, stored := names("3.10"), names("3.11"); !slices.Equal(derived, stored) {
		t.Errorf("got %q\nwant %q", derived, stored)
	}
}

func TestTextFromTheFileStaysText(t *testing.T) {
	const hostile = "\x1b]0;x\a\n\"\\\xff\u009b\u202e\xed\xa0\x80\U000e0001"
	in := module(1, hostile, code.Str(hostile), code.Bytes(hostile))
	in.Path = hostile
	if _, asJSON, _ := both(t, new(Lister), in); !strings.Contains(asJSON, `\"\\\udcff\u009b\u202e\ud800\udb40\udc01"`) {
		t.Errorf("got %s", asJSON)
	}
}

func TestListingIsBounded(t *testing.T) {
	var doubled code.Value = code.Int(1)
	family := module(1, "f", code.None).Code
	for range 100 {
		doubled = code.Tuple{doubled, doubled}
		family = module(1, "f", family, family).Code
	}
	line := family
	for range 20_000 {
		line = module(0, "f", line).Code
	}
	long := strings.Repeat("x", 1<<16)
	for name, test := range map[string]struct {
		in    Input
		limit int
	}{
		"shared tuples":          {module(100, "m", doubled), 200_000},
		"shared code objects":    {module(1, "m", family), 500_000},
		"a chain of references":  {module(1, "m", line), 10_000_000},
		"long string used often": {module(5000, long, code.Str(long)), 8_000_000},
	} {
		if text, asJSON, _ := both(t, new(Lister), test.in); max(len(text), len(asJSON)) > test.limit {
			t.Errorf("%s: %d bytes of text and %d of JSON", name, len(text), len(asJSON))
		}
	}
}

func TestLargeConstantIsShownWhole(t *testing.T) {
	items := slices.Repeat(code.Tuple{code.Str(`é"`)}, 100_000)
	long := strings.Repeat("aé€", 100_000)
	in := module(1, "m", append(items, code.Str(long)))
	in.Size = 5*len(items) + len(long)
	want := "(" + strings.Repeat(`'é"', `, len(items)) + "'" + long + "')"
	text, asJSON, _ := both(t, new(Lister), in)
	var decoded struct{ Code struct{ Consts []string } }
	if err := json.Unmarshal([]byte(asJSON), &decoded); err != nil || decoded.Code.Consts[0] != want || !strings.Contains(text, " 0 ("+want+")\n") {
		t.Errorf("the constant is not whole: %v", err)
	}
}

func FuzzListing(f *testing.F) {
	for _, fixture := range fixtures.All() {
		if len(fixture.Data) < 5000 {
			f.Add(fixture.Data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if tree, _ := parser.ParseTree(data, nil); tree != nil {
			_ = WriteTree(io.Discard, "", tree)
		}
		if file, err := parser.Parse(data); err == nil {
			both(t, new(Lister), Input{file, "", len(data)})
		}
	})
}

func BenchmarkListing(b *testing.B) {
	in := parse(b, "", fixtures.Read("3.13", "control"))
	var l Lister
	for name, write := range map[string]func(io.Writer, Input) (Result, error){"text": l.WriteText, "json": l.WriteJSON} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(in.Size))
			for b.Loop() {
				_, _ = write(io.Discard, in)
			}
		})
	}
}
