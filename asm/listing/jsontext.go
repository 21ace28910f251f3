package listing

import (
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pycparse/pycparse/code"
)

// appendJSONText appends the inside of a JSON string, in which all that is not printable is escaped.
// A byte that is not UTF-8 becomes a lone surrogate, as it does in Python's file names.
func appendJSONText[Text string | []byte](dst []byte, s Text) []byte {
	plain := 0 // s[plain:i] needs no escape
	for i := 0; i < len(s); {
		c := s[i]
		if ' ' <= c && c <= '~' && c != '"' && c != '\\' {
			i++
			continue
		}
		r, size := rune(c), 1
		if c >= utf8.RuneSelf {
			if r, size = code.DecodeRune(string(s[i:min(i+utf8.UTFMax, len(s))])); size == 1 {
				r = 0xdc00 + rune(c)
			} else if strconv.IsPrint(r) {
				i += size
				continue
			}
		}
		dst = appendJSONEscape(append(dst, s[plain:i]...), r)
		i += size
		plain = i
	}
	return append(dst, s[plain:]...)
}

func appendJSONEscape(dst []byte, r rune) []byte {
	if r == '"' || r == '\\' {
		return append(dst, '\\', byte(r))
	}
	if r > 0xffff {
		high, low := utf16.EncodeRune(r)
		return appendJSONEscape(appendJSONEscape(dst, high), low)
	}
	const digits = "0123456789abcdef"
	return append(dst, '\\', 'u', digits[r>>12], digits[r>>8&15], digits[r>>4&15], digits[r&15])
}
