package asm_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
)

func parse(t testing.TB, data []byte) *parser.File {
	t.Helper()
	f, err := parser.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func textOf(t testing.TB, f *parser.File, detail asm.Detail) string {
	t.Helper()
	text, err := asm.Print(f, detail)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func assemble(t testing.TB, text string) *parser.File {
	t.Helper()
	f, err := asm.Assemble([]byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return f
}

// checkRoundTrip holds the text of any file, sound or not, to giving equal code.
func checkRoundTrip(t testing.TB, f *parser.File) {
	t.Helper()
	text, err := asm.Print(f, asm.Exact)
	if err != nil {
		t.Fatal(err)
	}
	again, err := asm.Assembler{SkipVerify: true}.Assemble(text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	if !code.Equal(f.Code, again.Code) {
		t.Fatalf("the code differs:\n%s", udiff.Unified("original", "assembled", string(text), textOf(t, again, asm.Exact)))
	}
}

func TestFixturesSurvive(t *testing.T) {
	for _, fixture := range fixtures.All() {
		t.Run(fixture.String(), func(t *testing.T) {
			f := parse(t, fixture.Data)
			text := textOf(t, f, asm.Exact)
			again := assemble(t, text)
			if !code.Equal(f.Code, again.Code) {
				t.Errorf("the code differs:\n%s", text)
			}
			data, err := again.Bytes()
			if size := f.Release.Header.Size(); err != nil || !bytes.Equal(data[:size], fixture.Data[:size]) {
				t.Errorf("the header differs (%v)", err)
			}
			if bytes.Contains([]byte(text), []byte("\n.exact")) {
				t.Errorf("a compiler's own output needs .exact:\n%s", text)
			}
		})
	}
}

// Before 2.5, what MAKE_CLOSURE pops depends on a block that comes later in the text.
func TestClosureOfBareCells(t *testing.T) {
	f := assemble(t, `.python 2.3
.code outer(a, b)
.cell a, b
    LOAD_CLOSURE a
    LOAD_CLOSURE b
    LOAD_CONST code(inner)
    MAKE_CLOSURE 0
    LOAD_CONST 1
    BUILD_TUPLE 2
    RETURN_VALUE
.code inner()
.free a, b
    LOAD_DEREF b
    RETURN_VALUE`)
	if f.Code.StackSize != 3 {
		t.Errorf("stack size %d, want 3", f.Code.StackSize)
	}
}

func TestLesserDetailIsStable(t *testing.T) {
	for _, fixture := range fixtures.All() {
		for detail := range asm.Exact {
			text := textOf(t, parse(t, fixture.Data), detail)
			if again := textOf(t, assemble(t, text), detail); again != text {
				t.Fatalf("%v, detail %d:\n%s\nbecame\n%s", fixture, detail, text, again)
			}
		}
	}
}

func TestDamagedCodeSurvives(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, fixture := range fixtures.All() {
		for range 12 {
			f := parse(t, fixture.Data)
			all := slices.Collect(f.Code.Walk())
			c := all[random.IntN(len(all))]
			for _, table := range [][]byte{c.Bytecode, c.LineTable, c.ExceptionTable, c.LocalsPlusKinds} {
				if len(table) > 0 && random.IntN(2) == 0 {
					table[random.IntN(len(table))] = byte(random.Uint32())
				}
			}
			for _, number := range []*int{&c.ArgCount, &c.StackSize, &c.FirstLine} {
				if random.IntN(6) == 0 {
					*number = random.IntN(9) - 2
				}
			}
			if random.IntN(4) == 0 {
				c.Flags ^= 1 << random.IntN(28)
			}
			checkRoundTrip(t, f)
		}
	}
}

// FuzzPrint checks that whatever parses has a text that gives it back.
func FuzzPrint(f *testing.F) {
	for _, fixture := range fixtures.All() {
		if len(fixture.Data) < 4000 {
			f.Add(fixture.Data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := parser.Parse(data)
		if err != nil {
			return
		}
		if _, err := asm.Print(file, asm.Exact); err == nil { // a cyclic constant has no text
			checkRoundTrip(t, file)
		}
	})
}
