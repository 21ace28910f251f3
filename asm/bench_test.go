package asm_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/asm/cfg"
	"github.com/pycparse/pycparse/asm/diff"
	"github.com/pycparse/pycparse/asm/listing"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/opt"
	"github.com/pycparse/pycparse/parser"
)

// A shape is a function that repeats one statement, and the blocks that follow it. In both, # stands for the number of the statement.
type shape struct{ name, release, statement, block string }

var shapes = []shape{
	{"straight", "2.7", "LOAD_FAST x; LOAD_CONST 77; BINARY_ADD; STORE_FAST x", ""},
	{"straight", "3.13", "LOAD_FAST x @4-5; LOAD_CONST 77; BINARY_OP +; STORE_FAST x", ""},
	{"branches", "2.7", "LOAD_FAST x; POP_JUMP_IF_TRUE A#; LOAD_CONST 77; RETURN_VALUE; A#:", ""},
	{"branches", "3.13", "LOAD_FAST x; POP_JUMP_IF_NONE A#; LOAD_CONST 77; RETURN_VALUE; A#:", ""},
	{"tries", "2.7", "SETUP_FINALLY A#; LOAD_CONST 77; STORE_GLOBAL g; POP_BLOCK; LOAD_CONST None; A#: END_FINALLY", ""},
	{"tries", "3.13", "A#: LOAD_CONST 77; STORE_GLOBAL g; JUMP_FORWARD C#; B#: RERAISE 0; C#:; .try A#..B# -> B#", ""},
	{"pools", "2.7", "LOAD_CONST (77, #); STORE_FAST v#; LOAD_CONST 's#'; STORE_GLOBAL g#", ""},
	{"pools", "3.13", "LOAD_CONST (77, #); STORE_FAST v#; LOAD_CONST 's#'; STORE_GLOBAL g#", ""},
	{"nested", "2.7", "LOAD_CONST code(g~#); MAKE_FUNCTION 0; POP_TOP", ".code g~#(); .line #; LOAD_CONST 77; RETURN_VALUE"},
	{"nested", "3.13", "LOAD_CONST code(g~#); MAKE_FUNCTION; POP_TOP", ".code g~#(); .line #; RESUME 0; RETURN_CONST 77"},
}

func (s shape) text(n int) string {
	var body, blocks strings.Builder
	for i := range n {
		number := fmt.Sprint(i + 1)
		body.WriteString(strings.ReplaceAll(".line #;"+s.statement+";", "#", number))
		blocks.WriteString(strings.ReplaceAll(s.block+";", "#", number))
	}
	return strings.ReplaceAll(".python "+s.release+"; .code f(x);"+body.String()+"LOAD_CONST None; RETURN_VALUE;"+blocks.String(), ";", "\n")
}

// BenchmarkShapes times each job on a tiny module, a usual one, and functions of up to 100,000 instructions.
func BenchmarkShapes(b *testing.B) {
	for _, name := range []string{"hello", "control"} {
		b.Run(name, func(b *testing.B) { benchmarkJobs(b, textOf(b, parse(b, fixtures.Read("3.13", name)), asm.Exact)) })
	}
	for _, s := range shapes {
		for _, n := range []int{2500, 25000} {
			b.Run(fmt.Sprint(s.name, "-", s.release, "-", n), func(b *testing.B) { benchmarkJobs(b, s.text(n)) })
		}
	}
}

func benchmarkJobs(b *testing.B, text string) {
	source := []byte(text)
	data, err := assemble(b, text).Bytes()
	if err != nil {
		b.Fatal(err)
	}
	f, edited := parse(b, data), assemble(b, strings.ReplaceAll(text, "LOAD_CONST", "NOP\nLOAD_CONST"))
	in := listing.Input{File: f, Size: len(data)}
	var lister listing.Lister
	for _, job := range []struct {
		name string
		run  func() (any, error)
	}{
		{"Parse", func() (any, error) { return parser.Parse(data) }},
		{"Bytes", func() (any, error) { return f.Bytes() }},
		{"Canonical", func() (any, error) { return f.Canonical() }},
		{"Check", func() (any, error) { return nil, verify.Check(f.Code) }},
		{"WriteText", func() (any, error) { return lister.WriteText(io.Discard, in) }},
		{"WriteJSON", func() (any, error) { return lister.WriteJSON(io.Discard, in) }},
		{"Print", func() (any, error) { return asm.Print(f, asm.Exact) }},
		{"Assemble", func() (any, error) { return asm.Assemble(source) }},
		{"LiftAndBuild", func() (any, error) { return asm.Lift(f.Code).Build() }},
		{"Diff", func() (any, error) { return diff.Files(f, edited, diff.Options{}) }},
		{"Draw", func() (any, error) { return nil, new(cfg.Drawing).Add(listing.Named{Code: f.Code}) }},
		{"Optimize", func() (any, error) { return opt.Optimize(f.Code, opt.Options{}) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := job.run(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
