package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Verify checks the invariants that passes and the back end rely on.
func (f *Func) Verify() error {
	if len(f.Blocks) == 0 {
		return fmt.Errorf("%s has no blocks", f.Name)
	}
	for i, b := range f.Blocks {
		if err := verifyEdges(b, i); err != nil {
			return fmt.Errorf("%s: b%d %w", f.Name, i, err)
		}
	}
	dominates, defined := f.dominance(), make([]bool, f.count)
	available := func(v *Value, in *Block) bool {
		return v.Op.Floating() || v.Block != nil && defined[v.ID] && v.Type != Void && dominates(v.Block, in)
	}
	for _, b := range f.Blocks {
		for _, v := range slices.Concat(b.Phis, b.Values) {
			if err := verifyValue(v, func(arg *Value) bool { return available(arg, b) }); err != nil {
				return fmt.Errorf("%s: b%d: %s: %w", f.Name, b.Index, v.Definition(), err)
			}
			defined[v.ID] = true
		}
	}
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			for i, arg := range phi.Args {
				if arg.Type != phi.Type || !available(arg, b.Preds[i]) {
					return fmt.Errorf("%s: b%d: %s: %s cannot come from b%d", f.Name, b.Index, phi.Definition(), arg, b.Preds[i].Index)
				}
			}
		}
	}
	return nil
}

// dominance returns a test that takes constant time: each subtree of the dominator tree gets a range of numbers.
func (f *Func) dominance() func(above, below *Block) bool {
	idom, n := f.Dominators(), len(f.Blocks)
	descendants, number, used := make([]int, n), make([]int, n), make([]int, n)
	for i := n - 1; i > 0; i-- {
		descendants[idom[i].Index] += descendants[i] + 1
	}
	for i := 1; i < n; i++ {
		parent := idom[i].Index
		number[i] = number[parent] + used[parent] + 1
		used[parent] += descendants[i] + 1
	}
	return func(above, below *Block) bool {
		distance := number[below.Index] - number[above.Index]
		return distance >= 0 && distance <= descendants[above.Index]
	}
}

func verifyEdges(b *Block, index int) error {
	switch {
	case b.Index != index:
		return errors.New("has the wrong index")
	case len(b.Values) == 0 || !b.Terminator().Op.has(terminates):
		return errors.New("has no terminator")
	case index > 0 && (len(b.Preds) == 0 || b.Preds[0].Index >= index || b.Preds[0].Index < 0):
		return errors.New("is not entered from an earlier block")
	case len(b.Succs) != [numOps]int{OpJump: 1, OpBranch: 2}[b.Terminator().Op]:
		return errors.New("has the wrong number of successors")
	case slices.ContainsFunc(b.Preds, func(p *Block) bool { return !slices.Contains(p.Succs, b) }):
		return errors.New("has a one-sided edge from a predecessor")
	}
	for _, s := range b.Succs {
		if s.PredIndex(b) < 0 || len(b.Succs) > 1 && len(s.Preds) > 1 {
			return fmt.Errorf("has a one-sided or critical edge to b%d", s.Index)
		}
	}
	return nil
}

func verifyValue(v *Value, available func(*Value) bool) error {
	want := ops[v.Op].args
	if v.Op == OpPhi {
		want = len(v.Block.Preds)
	}
	switch {
	case want != anyCount && len(v.Args) != want:
		return fmt.Errorf("needs %d arguments", want)
	case v.Op == OpPhi:
		return nil
	case v.Op.has(exits) && v.Exit == nil:
		return errors.New("needs an exit")
	case v.Op.has(terminates) && v != v.Block.Terminator():
		return errors.New("is not last in its block")
	case (want == 2 || v.Op == OpSelect) && v.Args[0].Type != v.Args[1].Type:
		return errors.New("mixes types")
	}
	uses := v.Args
	if v.Exit != nil {
		uses = slices.Concat(uses, v.Exit.Values)
	}
	for _, arg := range uses {
		if !available(arg) {
			return fmt.Errorf("%s does not dominate its use", arg)
		}
	}
	return nil
}
