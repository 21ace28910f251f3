package opt

import (
	"math/bits"
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/opt/eval"
	"github.com/pycparse/pycparse/opt/internal/vector"
	"github.com/pycparse/pycparse/versions"
)

// An analysis is conditional constant propagation over one unit: it follows
// variables and the stack along every edge that the constants leave possible.
type analysis struct {
	unit      *unit
	variables variables
	order     []*flow.Block // reachable blocks in reverse postorder
	entries   []entry       // by block
	// notes has one for each node, by block; or none for a block that never runs,
	// and for all blocks where there is nothing to find.
	notes [][]note

	pooled   []constant
	computed map[code.Key]*constant
	keyer    code.Keyer
	joiner   vector.Joiner[fact]
	widened  bool
}

// A note is what the analysis found out about one node.
type note struct {
	operand fact // on top of the stack before it
	result  fact // on top after it
	// before is the variables before it.
	before vector.Vector[fact]
	// quiet says that it cannot raise or run other code, so nothing sees the frame during it.
	quiet bool
	// pure says that it is quiet, and does nothing but work on the stack.
	pure bool
	// escaped is [state.escaped] before it.
	escaped bool
	// parts is what a node that makes a function takes from the stack.
	parts *[]fact
}

// exactSweeps is how often a loop is followed before all that it assigns is given
// up on. Otherwise a loop that shifts a value along n variables would take n sweeps.
const exactSweeps = 12

// maxSweeps is when an analysis gives up and finds nothing. Compiled code needs a sweep
// for each level of nested loops, but a chain of backward jumps would need one for each jump.
const maxSweeps = 64

func (u *unit) analysis() *analysis {
	if u.cached == nil {
		u.cached = analyze(u)
	}
	return u.cached
}

func analyze(u *unit) *analysis {
	if u.level() < wholeProgram && !u.worksOnConstants() {
		return noAnalysis(u)
	}
	a := &analysis{
		unit: u, variables: u.variables(), order: reversePostorder(u.Graph),
		entries: make([]entry, len(u.Blocks)), notes: make([][]note, len(u.Blocks)),
		pooled: make([]constant, len(u.Code.Consts)),
	}
	count := 0
	for _, b := range a.order {
		count += len(b.Nodes)
	}
	notes := u.module.newNotes(count)
	a.entries[0].join(state{variables: a.variables.onEntry(u.Code), escaped: u.Code.Flags.Resumable() || !u.isFunction()}, &a.joiner)
	var s state
	for sweep, busy := 0, true; busy; sweep++ {
		if sweep == maxSweeps {
			return noAnalysis(u)
		}
		busy, a.widened = false, sweep >= exactSweeps
		for _, b := range a.order {
			if e := &a.entries[b.Index]; e.changed {
				if a.notes[b.Index] == nil {
					a.notes[b.Index], notes = notes[:len(b.Nodes):len(b.Nodes)], notes[len(b.Nodes):]
				}
				s.variables, s.escaped = e.variables, e.escaped
				s.stack = append(s.stack[:0], e.stack...)
				e.changed, busy = false, true
				a.visit(b, &s)
			}
		}
	}
	return a
}

func noAnalysis(u *unit) *analysis { return &analysis{unit: u, notes: make([][]note, len(u.Blocks))} }

// worksOnConstants reports whether the unit may store, test or compute with a constant.
// Most code only passes its constants to calls, and needs no analysis.
func (u *unit) worksOnConstants() bool {
	for _, b := range u.Blocks {
		var constants uint64 // a bit for each slot, the top one lowest
		for i := range b.Nodes {
			n := &b.Nodes[i]
			if u.loaded(n) != nil {
				constants = constants<<1 | 1
				continue
			}
			pops, pushes := n.Op.Stack(n.Arg)
			taken := bits.OnesCount64(constants & (1<<pops - 1))
			if taken == pops && isOperation(n) || taken > 0 && (isTest(n) || n.Op.Arg == versions.ArgLocalPair ||
				is(n, versions.StoreFast, versions.Pop, versions.Copy, versions.Swap, versions.Rotate)) {
				return true
			}
			constants = constants >> pops << pushes
		}
		if constants != 0 {
			return true
		}
	}
	return false
}

// newNotes returns room for an analysis, which overwrites it. Notes are most of what
// the optimizer allocates, and only in a whole program do two analyses live at once.
func (m *module) newNotes(count int) []note {
	if m.level == wholeProgram || cap(m.spareNotes) < count {
		m.spareNotes = make([]note, count)
	}
	return m.spareNotes[:count]
}

// visit follows a block from the state at its start, and passes the states on to its successors.
func (a *analysis) visit(b *flow.Block, s *state) {
	notes := a.notes[b.Index]
	var raised vector.Vector[fact]
	raise := func() {
		if b.Handler != nil && s.variables != raised {
			raised = s.variables
			a.entries[b.Handler.Target.Index].join(state{variables: raised, escaped: true}, &a.joiner)
		}
	}
	raise()
	for i := range b.Nodes {
		notes[i] = note{operand: s.peek(1)[0], before: s.variables, escaped: s.escaped}
		a.step(s, &b.Nodes[i], &notes[i])
		notes[i].result = s.peek(1)[0]
		s.escaped = s.escaped || !notes[i].quiet
		raise()
	}
	last, tested := b.Last(), notes[len(notes)-1].operand
	taken, decided := outcome(last, tested)
	for _, e := range b.Succs {
		out := *s
		switch {
		case e.Kind == flow.EdgeException || e.Kind == flow.EdgeSetup || decided && taken != (e.Kind == flow.EdgeJump):
			continue
		case e.Kind == flow.EdgeJump && keepsTested(last):
			out.stack = append(slices.Clip(out.stack), tested)
		case e.Kind != flow.EdgeNext && !isTest(last) && !isJump(last):
			out.stack = nil
		}
		a.entries[e.To.Index].join(out, &a.joiner)
	}
}

func isJump(n *flow.Node) bool { return is(n, versions.Jump, versions.JumpNoInterrupt) }

// isTest reports whether n branches on the value on top of the stack.
func isTest(n *flow.Node) bool { return n.Op.Meaning.Opposite() != versions.Invalid || keepsTested(n) }

// keepsTested reports whether n is a test that pops its value only if it does not jump.
func keepsTested(n *flow.Node) bool {
	return is(n, versions.JumpIfTrueOrPop, versions.JumpIfFalseOrPop)
}

// outcome returns whether n jumps, if it is a test of a known value.
func outcome(n *flow.Node, tested fact) (taken, decided bool) {
	value := tested.value()
	if value == nil || !isTest(n) {
		return false, false
	}
	if is(n, versions.PopJumpIfNone, versions.PopJumpIfNotNone) {
		return (value == code.None) == is(n, versions.PopJumpIfNone), true
	}
	truth, decided := eval.Truth(value)
	return truth == is(n, versions.PopJumpIfTrue, versions.JumpIfTrueOrPop), decided
}

// noted yields each node that may run, with its note.
func (a *analysis) noted(yield func(*flow.Node, *note) bool) {
	for _, b := range a.unit.Blocks {
		for i := range a.notes[b.Index] {
			if !yield(&b.Nodes[i], &a.notes[b.Index][i]) {
				return
			}
		}
	}
}

// pool returns the fact of one of the unit's own constants.
func (a *analysis) pool(index int) fact {
	c := &a.pooled[index]
	if *c = (constant{a.unit.Code.Consts[index], index}); isUnique(c.value) {
		return a.known(c.value)
	}
	return fact{mayBeConstant, c}
}

// known returns the fact of a value from outside the pool. Equal values give equal facts.
func (a *analysis) known(v code.Value) fact {
	key := a.keyer.Key(v)
	c := a.computed[key]
	if c == nil {
		if a.computed == nil {
			a.computed = map[code.Key]*constant{}
		}
		c = &constant{v, notPooled}
		a.computed[key] = c
	}
	return fact{mayBeConstant, c}
}

func reversePostorder(g *flow.Graph) []*flow.Block {
	type visit struct {
		block *flow.Block
		edges []flow.Edge // yet to follow
	}
	order, seen := make([]*flow.Block, 0, len(g.Blocks)), make([]bool, len(g.Blocks))
	seen[0] = true
	for path := []visit{{g.Blocks[0], g.Blocks[0].Succs}}; len(path) > 0; {
		v := &path[len(path)-1]
		if len(v.edges) == 0 {
			order, path = append(order, v.block), path[:len(path)-1]
			continue
		}
		// Taking the last edge first puts a loop's body before what follows the loop.
		to := v.edges[len(v.edges)-1].To
		if v.edges = v.edges[:len(v.edges)-1]; !seen[to.Index] {
			seen[to.Index], path = true, append(path, visit{to, to.Succs})
		}
	}
	slices.Reverse(order)
	return order
}
