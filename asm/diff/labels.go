package diff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// alignLabels gives the labels of the second text the names that they have in the
// first. Labels are numbered in order, so one new branch would otherwise change
// every later jump.
func alignLabels(texts [2][]string, sources [2]*code.Code) {
	if !slices.Contains(texts[1], "L1:") {
		return
	}
	var blank [2][]string
	for i, lines := range texts {
		blank[i] = make([]string, 0, len(lines))
		for _, line := range lines {
			blank[i] = append(blank[i], relabel(line, sources[i].Release, func(string) string { return "" }))
		}
	}
	names := map[string]string{}
	a, b := 0, 0
	for _, e := range append(edits(blank[0], blank[1]), lcs.Diff{Start: len(texts[0])}) {
		for ; a < e.Start; a, b = a+1, b+1 {
			if blank[0][a] == ":" {
				names[strings.TrimSuffix(texts[1][b], ":")] = strings.TrimSuffix(texts[0][a], ":")
			}
		}
		a, b = e.End, e.ReplEnd
	}
	added := 0
	for i, line := range texts[1] {
		texts[1][i] = relabel(line, sources[1].Release, func(label string) string {
			if names[label] == "" {
				added++
				names[label] = "new" + strconv.Itoa(added)
			}
			return names[label]
		})
	}
}

// relabel renames the labels in a line as package asm prints it, without positions.
func relabel(line string, release *versions.Release, rename func(string) string) string {
	if instruction, ok := strings.CutPrefix(line, "    "); ok {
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
