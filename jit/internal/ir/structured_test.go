package ir_test

import (
	"slices"
	"testing"

	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/ir/testdata/irtest"
)

func TestStructuredControlFlow(t *testing.T) {
	for _, test := range []struct {
		name  string
		build func(b *ir.Builder, x *ir.Value) *ir.Value
		want  [5]int64 // for x from 0
	}{
		{"a branch does not see the other's assignments", func(b *ir.Builder, x *ir.Value) *ir.Value {
			v := b.Var(x)
			b.IfElse(b.Is(x, ir.Lt, 2), func() { v.Set(b.Const(10)) }, func() { v.Set(b.Plus(v.Get(), 20)) })
			return v.End()
		}, [5]int64{10, 10, 22, 23, 24}},
		{"choose, with an arm that returns", func(b *ir.Builder, x *ir.Value) *ir.Value {
			return b.Choose(x, func() *ir.Value {
				b.ReturnIf(b.Is(x, ir.Eq, 3), b.Const(-1))
				return b.Plus(x, 1)
			}, func() *ir.Value { return b.Const(9) })
		}, [5]int64{9, 2, 3, -1, 5}},
		{"nested loops", func(b *ir.Builder, x *ir.Value) *ir.Value {
			sum := b.Var(b.Const(0))
			b.Times(x, func(i *ir.Value) {
				b.For(i, x, func(j *ir.Value) { sum.Set(b.Add(sum.Get(), j)) })
			})
			return sum.End()
		}, [5]int64{0, 0, 2, 8, 20}},
		{"variables that feed each other", func(b *ir.Builder, x *ir.Value) *ir.Value {
			p, q := b.Var(b.Const(1)), b.Var(b.Const(2))
			b.Times(x, func(*ir.Value) {
				sum := b.Add(p.Get(), q.Get())
				p.Set(q.Get())
				q.Set(sum)
			})
			return p.End()
		}, [5]int64{1, 2, 3, 5, 8}},
		{"a jump out of two loops", func(b *ir.Builder, x *ir.Value) *ir.Value {
			turns := b.Var(b.Const(0))
			out := b.Label()
			b.Loop(func(*ir.Label) {
				b.Times(b.Const(3), func(*ir.Value) {
					b.GotoIf(b.Equal(turns.Get(), b.Add(x, x)), out)
					turns.Set(b.Plus(turns.Get(), 1))
				})
			})
			b.Bind(out)
			return turns.End()
		}, [5]int64{0, 2, 4, 6, 8}},
		{"a loop that never repeats", func(b *ir.Builder, x *ir.Value) *ir.Value {
			v := b.Var(x)
			b.Loop(func(done *ir.Label) {
				v.Set(b.Plus(v.Get(), 1))
				b.Goto(done)
			})
			return v.End()
		}, [5]int64{1, 2, 3, 4, 5}},
		{"unreachable code", func(b *ir.Builder, x *ir.Value) *ir.Value {
			b.Return(x)
			b.Times(x, func(*ir.Value) { b.Return(b.Const(8)) })
			return b.Choose(x, b.Thread, b.Thread)
		}, [5]int64{0, 1, 2, 3, 4}},
		{"a field", func(b *ir.Builder, x *ir.Value) *ir.Value {
			area := b.ScratchArea(64)
			b.Write(ir.W64, ir.Item(area, 8, x), b.Const(0x1ff))
			b.Increase(ir.U8, area, 24, 2)
			return b.Load(area, 24)
		}, [5]int64{2, 2, 0x101, 2, 2}},
	} {
		b := ir.NewBuilder(test.name)
		b.Return(test.build(b, b.Param(0)))
		if err := b.Verify(); err != nil {
			t.Fatal(err)
		}
		for x, want := range test.want {
			if got := irtest.Run(b.Func, 0, [irtest.MaxWords]int64{int64(x)}).Result; got != want {
				t.Errorf("on %d got %d, want %d, from\n%s", x, got, want, b.Func)
			}
		}
	}
}

func TestOnlyNeededBlocksAndPhis(t *testing.T) {
	b := ir.NewBuilder("sparing")
	x := b.Param(0)
	same, changed := b.Var(x), b.Var(x)
	b.If(b.Const(0), func() { same.Set(b.Const(1)) })
	b.Rarely(x, func() { b.If(b.Const(1), func() { changed.Set(b.Const(2)) }) })
	b.Return(b.Add(same.Get(), changed.Get()))
	const want = `func sparing
b0:
  v0 = param
  branch.ne v0 0 -> b1 b2
b1: cold <- b0
  jump -> b3
b2: <- b0
  jump -> b3
b3: <- b1 b2
  v4 = phi 2 v0
  v5 = add v0 v4
  return v5
`
	if got := b.String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// A block dominates another if without it the other is out of reach.
func TestDominators(t *testing.T) {
	for seed := range 40 {
		f, _ := irtest.NewSource(seed).Function(50, 0)
		want := make([]*ir.Block, len(f.Blocks))
		for _, without := range f.Blocks {
			reached := make([]bool, len(f.Blocks))
			for _, b := range f.Blocks {
				entered := b.Index == 0 || slices.ContainsFunc(b.Preds, func(p *ir.Block) bool { return reached[p.Index] })
				if reached[b.Index] = entered && b != without; !entered {
					want[b.Index] = without
				}
			}
		}
		if !slices.Equal(f.Dominators(), want) {
			t.Fatalf("seed %d: wrong dominators of\n%s", seed, f)
		}
	}
}
