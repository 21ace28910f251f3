// Package irtest is for the tests of the back end. It makes random and large
// functions, and says what a function means by interpreting it.
package irtest

import (
	"math"
	"math/big"

	"github.com/pycparse/pycparse/jit/internal/ir"
)

// The world of a random function, as positions in the region.
const (
	// Stop is a function that ends the run with the exit of its call.
	Stop = 1 << 12
	// callees is where the functions of Callee start.
	callees    = 2 << 12
	calleeSize = 1 << 10

	// Heap is memory that is zero at first. The thread state is its address.
	Heap     = 60 << 20
	HeapSize = 128

	// MaxWords and MaxFloats bound the arguments of a call.
	MaxWords  = 6
	MaxFloats = 8

	// Multiplier makes a hash: each item is added to the hash so far times this.
	Multiplier = 1000003

	scratchAddress = 1 << 60
)

// Callee returns the position of a function that hashes its words, then its
// floats with NaN as zero. It returns the hash both as a word and converted to a float.
func Callee(words, floats int) int64 { return callees + calleeSize*int64(words*(MaxFloats+1)+floats) }

// An Outcome is how a run ends.
type Outcome struct {
	Result int64
	// Recipe is the first word of the recipe of the exit taken, and Kept its values.
	Recipe uint32
	Kept   []int64
	Heap   [HeapSize]byte
}

type interpreter struct {
	region  int64
	values  []int64
	scratch []byte
	Outcome
}

// Run interprets f with the region at an address.
func Run(f *ir.Func, region int64, params [MaxWords]int64) Outcome {
	in := &interpreter{region: region, values: make([]int64, f.NumValues()), scratch: make([]byte, f.Scratch)}
	for b := f.Blocks[0]; ; {
		var next *ir.Block
		for _, v := range b.Values {
			args, ok := in.all(v.Args), true
			switch result := &in.values[v.ID]; v.Op {
			case ir.OpParam:
				*result = params[v.Imm]
			case ir.OpLoad:
				*result = Extend(v.Width, readBytes(in.memory(v, args)))
			case ir.OpStore:
				writeBytes(in.memory(v, args[1:]), args[0])
			case ir.OpCall:
				*result, ok = hashArguments(v, args), args[0] != region+Stop
			case ir.OpJump:
				next = b.Succs[0]
			case ir.OpBranch:
				next = b.Succs[1-boolToWord(holds(v, args))]
			case ir.OpReturn:
				in.Result = args[0]
				return in.Outcome
			case ir.OpExit:
				ok = false
			default:
				*result, ok = Evaluate(v, args)
			}
			if !ok {
				in.Recipe, in.Kept = v.Exit.Recipe[0], in.all(v.Exit.Values)
				UnifyNaNs(v.Exit, in.Kept)
				return in.Outcome
			}
		}
		in.enter(next, b)
		b = next
	}
}

func (in *interpreter) enter(b, from *ir.Block) {
	incoming := make([]*ir.Value, len(b.Phis))
	for i, phi := range b.Phis {
		incoming[i] = phi.Args[b.PredIndex(from)]
	}
	for i, x := range in.all(incoming) {
		in.values[b.Phis[i].ID] = x
	}
}

func (in *interpreter) all(values []*ir.Value) []int64 {
	words := make([]int64, len(values))
	for i, v := range values {
		switch v.Op {
		case ir.OpConst:
			words[i] = v.Imm
		case ir.OpRegion:
			words[i] = in.region + v.Imm
		case ir.OpScratch:
			words[i] = scratchAddress + v.Imm
		case ir.OpThread:
			words[i] = in.region + Heap
		default:
			words[i] = in.values[v.ID]
		}
	}
	return words
}

// memory returns the bytes that a load or store names.
func (in *interpreter) memory(v *ir.Value, args []int64) []byte {
	size := [...]int{ir.W64: 8, ir.U32: 4, ir.S32: 4, ir.U16: 2, ir.S16: 2, ir.U8: 1, ir.S8: 1, ir.F64: 8}[v.Width]
	address := Address(v, args)
	if address >= scratchAddress {
		return in.scratch[address-scratchAddress:][:size]
	}
	return in.Heap[address-in.region-Heap:][:size]
}

// Address returns what a load or store addresses, given its base and any index.
func Address(v *ir.Value, args []int64) int64 {
	if len(args) > 1 {
		return args[0] + args[1]*int64(v.Scale) + v.Imm
	}
	return args[0] + v.Imm
}

func readBytes(memory []byte) (x int64) {
	for i, b := range memory {
		x |= int64(b) << (8 * i)
	}
	return x
}

func writeBytes(memory []byte, x int64) {
	for i := range memory {
		memory[i] = byte(x >> (8 * i))
	}
}

func hashArguments(call *ir.Value, args []int64) (hash int64) {
	for _, t := range []ir.Type{ir.Word, ir.Float} {
		for i, x := range args[1:] {
			if call.Args[i+1].Type != t {
				continue
			}
			if hash *= Multiplier; t == ir.Word || !math.IsNaN(float(x)) {
				hash += x
			}
		}
	}
	if call.Type == ir.Float {
		return word(float64(hash))
	}
	return hash
}

// UnifyNaNs makes the NaNs among an exit's values alike: the IR does not say which NaN an operation gives.
func UnifyNaNs(exit *ir.Exit, kept []int64) {
	for i, v := range exit.Values {
		if v.Type == ir.Float && math.IsNaN(float(kept[i])) {
			kept[i] = word(math.NaN())
		}
	}
}

func float(bits int64) float64 { return math.Float64frombits(uint64(bits)) }
func word(x float64) int64     { return int64(math.Float64bits(x)) }

func boolToWord(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// Extend returns the low part of x.
func Extend(w ir.Width, x int64) int64 {
	return [...]int64{
		ir.W64: x, ir.F64: x, ir.U32: int64(uint32(x)), ir.S32: int64(int32(x)),
		ir.U16: int64(uint16(x)), ir.S16: int64(int16(x)), ir.U8: int64(uint8(x)), ir.S8: int64(int8(x)),
	}[w]
}

func holds(v *ir.Value, args []int64) bool {
	x, y := args[0], args[1]
	if v.Args[0].Type == ir.Float {
		x, y := float(x), float(y)
		eq, lt, le := x == y, x < y, x <= y
		return [...]bool{ir.Eq: eq, ir.Ne: !eq, ir.Lt: lt, ir.NotLt: !lt, ir.Le: le, ir.NotLe: !le}[v.Cond]
	}
	return [...]bool{
		ir.Eq: x == y, ir.Ne: x != y, ir.Lt: x < y, ir.NotLt: x >= y, ir.Le: x <= y, ir.NotLe: x > y,
		ir.Below: uint64(x) < uint64(y), ir.NotBelow: uint64(x) >= uint64(y), ir.Disjoint: x&y == 0, ir.Overlap: x&y != 0,
	}[v.Cond]
}

// Evaluate computes an operation that depends only on its arguments, with
// floats as their bits. It reports false if the operation takes its exit.
func Evaluate(v *ir.Value, args []int64) (result int64, ok bool) {
	switch x := args[0]; v.Op {
	case ir.OpExtend:
		return Extend(v.Width, x), true
	case ir.OpSqrt:
		return word(math.Sqrt(float(x))), true
	case ir.OpToFloat:
		return word(float64(x)), true
	case ir.OpTruncate:
		if math.Abs(float(x)) < 1<<63 {
			return int64(float(x)), true
		}
		return math.MinInt64, true
	case ir.OpBits:
		return x, true
	case ir.OpCompare:
		return boolToWord(holds(v, args)), true
	case ir.OpSelect:
		return args[3-boolToWord(holds(v, args))], true
	case ir.OpGuard:
		return 0, holds(v, args)
	case ir.OpAddChecked, ir.OpSubChecked, ir.OpMulChecked:
		op := map[ir.Op]func(z, x, y *big.Int) *big.Int{
			ir.OpAddChecked: (*big.Int).Add, ir.OpSubChecked: (*big.Int).Sub, ir.OpMulChecked: (*big.Int).Mul,
		}[v.Op]
		exact := op(new(big.Int), big.NewInt(x), big.NewInt(args[1]))
		return exact.Int64(), exact.IsInt64()
	}
	if v.Type == ir.Float {
		x, y := float(args[0]), float(args[1])
		return word([...]float64{ir.OpAdd: x + y, ir.OpSub: x - y, ir.OpMul: x * y, ir.OpDiv: x / y}[v.Op]), true
	}
	return arithmetic(v.Op, args[0], args[1]), true
}

func arithmetic(op ir.Op, x, y int64) int64 {
	switch op {
	case ir.OpDiv:
		return x / y
	case ir.OpRem:
		return x % y
	case ir.OpMulHigh:
		product := new(big.Int).SetUint64(uint64(x))
		return int64(product.Mul(product, new(big.Int).SetUint64(uint64(y))).Rsh(product, 64).Uint64())
	}
	return [...]int64{
		ir.OpAdd: x + y, ir.OpSub: x - y, ir.OpMul: x * y, ir.OpAnd: x & y, ir.OpOr: x | y, ir.OpXor: x ^ y,
		ir.OpShl: x << (y & 63), ir.OpShr: int64(uint64(x) >> (y & 63)), ir.OpSar: x >> (y & 63),
	}[op]
}
