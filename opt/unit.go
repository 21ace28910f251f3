package opt

import (
	"fmt"
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/versions"
)

// A unit is one code object being optimized. Between passes its graph is
// analysed and has no empty block.
type unit struct {
	*flow.Graph
	module   *module
	release  *versions.Release
	original *code.Code
	parent   *unit // nil for the root, and for code that is nested in several others

	cached  *analysis // of the graph as it is, or nil
	started bool      // on this round of the module
	changed bool
	encoded *code.Code
	err     error // a pass broke the graph
}

func (u *unit) level() level { return u.module.level }

// optimize runs the passes to a fixed point.
func (u *unit) optimize() {
	if u.started {
		return
	}
	u.started = true
	for range maxRounds {
		if !u.runPasses(false) {
			break
		}
	}
	if u.module.globals == nil {
		u.cached = nil
	}
}

func (u *unit) runPasses(last bool) (changed bool) {
	for _, p := range u.module.passes {
		if p.last != last || p.level > u.level() || u.err != nil {
			continue
		}
		if n := p.run(u); n > 0 {
			u.module.changes[p.Name] += n
			changed, u.changed = true, true
			if last {
				continue
			}
			if err := u.tidy(); err != nil {
				u.err = fmt.Errorf("pass %s broke %q, which is a bug in pycparse: %w", p.Name, u.Code.Name, err)
			}
		}
	}
	return changed
}

// encode returns the unit's code object, verified, with those of its children in place.
func (u *unit) encode() (*code.Code, error) {
	if u.encoded != nil || u.err != nil {
		return u.encoded, u.err
	}
	result := u.original
	if u.changed {
		u.FusePairs()
		u.fuseReturns()
		var err error
		if result, err = u.Encode(); err == nil {
			if problems := verify.Code(result); len(problems) > 0 {
				err = problems[0]
			}
		}
		if err != nil {
			return nil, fmt.Errorf("optimizing broke %q, which is a bug in pycparse: %w", u.Code.Name, err)
		}
	}
	for i, v := range result.Consts {
		child, ok := v.(*code.Code)
		if !ok {
			continue
		}
		optimized, err := u.module.byCode[child].encode()
		if err != nil {
			return nil, err
		}
		if optimized != child {
			if result == u.original {
				copied := *result
				copied.Consts, result = slices.Clone(result.Consts), &copied
			}
			result.Consts[i] = optimized
		}
	}
	u.encoded = result
	return result, nil
}

// fuseReturns uses RETURN_CONST where the release has it.
func (u *unit) fuseReturns() {
	fused := u.release.Find(versions.ReturnConst)
	for _, b := range u.Blocks {
		if n := len(b.Nodes); fused != nil && n >= 2 && is(b.Last(), versions.Return) {
			if load := &b.Nodes[n-2]; is(load, versions.LoadConst) && load.Position.Line == b.Last().Position.Line {
				load.Op, b.Nodes = fused, b.Nodes[:n-1]
			}
		}
	}
}

func is(n *flow.Node, meanings ...versions.Meaning) bool {
	return slices.Contains(meanings, n.Op.Meaning)
}

// instruction returns a node with the given meaning and operand.
func (u *unit) instruction(meaning versions.Meaning, operand int) flow.Node {
	op := u.release.Find(meaning)
	return flow.Node{Op: op, Arg: op.Argument(operand, 0)}
}

// jump returns a jump from the end of one block to another.
func (u *unit) jump(from, to *flow.Block) flow.Node {
	op := u.release.Find(versions.Jump)
	if to.Index <= from.Index {
		op = op.Reversed
	}
	return flow.Node{Op: op, Target: to}
}

// replace makes n do what another node does, in n's place in the source.
func replace(n *flow.Node, with flow.Node) { n.Op, n.Arg, n.Target = with.Op, with.Arg, with.Target }

// placed returns n at the place in the source of another node.
func placed(n flow.Node, at *flow.Node) flow.Node {
	n.Offset, n.Position, n.Spelling = at.Offset, at.Position, nil
	return n
}

// erase makes n a NOP, which [unit.tidy] removes unless its line needs it.
func (u *unit) erase(n *flow.Node) { replace(n, u.instruction(versions.Nop, 0)) }

// splice puts blocks after nodes, with the handlers and places in the source of those nodes.
func (u *unit) splice(insertions map[*flow.Node][]*flow.Block) {
	if len(insertions) == 0 {
		return
	}
	var blocks []*flow.Block
	for _, b := range u.Blocks {
		nodes, start := b.Nodes, 0
		for i := range nodes {
			inserted := insertions[&nodes[i]]
			if inserted == nil {
				continue
			}
			for _, each := range inserted {
				each.Handler = b.Handler
				for k, n := range each.Nodes {
					each.Nodes[k] = placed(n, &nodes[i])
				}
			}
			b.Nodes = nodes[start : i+1 : i+1]
			blocks = append(append(blocks, b), inserted...)
			b, start = &flow.Block{Handler: b.Handler}, i+1
		}
		b.Nodes = nodes[start:]
		blocks = append(blocks, b)
	}
	u.Blocks = blocks
}
