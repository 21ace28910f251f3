// Package randprog writes random Python programs that give an optimizer every
// chance to go wrong: constants that flow through branches, loops and handlers,
// beside objects that report when they are used and released.
//
// A program always ends, and reports through these names of a module "probe":
//
//	show(*values)  records its arguments
//	caught()       records the exception being handled
//	Obj(n)         a number that records its use and release; also a context manager
//	pause(n)       an awaitable that yields once
//	drive(c)       runs a coroutine to its end
package randprog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Generate returns the program of a seed, in the syntax of Python major.minor.
func Generate(seed uint64, major, minor int) string {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0)), version: major*100 + minor}
	g.module()
	return g.out.String()
}

type generator struct {
	random  *rand.Rand
	version int // 207, 304, ...
	out     strings.Builder
	indent  int
	serial  int // makes names and objects distinct
	scope
}

// A scope is what the statement being written may use.
type scope struct {
	numbers, texts []string // variables to assign
	outer          []string // further numbers to read
	functions      []function
	kind           scopeKind
	nesting        int
	inLoop         bool
	inFinally      bool
	repeats        bool // may run many times, so values must not grow
	hasClosures    bool // Python 2 can neither delete a captured variable nor exec beside one
}

type scopeKind int

const (
	inModule scopeKind = iota
	inClass
	inFunction
	inGenerator
	inCoroutine
)

type function struct {
	name               string
	required, optional int
	kind               scopeKind
}

func (g *generator) chance(percent int) bool { return g.random.IntN(100) < percent }

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) fresh(prefix string) string {
	g.serial++
	return fmt.Sprint(prefix, g.serial)
}

func (g *generator) line(format string, args ...any) {
	fmt.Fprintf(&g.out, "%s%s\n", strings.Repeat("    ", g.indent), fmt.Sprintf(format, args...))
}

// suite writes an indented body, and undoes what the body does to the scope.
func (g *generator) suite(header string, body func()) {
	g.line("%s:", header)
	saved := g.scope
	g.indent++
	g.nesting++
	body()
	g.indent--
	g.scope = saved
}

func (g *generator) module() {
	if g.version < 300 && g.chance(30) {
		g.line("from __future__ import division")
	}
	g.line("from probe import show, caught, Obj, pause, drive")
	for _, name := range []string{"LEVEL", "SIZE", "FLAG"} {
		g.line("%s = %s", name, g.numberLiteral())
		g.outer = append(g.outer, name)
	}
	g.numbers, g.texts = []string{"g", "h", "k"}, []string{"label"}
	g.initialize(100)
	if g.chance(4) {
		g.line("bool = %s", pick(g, "lambda x: 7", "Obj"))
	}
	for range 1 + g.random.IntN(3) {
		g.smallFunction()
	}
	for range 2 + g.random.IntN(3) {
		g.function()
		if g.chance(50) {
			g.guarded(g.statements)
		} else {
			g.line("%s = %s", pick(g, g.numbers...), g.numberLiteral())
		}
	}
	if g.chance(20) {
		g.class()
	}
	if g.chance(5) {
		g.line("%s = %s", pick(g, "LEVEL", "FLAG", g.functions[0].name), pick(g, "1", "0", "Obj"))
	}
	for _, f := range g.functions {
		for range 2 {
			g.guarded(func() { g.line("show(%s)", g.call(f, 1)) })
		}
	}
	if g.chance(6) {
		g.line("show(%s)", pick(g, "globals()['SIZE']", "eval('LEVEL')", "'k' in dir()", "'FLAG' in vars()"))
	}
	g.statements()
}

func (g *generator) initialize(percent int) {
	for _, name := range g.numbers {
		if g.chance(percent) {
			g.line("%s = %s", name, g.numberLiteral())
		}
	}
	for _, name := range g.texts {
		g.line("%s = %s", name, g.textLiteral())
	}
}

func (g *generator) guarded(body func()) {
	g.suite("try", body)
	g.suite("except Exception", func() { g.line("caught()") })
}

// define writes a function whose body can see the enclosing variables.
func (g *generator) define(f function, body func(parameters []string)) {
	parameters := []string{"p", "q", "r", "u"}[:f.required+f.optional]
	declared, result := slices.Clone(parameters), ""
	if g.version >= 300 && g.chance(25) {
		for i := range declared {
			declared[i] += ": int"
		}
		result = " -> float"
	}
	for i := f.required; i < len(declared); i++ {
		declared[i] += " = " + g.numberLiteral()
	}
	keyword := "def"
	if f.kind == inCoroutine {
		keyword = "async def"
	}
	g.suite(fmt.Sprintf("%s %s(%s)%s", keyword, f.name, strings.Join(declared, ", "), result), func() {
		g.scope = scope{outer: slices.Concat(g.outer, g.numbers), functions: g.functions, kind: f.kind, nesting: g.nesting - 1}
		if g.chance(20) {
			g.line("'about %s'", f.name)
		}
		body(parameters)
	})
	g.functions = append(slices.Clip(g.functions), f)
}

// smallFunction writes a function that is worth inlining.
func (g *generator) smallFunction() {
	g.define(function{g.fresh("small"), g.random.IntN(3), g.random.IntN(2), inFunction}, func(parameters []string) {
		g.outer = slices.Concat(g.outer[:4], parameters, parameters, parameters)
		if g.chance(25) {
			g.suite("if "+g.condition(1), func() { g.line("return %s", g.number(1)) })
		}
		if g.chance(25) {
			g.numbers = []string{pick(g, append(slices.Clone(parameters), "t")...)}
			g.line("%s = %s", g.numbers[0], g.number(1))
		}
		g.line(pick(g, "return %s", "return %s", "return %s", "show(%s)"), g.number(1+g.random.IntN(2)))
	})
}

func (g *generator) function() {
	kind := pick(g, inFunction, inFunction, inFunction, inFunction, inGenerator, inCoroutine)
	if kind == inCoroutine && g.version < 305 {
		kind = inFunction
	}
	topLevel := g.kind == inModule
	g.define(function{g.fresh("f"), g.random.IntN(3), 0, kind}, func(parameters []string) {
		g.hasClosures = !topLevel || g.chance(25)
		var shared []string
		if topLevel && g.chance(20) {
			g.line("global h")
			shared, g.repeats = []string{"h"}, true
		}
		g.numbers, g.texts = []string{"a", "b", "c", "d"}, []string{"s"}
		if !topLevel {
			g.numbers, g.texts = []string{"v", "w"}, nil
			if g.version >= 300 && g.chance(50) {
				g.line("nonlocal a")
				shared, g.repeats = []string{"a"}, true
			}
		}
		g.initialize(96)
		g.numbers = slices.Concat(g.numbers, parameters, shared)
		if topLevel && g.hasClosures {
			g.line("a = %s", g.numberLiteral())
			g.nesting += 2
			g.function()
			g.nesting -= 2
		}
		for range 1 + g.random.IntN(3) {
			g.statements()
		}
		if kind == inGenerator {
			g.line("yield %s", g.number(1))
		} else {
			g.line("return %s", g.number(2))
		}
	})
}

func (g *generator) class() {
	name := g.fresh("C")
	g.guarded(func() {
		g.suite("class "+name+"(object)", func() {
			g.kind, g.numbers, g.outer = inClass, []string{"g", "SIZE", "m"}, append(slices.Clip(g.outer), "k")
			g.initialize(70)
			g.statements()
		})
		g.line("show(sorted(n for n in %s.__dict__ if n[0] != '_'))", name)
	})
}
