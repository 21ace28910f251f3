package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/internal/pyctree"
	"github.com/pycparse/pycparse/tools/internal/pyhome"
	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/tool"
)

// workload spends its time in pure-Python modules of the library.
const workload = `
import argparse, calendar, copy, difflib, fractions, pprint, shlex, textwrap, tokenize
lines = open(textwrap.__file__.rstrip("c")).readlines()
text = "".join(lines)
for _ in range(4):
    list(difflib.ndiff(lines, [line.replace("width", "size") for line in lines]))
    rest = iter(lines)
    pprint.pformat(copy.deepcopy([tuple(token) for token in tokenize.generate_tokens(lambda: next(rest, ""))]))
    shlex.split(textwrap.fill(text).replace("'", "").replace('"', ""))
    sum(fractions.Fraction(n % 7, n % 11 + 1) for n in range(3000))
    calendar.calendar(2000) + argparse.ArgumentParser(prog="p").format_help()`

func measureLibrary(version, scratch string) error {
	python, err := pythons.Find(version, pythons.Pyenv)
	if err != nil {
		return err
	}
	original, err := pyctree.Dir(python)
	if err != nil {
		return err
	}
	optimized := filepath.Join(scratch, "optimized")
	if _, err := tool.Output(exec.Command(*pycparse, "opt", original, "-o", optimized)); err != nil {
		return err
	}
	t, err := compareTrees(original, optimized)
	if err != nil {
		return err
	}
	speedUp, err := timeWorkload(python, scratch, original, optimized)
	if err != nil {
		return err
	}
	percent := func(n [2]int) float64 { return 100 * float64(n[1]-n[0]) / float64(n[0]) }
	fmt.Printf("| %v | %d of %d | %+.1f%% | %+.1f%% | %.2fx |\n", python, t.changed, t.files, percent(t.bytes), percent(t.instructions), speedUp)
	return nil
}

type totals struct {
	files, changed      int
	bytes, instructions [2]int // before and after
}

func compareTrees(original, optimized string) (t totals, err error) {
	paths, err := pyctree.Files(original)
	for _, path := range paths {
		var data [2][]byte
		for i, tree := range []string{original, optimized} {
			if data[i], err = os.ReadFile(tree + strings.TrimPrefix(path, original)); err != nil {
				return t, err
			}
			file, err := parser.Parse(data[i])
			if err != nil {
				return t, err
			}
			t.bytes[i] += len(data[i])
			for c := range file.Code.Walk() {
				for range c.Instructions() {
					t.instructions[i]++
				}
			}
		}
		if t.files++; !bytes.Equal(data[0], data[1]) {
			t.changed++
		}
	}
	return t, err
}

// timeWorkload returns how many times as fast the workload runs from the second tree as from the first.
func timeWorkload(python pythons.Python, scratch string, trees ...string) (float64, error) {
	var homes []*pyhome.Home
	for i, tree := range trees {
		home, err := pyhome.Make(python, tree, filepath.Join(scratch, fmt.Sprint("home", i)))
		if err != nil {
			return 0, err
		}
		homes = append(homes, home)
	}
	times := make([][]time.Duration, len(homes))
	for range max(*rounds, 1) {
		for i, home := range homes {
			cmd := python.Command("-c", workload)
			cmd.Env = append(cmd.Env, home.Env()...)
			if _, err := tool.Output(cmd); err != nil {
				return 0, err
			}
			times[i] = append(times[i], cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
		}
	}
	return slices.Min(times[0]).Seconds() / slices.Min(times[1]).Seconds(), homes[1].Check()
}
