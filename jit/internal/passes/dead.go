package passes

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/ir"
)

// removeDeadValues removes the values that no effect depends on.
func removeDeadValues(f *ir.Func) {
	live := make([]bool, f.NumValues())
	var work []*ir.Value
	mark := func(values ...*ir.Value) {
		for _, v := range values {
			if !v.Op.Floating() && !live[v.ID] {
				live[v.ID] = true
				work = append(work, v)
			}
		}
	}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			// An operation that can exit guards what follows, whether or not its result is used.
			if !v.Op.Removable() || v.Exit != nil {
				mark(v)
			}
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		mark(v.Args...)
		if v.Exit != nil {
			mark(v.Exit.Values...)
		}
	}
	dead := func(v *ir.Value) bool { return !live[v.ID] }
	for _, b := range f.Blocks {
		b.Phis = slices.DeleteFunc(b.Phis, dead)
		b.Values = slices.DeleteFunc(b.Values, dead)
	}
}
