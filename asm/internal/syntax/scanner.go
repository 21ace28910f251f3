package syntax

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/pycparse/pycparse/gen/assembly"
	"github.com/pycparse/pycparse/internal/linetree"
)

// The token types of Assembly.g4.
const (
	EOF       = assembly.AssemblyParserEOF
	Directive = assembly.AssemblyParserDIRECTIVE
	Label     = assembly.AssemblyParserLABEL
	Name      = assembly.AssemblyParserNAME
	Number    = assembly.AssemblyParserNUMBER
	String    = assembly.AssemblyParserSTRING
	Slot      = assembly.AssemblyParserSLOT
	Span      = assembly.AssemblyParserSPAN
	Operator  = assembly.AssemblyParserOPERATOR
	Comma     = assembly.AssemblyParserCOMMA
	LParen    = assembly.AssemblyParserLPAREN
	LBracket  = assembly.AssemblyParserLBRACKET
	LBrace    = assembly.AssemblyParserLBRACE

	newline = assembly.AssemblyParserNEWLINE
	stray   = assembly.AssemblyParserSTRAY
	skipped = 0
)

const noBreakSpace = "\u00a0"

// asciiWord has a w for each ASCII digit and letter, and for the underscore.
const asciiWord = "" +
	"................................................wwwwwwwwww......" +
	".wwwwwwwwwwwwwwwwwwwwwwwwww....w.wwwwwwwwwwwwwwwwwwwwwwwwww....." +
	"................................................................" +
	"................................................................"

// A scanner follows the lexer rules of Assembly.g4, as a test checks, without the
// automaton that ANTLR's lexer must decode at start-up and step for each character.
// Its methods take an offset and return the end of what starts there, or that
// offset if nothing does.
type scanner string

// line appends the tokens from an offset up to and including a newline or EOF.
func (s scanner) line(tokens []linetree.Token, start int) []linetree.Token {
	for start < len(s) {
		if s[start] == ' ' { // half of a printed text
			start = s.spaces(start)
			continue
		}
		kind, end := s.token(start)
		if kind != skipped {
			tokens = append(tokens, linetree.Token{Type: kind, Start: int32(start), End: int32(end)})
		}
		if kind == newline {
			return tokens
		}
		start = end
	}
	return append(tokens, linetree.Token{Type: EOF, Start: int32(start), End: int32(start)})
}

func (s scanner) spaces(i int) int {
	for ; i+8 <= len(s); i += 8 {
		if others := binary.LittleEndian.Uint64([]byte(s[i:i+8])) ^ 0x2020202020202020; others != 0 {
			return i + bits.TrailingZeros64(others)/8
		}
	}
	for s.at(i) == ' ' {
		i++
	}
	return i
}

func (s scanner) at(i int) byte {
	if i < len(s) {
		return s[i]
	}
	return 0
}

func (s scanner) has(i int, prefix string) bool { return strings.HasPrefix(string(s[i:]), prefix) }

func (s scanner) token(i int) (kind int32, end int) {
	switch c := s[i]; c {
	case '\t', '\f':
		return skipped, i + 1
	case '\r', '\n':
		if s.has(i, "\r\n") {
			i++
		}
		return newline, i + 1
	case '#':
		if n := strings.IndexAny(string(s[i:]), "\r\n"); n >= 0 {
			return skipped, i + n
		}
		return skipped, len(s)
	case ',':
		return Comma, i + 1
	case '(':
		return LParen, i + 1
	case ')':
		return assembly.AssemblyParserRPAREN, i + 1
	case '[':
		return LBracket, i + 1
	case ']':
		return assembly.AssemblyParserRBRACKET, i + 1
	case '{':
		return LBrace, i + 1
	case '}':
		return assembly.AssemblyParserRBRACE, i + 1
	case '"', '\'':
		kind, end = String, s.quoted(i)
	case 'b', 'B', 'u', 'U':
		if end = s.quoted(i + 1); end > i+1 {
			return String, end
		}
	case '$':
		if end = s.digits(i + 1); end > i+1 {
			return Slot, end
		}
		return stray, i + 1
	case '@':
		kind, end = Span, s.span(i)
	case '.':
		kind, end = s.dotted(i)
	case '-':
		if s.at(i+1) == '>' {
			return assembly.AssemblyParserARROW, i + 2
		}
		kind, end = Number, s.number(i)
	default:
		if isDigit(c) {
			return Number, s.number(i)
		}
	}
	if kind != skipped && end > i {
		return kind, end
	}
	return s.wordOrOperator(i)
}

func (s scanner) wordOrOperator(i int) (kind int32, end int) {
	if end = s.word(i); end > i {
		if s.at(end) == ':' {
			return Label, end + 1
		}
		return Name, end
	}
	if end = s.operator(i); end > i {
		return Operator, end
	}
	if s.has(i, noBreakSpace) {
		return skipped, i + len(noBreakSpace)
	}
	return stray, i + 1
}

func (s scanner) dotted(i int) (kind int32, end int) {
	for end = i + 1; isASCIILetter(s.at(end)); {
		end++
	}
	switch name := string(s[i+1 : end]); {
	case strings.EqualFold(name, "code"):
		return assembly.AssemblyParserCODE, end
	case strings.EqualFold(name, "try"):
		return assembly.AssemblyParserTRY, end
	case name != "":
		return Directive, end
	case s.at(end) == '.':
		return assembly.AssemblyParserRANGE, end + 1
	}
	return Number, s.number(i)
}

func (s scanner) word(i int) int {
	end := s.part(i)
	if end == i {
		return i
	}
	for s.at(end) == '.' {
		next := s.part(end + 1)
		if next == end+1 {
			break
		}
		end = next
	}
	if c := s.at(end); (c == '~' || c == '+') && isDigit(s.at(end+1)) {
		return s.digits(end + 1)
	}
	return end
}

func (s scanner) part(i int) int {
	switch c := s.at(i); {
	case c == '<':
		if end := s.alphanumerics(i + 1); end > i+1 && s.at(end) == '>' {
			return end + 1
		}
		return i
	case isDigit(c):
		return i
	}
	return s.alphanumerics(i)
}

func (s scanner) alphanumerics(i int) int {
	for ; i < len(s); i++ {
		if c := s[i]; asciiWord[c] != 'w' && (c < 0x80 || s.has(i, noBreakSpace)) {
			break
		}
	}
	return i
}

func (s scanner) digits(i int) int {
	for isDigit(s.at(i)) {
		i++
	}
	return i
}

func (s scanner) number(i int) int {
	if s.has(i, "-inf") || s.has(i, "-nan") {
		return i + len("-inf")
	}
	end := i
	for _, optional := range [...]byte{'-', '.'} {
		if s.at(end) == optional {
			end++
		}
	}
	if !isDigit(s.at(end)) {
		return i
	}
	for ; ; end++ {
		c := s.at(end)
		exponentSign := (c == '+' || c == '-') && s[end-1]|0x20 == 'e'
		if !isDigit(c) && !isASCIILetter(c) && c != '_' && c != '.' && !exponentSign {
			return end
		}
	}
}

func (s scanner) quoted(i int) int {
	quote := s.at(i)
	if quote != '"' && quote != '\'' {
		return i
	}
	escaped := false
	for end := i + 1; end < len(s) && s[end] != '\r' && s[end] != '\n'; end++ {
		if s[end] == quote && !escaped {
			return end + 1
		}
		escaped = s[end] == '\\' && !escaped
	}
	return i
}

func (s scanner) span(i int) int {
	end := i + 1
	if isDigit(s.at(end)) {
		dash := s.digits(end)
		if end = s.digits(dash + 1); s.at(dash) != '-' || end == dash+1 {
			return i
		}
	}
	if s.at(end) == '+' && isDigit(s.at(end+1)) {
		return s.digits(end + 1)
	}
	if end == i+1 {
		return i
	}
	return end
}

func (s scanner) operator(i int) int {
	c := s[i]
	if strings.IndexByte("-+*/%&|^@<>=!", c) < 0 {
		return i
	}
	if i++; s.at(i) == c && strings.IndexByte("*/<>", c) >= 0 {
		i++
	}
	if s.at(i) == '=' {
		i++
	}
	return i
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isASCIILetter(c byte) bool { return c|0x20-'a' < 26 }
