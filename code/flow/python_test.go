package flow_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/pythontest"
	"github.com/pycparse/pycparse/versions"
)

// run verifies a module and returns what it prints, and then the value of its variable x.
func run(t *testing.T, p pythontest.Python, module *code.Code) string {
	t.Helper()
	if err := verify.Check(module); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "edited.pyc"), must((&parser.File{Code: module}).Bytes()), 0o600); err != nil {
		t.Fatal(err)
	}
	const script = "import sys; sys.path.insert(0, sys.argv[1]); import edited; print(getattr(edited, 'x', ''))"
	return strings.TrimSpace(string(pythontest.Output(t, p, "-B", "-c", script, dir)))
}

// edit applies a change to the graph of every code object, innermost first.
func edit(c *code.Code, change func(*flow.Graph)) *code.Code {
	g := must(flow.Build(c))
	for i, v := range g.Code.Consts {
		if child, ok := v.(*code.Code); ok {
			g.Code.Consts[i] = edit(child, change)
		}
	}
	change(g)
	g.Code.StackSize = 0
	return must(g.Encode())
}

// Padding makes the jumps and ranges long, and a new local moves the cells.
func TestEditedProgramsBehaveTheSame(t *testing.T) {
	pythontest.Each(t, pythontest.Versions(), func(t *testing.T, p pythontest.Python) {
		module := fixture(p.Version, "<module>")
		edited := edit(module, func(g *flow.Graph) {
			padding := []flow.Node{newNode(g, "LOAD_CONST", code.Int(42)), newNode(g, "POP_TOP", nil)}
			if g.Code.Flags&code.FlagOptimized != 0 {
				padding[1] = newNode(g, "STORE_FAST", "added")
			}
			for _, b := range g.Blocks {
				if i := slices.IndexFunc(b.Nodes, func(n flow.Node) bool {
					return n.Op.Meaning == versions.StoreFast || n.Op.Meaning == versions.StoreName
				}); i >= 0 {
					b.Nodes = slices.Insert(b.Nodes, i+1, slices.Repeat(padding, 200)...)
				}
			}
		})
		if got, want := run(t, p, edited), run(t, p, module); got != want || len(edited.Bytecode) < 1000 {
			t.Errorf("%d bytes printed %q, want %q", len(edited.Bytecode), got, want)
		}
	})
}

// The loop's test jumps backward, which from 3.12 no conditional jump can.
func TestJumpsFindTheirDirection(t *testing.T) {
	pythontest.Each(t, pythontest.Versions(), func(t *testing.T, p pythontest.Python) {
		r := versions.Must(p.Version)
		g := flow.New(&code.Code{Release: r, Name: "<module>", FirstLine: 1})
		node := func(name string, operand any) flow.Node { return newNode(g, name, operand) }
		apply := func(operator versions.Operator) flow.Node {
			op, arg := r.FindOperator(operator)
			return flow.Node{Op: op, Arg: arg}
		}
		jump := func(m versions.Meaning, to *flow.Block) flow.Node { return flow.Node{Op: r.Find(m), Target: to} }
		entry, exit, loop := g.Append(), g.Append(), g.Append()
		entry.Nodes = []flow.Node{node("LOAD_CONST", code.Int(1)), node("STORE_NAME", "x"), jump(versions.Jump, loop)}
		exit.Nodes = []flow.Node{node("LOAD_CONST", code.None), node("RETURN_VALUE", nil)}
		loop.Nodes = []flow.Node{
			node("LOAD_NAME", "x"), node("LOAD_CONST", code.Int(3)), apply(versions.Multiply), node("STORE_NAME", "x"),
			node("LOAD_NAME", "x"), node("LOAD_CONST", code.Int(100)), apply(versions.Less),
			jump(versions.PopJumpIfTrue, loop), jump(versions.Jump, exit),
		}
		if got := run(t, p, must(g.Encode())); got != "243" {
			t.Errorf("x = %s, want 243", got)
		}
	})
}

func TestYieldPutInATryLosesItsShortcut(t *testing.T) {
	for _, release := range []string{"3.13", "3.15"} {
		c := must(parser.Parse(fixtures.Read(release, "control"))).Code.Find("evens")
		unguarded := func(c *code.Code) bool {
			return slices.ContainsFunc(slices.Collect(c.Instructions()), func(in code.Instruction) bool {
				return in.Op.Meaning == versions.Resume && in.Arg != c.Release.Guarded(in.Op, in.Arg)
			})
		}
		g := must(flow.Build(c))
		handler := &flow.Handler{Depth: flow.InferDepth, Target: g.Append(newNode(g, "RERAISE", 0))}
		for _, b := range g.Blocks {
			if slices.ContainsFunc(b.Nodes, func(n flow.Node) bool { return n.Op.Meaning == versions.Yield }) {
				b.Handler = handler
			}
		}
		if edited := must(g.Encode()); !unguarded(c) || unguarded(edited) || handler.Depth != 0 {
			t.Errorf("%s: before %v, after %v, depth %d", release, unguarded(c), unguarded(edited), handler.Depth)
		}
	}
}
