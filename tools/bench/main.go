// Bench times pycparse beside its peers, as whole processes, and prints the
// results as Markdown tables. Run it through `make bench`.
package main

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/pflag"
)

// A suite is a group of benchmarks that is chosen by name. Its function
// prepares contests and hands each to session.hold.
type suite struct {
	name, about string
	run         func(*session) error
}

var suites = []suite{
	{"files", "the file commands on a whole standard library", benchFiles},
	{"small-file", "the file commands on a small file, beside an empty Go program", benchSmallFile},
	{"memory", "the file commands on many files and on huge ones", benchMemory},
	{"numeric", "run: integer and float loops, dynamic programming, recursion", benchNumeric},
	{"object", "run: classes, containers, generators, closures", benchObject},
	{"library", "run: pure-Python modules of the standard library", benchLibrary},
	{"startup", "run: a program that only imports", benchStartup},
	{"pyperformance", "run: 22 benchmarks of the checkout named by --pyperformance", benchPyperformance},
}

// A session is one run of the tool: its settings and what went wrong so far.
type session struct {
	pycparse      string // the command under test
	scratch       string // a folder that is removed at the end
	out           string
	pyperformance string
	hosts         []string
	runFlags      []string
	peers         bool
	filter        *regexp.Regexp
	rounds        int
	cpuTime       bool
	timeout       time.Duration
	failures      int
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	s, chosen := parseArgs()
	if err := s.run(chosen); err != nil {
		log.Fatal(err)
	}
}

func parseArgs() (*session, []suite) {
	s := new(session)
	pflag.StringVar(&s.pycparse, "pycparse", "bin/pycparse", "the command to measure")
	pflag.StringVar(&s.out, "out", "", "also write each table and its chart to this `folder`")
	pflag.StringVar(&s.pyperformance, "pyperformance", "", "a checkout of github.com/python/pyperformance")
	pflag.StringSliceVar(&s.hosts, "host", []string{"3.13"}, "the `versions` of CPython to run programs on")
	pflag.StringArrayVar(&s.runFlags, "run-flag", nil, "pass this `flag` to pycparse run")
	pflag.BoolVar(&s.peers, "peers", true, "also run programs on CPython's own JIT and on PyPy")
	pflag.IntVar(&s.rounds, "rounds", 3, "how often each command is timed; the median counts")
	pflag.BoolVar(&s.cpuTime, "cpu", false, "compare CPU time, the compiler's included, which a busy machine disturbs less")
	pflag.DurationVar(&s.timeout, "timeout", 5*time.Minute, "give up on a command after this long")
	filter := pflag.String("filter", "", "measure only the benchmarks whose name matches this `regexp`")
	pflag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: bench [flags] [SUITE...]\n\n%s\nSuites (all by default):\n", pflag.CommandLine.FlagUsages())
		for _, suite := range suites {
			fmt.Fprintf(os.Stderr, "  %-15s %s\n", suite.name, suite.about)
		}
	}
	pflag.Parse()

	var err error
	if s.filter, err = regexp.Compile(*filter); err != nil {
		log.Fatal(err)
	}
	if s.rounds < 1 {
		log.Fatal("--rounds must be at least 1")
	}
	if pflag.NArg() == 0 {
		return s, suites
	}
	var chosen []suite
	for _, name := range pflag.Args() {
		i := slices.IndexFunc(suites, func(s suite) bool { return s.name == name })
		if i < 0 {
			log.Fatalf("there is no suite %q; --help lists them", name)
		}
		chosen = append(chosen, suites[i])
	}
	return s, chosen
}

func (s *session) run(chosen []suite) (err error) {
	if err := adoptOrphans(); err != nil {
		return err
	}
	if s.scratch, err = os.MkdirTemp("", "pycparse-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(s.scratch)
	for _, suite := range chosen {
		if err := suite.run(s); err != nil {
			return fmt.Errorf("%s: %w", suite.name, err)
		}
	}
	if s.failures > 0 {
		return fmt.Errorf("%d commands failed", s.failures)
	}
	return nil
}
