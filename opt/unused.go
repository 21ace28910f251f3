package opt

import (
	"slices"

	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/opt/internal/vector"
	"github.com/pycparse/pycparse/versions"
)

// removeUnused removes each store that nothing reads or sees, of a constant or of
// a new function. A store of any other object, or over one, decides when that
// object is released, and stays.
//
//	b = 8, never read   →   nothing
func removeUnused(u *unit) (changes int) {
	l := liveness{analysis: u.analysis()}
	if !slices.ContainsFunc(l.order, l.hasCandidate) || !l.solve() {
		return 0
	}
	for _, b := range l.order {
		l.walk(b, func(n *flow.Node, note *note, after, onError uses) {
			if l.removable(n, note) && !l.needs(after, n) && !l.needs(onError, n) {
				replace(n, u.instruction(versions.Pop, 0))
				changes++
			}
		})
	}
	return changes
}

// liveness finds the variables whose values may yet matter at each point.
type liveness struct {
	*analysis
	none, all variableSet
	flags     vector.Joiner[word]
	onEntry   []uses // by block
}

// uses says what may happen to each variable before it is next stored.
type uses struct {
	read variableSet // by the unit's own instructions
	seen variableSet // other code runs, which could look at it
}

func (l *liveness) join(a, b uses) uses {
	return uses{variableSet{l.flags.Join(a.read.words, b.read.words)}, variableSet{l.flags.Join(a.seen.words, b.seen.words)}}
}

func (l *liveness) removable(n *flow.Node, note *note) bool {
	return note != nil && storesVariable(n) && note.quiet && note.operand.releasesQuietly()
}

// hasCandidate reports whether a store in b is worth solving for. Mostly, other code
// runs before the block's next store or its end, and at the default level may see the value.
func (l *liveness) hasCandidate(b *flow.Block) bool {
	unseen := false
	for i := range l.notes[b.Index] {
		n, note := &b.Nodes[i], &l.notes[b.Index][i]
		if unseen && storesVariable(n) {
			return true
		}
		unseen = l.removable(n, note) || unseen && (note.quiet || l.unit.level() == wholeProgram)
	}
	return unseen
}

// needs reports whether the value that a node stores matters, given the uses after it.
func (l *liveness) needs(after uses, store *flow.Node) bool {
	u, index := l.unit, l.variables.of(store)
	// A callee can read its caller's locals. In a whole program, it reads only the globals that it names.
	visible := u.level() < wholeProgram || u.isScript() && u.module.globals.readByFunctions[u.NameOf(store)]
	return after.read.has(index) || visible && after.seen.has(index)
}

// solve finds the uses at the start of each block, and reports whether they settled.
func (l *liveness) solve() bool {
	count := len(l.variables.indices)
	l.none, l.all = newVariableSet(count, 0), newVariableSet(count, ^word(0))
	l.onEntry = slices.Repeat([]uses{{l.none, l.none}}, len(l.unit.Blocks))
	for range maxSweeps {
		busy := false
		for _, b := range slices.Backward(l.order) {
			old := l.onEntry[b.Index]
			l.onEntry[b.Index] = l.join(old, l.walk(b, nil))
			busy = busy || l.onEntry[b.Index] != old
		}
		if !busy {
			return true
		}
	}
	return false
}

// walk goes through a block backward, and returns the uses at its start. It calls
// visit, unless that is nil, with the uses after each store and those in its handler.
func (l *liveness) walk(b *flow.Block, visit func(n *flow.Node, note *note, after, onError uses)) uses {
	now, onError := uses{l.none, l.none}, uses{l.none, l.none}
	for _, e := range b.Succs {
		if e.Kind == flow.EdgeException {
			onError = l.onEntry[e.To.Index]
		} else {
			now = l.join(l.onEntry[e.To.Index], now)
		}
	}
	for i := range slices.Backward(b.Nodes) {
		n, index := &b.Nodes[i], l.variables.of(&b.Nodes[i])
		var note *note
		if notes := l.notes[b.Index]; notes != nil {
			note = &notes[i]
		}
		switch {
		case index == untracked:
		case storesVariable(n):
			if visit != nil {
				visit(n, note, now, onError)
			}
			now = uses{now.read.without(index), now.seen.without(index)}
		default:
			now.read = now.read.with(index)
		}
		// Whoever kept the frame can still read it after the return.
		if note == nil || !note.quiet || note.escaped && is(n, versions.Return, versions.ReturnConst) {
			now.seen = l.all
		}
	}
	return l.join(now, onError)
}
