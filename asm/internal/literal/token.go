package literal

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/linetree"
	"github.com/pycparse/pycparse/versions"
)

// maxDigits bounds integers in any base but 16, whose conversion is not linear.
const maxDigits = 10_000

func (r *Reader) number(token linetree.Token) (code.Value, error) {
	text := r.Source.Text(token)
	digits := strings.TrimPrefix(text, "-")
	isHex := strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0X")
	var v code.Value
	switch {
	case text == "-nan":
		v = code.Float(math.Float64frombits(quietNaN | signBit))
	case !isHex && text[len(text)-1]|0x20 == 'j':
		if y, ok := parseFloat(text[:len(text)-1]); ok {
			v = code.Complex(complex(math.Copysign(0, y), y)) // as Python negates 2j
		}
	case !isHex && strings.ContainsAny(text, ".eEf"):
		if f, ok := parseFloat(text); ok {
			v = code.Float(f)
		}
	case !isHex && len(digits) > maxDigits:
		return nil, syntax.Errorf(token.Start, "write an integer of more than %d digits in hexadecimal", maxDigits)
	case len(digits) > 1 && digits[0] == '0' && (digits[1] <= '9' || digits[1] == '_'):
		return nil, syntax.Errorf(token.Start, "%s could be octal or decimal; drop the 0 or write 0o", syntax.Quote(text))
	default:
		v = r.integer(text)
	}
	if v == nil {
		return nil, syntax.Errorf(token.Start, "%s is not a number", syntax.Quote(text))
	}
	return v, nil
}

func parseFloat(text string) (f float64, ok bool) {
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

func (r *Reader) integer(text string) code.Value {
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return code.Int(n)
	}
	if r.Release.Has(versions.LongType) && text[len(text)-1]|0x20 == 'l' {
		text = text[:len(text)-1]
	}
	if n, ok := new(big.Int).SetString(text, 0); ok {
		return code.Long{Int: n}
	}
	return nil
}

// unquote evaluates a STRING. Without a prefix it is the release's own str.
func (r *Reader) unquote(token linetree.Token) (text string, isBytes bool, err error) {
	unicodeText := r.Release.Has(versions.UnicodeText)
	start := token.Start + 1
	switch r.Source[token.Start] | 0x20 {
	case 'b':
		isBytes, start = true, start+1
	case 'u':
		start++
	default:
		isBytes = !unicodeText
	}
	rest := string(r.Source[start : token.End-1])
	if isBytes && unicodeText && utf8.RuneCountInString(rest) != len(rest) {
		return "", true, syntax.Errorf(token.Start, `bytes hold only ASCII; write any other byte as \xNN`)
	}
	if !strings.Contains(rest, `\`) {
		return rest, isBytes, nil
	}
	out := make([]byte, 0, len(rest))
	for {
		plain, escape, found := strings.Cut(rest, `\`)
		if out = append(out, plain...); !found {
			return string(out), isBytes, nil
		}
		c, size := unescape(escape)
		if size == 0 || isBytes && (c > math.MaxUint8 || escape[0]|0x20 == 'u') {
			return "", isBytes, syntax.Errorf(token.End-2-int32(len(escape)), `this string cannot have that escape; a backslash itself is \\`)
		}
		if rest = escape[size:]; isBytes {
			out = append(out, byte(c))
		} else {
			out = code.AppendRune(out, c)
		}
	}
}

// unescape reads what follows a backslash. The size is zero if that is no escape.
// It differs from strconv's in taking surrogates and short octal numbers, as Python does.
func unescape(text string) (c rune, size int) {
	if i := strings.IndexByte(`abfnrtv\'"`, text[0]); i >= 0 {
		return rune("\a\b\f\n\r\t\v\\'\""[i]), 1
	}
	if i := strings.IndexByte("xuU", text[0]); i >= 0 {
		size = 1 + 2<<i
		n, err := strconv.ParseUint(text[1:min(size, len(text))], 16, 32)
		if err != nil || size > len(text) || n > unicode.MaxRune {
			return 0, 0
		}
		return rune(n), size
	}
	for ; size < min(3, len(text)) && text[size]-'0' < 8; size++ {
		c = c*8 + rune(text[size]-'0')
	}
	return c, size
}
