package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/versions"
)

var versionsCommand = command{
	name:    "versions",
	usage:   "[--all]",
	summary: "list the Python releases whose files can be read",
	details: "The first column is what --as takes.",
	example: "pycparse versions",
	define: func(flags *pflag.FlagSet) action {
		all := flags.Bool("all", false, "also list the magics of pre-releases")
		return func(args []string) error {
			if len(args) > 0 {
				return usagef("versions takes no arguments; 'pycparse info FILE' says which Python wrote a file")
			}
			return printText(releaseTable(*all))
		}
	},
}

func releaseTable(all bool) string {
	releases := versions.Finals()
	if all {
		releases = versions.All()
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RELEASE\tMAGIC\tFIRST BYTES\tHEADER\tOPCODES\tNOTE")
	for r := range releases {
		opcodes := 0
		for range r.Opcodes() {
			opcodes++
		}
		fmt.Fprintf(table, "%s\t%d\t% x\t%d\t%d\t%s\n", r.Name, r.Magic.Number(), r.Magic.Append(nil), r.Header.Size(), opcodes, r.Caveat)
	}
	_ = table.Flush() // a strings.Builder does not fail

	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}
