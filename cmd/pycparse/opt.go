package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/asm/repr"
	"github.com/pycparse/pycparse/cmd/pycparse/internal/output"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/opt"
	"github.com/pycparse/pycparse/parser/input"
	"github.com/pycparse/pycparse/versions"
)

var optCommand = command{
	name:    "opt",
	usage:   "[-O0] [--whole-program] IN -o OUT",
	summary: "optimize the bytecode of a file or a folder",
	details: `By default a program behaves as before in all that it can see, short of reading its own bytecode.
--whole-program is your promise that nothing imports, patches or inspects the script: its globals
are then optimized too, and its small functions inlined. In a folder or archive, it leaves out the
modules that a file there imports. Headers are kept, so an optimized __pycache__ stays valid.

Passes: propagate, fold, branches, unreachable, thread, unused, prune; with --whole-program also
inline and bool. What each did is printed at the end.`,
	example: "pycparse opt app -o app\npycparse opt --whole-program script.pyc -o fast.pyc\npycparse opt --passes propagate,fold a.pyc -o b.pyc",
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
	imported map[string]bool // the modules that are no scripts; nil if the input cannot be read twice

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

// importedIn returns every part of a module's name that a file in a folder or archive imports.
func importedIn(path string, loader input.Loader) map[string]bool {
	imported := map[string]bool{"__init__": true}
	for e := range input.Find(path) {
		if e.Path == path { // A lone file is what the promise is about.
			return map[string]bool{}
		}
		f, err := loader.Load(e)
		if err != nil {
			continue // It is reported when its turn comes to be optimized.
		}
		for c := range f.Code.Walk() {
			addImports(imported, c)
		}
	}
	return imported
}

// anyModule stands for a name that is known only once the program runs.
const anyModule = "*"

func addImports(imported map[string]bool, c *code.Code) {
	for _, importer := range [...]string{"__import__", "import_module", "run_module", "spec_from_file_location"} {
		imported[anyModule] = imported[anyModule] || slices.Contains(c.Names, importer)
	}
	for in := range c.Instructions() {
		imports := in.Op.Meaning == versions.ImportName || in.Op.Meaning == versions.ImportFrom
		if i := in.Op.Operand(in.Arg); imports && i < len(c.Names) {
			for part := range strings.SplitSeq(c.Names[i], ".") {
				imported[strings.Clone(part)] = true
			}
		}
	}
}

func (o *optimizer) transform(f loaded) ([]byte, error) {
	options := o.options
	module, _, _ := strings.Cut(filepath.Base(f.entry.Path), ".")
	if o.imported[module] || o.imported[anyModule] && module != "__main__" || o.imported == nil && f.entry.Member != nil {
		options.WholeProgram = false
	}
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
		fmt.Fprintf(w, "%s\n", repr.AppendPrintable(nil, note))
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
