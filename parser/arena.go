package parser

import (
	"unsafe"

	"github.com/pycparse/pycparse/code"
)

// An arena allocates the parts of the model in bulk, and can hand them out again.
// All of the package's unsafe code is in this file.
type arena struct {
	values  slab[code.Value]
	strings slab[string]
	slices  slab[[]code.Value]
	words   slab[uint64]
	bytes   slab[byte]
	codes   slab[code.Code]
}

// recycle lets the arena overwrite everything that it has handed out.
func (a *arena) recycle() {
	a.values.used, a.strings.used, a.slices.used, a.words.used, a.bytes.used, a.codes.used = 0, 0, 0, 0, 0, 0
}

// A slab hands out pieces of its newest chunk, which are not cleared.
type slab[T any] struct {
	chunk []T
	used  int
}

// Chunks double between these sizes in bytes.
const minChunk, maxChunk = 1 << 10, 1 << 20

func (s *slab[T]) take(n int) []T {
	if n > len(s.chunk)-s.used {
		s.grow(n)
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

func (s *slab[T]) one() *T {
	if s.used == len(s.chunk) {
		s.grow(1)
	}
	s.used++
	return &s.chunk[s.used-1]
}

func (s *slab[T]) grow(n int) {
	size := int(unsafe.Sizeof(s.chunk[0]))
	s.chunk, s.used = make([]T, max(n, min(max(2*len(s.chunk), minChunk/size), maxChunk/size))), 0
}

func (s *slab[T]) clone(items []T) []T {
	copied := s.take(len(items))
	copy(copied, items)
	return copied
}

// Go allocates to put a string, a slice or a number in an interface, and that would
// be most of the cost of parsing. These do the same with memory from the arena.

func (a *arena) text(like code.Value, s string) code.Value {
	p := a.strings.one()
	*p = s
	return box(like, unsafe.Pointer(p))
}

func (a *arena) sequence(like code.Value, items []code.Value) code.Value {
	p := a.slices.one()
	*p = items
	return box(like, unsafe.Pointer(p))
}

func (a *arena) number(like code.Value, bits uint64) code.Value {
	p := a.words.one()
	*p = bits
	return box(like, unsafe.Pointer(p))
}

// box returns the value at p, whose type is that of like and is not a pointer.
func box(like code.Value, p unsafe.Pointer) code.Value {
	type iface struct{ table, data unsafe.Pointer }
	(*iface)(unsafe.Pointer(&like)).data = p
	return like
}

// asString and asBytes change the type of a view of the input, without a copy.

func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func asBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
