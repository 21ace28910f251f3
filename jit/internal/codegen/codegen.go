// Package codegen turns IR into amd64 code.
//
// All compiled functions pass arguments as System V does, keep the thread state
// in R13, and preserve no other register unless C calls them. RAX, RCX and X15
// are never allocated: each operation may use them for itself.
package codegen

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/amd64"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/regalloc"
)

const (
	rax    = amd64.RAX
	rcx    = amd64.RCX
	rdx    = amd64.RDX
	rsp    = amd64.RSP
	thread = amd64.R13
	xtmp   = amd64.X15
)

// Alignment is what the position of a function must be a multiple of.
const Alignment = 32

// A Target is what code is generated for.
type Target struct {
	*cpython.Layout
	machine regalloc.Machine
	exit    int64
	stubs   [2]stubs // for where no register holds a float, and where one does
}

func regs(list ...amd64.Reg) []regalloc.Reg {
	out := make([]regalloc.Reg, len(list))
	for i, r := range list {
		out[i] = regalloc.Reg(r)
	}
	return out
}

func vectorRegs(n amd64.Reg) (list []amd64.Reg) {
	for r := range n {
		list = append(list, amd64.X0+r)
	}
	return list
}

func calleeSaved() []amd64.Reg {
	return []amd64.Reg{amd64.RBX, amd64.RBP, amd64.R12, amd64.R14, amd64.R15, thread}
}

func callerSaved() []amd64.Reg {
	return []amd64.Reg{amd64.RSI, amd64.RDI, rdx, amd64.R8, amd64.R9, amd64.R10, amd64.R11}
}

func newMachine() regalloc.Machine {
	return regalloc.Machine{
		Allocatable: [3][]regalloc.Reg{
			ir.Word:  regs(slices.Concat(callerSaved(), calleeSaved()[:5])...),
			ir.Float: regs(vectorRegs(15)...),
		},
		// The prologue moves the fourth parameter out of RCX.
		Params: regs(amd64.RDI, amd64.RSI, rdx, amd64.R10, amd64.R8, amd64.R9),
		Arguments: [3][]regalloc.Reg{
			ir.Word:  regs(amd64.RDI, amd64.RSI, rdx, rcx, amd64.R8, amd64.R9),
			ir.Float: regs(vectorRegs(8)...),
		},
		Target: regalloc.Reg(amd64.R11),
		Spare:  [3]regalloc.Reg{ir.Word: regalloc.Reg(rax), ir.Float: regalloc.Reg(xtmp)},
	}
}

type generator struct {
	amd64.Assembler
	*Target
	f         *ir.Func
	steps     [][]regalloc.Step
	frameSize int64
	blocks    []amd64.Label
	next      *ir.Block // the block emitted after the current one
	outOfLine []func()
	constants constants
	sites     []site
}

// Generate returns the code of f for a position, and how much of it is instructions; tables follow.
func (t *Target) Generate(f *ir.Func, position int64) (code []byte, instructions int) {
	placed := regalloc.Allocate(f, &t.machine)
	defer placed.Release()
	g := &generator{Target: t, f: f, steps: placed.Blocks}
	g.Origin, g.Code = position, make([]byte, 0, 48*f.NumValues())
	g.frameSize = (f.Scratch+8*int64(placed.Slots))&^15 + 8
	if g.frameSize < f.Scratch+8*int64(placed.Slots) {
		g.frameSize += 16
	}
	for range g.steps {
		g.blocks = append(g.blocks, g.NewLabel())
	}
	g.prologue()
	g.body()
	for i := 0; i < len(g.outOfLine); i++ { //nolint:intrange // emitting one may add more
		g.outOfLine[i]()
	}
	instructions = len(g.Code)
	g.tables()
	return g.Finish(), instructions
}

func (g *generator) prologue() {
	if g.f.CalledFromC {
		for _, r := range calleeSaved() {
			g.Push(r)
		}
	}
	g.ArithImm(amd64.SUB, 8, rsp, g.frameSize)
	if slices.ContainsFunc(g.f.Blocks[0].Values, func(v *ir.Value) bool { return v.Op == ir.OpParam && v.Imm == 3 }) {
		g.Move(amd64.R10, rcx)
	}
}

func (g *generator) epilogue() {
	g.ArithImm(amd64.ADD, 8, rsp, g.frameSize)
	if g.f.CalledFromC {
		for _, r := range slices.Backward(calleeSaved()) {
			g.Pop(r)
		}
	}
	g.Return()
}

// body emits the warm blocks in order, then the cold ones, without those that only jump.
func (g *generator) body() {
	var order []*ir.Block
	placed := make([]bool, len(g.f.Blocks))
	for _, cold := range []bool{false, true} {
		for _, b := range g.f.Blocks {
			// What only one block leads to follows it.
			for b != nil && b.Cold == cold && !placed[b.Index] && g.destination(b) == b {
				order, placed[b.Index] = append(order, b), true
				b = g.follower(b)
			}
		}
	}
	for i, b := range order {
		if g.next = nil; i+1 < len(order) {
			g.next = order[i+1]
		}
		if b.LoopEnd() >= 0 && !b.Cold {
			g.Align(16)
		}
		g.Bind(g.blocks[b.Index])
		for i := range g.steps[b.Index] {
			g.step(&g.steps[b.Index][i])
		}
	}
}

func (g *generator) follower(b *ir.Block) *ir.Block {
	for _, s := range b.Succs {
		for len(s.Preds) == 1 && g.destination(s) != s {
			s = s.Succs[0]
		}
		if len(s.Preds) == 1 && s.Cold == b.Cold {
			return s
		}
	}
	return nil
}

// destination follows blocks that do nothing but jump.
func (g *generator) destination(b *ir.Block) *ir.Block {
	for b.Index > 0 && len(g.steps[b.Index]) == 1 && len(b.Succs) == 1 && b.LoopEnd() < 0 {
		b = b.Succs[0]
	}
	return b
}

func (g *generator) jump(to *ir.Block) {
	if to = g.destination(to); to != g.next {
		g.Jump(g.blocks[to.Index])
	}
}

// aside emits code after the function's body, to be entered at the returned label.
func (g *generator) aside(emit func()) amd64.Label {
	entry := g.NewLabel()
	g.outOfLine = append(g.outOfLine, func() {
		g.Bind(entry)
		emit()
	})
	return entry
}

// detour runs slow out of line if cc holds, and fast in line if not.
func (g *generator) detour(cc amd64.CC, slow, fast func()) {
	back := g.NewLabel()
	g.JumpIf(cc, g.aside(func() {
		slow()
		g.Jump(back)
	}))
	if fast != nil {
		fast()
	}
	g.Bind(back)
}
