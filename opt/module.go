package opt

import (
	"fmt"
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/code/verify"
)

// maxRounds bounds each search for a fixed point. The analyses see through chains
// of any length at once, so real code settles in a handful of rounds.
const maxRounds = 32

// A module is the code objects of one file, being optimized together.
type module struct {
	level   level
	passes  []Pass
	changes map[string]int

	root   *unit
	units  []*unit // parents first
	byCode map[*code.Code]*unit

	// comparesIdentity says that the code could tell a value from a copy of it.
	comparesIdentity bool
	// globals is what a whole program does with its global names. It is nil at other levels.
	globals *globals

	spareNotes []note
}

// load verifies c and the code nested in it, and makes their units.
func (m *module) load(c *code.Code, parent *unit) (*unit, error) {
	if u := m.byCode[c]; u != nil {
		if u.parent != parent {
			u.parent = nil
		}
		return u, nil
	}
	g, err := flow.Build(c) // Without a graph, the verifier finds the same fault, and says more about it.
	if problems := verify.Encoded(c, g); len(problems) > 0 {
		return nil, problems[0]
	}
	if err != nil {
		return nil, fmt.Errorf("in %q: %w", c.Name, err)
	}
	g.SplitPairs()
	u := &unit{Graph: g, module: m, release: c.Release, original: c, parent: parent}
	m.byCode[c], m.units = u, append(m.units, u)
	for child := range c.Children() {
		if _, err := m.load(child, u); err != nil {
			return nil, err
		}
	}
	return u, nil
}

func (m *module) any(test func(*unit) bool) bool { return slices.ContainsFunc(m.units, test) }

func (m *module) runs(pass string) bool {
	return slices.ContainsFunc(m.passes, func(p Pass) bool { return p.Name == pass })
}

func (m *module) optimize() {
	for range maxRounds {
		if m.level == wholeProgram {
			m.surveyGlobals()
		}
		before := m.changeCount()
		for _, u := range m.units {
			u.optimize()
		}
		// Only in a whole program can a change to one unit open the way in another.
		if m.level != wholeProgram || m.changeCount() == before {
			break
		}
	}
	for _, u := range m.units {
		u.runPasses(true)
	}
}

func (m *module) changeCount() (total int) {
	for _, n := range m.changes {
		total += n
	}
	return total
}
