package eval

import (
	"math"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// indexOf returns an int that fits an index on every platform.
func indexOf(v code.Value) (int, bool) {
	if kindOf(v) != kindInt || bigOf(v).BitLen() > 30 {
		return 0, false
	}
	return int(bigOf(v).Int64()), true
}

func sequenceBinary(op versions.Operator, x, y code.Value) (code.Value, bool) {
	switch {
	case op == versions.Add && kindOf(x) == kindOf(y):
		return concatenate(x, y)
	case op == versions.Multiply && kindOf(x) == kindInt:
		return repeat(y, x)
	case op == versions.Multiply:
		return repeat(x, y)
	}
	return nil, false
}

func concatenate(x, y code.Value) (code.Value, bool) {
	var joined code.Value
	switch x := x.(type) {
	case code.Str:
		joined = x + y.(code.Str)
	case code.Bytes:
		joined = x + y.(code.Bytes)
	case code.Tuple:
		joined = slices.Concat(x, y.(code.Tuple))
	}
	return known(joined, Copyable(joined))
}

func repeat(sequence, times code.Value) (code.Value, bool) {
	n, ok := indexOf(times)
	n = max(n, 0)
	if !ok || !Copyable(sequence) || n > maxSequence || (weight(sequence, maxOperand)-1)*n >= maxSequence {
		return nil, false
	}
	switch s := sequence.(type) {
	case code.Str:
		return code.Str(strings.Repeat(string(s), n)), true
	case code.Bytes:
		return code.Bytes(strings.Repeat(string(s), n)), true
	case code.Tuple:
		return slices.Repeat(s, n), true
	}
	return nil, false
}

func subscript(r *versions.Release, sequence, index code.Value) (code.Value, bool) {
	_, sliced := index.(*code.Slice)
	var result code.Value
	switch s := sequence.(type) {
	case code.Str:
		if runes, ok := pick(s.Runes(), index); ok {
			result = code.NewStr(runes...)
		}
	case code.Bytes:
		if bytes, ok := pick([]byte(s), index); ok && !sliced && r.Has(versions.UnicodeText) {
			result = code.Int(bytes[0])
		} else if ok {
			result = code.Bytes(bytes)
		}
	case code.Tuple:
		if items, ok := pick(s, index); ok && !sliced {
			result = items[0]
		} else if ok {
			result = code.Tuple(items)
		}
	}
	return known(result, Copyable(result))
}

// pick returns the items that an index or a slice selects.
func pick[T any](items []T, index code.Value) ([]T, bool) {
	if slice, ok := index.(*code.Slice); ok {
		return pickSlice(items, slice)
	}
	i, ok := indexOf(index)
	if i < 0 {
		i += len(items)
	}
	if !ok || i < 0 || i >= len(items) {
		return nil, false
	}
	return items[i : i+1], true
}

func pickSlice[T any](items []T, slice *code.Slice) ([]T, bool) {
	valid := true
	part := func(v code.Value, absent int) int {
		if v == code.None {
			return absent
		}
		i, ok := indexOf(v)
		valid = valid && ok
		return i
	}
	step := part(slice.Step, 1)
	first, last := 0, len(items)
	start, stop := -math.MaxInt32, math.MaxInt32
	if step < 0 {
		first, last, start, stop = -1, len(items)-1, stop, start
	}
	clamp := func(i int) int {
		if i < 0 {
			i += len(items)
		}
		return min(max(i, first), last)
	}
	start, stop = clamp(part(slice.Start, start)), clamp(part(slice.Stop, stop))
	if !valid || step == 0 {
		return nil, false
	}
	picked := []T{}
	for i := start; step > 0 && i < stop || step < 0 && i > stop; i += step {
		picked = append(picked, items[i])
	}
	return picked, true
}
