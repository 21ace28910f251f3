package opt

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/opt/eval"
	"github.com/pycparse/pycparse/versions"
)

// step applies one instruction to s, as on the way to the next, and notes what it can do.
// An instruction that it knows nothing special about gives objects and may run any code.
func (a *analysis) step(s *state, n *flow.Node, note *note) {
	if first, second := n.Op.Halves[0], n.Op.Halves[1]; first != nil {
		other := *note
		firstArg, secondArg := versions.Pair(n.Arg)
		a.step(s, &flow.Node{Op: first, Arg: firstArg}, note)
		a.step(s, &flow.Node{Op: second, Arg: secondArg}, &other)
		note.quiet, note.pure = note.quiet && other.quiet, note.pure && other.pure
		return
	}
	pops, pushes := n.Op.Stack(n.Arg)
	switch {
	case a.variables.of(n) != untracked:
		a.access(s, n, note)
	case a.push(s, n) || shuffle(s, n) || a.operate(s, n, pops) || a.build(s, n, pops, note):
		note.quiet, note.pure = true, true
	case !hasExactStack(n) || pushes > maxCarried:
		s.stack = s.stack[:0]
	default:
		note.quiet = isQuiet(n, note.operand)
		s.apply(pops)
		for range pushes {
			s.apply(0, object())
		}
	}
}

func isQuiet(n *flow.Node, operand fact) bool {
	switch n.Op.Meaning {
	case versions.Nop, versions.NotTaken, versions.Resume, versions.PushNull, versions.MakeCell, versions.CopyFreeVars,
		versions.Return, versions.ReturnConst:
		return true
	case versions.Pop:
		return operand.releasesQuietly()
	case versions.Jump: // A backward jump lets signal handlers in.
		return n.Op.Jump == versions.JumpForward
	}
	_, decided := outcome(n, operand)
	return decided && n.Op.Jump != versions.JumpBackward
}

// hasExactStack reports whether n always has the stack effect that its opcode
// states. For the block stack's instructions, that depends on why they run.
func hasExactStack(n *flow.Node) bool {
	return n.Op.Flow != versions.FlowSetup && !is(n, versions.Other, versions.PopBlock, versions.PopExcept, versions.WithCleanup,
		versions.BeginFinally, versions.CallFinally, versions.PopFinally, versions.EndFinally, versions.EndAsyncFor)
}

// access applies a load, store or deletion of a tracked variable.
func (a *analysis) access(s *state, n *flow.Node, note *note) {
	index := a.variables.of(n)
	old := s.variables.At(index)
	switch {
	case storesVariable(n):
		stored := s.peek(1)[0].shared()
		if a.widened {
			stored = object()
		}
		s.apply(1)
		s.variables, note.quiet = s.variables.With(index, stored), old.releasesQuietly()
	case loadsVariable(n) && old.isBound():
		pushLoaded(s, n, old)
		// Later loads trust this check, also on ways that only resolving the branches will remove.
		note.quiet, note.pure = true, !is(n, versions.LoadFastCheck) || a.unit.module.runs("branches")
	case loadsVariable(n):
		note.pure = a.push(s, n)
		if note.quiet = note.pure; !note.pure {
			pushLoaded(s, n, object())
		}
	default:
		s.variables = s.variables.With(index, unbound())
	}
}

// pushLoaded pushes what n loads. Beside a NULL it is about to be called, and no longer of interest.
func pushLoaded(s *state, n *flow.Node, f fact) {
	if _, pushes := n.Op.Stack(n.Arg); pushes > 1 {
		s.apply(0, object(), object())
	} else {
		s.apply(0, f)
	}
}

// push applies n if it loads a constant, or a global that a whole program is known to have.
func (a *analysis) push(s *state, n *flow.Node) bool {
	u := a.unit
	switch v := u.loaded(n); {
	case is(n, versions.LoadConst):
		s.apply(0, a.pool(n.Operand()))
	case v != nil:
		s.apply(0, a.known(v))
	case loadsGlobal(n) && u.module.globals != nil:
		f := u.module.globals.seenFrom(u, n)
		if !f.isBound() {
			return false
		}
		if f.constant != nil {
			f = a.known(f.value())
		}
		pushLoaded(s, n, f)
	default:
		return false
	}
	return true
}

// shuffle applies n if it copies or reorders a few slots.
func shuffle(s *state, n *flow.Node) bool {
	depth := n.Operand()
	if !is(n, versions.Copy, versions.Swap, versions.Rotate) || depth < 1 || depth > maxCarried {
		return false
	}
	slots := s.peek(depth)
	switch last := slots[depth-1]; n.Op.Meaning {
	case versions.Copy:
		slots[0] = slots[0].shared()
		s.apply(0, slots[0])
	case versions.Swap:
		slots[0], slots[depth-1] = last, slots[0]
	default:
		copy(slots[1:], slots)
		slots[0] = last
	}
	return true
}

func isOperation(n *flow.Node) bool {
	return n.Operator() != versions.NoOperator ||
		is(n, versions.ToBool, versions.BuildTuple, versions.BuildSlice, versions.LoadSlice, versions.UnpackSequence)
}

// operate applies n if it is an operation on constants that [eval] can carry out.
func (a *analysis) operate(s *state, n *flow.Node, pops int) bool {
	if !isOperation(n) || pops > len(s.stack) || slices.ContainsFunc(top(s.stack, pops), func(f fact) bool { return f.constant == nil }) {
		return false
	}
	operands := make([]code.Value, pops)
	for i, f := range top(s.stack, pops) {
		operands[i] = f.value()
	}
	if is(n, versions.UnpackSequence) {
		items, ok := operands[0].(code.Tuple)
		if ok = ok && len(items) == n.Operand() && len(items) > 0 && eval.Copyable(items); ok {
			s.apply(1)
			for _, item := range slices.Backward(items) {
				s.apply(0, a.known(item))
			}
		}
		return ok
	}
	result, ok := evaluate(a.unit.release, n, operands)
	if ok {
		s.apply(pops, a.known(result))
	}
	return ok
}

func evaluate(r *versions.Release, n *flow.Node, operands []code.Value) (code.Value, bool) {
	switch n.Op.Meaning {
	case versions.ToBool:
		truth, ok := eval.Truth(operands[0])
		return code.Bool(truth), ok
	case versions.BuildTuple:
		return eval.Tuple(operands...)
	case versions.BuildSlice:
		operands = append(operands, code.None) // the step, if there is none
		return &code.Slice{Start: operands[0], Stop: operands[1], Step: operands[2]}, eval.Copyable(code.Tuple(operands))
	case versions.LoadSlice: // Its operand has a bit for each bound that is on the stack.
		slice := &code.Slice{Start: code.None, Stop: code.None, Step: code.None}
		if n.Operand()&1 != 0 {
			slice.Start = operands[1]
		}
		if n.Operand()&2 != 0 {
			slice.Stop = operands[len(operands)-1]
		}
		return eval.Binary(r, versions.Subscript, operands[0], slice)
	}
	if len(operands) == 1 {
		return eval.Unary(r, n.Operator(), operands[0])
	}
	return eval.Binary(r, n.Operator(), operands[0], operands[1])
}

// build applies n if it makes a function or a container, in a whole program, that holds no object.
func (a *analysis) build(s *state, n *flow.Node, pops int, note *note) bool {
	if a.unit.level() != wholeProgram || pops > len(s.stack) {
		return false
	}
	parts := top(s.stack, pops)
	switch n.Op.Meaning {
	case versions.MakeFunction, versions.SetFunctionAttribute:
		kept := slices.Clone(parts)
		note.parts = &kept
	case versions.BuildTuple, versions.BuildList, versions.BuildConstKeyMap:
	default:
		return false
	}
	if slices.ContainsFunc(parts, func(f fact) bool { return !f.releasesQuietly() }) {
		return false
	}
	s.apply(pops, inert())
	return true
}
