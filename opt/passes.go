package opt

import (
	"fmt"
	"slices"
	"strings"
)

// A level says how much of a program's behaviour must be kept. Each allows more than the last.
type level uint8

const (
	frameExact   level = iota // every frame state
	observable                // all that a program can see, and the lines that a tracer is told of
	wholeProgram              // what a script does when nothing looks into it
)

// A Pass is one kind of rewrite.
type Pass struct {
	Name string
	// Counts says what [Result.Changes] counts for the pass, such as "operations folded".
	Counts string

	level level // the first at which it runs
	last  bool  // it runs once, after the others have finished
	run   func(*unit) (changes int)
}

// passes is the table of passes. Any order is correct, as they are repeated until
// nothing changes; this one takes the fewest rounds.
func passes() []Pass {
	return []Pass{
		// Removing a call first lets its arguments' constants flow on in the same round.
		{Name: "inline", Counts: "calls inlined", level: wholeProgram, run: inline},
		{Name: "bool", Counts: "calls of bool removed", level: wholeProgram, run: rewriteBool},
		{Name: "propagate", Counts: "variable reads made constants", level: frameExact, run: propagate},
		{Name: "fold", Counts: "operations folded", level: frameExact, run: fold},
		{Name: "branches", Counts: "constant branches resolved", level: frameExact, run: resolveBranches},
		{Name: "unreachable", Counts: "unreachable instructions removed", level: observable, run: removeUnreachable},
		// A jump over dead code leads to the next instruction only once that code is gone.
		{Name: "thread", Counts: "jumps shortened or removed", level: observable, run: threadJumps},
		// A store is unused only once the passes above have removed its readers.
		{Name: "unused", Counts: "unused stores and functions removed", level: observable, run: removeUnused},
		// It renumbers the pools, which the facts about a whole program refer to.
		{Name: "prune", Counts: "unused constants and names removed", level: observable, last: true, run: prune},
	}
}

// Passes lists the passes in the order in which they run.
func Passes() []Pass { return passes() }

// WholeProgramOnly reports whether the pass needs [Options.WholeProgram].
func (p Pass) WholeProgramOnly() bool { return p.level == wholeProgram }

func selectPasses(names []string) ([]Pass, error) {
	all := passes()
	if names == nil {
		return all, nil
	}
	var known []string
	for _, p := range all {
		known = append(known, p.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no pass %q; there are %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(all, func(p Pass) bool { return !slices.Contains(names, p.Name) }), nil
}
