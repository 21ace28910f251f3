package main

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/tools/regen/internal/antlr"
)

// derivedFiles matches what only this tool writes, so that leftovers can go.
var derivedFiles = []string{"gen/*/*.go", "grammar/Marshal*.g4"}

// addParsers adds ANTLR's output for every grammar, derived or written by hand.
// Marshal0.g4 and its like go to gen/marshal, C.g4 to gen/c, and so on.
func addParsers(root string, files map[string][]byte) error {
	grammars := map[string][]byte{}
	names, err := fs.Glob(os.DirFS(root), "grammar/*.g4")
	if err != nil {
		return err
	}
	for _, name := range slices.DeleteFunc(names, isDerived) {
		if grammars[name], err = os.ReadFile(filepath.Join(root, name)); err != nil {
			return err
		}
	}
	maps.Copy(grammars, files)
	packages := map[string]map[string][]byte{}
	for name, text := range grammars {
		if base, ok := strings.CutSuffix(path.Base(name), ".g4"); ok {
			pkg := strings.ToLower(strings.TrimRight(base, "0123456789"))
			if packages[pkg] == nil {
				packages[pkg] = map[string][]byte{}
			}
			packages[pkg][path.Base(name)] = text
		}
	}
	generator, err := antlr.Find()
	if err != nil {
		return err
	}
	for pkg, grammars := range packages {
		generated, err := generator.Generate(pkg, grammars)
		if err != nil {
			return err
		}
		for name, text := range generated {
			files[path.Join("gen", pkg, name)] = text
		}
	}
	return nil
}

func isDerived(name string) bool {
	return slices.ContainsFunc(derivedFiles, func(pattern string) bool {
		matched, _ := path.Match(pattern, name)
		return matched
	})
}

// update makes root hold files, unless dryRun, and returns the paths that differed.
func update(root string, files map[string][]byte, dryRun bool) (changed []string, err error) {
	names := slices.Collect(maps.Keys(files))
	for _, pattern := range derivedFiles {
		present, err := fs.Glob(os.DirFS(root), pattern)
		if err != nil {
			return nil, err
		}
		names = append(names, present...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		target := filepath.Join(root, name)
		if old, err := os.ReadFile(target); err == nil && bytes.Equal(old, files[name]) {
			continue
		}
		if changed = append(changed, name); !dryRun {
			if err := replace(target, files[name]); err != nil {
				return nil, err
			}
		}
	}
	return changed, nil
}

// replace writes a file, or removes it if text is nil.
func replace(target string, text []byte) error {
	if text == nil {
		return os.Remove(target)
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	return os.WriteFile(target, text, 0o644)
}
