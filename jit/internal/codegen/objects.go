package codegen

import (
	"math"

	"github.com/pycparse/pycparse/jit/internal/amd64"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/regalloc"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// object emits the operations that have a slow path in a stub.
func (g *generator) object(s *regalloc.Step) {
	x, dst, stubs := s.Args[0], reg(s.Dst), &g.stubs[0]
	if s.Floats {
		stubs = &g.stubs[1]
	}
	viaStub := func(stub int64) func() {
		return func() {
			g.load(rax, x)
			g.CallTo(stub)
		}
	}
	switch s.Value.Op {
	case ir.OpIncref:
		g.count(amd64.ADD, g.memory(x, rax))
	case ir.OpDecref:
		g.count(amd64.SUB, g.memory(x, rax))
		g.detour(amd64.Equal, viaStub(stubs.release), nil)
	case ir.OpDecrefQuiet:
		g.count(amd64.SUB, g.memory(x, rax))
		g.detour(amd64.Equal, func() {
			viaStub(stubs.releaseLeaf)()
			g.JumpIf(amd64.NotEqual, g.exitLabel(s))
		}, nil)
	case ir.OpBoxInt:
		g.boxInt(dst, x, stubs.boxInt)
	case ir.OpBoxFloat:
		takeCached(&g.Assembler, dst, region.FloatTop, stubs.refillFloats, g.aside)
		g.store(8, amd64.At(dst, cpython.FloatValue), x)
	case ir.OpUnboxInt:
		g.unboxInt(s, func() {
			viaStub(stubs.unboxInt)()
			g.JumpIf(amd64.NotEqual, g.exitLabel(s))
			g.Move(dst, rax)
		})
	case ir.OpCached:
		key, place := g.register(x, rax), s.Args[1].Value.Imm
		g.Arith(amd64.CMP, key, cell(place))
		g.detour(amd64.NotEqual, func() {
			g.store(8, cell(place+16), s.Args[3])
			g.load(rax, s.Args[2])
			g.Lea(rcx, cell(place))
			g.CallTo(s.Value.Imm)
		}, nil)
		g.Move(dst, cell(place+8))
	default:
		panic("codegen: unexpected " + s.Value.Op.String())
	}
}

// count adds or subtracts a reference. Without a branch: the comparison carries only for a mortal object.
func (g *generator) count(op amd64.Arith, object amd64.Mem) {
	if !g.Immortal() {
		g.ArithImm(op, 8, object, 1)
		return
	}
	g.ArithImm(amd64.CMP, 4, object, math.MinInt32)
	g.ArithImm([...]amd64.Arith{amd64.ADD: amd64.ADC, amd64.SUB: amd64.SBB}[op], 4, object, 0)
}

func (g *generator) boxInt(dst amd64.Reg, x regalloc.Loc, stub int64) {
	g.Lea(rcx, amd64.At(g.register(x, rax), -cpython.LeastSmall))
	g.ArithImm(amd64.CMP, 8, rcx, g.SmallInts-cpython.LeastSmall)
	g.detour(amd64.AboveOrEqual, func() {
		g.load(rax, x)
		g.CallTo(stub)
		g.Move(dst, rax)
	}, func() {
		g.MultiplyImm(dst, rcx, cpython.IntSize)
		g.Arith(amd64.ADD, dst, cell(region.SmallInts))
		if !g.Immortal() {
			g.count(amd64.ADD, amd64.At(dst, 0))
		}
	})
}

// unboxInt reads an int of one digit in line. Unless Imm says that negative ones
// are common, they take the slow path, which makes the fast one a plain load.
func (g *generator) unboxInt(s *regalloc.Step, slow func()) {
	dst, object := reg(s.Dst), g.register(s.Args[0], rax)
	size, digit := amd64.At(object, cpython.ObjectSize), amd64.At(object, cpython.IntDigits)
	if g.TaggedInts() && s.Value.Imm == 0 {
		const positiveOrZero = 0b1101
		g.TestImm(size, ^positiveOrZero)
		g.detour(amd64.NotEqual, slow, func() { g.Extend(4, false, dst, digit) })
		return
	}
	g.Move(rcx, size)
	if !g.TaggedInts() {
		g.ArithImm(amd64.ADD, 8, rcx, 1)
		g.ArithImm(amd64.CMP, 8, rcx, 3)
	} else {
		g.ArithImm(amd64.CMP, 8, rcx, 2<<3)
	}
	g.detour(amd64.AboveOrEqual, slow, func() {
		g.Extend(4, false, dst, digit)
		if g.TaggedInts() {
			g.ArithImm(amd64.AND, 4, rcx, 3)
			g.Unary(amd64.NEG, dst)
		}
		g.ArithImm(amd64.SUB, 8, rcx, 1)
		g.Multiply(dst, rcx)
	})
}

// takeCached pops a dead object, with its type and a count of one, off a cache.
func takeCached(a *amd64.Assembler, dst amd64.Reg, top, refill int64, aside func(func()) amd64.Label) {
	retry := a.NewLabel()
	a.Bind(retry)
	a.Move(dst, cell(top))
	a.Move(dst, amd64.At(dst, 0))
	a.Test(dst, dst)
	a.JumpIf(amd64.Equal, aside(func() {
		a.CallTo(refill)
		a.Jump(retry)
	}))
	a.ArithImm(amd64.SUB, 8, cell(top), 8)
}
