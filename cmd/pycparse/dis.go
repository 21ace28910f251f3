package main

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"sync/atomic"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/asm/listing"
	"github.com/pycparse/pycparse/versions"
)

var disCommand = command{
	name:     "dis",
	usage:    "[--json | --asm [-o OUT]] [--name GLOB] [--find TEXT] PATH...",
	summary:  "list the bytecode of each file",
	synonyms: []string{"list", "show", "dump", "decompile"},
	details: `Each code object is shown with its signature, flags, lines, labels, resolved arguments and
exception ranges. Damaged instructions are marked with !!; check also follows the flow and the stack.`,
	example: "pycparse dis app.pyc\npycparse dis --name 'Shape.*' app.zip/app.pyc\npycparse dis --find 'Trial version' dist/app\npycparse dis --json __pycache__",
	define: func(flags *pflag.FlagSet) action {
		asJSON := flags.Bool("json", false, "print one line of JSON for each file")
		asAssembly := flags.Bool("asm", false, "print text that 'pycparse asm' turns back into the same code")
		target := outputFlag(flags, "with --asm, write to the file `OUT`, or for a folder or archive into that folder")
		var lister listing.Lister
		flags.StringVar(&lister.Name, "name", "", "list only the code objects whose plain or qualified name matches `GLOB`")
		flags.StringVar(&lister.Find, "find", "", "list only the code objects that have `TEXT` in a constant, or in a global or attribute name")
		in := inputFlags(flags)
		return func(paths []string) error {
			switch {
			case *asAssembly && (*asJSON || lister.Name != "" || lister.Find != ""):
				return usagef("--asm prints whole files as assembly text, so it goes with none of --json, --name and --find")
			case *asAssembly:
				return printAssembly(in, paths, *target)
			case *target != "":
				return usagef("-o goes with --asm; redirect a listing with >")
			case *asJSON:
				return list(in, paths, lister, (*listing.Lister).WriteJSON)
			}
			return list(in, paths, lister, (*listing.Lister).WriteText)
		}
	},
}

type listFormat func(*listing.Lister, io.Writer, listing.Input) (listing.Result, error)

func list(in *inputs, paths []string, template listing.Lister, write listFormat) error {
	if err := checkNamePattern(template.Name); err != nil {
		return err
	}
	template.Color = useColor()
	var found atomic.Bool
	err := in.each(paths, func() visitor {
		lister := template
		return func(f loaded, out io.Writer) error {
			result, err := write(&lister, out, listing.Input{File: f.File, Path: f.entry.Path, Size: len(f.data)})
			if result.Listed > 0 {
				found.Store(true)
			}
			if err == nil && result.Faults > 0 {
				return wrongRelease(f)
			}
			return err
		}
	})
	if err == nil && !found.Load() {
		return errors.New("no code object matches; 'pycparse dis' with no --name or --find lists them all")
	}
	return err
}

func checkNamePattern(glob string) error {
	if _, err := path.Match(glob, ""); err != nil {
		return usagef("--name %s: %v", glob, err)
	}
	return nil
}

// wrongRelease tells a file that was listed with another release's opcodes, which must not pass for a true listing,
// from one that is damaged. PyPy only adds to the opcodes of its series, so there the marked rows are all that is wrong.
func wrongRelease(f loaded) error {
	others := f.alternatives()
	if len(others) == 0 || slices.ContainsFunc(others, func(r *versions.Release) bool { return r.Series() == f.Release.Series() }) {
		return nil
	}
	return fmt.Errorf("the bytecode is not that of %s%s", f.Release, others.Advice())
}
