package code

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// A Key stands for a constant in a Go map. Two immutable values have the same
// key exactly when they are [Equal]. A list, set or dict, and whatever holds
// one, is keyed by identity, as two of them must not be merged however alike they are.
type Key struct {
	kind   byte
	number uint64
	text   string // a string itself, or a digest of a container
	object any    // a mutable container
}

// Compare orders the keys of immutable values, the same way in every run.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.kind, other.kind), cmp.Compare(k.number, other.number), strings.Compare(k.text, other.text))
}

// A Keyer computes keys and remembers those of containers, so that keying every
// level of a nested value takes linear time. The values must not change while
// it is in use. The zero Keyer is ready.
type Keyer struct {
	known  map[containerID]Key
	buffer []byte // the digests that are being made, outermost first
}

const fewItems = 16

func isContainer(v Value) bool {
	switch v.(type) {
	case Singleton, Bool, Int, Long, Float, Complex, Str, Bytes:
		return false
	}
	return true
}

type containerID struct {
	kind byte
	identity
}

// Key returns the key of v.
func (k *Keyer) Key(v Value) Key {
	switch v := v.(type) {
	case nil:
		return Key{}
	case Singleton:
		return Key{kind: 'N', number: uint64(v)}
	case Bool:
		if v {
			return Key{kind: 'B', number: 1}
		}
		return Key{kind: 'B'}
	case Int:
		return Key{kind: 'i', number: uint64(v) ^ 1<<63}
	case Long:
		return Key{kind: 'l', number: uint64(v.Sign() + 1), text: string(v.Bytes())}
	case Float:
		return Key{kind: 'f', number: math.Float64bits(float64(v))}
	case Complex:
		imaginary := binary.BigEndian.AppendUint64(nil, math.Float64bits(imag(v)))
		return Key{kind: 'x', number: math.Float64bits(real(v)), text: string(imaginary)}
	case Str:
		return Key{kind: 'u', text: string(v)}
	case Bytes:
		return Key{kind: 's', text: string(v)}
	case Tuple:
		if len(v) <= fewItems && !slices.ContainsFunc(v, isContainer) { // quicker made than looked up
			text, _ := k.digest(v)
			return Key{kind: '(', text: text}
		}
		return k.container('(', v)
	case FrozenSet:
		return k.container('>', v)
	case *Slice:
		return k.container(':', v)
	case *FrozenDict:
		return k.container('}', v)
	case *Code:
		return k.container('c', v)
	default:
		return Key{kind: '[', object: v}
	}
}

// PoolKey is like [Keyer.Key], but a code object equals only itself: hashing one takes as long as it is.
func (k *Keyer) PoolKey(v Value) Key {
	if c, ok := v.(*Code); ok {
		return Key{kind: 'c', object: c}
	}
	return k.Key(v)
}

// container returns a key that is a digest of v, which it makes only once.
func (k *Keyer) container(kind byte, v Value) Key {
	id := containerID{kind, identityOf(v)}
	if key, ok := k.known[id]; ok {
		return key
	}
	if k.known == nil {
		k.known = map[containerID]Key{}
	}
	// A container that holds itself or something mutable keeps this key.
	k.known[id] = Key{kind: kind, object: id}
	if text, mutable := k.digest(v); !mutable {
		k.known[id] = Key{kind: kind, text: text}
	}
	return k.known[id]
}

// Sorted returns the items of a set in an order that depends on nothing but their values.
func (k *Keyer) Sorted(items []Value) []Value {
	sorted := make([]Value, len(items))
	for i, keyed := range k.sorted(items) {
		sorted[i] = keyed.item
	}
	return sorted
}

type keyedItem struct {
	key  Key
	item Value
}

func (k *Keyer) sorted(items []Value) []keyedItem {
	keyed := make([]keyedItem, len(items))
	order := make([]int, len(items))
	for i, item := range items {
		keyed[i], order[i] = keyedItem{k.Key(item), item}, i
	}
	// Sorting indices moves less memory, and breaks ties without a slower, stable sort.
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(keyed[i].key.Compare(keyed[j].key), i-j) })
	sorted := make([]keyedItem, len(items))
	for i, from := range order {
		sorted[i] = keyed[from]
	}
	return sorted
}
