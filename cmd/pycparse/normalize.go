package main

import (
	"fmt"
	"os"
	"sync/atomic"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/parser/pycache"
)

var normalizeCommand = command{
	name:    "normalize",
	usage:   "IN -o OUT",
	summary: "rewrite files so that the same code always gives the same bytes",
	details: `Reference flags, interning and set order come to follow from the code alone, and trailing bytes go.
A valid cache of its source stays one: from Python 3.7, where that source is found, a checked hash
of it replaces its time in the header. Otherwise the header is kept.`,
	example: "pycparse normalize build -o build\npycparse normalize --mtime \"$SOURCE_DATE_EPOCH\" app.zip -o release/app.zip",
	define: func(flags *pflag.FlagSet) action {
		target := outputFlag(flags, "write to `OUT`, which may be IN")
		modTime := flags.Uint32("mtime", 0, "record `SECONDS` since 1970 as the source's time, for a build that gives its sources that time")
		keepHeader := flags.Bool("keep-header", false, "leave each header as it is")
		in := inputFlags(flags)
		return func(args []string) error {
			setsTime := flags.Changed("mtime")
			if setsTime && *keepHeader {
				return usagef("--mtime changes the header, so it does not go with --keep-header")
			}
			var dated atomic.Int64
			normalize := func(f loaded) ([]byte, error) {
				f.Header.Absent, f.Header.Magic = false, [4]byte{}
				switch {
				case *keepHeader || f.Header.HashBased():
				case setsTime:
					f.Header.ModTime = *modTime
				case !replaceTime(f) && f.Header.ModTime != 0:
					dated.Add(1)
				}
				return f.Canonical()
			}
			err := in.rewrite(args, *target, func() transform { return normalize })
			if n := dated.Load(); n > 0 && err == nil && isTerminal(os.Stderr) {
				fmt.Fprintf(os.Stderr, "The header of %s keeps the time of its source; --mtime sets it.\n", count(int(n), "file"))
			}
			return err
		}
	},
}

// replaceTime ties a file to its source by a hash, and reports whether it could.
func replaceTime(f loaded) (done bool) {
	if f.entry.Member == nil {
		f.Header, done = pycache.HashHeader(f.File, f.entry.Path)
	}
	return done
}
