//go:build linux && amd64

package codegen

import (
	"flag"
	"reflect"
	"slices"
	"testing"

	"github.com/pycparse/pycparse/jit/internal/amd64"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/ir/testdata/irtest"
)

var seeds = flag.Int("seeds", 600, "how many random functions to run")

func TestRandomFunctionsAgreeWithInterpreter(t *testing.T) {
	m := newTestMachine(t, 13)
	m.installCallees()
	runs, exited := 0, 0
	for seed := range *seeds {
		source := irtest.NewSource(seed)
		f, exits := source.Function(1+seed%120, m.base)
		var inputs [6][irtest.MaxWords]int64
		var want [len(inputs)]irtest.Outcome
		for i := range inputs {
			inputs[i] = source.Params()
			want[i] = irtest.Run(f, m.base, inputs[i])
			if runs++; want[i].Recipe != 0 {
				exited++
			}
		}
		for _, stage := range []string{"as built", "optimized"} {
			m.compile(f)
			for i, params := range inputs {
				if got := m.outcome(params, exits); !reflect.DeepEqual(got, want[i]) {
					t.Fatalf("seed %d, %s, on %d:\n got %x\nwant %x\n%s", seed, stage, params, got, want[i], f)
				}
			}
			optimize(f)
		}
	}
	if exited < runs/10 || exited > runs*2/3 {
		t.Errorf("%d of %d runs took an exit, which leaves one kind of ending little tested", exited, runs)
	}
}

func (m *machine) outcome(params [irtest.MaxWords]int64, exits []*ir.Exit) (o irtest.Outcome) {
	heap := m.memory[irtest.Heap:][:irtest.HeapSize]
	clear(heap)
	result := m.call(params[:]...)
	copy(o.Heap[:], heap)
	if o.Result = result; m.exited() {
		o.Result, o.Recipe = result-leaveResult, m.recipe()
		exit := exits[o.Recipe-1]
		o.Kept = m.kept(len(exit.Values))
		irtest.UnifyNaNs(exit, o.Kept)
	}
	return o
}

// installCallees writes the functions that irtest describes.
func (m *machine) installCallees() {
	m.assemble(irtest.Stop, func(a *amd64.Assembler) {
		const markSize = 7
		a.Pop(rcx)
		a.Store(8, cell(exitStack), rsp)
		a.Extend(4, true, rax, amd64.At(rcx, markSize-4))
		a.Lea(rax, amd64.Mem{Base: rcx, Index: rax, Scale: 1, Disp: markSize})
		a.Store(8, cell(exitTable), rax)
		a.MoveImm(rax, leaveResult)
		returnToGo(a)
	})
	for words := range irtest.MaxWords + 1 {
		for floats := range irtest.MaxFloats + 1 {
			m.assemble(irtest.Callee(words, floats), func(a *amd64.Assembler) { hashArguments(a, words, floats) })
		}
	}
}

func hashArguments(a *amd64.Assembler, words, floats int) {
	mix := func(r amd64.Reg) {
		a.MultiplyImm(rax, rax, irtest.Multiplier)
		a.Arith(amd64.ADD, rax, r)
	}
	a.MoveImm(rax, 0)
	for _, r := range []amd64.Reg{amd64.RDI, amd64.RSI, rdx, rcx, amd64.R8, amd64.R9}[:words] {
		mix(r)
	}
	a.MoveImm(rdx, 0)
	for _, r := range vectorRegs(amd64.Reg(floats)) {
		a.Move(rcx, r)
		a.Float(amd64.UCOMISD, r, r)
		a.MoveIf(amd64.Parity, rcx, rdx)
		mix(rcx)
	}
	addMisalignment(a)
	destroy(a, slices.DeleteFunc(slices.Concat(callerSaved(), calleeSaved()), func(r amd64.Reg) bool { return r == thread }))
	a.ToFloat(amd64.X0, rax)
	a.Return()
}

func TestFunctionCalledFromCKeepsRegisters(t *testing.T) {
	m := newTestMachine(t, 13)
	m.installCallees()
	b := ir.NewBuilder("callback")
	b.CalledFromC = true
	x := b.Param(0)
	b.Unary(ir.OpSetThread, ir.Void, x)
	b.Return(b.Add(b.Call(b.Region(irtest.Callee(1, 0)), x), b.Thread()))
	m.compile(b.Func)
	if got := m.call(21); got != 42 {
		t.Errorf("got %d, want 42", got)
	}
	for _, r := range calleeSaved() {
		if want := m.before(r); m.register(r) != want {
			t.Errorf("register %d is %#x, want %#x", r, m.register(r), want)
		}
	}
}

// before returns what the trampoline puts in a register that C expects kept.
func (m *machine) before(r amd64.Reg) int64 {
	if r == thread {
		return m.base + irtest.Heap
	}
	return int64(r)
}

func TestExitsAfterScratchOfAnySize(t *testing.T) {
	m := newTestMachine(t, 13)
	m.installCallees()
	for size := range int64(34) {
		b := ir.NewBuilder("scratch")
		x := b.Param(0)
		b.Write(ir.U8, ir.At(b.ScratchArea(size+1), size), x)
		b.Leave(&ir.Exit{Values: []*ir.Value{x, b.Call(b.Region(irtest.Callee(1, 0)), b.Const(5))}})
		m.compile(b.Func)
		if result := m.call(77); result != leaveResult || !slices.Equal(m.kept(2), []int64{77, 5}) {
			t.Errorf("with %d bytes: returned %#x and kept %d", size+1, result, m.kept(2))
		}
	}
}

func TestAddressPlusAnyConstant(t *testing.T) {
	m := newTestMachine(t, 13)
	for _, n := range []int64{8, -8, 1<<31 - 1, -1 << 31, 1 << 40} {
		b := ir.NewBuilder("address")
		b.Return(b.Plus(b.Region(64), n))
		m.compile(b.Func)
		if got := m.call() - m.base; got != 64+n {
			t.Errorf("region+64 plus %#x is region+%#x", n, got)
		}
	}
}
