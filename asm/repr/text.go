package repr

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pycparse/pycparse/code"
)

// An alphabet says which characters beyond ASCII may stand for themselves.
type alphabet uint8

const (
	rawBytes     alphabet = iota // none, and the text is not UTF-8
	asciiOnly                    // none
	anyPrintable                 // those that Python calls printable
)

func (p *printer) str(s string) {
	if p.python2 {
		p.quoted("u", s, asciiOnly)
	} else {
		p.quoted("", s, anyPrintable)
	}
}

func (p *printer) bytes(s string) {
	if p.python2 {
		p.quoted("", s, rawBytes)
	} else {
		p.quoted("b", s, rawBytes)
	}
}

func (p *printer) quoted(prefix, s string, letters alphabet) {
	s, whole := clip(s, p.room())
	quote := byte('\'')
	if strings.IndexByte(s, '\'') >= 0 && strings.IndexByte(s, '"') < 0 {
		quote = '"'
	}
	p.text = append(append(p.text, prefix...), quote)
	for s != "" {
		piece, _ := clip(s, spillSize)
		p.text, s = appendEscaped(p.text, piece, quote, letters), s[len(piece):]
		p.drain()
	}
	if !whole {
		p.stop()
		return
	}
	p.text = append(p.text, quote)
}

// AppendPrintable appends text from an input, such as a path, with escapes for whatever is not printable.
func AppendPrintable(dst []byte, s string) []byte {
	return appendEscaped(dst, s, 0, anyPrintable)
}

// AppendName is like [AppendPrintable], but ends with [Cut] after limit bytes of the name.
func AppendName(dst []byte, name string, limit int) []byte {
	name, whole := clip(name, limit)
	if dst = AppendPrintable(dst, name); !whole {
		dst = append(dst, Cut...)
	}
	return dst
}

// clip shortens s to limit bytes, or fewer so as not to split a character.
func clip(s string, limit int) (clipped string, whole bool) {
	if len(s) <= limit {
		return s, true
	}
	end := max(limit, 0)
	for end > 0 && end > limit-utf8.UTFMax && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end], false
}

// appendEscaped appends what goes between the quotes. With no quote, a backslash stands for itself.
func appendEscaped(dst []byte, s string, quote byte, letters alphabet) []byte {
	plain := 0 // s[plain:i] needs no escape
	for i := 0; i < len(s); {
		c := s[i]
		if ' ' <= c && c <= '~' && c != quote && (c != '\\' || quote == 0) {
			i++
			continue
		}
		r, size := rune(c), 1
		if c >= utf8.RuneSelf && letters != rawBytes {
			if r, size = code.DecodeRune(s[i:]); size == 1 {
				r = rune(c)
			} else if letters == anyPrintable && strconv.IsPrint(r) {
				i += size
				continue
			}
		}
		dst = appendEscape(append(dst, s[plain:i]...), r)
		i += size
		plain = i
	}
	return append(dst, s[plain:]...)
}

func appendEscape(dst []byte, r rune) []byte {
	switch {
	case r == '\n':
		return append(dst, `\n`...)
	case r == '\r':
		return append(dst, `\r`...)
	case r == '\t':
		return append(dst, `\t`...)
	case ' ' <= r && r <= '~':
		return append(dst, '\\', byte(r))
	case r <= 0xff:
		return appendHex(append(dst, `\x`...), r, 2)
	case r <= 0xffff:
		return appendHex(append(dst, `\u`...), r, 4)
	}
	return appendHex(append(dst, `\U`...), r, 8)
}

func appendHex(dst []byte, r rune, digits int) []byte {
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		dst = append(dst, "0123456789abcdef"[r>>shift&0xf])
	}
	return dst
}
