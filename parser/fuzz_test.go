package parser_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

func FuzzParse(f *testing.F) {
	for _, fixture := range fixtures.All() {
		f.Add(fixture.Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if tree, _ := parser.ParseTree(data, nil); tree != nil {
			walkTree(t, tree)
		}
		file, err := parser.Parse(data)
		if err == nil {
			checkRoundTrip(t, "input", data, file)
		} else if fault, ok := errors.AsType[*parser.Error](err); !ok || fault.Offset > len(data) {
			t.Errorf("no place in %v", err)
		}
	})
}

// FuzzData also writes each value with the spelling of another, as the worst of edits would.
func FuzzData(f *testing.F) {
	const zero, first = "\x00\x00\x00\x00", "r\x00\x00\x00\x00"
	seeds := []string{
		"\xdb\x02\x00\x00\x00" + first + "\xfbN" + first + "0", "\xa9\x02" + first + ">\x02\x00\x00\x00TF", "}:NNNl" + zero + "0",
		"(\x02\x00\x00\x00t" + zero + "R" + zero, ")\x03\xfa\x01a" + first + "x\x011\x03nan", "C" + "s" + zero + "[" + zero + "(" + zero + "s" + zero + "N",
	}
	releases := []string{"1.2", "2.7", "3.4", "3.15"}
	for i, seed := range seeds {
		for release := range releases {
			f.Add(uint8(release), []byte(seed), []byte(seeds[(i+1)%len(seeds)]))
		}
	}
	f.Fuzz(func(t *testing.T, choice uint8, data, other []byte) {
		release := versions.Must(releases[int(choice)%len(releases)])
		d, err := parser.ParseData(data, release)
		if err != nil {
			return
		}
		if written, err := d.Bytes(); err != nil || !bytes.Equal(written, data) {
			t.Fatalf("wrote %q: %v", written, err)
		}
		if d.Spelling = (parser.Spelling{}); len(other) > 0 {
			if o, err := parser.ParseData(other, release); err == nil {
				d.Spelling = o.Spelling
			}
		}
		written, err := d.Bytes()
		if err != nil && strings.Contains(err.Error(), "nest deeper") {
			return // references can build what is too deep to write without them
		}
		if again, err := parser.Unmarshal(must(written, err), release); err != nil || !code.Equal(again, d.Value) {
			t.Fatalf("wrote %q: %v", written, err)
		}
	})
}
