package code

import (
	"crypto/sha256"
	"encoding/binary"
)

// A digest is an unambiguous encoding of one value, at the end of its keyer's buffer.
// Whenever it gets long, its hash takes its place; its first byte says whether that has happened.
type digest struct {
	*Keyer
	start   int
	mutable bool
}

const (
	plainDigest byte = iota
	hashedDigest
)

const (
	longestKey    = 128
	longestDigest = 8 << 10
)

// digest returns a short text that only equal values have, and whether v holds anything mutable.
func (k *Keyer) digest(v Value) (text string, mutable bool) {
	d := digest{Keyer: k, start: len(k.buffer)}
	k.buffer = append(k.buffer, plainDigest)
	d.contents(v)
	d.shortenTo(longestKey)
	text, k.buffer = string(k.buffer[d.start:]), k.buffer[:d.start]
	return text, d.mutable
}

func (d *digest) shortenTo(limit int) {
	if len(d.buffer)-d.start > limit {
		sum := sha256.Sum256(d.buffer[d.start:])
		d.buffer = append(append(d.buffer[:d.start], hashedDigest), sum[:]...)
	}
}

func (d *digest) contents(v Value) {
	switch v := v.(type) {
	case Tuple:
		d.values(v...)
	case FrozenSet:
		d.values(d.Sorted(v)...)
	case *Slice:
		d.values(v.Start, v.Stop, v.Step)
	case *FrozenDict:
		for _, e := range v.Entries {
			d.values(e.Key, e.Value)
		}
	case *Code:
		d.code(v)
	default:
		d.key(d.Key(v))
	}
}

func (d *digest) code(c *Code) {
	for _, n := range c.numbers() {
		d.number(uint64(n))
	}
	for _, label := range c.labels() {
		d.text(label)
	}
	for _, table := range c.tables() {
		d.text(string(table))
	}
	for _, names := range c.nameLists() {
		d.number(uint64(len(names)))
		for _, name := range names {
			d.text(name)
		}
	}
	d.values(c.Consts...)
	for _, field := range c.Extra {
		d.text(field.Name)
		d.values(field.Value)
	}
}

func (d *digest) values(values ...Value) {
	d.number(uint64(len(values)))
	for _, v := range values {
		if isLarge(v) { // Any number of containers may share it.
			d.key(d.container('#', v))
		} else {
			d.key(d.Key(v))
		}
		d.shortenTo(longestDigest)
	}
}

func isLarge(scalar Value) bool {
	const size = 1 << 10
	n, isLong := scalar.(Long)
	return len(TextOf(scalar)) > size || isLong && n.BitLen() > 8*size
}

func (d *digest) key(key Key) {
	d.mutable = d.mutable || key.object != nil
	d.buffer = append(d.buffer, key.kind)
	d.number(key.number)
	d.text(key.text)
}

func (d *digest) number(n uint64) { d.buffer = binary.AppendUvarint(d.buffer, n) }

func (d *digest) text(s string) {
	d.number(uint64(len(s)))
	d.buffer = append(d.buffer, s...)
}
