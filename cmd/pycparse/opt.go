package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/internal/output"
	"github.com/pycparse/pycparse/opt"
	"github.com/pycparse/pycparse/parser/input"
)

var optCommand = command{
	name:    "opt",
	usage:   "[-O0] [--whole-program] IN -o OUT",
	summary: "optimize the bytecode of a file, a folder or a zip file",
	details: `By default a program behaves as before in all that it can see, short of reading its own bytecode.
--whole-program is your promise that nothing imports, patches or inspects the script: its globals
are then optimized too, and its small functions inlined. In a folder or archive, it leaves out the
modules that a file there imports. Headers are kept, so an optimized __pycache__ stays valid.

Passes: propagate, fold, branches, unreachable, thread, unused, prune; with --whole-program also
inline and bool. What each did is printed at the end.`,
	example: "pycparse opt build -o build\npycparse opt --whole-program app.pyc -o fast.pyc\npycparse opt --passes propagate,fold app.pyc -o folded.pyc",
	define: func(flags *pflag.FlagSet) action {
		target := outputFlag(flags, "write to `OUT`, which may be IN")
		level := flags.UintP("optimize", "O", 1, "`LEVEL` 0 runs no pass, and writes the same bytes")
		whole := flags.Bool("whole-program", false, "promise that nothing imports, patches or inspects the script")
		passes := flags.StringSlice("passes", nil, "run only the passes in this comma-separated `LIST`")
		quiet := flags.BoolP("quiet", "q", false, "do not print what the passes did")
		in := inputFlags(flags)
		return func(args []string) error {
			o := optimizer{options: opt.Options{WholeProgram: *whole, Passes: *passes}, changes: map[string]int{}}
			if err := o.choosePasses(*level); err != nil {
				return err
			}
			if *whole && len(args) == 1 && args[0] != input.Stdin {
				loader, err := in.loader()
				if err != nil {
					return err
				}
				o.imported = importedIn(args[0], loader)
			}
			collectLessOften()
			err := in.rewrite(args, *target, func() transform { return o.transform })
			if !*quiet && o.files > 0 && (err == nil || o.files > 1) {
				summary := os.Stdout
				if *target == output.Stdout {
					summary = os.Stderr
				}
				err = cmp.Or(err, o.summarize(summary))
			}
			return err
		}
	},
}

// An optimizer transforms files on any number of cores, and adds up what it did.
type optimizer struct {
	options  opt.Options
	imported imports

	sync.Mutex
	changes             map[string]int
	notes               []string
	files, changedFiles int
	before, after       int // bytes
}

func (o *optimizer) choosePasses(level uint) error {
	switch {
	case level > 1:
		return usagef("there is no -O%d; --whole-program goes further than the default", level)
	case level == 0 && o.options.Passes != nil:
		return usagef("-O0 runs no pass, so it does not go with --passes")
	case level == 0:
		o.options.Passes = []string{}
	}
	if err := o.options.Validate(); err != nil {
		return usagef("--passes: %v", err)
	}
	for _, p := range opt.Passes() {
		if p.WholeProgramOnly() && !o.options.WholeProgram && slices.Contains(o.options.Passes, p.Name) {
			return usagef("the pass %s needs --whole-program", p.Name)
		}
	}
	return nil
}

func (o *optimizer) transform(f loaded) ([]byte, error) {
	options := o.options
	options.WholeProgram = options.WholeProgram && o.imported.isScript(f.entry)
	result, err := opt.Optimize(f.Code, options)
	if err != nil {
		return nil, err
	}
	data, changed := f.data, result.Code != f.Code
	if changed {
		f.Code = result.Code
		if data, err = f.Bytes(); err != nil {
			return nil, err
		}
	}

	o.Lock()
	defer o.Unlock()
	o.files, o.before, o.after = o.files+1, o.before+len(f.data), o.after+len(data)
	if changed {
		o.changedFiles++
	}
	for pass, n := range result.Changes {
		o.changes[pass] += n
	}
	if result.BackedOff != "" {
		o.notes = append(o.notes, fmt.Sprintf("%s uses %s, so it got the default level only", f.entry.Path, result.BackedOff))
	}
	return data, nil
}

func (o *optimizer) summarize(out io.Writer) error {
	w := bufio.NewWriter(out)
	slices.Sort(o.notes)
	for _, note := range o.notes {
		fmt.Fprintln(w, printable(note))
	}
	for _, p := range opt.Passes() {
		chosen := o.options.Passes == nil || slices.Contains(o.options.Passes, p.Name)
		if chosen && (o.options.WholeProgram || !p.WholeProgramOnly()) {
			fmt.Fprintf(w, "%-11s %6d  %s\n", p.Name, o.changes[p.Name], p.Counts)
		}
	}
	fmt.Fprintf(w, "%d of %s changed; %d bytes before, %d after\n", o.changedFiles, count(o.files, "file"), o.before, o.after)
	return w.Flush()
}
