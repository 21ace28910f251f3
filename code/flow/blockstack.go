package flow

import "github.com/pycparse/pycparse/versions"

// This file follows the block stack of the releases that have no exception table.
//
// The hard part is a finally clause that ends with END_FINALLY. Exceptions, normal
// completion, break, continue and CALL_FINALLY all run the same instructions, each
// with a different stack. The clause is analysed once, as an exception enters it,
// and each other way in leaves a note of where END_FINALLY goes on to.

// frame is an entry of the block stack. Each SETUP_* makes its own just once, so
// two stacks are the same if their tops are.
type frame struct {
	parent *frame
	kind   frameKind
	height int
	level  int      // the depth that unwinding cuts the stack to
	target *Block   // where unwinding goes
	catch  *Handler // the innermost handler: this frame's, or a parent's
	clause *clause  // of a try with a shared finally clause, and of the frame that runs it
}

type frameKind uint8

const (
	loopFrame frameKind = iota
	tryFrame
	handlerFrame // an except or finally clause is running
)

// maxHeight is far above CPython's limit of 20 blocks, and bounds the cost of a break.
const maxHeight = 256

func (f *frame) handler() *Handler {
	if f == nil {
		return nil
	}
	return f.catch
}

// blockStack is what the analysis keeps for each block.
type blockStack struct {
	entry   *frame
	finally *clause // that starts here
}

// clause is a finally clause that several ways in share.
type clause struct {
	start, end *Block
	completes  bool  // END_FINALLY can fall through,
	after      state // with this state
	exits      []*Block
	seen       map[*Block]bool
}

func (a *analyzer) push(parent *frame, f frame) *frame {
	if f.parent = parent; parent != nil {
		f.height = parent.height + 1
	}
	if f.height > maxHeight {
		a.fail("loops and try blocks nest more than %d deep", maxHeight)
	}
	if f.catch == nil {
		f.catch = parent.handler()
	}
	return &f
}

// popFrame returns the state after an instruction that may end a frame.
func (a *analyzer) popFrame(n *Node, s state) state {
	top := s.frame
	running := top != nil && top.kind == handlerFrame
	switch n.Op.Meaning {
	case versions.PopBlock, versions.PopExcept:
		if top == nil || running != (n.Op.Meaning == versions.PopExcept) {
			a.fail("%s has no block of its kind to pop", n.Op)
			return s
		}
		if s.frame = top.parent; a.release.Has(versions.UnwindingBlocks) {
			s.depth = min(s.depth, top.level)
		}
	case versions.PopFinally, versions.EndAsyncFor:
		if running && s.depth-n.Operand() <= top.level {
			s.frame = top.parent
		}
	case versions.WithCleanup: // __exit__ may swallow the exception
		if running && top.clause != nil && s.depth < top.level+a.release.ExceptionSlots() {
			a.complete(top.clause, state{s.depth - a.release.ExceptionSlots(), top.parent})
		}
	}
	return s
}

// unwind follows the ways out of a block whose last node works on the block
// stack, and reports whether it is such a node.
func (a *analyzer) unwind(b *Block, n *Node, taken, after state) bool {
	switch n.Op.Meaning {
	case versions.SetupLoop, versions.SetupExcept, versions.SetupFinally, versions.SetupWith:
		a.setUp(b, n, taken, after)
	case versions.BreakLoop, versions.ContinueLoop:
		a.leaveLoop(b, n, after)
	case versions.CallFinally:
		c := a.stacks[n.Target.Index].finally
		if c == nil {
			a.fail("%s does not go to a finally clause", n.Op)
			break
		}
		a.fallThrough(b, after)
		b.Succs = append(b.Succs, Edge{n.Target, EdgeJump})
		if a.err == nil {
			c.addExit(a.graph.Blocks[b.Index+1])
		}
	case versions.EndFinally:
		// Outside a finally clause, it raises again what no except clause matched.
		if top := after.frame; top != nil && top.kind == handlerFrame && top.clause != nil && after.depth <= top.level {
			a.endClause(top.clause, b)
		}
	default:
		return false
	}
	return true
}

func (a *analyzer) setUp(b *Block, n *Node, taken, after state) {
	f := frame{kind: loopFrame, level: taken.depth, target: n.Target}
	if n.Op.Meaning != versions.SetupLoop {
		f.kind, f.level = tryFrame, taken.depth-a.release.ExceptionSlots()
		if n.Op.Meaning == versions.SetupExcept {
			f.level = after.depth
		}
		f.catch = &Handler{Target: n.Target, Depth: f.level}
		if n.Op.Meaning != versions.SetupExcept && a.release.Find(versions.EndFinally) != nil {
			f.clause = &clause{start: n.Target}
		}
		if f.clause != nil || a.release.Has(versions.HandlerBlocks) {
			taken.frame = a.push(taken.frame, frame{kind: handlerFrame, level: f.level, clause: f.clause})
		}
	}
	if f.kind == loopFrame {
		a.follow(b, n.Target, EdgeSetup, taken)
	} else {
		b.Succs = append(b.Succs, Edge{n.Target, EdgeSetup})
		a.reach(n.Target, taken)
		a.stacks[n.Target.Index].finally = f.clause
	}
	after.frame = a.push(after.frame, f)
	a.fallThrough(b, after)
}

// enterFinally notes that a clause is entered with no exception, above which lies
// None, or what BEGIN_FINALLY pushed.
func (a *analyzer) enterFinally(c *clause, s state) {
	marker := 1
	if begin := a.release.Find(versions.BeginFinally); begin != nil {
		_, marker = begin.Stack(0)
	}
	level := a.stacks[c.start.Index].entry.level
	if s.depth -= marker; s.depth < 0 || s.depth > level {
		a.fail("the stack holds %d values on the way into a finally clause that expects %d", s.depth+marker, level+marker)
		return
	}
	a.complete(c, s)
}

// complete notes that a clause's END_FINALLY can fall through. The shallowest state
// is the right one: a with statement's clause pops __exit__ from below its marker.
func (a *analyzer) complete(c *clause, s state) {
	if c.completes && c.after.depth <= s.depth {
		return
	}
	first := !c.completes
	c.completes, c.after = true, s
	if first && c.end != nil {
		a.fallThrough(c.end, s)
	}
}

func (a *analyzer) endClause(c *clause, b *Block) {
	if c.end != nil {
		a.fail("a finally clause has a second END_FINALLY")
		return
	}
	c.end = b
	if c.completes {
		a.fallThrough(b, c.after)
	}
	for _, exit := range c.exits {
		b.Succs = append(b.Succs, Edge{exit, EdgeUnwind})
	}
}

// addExit notes that END_FINALLY may go on to a block that is already reached.
func (c *clause) addExit(to *Block) {
	if c.seen[to] {
		return
	}
	if c.seen == nil {
		c.seen = map[*Block]bool{}
	}
	c.seen[to], c.exits = true, append(c.exits, to)
	if c.end != nil {
		c.end.Succs = append(c.end.Succs, Edge{to, EdgeUnwind})
	}
}

// leaveLoop follows a break or continue through the finally clauses inside its loop.
func (a *analyzer) leaveLoop(b *Block, n *Node, s state) {
	var last *clause
	goOn := func(to *Block) {
		if last != nil {
			last.addExit(to)
		} else {
			b.Succs = append(b.Succs, Edge{to, EdgeUnwind})
		}
	}
	for ; s.frame != nil && s.frame.kind != loopFrame; s.frame = s.frame.parent {
		s.depth = s.frame.level
		if c := s.frame.clause; c != nil && s.frame.kind == tryFrame {
			goOn(c.start)
			last = c
		}
	}
	switch {
	case s.frame == nil:
		a.fail("%s is outside a loop", n.Op)
	case n.Op.Meaning == versions.BreakLoop:
		goOn(s.frame.target)
	default:
		b.Succs = append(b.Succs, Edge{n.Target, EdgeJump})
		if last != nil {
			last.addExit(n.Target)
		}
		// A with statement pops more than its frame tells, so trust the loop's own way in.
		if !n.Target.Reachable() {
			a.reach(n.Target, s)
		}
	}
}
