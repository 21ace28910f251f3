package repr

import (
	"bytes"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// maxDecimalBits is about Python's limit of 4,300 digits. Decimal conversion is not linear; hexadecimal is.
const maxDecimalBits = 14284

// maxHexDigits is as much of an integer as anyone reads.
const maxHexDigits = 16 << 10

func (p *printer) long(n *big.Int) {
	const bitsPerDigit, bitsPerHexDigit = 3.32, 4
	size := n.BitLen()
	if size <= maxDecimalBits && int(float64(size)/bitsPerDigit) <= p.room() || size <= 64 {
		p.text = n.Append(p.text, 10)
	} else {
		if n.Sign() < 0 {
			p.put("-")
		}
		p.put("0x")
		words := n.Bits()
		room := p.room()
		if room < NoLimit/2 {
			room = min(room, maxHexDigits)
		}
		dropped := max(0, len(words)-1-room/(bits.UintSize/bitsPerHexDigit))
		p.text = new(big.Int).SetBits(words[dropped:]).Append(p.text, 16)
		if dropped > 0 {
			p.put(Cut)
		}
	}
	if p.python2 {
		p.put("L")
	}
}

// AppendFloat appends the shortest text that reads back as f: 1.0, 1e+16, -0.0, inf, nan.
func AppendFloat(dst []byte, f float64) []byte {
	start := len(dst)
	dst = appendBareFloat(dst, f)
	if !bytes.ContainsAny(dst[start:], ".en") {
		dst = append(dst, ".0"...)
	}
	return dst
}

// appendBareFloat leaves off the ".0", as the parts of a complex number do.
func appendBareFloat(dst []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return append(dst, "nan"...)
	case math.IsInf(f, 1):
		return append(dst, "inf"...)
	case math.IsInf(f, -1):
		return append(dst, "-inf"...)
	case size >= 1e16 || size < 1e-4 && size != 0:
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, 64)
}

func appendComplex(dst []byte, c complex128) []byte {
	if real(c) == 0 && !math.Signbit(real(c)) {
		return append(appendBareFloat(dst, imag(c)), 'j')
	}
	dst = appendBareFloat(append(dst, '('), real(c))
	if !math.Signbit(imag(c)) || math.IsNaN(imag(c)) {
		dst = append(dst, '+')
	}
	return append(appendBareFloat(dst, imag(c)), "j)"...)
}
