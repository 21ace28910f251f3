//go:build linux && amd64

package jit_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	firstSeed = flag.Int("seed", 1, "the first seed of TestRandomPrograms")
	seeds     = flag.Int("seeds", 4, "how many programs TestRandomPrograms tries")
	keep      = flag.String("keep", "", "write the random programs to this `folder`")
)

// TestRandomPrograms runs loops whose inputs change type midway. Each prints
// its results, its exceptions, how many objects live, and its inputs' reference counts.
func TestRandomPrograms(t *testing.T) {
	prelude, err := os.ReadFile(filepath.Join("testdata", "random_prelude.py"))
	must(t, err)
	eachHost(t, func(t *testing.T, h host) {
		for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
			t.Run(strconv.Itoa(seed), func(t *testing.T) {
				t.Parallel()
				source := string(prelude) + randomLoops(seed)
				if *keep != "" {
					must(t, os.WriteFile(filepath.Join(*keep, fmt.Sprintf("seed%d.py", seed)), []byte(source), 0o644))
				}
				compareProgram(t, h, script(t, source))
			})
		}
	})
}

// In a template, E stands for an expression, C for a condition, T for the
// variable being assigned, S for an accumulator and B for an indented block.
//
// No value can grow faster than the number of iterations: a variable is computed
// only from those before it, and an accumulator is never part of an expression.
var (
	anyExpressions = []string{
		"(E + E)", "(E + E)", "(E - E)", "(-E)", "(E if C else E)", "(E or E)", "(E and E)", "(C)", "abs(E)",
		"min(E, E)", "max(E, E)", "add(E, E)", "add(E)", "choose(E, second=E)", "Box(E).value", "Box(E).plus(E)",
		"(E, E)[i & 1]", "[E, E][-1]", "{1: E}[1]", "(lambda v: v + a)(E)", "next(twice(E))", "sum(twice(E))",
	}
	numberExpressions = []string{
		"(E * E)", "(E * E)", "(E // E)", "(E % E)", "(E / E)", "(E ** 2)", "(E % 7)", "(E // 4)", "int(E)", "float(E)",
	}
	integerExpressions = []string{"(E & E)", "(E | E)", "(E ^ E)", "(E << (i & 31))", "(E >> 3)", "(E & 0xFFFFFFFF)"}
	conditions         = []string{
		"E < E", "E >= E", "E == E", "E != E", "not E", "E is None", "i % 3 == 0", "i > 170", "0 <= E < 100",
		"isinstance(E, int)", "E in (1, 2.5)",
	}
	simpleStatements = []string{
		"T = E", "T = E", "T = E", "S += E", "S += E", "S -= E", "cells[i & 3] = E", "box.value = E", "table[i % 5] = E",
		"T, box.value = E, E", "log.append(E)", "log.append(Box.alive)", "s0, s1 = s1, s0", "if C: continue",
	}
	compoundStatements = []string{
		"if C:\nB", "if C:\nB\nelse:\nB", "for j in range(i % 3):\nB", "for T in twice(E):\nB", "for T in (E, E):\nB",
		"try:\nB\nexcept TypeError:\nB", "try:\nB\nfinally:\n    log.append(i)", "with box:\nB",
	}

	integerInputs = []string{"i", "i + 1", "i * 7919 % 101 - 50", "i * 1000003", "3"}
	floatInputs   = []string{"i * 0.25", "1.5 - i", "i / 7 + 1"}
	numberInputs  = []string{
		"i", "i * 0.5", "i % 2 == 0", "2**62 + i", "-2**63 + i % 2", "2**31 - i", "10**25 + i", "i % 2", "-0.0", "1e308",
		"float('nan')", "Box(i)", "Int(i)", "None", "(i, 0.5)[i % 2]",
	}
	sequenceInputs = []string{"str(i)", "(i,)", "''"}

	placeholder = regexp.MustCompile(`\b[ECTSB]\b`)
)

// A generator writes one loop.
type generator struct {
	*rand.Rand
	expressions []string
	target      int // the current statement assigns t<target>, and may read those before it
}

func randomLoops(seed int) string {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	var b strings.Builder
	for n := range 12 {
		b.WriteString((&generator{Rand: random}).loop(n))
	}
	return b.String()
}

func (g *generator) pick(lists ...[]string) string {
	list := lists[g.IntN(len(lists))]
	return list[g.IntN(len(list))]
}

func (g *generator) loop(n int) string {
	usual, unusual := [][]string{integerInputs, floatInputs}, [][]string{numberInputs}
	g.expressions = append(g.expressions, anyExpressions...)
	switch g.IntN(4) {
	case 0: // Sequences stay away from multiplication.
		unusual = append(unusual, sequenceInputs)
	case 1:
		g.expressions = append(g.expressions, numberExpressions...)
	default:
		usual = usual[:1]
		g.expressions = append(append(g.expressions, numberExpressions...), integerExpressions...)
	}
	var inputs []string
	for range 3 {
		inputs = append(inputs, fmt.Sprintf("lambda i: (%s) if not %d <= i < %d else (%s)",
			g.pick(usual...), 100+g.IntN(150), 200+g.IntN(150), g.pick(unusual...)))
	}
	return fmt.Sprintf(`

@check(%s)
def loop%d(rows, log):
    t0 = t1 = t2 = t3 = s0 = 1
    s1, cells, table, box = 0.5, [0] * 4, {}, Box(0)
    for i, a, b, c in rows:
        try:
%s
        except (ArithmeticError, TypeError, ValueError) as error:
            log.append((i, repr(error), error.__traceback__.tb_lineno))
    return t0, t1, t2, t3, s0, s1, cells, table, box
`, strings.Join(inputs, ",\n       "), n, indent(indent(indent(g.block(3+g.IntN(5), 2)))))
}

func (g *generator) block(statements, depth int) string {
	lines := make([]string, statements)
	for i := range lines {
		template := g.pick(simpleStatements)
		if depth > 0 && g.IntN(4) == 0 {
			template = g.pick(compoundStatements)
		}
		g.target = g.IntN(4)
		lines[i] = g.expand(template, 2, depth)
	}
	return strings.Join(lines, "\n")
}

func (g *generator) expand(template string, height, depth int) string {
	return placeholder.ReplaceAllStringFunc(template, func(name string) string {
		switch name {
		case "T":
			return fmt.Sprint("t", g.target)
		case "S":
			return fmt.Sprint("s", g.IntN(2))
		case "B":
			return indent(g.block(1+g.IntN(2), depth-1))
		case "C":
			return g.expand(g.pick(conditions), height-1, depth)
		}
		if height > 0 && g.IntN(4) > 0 {
			return g.expand(g.pick(g.expressions), height-1, depth)
		}
		variables := []string{"a", "b", "c", "i", "t0", "t1", "t2"}[:4+g.target]
		return g.pick(variables, variables, variables, []string{"1", "2", "(-3)", "255", "LIMIT"})
	})
}

func indent(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") }
