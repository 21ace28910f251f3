package parser_test

import (
	"encoding/binary"
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

func TestCutOffAnywhere(t *testing.T) {
	var reader parser.Reader
	for _, f := range fixtures.All() {
		for n := range f.Data {
			_, err := reader.Parse(f.Data[:n:n], nil)
			if fault, ok := errors.AsType[*parser.Error](err); !ok || !errors.Is(err, parser.ErrTruncated) || fault.Offset > n {
				t.Fatalf("%v cut to %d bytes: %v", f, n, err)
			}
		}
	}
}

// code313 returns a code object of 3.13 with the given tag and constants.
func code313(tag, consts string) string {
	const zero, noBytes, noText = "\x00\x00\x00\x00", "s\x00\x00\x00\x00", "z\x00"
	return tag + strings.Repeat(zero, 5) + noBytes + consts + ")\x00)\x00" + noBytes + strings.Repeat(noText, 3) + zero + noBytes + noBytes
}

func TestBadData(t *testing.T) {
	const first = "r\x00\x00\x00\x00"
	for _, test := range []struct{ release, data, want string }{
		{"3.13", "", "offset 0: unexpected end of file where an object should start"},
		{"3.13", ")\x02N!", "offset 3: unknown type code 0x21"},
		{"3.13", ":NNN", "offset 0: unknown type code 0x3a"},
		{"2.7", "\xce", "offset 0: unknown type code 0xce"},
		{"3.13", "(\xff\xff\xff\x7fN", "offset 0: unexpected end of file: TYPE_TUPLE counts 2147483647 items, but 1 bytes are left"},
		{"3.13", "s\xff\xff\xff\x7fabcde", "TYPE_STRING counts 2147483647 bytes, but 5 bytes are left"},
		{"3.13", "s\xff\xff\xff\xffabcde", "TYPE_STRING has a negative size, -1"},
		{"3.13", "l\x00\x00\x00\x80", "TYPE_LONG counts 4294967296 bytes"},
		{"3.13", "l\x01\x00\x00\x00\x00\x80", "a digit of a long is out of range"},
		{"3.13", "l\x01\x00\x00\x00\x00\x00", "a long has a leading zero"},
		{"3.13", "f\x030x1", `"0x1" is not a float`},
		{"3.13", "x\x011\x051", "unexpected end of file"},
		{"3.13", "u\x01\x00\x00\x00\xff", "TYPE_UNICODE is not valid UTF-8"},
		{"3.13", ")\x010", "offset 2: unexpected TYPE_NULL"},
		{"3.13", "{N0", "offset 2: unexpected TYPE_NULL"},
		{"3.13", ")\x01" + first, "offset 2: dangling reference to object 0, of 0 so far"},
		{"3.13", ")\x02\xce" + first, "dangling reference"}, // None takes no index
		{"2.7", "R\xff\xff\xff\xff", "dangling reference to object -1"},
		{"3.13", "\xbe\x01\x00\x00\x00" + first, "reference to object 0 from within itself"},
		{"3.13", code313("\xe3", ")\x01"+first), "reference to object 0 from within itself"},
		{"3.13", "\xa9\x01" + code313("c", first), "a tuple holds both itself and a code object"},
		{"3.13", code313("c", "N"), "offset 26: co_consts cannot be of type NoneType"},
		{"3.13", strings.Replace(code313("c", ")\x01N"), "N)\x00", "N)\x01N", 1), "item 0 of co_names is not a string"},
		{"3.13", strings.Repeat(")\x01", 2000) + "N", "offset 3998: objects nest deeper than Python's limit of 2000"},
		{"3.13", strings.Repeat("{", 100000), "nest deeper"},
	} {
		if _, err := parser.Unmarshal([]byte(test.data), versions.Must(test.release)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.40q: got %v, want %s", test.data, err, test.want)
		}
	}
	if _, err := parser.Unmarshal([]byte(strings.Repeat(")\x01", 1999)+"N"), versions.Must("3.13")); err != nil {
		t.Errorf("nesting to the limit: %v", err)
	}
}

func TestBadFiles(t *testing.T) {
	header := string(fixtures.Read("3.13", "hello")[:16])
	for data, want := range map[string]string{
		"":                                       "the file is empty",
		"print('hello')\r\n":                     "the file is text",
		"\x0f\x27\r\n\x00\x00":                   "unknown magic number 9999",
		"\x7fELF\x02\x01":                        "the file starts with 7f 45 4c 46",
		"\x1f\x8b\x08\x00\x00":                   "packed with gzip",
		strings.Repeat("\x00", 257) + "ustar":    "packed with tar",
		strings.ReplaceAll(header, "\r\n", "\n"): "copied as text",
		strings.ReplaceAll(header, "\n", "\r\n"): "copied as text",
		header[:9]:                               "offset 9: unexpected end of file in the header",
		header + "N":                             "offset 16: expected a code object, found NoneType",
	} {
		if _, err := parser.Parse([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
}

// Each count is less than what is left of the file, but together they are far more.
func TestCountsDoNotSizeAllocations(t *testing.T) {
	data := []byte(strings.Repeat("(\x00\x00\x01\x00", 1500) + strings.Repeat("N", 1<<16))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := parser.Unmarshal(data, versions.Must("3.13"))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || allocated > 20*uint64(len(data)) {
		t.Errorf("allocated %d bytes for %d: %v", allocated, len(data), err)
	}
}

func TestSharingHasALimit(t *testing.T) {
	release, bytecode := versions.Must("3.8"), make([]byte, 1<<20)
	var all code.Tuple
	for line := range 200 {
		all = append(all, &code.Code{Bytecode: bytecode, FirstLine: line})
	}
	data, err := parser.Marshal(all, release)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := parser.Unmarshal(data, release); err == nil || !strings.Contains(err.Error(), "share more than the limit") {
		t.Errorf("got %v", err)
	}
}

func TestReferencesDoNotNestWithoutEnd(t *testing.T) {
	le := binary.LittleEndian
	for name, link := range map[string]func(data []byte, i uint32) []byte{
		"each holds the last": func(data []byte, i uint32) []byte { return le.AppendUint32(append(data, "\xa9\x01r"...), i) },
		"each holds what leads back to the last": func(data []byte, i uint32) []byte {
			data = le.AppendUint32(append(data, "\xa9\x02r"...), 2*i)
			return le.AppendUint32(append(data, "\xa9\x01r"...), 2*i+1)
		},
	} {
		for links, fits := range map[uint32]bool{10_000: true, 60_000: false} {
			data := append(le.AppendUint32([]byte("("), links+1), "\xa9\x01N"...)
			for i := range links {
				data = link(data, i)
			}
			if _, err := parser.Unmarshal(data, versions.Must("3.13")); (err == nil) != fits || !fits && !strings.Contains(err.Error(), "references nest") {
				t.Errorf("%s, %d times: %v", name, links, err)
			}
		}
	}
}
