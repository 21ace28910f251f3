package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"sync"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/cmd/pycparse/internal/batch"
	"github.com/pycparse/pycparse/cmd/pycparse/internal/output"
	"github.com/pycparse/pycparse/parser/archive"
	"github.com/pycparse/pycparse/parser/input"
)

// A transform returns the new contents of one file after another. They need only last until its next call.
// Its error is reported behind the file's path.
type transform func(f loaded) ([]byte, error)

// outputFlag declares -o.
func outputFlag(flags *pflag.FlagSet, usage string) *string {
	return flags.StringP("output", "o", "", usage)
}

// rewrite serves a call of the form IN -o OUT, with a transform for each core. A file gives a file, a zip file
// a zip file, and a folder a folder; what is not compiled Python is copied. OUT may be IN.
func (in *inputs) rewrite(args []string, target string, newTransform func() transform) error {
	if len(args) != 1 || target == "" {
		return usagef("give one input, and its output with -o")
	}
	loader, err := in.loader()
	if err != nil {
		return err
	}
	source := args[0]
	if isFolder(source) {
		return mirror(source, target, loader, newTransform)
	}
	if isFolder(target) && source != input.Stdin {
		target = filepath.Join(target, filepath.Base(source))
	}
	var data []byte
	if e := first(input.Find(source)); e.Name == "" {
		data, err = newTransform().apply(&loader, e)
	} else {
		data, err = rewriteZip(source, loader, newTransform)
	}
	if err != nil {
		return err
	}
	return output.WriteFile(target, data)
}

func first(entries iter.Seq[input.Entry]) (e input.Entry) {
	for e = range entries {
		break
	}
	return e
}

// rewriteZip returns the archive at path with its compiled members transformed, or nothing if one of them fails.
func rewriteZip(path string, template input.Loader, newTransform func() transform) ([]byte, error) {
	refusal := fmt.Errorf("%s: of archives, only a whole zip file on disk can be rewritten; unpack this one with 'pycparse extract --all'", path)
	if path == input.Stdin {
		return nil, refusal
	}
	data, err := input.Entry{Path: path}.Read(nil)
	if err != nil {
		return nil, refusal
	}
	if a, err := archive.Open(bytes.NewReader(data), int64(len(data))); err != nil || a.Format != archive.Zip {
		return nil, refusal
	}

	var mu sync.Mutex
	contents := map[string][]byte{}
	err = inParallel(input.Finder{Shallow: true}.Find(path), func() batch.Work[input.Entry] {
		loader, change := template, newTransform()
		return func(e input.Entry, _ io.Writer) error {
			changed, err := change.apply(&loader, e)
			mu.Lock()
			defer mu.Unlock()
			if _, ok := contents[e.Name]; ok {
				return e.Wrap(errors.New("two members have this name"))
			}
			contents[e.Name] = bytes.Clone(changed)
			return err
		}
	})
	if err != nil {
		return nil, err
	}
	data, err = archive.ReplaceInZip(data, contents)
	return data, input.Entry{Path: path}.Wrap(err)
}

func (t transform) apply(loader *input.Loader, e input.Entry) ([]byte, error) {
	f, err := load(loader, e)
	if err != nil {
		return nil, err
	}
	data, err := t(f)
	return data, e.Wrap(err)
}

func mirror(source, target string, template input.Loader, newTransform func() transform) error {
	inPlace := sameFile(source, target)
	switch {
	case target == output.Stdout:
		return usagef("%s is a folder, so -o must name one", source)
	case !inPlace && liesIn(target, source):
		return usagef("%s lies inside %s; write elsewhere, or give the same folder to rewrite it in place", target, source)
	}
	entries := input.Finder{Others: !inPlace, Shallow: true}.Find(source)
	return intoFolder(target, entries, func(folder *output.Folder) func(input.Entry) error {
		loader, change := template, newTransform()
		return func(e input.Entry) error {
			if e.Other {
				return copyFile(e, folder)
			}
			data, err := change.apply(&loader, e)
			if err != nil || inPlace && bytes.Equal(data, loader.Data()) {
				return err
			}
			info, err := os.Stat(e.Path)
			if err != nil {
				return err
			}
			return folder.Write(e.Name, bytes.NewReader(data), output.Attributes{Mode: info.Mode().Perm()})
		}
	})
}

// intoFolder has each entry written below path, on all cores.
func intoFolder(path string, entries iter.Seq[input.Entry], newWriter func(*output.Folder) func(input.Entry) error) error {
	folder := output.NewFolder(path)
	defer folder.Close()
	return inParallel(entries, func() batch.Work[input.Entry] {
		write := newWriter(folder)
		return func(e input.Entry, _ io.Writer) error { return write(e) }
	})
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

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() && path != input.Stdin
}

func sameFile(a, b string) bool {
	aInfo, aErr := os.Stat(a)
	bInfo, bErr := os.Stat(b)
	return aErr == nil && bErr == nil && os.SameFile(aInfo, bInfo)
}

// liesIn reports whether path, which need not exist, is in folder or below it.
func liesIn(path, folder string) bool {
	path, _ = filepath.Abs(path)
	for ; !sameFile(path, folder); path = filepath.Dir(path) {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
	return true
}
