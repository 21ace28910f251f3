//go:build linux && amd64

package codegen

import (
	"encoding/binary"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/pycparse/pycparse/jit/internal/amd64"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/ir/testdata/irtest"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// What the tests put in the region, besides the world of irtest.
const (
	trampolineAt = 0
	leaveAt      = 1 << 10
	fakesAt      = 128 << 10
	stubsAt      = 192 << 10
	functionAt   = 256 << 10
	codeEnd      = 1 << 20

	stackTop  = region.Cells
	goStack   = stackTop + 8
	exitStack = goStack + 8
	exitTable = exitStack + 8
	paramsAt  = exitTable + 8
	// registersAt receives the general registers as the function left them.
	registersAt = paramsAt + 8*irtest.MaxWords
	testData    = registersAt + 8*16

	leaveResult = 0x1eaf
	garbage     = 0x5a5a5a5a5a5a5a00
)

// A machine runs generated code in a region of its own.
type machine struct {
	*Target
	t      *testing.T
	memory []byte
	base   int64
}

func newTestMachine(t *testing.T, minor int) *machine {
	memory, err := unix.Mmap(-1, 0, region.Size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(memory) })
	m := &machine{t: t, memory: memory, base: int64(uintptr(unsafe.Pointer(&memory[0])))}
	var stubs []byte
	m.Target, stubs = NewTarget(cpython.For(minor), stubsAt, Routines{Leave: leaveAt})
	m.install(stubsAt, stubs)
	m.assemble(trampolineAt, trampoline)
	m.assemble(leaveAt, func(a *amd64.Assembler) {
		a.Store(8, cell(exitStack), amd64.RDI)
		a.Store(8, cell(exitTable), amd64.RSI)
		a.MoveImm(rax, leaveResult)
		addMisalignment(a)
		destroy(a, callerSaved())
		a.Return()
	})
	return m
}

// install copies code into the region, which is never writable and executable at once.
func (m *machine) install(position int64, code []byte) {
	protect := func(access int) {
		if err := unix.Mprotect(m.memory[:codeEnd], unix.PROT_READ|access); err != nil {
			m.t.Fatal(err)
		}
	}
	protect(unix.PROT_WRITE)
	copy(m.memory[position:codeEnd][:len(code)], code)
	protect(unix.PROT_EXEC)
}

func (m *machine) assemble(position int64, emit func(*amd64.Assembler)) {
	a := &amd64.Assembler{Origin: position}
	emit(a)
	m.install(position, a.Finish())
}

func (m *machine) compile(f *ir.Func) {
	m.t.Helper()
	if err := f.Verify(); err != nil {
		m.t.Fatalf("%v\n%s", err, f)
	}
	code, _ := m.Generate(f, functionAt)
	m.install(functionAt, code)
}

// trampoline is a Go func() int64 that calls the compiled function on a stack in the region.
func trampoline(a *amd64.Assembler) {
	a.Push(amd64.RBP)
	a.Push(amd64.R14)
	a.Store(8, cell(goStack), rsp)
	a.Lea(rsp, cell(stackTop))
	for _, r := range calleeSaved() {
		a.MoveImm(r, int64(r))
	}
	a.Lea(thread, cell(irtest.Heap))
	for i, r := range newMachine().Arguments[ir.Word] {
		a.Move(amd64.Reg(r), cell(paramsAt+8*int64(i)))
	}
	a.CallTo(functionAt)
	for r := range amd64.X0 {
		a.Store(8, cell(registersAt+8*int64(r)), r)
	}
	returnToGo(a)
}

// returnToGo restores what Go expects: its stack, its frame pointer, the goroutine in R14 and zero in X15.
func returnToGo(a *amd64.Assembler) {
	a.Move(rsp, cell(goStack))
	a.Pop(amd64.R14)
	a.Pop(amd64.RBP)
	a.Float(amd64.XORPS, amd64.X15, amd64.X15)
	a.Return()
}

// destroy overwrites some general registers, RCX and all vector registers.
func destroy(a *amd64.Assembler, registers []amd64.Reg) {
	for _, r := range slices.Concat(registers, []amd64.Reg{rcx}) {
		a.MoveImm(r, garbage+int64(r))
	}
	for _, r := range vectorRegs(16) {
		a.Move(r, rcx)
	}
}

// addMisalignment spoils the result in RAX if the caller did not align the stack as C requires.
func addMisalignment(a *amd64.Assembler) {
	a.Lea(rcx, amd64.At(rsp, 8))
	a.ArithImm(amd64.AND, 8, rcx, 15)
	a.Arith(amd64.ADD, rax, rcx)
}

// call runs the compiled function.
func (m *machine) call(params ...int64) int64 {
	for i, p := range params {
		m.setWord(paramsAt+8*int64(i), p)
	}
	m.setWord(exitTable, 0)
	// A func value points to a word that holds the address of its code.
	closure := &struct{ code *byte }{&m.memory[trampolineAt]}
	return (*(*func() int64)(unsafe.Pointer(&closure)))()
}

func (m *machine) word(position int64) int64 {
	return int64(binary.LittleEndian.Uint64(m.memory[position:]))
}

func (m *machine) setWord(position, x int64) {
	binary.LittleEndian.PutUint64(m.memory[position:], uint64(x))
}

func (m *machine) field(position int64) int64 { return int64(int32(m.word(position))) }

func (m *machine) register(r amd64.Reg) int64 { return m.word(registersAt + 8*int64(r)) }

func (m *machine) exited() bool { return m.word(exitTable) != 0 }

// recipe returns the first word of the recipe of the exit taken.
func (m *machine) recipe() uint32 {
	return uint32(m.field(m.field(m.word(exitTable) - m.base + SiteRecipe)))
}

// kept finds the values of the exit taken. Nothing has used the stack since.
func (m *machine) kept(count int) []int64 {
	values := make([]int64, count)
	for i := range values {
		location := m.field(m.word(exitTable) - m.base + SiteLocations + 4*int64(i))
		if location&ConstantLocation != 0 {
			values[i] = m.word(location - ConstantLocation)
		} else {
			values[i] = m.word(m.word(exitStack) - m.base + location)
		}
	}
	return values
}
