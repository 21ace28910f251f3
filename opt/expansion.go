package opt

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// An expansion is one call being replaced. Each of the callee's variables becomes
// a repeat of its argument's load, or stays on the stack, or gets a temporary.
type expansion struct {
	caller *unit
	call
	*definition

	stacked     int          // arguments that are not a plain load, or come before one that is not
	moved       []*flow.Node // the loads of the others
	loads       []flow.Node  // by parameter, from stacked on
	assigned    map[int]bool // the variables that the callee stores
	usesStack   bool         // the one stacked argument is used where it lies
	temporaries []int        // variables, in order
}

// bind decides where each variable goes, given the notes of the call's block,
// and reports whether the call can be inlined. It changes no instruction.
func (e *expansion) bind(notes []note) bool {
	u, parameters := e.caller, e.function.Code.ArgCount
	missing := parameters - e.arguments
	if missing < 0 || missing > len(e.defaults) {
		return false
	}
	e.stacked = e.arguments
	for i := e.index - 1; i >= 0 && e.stacked > 0; i-- {
		n := &e.block.Nodes[i]
		if is(n, versions.Precall) {
			continue
		}
		if _, pushes := n.Op.Stack(n.Arg); pushes != 1 || !notes[i].pure || u.loaded(n) == nil && !loadsVariable(n) {
			break
		}
		e.moved = append(e.moved, n)
		e.stacked--
	}
	e.loads = make([]flow.Node, parameters)
	for i, n := range e.moved {
		e.loads[e.arguments-1-i] = *n
	}
	for i, value := range top(e.defaults, missing) {
		if value == nil || !u.module.mayAdd(value) {
			return false
		}
		e.loads[e.arguments+i] = u.load(&constant{value, notPooled})
	}
	e.assigned = map[int]bool{}
	for n := range e.function.Nodes() {
		if is(n, versions.StoreFast) {
			e.assigned[n.Operand()] = true
		}
	}
	e.usesStack = e.stacked == 1 && e.function.consumesFirstParameter()
	for v := range len(e.function.Code.Locals()) {
		if v < e.stacked && e.assigned[v] { // Some releases keep the argument alive until the call returns.
			return false
		}
		if v < e.stacked && !e.usesStack || e.assigned[v] {
			e.temporaries = append(e.temporaries, v)
		}
	}
	// After a handled exception, a temporary would keep its object alive.
	return len(e.temporaries) == 0 || e.block.Handler == nil
}

// consumesFirstParameter reports whether a function is one operation, whose first
// operand is the first parameter and whose others are not.
func (u *unit) consumesFirstParameter() bool {
	nodes := slices.DeleteFunc(slices.Clone(u.Blocks[0].Nodes), func(n flow.Node) bool { return is(&n, versions.Resume, versions.Nop) })
	loadsFirst := func(n flow.Node) bool { return is(&n, versions.LoadFast) && n.Operand() == 0 }
	last := len(nodes) - 1
	if last < 1 || !loadsFirst(nodes[0]) || slices.ContainsFunc(nodes[1:], loadsFirst) || !is(&nodes[last], versions.Return) {
		return false
	}
	return last == 1 || !slices.ContainsFunc(nodes[1:last-1], func(n flow.Node) bool { return u.loaded(&n) == nil && !is(&n, versions.LoadFast) })
}

// expand erases the call, and returns the blocks to put in its place.
func (e *expansion) expand() []*flow.Block {
	u := e.caller
	u.dismantle(e.call)
	for _, n := range e.moved {
		u.erase(n)
	}
	prologue, epilogue := &flow.Block{}, &flow.Block{}
	for _, v := range slices.Backward(e.temporaries) {
		if v < len(e.loads) {
			if v >= e.stacked {
				prologue.Nodes = append(prologue.Nodes, owned(u, e.loads[v]))
			}
			prologue.Nodes = append(prologue.Nodes, e.temporary(versions.StoreFast, versions.StoreName, v))
		}
	}
	for _, v := range e.temporaries {
		epilogue.Nodes = append(epilogue.Nodes, u.load(&constant{code.None, notPooled}), e.temporary(versions.StoreFast, versions.StoreName, v))
	}
	body := make([]*flow.Block, len(e.function.Blocks))
	for i := range body {
		body[i] = &flow.Block{}
	}
	for i, b := range e.function.Blocks {
		for k := 0; k < len(b.Nodes) && b.Reachable(); k++ {
			body[i].Nodes = append(body[i].Nodes, e.translate(b.Nodes[k], body, epilogue)...)
		}
	}
	// The last return needs no jump.
	for _, b := range slices.Backward(body) {
		if n := b.Last(); n != nil {
			if n.Target == epilogue {
				u.erase(n)
			}
			break
		}
	}
	return slices.Concat([]*flow.Block{prologue}, body, []*flow.Block{epilogue})
}

// translate returns what stands in the caller for one of the callee's nodes.
func (e *expansion) translate(n flow.Node, body []*flow.Block, epilogue *flow.Block) []flow.Node {
	u, operand := e.caller, n.Operand()
	leave := flow.Node{Op: u.release.Find(versions.Jump), Target: epilogue}
	switch {
	case is(&n, versions.Resume):
		return nil
	case is(&n, versions.Return):
		n = leave
	case is(&n, versions.ReturnConst):
		return []flow.Node{u.load(&constant{e.function.ConstOf(&n), notPooled}), leave}
	case is(&n, versions.StoreFast):
		n = e.temporary(versions.StoreFast, versions.StoreName, operand)
	case n.Op.Arg == versions.ArgLocal && slices.Contains(e.temporaries, operand):
		n = e.temporary(versions.LoadFast, versions.LoadName, operand)
	case n.Op.Arg == versions.ArgLocal && operand < e.stacked:
		return nil
	case n.Op.Arg == versions.ArgLocal:
		n = owned(u, e.loads[operand])
	case n.Op.Arg == versions.ArgConst:
		n.Arg = uint32(u.Const(e.function.ConstOf(&n)))
	case n.Op.Arg == versions.ArgName:
		n.Arg = n.Op.Argument(u.Name(e.function.NameOf(&n)), n.Op.Flags(n.Arg))
	case n.Target != nil:
		n.Target = body[n.Target.Index]
	}
	return []flow.Node{n}
}

// owned returns a load that takes its own reference, where n may only borrow one.
func owned(u *unit, n flow.Node) flow.Node {
	if is(&n, versions.LoadFast) {
		n.Op = u.release.Find(versions.LoadFast)
	}
	return n
}

// temporary returns an access to the stand-in for one of the callee's variables:
// a local in a function, and a global in the script. No source can spell its name.
func (e *expansion) temporary(asLocal, asGlobal versions.Meaning, variable int) flow.Node {
	u := e.caller
	name, _ := e.function.Code.Variable(versions.ArgLocal, variable)
	if name = "." + e.name + "." + name; u.isScript() {
		return u.instruction(asGlobal, u.Name(name))
	}
	return u.instruction(asLocal, u.Local(name))
}
