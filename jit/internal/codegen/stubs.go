package codegen

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/amd64"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// stubs holds the positions of the slow paths that all code shares. A stub takes
// its arguments in RAX and RCX, answers in RAX or the zero flag, and keeps
// every other register: that is what the IR cannot express.
type stubs struct {
	release      int64 // frees an object whose count has reached zero
	releaseLeaf  int64 // the same, or sets the count to one and clears ZF if that could run code
	refillFloats int64
	boxInt       int64 // for an int outside the shared ones
	unboxInt     int64 // clears ZF if the int does not fit
}

// refillCount is how many objects an empty cache gets, to spread the cost of saving registers.
const refillCount = 32

type stubWriter struct {
	amd64.Assembler
	*cpython.Layout
	Routines
	floats bool
}

// Routines holds the positions of what the stubs call in the runtime.
type Routines struct {
	Leave    int64 // (stack pointer, site table) takes an exit; the function that exited returns its result
	Retry    int64 // (function, argument) repeats an allocation that has failed
	FreeList int64 // (list) frees a list
}

// NewTarget returns a target and the code of its stubs, which must be put at the given position.
func NewTarget(layout *cpython.Layout, position int64, routines Routines) (*Target, []byte) {
	t := &Target{Layout: layout, machine: newMachine()}
	w := &stubWriter{Layout: layout, Routines: routines}
	w.Origin = position
	t.exit = w.exit()
	for i := range t.stubs {
		w.floats = i == 1
		s := &t.stubs[i]
		s.refillFloats = w.refill(region.FloatTop, "PyFloat_Type", cpython.FloatSize)
		s.releaseLeaf, s.release = w.release(false), w.release(true)
		s.boxInt, s.unboxInt = w.boxInt(), w.unboxInt()
	}
	return t, w.Finish()
}

// KeepingStub returns a stub for OpCached that calls a function with C's conventions.
func KeepingStub(position, function int64) []byte {
	w := &stubWriter{floats: true}
	w.Origin = position
	w.keeping(func() {
		w.Move(amd64.RDI, rax)
		w.Move(amd64.RSI, rcx)
		w.CallTo(function)
	})
	w.Return()
	return w.Finish()
}

func symbol(name string) amd64.Mem { return cell(region.Symbols + 8*int64(cpython.SymbolIndex(name))) }

func (w *stubWriter) begin() int64 {
	w.Align(16)
	return w.Position()
}

// keeping runs C calls between saving and restoring the registers that C may destroy.
// It aligns the stack, and gives the calls RBP as a frame pointer and RBX to use.
func (w *stubWriter) keeping(calls func()) {
	saved := append(callerSaved(), amd64.RBX)
	if w.floats {
		saved = append(saved, vectorRegs(15)...)
	}
	w.Push(amd64.RBP)
	w.Move(amd64.RBP, rsp)
	w.ArithImm(amd64.SUB, 8, rsp, 8*int64(len(saved)))
	w.ArithImm(amd64.AND, 8, rsp, -16)
	for i, r := range saved {
		w.Store(8, amd64.At(rsp, 8*int64(i)), r)
	}
	calls()
	for i, r := range saved {
		w.Move(r, amd64.At(rsp, 8*int64(i)))
	}
	w.Move(rsp, amd64.RBP)
	w.Pop(amd64.RBP)
}

func (w *stubWriter) exit() int64 {
	start := w.begin()
	w.ArithImm(amd64.SUB, 8, rsp, savedRegisters)
	for _, r := range slices.Concat([]amd64.Reg{rax}, callerSaved(), calleeSaved(), vectorRegs(15)) {
		w.Store(8, amd64.At(rsp, 8*int64(r)), r)
	}
	w.Lea(amd64.RDI, amd64.At(rsp, savedRegisters))
	w.Move(amd64.RSI, rax)
	w.CallTo(w.Leave)
	w.Move(rcx, amd64.At(rsp, 8*int64(rax)))
	w.Extend(4, false, rcx, amd64.At(rcx, siteFrameSize))
	w.Lea(rsp, amd64.Mem{Base: rsp, Index: rcx, Scale: 1, Disp: savedRegisters})
	w.Return()
	return start
}

// allocate calls a C function of one argument, which pass sets, and the runtime's retry if memory has run out.
func (w *stubWriter) allocate(function string, pass func()) {
	done := w.NewLabel()
	pass()
	w.Call(symbol(function))
	w.Test(rax, rax)
	w.JumpIf(amd64.NotEqual, done)
	pass()
	w.Move(amd64.RSI, amd64.RDI)
	w.Move(amd64.RDI, symbol(function))
	w.CallTo(w.Retry)
	w.Bind(done)
}

// spill frees the object in RAX and, to spread the cost of saving registers, more from the top of a full cache.
func (w *stubWriter) spill(top int64) {
	again := w.NewLabel()
	w.keeping(func() {
		w.MoveImm(amd64.RBX, refillCount)
		w.Bind(again)
		w.Move(amd64.RDI, rax)
		w.Call(symbol("_Py_Dealloc"))
		w.ArithImm(amd64.SUB, 8, amd64.RBX, 1)
		done := w.NewLabel()
		w.JumpIf(amd64.Equal, done)
		w.Move(rax, cell(top))
		w.Move(rax, amd64.At(rax, 0))
		w.ArithImm(amd64.SUB, 8, cell(top), 8)
		w.StoreImm(8, amd64.At(rax, 0), 0)
		w.Jump(again)
		w.Bind(done)
	})
	w.Arith(amd64.XOR, rax, rax)
	w.Return()
}

// refill stocks a cache with objects that have only their header. It also keeps RAX and RCX.
func (w *stubWriter) refill(top int64, typ string, size int64) int64 {
	start, again := w.begin(), w.NewLabel()
	w.Push(rax)
	w.Push(rcx)
	w.keeping(func() {
		w.MoveImm(amd64.RBX, refillCount)
		w.Bind(again)
		w.allocate("PyObject_Malloc", func() { w.MoveImm(amd64.RDI, size) })
		w.StoreImm(8, amd64.At(rax, 0), 1)
		w.Move(rcx, symbol(typ))
		w.Store(8, amd64.At(rax, cpython.ObjectType), rcx)
		w.ArithImm(amd64.ADD, 8, cell(top), 8)
		w.Move(rcx, cell(top))
		w.Store(8, amd64.At(rcx, 0), rax)
		w.ArithImm(amd64.SUB, 8, amd64.RBX, 1)
		w.JumpIf(amd64.NotEqual, again)
	})
	w.Pop(rcx)
	w.Pop(rax)
	w.Return()
	return start
}

func (w *stubWriter) release(anything bool) int64 {
	start, free, notFloat, notInt, wide := w.begin(), w.NewLabel(), w.NewLabel(), w.NewLabel(), w.NewLabel()
	count := amd64.At(rax, 0)
	cache := func(top int64) {
		w.Move(rcx, cell(top))
		w.Arith(amd64.CMP, rcx, cell(top+region.CacheLimit))
		full := w.NewLabel()
		w.JumpIf(amd64.Equal, full)
		w.ArithImm(amd64.ADD, 8, rcx, 8)
		w.Store(8, cell(top), rcx)
		w.Store(8, amd64.At(rcx, 0), rax)
		w.StoreImm(8, count, 1)
		w.Arith(amd64.XOR, rax, rax)
		w.Return()
		w.Bind(full)
		w.spill(top)
	}
	w.Move(rcx, amd64.At(rax, cpython.ObjectType))
	w.Arith(amd64.CMP, rcx, symbol("PyFloat_Type"))
	w.JumpIf(amd64.NotEqual, notFloat)
	cache(region.FloatTop)

	w.Bind(notFloat)
	w.Arith(amd64.CMP, rcx, symbol("PyLong_Type"))
	w.JumpIf(amd64.NotEqual, notInt)
	w.digitCount(rcx)
	w.ArithImm(amd64.CMP, 8, rcx, 2)
	w.JumpIf(amd64.AboveOrEqual, wide)
	cache(region.IntTop)
	w.Bind(wide)
	w.JumpIf(amd64.Above, free)
	cache(region.WideIntTop)

	w.Bind(notInt)
	if !anything {
		for _, leaf := range []string{"PyUnicode_Type", "PyBytes_Type"} {
			w.Arith(amd64.CMP, rcx, symbol(leaf))
			w.JumpIf(amd64.Equal, free)
		}
		w.StoreImm(4, count, 1)
		w.Return()
	} else {
		w.Arith(amd64.CMP, rcx, symbol("PyList_Type"))
		w.JumpIf(amd64.NotEqual, free)
		w.keeping(func() {
			w.Move(amd64.RDI, rax)
			w.CallTo(w.FreeList)
		})
		w.Return()
	}
	w.Bind(free)
	w.keeping(func() {
		w.Move(amd64.RDI, rax)
		w.Call(symbol("_Py_Dealloc"))
	})
	w.Arith(amd64.XOR, rax, rax)
	w.Return()
	return start
}

// digitCount reads the number of digits of the int in RAX.
func (w *stubWriter) digitCount(dst amd64.Reg) {
	size := amd64.At(rax, cpython.ObjectSize)
	if w.Move(dst, size); w.TaggedInts() {
		w.ShiftImm(amd64.SHR, dst, 3)
		return
	}
	w.Unary(amd64.NEG, dst)
	w.MoveIf(amd64.Sign, dst, size)
}

func (w *stubWriter) boxInt() int64 {
	const digitMask = 1<<cpython.DigitBits - 1
	tops := [...]int64{1: region.IntTop, 2: region.WideIntTop}
	refills := [...]int64{1: w.refill(tops[1], "PyLong_Type", cpython.IntSize), 2: w.refill(tops[2], "PyLong_Type", cpython.IntSize)}
	var later []func()
	aside := func(emit func()) amd64.Label {
		entry := w.NewLabel()
		later = append(later, func() { w.Bind(entry); emit() })
		return entry
	}
	start, negative, huge := w.begin(), w.NewLabel(), w.NewLabel()
	w.Move(rcx, rax)
	w.Test(rax, rax)
	w.JumpIf(amd64.Sign, negative)
	for _, sign := range []int64{1, -1} {
		if sign < 0 {
			w.Bind(negative)
			w.Unary(amd64.NEG, rcx)
		}
		wide := w.NewLabel()
		w.ArithImm(amd64.CMP, 8, rcx, digitMask)
		w.JumpIf(amd64.Above, wide)
		for digits := int64(1); digits <= 2; digits++ {
			if digits == 2 {
				w.Bind(wide)
				w.Push(rcx)
				w.ShiftImm(amd64.SHR, rcx, 2*cpython.DigitBits)
				w.Pop(rcx)
				w.JumpIf(amd64.NotEqual, huge)
			}
			takeCached(&w.Assembler, rax, tops[digits], refills[digits], aside)
			w.Store(4, amd64.At(rax, cpython.IntDigits), rcx)
			if digits == 2 {
				w.ArithImm(amd64.AND, 4, amd64.At(rax, cpython.IntDigits), digitMask)
				w.ShiftImm(amd64.SHR, rcx, cpython.DigitBits)
				w.Store(4, amd64.At(rax, cpython.IntDigits+4), rcx)
			}
			w.StoreImm(8, amd64.At(rax, cpython.ObjectSize), w.IntSizeField(digits, sign))
			w.Return()
		}
	}
	w.Bind(huge)
	w.keeping(func() {
		w.Move(amd64.RBX, rax)
		w.allocate("PyLong_FromLong", func() { w.Move(amd64.RDI, amd64.RBX) })
	})
	w.Return()
	for _, emit := range later {
		emit()
	}
	return start
}

func (w *stubWriter) unboxInt() int64 {
	start, again, whole, done := w.begin(), w.NewLabel(), w.NewLabel(), w.NewLabel()
	digit := amd64.RSI
	w.Push(rdx)
	w.Push(digit)
	w.digitCount(rcx)
	w.MoveImm(rdx, 0)
	w.Bind(again)
	w.ArithImm(amd64.SUB, 8, rcx, 1)
	w.JumpIf(amd64.Below, whole)
	w.Move(digit, rdx)
	w.ShiftImm(amd64.SHR, digit, 63-cpython.DigitBits)
	w.JumpIf(amd64.NotEqual, done)
	w.ShiftImm(amd64.SHL, rdx, cpython.DigitBits)
	w.Extend(4, false, digit, amd64.Mem{Base: rax, Index: rcx, Scale: 4, Disp: cpython.IntDigits})
	w.Arith(amd64.OR, rdx, digit)
	w.Jump(again)

	w.Bind(whole)
	w.Move(rcx, amd64.At(rax, cpython.ObjectSize))
	w.Move(rax, rdx)
	w.Unary(amd64.NEG, rdx)
	if w.TaggedInts() {
		w.ShiftImm(amd64.SHL, rcx, 62)
	}
	w.Test(rcx, rcx)
	w.MoveIf(amd64.Sign, rax, rdx)
	w.Arith(amd64.XOR, rcx, rcx)
	w.Bind(done)
	w.Pop(digit)
	w.Pop(rdx)
	w.Return()
	return start
}
