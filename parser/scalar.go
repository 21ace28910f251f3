package parser

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/wire"
	"github.com/pycparse/pycparse/versions"
)

// This file holds the payloads of numbers and strings, in both directions.

// decodeText returns a Str's payload as UTF-8. Python reads what claims to be
// ASCII as Latin-1.
func decodeText(payload []byte, claimsASCII bool) (text string, ok bool) {
	text = asString(payload)
	switch {
	case isASCII(text):
		return text, true
	case claimsASCII:
		var utf8 []byte
		for _, b := range payload {
			utf8 = code.AppendRune(utf8, rune(b))
		}
		return asString(utf8), true
	}
	return text, code.Str(text).Valid()
}

// isShortASCII settles most names without a branch on their length, which the
// processor could not predict: it reads on past the end, and masks that off.
func isShortASCII(b []byte) bool {
	if len(b) > shortText || cap(b) < shortText {
		return false
	}
	text, mask, le := b[:shortText], asBytes(highBits)[shortText-len(b):][:shortText], binary.LittleEndian
	return le.Uint64(text)&le.Uint64(mask)|le.Uint64(text[8:])&le.Uint64(mask[8:])|le.Uint64(text[16:])&le.Uint64(mask[16:]) == 0
}

const (
	shortText = 24
	high, low = "\x80\x80\x80\x80\x80\x80\x80\x80", "\x00\x00\x00\x00\x00\x00\x00\x00"
	highBits  = high + high + high + low + low + low
)

func isASCII(s string) bool {
	b := asBytes(s)
	var all uint64
	switch n := len(b); {
	case n >= 8:
		for all = binary.LittleEndian.Uint64(b[n-8:]); len(b) > 8; b = b[8:] {
			all |= binary.LittleEndian.Uint64(b)
		}
	case n >= 4:
		all = uint64(binary.LittleEndian.Uint32(b) | binary.LittleEndian.Uint32(b[n-4:]))
	case n > 0:
		all = uint64(b[0] | b[n/2] | b[n-1])
	}
	return all&0x8080808080808080 == 0
}

// decodeScalar decodes what follows the tag of a singleton or a number.
func decodeScalar(tag *wire.Tag, payload []byte, release *versions.Release) (code.Value, error) {
	switch tag.Kind {
	case wire.None:
		return code.None, nil
	case wire.False, wire.True:
		return code.Bool(tag.Kind == wire.True), nil
	case wire.Ellipsis:
		return code.Ellipsis, nil
	case wire.StopIteration:
		return code.StopIteration, nil
	case wire.Int:
		return code.Int(wire.Signed(payload)), nil
	case wire.Long:
		n, err := decodeLong(payload[tag.Size:], wire.Count(payload[:tag.Size]) < 0)
		if err != nil || release.Has(versions.LongType) {
			return code.Long{Int: n}, err
		}
		return code.NewInt(n), nil
	}
	re, rest, err := decodeFloat(tag, payload)
	if err != nil || tag.Kind == wire.Float {
		return code.Float(re), err
	}
	im, _, err := decodeFloat(tag, rest)
	return code.Complex(complex(re, im)), err
}

func decodeLong(digits []byte, negative bool) (*big.Int, error) {
	words := make([]big.Word, len(digits)/2*wire.DigitBits/bits.UintSize+2)
	for i := range len(digits) / 2 {
		digit := big.Word(binary.LittleEndian.Uint16(digits[2*i:]))
		if digit>>wire.DigitBits != 0 {
			return nil, errors.New("a digit of a long is out of range")
		}
		if digit == 0 && 2*i+2 == len(digits) {
			return nil, errors.New("a long has a leading zero")
		}
		word, shift := i*wire.DigitBits/bits.UintSize, i*wire.DigitBits%bits.UintSize
		words[word] |= digit << shift
		words[word+1] |= digit >> (bits.UintSize - shift)
	}
	n := new(big.Int).SetBits(words)
	if negative {
		n.Neg(n)
	}
	return n, nil
}

func appendLong(out []byte, n *big.Int) []byte {
	count := (n.BitLen() + wire.DigitBits - 1) / wire.DigitBits
	out = binary.LittleEndian.AppendUint32(out, uint32(count*n.Sign()))
	words := n.Bits()
	for i := range count {
		word, shift := i*wire.DigitBits/bits.UintSize, i*wire.DigitBits%bits.UintSize
		digit := words[word] >> shift
		if word+1 < len(words) {
			digit |= words[word+1] << (bits.UintSize - shift)
		}
		out = binary.LittleEndian.AppendUint16(out, uint16(digit)&(1<<wire.DigitBits-1))
	}
	return out
}

// pythonNaN is float("nan"). Go's own has another payload.
const pythonNaN = 0x7ff8 << 48

// decodeFloat decodes the float, or the part of a complex, that payload starts with.
func decodeFloat(tag *wire.Tag, payload []byte) (f float64, rest []byte, err error) {
	if tag.Shape == wire.Fixed {
		return math.Float64frombits(binary.LittleEndian.Uint64(payload)), payload[8:], nil
	}
	end := tag.Size + wire.Count(payload[:tag.Size])
	text, rest := asString(payload[tag.Size:end]), payload[end:]
	switch strings.ToLower(text) {
	case "nan", "+nan":
		return math.Float64frombits(pythonNaN), rest, nil
	case "-nan":
		return math.Float64frombits(pythonNaN | 1<<63), rest, nil
	case "1.#inf": // from Windows, before 2.5
		return math.Inf(1), rest, nil
	case "-1.#inf":
		return math.Inf(-1), rest, nil
	}
	// Out of range is an infinity, as in Python. Only Go takes hexadecimal and underscores.
	if f, err = strconv.ParseFloat(text, 64); errors.Is(err, strconv.ErrSyntax) || strings.ContainsAny(text, "xX_") {
		return 0, nil, fmt.Errorf("%q is not a float", text)
	}
	return f, rest, nil
}

func appendFloat(out []byte, tag *wire.Tag, f float64) []byte {
	if tag.Shape == wire.Fixed {
		return binary.LittleEndian.AppendUint64(out, math.Float64bits(f))
	}
	text := strconv.FormatFloat(f, 'g', 17, 64)
	switch {
	case math.IsNaN(f) && math.Signbit(f):
		text = "-nan"
	case math.IsNaN(f), math.IsInf(f, 0):
		text = strings.ToLower(strings.TrimPrefix(text, "+"))
	}
	return append(appendInt(out, int64(len(text)), tag.Size), text...)
}

func appendInt(out []byte, n int64, size int) []byte {
	return binary.LittleEndian.AppendUint64(out, uint64(n))[:len(out)+size]
}

// fitsSigned reports whether n can be written in size bytes and read back.
func fitsSigned(n int64, size int) bool {
	unused := 64 - 8*size
	return n<<unused>>unused == n
}

// fitsCount is like fitsSigned, for a count or a length.
func fitsCount(n, size int) bool { return n <= min(1<<(8*size)-1, math.MaxInt32) }
