package main

import (
	"cmp"
	"os"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/asm/listing"
)

var treeCommand = command{
	name:    "tree",
	usage:   "FILE",
	summary: "show a file's parse tree, with byte offsets",
	details: `Each line is a rule or a token of the marshal grammar, behind the offsets at which it starts
and ends. A broken file is shown as far as it parses.`,
	example: "pycparse tree app.pyc",
	define: func(flags *pflag.FlagSet) action {
		in := inputFlags(flags)
		return func(args []string) error {
			if len(args) != 1 {
				return usagef("give one FILE")
			}
			return printTree(in, args[0])
		}
	},
}

func printTree(in *inputs, path string) error {
	loader, err := in.loader()
	if err != nil {
		return err
	}
	e, err := onlyEntry(path)
	if err != nil {
		return err
	}
	tree, err := loader.LoadTree(e)
	if tree == nil {
		return err
	}
	return cmp.Or(listing.WriteTree(os.Stdout, e.Path, tree), err)
}
