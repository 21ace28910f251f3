package codegen

import (
	"github.com/pycparse/pycparse/jit/internal/amd64"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/regalloc"
)

func (g *generator) step(s *regalloc.Step) {
	v, dst := s.Value, reg(s.Dst)
	if v == nil {
		g.move(s.Dst, s.Args[0])
		return
	}
	switch v.Op {
	case ir.OpParam:
	case ir.OpSetThread:
		g.load(thread, s.Args[0])
	case ir.OpAddChecked, ir.OpSubChecked, ir.OpMulChecked:
		g.arithmetic(v.Op-ir.OpAddChecked+ir.OpAdd, s)
		g.JumpIf(amd64.Overflow, g.exitLabel(s))
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor:
		g.arithmetic(v.Op, s)
	case ir.OpDiv, ir.OpRem, ir.OpMulHigh:
		g.doubleWidth(s)
	case ir.OpDivWide, ir.OpRemWide:
		g.divideWide(s)
	case ir.OpShl, ir.OpShr, ir.OpSar:
		g.shift(s)
	case ir.OpExtend, ir.OpSqrt, ir.OpToFloat, ir.OpTruncate, ir.OpBits:
		g.convert(v, dst, s.Args[0])
	case ir.OpCompare:
		g.Set(g.compare(s), rax)
		g.Extend(1, false, dst, rax)
	case ir.OpSelect:
		cc := g.compare(s)
		g.load(rax, s.Args[3])
		g.MoveIf(cc, rax, g.register(s.Args[2], rcx))
		g.Move(dst, rax)
	case ir.OpGuard:
		g.JumpIf(g.compare(s).Not(), g.exitLabel(s))
	case ir.OpLoad:
		if size, signed := sizeOf(v.Width); size == 8 {
			g.Move(dst, g.address(v, s.Args))
		} else {
			g.Extend(size, signed, dst, g.address(v, s.Args))
		}
	case ir.OpStore:
		size, _ := sizeOf(v.Width)
		g.store(size, g.address(v, s.Args[1:]), s.Args[0])
	case ir.OpCall:
		g.call(s)
	case ir.OpJump:
		g.jump(v.Block.Succs[0])
	case ir.OpBranch:
		g.branch(g.compare(s), v.Block.Succs[0], v.Block.Succs[1])
	case ir.OpReturn:
		g.load(rax, s.Args[0])
		g.epilogue()
	case ir.OpExit:
		g.leave(g.site(s))
	default:
		g.object(s)
	}
}

func (g *generator) branch(cc amd64.CC, yes, no *ir.Block) {
	if g.destination(yes) == g.next {
		cc, yes, no = cc.Not(), no, yes
	}
	g.JumpIf(cc, g.blocks[g.destination(yes).Index])
	g.jump(no)
}

func (g *generator) call(s *regalloc.Step) {
	if target := s.Args[0]; target.Value.Op == ir.OpRegion {
		g.CallTo(target.Value.Imm)
	} else {
		g.Call(g.register(target, amd64.R11))
	}
	if s.Value.Exit != nil {
		g.Mark(g.site(s))
	}
	if s.Value.Type == ir.Float {
		g.Move(reg(s.Dst), amd64.X0)
	} else {
		g.Move(reg(s.Dst), rax)
	}
}

// twoAddress prepares dst = x op y on a machine that overwrites x. It returns
// the register to compute in, which holds x, and y.
func (g *generator) twoAddress(s *regalloc.Step, spare amd64.Reg) (amd64.Reg, regalloc.Loc) {
	work, x, y := reg(s.Dst), s.Args[0], s.Args[1]
	if y.Kind == regalloc.InReg && reg(y) == work {
		if s.Value.Op.Commutative() {
			x, y = y, x
		} else {
			work = spare
		}
	}
	g.load(work, x)
	return work, y
}

func (g *generator) arithmetic(op ir.Op, s *regalloc.Step) {
	dst := reg(s.Dst)
	if dst.IsVector() {
		work, y := g.twoAddress(s, xtmp)
		sse := [...]amd64.SSE{ir.OpAdd: amd64.ADDSD, ir.OpSub: amd64.SUBSD, ir.OpMul: amd64.MULSD, ir.OpDiv: amd64.DIVSD}
		g.Float(sse[op], work, g.source(y, rcx))
		g.Move(dst, work)
		return
	}
	n, isImmediate := immediate(s.Args[1])
	switch {
	case isImmediate && op == ir.OpMul:
		g.MultiplyImm(dst, g.register(s.Args[0], rax), n)
		return
	case isImmediate && s.Value.Op == ir.OpAdd:
		g.Lea(dst, amd64.At(g.register(s.Args[0], rax), n))
		return
	}
	work, y := g.twoAddress(s, rax)
	arith := [...]amd64.Arith{ir.OpAdd: amd64.ADD, ir.OpSub: amd64.SUB, ir.OpAnd: amd64.AND, ir.OpOr: amd64.OR, ir.OpXor: amd64.XOR}
	switch {
	case op == ir.OpMul:
		g.Multiply(work, g.register(y, rcx))
	case isImmediate:
		g.ArithImm(arith[op], 8, work, n)
	default:
		g.Arith(arith[op], work, g.register(y, rcx))
	}
	g.Move(dst, work)
}

// doubleWidth emits the operations that the machine does in RDX:RAX.
func (g *generator) doubleWidth(s *regalloc.Step) {
	op, dst := s.Value.Op, reg(s.Dst)
	if dst.IsVector() {
		g.arithmetic(op, s)
		return
	}
	g.load(rax, s.Args[0])
	g.load(rcx, s.Args[1])
	if dst != rdx {
		g.Move(dst, rdx) // dst is free until the end, so it can keep RDX
	}
	if op == ir.OpMulHigh {
		g.Unary(amd64.MUL, rcx)
	} else {
		g.SpreadSign()
		g.Unary(amd64.IDIV, rcx)
	}
	if op != ir.OpDiv {
		g.Move(rax, rdx)
	}
	g.Move(rdx, dst)
	g.Move(dst, rax)
}

func (g *generator) divideWide(s *regalloc.Step) {
	g.load(rax, s.Args[1])
	g.load(rcx, s.Args[2])
	g.Move(xtmp, rdx)
	g.load(rdx, s.Args[0])
	if g.Unary(amd64.DIV, rcx); s.Value.Op == ir.OpRemWide {
		g.Move(rax, rdx)
	}
	g.Move(rdx, xtmp)
	g.Move(reg(s.Dst), rax)
}

func (g *generator) shift(s *regalloc.Step) {
	op := [...]amd64.Shift{ir.OpShl: amd64.SHL, ir.OpShr: amd64.SHR, ir.OpSar: amd64.SAR}[s.Value.Op]
	if n, ok := immediate(s.Args[1]); ok {
		g.load(reg(s.Dst), s.Args[0])
		g.ShiftImm(op, reg(s.Dst), n)
		return
	}
	g.load(rcx, s.Args[1])
	g.load(reg(s.Dst), s.Args[0])
	g.Shift(op, reg(s.Dst))
}

func (g *generator) convert(v *ir.Value, dst amd64.Reg, x regalloc.Loc) {
	switch v.Op {
	case ir.OpExtend:
		size, signed := sizeOf(v.Width)
		g.Extend(size, signed, dst, g.register(x, rax))
	case ir.OpSqrt:
		g.load(dst, x)
		g.Float(amd64.SQRTSD, dst, dst)
	case ir.OpToFloat:
		g.Float(amd64.XORPS, dst, dst) // the conversion would wait for the old contents
		g.ToFloat(dst, g.register(x, rax))
	case ir.OpTruncate:
		g.Truncate(dst, g.source(x, xtmp))
	default:
		g.load(dst, x)
	}
}

// compare sets the flags from an operation's first two arguments and returns the code for its relation.
func (g *generator) compare(s *regalloc.Step) amd64.CC {
	c, x, y := s.Value.Cond, s.Args[0], s.Args[1]
	negated := amd64.CC(c & 1)
	if c &^= 1; x.Value.Type == ir.Float {
		return g.compareFloats(c, x, y) ^ negated
	}
	left := g.register(x, rax)
	n, isImmediate := immediate(y)
	switch {
	case c == ir.Disjoint && isImmediate:
		g.TestImm(left, n)
	case c == ir.Disjoint:
		g.Test(left, g.register(y, rcx))
	case isImmediate && n == 0:
		g.Test(left, left)
	case isImmediate:
		g.ArithImm(amd64.CMP, 8, left, n)
	default:
		g.Arith(amd64.CMP, left, g.register(y, rcx))
	}
	codes := [...]amd64.CC{ir.Eq: amd64.Equal, ir.Lt: amd64.Less, ir.Le: amd64.LessOrEqual, ir.Below: amd64.Below, ir.Disjoint: amd64.Equal}
	return codes[c] ^ negated
}

// compareFloats asks whether y is above x, since NaN reads as below.
func (g *generator) compareFloats(c ir.Cond, x, y regalloc.Loc) amd64.CC {
	g.Float(amd64.UCOMISD, g.register(y, xtmp), g.source(x, xtmp))
	switch c {
	case ir.Lt:
		return amd64.Above
	case ir.Le:
		return amd64.AboveOrEqual
	}
	// NaN also reads as equal; RSP is never zero.
	g.detour(amd64.Parity, func() { g.Test(rsp, rsp) }, nil)
	return amd64.Equal
}
