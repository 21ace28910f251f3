// Package opt optimizes bytecode. Its passes work on the version-neutral graph
// of package flow, and run until none finds more to do.
//
// By default, [Optimize] keeps all that a program can see short of reading its
// own bytecode or writing into its frames, so the work is inside functions. With
// [Options.WholeProgram] it also works on global names and across calls.
package opt

import (
	"fmt"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
)

// Options says how far to go. The zero value runs every pass that is safe for any module.
type Options struct {
	// WholeProgram promises that the code is a script that nothing imports,
	// patches or inspects. It is ignored where the script itself says otherwise.
	WholeProgram bool
	// Passes names the passes to run; see [Passes]. If nil, all run.
	Passes []string
}

// Validate reports a pass that does not exist.
func (o Options) Validate() error {
	_, err := selectPasses(o.Passes)
	return err
}

// A Result is optimized code, and what was done to it.
type Result struct {
	// Code shares with the input whatever did not change; it is the input if nothing did.
	Code *code.Code
	// Changes counts what each pass did, by its name.
	Changes map[string]int
	// BackedOff names what kept [Options.WholeProgram] from applying, such as "eval".
	BackedOff string
}

// Optimize optimizes c and the code nested in it, and leaves c unchanged.
// Both the input and the output must pass the verifier.
func Optimize(c *code.Code, options Options) (Result, error) {
	selected, err := selectPasses(options.Passes)
	if err != nil || len(selected) == 0 {
		return Result{Code: c}, err
	}
	if c.Release == nil || !c.Release.IsTested() {
		return Result{}, fmt.Errorf("cannot optimize code for %v, only for the final releases of Python 2.7 and 3.4 to 3.15", c.Release)
	}
	m := &module{level: observable, passes: selected, changes: map[string]int{}, byCode: map[*code.Code]*unit{}}
	if m.root, err = m.load(c, nil); err != nil {
		return Result{}, err
	}
	result := Result{Changes: m.changes}
	m.comparesIdentity = m.any((*unit).comparesIdentity)
	if options.WholeProgram && c.Flags&code.FlagNewLocals == 0 {
		if result.BackedOff = m.reflection(); result.BackedOff == "" {
			m.level = wholeProgram
		}
	}
	m.optimize()
	result.Code, err = m.root.encode()
	return result, err
}

// Simplify runs the passes that keep every frame state (propagation, folding and
// constant branches) on the analysed graph of verified code, and leaves it analysed.
// It is for a compiler that must be able to resume in the original bytecode:
//
//   - At each node's Offset, the original code has the same variables and stack
//     as the graph has before that node. Several nodes may share an offset.
//   - No reachable block is empty, and each starts at the offset that it did. Blocks
//     that nothing jumps to may be merged into the one before, or become unreachable.
//   - Superinstructions stay whole, or go whole.
//   - Constants keep their indices. New ones are appended, and are None, bools,
//     floats or ints that fit in 64 bits.
func Simplify(g *flow.Graph) error {
	m := &module{level: frameExact, changes: map[string]int{}}
	for _, p := range passes() {
		if p.level == frameExact {
			m.passes = append(m.passes, p)
		}
	}
	u := &unit{Graph: g, module: m, release: g.Code.Release}
	m.comparesIdentity = u.comparesIdentity()
	u.optimize()
	return u.err
}
