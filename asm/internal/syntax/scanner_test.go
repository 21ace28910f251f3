package syntax

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/antlr4-go/antlr/v4"

	"github.com/pycparse/pycparse/gen/assembly"
)

type lexeme struct {
	kind int
	text string
}

// compareWithLexer holds the scanner to the lexer that ANTLR makes of the grammar.
func compareWithLexer(t *testing.T, text string) {
	t.Helper()
	var got, want []lexeme
	for _, token := range assembly.NewAssemblyLexer(antlr.NewInputStream(text)).GetAllTokens() {
		want = append(want, lexeme{token.GetTokenType(), token.GetText()})
	}
	for offset := 0; offset < len(text); {
		for _, token := range scanner(text).line(nil, offset) {
			if offset = int(token.End); token.Type != EOF {
				got = append(got, lexeme{int(token.Type), Source(text).Text(token)})
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("%q: scanner gives %v, the grammar %v", text, got, want)
	}
}

func TestScannerFollowsTheGrammar(t *testing.T) {
	pieces := append(strings.Split("abeEuU_019.:,()[]{}<>+-*/=!@$~#'\"\\;é \t\f\r\n\u00a0\x00", ""),
		".code", ".TRY", ".line", "inf", "nan", "<x>", "@1-2", "'a'", "L1")
	random := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		var text strings.Builder
		for range random.IntN(9) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		compareWithLexer(t, text.String())
	}
}

func FuzzScanner(f *testing.F) {
	f.Add("L1: LOAD_CONST (1e-5, b'\\'', code(f.<locals>.g~2)) $3 @4-9+1 # note\r\n.try a..b -> c, lasti")
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			compareWithLexer(t, text)
		}
	})
}
