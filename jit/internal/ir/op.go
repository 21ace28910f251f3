package ir

// Op is an operation.
type Op uint8

// The operations. A comment gives the arguments and the meaning.
const (
	OpConst   Op = iota // Imm; a float's bits if the type is Float
	OpRegion            // the address Imm bytes into the JIT's memory region
	OpScratch           // the address Imm bytes into the function's scratch area
	OpThread            // the thread state, which stays in a register of its own
	OpStack             // the stack pointer, as calls leave it

	OpParam // the Imm'th argument
	OpPhi

	OpAdd
	OpSub
	OpMul
	OpDiv // truncating for words
	OpRem
	OpMulHigh // the upper half of an unsigned product
	OpDivWide // high low divisor: unsigned, with high below the divisor
	OpRemWide
	OpAnd
	OpOr
	OpXor
	OpShl
	OpShr
	OpSar
	OpExtend // x: its low part, as a load of Width would read it
	OpSqrt
	OpToFloat
	OpTruncate // x: toward zero; the least word if out of range
	OpBits     // x: the same bits in the other register class
	OpCompare  // x y: 1 if Cond holds
	OpSelect   // x y a b: a if Cond holds, else b

	OpAddChecked // x y: exits on overflow
	OpSubChecked
	OpMulChecked
	OpGuard // x y: exits unless Cond holds

	OpLoad  // base [index]: from base + index*Scale + Imm
	OpStore // value base [index]

	OpSetThread // x

	OpIncref
	OpDecref      // object: may run a finalizer
	OpDecrefQuiet // object: exits rather than free anything but a number or a string
	OpBoxInt      // x: a new reference
	OpBoxFloat    // x: a new reference
	OpUnboxInt    // object, an int: exits if it does not fit a word
	OpCall        // target args...: an Exit describes the frames during the call; with an Epoch, it only reads that memory
	OpCached      // key cell a b: the cell's second word. Unless its first is key, b goes in its third and the stub at Imm gets a and the cell

	OpJump
	OpBranch // x y: to the first successor if Cond holds
	OpReturn // x
	OpExit

	numOps
)

type traits uint16

const (
	// floating values belong to no block and are rematerialized at each use.
	floating traits = 1 << iota
	// repeatable operations are redundant after an identical one.
	repeatable
	// removable operations can go when nothing uses their result.
	removable
	commutative
	conditional // uses Cond
	exits       // must have an Exit
	terminates
	stubbed // has a slow path that must keep the registers

	pure = repeatable | removable
)

const anyCount = -1

var ops = [numOps]struct {
	name   string
	args   int
	traits traits
}{
	OpConst:       {"const", 0, floating},
	OpRegion:      {"region", 0, floating},
	OpScratch:     {"scratch", 0, floating},
	OpThread:      {"thread", 0, floating},
	OpStack:       {"stack", 0, floating},
	OpParam:       {"param", 0, removable},
	OpPhi:         {"phi", anyCount, removable},
	OpAdd:         {"add", 2, pure | commutative},
	OpSub:         {"sub", 2, pure},
	OpMul:         {"mul", 2, pure | commutative},
	OpDiv:         {"div", 2, pure},
	OpRem:         {"rem", 2, pure},
	OpMulHigh:     {"mulhigh", 2, pure | commutative},
	OpDivWide:     {"divwide", 3, pure},
	OpRemWide:     {"remwide", 3, pure},
	OpAnd:         {"and", 2, pure | commutative},
	OpOr:          {"or", 2, pure | commutative},
	OpXor:         {"xor", 2, pure | commutative},
	OpShl:         {"shl", 2, pure},
	OpShr:         {"shr", 2, pure},
	OpSar:         {"sar", 2, pure},
	OpExtend:      {"extend", 1, pure},
	OpSqrt:        {"sqrt", 1, pure},
	OpToFloat:     {"tofloat", 1, pure},
	OpTruncate:    {"truncate", 1, pure},
	OpBits:        {"bits", 1, pure},
	OpCompare:     {"compare", 2, pure | conditional},
	OpSelect:      {"select", 4, pure | conditional},
	OpAddChecked:  {"addchecked", 2, pure | commutative | exits},
	OpSubChecked:  {"subchecked", 2, pure | exits},
	OpMulChecked:  {"mulchecked", 2, pure | commutative | exits},
	OpGuard:       {"guard", 2, repeatable | conditional | exits},
	OpLoad:        {"load", anyCount, pure},
	OpStore:       {"store", anyCount, 0},
	OpSetThread:   {"setthread", 1, 0},
	OpIncref:      {"incref", 1, 0},
	OpDecref:      {"decref", 1, stubbed},
	OpDecrefQuiet: {"decrefquiet", 1, exits | stubbed},
	OpBoxInt:      {"boxint", 1, stubbed},
	OpBoxFloat:    {"boxfloat", 1, stubbed},
	OpUnboxInt:    {"unboxint", 1, pure | exits},
	OpCall:        {"call", anyCount, 0},
	OpCached:      {"cached", 4, pure},
	OpJump:        {"jump", 0, terminates},
	OpBranch:      {"branch", 2, terminates | conditional},
	OpReturn:      {"return", 1, terminates},
	OpExit:        {"exit", 0, terminates | exits},
}

func (op Op) String() string    { return ops[op].name }
func (op Op) has(t traits) bool { return ops[op].traits&t != 0 }

// Floating reports whether values of op live in no block and need no register of their own.
func (op Op) Floating() bool { return op.has(floating) }

// Removable reports whether op has no effect but its result.
func (op Op) Removable() bool { return op.has(removable) }

// UsesStub reports whether op may call C from a stub.
func (op Op) UsesStub() bool { return op.has(stubbed) }

// Commutative reports whether op's two arguments can change places.
func (op Op) Commutative() bool { return op.has(commutative) }

// Repeatable reports whether v is redundant after an identical value.
func (v *Value) Repeatable() bool {
	if v.Op == OpLoad || v.Op == OpCall {
		return v.Epoch != Volatile
	}
	return v.Op.has(repeatable)
}

// Cond is a relation between two words or two floats. Each is next to its negation.
type Cond uint8

// The relations. On floats the first of each pair is false if either side is
// NaN, and the second true.
const (
	Eq Cond = iota
	Ne
	Lt
	NotLt
	Le
	NotLe
	Below // unsigned
	NotBelow
	Disjoint // no bit in common
	Overlap
)

var condNames = [...]string{"eq", "ne", "lt", "notlt", "le", "notle", "below", "notbelow", "disjoint", "overlap"}

func (c Cond) String() string { return condNames[c] }

// Not returns the negation of c.
func (c Cond) Not() Cond { return c ^ 1 }

// Holds evaluates c on two words.
func (c Cond) Holds(x, y int64) bool {
	var holds bool
	switch c &^ 1 {
	case Eq:
		holds = x == y
	case Lt:
		holds = x < y
	case Le:
		holds = x <= y
	case Below:
		holds = uint64(x) < uint64(y)
	default:
		holds = x&y == 0
	}
	return holds == (c&1 == 0)
}
