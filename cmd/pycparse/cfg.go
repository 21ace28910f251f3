package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/asm/cfg"
	"github.com/pycparse/pycparse/asm/listing"
	"github.com/pycparse/pycparse/internal/output"
)

// maxSVGBlocks refuses what would keep Graphviz busy for long, and be too large to read.
const maxSVGBlocks = 3000

var cfgCommand = command{
	name:     "cfg",
	usage:    "[--name GLOB] [--svg] [-o OUT] FILE",
	summary:  "draw control-flow graphs, as DOT or SVG",
	synonyms: []string{"graph", "dot"},
	details:  "Dashed red edges are exceptions, blue ones go backward, and grey blocks are unreachable. SVG needs Graphviz.",
	example:  "pycparse cfg --name main app.pyc > main.dot\npycparse cfg --name Shape.area app.pyc -o area.svg",
	define: func(flags *pflag.FlagSet) action {
		name := flags.String("name", "", "draw only the code objects whose plain or qualified name matches `GLOB`")
		svg := flags.Bool("svg", false, "write SVG; the default if OUT ends in .svg")
		target := outputFlag(flags, "write to `OUT`, not to standard output")
		in := inputFlags(flags)
		return func(args []string) error {
			if len(args) != 1 {
				return usagef("give one file")
			}
			if err := checkNamePattern(*name); err != nil {
				return err
			}
			switch extension := strings.ToLower(filepath.Ext(*target)); extension {
			case ".svg":
				*svg = true
			case ".png", ".pdf":
				return usagef("cfg writes DOT or SVG; pipe its output to 'dot -T%s'", extension[1:])
			}
			f, err := in.one(args[0])
			if err != nil {
				return err
			}
			picture, err := draw(f, *name, *svg)
			if err != nil {
				return f.entry.Wrap(err)
			}
			rename := func(name string) string {
				if *svg {
					return name + ".svg"
				}
				return name + ".dot"
			}
			p := product{data: picture, kind: graphFile, source: args[0], sourceKind: compiledFile, rename: rename}
			return p.save(cmp.Or(*target, output.Stdout))
		}
	},
}

func draw(f loaded, glob string, svg bool) ([]byte, error) {
	var drawing cfg.Drawing
	found := false
	for c := range listing.Select(f.Code, glob) {
		if err := drawing.Add(c); err != nil {
			return nil, fmt.Errorf("%s has no flow graph: %w", c.Qualified, err)
		}
		found = true
	}
	switch {
	case !found:
		return nil, fmt.Errorf("no code object matches --name %s", glob)
	case !svg:
		return drawing.DOT(), nil
	case drawing.Blocks > maxSVGBlocks:
		return nil, fmt.Errorf("%d blocks are more than the limit of %d for SVG; choose fewer with --name, or write DOT", drawing.Blocks, maxSVGBlocks)
	}
	return runGraphviz(drawing.DOT())
}

func runGraphviz(dot []byte) ([]byte, error) {
	cmd := exec.Command("dot", "-Tsvg")
	cmd.Stdin = bytes.NewReader(dot)
	svg, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("SVG needs Graphviz, and its dot is not on the PATH; install it, or write DOT")
	}
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("dot: %w: %s", err, bytes.TrimSpace(failure.Stderr))
	}
	return svg, err
}
