package flow_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// must returns a value, and fails the test by panicking if there is an error.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func fixture(release, function string) *code.Code {
	return must(parser.Parse(fixtures.Read(release, "control"))).Code.Find(function)
}

func TestUnchangedGraphsGiveTheSameCode(t *testing.T) {
	for _, f := range fixtures.All() {
		for c := range must(parser.Parse(f.Data)).Code.Walk() {
			g := must(flow.Build(c))
			if again := must(g.Encode()); !code.Equal(again, c) {
				t.Errorf("%v: %s changed", f, c.Name)
			}
			g.SplitPairs()
			g.FusePairs()
			if again := must(g.Encode()); len(again.Bytecode) > len(c.Bytecode) || verify.Check(again) != nil {
				t.Errorf("%v: %s is worse for splitting and fusing: %v", f, c.Name, verify.Check(again))
			}
			// From 3.7, CPython's compiler counts the stack exactly.
			if r := c.Release; r.Implementation == versions.CPython && r.Header == versions.HeaderFlags && c.Name == "divide" && g.StackSize != c.StackSize {
				t.Errorf("%v: stack size %d, want %d", f, g.StackSize, c.StackSize)
			}
		}
	}
}

func TestHandlersAreAlikeInAllReleases(t *testing.T) {
	for _, release := range []string{"2.7", "3.4", "3.8", "3.10", "3.11", "3.15"} {
		g := must(flow.Build(fixture(release, "divide")))
		i := slices.IndexFunc(g.Blocks, func(b *flow.Block) bool {
			return slices.ContainsFunc(b.Nodes, func(n flow.Node) bool { return n.Operator() == versions.FloorDivide })
		})
		b := g.Blocks[i] // in a with statement, whose __exit__ is on the stack
		if h := b.Handler; h == nil || h.Depth < 1 || !slices.Contains(b.Succs, flow.Edge{To: h.Target, Kind: flow.EdgeException}) {
			t.Fatalf("%s: handler %v, edges %v", release, h, b.Succs)
		}
		if !slices.Contains(b.Handler.Target.Preds, b) || g.Blocks[0].Handler != nil {
			t.Errorf("%s: wrong predecessors or entry handler", release)
		}
	}
}

// build makes a graph from lines such as "label:", "OPCODE", "OPCODE 3" and "OPCODE label".
func build(release, text string) *flow.Graph {
	g := flow.New(&code.Code{Release: versions.Must(release), Name: "f", FirstLine: 1})
	labels := map[string]*flow.Block{}
	label := func(name string) *flow.Block {
		if labels[name] == nil {
			labels[name] = &flow.Block{}
		}
		return labels[name]
	}
	b := g.Append()
	for line := range strings.SplitSeq(text, ";") {
		if name, rest, ok := strings.Cut(line, ":"); ok {
			b, line = label(strings.TrimSpace(name)), rest
			g.Blocks = append(g.Blocks, b)
		}
		var operand any
		name, word, _ := strings.Cut(strings.TrimSpace(line), " ")
		var number int
		switch _, err := fmt.Sscan(word, &number); {
		case word == "":
		case word == "None":
			operand = code.None
		case err == nil:
			operand = number
		case g.Code.Release.OpNamed(name).Jump != versions.NoJump:
			operand = label(word)
		default:
			operand = word
		}
		b.Nodes = append(b.Nodes, newNode(g, name, operand))
	}
	return g
}

// newNode returns an instruction, and adds what it refers to to the pools.
func newNode(g *flow.Graph, name string, operand any) flow.Node {
	n := flow.Node{Op: g.Code.Release.OpNamed(name)}
	switch operand := operand.(type) {
	case int:
		n.Arg = uint32(operand)
	case *flow.Block:
		n.Target = operand
	case code.Value:
		n.Arg = uint32(g.Const(operand))
	case string:
		if n.Op.Arg == versions.ArgLocal {
			n.Arg = uint32(g.Local(operand))
		} else {
			n.Arg = n.Op.Argument(g.Name(operand), 0)
		}
	}
	return n
}

func TestBreakGoesThroughFinally(t *testing.T) {
	g := build("2.7", `SETUP_LOOP done; SETUP_FINALLY finally; BREAK_LOOP;
		finally: LOAD_CONST None; STORE_NAME x; END_FINALLY; never: POP_BLOCK; done: LOAD_NAME x; RETURN_VALUE`)
	if err := g.Analyze(); err != nil {
		t.Fatal(err)
	}
	breaks, finally, never, done := g.Blocks[2], g.Blocks[3], g.Blocks[4], g.Blocks[5]
	if !slices.Contains(breaks.Succs, flow.Edge{To: finally, Kind: flow.EdgeUnwind}) ||
		!slices.Equal(finally.Succs, []flow.Edge{{To: done, Kind: flow.EdgeUnwind}}) || never.Reachable() {
		t.Errorf("break %v, finally %v, after it %d", breaks.Succs, finally.Succs, never.Depth)
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ release, text, want string }{
		{"3.13", "POP_TOP", "needs 1 values"},
		{"3.13", "NOP", "runs off the end"},
		{"3.13", "LOAD_CONST None; JUMP_FORWARD nowhere", "not in the graph"},
		{"3.8", "top: LOAD_CONST None; JUMP_ABSOLUTE top", "but 0 on another"},
		{"3.8", "POP_BLOCK; LOAD_CONST None; RETURN_VALUE", "no block"},
		{"3.9", "top: SETUP_FINALLY out; JUMP_ABSOLUTE top; out: RERAISE", "other loops and try blocks"},
		{"2.7", "BREAK_LOOP", "outside a loop"},
		{"3.10", "top: LOAD_CONST None; FOR_ITER top; RETURN_VALUE", "only go forward"},
		{"1.5", "LOAD_CONST 70000; RETURN_VALUE", "no EXTENDED_ARG"},
	} {
		if _, err := build(c.release, c.text).Encode(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, want %q", c.release, c.text, err, c.want)
		}
	}
}

func TestNeedlessPrefixesSurvive(t *testing.T) {
	nops := bytes.Repeat([]byte{9, 0}, 126)
	for name, bytecode := range map[string][]byte{
		"zero prefix":                  {144, 0, 100, 0, 83, 7},
		"a jump that lengthens itself": slices.Concat([]byte{144, 1, 113, 0}, nops, []byte{100, 0, 83, 0}),
	} {
		c := &code.Code{Release: versions.Must("3.8"), StackSize: 1, Consts: []code.Value{code.None}, Bytecode: bytecode}
		if again := must(must(flow.Build(c)).Encode()); !bytes.Equal(again.Bytecode, bytecode) {
			t.Errorf("%s: got %v", name, again.Bytecode)
		}
	}
}

func TestPools(t *testing.T) {
	g := flow.New(&code.Code{Release: versions.Must("3.13"), Flags: code.FlagNewLocals})
	var indices []int
	for _, v := range []code.Value{code.Str("text"), code.Int(1), code.Float(1), code.Bool(true), code.Int(1), code.None} {
		indices = append(indices, g.Const(v))
	}
	if want := []int{1, 2, 3, 4, 2, 0}; !slices.Equal(indices, want) {
		t.Errorf("got %v, want %v: no docstring, and no sharing between types", indices, want)
	}
	g.Name("unused")
	load := newNode(g, "LOAD_GLOBAL", "print")
	load.Arg |= 1
	b := g.Append(load, newNode(g, "RETURN_CONST", code.Bool(true)))
	if consts, names := g.Prune(); consts != 3 || names != 1 {
		t.Errorf("pruned %d constants and %d names", consts, names)
	}
	if g.NameOf(&b.Nodes[0]) != "print" || b.Nodes[0].Arg != 1 || g.ConstOf(&b.Nodes[1]) != code.Bool(true) {
		t.Errorf("operands changed: %v", b.Nodes)
	}
}

// branchy returns a function of n branches, each of which jumps to the far end.
func branchy(n int) *code.Code {
	return must(build("3.13", strings.Repeat("LOAD_NAME x; POP_JUMP_IF_TRUE end;", n)+"end: RETURN_CONST None").Encode())
}

func BenchmarkRoundTrip(b *testing.B) {
	for _, n := range []int{10, 1000, 100_000} {
		c := branchy(n)
		b.Run(fmt.Sprint(n, " branches"), func(b *testing.B) {
			b.SetBytes(int64(len(c.Bytecode)))
			for b.Loop() {
				must(must(flow.Decode(c)).Encode())
			}
		})
	}
}
