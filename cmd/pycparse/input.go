package main

import (
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/cmd/pycparse/internal/batch"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/parser/input"
	"github.com/pycparse/pycparse/versions"
	"github.com/pycparse/pycparse/versions/cartridge"
)

// inputs holds the flags that say how to read files. Every command reads through it.
type inputs struct {
	as, cartridge string
}

func inputFlags(flags *pflag.FlagSet) *inputs {
	in := new(inputs)
	flags.StringVar(&in.as, "as", "", "read input as `RELEASE`, such as 3.8, whether its header is absent or wrong")
	flags.StringVar(&in.cartridge, "cartridge", "", "take magic and opcodes from the modified CPython source tree in `DIR`")
	return in
}

// loader returns an unused loader that obeys the flags. Copy it to get more.
func (in *inputs) loader() (loader input.Loader, err error) {
	switch {
	case in.as != "" && in.cartridge != "":
		err = usagef("--as and --cartridge both say which Python wrote the input; give one")
	case in.as != "":
		if loader.As, err = versions.ByName(in.as); err != nil {
			err = usagef("--as: %v", err)
		}
	case in.cartridge != "":
		loader.Cartridge, err = cartridge.Load(in.cartridge)
	}
	return loader, err
}

// A visitor handles one file after another. What it writes goes to standard output in the order of the files.
// Neither the file nor the loader's data outlives the call. Its error is reported behind the file's path.
type visitor func(f loaded, out io.Writer) error

// loaded is a parsed file and where it came from.
type loaded struct {
	*parser.File
	entry input.Entry
	data  []byte
	// alternatives guesses the release, for a file that proves unsound under its own.
	alternatives func() input.Candidates
}

func load(loader *input.Loader, e input.Entry) (loaded, error) {
	f, err := loader.Load(e)
	return loaded{f, e, loader.Data(), loader.Alternatives}, err
}

// each visits every compiled file in paths, on all cores, with a visitor for each core.
// A bad file is reported and does not stop the others.
func (in *inputs) each(paths []string, newVisitor func() visitor) error {
	if len(paths) == 0 {
		return usagef("no PATH given")
	}
	template, err := in.loader()
	if err != nil {
		return err
	}
	return inParallel(input.Find(expandPatterns(paths)...), func() batch.Work[input.Entry] {
		loader, visit := template, newVisitor()
		return func(e input.Entry, out io.Writer) error {
			f, err := load(&loader, e)
			if err != nil {
				return err
			}
			return e.Wrap(visit(f, out))
		}
	})
}

// inParallel works through items on all cores, with output in their order and progress on a terminal.
// It reports each error, and returns exitFailure if there was one.
func inParallel[T any](items iter.Seq[T], newWorker func() batch.Work[T]) error {
	config := batch.Config{Out: os.Stdout, Report: report}
	if isTerminal(os.Stderr) && !isPipe(os.Stdout) { // a pager would share the terminal
		config.Progress = os.Stderr
	}
	failed, err := batch.Run(config, items, newWorker)
	if err == nil && failed > 0 {
		return exitFailure
	}
	return err
}

// one loads the single file that path names or holds.
func (in *inputs) one(path string) (loaded, error) {
	loader, err := in.loader()
	if err != nil {
		return loaded{}, err
	}
	e, err := onlyEntry(path)
	if err != nil {
		return loaded{}, err
	}
	return load(&loader, e)
}

func onlyEntry(path string) (input.Entry, error) {
	var only input.Entry
	for e := range input.Find(path) {
		if e.Err != nil {
			return e, e.Err
		}
		if only.Path != "" {
			return e, fmt.Errorf("%s holds several compiled files; name one, such as %s", path, only.Path)
		}
		only = e
	}
	return only, nil
}

func first(entries iter.Seq[input.Entry]) (e input.Entry) {
	for e = range entries {
		break
	}
	return e
}
