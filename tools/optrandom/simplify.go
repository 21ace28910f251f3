package main

import (
	"fmt"
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/opt"
)

// simplify returns c and the code nested in it as the JIT sees them, so that an
// interpreter can run that. It checks that each node could resume in the original.
func simplify(c *code.Code) (*code.Code, error) {
	g, err := flow.Build(c)
	if err != nil {
		return nil, err
	}
	original := map[int]int{} // the depth of the stack at each offset
	eachDepth(g, func(n *flow.Node, depth int) { original[n.Offset] = depth })
	if err := opt.Simplify(g); err != nil {
		return nil, err
	}
	eachDepth(g, func(n *flow.Node, depth int) {
		if want, ok := original[n.Offset]; !ok || depth != want {
			err = fmt.Errorf("in %s, %v at offset %d has %d values on the stack, not %d", c.Name, n.Op, n.Offset, depth, want)
		}
	})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(g.Code.Consts[len(c.Consts):], func(v code.Value) bool {
		return !slices.Contains([]string{"NoneType", "bool", "int", "float"}, v.Type())
	}) {
		return nil, fmt.Errorf("in %s, a new constant is no plain number", c.Name)
	}
	for i, v := range g.Code.Consts {
		if child, ok := v.(*code.Code); ok {
			if g.Code.Consts[i], err = simplify(child); err != nil {
				return nil, err
			}
		}
	}
	return g.Encode()
}

func eachDepth(g *flow.Graph, visit func(n *flow.Node, depth int)) {
	for _, b := range g.Blocks {
		depth := b.Depth
		for i := 0; i < len(b.Nodes) && b.Reachable(); i++ {
			n := &b.Nodes[i]
			visit(n, depth)
			pops, pushes := n.Op.Stack(n.Arg)
			depth += pushes - pops
		}
	}
}
