package main

import (
	"io"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/asm/listing"
)

var infoCommand = command{
	name:    "info",
	usage:   "PATH...",
	summary: "say which Python wrote each file, and what its header holds",
	details: "Each file is parsed whole, and gets one line: path, Python, header, code objects.",
	example: "pycparse info __pycache__\npycparse info dist/app",
	define: func(flags *pflag.FlagSet) action {
		in := inputFlags(flags)
		return func(paths []string) error { return in.each(paths, newSummarizer) }
	},
}

func newSummarizer() visitor {
	var line []byte
	return func(f loaded, out io.Writer) error {
		line = append(listing.AppendSummary(line[:0], f.entry.Path, f.File), '\n')
		_, err := out.Write(line)
		return err
	}
}
