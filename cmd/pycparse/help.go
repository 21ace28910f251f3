package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/internal/suggest"
)

// release is set by the linker in release builds.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func help(args []string) error {
	if len(args) == 0 {
		return printText(overview())
	}
	if cmd := findCommand(args[0]); cmd != nil {
		return printText(cmd.help())
	}
	return unknownCommand(args[0])
}

func overview() string {
	var b strings.Builder
	b.WriteString(`pycparse lists, checks, compares, patches, optimizes and runs compiled Python files.

Usage:
  pycparse PATH...           the same as dis
  pycparse COMMAND [ARG...]

Commands:
`)
	for _, cmd := range commands {
		fmt.Fprintf(&b, "  %-10s %s\n", cmd.name, cmd.summary)
	}
	b.WriteString(`
A PATH is a file under any name, a folder, an archive (zip, wheel, egg, zipapp,
PyInstaller), a file in an archive such as app.exe/main.pyc, or - for standard input.
The exit status is 0 for success, 1 for bad input or a difference, 2 for a wrong call.

Example:
  pycparse __pycache__/app.cpython-313.pyc

Run 'pycparse COMMAND --help' for a command's flags, 'pycparse --version' for the version.
`)
	return b.String()
}

func (c *command) help() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s%s.\n\n", strings.ToUpper(c.summary[:1]), c.summary[1:])
	fmt.Fprintf(&b, "Usage:\n  %s\n", strings.TrimSpace("pycparse "+c.name+" "+c.usage))
	if c.details != "" {
		fmt.Fprintf(&b, "\n%s\n", strings.TrimSpace(c.details))
	}
	if flags, _ := c.flags(); flags.HasAvailableFlags() {
		fmt.Fprintf(&b, "\nFlags:\n%s", flags.FlagUsagesWrapped(100))
	}
	b.WriteString("\nExample:\n")
	for line := range strings.SplitSeq(strings.TrimSpace(c.example), "\n") {
		fmt.Fprintf(&b, "  %s\n", line)
	}
	return b.String()
}

// mistypedCommand returns an error if word, which names no command, cannot be meant as a path or a flag of dis.
func mistypedCommand(word string) error {
	if strings.HasPrefix(word, "-") || strings.ContainsAny(word, `./\`) {
		return nil
	}
	if _, err := os.Stat(word); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return unknownCommand(word)
}

func unknownCommand(word string) error {
	names := []string{"help"}
	for _, cmd := range commands {
		names = append(names, cmd.name)
	}
	if name := suggest.Nearest(word, names); name != "" {
		return usagef("unknown command %q; did you mean %q?", word, name)
	}
	return usagef("%q is neither a command nor a file", word)
}

func flagError(flags *pflag.FlagSet, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		word := unknown.GetSpecifiedName()
		if shorthands := unknown.GetSpecifiedShortnames(); shorthands != "" {
			word = shorthands
		}
		if name := suggest.Nearest(word, names); name != "" {
			return usagef("%v; did you mean --%s?", err, name)
		}
	}
	return usageError(err.Error())
}
