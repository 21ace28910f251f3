package main

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
	"strconv"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// speller writes aspects in marshal's protocol 0. It does not use package parser,
// which is what is being tested.
type speller struct {
	release *versions.Release
	slowly  bool
	data    []byte
}

func (s *speller) tag(tag byte, n int) {
	s.data = binary.LittleEndian.AppendUint32(append(s.data, tag), uint32(n))
}

func (s *speller) none()            { s.data = append(s.data, 'N') }
func (s *speller) tuple(length int) { s.tag('(', length) }

func (s *speller) ints(numbers ...int) {
	for _, n := range numbers {
		s.tag('i', n)
	}
}

func (s *speller) intOrNone(n int, present bool) {
	if present {
		s.ints(n)
	} else {
		s.none()
	}
}

func (s *speller) text(tag byte, text string) {
	s.tag(tag, len(text))
	s.data = append(s.data, text...)
}

func (s *speller) bytes(text string) { s.text('s', text) }

// str writes the type of that name, which is bytes in Python 2.
func (s *speller) str(text string) {
	if s.release.Has(versions.UnicodeText) {
		s.text('u', text)
	} else {
		s.bytes(text)
	}
}

// list starts a list, and returns the function to call for each of its items.
func (s *speller) list() (item func()) {
	s.tag('[', 0)
	at := len(s.data) - 4
	return func() { binary.LittleEndian.PutUint32(s.data[at:], binary.LittleEndian.Uint32(s.data[at:])+1) }
}

func (s *speller) constant(v code.Value) {
	kind := func(name string, parts int) {
		s.tag('[', 1+parts)
		s.bytes(name)
	}
	number := func(z complex128) {
		kind(v.Type(), 1)
		le := binary.LittleEndian
		s.bytes(string(le.AppendUint64(le.AppendUint64(nil, math.Float64bits(real(z))), math.Float64bits(imag(z)))))
	}
	switch v := v.(type) {
	case code.Str:
		s.text('u', string(v))
	case code.Bytes:
		s.bytes(string(v))
	case code.Tuple:
		s.tuple(len(v))
		for _, item := range v {
			s.constant(item)
		}
	case code.FrozenSet:
		sums := make([]int, len(v))
		for i, item := range v {
			each := speller{release: s.release}
			each.constant(item)
			sums[i] = int(crc32.ChecksumIEEE(each.data) >> 1)
		}
		slices.Sort(sums)
		kind(v.Type(), len(sums))
		s.ints(sums...)
	case *code.Slice:
		kind(v.Type(), 1)
		s.constant(code.Tuple{v.Start, v.Stop, v.Step})
	case code.Float:
		number(complex(v, 0))
	case code.Complex:
		number(complex128(v))
	case code.Bool:
		kind(v.Type(), 1)
		s.bytes(map[code.Bool]string{false: "0", true: "1"}[v])
	case code.Int:
		kind(v.Type(), 1)
		s.bytes(strconv.FormatInt(int64(v), 16))
	case code.Long:
		kind(map[bool]string{false: "int", true: "long"}[s.release.Has(versions.LongType)], 1)
		s.bytes(v.Text(16))
	default:
		if v == code.None {
			s.none()
		} else {
			kind(v.Type(), 0)
		}
	}
}
