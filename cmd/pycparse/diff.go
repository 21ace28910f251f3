package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/asm/diff"
	"github.com/pycparse/pycparse/cmd/pycparse/internal/batch"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/parser/input"
)

var diffCommand = command{
	name:     "diff",
	usage:    "A B",
	summary:  "compare two files, folders or archives by meaning",
	synonyms: []string{"compare", "cmp"},
	details: `Prints a unified diff of the assembly text, function by function, and exits with 1. Where only the
header, reference flags, interning or set order differ, it says so and exits with 0.
In folders and archives, other files that differ are named too, but leave the exit status alone.`,
	example: "pycparse diff old.pyc new.pyc\npycparse diff --ignore-filename build app.zip",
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

	compiled, others tally
	moved            atomic.Int64 // pairs that record different paths of their source
}

// A tally counts pairs of files.
type tally struct{ different, respelled, identical, alone atomic.Int64 }

func (d *differ) run(in *inputs, roots [2]string) error {
	template, err := in.loader()
	if err != nil {
		return err
	}
	var sides [2]side
	for i, root := range roots {
		if sides[i], err = findSide(root, !d.brief); err != nil {
			return err
		}
	}
	pairs := pairFiles(sides[0], sides[1])
	if len(pairs) == 0 {
		return withoutPartner(sides, &template)
	}
	collectLessOften()
	d.roots, d.color = roots, useColor()
	err = inParallel(slices.Values(pairs), func() batch.Work[filePair] {
		loaders := [2]input.Loader{template, template}
		return func(pair filePair, out io.Writer) error {
			if pair[0].Other || pair[1].Other {
				return d.compareOthers(pair, out)
			}
			return d.compare(pair, &loaders, out)
		}
	})
	if err == nil && len(pairs) > 1 && !d.brief {
		err = printText(d.summary())
	}
	if err == nil && d.compiled.different.Load()+d.compiled.alone.Load() > 0 {
		return exitFailure
	}
	return err
}

// withoutPartner says why a single file has none. It may be an archive of a kind that we do not open.
func withoutPartner(sides [2]side, loader *input.Loader) error {
	for _, s := range sides {
		if s.single {
			if _, err := loader.Load(s.compiled[0]); err != nil {
				return err
			}
		}
	}
	return usagef("one input is a file, and the other holds none of that name; name the file in it to compare")
}

func (d *differ) compare(pair filePair, loaders *[2]input.Loader, out io.Writer) error {
	if err := cmp.Or(pair[0].Err, pair[1].Err); err != nil {
		return err
	}
	for i, e := range pair {
		if pair[1-i].Path == "" {
			d.compiled.alone.Add(1)
			_, err := fmt.Fprintf(out, "Only in %s: %s\n", printable(d.roots[i]), printable(e.Name))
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
		d.compiled.identical.Add(1)
		return nil
	}
	result, err := diff.Files(files[0], files[1], d.Options)
	if err != nil {
		return fmt.Errorf("%s and %s: %w", pair[0].Path, pair[1].Path, err)
	}
	if result.Same() {
		d.compiled.respelled.Add(1)
	} else {
		d.compiled.different.Add(1)
	}
	if files[0].Code.Filename != files[1].Code.Filename && !d.IgnoreFilename {
		d.moved.Add(1)
	}
	_, err = out.Write(d.describe([2]string{printable(pair[0].Path), printable(pair[1].Path)}, result))
	return err
}

// compareOthers compares the bytes of files that are not compiled Python. They often explain a difference in the code.
func (d *differ) compareOthers(pair filePair, out io.Writer) error {
	if pair[0].Path == "" || pair[1].Path == "" {
		d.others.alone.Add(1)
		return nil
	}
	a, errA := digest(pair[0])
	b, errB := digest(pair[1])
	if err := cmp.Or(errA, errB); err != nil {
		return err
	}
	if bytes.Equal(a, b) {
		d.others.identical.Add(1)
		return nil
	}
	d.others.different.Add(1)
	_, err := fmt.Fprintf(out, "Other files %s and %s differ\n", printable(pair[0].Path), printable(pair[1].Path))
	return err
}

func digest(e input.Entry) ([]byte, error) {
	r, err := e.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, r)
	return hash.Sum(nil), e.Wrap(err)
}

// summary is empty if the inputs are the same in every byte.
func (d *differ) summary() string {
	text := d.compiled.line("Compiled files") + d.others.line("Other files")
	if n := d.moved.Load(); n > 0 {
		text += "The path of the source differs in " + count(int(n), "file") + "; --ignore-filename leaves that out\n"
	}
	return text
}

// line is empty if all the files are identical.
func (t *tally) line(title string) string {
	var parts []string
	add := func(n *atomic.Int64, what string) {
		if n.Load() > 0 {
			parts = append(parts, fmt.Sprint(n.Load(), " ", what))
		}
	}
	add(&t.different, "different")
	add(&t.respelled, "with the same code in other bytes")
	add(&t.alone, "without a partner")
	if parts == nil {
		return ""
	}
	add(&t.identical, "identical")
	return title + ": " + strings.Join(parts, ", ") + "\n"
}

func (d *differ) describe(names [2]string, result diff.Result) []byte {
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
