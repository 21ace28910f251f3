package versions_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/pycparse/pycparse/tools/pythontest"
	"github.com/pycparse/pycparse/versions"
)

// compilerFictions are the opcodes whose effect CPython's compiler counts
// differently from what its interpreter does.
var compilerFictions = []string{"PRECALL", "CALL", "RETURN_GENERATOR", "RETURN_VALUE"}

func TestOpcodesAgreeWithInterpreters(t *testing.T) {
	pythontest.Each(t, pythontest.Versions(), func(t *testing.T, p pythontest.Python) {
		var want struct {
			Opcodes map[string]struct {
				Number, Caches uint8
				Kind           string
				Effects        []struct {
					Arg  uint32
					Jump bool
					Net  int
				}
			}
			Choices map[string][]string
		}
		if err := json.Unmarshal(pythontest.Output(t, p, "-B", "testdata/opcodes.py"), &want); err != nil {
			t.Fatal(err)
		}
		r := versions.Must(p.Version)
		if got := len(slices.Collect(r.Opcodes())); got != len(want.Opcodes) {
			t.Errorf("%d opcodes, want %d", got, len(want.Opcodes))
		}
		for name, w := range want.Opcodes {
			op := r.Op(w.Number)
			if op.Meaning == versions.Invalid && op.Name == name {
				continue
			}
			if name == "LOAD_DEREF" { // from 3.14 dis counts it among the locals, which share its index space
				w.Kind = "hasfree"
			}
			if op.Name != name || op.Caches != w.Caches || kindOf(op) != w.Kind {
				t.Errorf("%s: got %s, %d caches, %q; want %d caches, %q", name, op, op.Caches, kindOf(op), w.Caches, w.Kind)
			}
			if choices := want.Choices[name]; choices != nil && !slices.Equal(op.Choices, choices) {
				t.Errorf("%s: choices %q, want %q", name, op.Choices, choices)
			}
			for _, e := range w.Effects {
				pops, pushes := op.Stack(e.Arg)
				if e.Jump && op.Flow != versions.FlowNext {
					pops, pushes = op.JumpStack(e.Arg)
				}
				fiction := slices.Contains(compilerFictions, name) && r.Has(versions.InlineCaches) || name == "BUILD_SLICE" && e.Arg > 3
				if pushes-pops != e.Net && !fiction {
					t.Errorf("%s %d (jump %v): effect %d, want %d", name, e.Arg, e.Jump, pushes-pops, e.Net)
				}
			}
		}
	})
}

func kindOf(op *versions.Opcode) string {
	if op.Jump == versions.JumpAbsolute {
		return "hasjabs"
	}
	return map[versions.ArgKind]string{
		versions.ArgConst: "hasconst", versions.ArgName: "hasname", versions.ArgLocal: "haslocal",
		versions.ArgLocalPair: "haslocal", versions.ArgFree: "hasfree", versions.ArgJump: "hasjrel",
	}[op.Arg]
}
