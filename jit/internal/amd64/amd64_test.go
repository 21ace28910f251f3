package amd64

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"testing"

	"golang.org/x/arch/x86/x86asm"
)

func TestKnownBytes(t *testing.T) {
	for _, test := range []struct {
		text, bytes string
		emit        func(*Assembler)
	}{
		{"mov rax, rbx", "48 8b c3", func(a *Assembler) { a.Move(RAX, RBX) }},
		{"mov rax, qword ptr [rsp]", "48 8b 04 24", func(a *Assembler) { a.Move(RAX, At(RSP, 0)) }},
		{"mov rax, qword ptr [r12]", "49 8b 04 24", func(a *Assembler) { a.Move(RAX, At(R12, 0)) }},
		{"mov r9, qword ptr [r13]", "4d 8b 4d 00", func(a *Assembler) { a.Move(R9, At(R13, 0)) }},
		{"mov rax, qword ptr [rbx+0x7f]", "48 8b 43 7f", func(a *Assembler) { a.Move(RAX, At(RBX, 127)) }},
		{"mov rax, qword ptr [rbx+0x80]", "48 8b 83 80 00 00 00", func(a *Assembler) { a.Move(RAX, At(RBX, 128)) }},
		{"lea rdx, ptr [rbp+8*r12]", "4a 8d 54 e5 00", func(a *Assembler) { a.Lea(RDX, Mem{Base: RBP, Index: R12, Scale: 8}) }},
		{"mov byte ptr [rax], bl", "88 18", func(a *Assembler) { a.Store(1, At(RAX, 0), RBX) }},
		{"mov byte ptr [rax], sil", "40 88 30", func(a *Assembler) { a.Store(1, At(RAX, 0), RSI) }},
		{"mov word ptr [r8], 0x1", "66 41 c7 00 01 00", func(a *Assembler) { a.StoreImm(2, At(R8, 0), 1) }},
		{"mov ecx, 0x0", "b9 00 00 00 00", func(a *Assembler) { a.MoveImm(RCX, 0) }},
		{"mov rcx, -0x1", "48 c7 c1 ff ff ff ff", func(a *Assembler) { a.MoveImm(RCX, -1) }},
		{"mov r15, 0x100000000", "49 bf 00 00 00 00 01 00 00 00", func(a *Assembler) { a.MoveImm(R15, 1<<32) }},
		{"sub rsp, 0x8", "48 83 ec 08", func(a *Assembler) { a.ArithImm(SUB, 8, RSP, 8) }},
		{"addsd xmm8, xmm1", "f2 44 0f 58 c1", func(a *Assembler) { a.Float(ADDSD, X0+8, X0+1) }},
		{"movq rax, xmm15", "66 4c 0f 7e f8", func(a *Assembler) { a.Move(RAX, X15) }},
		{"cqo", "48 99", (*Assembler).SpreadSign},
		{"ret", "c3", (*Assembler).Return},
	} {
		var a Assembler
		test.emit(&a)
		inst, err := x86asm.Decode(a.Finish(), 64)
		if got, text := fmt.Sprintf("% x", a.Code), x86asm.IntelSyntax(inst, 0, nil); err != nil || got != test.bytes || text != test.text {
			t.Errorf("got %s (%s, %v), want %s (%s)", got, text, err, test.bytes, test.text)
		}
	}
}

func TestLabels(t *testing.T) {
	users := []func(*Assembler, Label){
		(*Assembler).Jump,
		(*Assembler).Mark,
		func(a *Assembler, l Label) { a.JumpIf(Less, l) },
		func(a *Assembler, l Label) { a.Lea(R9, Mem{Base: RIP, Label: l}) },
		func(a *Assembler, l Label) { a.ArithImm(CMP, 8, Mem{Base: RIP, Label: l}, 1) },
		func(a *Assembler, l Label) { a.StoreImm(2, Mem{Base: RIP, Label: l}, 1) },
		func(a *Assembler, l Label) { a.TestImm(Mem{Base: RIP, Label: l}, 1) },
	}
	for i, use := range users {
		for _, gap := range []int{0, 127, 128, 1 << 16} {
			a := Assembler{Origin: origin}
			l := a.NewLabel()
			use(&a, l)
			a.Code = append(a.Code, make([]byte, gap)...)
			bound := len(a.Code)
			a.Bind(l)
			use(&a, l)
			for _, at := range []int{0, bound} {
				inst, err := x86asm.Decode(a.Finish()[at:], 64)
				if got := at + inst.Len + distanceIn(inst); err != nil || got != bound {
					t.Errorf("use %d at %d (%v, %v) reaches %d, want %d", i, at, inst, err, got, bound)
				}
			}
		}
	}
}

func distanceIn(inst x86asm.Inst) (distance int) {
	for _, arg := range inst.Args {
		switch arg := arg.(type) {
		case x86asm.Rel:
			distance = int(arg)
		case x86asm.Mem:
			distance = int(int32(arg.Disp))
		}
	}
	return distance
}

func TestUnboundLabelPanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("Finish accepted an unbound label")
		}
	}()
	var a Assembler
	a.Jump(a.NewLabel())
	a.Finish()
}

func TestData(t *testing.T) {
	a := Assembler{Origin: origin}
	start := a.NewLabel()
	a.Bind(start)
	a.Data32(0x04030201)
	a.Data64(0x0c0b0a0908070605)
	a.Distance(start)
	if got, want := fmt.Sprintf("%x", a.Finish()), "0102030405060708090a0b0cf0ffffff"; got != want || a.Position() != origin+16 {
		t.Errorf("got %s up to %#x, want %s", got, a.Position(), want)
	}
}

func markOpcode() []byte { return binary.LittleEndian.AppendUint32(nil, MarkOpcode)[:3] }

func TestMarkIsNoOp(t *testing.T) {
	var a Assembler
	l := a.NewLabel()
	a.Mark(l)
	a.Bind(l)
	if inst, err := x86asm.Decode(a.Finish(), 64); err != nil || inst.Op != x86asm.NOP || !bytes.HasPrefix(a.Code, markOpcode()) {
		t.Errorf("% x is %v, %v", a.Code, inst, err)
	}
}

func TestAlign(t *testing.T) {
	for _, n := range []int64{1, 8, 16, 32} {
		for start := range int64(65) {
			a := Assembler{Origin: start}
			if a.Align(n); a.Position() != (start+n-1)/n*n {
				t.Errorf("Align(%d) went from %d to %d", n, start, a.Position())
			}
			// Padding after a call must not pass for the call's Mark.
			for code := a.Finish(); len(code) > 0; {
				inst, err := x86asm.Decode(code, 64)
				if err != nil || inst.Op != x86asm.NOP || bytes.HasPrefix(code, markOpcode()) {
					t.Fatalf("Align(%d) from %d: % x is %v, %v", n, start, code, inst, err)
				}
				code = code[inst.Len:]
			}
		}
	}
}

func TestFitsInt32(t *testing.T) {
	for _, n := range limits() {
		if got, want := FitsInt32(n), int64(int32(n)) == n; got != want {
			t.Errorf("FitsInt32(%#x) = %v", n, got)
		}
	}
}
