package compiler

import (
	"errors"

	"github.com/pycparse/pycparse/jit/internal/build"
)

// mostPure is how many pure units one function may get.
const mostPure = 5

// A purity is what is known of a function's pure unit.
type purity struct {
	*build.Pure
	current bool
	built   int
	impure  bool
}

// pureOf returns how to call a function's pure unit, building it if need be, or nil if it cannot have one.
func (c *compiler) pureOf(p *build.Program, signature build.Signature) *build.Pure {
	f := c.byRecord[p.Record]
	state := &f.purity
	switch {
	case state.current:
		return state.Pure
	case state.impure || state.built >= mostPure:
		return nil
	}
	// Code that calls it with another signature keeps the old cell, which gives up.
	if state.Pure == nil || state.Signature != signature {
		state.Pure = &build.Pure{Signature: signature, Cell: c.runtime.Cell(16)}
		c.withdraw(f)
	}
	state.current, state.built = true, state.built+1
	unit, err := build.Build(c.runtime, build.Request{Program: p, Pure: state.Pure, Stress: c.Stress, Callee: c.callee, PureOf: c.pureOf, NewExit: c.exitsOf(f.entry(0), pureGeneration)})
	if err != nil {
		state.current, state.impure = false, errors.Is(err, build.ErrImpure)
		return nil
	}
	c.poke(state.Cell, c.place(f.entry(0), unit, pureGeneration))
	return state.Pure
}

// withdraw makes calls to a function's pure unit give up.
func (c *compiler) withdraw(f *function) {
	f.purity.current = false
	c.poke(f.purity.Cell, c.runtime.Position(build.GiveUp))
}
