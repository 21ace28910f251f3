package versions

// Opcode is one operation of one release.
type Opcode struct {
	// Name is the one that the release's dis module shows.
	Name   string
	Number uint8
	// HasArg is false where the instruction has no argument, or ignores its argument byte.
	HasArg bool
	Arg    ArgKind
	// Shift is the number of low bits of the argument that are flags; see [Opcode.Operand].
	Shift uint8
	// Caches is the number of two-byte inline cache units after the instruction.
	Caches  uint8
	Jump    JumpKind
	Flow    Flow
	Meaning Meaning
	// Borrows says that what the opcode pushes lives only as long as its variable holds it.
	Borrows bool
	// Reversed is the same jump in the other direction, where that is another opcode.
	Reversed *Opcode
	// Halves are the two opcodes that an [ArgLocalPair] superinstruction stands for.
	Halves [2]*Opcode
	// Choices names the operands of an [ArgChoice] or [ArgOperator], and the bits of an [ArgFlags].
	Choices []string
	// FlagNames names the low [Opcode.Shift] bits of the argument; "" marks a bit that follows from the operand.
	FlagNames []string

	implied   uint8 // the operand of an opcode without an argument
	secondary bool  // another opcode has the same meaning more plainly
	operator  Operator
	operators []Operator // by operand
	stack     effect     // on the way to the next instruction
	jumpStack effect     // on the way to the jump's target
}

func (op *Opcode) String() string { return op.Name }

// ArgKind says what an instruction's operand stands for.
type ArgKind uint8

// The kinds of operand.
const (
	ArgNone      ArgKind = iota
	ArgNumber            // a count, a depth, a line or a small integer
	ArgConst             // an index into the constants
	ArgName              // an index into the names
	ArgLocal             // an index into the local variables; with LocalsPlus, into all variables
	ArgLocalPair         // two such indices: the first in the high four bits, the second in the low four
	ArgFree              // an index into the cell and free variables; with LocalsPlus, into all variables
	ArgJump              // a place in the code; see JumpKind
	ArgOperator          // an operator; see Opcode.Operator
	ArgChoice            // an index into Opcode.Choices
	ArgFlags             // a bit for each of Opcode.Choices
)

// JumpKind says how an argument gives a place in the code.
type JumpKind uint8

// The kinds of jump. Relative ones count from the end of the instruction's caches.
const (
	NoJump JumpKind = iota
	JumpForward
	JumpBackward
	JumpAbsolute
)

// Flow says where control goes after an instruction, exceptions aside.
type Flow uint8

// The kinds of control flow.
const (
	// FlowNext goes to the next instruction. If the opcode has a [JumpKind], as
	// END_ASYNC_FOR does from 3.14, it only refers to that place.
	FlowNext Flow = iota
	// FlowBranch goes to the next instruction or to the target.
	FlowBranch
	// FlowJump always goes to the target.
	FlowJump
	// FlowSetup goes to the next instruction, having pushed a block that unwinds to the target.
	FlowSetup
	// FlowStop returns, raises, or breaks out of a block.
	FlowStop
)

// FallsThrough reports whether control can go on to the next instruction.
func (op *Opcode) FallsThrough() bool { return op.Flow != FlowJump && op.Flow != FlowStop }

// Operand returns the index or count in a raw argument, without its flag bits.
// An opcode without an argument gives the operand that its meaning implies:
// DUP_TOP is [Copy] 1 and ROT_TWO is [Swap] 2.
func (op *Opcode) Operand(arg uint32) int {
	if !op.HasArg {
		return int(op.implied)
	}
	return int(arg >> op.Shift)
}

// Pair returns the two variables in the argument of an [ArgLocalPair].
func Pair(arg uint32) (first, second uint32) { return arg >> PairBits, arg & (1<<PairBits - 1) }

// PairBits is the width of each half of an [ArgLocalPair].
const PairBits = 4

// Flags returns the flag bits of a raw argument, such as the bit with which
// LOAD_GLOBAL also pushes NULL.
func (op *Opcode) Flags(arg uint32) uint32 { return arg & (1<<op.Shift - 1) }

// Argument is the inverse of [Opcode.Operand] and [Opcode.Flags]. It fills in
// the bits that follow from the operand.
func (op *Opcode) Argument(operand int, flags uint32) uint32 {
	if op.Meaning == Compare && op.Shift > 0 && operand < len(comparisonMasks) {
		flags = flags&^0xf | uint32(comparisonMasks[operand])
	}
	return uint32(operand)<<op.Shift | flags
}

// comparisonMasks has, for < <= == != > >=, the outcomes that make each true:
// 1 unordered, 2 less, 4 greater, 8 equal.
var comparisonMasks = [...]uint8{2, 2 | 8, 8, 1 | 2 | 4, 4, 4 | 8}

// Operator returns the operator that the instruction applies, or [NoOperator].
// BINARY_ADD and BINARY_OP 0 both give [Add].
func (op *Opcode) Operator(arg uint32) Operator {
	if i := op.Operand(arg); i < len(op.operators) {
		return op.operators[i]
	}
	return op.operator
}

// Stack returns how many values the instruction takes from the stack and how
// many it leaves in their place, on the way to the next instruction. Values that
// it only reads count as both, so pops is also the depth that it needs.
//
// Where the number depends on why a finally clause runs, it is the number for
// an exception, which is the largest.
func (op *Opcode) Stack(arg uint32) (pops, pushes int) { return op.stack.of(arg) }

// JumpStack is like [Opcode.Stack], on the way to the instruction's target.
func (op *Opcode) JumpStack(arg uint32) (pops, pushes int) { return op.jumpStack.of(arg) }

// effect is a stack effect: fixed counts, plus those that depend on the argument.
type effect struct {
	pops, pushes int8
	more         func(arg int) (pops, pushes int)
}

func (e *effect) of(arg uint32) (pops, pushes int) {
	if e.more != nil {
		pops, pushes = e.more(int(arg))
	}
	return pops + int(e.pops), pushes + int(e.pushes)
}
