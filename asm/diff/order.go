package diff

import (
	"slices"

	"github.com/pycparse/pycparse/code"
)

// An orderChecker compares the order of the sets in two equal values. It holds
// the pairs of containers that it has entered, so shared ones are entered once.
type orderChecker map[[2]*code.Value]bool

func (o orderChecker) same(a, b code.Value) bool {
	switch a := a.(type) {
	case *code.Code:
		return o.sameItems(a.Consts, b.(*code.Code).Consts)
	case code.Tuple:
		return o.sameItems(a, b.(code.Tuple))
	case code.FrozenSet:
		return slices.EqualFunc(a, b.(code.FrozenSet), code.Equal) && o.sameItems(a, b.(code.FrozenSet))
	}
	return true
}

func (o orderChecker) sameItems(a, b []code.Value) bool {
	if !slices.ContainsFunc(a, isContainer) {
		return true
	}
	pair := [2]*code.Value{&a[0], &b[0]}
	if o[pair] {
		return true
	}
	o[pair] = true
	return slices.EqualFunc(a, b, o.same)
}

func isContainer(v code.Value) bool {
	switch v.(type) {
	case *code.Code, code.Tuple, code.FrozenSet:
		return true
	}
	return false
}
