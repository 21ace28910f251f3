package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/tools/internal/regrtest"
)

//go:embed expected.txt
var expected string

// The standard that a run must meet, besides having no fault and no unexpected difference.
const (
	minPassing  = 99.9 // percent of the cases that pass on stock
	minCompiled = 95.0 // percent of the functions entered, at threshold 1
)

// internalError matches a row of --stats for a function that made the compiler panic, which the program survives.
var internalError = regexp.MustCompile(`(?m)^  .*:\d+ +(then left alone: )?internal error: .*`)

// A summary adds up one run of the suite.
type summary struct {
	host, threshold       string
	cases, lost           int // passed on stock; of those, not passed here
	faults, unexpected    int
	compiled, notCompiled int
}

// add counts one module, and prints its differences.
func (s *summary) add(w io.Writer, stock, got regrtest.Result) {
	s.cases += stock.Passed()
	s.compiled += statistic(got.Stderr, "compiled")
	s.notCompiled += statistic(got.Stderr, "not compiled")
	for id, c := range stock.Cases {
		if c.Outcome == regrtest.Passed && got.Cases[id].Outcome != regrtest.Passed && id != "test."+got.Module {
			s.lost++
		}
	}
	if *verbose {
		fmt.Fprintf(w, "  %s: %d passed in %.1f s (stock: %d in %.1f s)\n",
			got.Module, got.Passed(), got.Time.Seconds(), stock.Passed(), stock.Time.Seconds())
	}
	for _, row := range internalError.FindAllString(got.Stderr, -1) {
		s.faults++
		fmt.Fprintf(w, "  FAIL %s: %s\n", got.Module, strings.Join(strings.Fields(row), " "))
	}
	list := regrtest.ParseList(expected)
	for _, d := range regrtest.Compare([]regrtest.Result{stock}, []regrtest.Result{got}) {
		switch reason := list.Reason(d.Name); {
		case d.Fault:
			s.faults++
		case reason == "":
			s.unexpected++
		default:
			fmt.Fprintf(w, "  expected %s: %s\n", d.Name, reason)
			continue
		}
		fmt.Fprintf(w, "  FAIL %s: %s\n", d.Name, d.What)
		if *verbose {
			fmt.Fprintln(w, "      "+strings.ReplaceAll(strings.TrimSpace(d.Detail), "\n", "\n      "))
		}
	}
}

// statistic reads a line of --stats. It takes the last, because a forked child may report first.
func statistic(stderr, name string) int {
	matches := regexp.MustCompile(`(?m)^\s*`+name+`: (\d+)`).FindAllStringSubmatch(stderr, -1)
	if matches == nil {
		return 0
	}
	n, _ := strconv.Atoi(matches[len(matches)-1][1])
	return n
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(1, whole)) }

func (s summary) passing() float64 { return percent(s.cases-s.lost, s.cases) }

func (s summary) compiledShare() float64 { return percent(s.compiled, s.compiled+s.notCompiled) }

// shortfall says why the run is below the standard, or is empty.
func (s summary) shortfall() string {
	switch {
	case s.faults > 0:
		return "crashes or hangs"
	case s.unexpected > 0:
		return "unexpected differences"
	case s.passing() < minPassing:
		return fmt.Sprintf("under %v%% pass", minPassing)
	case s.threshold == "1" && s.compiledShare() < minCompiled:
		return fmt.Sprintf("under %v%% compiled", minCompiled)
	}
	return ""
}

func printSummaries(summaries []summary) {
	fmt.Println("\n| Host | Threshold | Pass on stock | Differ | Unexpected | Faults | Passing | Compiled | Verdict |")
	fmt.Println("|---|---|--:|--:|--:|--:|--:|--:|---|")
	for _, s := range summaries {
		fmt.Printf("| %s | %s | %d | %d | %d | %d | %.3f%% | %.1f%% of %d | %s |\n",
			s.host, s.threshold, s.cases, s.lost, s.unexpected, s.faults,
			s.passing(), s.compiledShare(), s.compiled+s.notCompiled, cmp.Or(s.shortfall(), "ok"))
	}
}
