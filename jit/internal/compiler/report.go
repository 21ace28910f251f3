package compiler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/pycparse/pycparse/asm/repr"
	"github.com/pycparse/pycparse/code"
)

// The most rows in each part of the report.
const (
	functionRows = 40
	exitRows     = 15
)

// An account is what the compiler keeps only to tell the user.
type account struct {
	compiling time.Duration
	reported  bool
	inspection
}

func (a *account) timed() (stop func()) {
	start := time.Now()
	return func() { a.compiling += time.Since(start) }
}

func printable(s string) string { return string(repr.AppendPrintable(nil, s)) }

func where(c *code.Code, line int) string {
	return fmt.Sprintf("%s\t%s:%d", printable(c.QualName), printable(c.Filename), line)
}

// label names an entry's code in dumps and profiles.
func (e *entry) label(generation int) string {
	tier := "profiling"
	if generation == pureGeneration {
		tier = "pure"
	} else if generation > 0 {
		tier = fmt.Sprint("optimized#", generation)
	}
	return fmt.Sprintf("py::%s:%s:%d+%d:%s", printable(e.Code.QualName), printable(e.Code.Filename), e.Code.FirstLine, e.offset, tier)
}

// outcome describes what became of a function, and reports whether any of it was compiled.
func (f *function) outcome() (description string, compiled bool) {
	optimized, profiled := 0, false
	for _, e := range f.entries {
		optimized, profiled = optimized+e.optimized, profiled || e.profiling != 0
	}
	switch {
	case f.failed && (profiled || optimized > 0):
		return "then left alone: " + f.refusal, true
	case optimized == 0 && f.purity.built > 0 && !f.purity.impure:
		return "optimized", true
	case optimized == 1:
		return "optimized", true
	case optimized > 1:
		return fmt.Sprintf("optimized %d times", optimized), true
	case f.inlined:
		return "inlined", true
	case profiled:
		return "profiled", true
	}
	return f.refusal, false
}

// report prints the account, once.
func (c *compiler) report() {
	if c.reported {
		return
	}
	if c.reported = true; c.Dump != "" && !c.dumped {
		fmt.Fprintf(c.out, "pycparse: no function that was compiled matches %q\n", c.Dump)
	}
	if !c.Stats {
		return
	}
	var compiled, refused []string
	// The lists are cut short, so what went wrong comes first.
	rank := map[bool]int{false: 1}
	for _, f := range slices.SortedStableFunc(slices.Values(c.functions), func(f, g *function) int { return rank[f.failed] - rank[g.failed] }) {
		description, ok := f.outcome()
		row := where(f.Code, f.Code.FirstLine) + "\t" + printable(description)
		if ok {
			compiled = append(compiled, row)
		} else if description != "" {
			refused = append(refused, row)
		}
	}
	w := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	section := func(title string, rows []string, most int) {
		fmt.Fprintf(w, "%s: %d\n", title, len(rows))
		for _, row := range rows[:min(len(rows), most)] {
			fmt.Fprintf(w, "  %s\n", row)
		}
		if len(rows) > most {
			fmt.Fprintf(w, "  and %d more\n", len(rows)-most)
		}
	}
	section("compiled", compiled, functionRows)
	section("not compiled", refused, functionRows)
	section("common deoptimizations", c.exitRows(), exitRows)
	fmt.Fprintf(w, "machine code: %d KiB, compiled in %s\n", c.runtime.Used()>>10, c.compiling.Round(100*time.Microsecond))
	_ = w.Flush() // there is nowhere else to say it
}

// exitRows lists the exits by source line, the commonest first. The host reports only powers of two.
func (c *compiler) exitRows() []string {
	counts := map[string]int64{}
	for _, x := range c.exits {
		if x.count > 0 {
			counts[where(x.Program.Code, int(x.Program.Code.PositionAt(x.Offset).Line))+"\t"+x.Reason.String()] += x.count
		}
	}
	rows := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	for i, row := range rows {
		rows[i] = fmt.Sprintf("%s\t%d+ times", row, counts[row])
	}
	return rows
}
