package codegen

import (
	"testing"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/ir/testdata/irtest"
	"github.com/pycparse/pycparse/jit/internal/passes"
)

func optimize(f *ir.Func) {
	for _, pass := range passes.All {
		pass.Run(f)
	}
}

// BenchmarkGenerate includes register allocation.
func BenchmarkGenerate(b *testing.B) {
	target, _ := NewTarget(cpython.For(13), 0, Routines{})
	irtest.Benchmark(b, optimize, func(f *ir.Func) { target.Generate(f, 1<<16) })
}
