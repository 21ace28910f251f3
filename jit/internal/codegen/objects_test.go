//go:build linux && amd64

package codegen

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/pycparse/pycparse/jit/internal/amd64"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// The state of the fake CPython.
const (
	nextObject = testData + 8*iota
	lastFreed
	cacheCell // of three words

	bystanders = testData + 1<<8 // what is in registers across the operation under test
	survivors  = testData + 2<<8
	smallInts  = testData + 1<<12
	objects    = testData + 1<<16

	objectSize = 64
	madeFrom   = objectSize - 8 // where a fake constructor leaves its argument

	wordBystanders, allBystanders = 11, 26
)

// Nothing looks inside a type.
const (
	intType = 1 + iota
	floatType
	stringType
	bytesType
	otherType
)

// eachLayout runs a test with both layouts of ints and of reference counts.
func eachLayout(t *testing.T, test func(*testing.T, *machine)) {
	for _, minor := range []int{11, 13} {
		t.Run(fmt.Sprint("3.", minor), func(t *testing.T) {
			m := newTestMachine(t, minor)
			m.fakeCPython()
			test(t, m)
		})
	}
}

func (m *machine) fakeCPython() {
	define := func(name string, x int64) { m.setWord(int64(symbol(name).Disp), x) }
	position := int64(fakesAt)
	function := func(name string, body func(*amd64.Assembler)) {
		position += 1 << 10
		define(name, m.base+position)
		m.assemble(position, cFunction(body))
	}
	for name, typ := range map[string]int64{"PyLong_Type": intType, "PyFloat_Type": floatType, "PyUnicode_Type": stringType, "PyBytes_Type": bytesType} {
		define(name, typ)
	}
	function("PyLong_FromLong", func(a *amd64.Assembler) {
		a.Move(rax, cell(nextObject))
		a.ArithImm(amd64.ADD, 8, cell(nextObject), objectSize)
		a.StoreImm(8, amd64.At(rax, 0), 1)
		a.StoreImm(8, amd64.At(rax, cpython.ObjectType), intType)
		a.Store(8, amd64.At(rax, madeFrom), amd64.RDI)
	})
	function("PyObject_Malloc", func(a *amd64.Assembler) {
		a.Move(rax, cell(nextObject))
		a.ArithImm(amd64.ADD, 8, cell(nextObject), objectSize)
	})
	function("_Py_Dealloc", func(a *amd64.Assembler) { a.Store(8, cell(lastFreed), amd64.RDI) })
	for top, at := range map[int64]int64{
		region.FloatTop: region.FloatCache, region.IntTop: region.IntCache, region.WideIntTop: region.WideIntCache,
		region.FloatTop + region.CacheLimit: region.FloatCache + 8*cacheRoom,
		region.SmallInts:                    smallInts, nextObject: objects,
	} {
		m.setWord(top, m.base+at)
	}
}

// cacheRoom is how many floats the test machine keeps.
const cacheRoom = 100

// cFunction destroys all that C may.
func cFunction(body func(*amd64.Assembler)) func(*amd64.Assembler) {
	return func(a *amd64.Assembler) {
		body(a)
		addMisalignment(a)
		destroy(a, callerSaved())
		a.Return()
	}
}

// operation compiles a function that applies op to its parameter while all registers are in use,
// and returns a way to call it that checks them. The exit keeps the parameter.
func (m *machine) operation(op func(b *ir.Builder, x *ir.Value, exit *ir.Exit) *ir.Value) func(int64) int64 {
	b := ir.NewBuilder("operation")
	x := b.Param(0)
	var live []*ir.Value
	for i := range int64(allBystanders) {
		width := ir.F64
		if i < wordBystanders {
			width = ir.W64
		}
		m.setWord(bystanders+8*i, 1000+i)
		live = append(live, b.LoadAs(width, b.Region(bystanders), 8*i))
	}
	result := op(b, x, &ir.Exit{Values: append([]*ir.Value{x}, live...)})
	for i, v := range live {
		b.Write(v.Width, ir.At(b.Region(survivors), 8*int64(i)), v)
	}
	if result.Type == ir.Void {
		result = x
	}
	b.Return(result)
	m.compile(b.Func)
	return func(x int64) int64 {
		clear(m.memory[survivors:][:8*allBystanders])
		result := m.call(x)
		want, got := append([]int64{x}, m.words(bystanders, allBystanders)...), append([]int64{x}, m.words(survivors, allBystanders)...)
		if m.exited() {
			got = m.kept(len(want))
		}
		if !slices.Equal(got, want) {
			m.t.Fatalf("on %#x, other values became %d", x, got)
		}
		return result
	}
}

func unary(op ir.Op, t ir.Type) func(*ir.Builder, *ir.Value, *ir.Exit) *ir.Value {
	return func(b *ir.Builder, x *ir.Value, exit *ir.Exit) *ir.Value {
		if op != ir.OpDecrefQuiet {
			exit = nil
		}
		return b.Checked(op, t, exit, x)
	}
}

func (m *machine) words(position, count int64) (list []int64) {
	for i := range count {
		list = append(list, m.word(position+8*i))
	}
	return list
}

// newObject returns the position of an object with one reference.
func (m *machine) newObject(typ int64) int64 {
	object := m.word(nextObject) - m.base
	m.setWord(nextObject, m.base+object+objectSize)
	m.setWord(object, 1)
	m.setWord(object+cpython.ObjectType, typ)
	return object
}

func (m *machine) newInt(n *big.Int) int64 {
	object, digits := m.newObject(intType), int64(0)
	for rest, digit := new(big.Int).Abs(n), new(big.Int); rest.Sign() > 0; digits++ {
		rest.DivMod(rest, big.NewInt(1<<cpython.DigitBits), digit)
		m.setWord(object+cpython.IntDigits+4*digits, digit.Int64())
	}
	m.setWord(object+cpython.ObjectSize, m.IntSizeField(digits, int64(n.Sign())))
	return object
}

// boundaries returns the ints around each limit of the shared ints, of digits and of a word.
func boundaries() (list []*big.Int) {
	for _, bit := range []uint{0, 2, 3, 8, 10, 30, 31, 32, 60, 62, 63, 64, 90} {
		for off := range int64(5) {
			n := new(big.Int).Lsh(big.NewInt(1), bit)
			n.Add(n, big.NewInt(off-2))
			list = append(list, n, new(big.Int).Neg(n))
		}
	}
	return list
}

func TestUnboxInt(t *testing.T) {
	eachLayout(t, func(t *testing.T, m *machine) {
		for negativesAreCommon := range int64(2) {
			unbox := m.operation(func(b *ir.Builder, x *ir.Value, exit *ir.Exit) *ir.Value {
				v := b.Checked(ir.OpUnboxInt, ir.Word, exit, x)
				v.Imm = negativesAreCommon
				return v
			})
			for _, n := range boundaries() {
				// The least word also exits: its magnitude does not fit.
				got, fits := unbox(m.base+m.newInt(n)), n.BitLen() < 64
				if m.exited() == fits || fits && got != n.Int64() {
					t.Errorf("%d unboxes to %d; exited: %v", n, got, m.exited())
				}
			}
		}
	})
}

func TestBoxInt(t *testing.T) {
	eachLayout(t, func(t *testing.T, m *machine) {
		box := m.operation(unary(ir.OpBoxInt, ir.Word))
		seen := map[int64]bool{}
		// Repeating empties the caches several times.
		for _, n := range slices.Repeat(slices.DeleteFunc(boundaries(), func(n *big.Int) bool { return !n.IsInt64() }), 3) {
			x := n.Int64()
			if cpython.LeastSmall <= x && x < m.SmallInts {
				want, added := smallInts+(x-cpython.LeastSmall)*cpython.IntSize, int64(1)
				if m.setWord(want, 0); m.Immortal() {
					added = 0
				}
				if got := box(x) - m.base; got != want || m.word(want) != added {
					t.Errorf("%d is at %#x with %d more references, want %#x with %d", x, got, m.word(want), want, added)
				}
				continue
			}
			object := box(x) - m.base
			got, want := m.words(object, 4), m.words(m.newInt(n), 4)
			if n.BitLen() > 2*cpython.DigitBits {
				got, want = m.words(object+madeFrom, 1), []int64{x}
			}
			if !slices.Equal(got, want) || seen[object] {
				t.Errorf("%d is boxed as %x, want %x; in use: %v", x, got, want, seen[object])
			}
			seen[object] = true
		}
	})
}

func TestBoxFloat(t *testing.T) {
	eachLayout(t, func(t *testing.T, m *machine) {
		box := m.operation(func(b *ir.Builder, x *ir.Value, _ *ir.Exit) *ir.Value {
			return b.Unary(ir.OpBoxFloat, ir.Word, b.Unary(ir.OpToFloat, ir.Float, x))
		})
		var boxed []int64
		for x := range int64(3 * refillCount) {
			boxed = append(boxed, box(x)-m.base)
		}
		for x, object := range boxed {
			if got, want := m.words(object, 3), []int64{1, floatType, int64(math.Float64bits(float64(x)))}; !slices.Equal(got, want) {
				t.Errorf("%d is boxed as %x, want %x", x, got, want)
			}
		}
	})
}

func TestCounts(t *testing.T) {
	eachLayout(t, func(t *testing.T, m *machine) {
		for op, change := range map[ir.Op]int64{ir.OpIncref: 1, ir.OpDecref: -1, ir.OpDecrefQuiet: -1} {
			apply, object := m.operation(unary(op, ir.Void)), m.newObject(otherType)
			for _, count := range []int64{2, 1<<31 - 1, 1 << 31, 1<<32 - 1} {
				want := count + change
				if m.Immortal() && count >= 1<<31 {
					want = count
				}
				m.setWord(object, count)
				if apply(m.base + object); m.word(object) != want || m.exited() || m.word(lastFreed) != 0 {
					t.Errorf("%s takes %#x to %#x, want %#x and nothing else", op, count, m.word(object), want)
				}
			}
		}
	})
}

// fate drops the last reference to an object and says what became of it.
func (m *machine) fate(release func(int64) int64, object int64) string {
	release(m.base + object)
	for top, name := range map[int64]string{region.FloatTop: "floats", region.IntTop: "ints", region.WideIntTop: "wide ints"} {
		if m.word(m.word(top)-m.base) == m.base+object && m.word(object) == 1 && !m.exited() {
			return name
		}
	}
	switch freed := m.word(lastFreed) == m.base+object; {
	case !m.exited() && m.word(region.FloatTop)-m.base == region.FloatCache+8*(cacheRoom-refillCount+1):
		return "spilled"
	case freed && !m.exited():
		return "freed"
	case !freed && m.exited() && m.word(object) == 1:
		return "exit"
	}
	return "lost"
}

func TestLastReference(t *testing.T) {
	eachLayout(t, func(t *testing.T, m *machine) {
		for op, other := range map[ir.Op]string{ir.OpDecref: "freed", ir.OpDecrefQuiet: "exit"} {
			release := m.operation(unary(op, ir.Void))
			for object, want := range map[int64]string{
				m.newObject(floatType): "floats", m.newObject(stringType): "freed", m.newObject(bytesType): "freed", m.newObject(otherType): other,
				m.newInt(big.NewInt(1<<30 - 1)): "ints", m.newInt(big.NewInt(-1000)): "ints",
				m.newInt(big.NewInt(1 << 30)): "wide ints", m.newInt(big.NewInt(1 - 1<<60)): "wide ints", m.newInt(big.NewInt(-1 << 60)): "freed",
			} {
				if got := m.fate(release, object); got != want {
					t.Errorf("%s of %x: got %s, want %s", op, m.words(object, 4), got, want)
				}
			}
		}
	})
}

func TestFullCacheFrees(t *testing.T) {
	eachLayout(t, func(t *testing.T, m *machine) {
		release := m.operation(unary(ir.OpDecref, ir.Void))
		want := append(slices.Repeat([]string{"floats"}, cacheRoom), "spilled")
		want = append(want, want[cacheRoom-refillCount+1:]...)
		for i, want := range want {
			if got := m.fate(release, m.newObject(floatType)); got != want {
				t.Fatalf("float %d: got %s, want %s", i, got, want)
			}
		}
	})
}

func TestCached(t *testing.T) {
	const refresh, stub = fakesAt, fakesAt + 1<<10
	m := newTestMachine(t, 13)
	m.assemble(refresh, cFunction(func(a *amd64.Assembler) {
		a.Store(8, amd64.At(amd64.RSI, 0), amd64.RDI)
		a.Move(rax, amd64.At(amd64.RSI, 16))
		a.Arith(amd64.ADD, rax, amd64.At(amd64.RSI, 8))
		a.Store(8, amd64.At(amd64.RSI, 8), rax)
	}))
	m.install(stub, KeepingStub(stub, refresh))
	lookUp := m.operation(func(b *ir.Builder, x *ir.Value, _ *ir.Exit) *ir.Value {
		return b.Cached(x, b.Region(cacheCell), stub, x, b.Const(100))
	})
	// Each refresh adds 100.
	if got, want := []int64{lookUp(1), lookUp(1), lookUp(2), lookUp(2)}, []int64{100, 100, 200, 200}; !slices.Equal(got, want) {
		t.Errorf("got %d, want %d", got, want)
	}
}
