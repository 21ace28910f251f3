package code

import "unicode/utf8"

// NewStr returns the string of the given code points, which may be surrogates.
func NewStr(runes ...rune) Str {
	text := make([]byte, 0, len(runes))
	for _, r := range runes {
		text = AppendRune(text, r)
	}
	return Str(text)
}

// Runes returns the code points of s, lone surrogates included.
func (s Str) Runes() []rune {
	runes := make([]rune, 0, len(s))
	for rest := string(s); rest != ""; {
		r, size := DecodeRune(rest)
		runes, rest = append(runes, r), rest[size:]
	}
	return runes
}

// Valid reports whether s is UTF-8, allowing surrogates.
func (s Str) Valid() bool {
	if utf8.ValidString(string(s)) {
		return true
	}
	for rest := string(s); rest != ""; {
		r, size := DecodeRune(rest)
		if r == utf8.RuneError && size == 1 {
			return false
		}
		rest = rest[size:]
	}
	return true
}

// DecodeRune is [utf8.DecodeRuneInString], except that it accepts surrogates.
func DecodeRune(s string) (r rune, size int) {
	if len(s) >= 3 && s[0] == 0xed && s[1]&0xe0 == 0xa0 && s[2]&0xc0 == 0x80 {
		return 0xd000 | rune(s[1]&0x3f)<<6 | rune(s[2]&0x3f), 3
	}
	return utf8.DecodeRuneInString(s)
}

// AppendRune is [utf8.AppendRune], except that it accepts surrogates.
func AppendRune(text []byte, r rune) []byte {
	if 0xd800 <= r && r <= 0xdfff {
		return append(text, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
	}
	return utf8.AppendRune(text, r)
}
