package ir_test

import (
	"strings"
	"testing"

	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/ir/testdata/irtest"
)

func roundTrip(t *testing.T, text string) {
	t.Helper()
	f, err := ir.Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	if got := f.String(); got != text {
		t.Fatalf("got\n%swant\n%s", got, text)
	}
}

// This covers what random functions lack.
func TestTextRoundTrip(t *testing.T) {
	roundTrip(t, `func objects and odd constants
b0:
  v0 = param #3
  setthread v0
  v7 = unboxint v0 #1 exit v0 0x1ffff -9223372036854775808 NaNf -0f +Inff 1e+100f
  v2 = boxint v7
  v3 = boxfloat 0.1f
  incref v2
  v4 = cached v7 region+0x1f v0 5 #4096
  store.s16 stack thread v4 #-8 *2
  branch.overlap v4 scratch+0xf -> b1 b2
b1: cold <- b0
  decrefquiet v3 exit
  exit exit v2
b2: <- b0
  decref v2
  return region+-0x1
`)
}

func TestRandomTextRoundTrip(t *testing.T) {
	for seed := range 100 {
		f, _ := irtest.NewSource(seed).Function(40, 0)
		roundTrip(t, f.String())
	}
}

func TestRefusals(t *testing.T) {
	const diamond = "b0:; v0 = param; branch.eq v0 0 -> b1 b2; b1: <- b0; v1 = add v0 1; jump -> b3; b2: <- b0; jump -> b3; b3: <- b1 b2;"
	for _, test := range []struct{ lines, want string }{
		{"return 0", "line 1: return is outside a block"},
		{"b0:; fly", `line 2: unknown operation "fly"`},
		{"b0:; return.far 0", `line 2: unknown suffix "far"`},
		{"b0:; return 12x", "line 2: strconv.ParseInt"},
		{"b0:; -> b1", "line 2: an operation is missing"},
		{"func empty", "empty has no blocks"},
		{"b0:", "b0 has no terminator"},
		{"b0:; v0 = param", "b0 has no terminator"},
		{"b0:; return 0; return 1", "is not last in its block"},
		{"b0:; return 0; b1:; return 1", "b1 is not entered from an earlier block"},
		{"b0:; return 0; b1: <- b1; jump -> b1", "b1 is not entered from an earlier block"},
		{"b0:; jump -> b1; b1: <- b0; jump -> b0", "one-sided or critical edge to b0"},
		{"b0:; branch.eq 0 0 -> b1 b2; b1: <- b0; jump -> b2; b2: <- b0 b1; return 0", "one-sided or critical edge to b2"},
		{"b0:; return 0; b1: <- b0; return 1", "b1 has a one-sided edge"},
		{"b0:; jump -> b1; b1: <- b0 b9; return 1", "b1 has a one-sided edge"},
		{"b0:; jump", "b0 has the wrong number of successors"},
		{"b0:; branch.eq 0 0 -> b1; b1: <- b0; return 0", "b0 has the wrong number of successors"},
		{"b0:; v0 = add 1; return v0", "needs 2 arguments"},
		{"b0:; guard.eq 1 2; return 0", "needs an exit"},
		{"b0:; v0 = add 1 2f; return v0", "mixes types"},
		{"b0:; v0 = select.lt 1f 2 3 4; return v0", "mixes types"},
		{"b0:; return v5", "v5 does not dominate its use"},
		{"b0:; v0 = add v0 1; return v0", "v0 does not dominate its use"},
		{"b0:; guard.eq 1 2 exit v0; v0 = load 8; return v0", "v0 does not dominate its use"},
		{diamond + "return v1", "v1 does not dominate its use"},
		{diamond + "v2 = phi v1; return v2", "needs 2 arguments"},
		{diamond + "v2 = phi v0 v1; return v2", "v1 cannot come from b2"},
		{diamond + "v2 = phi 1f v0; return v2", "1f cannot come from b1"},
	} {
		if _, err := ir.Parse(strings.ReplaceAll(test.lines, ";", "\n")); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %s", test.lines, err, test.want)
		}
	}
}

func TestVerifyRefusesWhatTextCannotSay(t *testing.T) {
	for want, spoil := range map[string]func(b *ir.Builder){
		"has the wrong index": func(b *ir.Builder) { b.Block.Index = 1 },
		"does not dominate its use": func(b *ir.Builder) {
			b.Store(b.Thread(), 0, b.Unary(ir.OpIncref, ir.Void, b.Thread()))
		},
	} {
		b := ir.NewBuilder("spoilt")
		spoil(b)
		b.Return(b.Const(0))
		if err := b.Verify(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
