package parser

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/wire"
)

// A composer spells values by their contents alone: the tag that CPython would
// take, strings interned if they look like names, and equal immutable objects
// written once.
//
// It finds equal objects as it goes. An object's signature is its bytes, with
// each nested object replaced by its number. If the signature is known, the
// object is taken back and a reference written instead. Flags and indices are
// patched in at the end, when it is known which objects are referred to.
type composer struct {
	*encoder
	tags     [wire.KindCount][]*wire.Tag // those that the protocol writes, best first
	refTag   *wire.Tag                   // nil if it has no references
	sortSets bool
	keyer    code.Keyer

	objects     []composed
	references  []reference
	bySignature signatureSet
	// byIdentity finds cycles, and saves writing something large only to take it back.
	byIdentity map[identity]int

	signatures []byte // of the open objects, outermost first
	signed     int    // how much of the output is in them
}

type composed struct {
	offset uint32
	// sealed is set while a container is written that nothing inside it may refer to.
	sealed bool
}

type reference struct{ offset, object int }

type identity struct {
	address any
	length  int
	kind    wire.Kind
}

// longText is the length from which a string's address is worth remembering.
const longText = 256

// compose writes v, in which about expected objects are distinct.
func compose(e *encoder, v code.Value, expected int, sortSets bool) ([]byte, error) {
	c := idleComposers.Get().(*composer)
	defer c.giveBack()
	c.encoder, c.sortSets, c.signed = e, sortSets, len(e.out)
	c.objects, c.references, c.signatures = slices.Grow(c.objects[:0], expected), c.references[:0], c.signatures[:0]
	c.bySignature.reset(expected, cap(e.out))
	c.findTags()
	if err := e.run(c, v); err != nil {
		return nil, err
	}
	c.link()
	return e.out, nil
}

var idleComposers = sync.Pool{New: func() any { return &composer{byIdentity: map[identity]int{}} }}

func (c *composer) giveBack() {
	if c.encoder, c.keyer = nil, (code.Keyer{}); len(c.byIdentity) > 100 { // Clearing that much each time would cost more.
		c.byIdentity = map[identity]int{}
	}
	clear(c.byIdentity)
	idleComposers.Put(c)
}

func (c *composer) findTags() {
	e := c.encoder
	for kind, tags := range c.tags {
		c.tags[kind] = tags[:0]
	}
	c.refTag = nil
	for i := range e.lexicon.Tags {
		tag := &e.lexicon.Tags[i]
		if tag.ReadOnly || e.protocol < tag.MinProtocol || e.protocol > tag.MaxProtocol {
			continue
		}
		if c.tags[tag.Kind] = append(c.tags[tag.Kind], tag); tag.Kind == wire.Ref || tag.Kind == wire.StringRef {
			c.refTag = tag
		}
	}
	c.tags[wire.Int] = append(c.tags[wire.Int], c.tags[wire.Long]...)
}

func (c *composer) prefers(wire.Kind) bool { return false }

func (c *composer) null() byte { return c.tags[wire.Null][0].Byte }

func (c *composer) spell(v code.Value, kind wire.Kind) {
	id, hasIdentity := identityOf(v, kind)
	if hasIdentity {
		if known, ok := c.byIdentity[id]; ok {
			if c.objects[known].sealed {
				c.failf("cannot marshal a %s that holds itself", v.Type())
			}
			c.sign()
			c.refer(known)
			return
		}
	}
	tag := c.choose(v, kind)
	if c.sortSets && (kind == wire.Set || kind == wire.FrozenSet) {
		v = code.Tuple(c.keyer.Sorted(code.ItemsOf(v)))
	}
	if c.refTag == nil || !c.lexicon.Lexemes[tag.Byte|c.lexicon.RefFlag].Target {
		c.object(tag.Byte, v)
		return
	}
	number := len(c.objects)
	if hasIdentity {
		c.byIdentity[id] = number
	}
	if first := c.share(tag, v); first != number && hasIdentity {
		c.byIdentity[id] = first
	}
}

// share writes an object that references can name, and returns its number.
func (c *composer) share(tag *wire.Tag, v code.Value) int {
	c.sign()
	number, offset, mark, references := len(c.objects), len(c.out), len(c.signatures), len(c.references)
	c.objects = append(c.objects, composed{uint32(offset), !canHoldItself(tag.Kind)})
	c.object(tag.Byte, v)
	c.objects[number].sealed = false
	c.sign()
	signature := c.signatures[mark:]
	c.signatures = c.signatures[:mark]

	// No NaN equals another, so Python can tell if two become one.
	if !isMutable(tag.Kind) && !code.IsNaN(v) {
		// In a cycle, its equal may be inside it, and so have a later number.
		if first := c.bySignature.add(signature, number); first < number {
			c.out, c.objects, c.references = c.out[:offset], c.objects[:number], c.references[:references]
			c.refer(first)
			return first
		}
	}
	c.signNumber(number)
	return number
}

// sign brings the signature of the innermost open object up to date.
func (c *composer) sign() {
	c.signatures = append(c.signatures, c.out[c.signed:]...)
	c.signed = len(c.out)
}

func (c *composer) signNumber(object int) {
	c.signatures = binary.LittleEndian.AppendUint32(append(c.signatures, c.refTag.Byte), uint32(object))
	c.signed = len(c.out)
}

func (c *composer) refer(object int) {
	c.references = append(c.references, reference{len(c.out), object})
	c.out = append(c.out, c.refTag.Byte, 0, 0, 0, 0)
	c.signNumber(object)
}

// link gives references their indices. Every interned string of Python 2 takes an
// index; in Python 3 only an object with the flag does.
func (c *composer) link() {
	indices := make([]uint32, len(c.objects))
	for _, ref := range c.references {
		indices[ref.object] = 1
	}
	var next uint32
	for i, object := range c.objects {
		if indices[i] != 0 || c.lexicon.RefFlag == 0 {
			c.out[object.offset] |= c.lexicon.RefFlag
			indices[i] = next
			next++
		}
	}
	for _, ref := range c.references {
		binary.LittleEndian.PutUint32(c.out[ref.offset+1:], indices[ref.object])
	}
}

func (c *composer) choose(v code.Value, kind wire.Kind) *wire.Tag {
	for _, tag := range c.tags[kind] {
		if (!tag.Interned || looksLikeName(code.TextOf(v))) && c.fits(tag, v, kind) {
			return tag
		}
	}
	if s, ok := v.(code.Str); ok && !s.Valid() {
		c.failf("the string %.40q is not valid UTF-8", s)
	}
	c.failf("%v cannot marshal this %s in protocol %d", c.release, v.Type(), c.protocol)
	return nil
}

// looksLikeName is CPython's test for the constants that it interns.
func looksLikeName(s string) bool {
	for _, b := range asBytes(s) {
		if b != '_' && b-'0' > 9 && (b|0x20)-'a' > 'z'-'a' {
			return false
		}
	}
	return true
}

// fewItems is how many short scalars are quicker written and taken back than looked up.
const fewItems = 64

// isNoShortScalar is also true of floats, since a tuple that holds a NaN equals only itself.
func isNoShortScalar(v code.Value) bool {
	switch v.(type) {
	case code.Singleton, code.Bool, code.Int:
		return false
	case code.Str, code.Bytes:
		return len(code.TextOf(v)) >= longText
	}
	return true
}

// identityOf returns the address of a container or of a large scalar, where that is worth remembering.
func identityOf(v code.Value, kind wire.Kind) (identity, bool) {
	switch kind {
	case wire.Str, wire.Bytes:
		if text := asBytes(code.TextOf(v)); len(text) >= longText {
			return identity{&text[0], len(text), kind}, true
		}
	case wire.Tuple, wire.FrozenSet:
		if items := code.ItemsOf(v); len(items) > fewItems || slices.ContainsFunc(items, isNoShortScalar) {
			return identity{&items[0], len(items), kind}, true
		}
	case wire.Long, wire.List, wire.Set, wire.Dict, wire.FrozenDict, wire.Slice, wire.Code:
		return identity{address: v}, true
	}
	return identity{}, false
}
