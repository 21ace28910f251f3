package ir_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/ir/testdata/irtest"
)

// TestMain sets defaults, which the command line can still override.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "3000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// An expression grows a graph of folded values, each with the number it stands for.
type expression struct {
	*rapid.T
	f       *ir.Func
	words   []*ir.Value
	unknown map[*ir.Value]int64 // the parameters
}

func choose[T any](e *expression, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(e.T, label)
}

func (e *expression) number() int64 {
	if rapid.Bool().Draw(e.T, "any") {
		return rapid.Int64().Draw(e.T, "number")
	}
	return choose[int64](e, "sign", 1, -1)<<choose(e, "bit", 0, 1, 6, 7, 8, 15, 16, 24, 31, 32, 61, 62, 63) + choose[int64](e, "off", 0, -1, 1)
}

func (e *expression) operand() *ir.Value {
	switch kind := rapid.IntRange(0, 5).Draw(e.T, "kind"); {
	case kind == 5:
		return e.f.Const(e.number())
	case kind == 4 || len(e.words) == 0:
		param := e.f.NewValue(ir.OpParam, ir.Word)
		e.unknown[param] = e.number()
		return param
	case kind == 3:
		return e.f.Const(choose[int64](e, "small", 0, 1, 63, 255, -1))
	}
	return e.words[len(e.words)-1-rapid.IntRange(0, len(e.words)-1).Draw(e.T, "age")]
}

func (e *expression) operation() *ir.Value {
	op := choose(e, "op", ir.OpExtend, ir.OpAnd, ir.OpCompare, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpOr, ir.OpXor, ir.OpSar, ir.OpShl, ir.OpShr,
		ir.OpAddChecked, ir.OpSubChecked, ir.OpMulChecked, ir.OpGuard, ir.OpSelect, ir.OpMulHigh, ir.OpDiv, ir.OpRem, ir.OpBits, ir.OpToFloat)
	v := e.f.NewValue(op, ir.Word, e.operand())
	switch op {
	case ir.OpExtend:
		v.Width = ir.Width(rapid.IntRange(0, int(ir.S8)).Draw(e.T, "width"))
	case ir.OpBits, ir.OpToFloat:
		v.Type = ir.Float
		if x := e.check(v); rapid.Bool().Draw(e.T, "compare") {
			v = e.f.NewValue(ir.OpCompare, ir.Word, x, choose(e, "with", x, e.f.FloatConst(0)))
			v.Cond = ir.Cond(rapid.IntRange(0, int(ir.NotLe)).Draw(e.T, "cond"))
		} else {
			v = e.f.NewValue(ir.OpBits, ir.Word, x)
		}
	case ir.OpCompare, ir.OpGuard, ir.OpSelect:
		v.Args, v.Cond = append(v.Args, e.operand()), ir.Cond(rapid.IntRange(0, int(ir.Overlap)).Draw(e.T, "cond"))
	default:
		v.Args = append(v.Args, e.operand())
	}
	switch op {
	case ir.OpSelect:
		v.Args = append(v.Args, e.operand(), e.operand())
	case ir.OpGuard:
		v.Type, v.Exit = ir.Void, &ir.Exit{}
	case ir.OpAddChecked, ir.OpSubChecked, ir.OpMulChecked:
		v.Exit = &ir.Exit{}
	case ir.OpDiv, ir.OpRem:
		if divisor, _ := e.evaluate(v.Args[1]); divisor == 0 {
			v.Args[1] = e.f.Const(3)
		}
	}
	return v
}

func (e *expression) arguments(v *ir.Value) []int64 {
	args := make([]int64, len(v.Args))
	for i, arg := range v.Args {
		args[i], _ = e.evaluate(arg)
	}
	return args
}

func (e *expression) evaluate(v *ir.Value) (result int64, ok bool) {
	switch {
	case v == nil:
		return 0, true
	case v.Op == ir.OpConst:
		return v.Imm, true
	case v.Op == ir.OpParam:
		return e.unknown[v], true
	}
	return irtest.Evaluate(v, e.arguments(v))
}

// check folds v and returns what stands for it, or nil if it exits or has no result.
func (e *expression) check(v *ir.Value) *ir.Value {
	text := v.Definition()
	want, passes := e.evaluate(v)
	folded := e.f.Fold(v)
	if got, ok := e.evaluate(folded); ok != passes || ok && got != want {
		e.Fatalf("%s gives %d, %v; folded, it gives %d, %v", text, want, passes, got, ok)
	}
	if !passes || v.Type == ir.Void {
		return nil
	}
	if r := ir.RangeOf(folded); v.Type == ir.Word && (want < r.Min || r.Max < want) {
		e.Fatalf("%s gives %d, outside %v", text, want, r)
	}
	return folded
}

func TestFoldAndRangeOfAgreeWithEvaluation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := &expression{T: t, f: &ir.Func{}, unknown: map[*ir.Value]int64{}}
		for range 12 {
			if v := e.check(e.operation()); v != nil {
				e.words = append(e.words, v)
			}
		}
		load := e.f.NewValue(ir.OpLoad, ir.Word, e.operand(), e.operand())
		load.Scale = choose[uint8](e, "scale", 1, 2, 4, 8)
		want := irtest.Address(load, e.arguments(load))
		e.f.Fold(load)
		if got := irtest.Address(load, e.arguments(load)); got != want || int64(int32(load.Imm)) != load.Imm {
			t.Fatalf("%s reads from %#x, want %#x", load.Definition(), got, want)
		}
	})
}

func TestFoldSimplifies(t *testing.T) {
	const start = "b0:\n v0 = param\n v1 = load.u8 v0\n v2 = compare.lt v0 v1\n v3:f = bits v0\n v4 = add v0 16\n"
	for text, want := range map[string]string{
		"v9 = add 2 3":                 "5",
		"v9 = add 2 v0":                "v9 = add v0 2",
		"v9 = xor v0 0":                "v0",
		"v9 = mul v0 1":                "v0",
		"v9 = mul 8 v0":                "v9 = shl v0 3",
		"v9 = div 1 0":                 "v9 = div 1 0",
		"v9 = sar v1 63":               "0",
		"v9 = add region+8 8":          "region+0x10",
		"v9 = bits v3":                 "v0",
		"v9:f = tofloat 3":             "3f",
		"v9:f = add v3 0f":             "v9:f = add v3 0f",
		"v9 = compare.eq v3 v3":        "v9 = compare.eq v3 v3",
		"v9 = compare.le v0 v0":        "1",
		"v9 = compare.eq v2 0":         "v9 = compare.notlt v0 v1",
		"v9 = select.lt v1 256 v0 v4":  "v0",
		"v9 = subchecked v1 v2 exit":   "v9 = sub v1 v2",
		"v9 = subchecked v0 1 exit v0": "v9 = subchecked v0 1 exit v0",
		"guard.below v1 256 exit":      "",
		"guard.eq v1 256 exit":         "guard.eq v1 256 exit",
		"store 1 v4 3 #1 *8":           "store 1 v0 #41",
	} {
		f, err := ir.Parse(start + text + "\n return 0")
		if err != nil {
			t.Fatal(err)
		}
		v, got := f.Blocks[0].Values[strings.Count(start, "=")], ""
		if folded := f.Fold(v); folded == v {
			got = v.Definition()
		} else if folded != nil {
			got = folded.String()
		}
		if got != want {
			t.Errorf("%s folds to %q, want %q", text, got, want)
		}
	}
}
