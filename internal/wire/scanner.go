package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// ErrTruncated is the cause where data ends inside an object.
var ErrTruncated = errors.New("unexpected end of file")

// A scanner is the token source. Marshal data is not context-free: counts say
// where payloads and containers end. The scanner does all the counting, and what
// it leaves for the grammar is LL(1).
type scanner struct {
	lexicon *Lexicon
	data    []byte

	token      int // the type of the token ahead
	start, end int // its place in data

	open  container   // the innermost
	outer []container // those around it

	targets int // how many objects a reference can name
	err     error
}

// A container is an object whose contents are being scanned.
type container struct {
	left   int // how many objects or fields are to come
	record *Tag
	dict   bool // it has no count, and ends with a Null
}

func (s *scanner) reset(lexicon *Lexicon, data []byte, offset int) {
	*s = scanner{lexicon: lexicon, data: data, end: offset, open: container{left: 1}, outer: s.outer[:0]}
	s.next()
}

// next moves on by one token.
func (s *scanner) next() {
	start := s.end
	s.start = start
	for s.open.left == 0 {
		if len(s.outer) == 0 {
			s.token = TokenEOF
			return
		}
		counted := s.open.record == nil
		if s.pop(); counted {
			s.token = TokenEnd
			return
		}
	}
	s.open.left--
	if record := s.open.record; record != nil {
		if field := &record.Fields[len(record.Fields)-1-s.open.left]; field.Size != 0 {
			if s.token, s.end = tokenByte+field.Size>>1, start+field.Size; s.end > len(s.data) {
				s.truncatedIn("co_" + field.Name)
			}
			return
		}
	}
	if rest := s.data[start:]; len(rest) > 4 {
		lexeme := &s.lexicon.Lexemes[rest[0]]
		size := 1 + uint64(lexeme.Size) + uint64(binary.LittleEndian.Uint32(rest[1:])&lexeme.lengthMask)
		if lexeme.plain && size <= uint64(len(rest)) {
			s.token, s.end = int(lexeme.token), start+int(size)
			s.targets += int(lexeme.targets)
			return
		}
	}
	s.object()
}

// object scans any tag, with every check.
func (s *scanner) object() {
	if s.start >= len(s.data) {
		s.fail(fmt.Errorf("%w where an object should start", ErrTruncated))
		return
	}
	lexeme := &s.lexicon.Lexemes[s.data[s.start]]
	s.token, s.end = int(lexeme.token), s.start+1+int(lexeme.Size)
	if s.end > len(s.data) {
		s.truncatedIn(lexeme.Tag.Name)
		return
	}
	s.targets += int(lexeme.targets)
	count := s.data[s.start+1 : s.end]
	switch lexeme.Shape {
	case Fixed:
		if lexeme.Kind == Null && s.open.dict {
			s.pop()
		}
	case Sized:
		s.payload(lexeme, Count(count))
	case Counted:
		// Each object takes a byte at least, so a count that passes can size an allocation.
		if n := Count(count); n < 0 || n > len(s.data)-s.end {
			s.badCount(lexeme, n, "items")
		} else {
			s.push(container{left: n})
		}
	case Record:
		s.push(container{left: len(lexeme.Tag.Fields), record: lexeme.Tag})
	case Pairs:
		s.push(container{left: math.MaxInt, dict: true})
	case Digits:
		s.payload(lexeme, 2*max(Count(count), -Count(count)))
	case SizedPair:
		if s.payload(lexeme, Count(count)+1); s.err == nil {
			s.payload(lexeme, int(s.data[s.end-1]))
		}
	default:
		s.fail(fmt.Errorf("unknown type code %#02x", s.data[s.start]))
	}
}

func (s *scanner) payload(lexeme *Lexeme, size int) {
	if uint(size) > uint(len(s.data)-s.end) {
		s.badCount(lexeme, size, "bytes")
		return
	}
	s.end += size
}

func (s *scanner) truncatedIn(name string) { s.fail(fmt.Errorf("%w in %s", ErrTruncated, name)) }

func (s *scanner) badCount(lexeme *Lexeme, n int, unit string) {
	if n < 0 {
		s.fail(fmt.Errorf("%s has a negative size, %d", lexeme.Tag.Name, n))
		return
	}
	s.fail(fmt.Errorf("%w: %s counts %d %s, but %d bytes are left", ErrTruncated, lexeme.Tag.Name, n, unit, len(s.data)-s.end))
}

func (s *scanner) push(c container) {
	if c.left > 0 && len(s.outer)+2 > s.lexicon.MaxDepth {
		s.fail(fmt.Errorf("objects nest deeper than Python's limit of %d", s.lexicon.MaxDepth))
		return
	}
	s.outer = append(s.outer, s.open)
	s.open = c
}

func (s *scanner) pop() {
	last := len(s.outer) - 1
	s.open, s.outer = s.outer[last], s.outer[:last]
}

// fail keeps the first error, and makes the token ahead one that no rule takes.
func (s *scanner) fail(err error) {
	if s.token = tokenInvalid; s.err == nil {
		s.err = err
	}
}

// Count decodes a count or length. Only one of four bytes can be negative.
func Count(b []byte) int {
	switch len(b) {
	case 1:
		return int(b[0])
	case 2:
		return int(binary.LittleEndian.Uint16(b))
	}
	return int(int32(binary.LittleEndian.Uint32(b)))
}

// Signed decodes an integer of 1, 2, 4 or 8 bytes.
func Signed(b []byte) int64 {
	switch len(b) {
	case 4:
		return int64(int32(binary.LittleEndian.Uint32(b)))
	case 2:
		return int64(int16(binary.LittleEndian.Uint16(b)))
	case 1:
		return int64(int8(b[0]))
	}
	return int64(binary.LittleEndian.Uint64(b))
}
