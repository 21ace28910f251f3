package main

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/cmd/pycparse/internal/batch"
	"github.com/pycparse/pycparse/internal/output"
	"github.com/pycparse/pycparse/parser/input"
)

// outputFlag declares -o.
func outputFlag(flags *pflag.FlagSet, usage string) *string {
	return flags.StringP("output", "o", "", usage)
}

// A fileKind is what a file holds, as an error words it.
type fileKind string

const (
	compiledFile fileKind = "compiled code"
	archiveFile  fileKind = "an archive"
	assemblyFile fileKind = "assembly text"
	graphFile    fileKind = "a graph"
	sourceFile   fileKind = "Python source"
)

// kindOf returns the kind of the file at path, or "" if there is none or it is of no concern to us.
func kindOf(path string) fileKind {
	if !isFile(path) {
		return ""
	}
	if e := first(input.Find(path)); e.Member != nil || errors.Is(e.Err, input.ErrNoCode) {
		return archiveFile
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".pyc", ".pyo":
		return compiledFile
	case ".py", ".pyi", ".pyw":
		return sourceFile
	case assemblyExtension:
		return assemblyFile
	}
	return ""
}

// A product is the one file that a command has made of its input.
type product struct {
	data       []byte
	kind       fileKind
	source     string
	sourceKind fileKind
	// rename turns the name of the source into the product's, in a folder that -o names. Nil keeps it.
	rename func(string) string
}

// save writes the product where -o says. It replaces no file of another kind, since that is a slip.
func (p product) save(target string) error {
	if target == output.Stdout {
		if (p.kind == compiledFile || p.kind == archiveFile) && isTerminal(os.Stdout) {
			return usagef("%s is not for a terminal; name a file with -o, or redirect the output", p.kind)
		}
		return output.WriteFile(target, p.data, output.Attributes{})
	}
	if isFolder(target) || os.IsPathSeparator(target[len(target)-1]) {
		if p.source == input.Stdin {
			return usagef("standard input has no name to take in the folder %s; name a file with -o", target)
		}
		name := filepath.Base(p.source)
		if p.rename != nil {
			name = p.rename(name)
		}
		target = filepath.Join(target, name)
	}
	replaced := p.sourceKind
	if !sameFile(p.source, target) {
		replaced = kindOf(target)
	}
	if replaced != "" && replaced != p.kind {
		return usagef("-o %s would overwrite %s with %s", target, replaced, p.kind)
	}
	if err := checkFolder(filepath.Dir(target)); err != nil {
		return err
	}
	return output.WriteFile(target, p.data, output.Attributes{Executable: p.kind == archiveFile && isExecutable(p.source)})
}

// intoFolder has each entry written below path, on all cores.
func intoFolder(path string, entries iter.Seq[input.Entry], newWriter func(*output.Folder) func(input.Entry) error) error {
	if path == output.Stdout {
		return usagef("there is a file to write for each one in the input, so -o must name a folder")
	}
	if err := checkFolder(path); err != nil {
		return err
	}
	folder := output.NewFolder(path)
	defer folder.Close()
	return inParallel(entries, func() batch.Work[input.Entry] {
		write := newWriter(folder)
		return func(e input.Entry, _ io.Writer) error { return write(e) }
	})
}

// checkFolder fails if a file stands where the folder at path is to be.
func checkFolder(path string) error {
	switch file := fileOnPath(path); {
	case file == "":
		return nil
	case kindOf(file) == archiveFile:
		return fmt.Errorf("cannot write into the archive %s; unpack it with 'pycparse extract --all', and write there", file)
	default:
		return fmt.Errorf("cannot write into %s: it is a file, not a folder", file)
	}
}

// copyFile keeps a file's time, without which a .pyc would no longer be the cache of its source.
func copyFile(e input.Entry, folder *output.Folder) error {
	info, err := os.Lstat(e.Path)
	switch {
	case err != nil:
		return e.Wrap(err)
	case info.Mode()&os.ModeSymlink != 0:
		target, err := os.Readlink(e.Path)
		if err != nil {
			return e.Wrap(err)
		}
		return folder.Symlink(target, e.Name)
	case info.IsDir():
		return folder.Mkdir(e.Name)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s: not copied: not a regular file", e.Path)
	}
	r, err := e.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	return folder.Write(e.Name, r, output.Attributes{Mode: info.Mode().Perm(), ModTime: info.ModTime()})
}
