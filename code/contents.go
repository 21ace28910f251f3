package code

import "math"

// TextOf returns the bytes of a [Str] or [Bytes], and "" for any other value.
func TextOf(v Value) string {
	if s, ok := v.(Str); ok {
		return string(s)
	}
	s, _ := v.(Bytes)
	return string(s)
}

// ItemsOf returns the items of a tuple, list, set or frozenset, and nil for any other value.
func ItemsOf(v Value) []Value {
	switch v := v.(type) {
	case Tuple:
		return v
	case FrozenSet:
		return v
	case *List:
		return v.Items
	case *Set:
		return v.Items
	}
	return nil
}

// IsNaN reports whether v is a float or complex that is, or has a part that is, not a number.
func IsNaN(v Value) bool {
	switch v := v.(type) {
	case Float:
		return math.IsNaN(float64(v))
	case Complex:
		return math.IsNaN(real(v)) || math.IsNaN(imag(v))
	}
	return false
}
