// Package amd64 encodes the x86-64 instructions that the JIT emits. It uses
// nothing newer than SSE2.
package amd64

import (
	"encoding/binary"
	"math"
)

// An Operand is a Reg or a Mem.
type Operand interface{ operand() }

// Reg is a general register, or from X0 on a vector register.
type Reg uint8

// The registers, by their numbers in the encoding.
const (
	RAX Reg = iota
	RCX
	RDX
	RBX
	RSP
	RBP
	RSI
	RDI
	R8
	R9
	R10
	R11
	R12
	R13
	R14
	R15
	X0
	X15 = X0 + 15

	// RIP as a base makes the displacement a position in the assembler's address space.
	RIP Reg = 32
)

// IsVector reports whether r is one of X0 to X15.
func (r Reg) IsVector() bool { return r >= X0 }

// Mem is the memory at Base + Index*Scale + Disp. A zero Scale means no index.
type Mem struct {
	Base, Index Reg
	Scale       uint8
	Disp        int32
	// Label, with RIP as the base, stands in for the displacement.
	Label Label
}

func (Reg) operand() {}
func (Mem) operand() {}

// At returns the memory at a distance from a register.
func At(base Reg, disp int64) Mem { return Mem{Base: base, Disp: int32(disp)} }

// Size is the width of an operation in bytes.
type Size uint8

// A Label is a position in the code, perhaps not yet known. The zero Label is none.
type Label int32

// An Assembler collects code that will run at position Origin.
type Assembler struct {
	Origin int64
	Code   []byte

	labels []int32 // offsets in Code, or -1
	fixups []fixup
}

// A fixup is a 32-bit field that holds a label's distance from the end of its instruction.
type fixup struct {
	at, end int32
	label   Label
}

// Position returns where the next instruction goes.
func (a *Assembler) Position() int64 { return a.Origin + int64(len(a.Code)) }

// NewLabel returns a label that must be bound before Finish.
func (a *Assembler) NewLabel() Label {
	a.labels = append(a.labels, -1)
	return Label(len(a.labels))
}

// Bind puts a label at the current position.
func (a *Assembler) Bind(l Label) { a.labels[l-1] = int32(len(a.Code)) }

// Finish resolves the labels and returns the code.
func (a *Assembler) Finish() []byte {
	for _, f := range a.fixups {
		target := a.labels[f.label-1]
		if target < 0 {
			panic("amd64: unbound label")
		}
		binary.LittleEndian.PutUint32(a.Code[f.at:], uint32(target-f.end))
	}
	a.fixups = a.fixups[:0]
	return a.Code
}

// Data32 appends four bytes of data.
func (a *Assembler) Data32(n uint32) { a.Code = binary.LittleEndian.AppendUint32(a.Code, n) }

// Data64 appends eight bytes of data.
func (a *Assembler) Data64(n uint64) { a.Code = binary.LittleEndian.AppendUint64(a.Code, n) }

// Distance appends four bytes that hold the distance from their end to a label.
func (a *Assembler) Distance(l Label) { a.distance(l, 0) }

func (a *Assembler) distance(l Label, trailing int) {
	at := int32(len(a.Code))
	a.fixups = append(a.fixups, fixup{at, at + 4 + int32(trailing), l})
	a.Data32(0)
}

// Align pads with no-ops up to a multiple of n.
func (a *Assembler) Align(n int64) {
	nops := [...]string{
		1: "\x90", 2: "\x66\x90", 3: "\x0f\x1f\x00", 4: "\x0f\x1f\x40\x00", 5: "\x0f\x1f\x44\x00\x00",
		6: "\x66\x0f\x1f\x44\x00\x00", 7: "\x66\x66\x0f\x1f\x44\x00\x00", 8: "\x0f\x1f\x84\x00\x00\x00\x00\x00",
	}
	for gap := -a.Position() & (n - 1); gap > 0; gap -= min(gap, 8) {
		a.Code = append(a.Code, nops[min(gap, 8)]...)
	}
}

// FitsInt32 reports whether n can be an immediate.
func FitsInt32(n int64) bool { return math.MinInt32 <= n && n <= math.MaxInt32 }

func fitsInt8(n int64) bool { return math.MinInt8 <= n && n <= math.MaxInt8 }

// encode emits prefixes, a one- or two-byte opcode and the ModRM operands.
// trailing is the number of immediate bytes that the caller will append.
func (a *Assembler) encode(prefix byte, size Size, opcode uint16, reg Reg, rm Operand, trailing int) {
	if size == 2 {
		prefix = 0x66
	}
	if prefix != 0 {
		a.Code = append(a.Code, prefix)
	}
	rex := byte(reg & 8 >> 1)
	r, direct := rm.(Reg)
	m, _ := rm.(Mem)
	if direct {
		rex |= byte(r & 8 >> 3)
	} else {
		rex |= byte(m.Base&8>>3 | m.Index&8>>2)
	}
	if size == 8 {
		rex |= 8
	}
	// Without a REX prefix, byte registers 4 to 7 are AH to BH.
	if rex != 0 || size == 1 && (reg >= RSP || direct && r >= RSP) {
		a.Code = append(a.Code, 0x40|rex)
	}
	if opcode > 0xff {
		a.Code = append(a.Code, byte(opcode>>8))
	}
	a.Code = append(a.Code, byte(opcode))
	if direct {
		a.Code = append(a.Code, 0xc0|byte(reg&7<<3|r&7))
	} else {
		a.address(byte(reg&7<<3), m, trailing)
	}
}

func (a *Assembler) address(reg byte, m Mem, trailing int) {
	if m.Base == RIP {
		if a.Code = append(a.Code, reg|5); m.Label != 0 {
			a.distance(m.Label, trailing)
		} else {
			a.Data32(uint32(int64(m.Disp) - (a.Position() + 4 + int64(trailing))))
		}
		return
	}
	base, mode := byte(m.Base&7), byte(0x80)
	if m.Disp == 0 && base != byte(RBP) {
		mode = 0
	} else if fitsInt8(int64(m.Disp)) {
		mode = 0x40
	}
	switch {
	case m.Scale != 0:
		scale := [9]byte{2: 0x40, 4: 0x80, 8: 0xc0}[m.Scale]
		a.Code = append(a.Code, mode|reg|4, scale|byte(m.Index&7<<3)|base)
	case base == byte(RSP):
		a.Code = append(a.Code, mode|reg|4, 0x24)
	default:
		a.Code = append(a.Code, mode|reg|base)
	}
	switch mode {
	case 0x40:
		a.Code = append(a.Code, byte(m.Disp))
	case 0x80:
		a.Data32(uint32(m.Disp))
	}
}

func (a *Assembler) immediate(n int64, bytes int) {
	for i := range bytes {
		a.Code = append(a.Code, byte(n>>(8*i)))
	}
}
