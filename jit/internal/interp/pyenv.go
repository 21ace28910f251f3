package interp

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// behindShim returns what pyenv's shim for command would start. The shim is a
// chain of shell scripts that takes several times as long as Python's start-up.
// Nothing is found where pyenv would go on to the rest of PATH.
func behindShim(command string) (in Interpreter, found bool) {
	names := pyenvSelected()
	for _, name := range names {
		if name == "system" {
			break
		}
		if path := filepath.Join(pyenvPrefix(name), "bin", command); isExecutable(path) {
			return Interpreter{Path: path, pyenvChoice: strings.Join(names, ":")}, true
		}
	}
	return Interpreter{}, false
}

func pyenvRoot() string {
	if root := os.Getenv("PYENV_ROOT"); root != "" {
		return root
	}
	home, err := os.UserHomeDir()
	if err != nil {
		home = string(filepath.Separator)
	}
	return filepath.Join(home, ".pyenv")
}

func pyenvPrefix(name string) string { return filepath.Join(pyenvRoot(), "versions", name) }

// pyenvSelected returns the names of the selected versions, in order of precedence.
func pyenvSelected() []string {
	names := filepath.SplitList(os.Getenv("PYENV_VERSION"))
	if len(names) == 0 {
		for line := range strings.Lines(pyenvVersionFile()) {
			// Like pyenv, refuse a name that would lead out of its own folder.
			if words := strings.Fields(line); len(words) > 0 && words[0][0] != '#' && filepath.IsLocal(words[0]) {
				names = append(names, words[0])
			}
		}
	}
	for i, name := range names {
		names[i] = pyenvResolve(name)
	}
	return names
}

// pyenvVersionFile returns the text of the nearest .python-version, or else of the global choice.
func pyenvVersionFile() string {
	for _, start := range []string{os.Getenv("PYENV_DIR"), "."} {
		dir, err := filepath.Abs(start)
		for last := ""; err == nil && dir != last; last, dir = dir, filepath.Dir(dir) {
			if text, err := os.ReadFile(filepath.Join(dir, ".python-version")); err == nil {
				return string(text)
			}
		}
	}
	text, _ := os.ReadFile(filepath.Join(pyenvRoot(), "version")) // Without it the choice is "system".
	return string(text)
}

// pyenvResolve expands a prefix such as "3.13" to the newest final release installed.
func pyenvResolve(name string) string {
	if _, err := os.Stat(pyenvPrefix(name)); err == nil {
		return name
	}
	name = strings.TrimPrefix(name, "python-")
	prefix, freeThreaded := strings.CutSuffix(name, "t")
	for _, installed := range pyenvInstalled() {
		number, t := strings.CutSuffix(installed, "t")
		rest, ok := strings.CutPrefix(number, prefix)
		if ok && t == freeThreaded && (rest == "" || rest[0] == '.' || rest[0] == '-') && strings.Trim(rest, ".-0123456789") == "" {
			return installed
		}
	}
	return name
}

// pyenvInstalled lists the installed versions: plain releases of CPython
// ahead of variants and environments, and the newest first.
func pyenvInstalled() []string {
	entries, _ := os.ReadDir(pyenvPrefix("")) // Absent without pyenv.
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Or(
			cmp.Compare(len(strings.Trim(a, ".0123456789")), len(strings.Trim(b, ".0123456789"))),
			slices.Compare(numbersIn(b), numbersIn(a)))
	})
	return names
}

func numbersIn(name string) []int {
	var numbers []int
	for digits := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := cutNumber(digits)
		numbers = append(numbers, n)
	}
	return numbers
}
