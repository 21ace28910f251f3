package amd64

import (
	"slices"
	"testing"

	"golang.org/x/arch/x86/x86asm"
)

const origin = 0x1234

// A checker compares each instruction that its assembler emits with what a decoder makes of it.
type checker struct {
	Assembler
	t *testing.T
}

func newChecker(t *testing.T) *checker { return &checker{Assembler{Origin: origin}, t} }

// sized is an operand of a width; a width of zero is not checked.
type sized struct {
	Operand
	size Size
}

// imm is an immediate of which the low size bytes count.
type imm struct {
	n    int64
	size Size
}

// target is the position that a jump or call reaches.
type target int64

func whole(x Operand) sized { return sized{x, 8} }

// is checks and discards the one instruction emitted since the last check.
func (c *checker) is(op x86asm.Op, want ...any) {
	code := c.Finish()
	inst, err := x86asm.Decode(code, 64)
	ok := err == nil && inst.Len == len(code) && inst.Op == op && inst.Args[len(want)] == nil
	for i, w := range want {
		ok = ok && matches(inst, inst.Args[i], w)
	}
	if !ok {
		c.t.Helper()
		c.t.Fatalf("% x is %v (%v), want %v %+v", code, inst, err, op, slices.Clone(want))
	}
	c.Code = code[:0]
}

func matches(inst x86asm.Inst, got x86asm.Arg, want any) bool {
	end := origin + int64(inst.Len)
	switch want := want.(type) {
	case target:
		return got == x86asm.Rel(int64(want)-end)
	case imm:
		n, ok := got.(x86asm.Imm)
		return ok && (int64(n)^want.n)<<(64-8*want.size) == 0
	case sized:
		if r, ok := want.Operand.(Reg); ok {
			return got == decoded(r, want.size)
		}
		m, ok := got.(x86asm.Mem)
		return ok && (want.size == 0 || inst.MemBytes == int(want.size)) && sameAddress(m, want.Operand.(Mem), end)
	}
	return false
}

func sameAddress(got x86asm.Mem, want Mem, end int64) bool {
	switch disp := int32(got.Disp); {
	case want.Base == RIP:
		return got.Base == x86asm.RIP && got.Index == 0 && disp == want.Disp-int32(end)
	case got.Base != decoded(want.Base, 8) || disp != want.Disp:
		return false
	case want.Scale == 0:
		return got.Index == 0
	}
	return got.Index == decoded(want.Index, 8) && got.Scale == want.Scale
}

func decoded(r Reg, size Size) x86asm.Reg {
	switch {
	case r.IsVector():
		return x86asm.X0 + x86asm.Reg(r-X0)
	case size == 1 && r >= RSP:
		return x86asm.SPB + x86asm.Reg(r-RSP)
	}
	return [...]x86asm.Reg{1: x86asm.AL, 2: x86asm.AX, 4: x86asm.EAX, 8: x86asm.RAX}[size] + x86asm.Reg(r)
}

func registers(first Reg) (list []Reg) {
	for r := range Reg(16) {
		list = append(list, first+r)
	}
	return list
}

// memories returns each base with each kind of displacement, and with each index.
func memories() []Mem {
	list := []Mem{At(RIP, 0), At(RIP, 1<<30)}
	disps := []int32{0, 127, -128, 128, -129, 1<<31 - 1, -1 << 31}
	for _, base := range registers(RAX) {
		for _, disp := range disps {
			list = append(list, At(base, int64(disp)))
		}
		for i, index := range slices.Delete(registers(RAX), int(RSP), int(RSP)+1) {
			list = append(list, Mem{Base: base, Index: index, Scale: 1 << ((i + int(base)) % 4), Disp: disps[i%len(disps)]})
		}
	}
	return list
}

// operands returns the registers of one class, and all memories.
func operands(first Reg) (list []Operand) {
	for _, r := range registers(first) {
		list = append(list, r)
	}
	for _, m := range memories() {
		list = append(list, m)
	}
	return list
}

func pairs(dsts, srcs Reg, check func(dst Reg, src Operand)) {
	for _, src := range operands(srcs) {
		for _, dst := range registers(dsts) {
			check(dst, src)
		}
	}
}

// limits returns the numbers on both sides of each limit of an encoding.
func limits() []int64 {
	list := []int64{0, 1, -1}
	for _, bit := range []int{7, 8, 15, 16, 31, 32, 63} {
		list = append(list, 1<<bit-1, 1<<bit, -1<<bit, -1<<bit-1)
	}
	return list
}

func immediates() []int64 {
	return slices.DeleteFunc(limits(), func(n int64) bool { return int64(int32(n)) != n })
}

func TestMove(t *testing.T) {
	c := newChecker(t)
	for _, test := range []struct {
		dsts, srcs          Reg
		fromReg, fromMemory x86asm.Op
	}{
		{RAX, RAX, x86asm.MOV, x86asm.MOV}, {RAX, X0, x86asm.MOVQ, x86asm.MOV},
		{X0, RAX, x86asm.MOVQ, x86asm.MOVSD_XMM}, {X0, X0, x86asm.MOVAPS, x86asm.MOVSD_XMM},
	} {
		pairs(test.dsts, test.srcs, func(dst Reg, src Operand) {
			c.Move(dst, src)
			switch r, direct := src.(Reg); {
			case !direct:
				c.is(test.fromMemory, whole(dst), whole(src))
			case r != dst:
				c.is(test.fromReg, whole(dst), whole(src))
			case len(c.Code) > 0:
				t.Fatalf("moving register %d to itself emits % x", dst, c.Code)
			}
		})
	}
}

func TestMoveImm(t *testing.T) {
	c := newChecker(t)
	for _, dst := range registers(RAX) {
		for _, n := range limits() {
			size := Size(8)
			if n>>32 == 0 {
				size = 4
			}
			c.MoveImm(dst, n)
			c.is(x86asm.MOV, sized{dst, size}, imm{n, size})
		}
	}
}

func TestExtend(t *testing.T) {
	c := newChecker(t)
	for _, test := range []struct {
		from, to Size
		signed   bool
		op       x86asm.Op
	}{
		{1, 8, false, x86asm.MOVZX}, {2, 8, false, x86asm.MOVZX}, {4, 4, false, x86asm.MOV}, {8, 8, false, x86asm.MOV},
		{1, 8, true, x86asm.MOVSX}, {2, 8, true, x86asm.MOVSX}, {4, 8, true, x86asm.MOVSXD}, {8, 8, true, x86asm.MOV},
	} {
		pairs(RAX, RAX, func(dst Reg, src Operand) {
			c.Extend(test.from, test.signed, dst, src)
			c.is(test.op, sized{dst, test.to}, sized{src, test.from})
		})
	}
}

func TestMemoryOnly(t *testing.T) {
	c := newChecker(t)
	for _, m := range memories() {
		for _, r := range registers(RAX) {
			c.Lea(r, m)
			c.is(x86asm.LEA, whole(r), sized{m, 0})
			c.Store(8, m, X0+r)
			c.is(x86asm.MOVSD_XMM, whole(m), whole(X0+r))
		}
		for _, size := range []Size{1, 2, 4, 8} {
			for _, r := range registers(RAX) {
				c.Store(size, m, r)
				c.is(x86asm.MOV, sized{m, size}, sized{r, size})
			}
			for _, n := range immediates() {
				c.StoreImm(size, m, n)
				c.is(x86asm.MOV, sized{m, size}, imm{n, size})
			}
		}
	}
}

func TestArith(t *testing.T) {
	c := newChecker(t)
	for op, want := range map[Arith]x86asm.Op{
		ADD: x86asm.ADD, OR: x86asm.OR, ADC: x86asm.ADC, SBB: x86asm.SBB, AND: x86asm.AND, SUB: x86asm.SUB, XOR: x86asm.XOR, CMP: x86asm.CMP,
	} {
		pairs(RAX, RAX, func(dst Reg, src Operand) {
			c.Arith(op, dst, src)
			c.is(want, whole(dst), whole(src))
		})
		for _, dst := range operands(RAX) {
			for _, n := range immediates() {
				for _, size := range []Size{4, 8} {
					c.ArithImm(op, size, dst, n)
					c.is(want, sized{dst, size}, imm{n, size})
				}
			}
		}
	}
}

func TestMultiplyAndTest(t *testing.T) {
	c, numbers := newChecker(t), immediates()
	pairs(RAX, RAX, func(x Reg, y Operand) {
		n := numbers[0]
		numbers = append(numbers[1:], n)
		c.Multiply(x, y)
		c.is(x86asm.IMUL, whole(x), whole(y))
		c.MultiplyImm(x, y, n)
		c.is(x86asm.IMUL, whole(x), whole(y), imm{n, 8})
		c.Test(x, y)
		c.is(x86asm.TEST, whole(y), whole(x))
		c.TestImm(y, n)
		c.is(x86asm.TEST, whole(y), imm{n, 8})
	})
}

func TestOneOperand(t *testing.T) {
	c := newChecker(t)
	for _, x := range operands(RAX) {
		for op, want := range map[Unary]x86asm.Op{NEG: x86asm.NEG, MUL: x86asm.MUL, DIV: x86asm.DIV, IDIV: x86asm.IDIV} {
			c.Unary(op, x)
			c.is(want, whole(x))
		}
		c.Call(x)
		c.is(x86asm.CALL, whole(x))
	}
	for _, r := range registers(RAX) {
		c.Push(r)
		c.is(x86asm.PUSH, whole(r))
		c.Pop(r)
		c.is(x86asm.POP, whole(r))
	}
}

func TestShift(t *testing.T) {
	c := newChecker(t)
	for op, want := range map[Shift]x86asm.Op{SHL: x86asm.SHL, SHR: x86asm.SHR, SAR: x86asm.SAR} {
		for _, r := range registers(RAX) {
			c.Shift(op, r)
			c.is(want, whole(r), sized{RCX, 1})
			for _, n := range []int64{0, 1, 63, 64, -1} {
				c.ShiftImm(op, r, n)
				c.is(want, whole(r), imm{n & 63, 1})
			}
		}
	}
}

func TestConditions(t *testing.T) {
	c := newChecker(t)
	check := func(cc CC, ops [3]x86asm.Op) {
		here := c.NewLabel()
		c.Bind(here)
		c.JumpIf(cc, here)
		c.is(ops[0], target(origin))
		for _, r := range registers(RAX) {
			c.Set(cc, r)
			c.is(ops[1], sized{r, 1})
		}
		pairs(RAX, RAX, func(dst Reg, src Operand) {
			c.MoveIf(cc, dst, src)
			c.is(ops[2], whole(dst), whole(src))
		})
	}
	for _, test := range []struct {
		yes, no     CC
		ifYes, ifNo [3]x86asm.Op
	}{
		{Overflow, NoOverflow, [3]x86asm.Op{x86asm.JO, x86asm.SETO, x86asm.CMOVO}, [3]x86asm.Op{x86asm.JNO, x86asm.SETNO, x86asm.CMOVNO}},
		{Below, AboveOrEqual, [3]x86asm.Op{x86asm.JB, x86asm.SETB, x86asm.CMOVB}, [3]x86asm.Op{x86asm.JAE, x86asm.SETAE, x86asm.CMOVAE}},
		{Equal, NotEqual, [3]x86asm.Op{x86asm.JE, x86asm.SETE, x86asm.CMOVE}, [3]x86asm.Op{x86asm.JNE, x86asm.SETNE, x86asm.CMOVNE}},
		{BelowOrEqual, Above, [3]x86asm.Op{x86asm.JBE, x86asm.SETBE, x86asm.CMOVBE}, [3]x86asm.Op{x86asm.JA, x86asm.SETA, x86asm.CMOVA}},
		{Sign, NoSign, [3]x86asm.Op{x86asm.JS, x86asm.SETS, x86asm.CMOVS}, [3]x86asm.Op{x86asm.JNS, x86asm.SETNS, x86asm.CMOVNS}},
		{Parity, NoParity, [3]x86asm.Op{x86asm.JP, x86asm.SETP, x86asm.CMOVP}, [3]x86asm.Op{x86asm.JNP, x86asm.SETNP, x86asm.CMOVNP}},
		{Less, GreaterOrEqual, [3]x86asm.Op{x86asm.JL, x86asm.SETL, x86asm.CMOVL}, [3]x86asm.Op{x86asm.JGE, x86asm.SETGE, x86asm.CMOVGE}},
		{LessOrEqual, Greater, [3]x86asm.Op{x86asm.JLE, x86asm.SETLE, x86asm.CMOVLE}, [3]x86asm.Op{x86asm.JG, x86asm.SETG, x86asm.CMOVG}},
	} {
		check(test.yes, test.ifYes)
		check(test.no, test.ifNo)
		if test.yes.Not() != test.no || test.no.Not() != test.yes {
			t.Errorf("conditions %d and %d are not each other's negation", test.yes, test.no)
		}
	}
}

func TestFloat(t *testing.T) {
	c := newChecker(t)
	for op, want := range map[SSE]x86asm.Op{
		MOVSD: x86asm.MOVSD_XMM, MOVAPS: x86asm.MOVAPS, SQRTSD: x86asm.SQRTSD, XORPS: x86asm.XORPS, UCOMISD: x86asm.UCOMISD,
		ADDSD: x86asm.ADDSD, MULSD: x86asm.MULSD, SUBSD: x86asm.SUBSD, DIVSD: x86asm.DIVSD,
	} {
		pairs(X0, X0, func(dst Reg, src Operand) {
			c.Float(op, dst, src)
			c.is(want, whole(dst), sized{src, 0})
		})
	}
	pairs(X0, RAX, func(dst Reg, src Operand) {
		c.ToFloat(dst, src)
		c.is(x86asm.CVTSI2SD, whole(dst), whole(src))
	})
	pairs(RAX, X0, func(dst Reg, src Operand) {
		c.Truncate(dst, src)
		c.is(x86asm.CVTTSD2SI, whole(dst), whole(src))
	})
}

func TestPositions(t *testing.T) {
	c := newChecker(t)
	for _, position := range []int64{0, origin, origin + 5, 1 << 30} {
		c.JumpTo(position)
		c.is(x86asm.JMP, target(position))
		c.CallTo(position)
		c.is(x86asm.CALL, target(position))
	}
}
