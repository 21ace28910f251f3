package diff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/versions"
)

// matchLabelled lines up the two texts whatever their labels, and then gives those of the second the names that
// they have in the first. Labels are numbered in order, so one new branch would otherwise change every later jump.
func (c *comparison) matchLabelled() []match {
	a, b := &c.sides[0], &c.sides[1]
	matches := c.matcher.match(a.blankLabels(), b.blankLabels())
	names := map[string]string{}
	for _, m := range matches {
		if a.blanked[m.a] == ":" {
			names[strings.TrimSuffix(b.lines[m.b], ":")] = strings.TrimSuffix(a.lines[m.a], ":")
		}
	}
	added := 0
	rename := func(label string) string {
		if names[label] == "" {
			added++
			names[label] = "new" + strconv.Itoa(added)
		}
		return names[label]
	}
	for i, line := range b.lines {
		if len(line) != len(b.blanked[i]) {
			b.lines[i] = relabel(line, b.All[0].Release, rename)
		}
	}
	return slices.DeleteFunc(matches, func(m match) bool {
		return len(a.lines[m.a]) != len(a.blanked[m.a]) && a.lines[m.a] != b.lines[m.b]
	})
}

// blankLabels returns the lines without the names of their labels.
func (s *side) blankLabels() []string {
	s.blanked = s.blanked[:0]
	for _, line := range s.lines {
		s.blanked = append(s.blanked, relabel(line, s.All[0].Release, func(string) string { return "" }))
	}
	return s.blanked
}

// relabel renames the labels in a line as package asm prints it, without positions.
func relabel(line string, release *versions.Release, rename func(string) string) string {
	if instruction, ok := strings.CutPrefix(line, "    "); ok {
		if last := line[len(line)-1]; last < '0' || last > '9' {
			return line
		}
		label := instruction[strings.LastIndexByte(instruction, ' ')+1:]
		if len(label) < 2 || label[0] != 'L' || label[1] > '9' {
			return line
		}
		name, _, _ := strings.Cut(instruction, " ")
		if op := release.OpNamed(name); op == nil || op.Jump == versions.NoJump {
			return line
		}
		return strings.TrimSuffix(line, label) + rename(label)
	}
	if try, ok := strings.CutPrefix(line, ".try "); ok {
		start, try, _ := strings.Cut(try, "..")
		end, try, _ := strings.Cut(try, " -> ")
		handler, _, _ := strings.Cut(try, ",")
		return ".try " + rename(start) + ".." + rename(end) + " -> " + rename(handler) + try[len(handler):]
	}
	if label, ok := strings.CutSuffix(line, ":"); ok {
		return rename(label) + ":"
	}
	return line
}
