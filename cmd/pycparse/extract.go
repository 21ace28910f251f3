package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/internal/output"
	"github.com/pycparse/pycparse/parser/archive"
	"github.com/pycparse/pycparse/parser/input"
)

var extractCommand = command{
	name:     "extract",
	usage:    "[--all] ARCHIVE -o DIR",
	summary:  "unpack the .pyc files of a PyInstaller program, zip, wheel, egg or zipapp",
	synonyms: []string{"unpack", "unzip"},
	details: `The modules of a PyInstaller program get back their headers and their places in packages,
beside the program's scripts, so the same release of Python can run what is written; 'pycparse run'
picks that release. For a one-folder build, name the folder or the program in it.
Nothing is written outside DIR. An archive may expand to 100 times its size, or 256 MiB
if that is more.`,
	example: "pycparse extract --all dist/app -o unpacked\npycparse run unpacked/app.pyc",
	define: func(flags *pflag.FlagSet) action {
		in := inputFlags(flags)
		target := outputFlag(flags, "write into the folder `DIR`")
		all := flags.Bool("all", false, "also write the other files: libraries, source and data")
		return func(args []string) error {
			if len(args) != 1 || *target == "" || *target == output.Stdout {
				return usagef("give one archive, and a folder with -o")
			}
			return extract(in, args[0], *target, *all)
		}
	},
}

func extract(in *inputs, source, target string, all bool) error {
	template, err := in.loader()
	if err != nil {
		return err
	}
	if isFolder(source) {
		if source, err = programIn(source); err != nil {
			return err
		}
	}
	var written atomic.Int64
	if all {
		if err := copyLibraries(source, target, &written); err != nil {
			return err
		}
	}
	restamp := template.As != nil || template.Cartridge != nil
	var scripts []string
	entries := placed(input.Finder{Others: all}.Find(source), restamp, &scripts)
	err = intoFolder(target, entries, func(folder *output.Folder) func(input.Entry) error {
		loader := template
		return func(e input.Entry) (err error) {
			if restamp && !e.Other {
				err = extractAs(e, &loader, folder)
			} else {
				err = extractAsIs(e, folder)
			}
			if err == nil {
				written.Add(1)
			}
			return err
		}
	})
	if written.Load() == 0 {
		return err
	}
	summary := fmt.Appendf(nil, "wrote %s to %s\n", count(int(written.Load()), "file"), target)
	for _, name := range scripts {
		summary = fmt.Appendf(summary, "the program starts in %s\n", printable(filepath.Join(target, name)))
	}
	return cmp.Or(err, printText(string(summary)))
}

// placed gives each entry a name of its own to be written under, and notes the program's own scripts.
// A file that is no archive passes only if it is to get a new header.
func placed(entries iter.Seq[input.Entry], restamp bool, scripts *[]string) iter.Seq[input.Entry] {
	return func(yield func(input.Entry) bool) {
		taken := map[string]bool{}
		for e := range entries {
			e.Name = path.Clean(cmp.Or(e.Name, filepath.Base(e.Path)))
			if extension := strings.ToLower(path.Ext(e.Name)); !e.Other && extension != ".pyc" && extension != ".pyo" {
				e.Name += ".pyc"
			}
			switch {
			case e.Err != nil:
			case e.Member == nil && !restamp:
				e.Err = e.Wrap(archive.ErrNotArchive)
			case taken[e.Name]:
				e.Err = e.Wrap(errors.New("not written: an earlier member has the same name"))
			case e.Member != nil && e.Member.Main:
				*scripts = append(*scripts, e.Name)
			}
			taken[e.Name] = true
			if !yield(e) {
				return
			}
		}
	}
}

func extractAsIs(e input.Entry, folder *output.Folder) error {
	r, err := e.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	return e.Wrap(folder.Write(e.Name, r, output.Attributes{Executable: e.Member.Executable}))
}

// extractAs writes a file with the header of the release that it is read as.
func extractAs(e input.Entry, loader *input.Loader, folder *output.Folder) error {
	data, err := transform(func(f loaded) ([]byte, error) {
		f.Header.Absent, f.Header.Magic = false, [4]byte{}
		return f.Bytes()
	}).apply(loader, e)
	if err != nil {
		return err
	}
	return e.Wrap(folder.Write(e.Name, bytes.NewReader(data), output.Attributes{}))
}
