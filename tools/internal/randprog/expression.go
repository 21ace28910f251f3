package randprog

import (
	"fmt"
	"slices"
	"strings"
)

func (g *generator) numberLiteral() string {
	switch n := g.random.IntN(100); {
	case n < 70:
		return pick(g, "0", "1", "1", "2", "3", "5", "7", "-1", "-4", "255", "1000")
	case n < 80:
		return pick(g, "True", "False")
	case n < 91:
		return pick(g, "0.0", "-0.0", "1.0", "0.1", "2.5", "-7.25", "1e308", "1e999")
	case n < 93 && g.version < 300:
		return pick(g, "3L", "0L")
	case n < 99:
		return pick(g, "2147483648", "9223372036854775807", "-9223372036854775808", "18446744073709551617")
	}
	return pick(g, "None", "2j")
}

func (g *generator) textLiteral() string {
	return pick(g, "''", "'a'", "'ab c'", "'name'", `'\xe9!'`)
}

func (g *generator) object() string { return "Obj(" + g.fresh("") + ")" }

func (g *generator) variable() string {
	if len(g.numbers) > 0 && g.chance(75) {
		return pick(g, g.numbers...)
	}
	return pick(g, g.outer...)
}

func (g *generator) number(depth int) string {
	if depth == 0 {
		if g.chance(70) {
			return g.variable()
		}
		return g.numberLiteral()
	}
	operand := func() string { return g.number(g.random.IntN(depth)) }
	switch n := g.random.IntN(100); {
	case n < 34:
		return fmt.Sprintf("(%s %s %s)", operand(), pick(g, "+", "+", "-", "-", "*"), operand())
	case n < 39:
		return fmt.Sprintf("(%s %s %s)", operand(), pick(g, "/", "//", "%", "&", "|", "^"), operand())
	case n < 47:
		return fmt.Sprintf("(%s %s)", operand(), pick(g, "/ 2", "// -3", "% 7", "** 2", "<< 3", ">> 1", "* 0.5"))
	case n < 52:
		return fmt.Sprintf("(%s%s)", pick(g, "-", "-", "+", "~", "not "), operand())
	case n < 60:
		return fmt.Sprintf("(%s if %s else %s)", operand(), g.condition(depth-1), operand())
	case n < 68:
		return fmt.Sprintf("(%s %s %s)", operand(), pick(g, "and", "or"), operand())
	case n < 75:
		return fmt.Sprintf("%s(%s)", pick(g, "bool", "bool", "bool", "bool", "(bool if "+g.variable()+" else abs)", "(0 or bool)"), pick(g, operand(), g.text(0)))
	case n < 88 && len(g.functions) > 0:
		return g.call(pick(g, g.functions[0], pick(g, g.functions...)), depth)
	case n < 90:
		return fmt.Sprintf("(%s, %s)[%s]", operand(), operand(), pick(g, "0", "-1", "not "+g.variable()))
	case n < 92:
		return g.object()
	case n < 95 && g.kind != inClass:
		return g.comprehension()
	case n < 98 && g.version >= 308 && len(g.numbers) > 0:
		return fmt.Sprintf("(%s := %s)", pick(g, g.numbers...), g.bounded(operand()))
	}
	return operand()
}

// comprehension reuses a variable's name, which Python 2 assigns and Python 3 only hides.
func (g *generator) comprehension() string {
	name := pick(g, append(slices.Clip(g.numbers), "z")...)
	if g.hasClosures && g.version == 313 { // 3.13.0 crashes reading f_locals where a comprehension hides a cell.
		name = "z"
	}
	return fmt.Sprintf("[%s + %s for %s in (1, %s) if %s or 1][-1]", name, g.number(0), name, g.number(0), g.number(0))
}

func (g *generator) call(f function, depth int) string {
	arguments := make([]string, f.required+g.random.IntN(f.optional+1))
	if g.chance(1) {
		arguments = append(arguments, "")
	}
	for i := range arguments {
		arguments[i] = pick(g, g.number(depth-1), g.number(0), g.numberLiteral(), g.object())
	}
	if len(arguments) == 1 && g.chance(8) {
		arguments[0] = "p=" + arguments[0]
	}
	call := f.name + "(" + strings.Join(arguments, ", ") + ")"
	switch f.kind {
	case inGenerator:
		return "len([show(*" + call + ")])"
	case inCoroutine:
		return "drive(" + call + ")"
	}
	return call
}

func (g *generator) condition(depth int) string {
	comparison := func() string { return pick(g, "<", "<=", "==", "!=", ">", ">=") }
	switch n := g.random.IntN(100); {
	case depth == 0 || n < 25:
		return g.variable()
	case n < 50:
		return fmt.Sprintf("%s %s %s", g.number(depth-1), comparison(), g.number(0))
	case n < 58:
		return fmt.Sprintf("%s %s %s %s %s", g.number(0), comparison(), g.number(0), comparison(), g.number(0))
	case n < 72:
		return fmt.Sprintf("(%s %s %s)", g.condition(depth-1), pick(g, "and", "or"), g.condition(depth-1))
	case n < 79:
		return "not " + g.condition(depth-1)
	case n < 86:
		return fmt.Sprintf("%s %s %s", g.variable(), pick(g, "is", "is not"), pick(g, "None", "None", "True"))
	case n < 92:
		return fmt.Sprintf("%s %s %s", g.number(0), pick(g, "in", "not in"), pick(g, "(0, 1.0, 5)", "{1, 2, 3}", "("+g.variable()+", 7)"))
	}
	return fmt.Sprintf("%s %s %s", g.text(1), pick(g, "==", "<", "in"), g.text(0))
}

func (g *generator) text(depth int) string {
	switch n := g.random.IntN(100); {
	case depth == 0 && len(g.texts) > 0 && n < 75:
		return pick(g, g.texts...)
	case depth == 0:
		return pick(g, "label", g.textLiteral())
	case n < 35:
		return fmt.Sprintf("(%s + %s)", g.text(depth-1), g.text(0))
	case n < 50:
		return fmt.Sprintf("(%s * %s)", g.text(depth-1), pick(g, "2", "0", "True"))
	case n < 70:
		return g.text(depth-1) + pick(g, "[1:]", "[:-1]", "[::-1]", "[0:2]", "[:]", "[:1][0:]")
	case n < 80 && g.version >= 306:
		return fmt.Sprintf("f'{%s}-{%s!r}'", g.variable(), g.variable())
	case n < 85:
		return fmt.Sprintf("('%%r' %% (%s,))", g.variable())
	}
	return g.text(0)
}

func (g *generator) container() string {
	return fmt.Sprintf(pick(g, "(%s, %s)", "[%s, %s]", "((%s,) + (%s,))", "{'k': (%s, %s)}"), g.number(0), g.number(1))
}
