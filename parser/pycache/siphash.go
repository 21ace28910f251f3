package pycache

import (
	"encoding/binary"
	"math/bits"
)

// sipHash is SipHash with the given rounds, and a key whose second half is zero.
// Go's libraries have SipHash-2-4 only, and Python 3.11 changed to 1-3.
func sipHash(key uint64, data []byte, blockRounds, finalRounds int) uint64 {
	v0, v1, v2, v3 := key^0x736f6d6570736575, uint64(0x646f72616e646f6d), key^0x6c7967656e657261, uint64(0x7465646279746573)
	mix := func(rounds int) {
		for range rounds {
			v0, v2 = v0+v1, v2+v3
			v1, v3 = bits.RotateLeft64(v1, 13)^v0, bits.RotateLeft64(v3, 16)^v2
			v0, v2 = bits.RotateLeft64(v0, 32)+v3, v2+v1
			v1, v3 = bits.RotateLeft64(v1, 17)^v2, bits.RotateLeft64(v3, 21)^v0
			v2 = bits.RotateLeft64(v2, 32)
		}
	}
	absorb := func(block []byte) {
		word := binary.LittleEndian.Uint64(block)
		v3 ^= word
		mix(blockRounds)
		v0 ^= word
	}
	last := [8]byte{7: byte(len(data))}
	for ; len(data) >= len(last); data = data[len(last):] {
		absorb(data)
	}
	copy(last[:], data)
	absorb(last[:])
	v2 ^= 0xff
	mix(finalRounds)
	return v0 ^ v1 ^ v2 ^ v3
}
