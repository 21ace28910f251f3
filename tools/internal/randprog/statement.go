package randprog

import (
	"fmt"
	"slices"
)

const maxNesting = 3

func (g *generator) statements() {
	for range 1 + g.random.IntN(3) {
		if g.nesting < maxNesting && g.chance(45) {
			g.compound()
		} else {
			g.simple()
		}
	}
}

// bounded keeps a value that is assigned over and over from growing without end.
func (g *generator) bounded(number string) string {
	if g.repeats || g.chance(10) {
		return "(" + number + ") % 1009"
	}
	return number
}

func (g *generator) simple() {
	target := pick(g, g.numbers...)
	switch n := g.random.IntN(100); {
	case n < 20:
		g.line("%s = %s", target, g.numberLiteral())
	case n < 38:
		g.line("%s = %s", target, g.bounded(g.number(2)))
	case n < 44:
		g.line("%s %s= %s", target, pick(g, "+", "-", "//", "%"), g.number(0))
	case n < 50:
		g.line("%s = %s", target, g.object())
	case n < 53:
		g.line("%s, %s = %s, %s", target, pick(g, g.numbers...), g.number(0), g.number(0))
	case n < 55:
		g.line("%s = %s = %s", target, pick(g, g.numbers...), g.number(0))
	case n < 58:
		g.line("%s = %s; %s = %s; show(%s)", target, g.number(0), pick(g, g.numbers...), g.number(0), g.number(1))
	case n < 62 && len(g.texts) > 0:
		g.line("%s = (%s)[:9]", pick(g, g.texts...), g.text(2))
	case n < 64 && (g.version >= 300 || !g.hasClosures):
		g.line("del %s", target)
	case n < 66:
		g.line("assert %s or %s", g.condition(1), g.condition(0))
	case n < 68:
		g.reflect()
	case n < 78:
		g.leave()
	case n < 84 && g.kind == inGenerator:
		g.line("%s", pick(g, "yield "+g.number(1), target+" = (yield "+g.number(1)+") or 3"))
	case n < 84 && g.kind == inCoroutine:
		g.line("%s = await pause(%s)", target, g.number(0))
	default:
		g.line("show(%s, %s)", g.number(2), pick(g, g.condition(1), g.text(2), g.container()))
	}
}

// reflect writes a statement that reaches the variables without naming them.
func (g *generator) reflect() {
	switch {
	case g.kind == inModule || g.chance(70):
		g.line("pass")
	case g.version < 300 && !g.hasClosures && g.chance(60):
		g.line("exec '%s = 41'", pick(g, g.numbers...))
	default:
		g.line("show(locals().get('%s'))", pick(g, g.numbers...))
	}
}

// leave writes a way out of the block, mostly under a condition.
func (g *generator) leave() {
	exits := []string{"raise ValueError(" + g.number(0) + ")"}
	if g.inLoop {
		exits = append(exits, "break", "break")
		if !g.inFinally || g.version >= 308 {
			exits = append(exits, "continue", "continue")
		}
	}
	if g.kind == inGenerator {
		exits = append(exits, "return")
	} else if g.kind >= inFunction {
		exits = append(exits, "return "+g.number(1), "return "+g.number(0))
	}
	switch exit := pick(g, exits...); {
	case g.nesting > 0 && g.chance(35):
		g.line("%s", exit)
	case g.chance(30):
		g.line("if %s: %s", g.condition(1), exit)
	default:
		g.suite("if "+g.condition(1), func() { g.line("%s", exit) })
	}
}

func (g *generator) compound() {
	switch n := g.random.IntN(100); {
	case n < 35:
		g.suite("if "+g.condition(2), g.statements)
		if g.chance(25) {
			g.suite("elif "+g.condition(1), g.statements)
		}
		g.maybe(50, "else")
	case n < 58:
		g.loop()
	case n < 85:
		g.try()
	case n < 93 || g.version < 310:
		keyword := "with "
		if g.kind == inCoroutine && g.chance(50) {
			keyword = "async with "
		}
		g.suite(keyword+g.object()+pick(g, "", " as "+pick(g, g.numbers...)), g.statements)
	default:
		g.suite("match "+pick(g, g.number(1), g.container()), func() {
			g.suite("case "+pick(g, "0", "1 | 2", "True", "None", "(5, _)"), g.statements)
			g.suite(fmt.Sprintf("case %s if %s", pick(g, "_", "int("+pick(g, g.numbers...)+")"), g.condition(1)), g.statements)
		})
	}
}

func (g *generator) maybe(percent int, header string) bool {
	written := g.chance(percent)
	if written {
		g.suite(header, g.statements)
	}
	return written
}

func (g *generator) loop() {
	header, counter := "", g.fresh("i")
	var prologue []string
	switch g.random.IntN(5) {
	case 0:
		header = fmt.Sprintf("for %s in range(%d)", pick(g, g.numbers...), g.random.IntN(4))
	case 1:
		header = fmt.Sprintf("for %s in (%s, %s)", counter, g.number(0), g.number(0))
		if g.kind == inCoroutine && g.chance(60) {
			header = fmt.Sprintf("async for %s in %s", counter, g.object())
		}
	case 2:
		header = fmt.Sprintf("for %s in range(3)", counter)
	case 3:
		g.line("%s = 0", counter)
		header, prologue = fmt.Sprintf("while %s < 2 and %s", counter, g.condition(1)), []string{counter + " += 1"}
	default:
		g.line("%s = 0", counter)
		header = "while " + pick(g, "True", "1", g.number(0))
		prologue = []string{counter + " += 1", "if " + counter + " > 2: break"}
	}
	g.suite(header, func() {
		g.inLoop, g.repeats, g.inFinally = true, true, false
		for _, statement := range prologue {
			g.line("%s", statement)
			g.outer = append(slices.Clip(g.outer), counter)
		}
		g.statements()
	})
	g.maybe(20, "else")
}

func (g *generator) try() {
	g.suite("try", func() {
		g.statements()
		g.statements()
	})
	handled := g.chance(75)
	if handled && g.version >= 311 && g.chance(10) {
		g.suite("except* Exception", func() { g.line("%s = %s", pick(g, g.numbers...), g.numberLiteral()) })
	} else if handled {
		g.suite("except "+pick(g, "Exception", "Exception", "Exception as e", "(ValueError, ArithmeticError)"), func() {
			if g.chance(50) {
				g.line("caught()")
			}
			g.statements()
		})
		g.maybe(20, "else")
	}
	if !handled || g.chance(25) {
		g.suite("finally", func() {
			g.inFinally = true
			g.statements()
		})
	}
	if g.chance(50) {
		g.line("show(%s, %s)", pick(g, g.numbers...), pick(g, g.numbers...))
	}
}
