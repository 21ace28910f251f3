package main

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"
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
	if len(args) == 0 || args[0] == "help" {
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
  pycparse app.pyc
  pycparse run app.py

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
		fmt.Fprintf(&b, "\nFlags:\n%s", describeFlags(flags))
	}
	b.WriteString("\nExample:\n")
	for line := range strings.SplitSeq(strings.TrimSpace(c.example), "\n") {
		fmt.Fprintf(&b, "  %s\n", line)
	}
	return b.String()
}

// describeFlags lists the flags without the "[=true|false]" that pflag puts behind each switch.
func describeFlags(flags *pflag.FlagSet) string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	flags.VisitAll(func(f *pflag.Flag) {
		short := "   "
		if f.Shorthand != "" {
			short = "-" + f.Shorthand + ","
		}
		value, usage := pflag.UnquoteUsage(f)
		if f.NoOptDefVal != "" {
			value = ""
		}
		if !slices.Contains([]string{"", "0", "false", "[]"}, f.DefValue) {
			usage += " (default " + f.DefValue + ")"
		}
		if !f.Hidden {
			fmt.Fprintf(table, "  %s --%s %s\t%s\n", short, f.Name, value, usage)
		}
	})
	_ = table.Flush() // a strings.Builder does not fail
	return b.String()
}
