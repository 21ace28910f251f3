package parser_test

import (
	"bytes"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOddSpellingsWriteBack(t *testing.T) {
	for _, test := range []struct {
		release, data string
		want          code.Value
	}{
		{"3.13", "\xce", code.None},
		{"3.13", "{\xb0", &code.Dict{}},
		{"3.13", "I\x01\x00\x00\x00\x00\x00\x00\x00", code.Int(1)},
		{"3.13", "\xec\xff\xff\xff\xff\x01\x00", code.Int(-1)},
		{"2.7", "l\x00\x00\x00\x00", code.Long{Int: new(big.Int)}},
		{"3.13", "z\x01\xe9", code.Str("é")},
		{"3.13", "t\x03\x00\x00\x00\xed\xa0\x80", code.NewStr(0xd800)},
		{"2.4", "f\x051.500", code.Float(1.5)},
		{"2.4", "f\x061.#INF", code.Float(math.Inf(1))},
		{"2.4", "x\x031e0\x02+2", code.Complex(1 + 2i)},
		{"2.7", "(\x02\x00\x00\x00t\x01\x00\x00\x00 R\x00\x00\x00\x00", code.Tuple{code.Bytes(" "), code.Bytes(" ")}},
		{"3.13", "(\x01\x00\x00\x00Ntrailing", code.Tuple{code.None}},
	} {
		d := must(parser.ParseData([]byte(test.data), versions.Must(test.release)))
		if written := must(d.Bytes()); !code.Equal(d.Value, test.want) || string(written) != test.data {
			t.Errorf("%q: read %#v, wrote %q", test.data, d.Value, written)
		}
	}
}

// Whatever is edited, the file must read back as the edited code.
func TestEditsNeverGoStale(t *testing.T) {
	edits := map[string]func(*code.Code){
		"rename":       func(c *code.Code) { c.Name += "é" },
		"long name":    func(c *code.Code) { c.Filename = strings.Repeat("x", 300) },
		"insert":       func(c *code.Code) { c.Consts = slices.Insert(c.Consts, 0, code.Value(code.Tuple{code.Int(1 << 40)})) },
		"delete":       func(c *code.Code) { c.Consts = nil },
		"reorder":      func(c *code.Code) { slices.Reverse(c.Consts); slices.Reverse(c.Names) },
		"append":       func(c *code.Code) { c.Names = append(c.Names, "x"); c.Bytecode = append(c.Bytecode, 9, 9) },
		"patch a byte": func(c *code.Code) { c.Bytecode[0]++ },
		"set in place": func(c *code.Code) { c.Consts = append(c.Consts[:0], code.Float(-7)) },
	}
	for _, f := range fixtures.All() {
		for name, edit := range edits {
			for i := range must(parser.Parse(f.Data)).CodeCount {
				file, untouched := must(parser.Parse(f.Data)), must(parser.Parse(f.Data))
				objects, originals := slices.Collect(file.Code.Walk()), slices.Collect(untouched.Code.Walk())
				edit(objects[i])
				if again := must(parser.Parse(must(file.Bytes()))); !code.Equal(again.Code, file.Code) {
					t.Fatalf("%v, %s in %s: reads back as other code", f, name, originals[i].Name)
				}
				for j := i + 1; j < len(objects); j++ {
					if !code.Equal(objects[j], originals[j]) {
						t.Fatalf("%v, %s in %s: changed %s too", f, name, originals[i].Name, originals[j].Name)
					}
				}
			}
		}
	}
}

func TestEditChangesOnlyItsOwnBytes(t *testing.T) {
	data := fixtures.Read("3.13", "hello")
	file := must(parser.Parse(data))
	consts := file.Code.Find("greet").Consts
	consts[slices.Index(consts, code.Value(code.Str("Hello, ")))] = code.Str("Howdy, ")
	if got := must(file.Bytes()); !bytes.Equal(got, bytes.Replace(data, []byte("Hello"), []byte("Howdy"), 1)) {
		t.Errorf("got %q", got)
	}
}

func TestIdentityOfMutableValues(t *testing.T) {
	release := versions.Must("3.13")
	d := must(parser.ParseData(must(parser.Marshal(code.Tuple{&code.List{}, &code.List{}}, release)), release))
	pair := d.Value.(code.Tuple)
	if pair[0] == pair[1] {
		t.Error("two lists became one")
	}
	pair[1] = pair[0]
	if again := must(parser.Unmarshal(must(d.Bytes()), release)).(code.Tuple); again[0] != again[1] {
		t.Error("one list became two")
	}
}

func TestSharedTuplesAreWrittenOnce(t *testing.T) {
	var tower code.Value = code.Float(math.NaN())
	for range 500 {
		tower = code.Tuple{tower, tower}
	}
	release := versions.Must("3.13")
	if data := must(parser.Marshal(tower, release)); len(data) > 4000 || !code.Equal(must(parser.Unmarshal(data, release)), tower) {
		t.Errorf("wrote %d bytes", len(data))
	}
}

func TestCanonicalIgnoresSharingAndSetOrder(t *testing.T) {
	canonical := func(v code.Value) []byte {
		return must((&parser.Data{Release: versions.Must("3.8"), Protocol: 4, Value: v}).Canonical())
	}
	a, b := code.Str("a"), code.Int(2)
	shared := code.FrozenSet{a, b}
	if !bytes.Equal(canonical(code.Tuple{shared, shared}), canonical(code.Tuple{code.FrozenSet{b, a}, code.FrozenSet{a, b}})) {
		t.Error("equal values give different bytes")
	}
}

func TestWriterRefusals(t *testing.T) {
	cycle, slice := &code.List{}, &code.Slice{Start: code.None, Stop: code.None}
	cycle.Items, slice.Step = []code.Value{cycle}, slice
	for _, test := range []struct {
		release string
		value   code.Value
		want    string
	}{
		{"3.13", code.Tuple{nil}, "cannot marshal a nil value"},
		{"3.13", (*code.List)(nil), "cannot marshal a nil value"},
		{"3.13", code.Str("\xff"), "not valid UTF-8"},
		{"3.13", &code.Slice{}, "Python 3.13 cannot marshal this slice in protocol 4"},
		{"3.14", slice, "a slice that holds itself"},
		{"2.2", code.Bool(true), "cannot marshal this bool"},
		{"2.7", cycle, "a cycle that protocol 2 cannot express"},
		{"2.2", &code.Code{FirstLine: 1 << 16}, "co_firstlineno is 65536, which does not fit in 2 bytes"},
		{"3.13", &code.Code{Name: "f", VarNames: []string{"x"}}, `code object "f": it sets a field that Python 3.13 lacks`},
		{"3.13", &code.Code{Release: versions.Must("3.8")}, "its bytecode is for Python 3.8"},
	} {
		if _, err := parser.Marshal(test.value, versions.Must(test.release)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestEveryReleaseReadsWhatItWrites(t *testing.T) {
	for release := range versions.All() {
		inner := &code.Code{Release: release, Name: "f", Bytecode: []byte{1}}
		c := &code.Code{Release: release, Filename: "f", Names: []string{"f"}, Consts: []code.Value{inner, code.Float(0.1)}}
		data := must((&parser.File{Code: c}).Bytes())
		file, err := parser.ParseAs(data, release)
		if err != nil || file.Code.Find("f") == nil || !code.Equal(file.Code.Consts[1], c.Consts[1]) {
			t.Fatalf("%v: %v", release, err)
		}
		checkRoundTrip(t, release.Name, data, file)
	}
}

func TestHeaders(t *testing.T) {
	data, release := fixtures.Read("3.8", "hello"), versions.Must("3.8")
	original := must(parser.Parse(data))
	if h := original.Header; h.ModTime != 1735689600 || h.SourceSize == 0 || h.HashBased() {
		t.Errorf("got %+v", h)
	}
	body := string(data[16:])
	for name, header := range map[string]string{
		"absent":      "",
		"wrong magic": "abcd" + string(data[4:16]),
		"hash":        string(data[:4]) + "\x03\x00\x00\x00sipHash!",
	} {
		file := must(parser.ParseAs([]byte(header+body), release))
		if !code.Equal(file.Code, original.Code) || file.Header.HashBased() != (name == "hash") || string(must(file.Bytes())) != header+body {
			t.Errorf("%s header: got %+v", name, file.Header)
		}
	}
	// Old unpackers put the right magic in a header of the wrong length.
	if file := must(parser.ParseAs([]byte(string(data[:8])+body), release)); !code.Equal(file.Code, original.Code) {
		t.Error("a short header gives other code")
	}
}
