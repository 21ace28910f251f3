package parser

import (
	"bytes"
	"hash/maphash"
	"slices"
)

// A signatureSet maps byte strings to object numbers. It is a few times smaller
// and faster than a Go map of strings, which counts for a constant of a million
// items, and gives the collector no pointers to follow.
type signatureSet struct {
	seed    maphash.Seed
	slots   []signatureSlot // open addressing; a power of two, at most half full
	entries []signatureEntry
	text    []byte // the signatures, end to end
}

type signatureSlot struct {
	hash  uint32
	entry uint32 // counted from 1
}

type signatureEntry struct {
	end    int // in text
	object int
}

// reset empties the set, and keeps its memory.
func (s *signatureSet) reset(expected, expectedBytes int) {
	size := 256
	for size < 2*expected {
		size *= 2
	}
	s.seed, s.slots = maphash.MakeSeed(), append(s.slots[:0], make([]signatureSlot, size)...)
	s.entries, s.text = append(slices.Grow(s.entries[:0], expected+1), signatureEntry{}), slices.Grow(s.text[:0], expectedBytes)
}

// add returns the first object that was added with the signature, which may be this one.
func (s *signatureSet) add(signature []byte, object int) int {
	hash, mask := uint32(maphash.Bytes(s.seed, signature)), uint32(len(s.slots)-1)
	i := hash & mask
	for ; s.slots[i].entry != 0; i = (i + 1) & mask {
		if n := s.slots[i].entry; s.slots[i].hash == hash && bytes.Equal(s.text[s.entries[n-1].end:s.entries[n].end], signature) {
			return s.entries[n].object
		}
	}
	s.slots[i] = signatureSlot{hash, uint32(len(s.entries))}
	s.text = append(s.text, signature...)
	if s.entries = append(s.entries, signatureEntry{len(s.text), object}); 2*len(s.entries) > len(s.slots) {
		s.grow()
	}
	return object
}

func (s *signatureSet) grow() {
	old := s.slots
	s.slots = make([]signatureSlot, 2*len(old))
	mask := uint32(len(s.slots) - 1)
	for _, slot := range old {
		if slot.entry != 0 {
			i := slot.hash & mask
			for s.slots[i].entry != 0 {
				i = (i + 1) & mask
			}
			s.slots[i] = slot
		}
	}
}
