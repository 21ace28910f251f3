// Regen derives the marshal grammars and opcode tables from CPython's sources,
// and runs ANTLR on every grammar. It runs from the root of the repository.
//
//	go run ./tools/regen [--check] [TREE...]
//
// Without a TREE it takes the trees that it has, and gets those that Debian
// supplies. A release without a tree keeps its committed facts.
package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/tools/internal/tool"
	"github.com/pycparse/pycparse/tools/regen/internal/derive"
	"github.com/pycparse/pycparse/tools/regen/internal/opcodes"
	"github.com/pycparse/pycparse/tools/regen/internal/sources"
	"github.com/pycparse/pycparse/versions/cartridge"
)

func main() {
	check := pflag.Bool("check", false, "change nothing, and fail if anything would change")
	tool.Main(func() error { return regenerate(".", pflag.Args(), *check) })
}

func regenerate(root string, dirs []string, check bool) error {
	trees, err := findTrees(dirs, check)
	if err != nil {
		return err
	}
	files, err := deriveGrammars(root, trees)
	if err != nil {
		return err
	}
	tables, err := opcodes.Generate(trees)
	if err != nil {
		return err
	}
	maps.Copy(files, tables)
	if err := addParsers(root, files); err != nil {
		return err
	}
	changed, err := update(root, files, check)
	if err != nil {
		return err
	}
	switch {
	case len(changed) == 0:
		fmt.Println("Nothing changed.")
	case check:
		return fmt.Errorf("out of date; run make regen-grammar: %s", strings.Join(changed, " "))
	default:
		fmt.Println("Changed:", strings.Join(changed, " "))
	}
	return nil
}

// findTrees returns source trees by series. If strict, all of Debian's must be had.
func findTrees(dirs []string, strict bool) (map[string]string, error) {
	if len(dirs) == 0 {
		for _, d := range sources.Debian {
			if _, err := sources.FromDebian(d.Series, d.Suite); err != nil && strict {
				return nil, err
			} else if err != nil {
				fmt.Fprintf(os.Stderr, "Could not get %s from Debian: %v\n", d.Series, err)
			}
		}
		var err error
		if dirs, err = sources.Cached(); err != nil {
			return nil, err
		}
	}
	trees := map[string]string{}
	for _, dir := range dirs {
		facts, err := cartridge.Read(dir)
		if err != nil {
			return nil, err
		}
		series := facts.Name()
		if other, ok := trees[series]; ok {
			return nil, fmt.Errorf("%s and %s are both of %s", other, dir, series)
		}
		trees[series] = dir
	}
	return trees, nil
}

// deriveGrammars refreshes the facts of the given trees, and returns what follows from all facts.
func deriveGrammars(root string, trees map[string]string) (map[string][]byte, error) {
	all, err := derive.Load(root)
	if err != nil {
		return nil, err
	}
	refreshed := slices.SortedFunc(maps.Keys(trees), derive.CompareSeries)
	kept := slices.SortedFunc(maps.Keys(all), derive.CompareSeries)
	kept = slices.DeleteFunc(kept, func(series string) bool { return trees[series] != "" })
	for _, series := range refreshed {
		if strings.HasPrefix(series, "pypy") {
			continue // it has no marshal.c, and gives only opcodes
		}
		if all[series], err = derive.Extract(trees[series], series, all); err != nil {
			return nil, err
		}
	}
	fmt.Println("Derived from sources:", listOrNone(refreshed))
	fmt.Println("Kept as committed:   ", listOrNone(kept))
	return derive.Generate(all)
}

func listOrNone(items []string) string {
	if len(items) == 0 {
		return "none"
	}
	return strings.Join(items, " ")
}
