// Package eval applies Python's operators to constants, as a given release would.
//
// Every function either returns exactly what the interpreter computes, on any
// platform, or declines. It declines whatever would raise, warn, grow huge, give
// a NaN, depend on the C library, or depend on the identity of equal objects.
// (The sign of a NaN depends on the processor, and containers compare it by identity.)
// The work of one call is bounded, however large its operands.
package eval

import (
	"slices"
	"unicode/utf16"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

const (
	// maxOperand is the largest [weight] that is looked at.
	maxOperand = 4096
	// maxSequence is the largest weight of a string or tuple that is made.
	maxSequence = 256
	// maxIntBits limits what multiplication, powers and shifts make.
	maxIntBits = 128
)

// Truth returns bool(x).
func Truth(x code.Value) (truth, ok bool) {
	switch x := x.(type) {
	case code.Singleton:
		return x != code.None, true
	case code.Bool:
		return bool(x), true
	case code.Int:
		return x != 0, true
	case code.Long:
		return x.Sign() != 0, true
	case code.Float:
		return x != 0, true
	case code.Complex:
		return x != 0, true
	case code.Str:
		return x != "", true
	case code.Bytes:
		return x != "", true
	case code.Tuple:
		return len(x) > 0, true
	case code.FrozenSet:
		return len(x) > 0, true
	}
	return false, false
}

// Unary returns op applied to x.
func Unary(r *versions.Release, op versions.Operator, x code.Value) (code.Value, bool) {
	if op == versions.Not {
		truth, ok := Truth(x)
		return known(code.Bool(!truth), ok)
	}
	if weight(x, maxOperand) > maxOperand {
		return nil, false
	}
	switch x := x.(type) {
	case code.Bool, code.Int, code.Long:
		return intUnary(r, op, x)
	case code.Float:
		return signed(op, x)
	case code.Complex:
		return signed(op, x)
	}
	return nil, false
}

// Binary returns x op y, for an arithmetic operator, its augmented assignment,
// a comparison or a subscript.
func Binary(r *versions.Release, op versions.Operator, x, y code.Value) (code.Value, bool) {
	op = op.Plain()
	if op == versions.Is || op == versions.IsNot {
		same, ok := identical(x, y)
		return known(code.Bool(same == (op == versions.Is)), ok)
	}
	if !portable(r, x) || !portable(r, y) {
		return nil, false
	}
	switch op {
	case versions.Equal, versions.NotEqual:
		same, ok := equal(x, y)
		return known(code.Bool(same == (op == versions.Equal)), ok)
	case versions.Less, versions.LessEqual, versions.Greater, versions.GreaterEqual:
		holds, ok := ordered(op, x, y)
		return known(code.Bool(holds), ok)
	case versions.In, versions.NotIn:
		found, ok := contains(y, x)
		return known(code.Bool(found == (op == versions.In)), ok)
	case versions.Subscript:
		return subscript(r, x, y)
	}
	switch max(kindOf(x), kindOf(y)) {
	case kindInt:
		return intBinary(r, op, x, y)
	case kindFloat:
		return floatBinary(op, x, y)
	case kindComplex:
		return complexBinary(op, x, y)
	}
	return sequenceBinary(op, x, y)
}

// Tuple returns the tuple of items, which it copies.
func Tuple(items ...code.Value) (code.Value, bool) {
	if !Copyable(code.Tuple(items)) {
		return nil, false
	}
	return append(code.Tuple{}, items...), true
}

// Copyable reports whether v is small, can be written to a file of any release,
// and would equal a copy of itself.
func Copyable(v code.Value) bool {
	return weight(v, maxSequence) <= maxSequence && !holds(v, func(item code.Value) bool {
		_, slice := item.(*code.Slice)
		return slice || code.IsNaN(item)
	})
}

func known(v code.Value, ok bool) (code.Value, bool) {
	if !ok {
		return nil, false
	}
	return v, true
}

// A kind is a family of types. The numeric ones come first, each wider than the last.
type kind uint8

const (
	kindInt kind = iota
	kindFloat
	kindComplex
	kindStr
	kindBytes
	kindTuple
	kindSingleton
	kindOther
)

func kindOf(v code.Value) kind {
	switch v.(type) {
	case code.Bool, code.Int, code.Long:
		return kindInt
	case code.Float:
		return kindFloat
	case code.Complex:
		return kindComplex
	case code.Str:
		return kindStr
	case code.Bytes:
		return kindBytes
	case code.Tuple:
		return kindTuple
	case code.Singleton:
		return kindSingleton
	}
	return kindOther
}

// weight returns roughly how many bytes and items v holds, or some number above
// limit if there are more or if v is not plain immutable data. Stopping at the
// limit makes it safe for cycles and for heavily shared tuples.
func weight(v code.Value, limit int) int {
	switch v := v.(type) {
	case code.Singleton, code.Bool, code.Int, code.Float, code.Complex:
		return 1
	case code.Long:
		return 1 + v.BitLen()/8
	case code.Str:
		return 1 + len(v)
	case code.Bytes:
		return 1 + len(v)
	case code.Tuple, code.FrozenSet, *code.Slice:
	default:
		return limit + 1
	}
	total := 1
	for _, item := range partsOf(v) {
		if total > limit {
			break
		}
		total += weight(item, limit-total)
	}
	return total
}

// portable reports whether v is small, and the same to every build of the release.
func portable(r *versions.Release, v code.Value) bool {
	return weight(v, maxOperand) <= maxOperand && (r.Has(versions.UnicodeText) || !holds(v, dependsOnUnicodeWidth))
}

// dependsOnUnicodeWidth reports whether v is text that the narrow builds of
// Python 2 keep as surrogate pairs, and so count and order differently.
func dependsOnUnicodeWidth(v code.Value) bool {
	text, _ := v.(code.Str)
	return slices.ContainsFunc(text.Runes(), func(c rune) bool { return c > 0xffff || utf16.IsSurrogate(c) })
}

// holds reports whether v, whose weight is bounded, is or contains a value that passes a test.
func holds(v code.Value, test func(code.Value) bool) bool {
	return test(v) || slices.ContainsFunc(partsOf(v), func(item code.Value) bool { return holds(item, test) })
}

func partsOf(v code.Value) []code.Value {
	if s, ok := v.(*code.Slice); ok {
		return []code.Value{s.Start, s.Stop, s.Step}
	}
	return code.ItemsOf(v)
}
