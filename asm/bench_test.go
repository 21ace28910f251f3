package asm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/internal/fixtures"
)

// branchy returns a function with a branch, a handler, a name and a constant for each of n lines.
func branchy(n int) string {
	var text strings.Builder
	text.WriteString(".python 3.13\n.code f(x)\nRESUME 0\n")
	for i := range n {
		fmt.Fprintf(&text, ".line %[1]d\nA%[1]d: LOAD_FAST x @4-5\nTO_BOOL\nPOP_JUMP_IF_TRUE B%[1]d\n"+
			"LOAD_CONST %[1]d\nSTORE_GLOBAL name%[1]d\nB%[1]d: NOP\n.try A%[1]d..B%[1]d -> failed\n", i+1)
	}
	text.WriteString("RETURN_CONST None\nfailed: RERAISE 0\n")
	return text.String()
}

func BenchmarkText(b *testing.B) {
	for _, input := range []struct{ name, text string }{
		{"fixture", textOf(b, parse(b, fixtures.Read("3.13", "control")), asm.Exact)},
		{"2000 branches", branchy(2000)},
		{"20000 branches", branchy(20000)},
	} {
		b.Run("Assemble/"+input.name, func(b *testing.B) {
			b.SetBytes(int64(len(input.text)))
			for b.Loop() {
				assemble(b, input.text)
			}
		})
		b.Run("Print/"+input.name, func(b *testing.B) {
			f := assemble(b, input.text)
			b.SetBytes(int64(len(input.text)))
			for b.Loop() {
				textOf(b, f, asm.Exact)
			}
		})
	}
}
