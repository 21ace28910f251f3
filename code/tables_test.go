package code_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

func TestInstructionRows(t *testing.T) {
	type row struct {
		name                       string
		arg                        uint32
		start, offset, end, target int
		truncated                  bool
	}
	for _, c := range []struct {
		release, bytecode string
		want              []row
	}{
		{"2.7", "\x91\x01\x00\x64\x02\x00\x53\x6e\x01", []row{
			{"EXTENDED_ARG", 1, 0, 0, 3, 0, false}, {"LOAD_CONST", 65538, 0, 3, 6, 0, false},
			{"RETURN_VALUE", 0, 6, 6, 7, 0, false}, {"JUMP_FORWARD", 0, 7, 7, 9, 10, true},
		}},
		{"3.10", "\x90\x01\x71\x02\x07\x09\x01", []row{
			{"EXTENDED_ARG", 1, 0, 0, 2, 0, false}, {"JUMP_ABSOLUTE", 258, 0, 2, 4, 516, false},
			{"<7>", 9, 4, 4, 6, 0, false}, {"POP_TOP", 0, 6, 6, 7, 0, true},
		}},
		{"3.13", "\x4d\x03\x00\x00\x35\x01\x00\x00", []row{
			{"JUMP_BACKWARD", 3, 0, 0, 4, -2, false}, {"CALL", 1, 4, 4, 8, 0, true},
		}},
	} {
		var got []row
		for in := range (&code.Code{Release: versions.Must(c.release), Bytecode: []byte(c.bytecode)}).Instructions() {
			got = append(got, row{in.Op.Name, in.Arg, in.Start, in.Offset, in.End, in.Target, in.Truncated})
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.release, got, c.want)
		}
	}
}

func TestReadingAllocatesNothing(t *testing.T) {
	for _, release := range []string{"2.7", "3.10", "3.13"} {
		c := parseFixture(t, release)
		allocs := testing.AllocsPerRun(5, func() {
			lines := c.LineReader()
			for in := range c.Instructions() {
				lines.At(in.Offset)
			}
		})
		if allocs != 0 {
			t.Errorf("%s: %v allocations", release, allocs)
		}
	}
}

func parseFixture(t testing.TB, release string) *code.Code {
	t.Helper()
	file, err := parser.Parse(fixtures.Read(release, "control"))
	if err != nil {
		t.Fatal(err)
	}
	return file.Code
}

// Steps are drawn around the sizes at which a table needs another byte.
func TestPositionsSurviveTheirTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(sizes ...int) int { return sizes[random.IntN(len(sizes))] }
	for _, name := range []string{"2.2", "2.7", "3.8", "pypy3.9", "3.10", "3.11", "3.13"} {
		r := versions.Must(name)
		for range 300 {
			c := &code.Code{Release: r, FirstLine: 10_000}
			var spans []code.Span
			for offset, line := 0, c.FirstLine; len(spans) < 6; offset = spans[len(spans)-1].End {
				step := pick(0, 1, 2, 3, 126, 127, 128, 254, 255, 256, 510, 600)
				if r.Lines != versions.LinesUnsigned {
					step *= pick(1, -1)
				}
				line += step
				p := code.AtLine(line)
				if r.Has(versions.Columns) {
					p.EndLine, p.Column = p.Line+int32(pick(0, 0, 1, 70)), int32(pick(0, 7, 79, 80, 127, 128, 5000))
					p.EndColumn = p.Column + int32(pick(0, 15, 16, 200))
				}
				if r.Lines >= versions.LinesRanges && random.IntN(6) == 0 {
					p = code.NoPosition
				}
				spans = append(spans, code.Span{Start: offset, End: offset + pick(2, 16, 18, 254, 256, 508, 510, 512), Position: p})
			}
			c.Bytecode = make([]byte, spans[5].End)
			c.SetSpans(spans)
			rows := c.LineReader()
			for _, span := range spans {
				if first, last := rows.At(span.Start), rows.At(span.End-1); first != span.Position || last != span.Position {
					t.Fatalf("%s: %v reads as %v and %v", name, span, first, last)
				}
			}
			table := c.LineTable
			if c.SetSpans(slices.Collect(c.Spans())); !bytes.Equal(c.LineTable, table) {
				t.Fatalf("%s: %v is written back as %v", name, table, c.LineTable)
			}
		}
	}
}

func TestKnownLineTables(t *testing.T) {
	for _, c := range []struct {
		release, bytecode, table string
		want                     []code.Span
	}{
		{"1.4", "\x7f\x03\x00\x01\x7f\x09\x00\x01", "", []code.Span{{0, 4, code.AtLine(3)}, {4, 8, code.AtLine(9)}}},
		{"3.8", "........", "\x02\x7f\x00\x01\x04\xff", []code.Span{{0, 2, code.AtLine(1)}, {2, 6, code.AtLine(129)}, {6, 8, code.AtLine(128)}}},
		{"3.10", "......", "\x02\x80\x04\x01", []code.Span{{0, 2, code.NoPosition}, {2, 6, code.AtLine(2)}}},
		{"pypy3.10", "......", "\x02\x01\x05\x01\x00\x01\x00", []code.Span{{0, 2, code.Position{2, 3, 0, 4}}, {2, 4, code.NoPosition}, {4, 6, code.AtLine(1)}}},
	} {
		object := &code.Code{Release: versions.Must(c.release), FirstLine: 1, Bytecode: []byte(c.bytecode), LineTable: []byte(c.table)}
		got := slices.Collect(object.Spans())
		if object.SetSpans(got); !slices.Equal(got, c.want) || string(object.LineTable) != c.table {
			t.Errorf("%s: got %v, written back as %q", c.release, got, object.LineTable)
		}
	}
}

func TestExceptionRanges(t *testing.T) {
	want := []code.ExceptionRange{{Start: 0, End: 126, Target: 128, Depth: 31, Lasti: true}, {Start: 8190, End: 8192, Target: 1 << 20, Depth: 32}}
	c := &code.Code{}
	c.SetExceptionRanges(want)
	if got, err := c.ExceptionRanges(); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	c.ExceptionTable = c.ExceptionTable[:len(c.ExceptionTable)-1]
	if got, err := c.ExceptionRanges(); err == nil || !slices.Equal(got, want[:1]) {
		t.Errorf("cut short: got %v, %v", got, err)
	}
}

func BenchmarkInstructions(b *testing.B) {
	c := parseFixture(b, "3.13")
	b.SetBytes(int64(len(c.Bytecode)))
	for b.Loop() {
		lines := c.LineReader()
		for in := range c.Instructions() {
			lines.At(in.Offset)
		}
	}
}
