package irtest

import (
	"fmt"
	"testing"

	"github.com/pycparse/pycparse/jit/internal/ir"
)

// shapes make functions whose size is in proportion to n. Each stretches one dimension.
var shapes = []struct {
	name  string
	build func(n int) *ir.Func
}{
	{"random", func(n int) *ir.Func {
		f, _ := NewSource(1).Function(n, 0)
		return f
	}},
	{"diamonds", shape(func(b *ir.Builder, p *ir.Value, n int64) *ir.Value {
		sum := b.Var(p)
		for i := range n {
			b.If(b.Load(p, 8*i), func() { sum.Set(b.Plus(sum.Get(), i+1)) })
		}
		return sum.Get()
	})},
	{"jumps-to-one-label", shape(func(b *ir.Builder, p *ir.Value, n int64) *ir.Value {
		found := b.Var(p)
		end := b.Label()
		for i := range n {
			found.Set(b.Load(p, 8*i))
			b.GotoIf(found.Get(), end)
		}
		b.Bind(end)
		return found.Get()
	})},
	{"live-at-once", shape(func(b *ir.Builder, p *ir.Value, n int64) *ir.Value {
		return total(b, loadVars(b, p, n))
	})},
	{"phis-of-one-loop", shape(func(b *ir.Builder, p *ir.Value, n int64) *ir.Value {
		vars := loadVars(b, p, n)
		b.Times(p, func(i *ir.Value) {
			for _, v := range vars {
				old := v.Get()
				v.Set(i)
				i = old
			}
		})
		return total(b, vars)
	})},
}

func shape(body func(b *ir.Builder, p *ir.Value, n int64) *ir.Value) func(int) *ir.Func {
	return func(n int) *ir.Func {
		b := ir.NewBuilder("large")
		b.Return(body(b, b.Param(0), int64(n)))
		return b.Func
	}
}

func loadVars(b *ir.Builder, p *ir.Value, n int64) (vars []ir.Var) {
	for i := range n {
		vars = append(vars, b.Var(b.Load(p, 8*i)))
	}
	return vars
}

func total(b *ir.Builder, vars []ir.Var) *ir.Value {
	sum := b.Const(0)
	for _, v := range vars {
		sum = b.Add(sum, v.Get())
	}
	return sum
}

// Benchmark times work on functions of several shapes and sizes, after any preparation.
// The time per value stays level across sizes if the work is linear.
func Benchmark(b *testing.B, prepare, work func(*ir.Func)) {
	for _, s := range shapes {
		for _, n := range []int{250, 1000, 4000, 16000} {
			b.Run(fmt.Sprintf("%s/%d", s.name, n), func(b *testing.B) {
				values := 0
				for b.Loop() {
					b.StopTimer()
					f := s.build(n)
					if values += f.NumValues(); prepare != nil {
						prepare(f)
					}
					b.StartTimer()
					work(f)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(values), "ns/value")
			})
		}
	}
}
