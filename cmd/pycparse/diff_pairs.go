package main

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/parser/input"
)

// A filePair lacks a file where that entry's path is empty.
type filePair [2]input.Entry

// A side is what one input of diff holds.
type side struct {
	compiled, others []input.Entry
	single           bool // the input is one compiled file, or is taken for one
}

func findSide(root string, withOthers bool) (s side, err error) {
	for e := range (input.Finder{Others: withOthers}).Find(root) {
		switch {
		case e.Name == "":
			e.Name = filepath.Base(root)
			return side{compiled: []input.Entry{e}, single: true}, e.Err
		case !e.Other:
			s.compiled = append(s.compiled, e)
		case e.Member != nil || isFile(e.Path):
			s.others = append(s.others, e)
		}
	}
	return s, nil
}

// pairFiles matches compiled files by name, and those left over by module; and other files by name.
// A single file gets its partner alone, or no pair.
func pairFiles(a, b side) []filePair {
	if (a.single || b.single) && len(a.compiled) == 1 && len(b.compiled) == 1 {
		return []filePair{{a.compiled[0], b.compiled[0]}}
	}
	pairs, compiled := appendMatches(nil, [2][]input.Entry{a.compiled, b.compiled}, path.Clean)
	pairs, compiled = appendMatches(pairs, compiled, moduleOf)
	if a.single || b.single {
		return pairs
	}
	pairs, others := appendMatches(pairs, [2][]input.Entry{a.others, b.others}, path.Clean)
	for i := range 2 {
		for _, e := range slices.Concat(compiled[i], others[i]) {
			var alone filePair
			alone[i] = e
			pairs = append(pairs, alone)
		}
	}
	slices.SortStableFunc(pairs, func(a, b filePair) int {
		return strings.Compare(cmp.Or(a[0].Name, a[1].Name), cmp.Or(b[0].Name, b[1].Name))
	})
	return pairs
}

func appendMatches(pairs []filePair, sides [2][]input.Entry, key func(string) string) (_ []filePair, rest [2][]input.Entry) {
	waiting := map[string][]int{}
	for i, e := range sides[1] {
		waiting[key(e.Name)] = append(waiting[key(e.Name)], i)
	}
	taken := make([]bool, len(sides[1]))
	for _, e := range sides[0] {
		if k := key(e.Name); len(waiting[k]) > 0 {
			i := waiting[k][0]
			pairs, taken[i], waiting[k] = append(pairs, filePair{e, sides[1][i]}), true, waiting[k][1:]
		} else {
			rest[0] = append(rest[0], e)
		}
	}
	for i, e := range sides[1] {
		if !taken[i] {
			rest[1] = append(rest[1], e)
		}
	}
	return pairs, rest
}

// moduleOf gives a/b for both a/b.pyc and a/__pycache__/b.cpython-313.pyc.
func moduleOf(name string) string {
	dir, file := path.Split(name)
	module, _, _ := strings.Cut(file, ".")
	return strings.TrimSuffix(dir, "__pycache__/") + module
}
