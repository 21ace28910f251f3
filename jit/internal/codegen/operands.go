package codegen

import (
	"github.com/pycparse/pycparse/jit/internal/amd64"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/regalloc"
)

func reg(l regalloc.Loc) amd64.Reg { return amd64.Reg(l.Reg) }

// cell returns the memory at a position in the region.
func cell(position int64) amd64.Mem { return amd64.At(amd64.RIP, position) }

func (g *generator) slot(l regalloc.Loc) amd64.Mem { return amd64.At(rsp, g.f.Scratch+8*int64(l.Slot)) }

// immediate returns l as a constant, if an instruction can hold it.
func immediate(l regalloc.Loc) (int64, bool) {
	v := l.Value
	return v.Imm, v.Op == ir.OpConst && v.Type == ir.Word && amd64.FitsInt32(v.Imm) && l.Kind == regalloc.Floating
}

// load copies a value into a register. It leaves the flags alone.
func (g *generator) load(dst amd64.Reg, l regalloc.Loc) {
	switch v := l.Value; {
	case l.Kind == regalloc.InReg:
		g.Move(dst, reg(l))
	case l.Kind == regalloc.InSlot:
		g.Move(dst, g.slot(l))
	case v.Op == ir.OpThread:
		g.Move(dst, thread)
	case v.Op != ir.OpConst:
		g.Lea(dst, g.memory(l, dst))
	case dst.IsVector():
		g.Move(dst, g.constant(v.Imm))
	default:
		g.MoveImm(dst, v.Imm)
	}
}

// register returns the register that holds a value, loading it into spare if none does.
func (g *generator) register(l regalloc.Loc, spare amd64.Reg) amd64.Reg {
	switch {
	case l.Kind == regalloc.InReg:
		return reg(l)
	case l.Value.Op == ir.OpThread:
		return thread
	}
	g.load(spare, l)
	return spare
}

// source is register, except that a float constant stays in memory.
func (g *generator) source(l regalloc.Loc, spare amd64.Reg) amd64.Operand {
	if l.Kind == regalloc.Floating && l.Value.Type == ir.Float {
		return g.constant(l.Value.Imm)
	}
	return g.register(l, spare)
}

// memory returns the memory that a value points to.
func (g *generator) memory(l regalloc.Loc, spare amd64.Reg) amd64.Mem {
	switch v := l.Value; v.Op {
	case ir.OpRegion:
		return cell(v.Imm)
	case ir.OpScratch, ir.OpStack:
		return amd64.At(rsp, v.Imm)
	}
	return amd64.At(g.register(l, spare), 0)
}

// address returns the memory that a load or store names. It may use RAX and RCX, but leaves RCX free.
func (g *generator) address(v *ir.Value, args []regalloc.Loc) amd64.Mem {
	m := g.memory(args[0], rax)
	if len(args) == 1 {
		m.Disp += int32(v.Imm)
		return m
	}
	if m.Base == amd64.RIP {
		g.Lea(rax, m)
		m = amd64.At(rax, 0)
	}
	m.Index, m.Scale, m.Disp = g.register(args[1], rcx), v.Scale, m.Disp+int32(v.Imm)
	if m.Index == rcx {
		g.Lea(rax, m)
		return amd64.At(rax, 0)
	}
	return m
}

func (g *generator) store(size amd64.Size, to amd64.Mem, from regalloc.Loc) {
	if n, ok := immediate(from); ok {
		g.StoreImm(size, to, n)
	} else {
		g.Store(size, to, g.register(from, rcx))
	}
}

func (g *generator) move(to, from regalloc.Loc) {
	if to.Kind == regalloc.InSlot {
		g.store(8, g.slot(to), from)
	} else {
		g.load(reg(to), from)
	}
}

func sizeOf(w ir.Width) (size amd64.Size, signed bool) {
	return [...]amd64.Size{ir.W64: 8, ir.U32: 4, ir.S32: 4, ir.U16: 2, ir.S16: 2, ir.U8: 1, ir.S8: 1, ir.F64: 8}[w],
		w == ir.S32 || w == ir.S16 || w == ir.S8
}
