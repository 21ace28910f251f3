package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/asm/diff"
	"github.com/pycparse/pycparse/asm/repr"
	"github.com/pycparse/pycparse/cmd/pycparse/internal/batch"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/parser/input"
)

var diffCommand = command{
	name:    "diff",
	usage:   "A B",
	summary: "compare two files, folders or archives by meaning",
	details: `Prints a unified diff of the assembly text, function by function, and exits with 1. Where only the
header, reference flags, interning or set order differ, it says so and exits with 0.`,
	example: "pycparse diff old.pyc new.pyc\npycparse diff --ignore-filename build1/app.whl build2/app.whl",
	define: func(flags *pflag.FlagSet) action {
		var d differ
		flags.BoolVarP(&d.brief, "brief", "q", false, "only name the files whose code differs")
		flags.BoolVar(&d.IgnoreLines, "ignore-lines", false, "take code that differs in line and column numbers for the same")
		flags.BoolVar(&d.IgnoreFilename, "ignore-filename", false, "take code that differs in its source's path for the same")
		in := inputFlags(flags)
		return func(args []string) error {
			if len(args) != 2 || args[0] == input.Stdin && args[1] == input.Stdin {
				return usagef("give two inputs to compare")
			}
			return d.run(in, [2]string(args))
		}
	},
}

type differ struct {
	diff.Options
	brief, color bool
	roots        [2]string
	differs      atomic.Bool
}

// A filePair lacks a file where that entry's path is empty.
type filePair [2]input.Entry

func (d *differ) run(in *inputs, roots [2]string) error {
	template, err := in.loader()
	if err != nil {
		return err
	}
	pairs, err := pairFiles(roots)
	if err != nil {
		return err
	}
	collectLessOften()
	d.roots, d.color = roots, useColor()
	err = inParallel(slices.Values(pairs), func() batch.Work[filePair] {
		loaders := [2]input.Loader{template, template}
		return func(pair filePair, out io.Writer) error { return d.compare(pair, &loaders, out) }
	})
	if err == nil && d.differs.Load() {
		return exitFailure
	}
	return err
}

// pairFiles matches the files of two inputs by name, and those left over by module.
func pairFiles(roots [2]string) ([]filePair, error) {
	var sides [2][]input.Entry
	var single [2]bool
	for i, root := range roots {
		sides[i] = slices.Collect(input.Find(root))
		if first := sides[i][0]; first.Name == "" {
			if single[i] = true; first.Err != nil {
				return nil, first.Err
			}
			sides[i][0].Name = filepath.Base(root)
		}
	}
	if (single[0] || single[1]) && len(sides[0]) == 1 && len(sides[1]) == 1 {
		return []filePair{{sides[0][0], sides[1][0]}}, nil
	}
	var pairs []filePair
	for _, key := range []func(string) string{path.Clean, moduleOf} {
		pairs, sides = appendMatches(pairs, sides, key)
	}
	if single[0] || single[1] {
		if len(pairs) == 0 {
			return nil, usagef("one input is a file, and the other holds none of that name; name the file in it to compare")
		}
		return pairs, nil
	}
	for i, rest := range sides {
		for _, e := range rest {
			var alone filePair
			alone[i] = e
			pairs = append(pairs, alone)
		}
	}
	slices.SortStableFunc(pairs, func(a, b filePair) int {
		return strings.Compare(cmp.Or(a[0].Name, a[1].Name), cmp.Or(b[0].Name, b[1].Name))
	})
	return pairs, nil
}

func appendMatches(pairs []filePair, sides [2][]input.Entry, key func(string) string) (_ []filePair, rest [2][]input.Entry) {
	waiting := map[string][]int{}
	for i, e := range sides[1] {
		waiting[key(e.Name)] = append(waiting[key(e.Name)], i)
	}
	taken := make([]bool, len(sides[1]))
	for _, e := range sides[0] {
		if k := key(e.Name); len(waiting[k]) > 0 {
			i := waiting[k][0]
			pairs, taken[i], waiting[k] = append(pairs, filePair{e, sides[1][i]}), true, waiting[k][1:]
		} else {
			rest[0] = append(rest[0], e)
		}
	}
	for i, e := range sides[1] {
		if !taken[i] {
			rest[1] = append(rest[1], e)
		}
	}
	return pairs, rest
}

// moduleOf gives a/b for both a/b.pyc and a/__pycache__/b.cpython-313.pyc.
func moduleOf(name string) string {
	dir, file := path.Split(name)
	module, _, _ := strings.Cut(file, ".")
	return strings.TrimSuffix(dir, "__pycache__/") + module
}

func (d *differ) compare(pair filePair, loaders *[2]input.Loader, out io.Writer) error {
	var names [2][]byte
	for i, e := range pair {
		if e.Err != nil {
			return e.Err
		}
		names[i] = repr.AppendPrintable(nil, e.Path)
	}
	for i, e := range pair {
		if pair[1-i].Path == "" {
			d.differs.Store(true)
			_, err := fmt.Fprintf(out, "Only in %s: %s\n", repr.AppendPrintable(nil, d.roots[i]), repr.AppendPrintable(nil, e.Name))
			return err
		}
	}
	var files [2]*parser.File
	for i, e := range pair {
		var err error
		if files[i], err = loaders[i].Load(e); err != nil {
			return err
		}
	}
	if bytes.Equal(loaders[0].Data(), loaders[1].Data()) {
		return nil
	}
	result, err := diff.Files(files[0], files[1], d.Options)
	if err != nil {
		return fmt.Errorf("%s and %s: %w", pair[0].Path, pair[1].Path, err)
	}
	if !result.Same() {
		d.differs.Store(true)
	}
	_, err = out.Write(d.describe(names, result))
	return err
}

func (d *differ) describe(names [2][]byte, result diff.Result) []byte {
	besides := strings.Join(result.Besides, "; ")
	switch {
	case result.Same() && d.brief:
		return nil
	case result.Same():
		return fmt.Appendf(nil, "Same code in %s and %s; they differ only in: %s\n", names[0], names[1], cmp.Or(besides, "how it is stored"))
	case d.brief:
		return fmt.Appendf(nil, "Files %s and %s differ\n", names[0], names[1])
	}
	text := append(fmt.Appendf(nil, "--- %s\n+++ %s\n", names[0], names[1]), result.Hunks...)
	if besides != "" {
		text = fmt.Appendf(text, "They also differ in: %s\n", besides)
	}
	if d.color {
		return colorDiff(text)
	}
	return text
}

func colorDiff(text []byte) (colored []byte) {
	for line := range bytes.Lines(text) {
		if i := strings.IndexByte("-+@", line[0]); i >= 0 {
			colored = fmt.Appendf(colored, "\x1b[3%cm%s\x1b[0m\n", "126"[i], line[:len(line)-1]) // red, green, cyan
		} else {
			colored = append(colored, line...)
		}
	}
	return colored
}
