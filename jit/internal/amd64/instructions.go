package amd64

import "math"

// Arith is an integer operation on two operands.
type Arith uint8

// The operations, by their numbers in the encoding.
const (
	ADD Arith = iota
	OR
	ADC
	SBB
	AND
	SUB
	XOR
	CMP
)

// Shift is a kind of shift.
type Shift uint8

// The shifts, by their numbers in the encoding.
const (
	SHL Shift = 4
	SHR Shift = 5
	SAR Shift = 7
)

// Unary is an operation with one explicit operand.
type Unary uint8

// The operations, by their numbers in the encoding. MUL, DIV and IDIV work on RDX:RAX.
const (
	NEG  Unary = 3
	MUL  Unary = 4
	DIV  Unary = 6
	IDIV Unary = 7
)

// SSE is a floating-point operation: its prefix, then its opcode after 0F.
type SSE uint16

// The operations.
const (
	MOVSD   SSE = 0xf210
	MOVAPS  SSE = 0x0028
	SQRTSD  SSE = 0xf251
	XORPS   SSE = 0x0057
	ADDSD   SSE = 0xf258
	MULSD   SSE = 0xf259
	SUBSD   SSE = 0xf25c
	DIVSD   SSE = 0xf25e
	UCOMISD SSE = 0x662e
)

// CC is a condition code. Each is next to its negation.
type CC uint8

// The condition codes.
const (
	Overflow CC = iota
	NoOverflow
	Below
	AboveOrEqual
	Equal
	NotEqual
	BelowOrEqual
	Above
	Sign
	NoSign
	Parity
	NoParity
	Less
	GreaterOrEqual
	LessOrEqual
	Greater
)

// Not returns the negation of cc.
func (cc CC) Not() CC { return cc ^ 1 }

// wide picks between an opcode for bytes and its neighbour for larger sizes.
func wide(opcode uint16, size Size) uint16 {
	if size == 1 {
		return opcode
	}
	return opcode + 1
}

// Move copies 64 bits into a register of either class. It leaves the flags alone.
func (a *Assembler) Move(dst Reg, src Operand) {
	r, direct := src.(Reg)
	switch {
	case direct && r == dst:
	case !direct && dst.IsVector():
		a.Float(MOVSD, dst, src)
	case dst.IsVector() && r.IsVector():
		a.Float(MOVAPS, dst, src)
	case dst.IsVector():
		a.encode(0x66, 8, 0x0f6e, dst, r, 0)
	case direct && r.IsVector():
		a.encode(0x66, 8, 0x0f7e, r, dst, 0)
	default:
		a.encode(0, 8, 0x8b, dst, src, 0)
	}
}

// Extend reads size bytes into a whole general register.
func (a *Assembler) Extend(size Size, signed bool, dst Reg, src Operand) {
	switch {
	case size == 8 || size == 4 && !signed:
		a.encode(0, size, 0x8b, dst, src, 0)
	case size == 4:
		a.encode(0, 8, 0x63, dst, src, 0)
	case signed:
		a.encode(0, 8, wide(0x0fbe, size), dst, src, 0)
	default:
		a.encode(0, 8, wide(0x0fb6, size), dst, src, 0)
	}
}

// Store writes the low size bytes of a general register, or a float.
func (a *Assembler) Store(size Size, dst Mem, src Reg) {
	if src.IsVector() {
		a.encode(0xf2, 4, 0x0f11, src, dst, 0)
	} else {
		a.encode(0, size, wide(0x88, size), src, dst, 0)
	}
}

// StoreImm writes a constant that fits 32 bits.
func (a *Assembler) StoreImm(size Size, dst Mem, n int64) {
	a.encode(0, size, wide(0xc6, size), 0, dst, int(min(size, 4)))
	a.immediate(n, int(min(size, 4)))
}

// MoveImm loads any constant. It leaves the flags alone.
func (a *Assembler) MoveImm(dst Reg, n int64) {
	switch {
	case n < 0 && FitsInt32(n):
		a.encode(0, 8, 0xc7, 0, dst, 4)
		a.immediate(n, 4)
	case n >= 0 && n <= math.MaxUint32:
		a.short(0xb8, dst)
		a.immediate(n, 4)
	default:
		a.Code = append(a.Code, 0x48|byte(dst>>3), 0xb8|byte(dst&7))
		a.immediate(n, 8)
	}
}

// short emits an opcode that holds its register.
func (a *Assembler) short(opcode byte, r Reg) {
	if r >= R8 {
		a.Code = append(a.Code, 0x41)
	}
	a.Code = append(a.Code, opcode|byte(r&7))
}

// Push pushes a general register.
func (a *Assembler) Push(r Reg) { a.short(0x50, r) }

// Pop pops a general register.
func (a *Assembler) Pop(r Reg) { a.short(0x58, r) }

// Lea loads an address.
func (a *Assembler) Lea(dst Reg, src Mem) { a.encode(0, 8, 0x8d, dst, src, 0) }

// Arith computes dst = dst op src.
func (a *Assembler) Arith(op Arith, dst Reg, src Operand) {
	a.encode(0, 8, uint16(op)<<3|3, dst, src, 0)
}

// ArithImm computes dst = dst op n, on four or eight bytes.
func (a *Assembler) ArithImm(op Arith, size Size, dst Operand, n int64) {
	opcode, bytes := uint16(0x81), 4
	if fitsInt8(n) {
		opcode, bytes = 0x83, 1
	}
	a.encode(0, size, opcode, Reg(op), dst, bytes)
	a.immediate(n, bytes)
}

// Test sets the flags by x & y.
func (a *Assembler) Test(x Reg, y Operand) { a.encode(0, 8, 0x85, x, y, 0) }

// TestImm sets the flags by x & n.
func (a *Assembler) TestImm(x Operand, n int64) {
	a.encode(0, 8, 0xf7, 0, x, 4)
	a.immediate(n, 4)
}

// Multiply computes dst = dst * src.
func (a *Assembler) Multiply(dst Reg, src Operand) { a.encode(0, 8, 0x0faf, dst, src, 0) }

// MultiplyImm computes dst = src * n.
func (a *Assembler) MultiplyImm(dst Reg, src Operand, n int64) {
	a.encode(0, 8, 0x69, dst, src, 4)
	a.immediate(n, 4)
}

// Unary applies an operation with one explicit operand.
func (a *Assembler) Unary(op Unary, x Operand) { a.encode(0, 8, 0xf7, Reg(op), x, 0) }

// SpreadSign fills RDX with the sign of RAX.
func (a *Assembler) SpreadSign() { a.Code = append(a.Code, 0x48, 0x99) }

// Shift shifts by CL.
func (a *Assembler) Shift(op Shift, x Reg) { a.encode(0, 8, 0xd3, Reg(op), x, 0) }

// ShiftImm shifts by a constant.
func (a *Assembler) ShiftImm(op Shift, x Reg, n int64) {
	a.encode(0, 8, 0xc1, Reg(op), x, 1)
	a.immediate(n&63, 1)
}

// Set writes 0 or 1 to the low byte of dst.
func (a *Assembler) Set(cc CC, dst Reg) { a.encode(0, 1, 0x0f90|uint16(cc), 0, dst, 0) }

// MoveIf copies src if cc holds.
func (a *Assembler) MoveIf(cc CC, dst Reg, src Operand) {
	a.encode(0, 8, 0x0f40|uint16(cc), dst, src, 0)
}

// Float applies a floating-point operation.
func (a *Assembler) Float(op SSE, dst Reg, src Operand) {
	a.encode(byte(op>>8), 4, 0x0f00|uint16(op&0xff), dst, src, 0)
}

// ToFloat converts a signed word.
func (a *Assembler) ToFloat(dst Reg, src Operand) { a.encode(0xf2, 8, 0x0f2a, dst, src, 0) }

// Truncate converts a float toward zero.
func (a *Assembler) Truncate(dst Reg, src Operand) { a.encode(0xf2, 8, 0x0f2c, dst, src, 0) }

// Jump jumps to a label.
func (a *Assembler) Jump(l Label) {
	a.Code = append(a.Code, 0xe9)
	a.Distance(l)
}

// JumpIf jumps to a label if cc holds.
func (a *Assembler) JumpIf(cc CC, l Label) {
	a.Code = append(a.Code, 0x0f, 0x80|byte(cc))
	a.Distance(l)
}

// JumpTo jumps to a position.
func (a *Assembler) JumpTo(position int64) { a.relative(0xe9, position) }

// CallTo calls a position.
func (a *Assembler) CallTo(position int64) { a.relative(0xe8, position) }

func (a *Assembler) relative(opcode byte, position int64) {
	a.Code = append(a.Code, opcode)
	a.Data32(uint32(position - (a.Position() + 4)))
}

// Call calls the address in a register or in memory.
func (a *Assembler) Call(target Operand) { a.encode(0, 4, 0xff, 2, target, 0) }

// Return returns.
func (a *Assembler) Return() { a.Code = append(a.Code, 0xc3) }

// MarkOpcode is the first three bytes of a Mark, as a little-endian number.
const MarkOpcode = 0x801f0f

// Mark emits a no-op whose last four bytes are the distance to a label.
func (a *Assembler) Mark(l Label) {
	a.immediate(MarkOpcode, 3)
	a.Distance(l)
}
