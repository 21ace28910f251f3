package derive

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/pycparse/pycparse/gen/c"
	"github.com/pycparse/pycparse/tools/regen/internal/csource"
)

// An interpreter follows every path through the w_ functions for one value of
// p->version, and notes what each writes. A condition that it cannot decide goes
// both ways, and a path that sets p->error is dropped.
//
// It panics with a *csource.Error on what it does not understand.
type interpreter struct {
	file    *csource.File
	version int
	// switches gives, for each member of WFILE that is set only in later
	// protocols, the last protocol without it.
	switches  map[string]int
	functions map[string]*csource.Function
	calls     []string // the functions that are running, without macros
	stream    string   // the name of the WFILE parameter in the innermost one
	args      map[string]csource.Expr
	macroUse  int // inside a macro, the line that uses it
}

// A path is one way through the code so far.
type path struct {
	writes  []write
	unicode bool   // the object has passed a test for unicode
	jump    string // "return", "break", "continue" or a label, while statements are being skipped
	result  string // what the last function returned
}

func (p path) with(writes ...write) path {
	p.writes = append(slices.Clip(p.writes), writes...)
	return p
}

func distinct(paths []path) []path {
	unique := map[string]path{}
	for _, p := range paths {
		unique[fmt.Sprint(p)] = p
	}
	paths = nil
	for _, key := range slices.Sorted(maps.Keys(unique)) {
		paths = append(paths, unique[key])
	}
	return paths
}

func (in *interpreter) refuse(line int, format string, args ...any) {
	panic(in.file.Errorf(line, format, args...))
}

func lineOf(node antlr.ParserRuleContext) int { return node.GetStart().GetLine() }

func (in *interpreter) expr(node antlr.Tree) csource.Expr {
	return csource.ExprOf(node).Substitute(in.args)
}

func (in *interpreter) block(block c.IBlockContext, paths []path) []path {
	for _, statement := range block.AllStatement() {
		var next []path
		for _, p := range paths {
			if label, ok := statement.(*c.LabelContext); ok && p.jump == label.NAME().GetText() {
				p.jump = ""
			}
			if p.jump != "" {
				next = append(next, p)
			} else {
				next = append(next, in.statement(statement, p)...)
			}
		}
		paths = distinct(next)
	}
	return paths
}

func (in *interpreter) statement(statement c.IStatementContext, p path) []path {
	line := cmp.Or(in.macroUse, lineOf(statement))
	switch s := statement.(type) {
	case *c.CompoundContext:
		return in.block(s.Block(), []path{p})
	case *c.IfContext:
		return in.branch(s, p)
	case *c.LoopContext:
		return in.loop(in.expr(s.Group()), s.Statement(), p)
	case *c.DoContext:
		if condition := in.expr(s.Group()); condition.String() != "0" {
			return in.loop(condition, s.Statement(), p)
		}
		return leaveLoop(in.statement(s.Statement(), p))
	case *c.GotoContext:
		p.jump = s.NAME().GetText()
	case *c.LeaveContext:
		p.jump = s.GetJump().GetText()
	case *c.ReturnContext:
		in.requirePure(in.expr(s), line)
		p.jump, p.result = "return", in.expr(s).String()
	case *c.SimpleContext:
		return in.simple(in.expr(s), line, p)
	}
	return []path{p}
}

func (in *interpreter) branch(s *c.IfContext, p path) (paths []path) {
	yes, no := in.test(in.expr(s.Group()), lineOf(s), p)
	for _, p := range distinct(yes) {
		paths = append(paths, in.statement(s.Statement(0), p)...)
	}
	if s.Statement(1) == nil {
		return append(paths, no...)
	}
	for _, p := range distinct(no) {
		paths = append(paths, in.statement(s.Statement(1), p)...)
	}
	return paths
}

// loop runs the body once. Every turn must write the same, be that nothing.
func (in *interpreter) loop(header csource.Expr, body c.IStatementContext, p path) []path {
	line := lineOf(body)
	in.requirePure(header, line)
	turns := leaveLoop(in.statement(body, path{}))
	if len(turns) == 0 {
		return []path{p}
	}
	for _, turn := range turns {
		if describe(turn.writes) != describe(turns[0].writes) || turn.jump != "" && len(turn.writes) > 0 {
			in.refuse(line, "the turns of this loop write different things")
		}
	}
	switch writes := turns[0].writes; {
	case len(writes) == 0:
		return []path{p}
	case len(writes) == 1 && writes[0].op == opLoop:
		return []path{p.with(writes[0])}
	default:
		return []path{p.with(write{op: opLoop, body: writes, line: line})}
	}
}

func leaveLoop(paths []path) []path {
	for i, p := range paths {
		if p.jump == "break" || p.jump == "continue" {
			paths[i].jump = ""
		}
	}
	return paths
}

func (in *interpreter) simple(e csource.Expr, line int, p path) []path {
	if sides := e.Split("="); len(sides) == 2 && in.member(sides[0]) == "error" {
		return nil
	}
	if name, args, ok := e.Bare().Call(); ok && in.takesStream(args) {
		return in.call(name, args, line, p)
	}
	in.requirePure(e, line)
	return []path{p}
}

// member returns x for p->x, or else "".
func (in *interpreter) member(e csource.Expr) string {
	if e = e.Bare(); len(e) == 3 && e[0].Word == in.stream && e[1].Word == "->" {
		return e[2].Word
	}
	return ""
}

func (in *interpreter) takesStream(args []csource.Expr) bool {
	return slices.ContainsFunc(args, func(arg csource.Expr) bool { return arg.Bare().String() == in.stream })
}

// requirePure refuses an expression that might write behind the interpreter's back.
func (in *interpreter) requirePure(e csource.Expr, line int) {
	if e.Contains(func(e csource.Expr) bool {
		for i := range e {
			if _, args, ok := e[i:min(i+2, len(e))].Call(); ok && in.takesStream(args) {
				return true
			}
			if slices.Contains([]string{"ptr", "buf", "fp", "str"}, in.member(e[i:min(i+3, len(e))])) {
				return true
			}
		}
		return false
	}) {
		in.refuse(line, "cannot tell what %s writes", e)
	}
}

// call runs a function that is passed the stream.
func (in *interpreter) call(name string, args []csource.Expr, line int, p path) []path {
	if w, ok := in.primitive(name, args, line); ok {
		return []path{p.with(w)}
	}
	if !in.file.Defines(name) || slices.Contains(in.calls, name) {
		in.refuse(line, "cannot tell what %s writes", name)
	}
	var paths []path
	for _, result := range in.run(name, args, line) {
		next := p.with(result.writes...)
		// w_ref also tests for unicode, but not to choose a tag.
		next.unicode = p.unicode || result.unicode && name != "w_ref"
		next.result = result.result
		paths = append(paths, next)
	}
	return paths
}

// run returns the paths through one function.
func (in *interpreter) run(name string, args []csource.Expr, line int) []path {
	function := in.function(name)
	if len(args) != len(function.Params) {
		in.refuse(line, "%s takes %d arguments", name, len(function.Params))
	}
	callee := *in
	callee.args = map[string]csource.Expr{}
	for i, param := range function.Params {
		callee.args[param] = args[i]
	}
	if callee.macroUse = line; !function.Macro {
		callee.calls, callee.macroUse = append(slices.Clip(in.calls), name), 0
	}
	paths := callee.block(function.Body, []path{{}})
	for i, p := range paths {
		if p.jump != "" && p.jump != "return" {
			in.refuse(lineOf(function.Body), "cannot follow the jump to %s in %s", p.jump, name)
		}
		paths[i].jump = ""
		paths[i].writes = joinInteger(p.writes, args[0], line)
	}
	return paths
}

func (in *interpreter) function(name string) *csource.Function {
	if in.functions[name] == nil {
		function, err := in.file.Function(name)
		if err != nil {
			panic(err)
		}
		in.functions[name] = function
	}
	return in.functions[name]
}

// primitive recognizes the three calls that everything else is made of.
func (in *interpreter) primitive(name string, args []csource.Expr, line int) (write, bool) {
	switch {
	case name == "w_byte" && len(args) == 2:
		return in.byteOrTag(args[0].Bare(), line), true
	case name == "w_string" && len(args) == 3:
		return write{op: opBytes, value: args[1].Bare(), line: line}, true
	case name == "w_object" && len(args) == 2:
		return write{op: opObject, value: args[0].Bare(), line: line}, true
	}
	return write{}, false
}

func (in *interpreter) byteOrTag(value csource.Expr, line int) write {
	if !strings.Contains(value.String(), tagPrefix) {
		return write{op: opInt, size: 1, value: value, line: line}
	}
	parts := value.Split("|")
	tag := parts[0].Bare()
	if len(tag) != 1 || len(parts) > 2 || len(parts) == 2 && parts[1].Bare().String() != "flag" {
		in.refuse(line, "cannot tell which tag %s is", value)
	}
	return write{op: opTag, value: tag, flaggable: len(parts) == 2, writer: strings.Join(in.calls, "/"), line: line}
}
