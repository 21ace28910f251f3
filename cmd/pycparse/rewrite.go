package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/pycparse/pycparse/cmd/pycparse/internal/batch"
	"github.com/pycparse/pycparse/internal/output"
	"github.com/pycparse/pycparse/parser/archive"
	"github.com/pycparse/pycparse/parser/input"
)

// A transform returns the new contents of one file after another. They need only last until its next call.
// Its error is reported behind the file's path.
type transform func(f loaded) ([]byte, error)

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
	p := product{source: source, kind: compiledFile}
	if e := first(input.Find(source)); e.Name == "" {
		p.data, err = newTransform().apply(&loader, e)
	} else {
		p.kind = archiveFile
		p.data, err = rewriteZip(source, loader, newTransform)
	}
	if err != nil {
		return err
	}
	p.sourceKind = p.kind
	return p.save(target)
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
	if !inPlace && target != output.Stdout && liesIn(target, source) {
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
