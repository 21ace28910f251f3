// Package passes optimizes the JIT's IR.
package passes

import "github.com/pycparse/pycparse/jit/internal/ir"

// A Pass rewrites a function in place.
type Pass struct {
	Name string
	Run  func(*ir.Func)
}

// All lists the passes in the order they run.
var All = [...]Pass{
	// Loops start with a phi for everything. Until the needless ones are gone,
	// nothing in a loop looks like anything before it.
	{"phis", removeRedundantPhis},
	// With a loop's first iteration peeled, this also hoists what is invariant.
	{"number", numberValues},
	// Numbering can make the arguments of a phi equal.
	{"phis", removeRedundantPhis},
	{"dead", removeDeadValues},
}

// replacements maps a value's ID to the value that stands for it.
type replacements []*ir.Value

func (r replacements) resolve(v *ir.Value) *ir.Value {
	for !v.Op.Floating() && r[v.ID] != nil {
		v = r[v.ID]
	}
	return v
}

func (r replacements) resolveAll(values []*ir.Value) {
	for i, v := range values {
		values[i] = r.resolve(v)
	}
}

// apply redirects every use in the function.
func (r replacements) apply(f *ir.Func) {
	var last *ir.Exit
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			r.resolveAll(phi.Args)
		}
		for _, v := range b.Values {
			r.resolveAll(v.Args)
			if v.Exit != nil && v.Exit != last {
				last = v.Exit
				r.resolveAll(last.Values)
			}
		}
	}
}
