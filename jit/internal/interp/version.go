package interp

import (
	"fmt"
	"strconv"
	"strings"
)

// The implementations of Python whose executables are known by name.
const (
	CPython = "CPython"
	PyPy    = "PyPy"
)

// A Version is what decides which .pyc files an interpreter runs.
type Version struct {
	Implementation string // as platform.python_implementation spells it
	Major, Minor   int
}

// String returns a name such as "CPython 3.13".
func (v Version) String() string { return v.Implementation + " " + v.number() }

func (v Version) number() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// commands lists the names that an executable of this version may have. The
// general names come first, because they stand for the user's default.
func (v Version) commands() []string {
	if v == (Version{}) {
		return []string{"python3", "python"}
	}
	stem := "python"
	if v.Implementation == PyPy {
		stem = "pypy"
	}
	return []string{stem + strconv.Itoa(v.Major), stem + v.number(), stem}
}

// cutVersion reads "major.minor" from the start of s. The version is zero if there is none.
func cutVersion(implementation, s string) (v Version, rest string) {
	major, rest := cutNumber(s)
	rest, dotted := strings.CutPrefix(rest, ".")
	minor, rest := cutNumber(rest)
	if major < 0 || !dotted || minor < 0 {
		return Version{}, s
	}
	return Version{implementation, major, minor}, rest
}

// cutNumber reads the digits at the start of s. The number is -1 if there are none.
func cutNumber(s string) (n int, rest string) {
	rest = strings.TrimLeft(s, "0123456789")
	n, err := strconv.Atoi(s[:len(s)-len(rest)])
	if err != nil {
		return -1, s
	}
	return n, rest
}
