package eval

import (
	"cmp"
	"math/big"
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// IsSingleton reports whether the language promises that v is the only object
// with its value, as it does for None, True and False.
func IsSingleton(v code.Value) bool {
	switch v.(type) {
	case code.Singleton, code.Bool:
		return true
	}
	return false
}

func identical(x, y code.Value) (same, ok bool) {
	ok = IsSingleton(x) || IsSingleton(y)
	return ok && x == y, ok
}

func equal(x, y code.Value) (same, ok bool) {
	low, high := min(kindOf(x), kindOf(y)), max(kindOf(x), kindOf(y))
	switch {
	case high <= kindFloat:
		return !code.IsNaN(x) && !code.IsNaN(y) && compareReals(x, y) == 0, true
	case high == kindComplex:
		return x == y, low == kindComplex
	case high == kindOther:
		return false, false
	case low != high:
		// Bytes against text or an int warns under -b, and in Python 2 converts.
		return false, high != kindBytes
	case high == kindTuple:
		a, b := x.(code.Tuple), y.(code.Tuple)
		common, ok := commonPrefix(a, b)
		return common == len(a) && common == len(b), ok
	}
	return x == y, true
}

// equalItems is equality as containers see it, where a NaN equals itself but no other.
func equalItems(x, y code.Value) (same, ok bool) {
	if code.IsNaN(x) && code.IsNaN(y) {
		return false, false
	}
	return equal(x, y)
}

func commonPrefix(a, b code.Tuple) (length int, ok bool) {
	for i := range min(len(a), len(b)) {
		if same, ok := equalItems(a[i], b[i]); !same || !ok {
			return i, ok
		}
	}
	return min(len(a), len(b)), true
}

// compareReals compares ints and floats exactly, without converting the int. Neither is a NaN.
func compareReals(x, y code.Value) int {
	exact := func(v code.Value) *big.Float {
		if f, ok := v.(code.Float); ok {
			return big.NewFloat(float64(f))
		}
		return new(big.Float).SetInt(bigOf(v))
	}
	return exact(x).Cmp(exact(y))
}

func ordered(op versions.Operator, x, y code.Value) (holds, ok bool) {
	var order int
	switch kind := max(kindOf(x), kindOf(y)); {
	case kind <= kindFloat:
		if code.IsNaN(x) || code.IsNaN(y) {
			return false, true
		}
		order = compareReals(x, y)
	case kindOf(x) != kindOf(y):
		return false, false
	case kind == kindStr || kind == kindBytes:
		order = strings.Compare(code.TextOf(x), code.TextOf(y)) // UTF-8 sorts as its code points do.
	case kind == kindTuple:
		a, b := x.(code.Tuple), y.(code.Tuple)
		common, ok := commonPrefix(a, b)
		if !ok {
			return false, false
		}
		if common < min(len(a), len(b)) {
			return ordered(op, a[common], b[common])
		}
		order = cmp.Compare(len(a), len(b))
	default:
		return false, false
	}
	switch op {
	case versions.Less:
		return order < 0, true
	case versions.LessEqual:
		return order <= 0, true
	case versions.Greater:
		return order > 0, true
	}
	return order >= 0, true
}

func contains(container, item code.Value) (found, ok bool) {
	var items []code.Value
	switch c := container.(type) {
	case code.Str, code.Bytes:
		ok = kindOf(item) == kindOf(c)
		return ok && strings.Contains(code.TextOf(c), code.TextOf(item)), ok
	case code.Tuple:
		items = c
	case code.FrozenSet:
		if kindOf(item) == kindTuple || kindOf(item) == kindOther { // may not be hashable
			return false, false
		}
		items = c
	default:
		return false, false
	}
	for _, candidate := range items {
		if same, ok := equalItems(candidate, item); same || !ok {
			return same, ok
		}
	}
	return false, true
}
