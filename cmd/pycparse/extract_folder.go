package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/pycparse/pycparse/internal/output"
	"github.com/pycparse/pycparse/parser/input"
)

// programIn returns the PyInstaller program in a folder.
func programIn(folder string) (string, error) {
	var programs []string
	for e := range input.Find(folder) {
		if e.Member != nil && e.Member.Main {
			programs = append(programs, strings.TrimSuffix(e.Path, "/"+e.Member.Name))
		}
	}
	switch programs = slices.Compact(programs); len(programs) {
	case 0:
		return "", fmt.Errorf("%s is a folder with no PyInstaller program in it; name an archive", folder)
	case 1:
		return programs[0], nil
	}
	return "", fmt.Errorf("%s holds %d programs; name one, such as %s", folder, len(programs), programs[0])
}

// librariesOf returns the folder in which a one-folder build of PyInstaller keeps what a one-file build
// holds inside the program, or "". It is beside the program from PyInstaller 6, and around it before.
func librariesOf(program string) string {
	const landmark = "base_library.zip"
	if !isFile(program) { // A pipe can be read only once.
		return ""
	}
	isProgram := false
	for e := range (input.Finder{Others: true, Shallow: true}).Find(program) {
		if e.Name == landmark {
			return ""
		}
		isProgram = isProgram || e.Member != nil && e.Member.Main
	}
	for _, name := range []string{"_internal", "."} {
		if folder := filepath.Join(filepath.Dir(program), name); isProgram && isFile(filepath.Join(folder, landmark)) {
			return folder
		}
	}
	return ""
}

// copyLibraries copies the files of librariesOf(program), and counts them.
func copyLibraries(program, target string, written *atomic.Int64) error {
	libraries := librariesOf(program)
	if libraries == "" || sameFile(libraries, target) {
		return nil
	}
	if liesIn(target, libraries) {
		return usagef("%s lies inside %s, which --all copies; write elsewhere", target, libraries)
	}
	return intoFolder(target, input.Finder{Others: true, Shallow: true}.Find(libraries), func(folder *output.Folder) func(input.Entry) error {
		return func(e input.Entry) error {
			if errors.Is(e.Err, input.ErrNoCode) {
				return nil
			}
			if e.Err != nil {
				return e.Err
			}
			written.Add(1)
			return copyFile(e, folder)
		}
	})
}
