package parser

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/wire"
	"github.com/pycparse/pycparse/versions"
)

func (t *tokenNode) Summary() string {
	at := t.at
	token := t.view.step(&at)
	switch {
	case len(token) == 0:
		return ""
	case !t.view.Peek(&t.at.Cursor).IsTag():
		return strconv.FormatInt(wire.Signed(token), 10)
	}
	lexeme := &t.view.Lexicon.Lexemes[token[0]]
	summary := summarize(lexeme.Tag, token[1:], t.view.release)
	if lexeme.Target {
		summary = strings.TrimSpace(fmt.Sprintf("%s (#%d)", summary, t.at.target))
	}
	return summary
}

// summaryLength is how many bytes of a payload are shown.
const summaryLength = 40

func summarize(tag *wire.Tag, payload []byte, release *versions.Release) string {
	switch {
	case len(payload) == 0:
		return ""
	case tag.Kind == wire.Ref || tag.Kind == wire.StringRef:
		return fmt.Sprintf("-> #%d", wire.Count(payload))
	case tag.Shape == wire.Counted:
		return fmt.Sprint("count ", wire.Count(payload))
	case tag.Kind == wire.Str || tag.Kind == wire.Bytes:
		text, format := payload[tag.Size:], "%q"
		if tag.Kind == wire.Bytes {
			format = "b%+q"
		}
		if len(text) > summaryLength {
			return fmt.Sprintf(format+"... %d bytes", text[:summaryLength], len(text))
		}
		return fmt.Sprintf(format, text)
	case tag.Kind == wire.Long && len(payload) > summaryLength:
		return fmt.Sprintf("%d digits of %d bits", (len(payload)-tag.Size)/2, wire.DigitBits)
	}
	value, err := decodeScalar(tag, payload, release)
	if err != nil {
		return err.Error()
	}
	if z, ok := value.(code.Complex); ok {
		return fmt.Sprintf("(%g%+gj)", real(z), imag(z))
	}
	return fmt.Sprint(value)
}
