package opt

import (
	"slices"
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/opt/eval"
	"github.com/pycparse/pycparse/opt/internal/vector"
	"github.com/pycparse/pycparse/versions"
)

// globals is what a whole program does with its global names. It is surveyed
// before each round, and no pass makes what it says untrue.
type globals struct {
	assignments      map[string]int // stores and deletions, anywhere
	assignedByNested map[string]bool
	readByFunctions  map[string]bool // by nested code that can run
	definitions      map[string]*definition
	watchesFrames    bool

	// indices gives the place of each name that is assigned just once in the vectors of firstRun.
	indices map[string]int
	// firstRun has the script's variables at the first moment that each unit in its pool can run.
	firstRun map[*unit]vector.Vector[fact]
}

// A definition is a def or lambda that is the only assignment to its name.
type definition struct {
	function *unit
	defaults []code.Value // nil where one is not a constant

	judged, small bool // see inlinable
}

// isSpecial reports whether the interpreter or the library may use a global by its name.
func isSpecial(name string) bool {
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// isBuiltinType reports whether every release has a builtin class of this name.
func isBuiltinType(name string) bool {
	switch name {
	case "bool", "bytearray", "bytes", "complex", "dict", "float", "frozenset", "int", "list", "object", "set", "str", "tuple", "type":
		return true
	}
	return false
}

func (g *globals) onlyScriptAssigns(name string) bool {
	return !g.assignedByNested[name] && !isSpecial(name)
}

// seesGlobals reports whether each name that the unit loads is a global or a builtin, as it need not be in a class.
func (u *unit) seesGlobals() bool { return u.isScript() || u.isFunction() }

// seenFrom returns what a load of a global finds, apart from what the script's own analysis knows.
func (g *globals) seenFrom(u *unit, load *flow.Node) fact {
	name := u.NameOf(load)
	switch {
	case !u.seesGlobals():
	case g.assignments[name] > 0:
		for u.parent != nil && u.parent != u.module.root {
			u = u.parent
		}
		index, once := g.indices[name]
		if variables, ok := g.firstRun[u]; ok && once && u.parent != nil {
			f := variables.At(index)
			if f.constant != nil && !eval.Copyable(f.value()) {
				f.constant = nil
			}
			return f
		}
	case name == "True" || name == "False":
		return fact{mayBeConstant, &constant{code.Bool(name == "True"), notPooled}}
	case isBuiltinType(name):
		return inert()
	}
	return anything()
}

func (m *module) surveyGlobals() {
	g := &globals{
		assignments: map[string]int{}, assignedByNested: map[string]bool{}, readByFunctions: map[string]bool{},
		definitions: map[string]*definition{}, indices: map[string]int{}, firstRun: map[*unit]vector.Vector[fact]{},
		watchesFrames: m.any((*unit).watchesFrames),
	}
	m.globals = g
	for _, u := range m.units {
		u.cached, u.started = nil, true // Code that is no longer loaded needs no work.
	}
	m.root.visitLoaded(map[*unit]bool{}, func(u *unit, n *flow.Node) bool {
		u.started = false
		if assignsName(n) && (u == m.root || is(n, versions.StoreGlobal, versions.DeleteGlobal)) {
			g.assignments[u.NameOf(n)]++
			g.assignedByNested[u.NameOf(n)] = g.assignedByNested[u.NameOf(n)] || u != m.root
		}
		return true
	})
	g.surveyScript(m.root)
	g.surveyReads(m.root)
}

// child returns the unit of the code object that n loads, or nil.
func (u *unit) child(n *flow.Node) *unit {
	c, _ := u.ConstOf(n).(*code.Code)
	return u.module.byCode[c]
}

// visitLoaded visits the nodes of u, and of the code that they load if visit returns true for the load.
func (u *unit) visitLoaded(seen map[*unit]bool, visit func(*unit, *flow.Node) bool) {
	if seen[u] {
		return
	}
	seen[u] = true
	for n := range u.Nodes() {
		if child := u.child(n); visit(u, n) && child != nil {
			child.visitLoaded(seen, visit)
		}
	}
}

// surveyScript finds the definitions, and what each function can rely on.
func (g *globals) surveyScript(script *unit) {
	a := script.analysis()
	for _, b := range script.Blocks {
		notes := a.notes[b.Index]
		// A function cannot be called before the next instruction that is not quiet.
		var next vector.Vector[fact]
		for i := range slices.Backward(notes) {
			n := &b.Nodes[i]
			if !notes[i].quiet || i == len(notes)-1 {
				next = notes[i].before
			}
			if child := script.child(n); child != nil {
				if other, ok := g.firstRun[child]; ok {
					g.firstRun[child] = a.joiner.Join(other, next)
				} else {
					g.firstRun[child] = next
				}
			}
			if index := a.variables.of(n); index != untracked && storesVariable(n) && g.assignments[script.NameOf(n)] == 1 {
				g.indices[script.NameOf(n)] = index
				if d := script.definitionIn(notes[:i], b.Nodes[:i]); d != nil {
					g.definitions[script.NameOf(n)] = d
				}
			}
		}
	}
}

// definitionIn returns the function that nodes end by making, or nil.
func (u *unit) definitionIn(notes []note, nodes []flow.Node) *definition {
	d := &definition{}
	for i := len(nodes) - 1; i >= 0 && notes[i].parts != nil; i-- {
		n, parts := &nodes[i], *notes[i].parts
		switch { // The defaults lie deepest: one by one, or as a tuple that the lowest flag announces.
		case n.Op.Arg == versions.ArgNumber:
			for _, part := range parts[:n.Operand()&0xff] {
				d.defaults = append(d.defaults, part.value())
			}
		case n.Op.Arg == versions.ArgFlags && n.Operand()&1 != 0:
			d.defaults, _ = parts[0].value().(code.Tuple)
		}
		if !is(n, versions.MakeFunction) {
			continue
		}
		for _, part := range top(parts, 2) { // A qualified name may lie above the code.
			if c, ok := part.value().(*code.Code); ok {
				d.function = u.module.byCode[c]
			}
		}
		if d.function != nil {
			return d
		}
		break
	}
	return nil
}

// surveyReads finds the globals that nested code reads. A definition can run only
// if code that can run reads its name, so functions that only call each other do not count.
func (g *globals) surveyReads(script *unit) {
	// uses counts how often the script loads each unit, other than to define it.
	uses := map[*unit]int{}
	for n := range script.Nodes() {
		uses[script.child(n)]++
	}
	for _, d := range g.definitions {
		uses[d.function]--
	}
	seen := map[*unit]bool{}
	var visit func(*unit, *flow.Node) bool
	visit = func(u *unit, n *flow.Node) bool {
		if loadsGlobal(n) || is(n, versions.LoadFromDictOrGlobals) {
			name := u.NameOf(n)
			g.readByFunctions[name] = g.readByFunctions[name] || u != script
			if d := g.definitions[name]; d != nil {
				d.function.visitLoaded(seen, visit)
			}
		}
		return u != script || uses[u.child(n)] > 0
	}
	script.visitLoaded(seen, visit)
}
