package passes

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/ir"
)

// removeRedundantPhis replaces each phi that merges only one value with that value.
func removeRedundantPhis(f *ir.Func) {
	replaced, removed := make(replacements, f.NumValues()), false
	for changed := true; changed; {
		changed = false
		for _, b := range f.Blocks {
			b.Phis = slices.DeleteFunc(b.Phis, func(phi *ir.Value) bool {
				replaced.resolveAll(phi.Args)
				only := onlyArgument(phi)
				if only != nil {
					replaced[phi.ID], changed, removed = only, true, true
				}
				return only != nil
			})
		}
	}
	if removed {
		replaced.apply(f)
	}
}

func onlyArgument(phi *ir.Value) *ir.Value {
	first := phi.Args[0]
	for _, arg := range phi.Args[1:] {
		if arg != phi && !ir.Same(arg, first) {
			return nil
		}
	}
	return first
}
