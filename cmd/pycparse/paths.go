package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pycparse/pycparse/parser/input"
)

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && path != input.Stdin
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o100 != 0
}

// fileOnPath returns the file that path names or goes on past, or "".
func fileOnPath(path string) string {
	for path = filepath.Clean(path); !isFile(path); path = filepath.Dir(path) {
		if isFolder(path) || path == filepath.Dir(path) {
			return ""
		}
	}
	return path
}

// expandPatterns does for "*.pyc" what the shells of Windows leave to each program.
func expandPatterns(paths []string) (expanded []string) {
	for _, path := range paths {
		var matches []string
		if strings.ContainsAny(path, "*?") && !isFile(path) && !isFolder(path) {
			matches, _ = filepath.Glob(path) // A bad pattern is reported as a missing file.
		}
		if matches == nil {
			matches = []string{path}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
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
