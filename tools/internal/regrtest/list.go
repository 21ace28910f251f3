package regrtest

import (
	"path"
	"strings"
)

// A List gives reasons for names of modules or test cases. In its text form a
// reason starts at the margin and is followed by indented patterns, in the
// syntax of path.Match. A line that starts with "#" is a comment.
//
//	Uses the network
//	    test_socket test_urllib*
type List []listEntry

type listEntry struct{ pattern, reason string }

// ParseList reads a List's text form.
func ParseList(text string) List {
	var list List
	reason := ""
	for line := range strings.Lines(text) {
		switch words := strings.Fields(line); {
		case len(words) == 0 || words[0][0] == '#':
		case line[0] != ' ' && line[0] != '\t':
			reason = strings.TrimSpace(line)
		default:
			for _, pattern := range words {
				list = append(list, listEntry{pattern, reason})
			}
		}
	}
	return list
}

// Reason returns the reason of the first pattern that matches name, or "".
func (l List) Reason(name string) string {
	for _, entry := range l {
		if ok, _ := path.Match(entry.pattern, name); ok {
			return entry.reason
		}
	}
	return ""
}
