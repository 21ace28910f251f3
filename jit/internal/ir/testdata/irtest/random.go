package irtest

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/pycparse/pycparse/jit/internal/ir"
)

// A Source draws the parts of random functions.
type Source struct{ *rand.Rand }

// NewSource returns a source that depends only on its seed.
func NewSource(seed int) Source { return Source{rand.New(rand.NewPCG(uint64(seed), 0))} }

func pick[T any](s Source, choices ...T) T { return choices[s.IntN(len(choices))] }

// Word returns a word that is likely to be small or near the limit of some width.
func (s Source) Word() int64 {
	switch s.IntN(4) {
	case 0:
		return s.Int64N(9) - 4
	case 1:
		return pick[int64](s, 1, -1)<<pick(s, 6, 7, 8, 15, 16, 31, 32, 62, 63) + s.Int64N(3) - 1
	}
	return int64(s.Uint64()) >> s.IntN(64)
}

func (s Source) float() float64 {
	return pick(s, 0, math.Copysign(0, -1), 1, -1.5, math.NaN(), math.Inf(1), math.Inf(-1), 1<<63, -1<<63, s.NormFloat64(), 1e9*s.NormFloat64())
}

// Params returns parameters for a random function.
func (s Source) Params() (params [MaxWords]int64) {
	for i := range params {
		params[i] = s.Word()
	}
	return params
}

const maxNesting = 4

type generator struct {
	*ir.Builder
	Source
	region        int64
	words, floats []ir.Var
	targets       []*ir.Label // the ends of the enclosing constructs
	epoch         ir.Epoch
	lastExit      *ir.Exit
	exits         []*ir.Exit
}

// Function returns a function of about so many statements that ends on any
// parameters, for a region at an address. The recipe of exits[i] is i+1.
func (s Source) Function(statements int, region int64) (f *ir.Func, exits []*ir.Exit) {
	g := &generator{Builder: ir.NewBuilder(fmt.Sprint("random", statements)), Source: s, region: region, epoch: ir.Immutable + 1}
	var params []*ir.Value
	for _, i := range s.Perm(MaxWords)[:1+s.IntN(MaxWords)] {
		params = append(params, g.Param(i))
	}
	for i := range 1 + s.IntN(28) {
		g.words = append(g.words, g.Var(g.Plus(params[i%len(params)], int64(i/len(params)))))
	}
	for range pick(s, 1, 4, 14, 24) {
		g.floats = append(g.floats, g.Var(g.Unary(ir.OpToFloat, ir.Float, g.word())))
	}
	for at := int64(0); at < HeapSize; at += 8 {
		g.Store(g.ScratchArea(HeapSize), at, g.word())
	}
	g.statements(statements)
	hash := g.Const(0)
	for _, v := range g.words {
		hash = g.Add(g.With(ir.OpMul, hash, Multiplier), v.Get())
	}
	for _, v := range g.floats {
		hash = g.Add(g.With(ir.OpMul, hash, Multiplier), g.bits(v.Get()))
	}
	g.Return(hash)
	return g.Func, g.exits
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) word() *ir.Value {
	if g.oneIn(6) {
		return g.Const(g.Word())
	}
	return pick(g.Source, g.words...).Get()
}

func (g *generator) float() *ir.Value {
	if g.oneIn(6) {
		return g.FloatConst(g.Source.float())
	}
	return pick(g.Source, g.floats...).Get()
}

func (g *generator) either() *ir.Value { return pick(g.Source, g.word, g.float)() }

// bits hides which NaN x is.
func (g *generator) bits(x *ir.Value) *ir.Value {
	return g.Select(g.Equal(x, x), g.Unary(ir.OpBits, ir.Word, x), g.Const(1))
}

func (g *generator) assign(x *ir.Value) {
	pick(g.Source, map[ir.Type][]ir.Var{ir.Word: g.words, ir.Float: g.floats}[x.Type]...).Set(x)
}

func (g *generator) condition() *ir.Value {
	switch g.IntN(8) {
	case 0, 1, 2:
		return g.Compare(g.float(), ir.Cond(g.IntN(int(ir.Below))), g.float())
	case 3:
		return g.Not(g.condition())
	}
	return g.Compare(g.word(), ir.Cond(g.IntN(int(ir.Overlap)+1)), g.word())
}

// unlikely returns a condition that seldom holds, whatever the variables are.
func (g *generator) unlikely() *ir.Value {
	mixed := g.With(ir.OpMul, g.Plus(pick(g.Source, g.words...).Get(), g.Int64()), g.Int64()|1)
	return g.Is(mixed, ir.Below, 1<<59)
}

// exit returns a new exit, or the last one if its values are still at hand.
func (g *generator) exit() *ir.Exit {
	if g.lastExit != nil && g.oneIn(2) {
		return g.lastExit
	}
	g.lastExit = &ir.Exit{Recipe: []uint32{uint32(len(g.exits) + 1)}}
	g.exits = append(g.exits, g.lastExit)
	for range g.IntN(24) {
		g.lastExit.Values = append(g.lastExit.Values, g.either())
	}
	return g.lastExit
}

func (g *generator) statements(n int) {
	for n > 0 {
		size := 1
		if len(g.targets) < maxNesting && g.oneIn(6) {
			size += g.IntN(min(n, 24))
			g.compound(size - 1)
		} else {
			pick(g.Source, g.compute, g.compute, g.compute, g.computeFloat, g.computeFloat, g.rotate, g.load, g.store, g.rare)()
		}
		n -= size
	}
}

func (g *generator) compound(size int) {
	body := func(n int) func() {
		return func() {
			g.statements(n)
			g.lastExit = nil
		}
	}
	end := g.Label()
	g.targets = append(g.targets, end)
	switch g.IntN(4) {
	case 0:
		g.Rarely(g.condition(), body(size))
	case 1:
		g.IfElse(g.condition(), body(size/2), body(size-size/2))
	default:
		g.Times(g.Plus(g.With(ir.OpAnd, g.word(), 1), g.Int64N(3)), func(i *ir.Value) {
			g.epoch++
			g.assign(g.Add(g.word(), i))
			body(size)()
		})
	}
	g.targets = g.targets[:len(g.targets)-1]
	g.Bind(end)
}

func (g *generator) compute() {
	switch x := g.word(); g.IntN(12) {
	case 0:
		// Neither zero nor -1, on which the machine traps.
		divisor := g.With(ir.OpAnd, g.With(ir.OpOr, g.word(), 2), ^1)
		g.assign(g.Binary(pick(g.Source, ir.OpDiv, ir.OpRem), x, divisor))
	case 1:
		g.assign(g.Extend(ir.Width(g.IntN(int(ir.F64))), x))
	case 2:
		g.assign(g.condition())
	case 3:
		g.assign(g.Select(g.condition(), x, g.word()))
	case 4:
		g.assign(g.Binary(pick(g.Source, ir.OpShl, ir.OpShr, ir.OpSar), x, g.word()))
	case 5:
		g.assign(pick(g.Source, g.bits, func(x *ir.Value) *ir.Value { return g.Unary(ir.OpTruncate, ir.Word, x) })(g.float()))
	default:
		op, y := pick(g.Source, ir.OpAdd, ir.OpAdd, ir.OpSub, ir.OpSub, ir.OpMul, ir.OpMulHigh, ir.OpAnd, ir.OpOr, ir.OpXor), g.word()
		if g.assign(g.Binary(op, x, y)); g.oneIn(4) {
			g.assign(g.Binary(op, x, y))
		}
	}
}

func (g *generator) computeFloat() {
	switch g.IntN(8) {
	case 0:
		g.assign(g.Unary(ir.OpSqrt, ir.Float, g.float()))
	case 1, 2:
		g.assign(g.Unary(pick(g.Source, ir.OpToFloat, ir.OpBits), ir.Float, g.word()))
	default:
		g.assign(g.Binary(pick(g.Source, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv), g.float(), g.float()))
	}
}

// rotate permutes variables, which makes cycles of phis, or copies one.
func (g *generator) rotate() {
	if g.oneIn(3) {
		g.assign(g.either())
		return
	}
	vars := pick(g.Source, g.words, g.floats)
	x := pick(g.Source, vars...)
	for range 1 + g.IntN(5) {
		y := pick(g.Source, vars...)
		old := x.Get()
		x.Set(y.Get())
		y.Set(old)
	}
}

func (g *generator) address() ir.Address {
	base := pick(g.Source, g.ScratchArea(HeapSize), g.ScratchArea(HeapSize), g.Region(Heap), g.Thread(), g.Const(g.region+Heap))
	if g.oneIn(2) {
		base = g.Add(base, g.With(ir.OpAnd, g.word(), 15))
	}
	shift := pick[int64](g.Source, 0, 0, 8, -200, 1<<20)
	a := ir.At(g.Plus(base, shift), g.Int64N(32)-shift)
	if g.oneIn(2) {
		a.Index, a.Scale = g.With(ir.OpAnd, g.word(), 7), 1<<g.IntN(4)
	}
	return a
}

func (g *generator) load() {
	a := g.address()
	for range 1 + g.IntN(3) {
		g.assign(g.Read(ir.Width(g.IntN(int(ir.F64)+1)), a, pick(g.Source, ir.Volatile, g.epoch, g.epoch)))
		if g.oneIn(4) {
			g.write(a)
		}
	}
}

func (g *generator) store() { g.write(g.address()) }

func (g *generator) write(a ir.Address) {
	g.epoch++
	if w := ir.Width(g.IntN(int(ir.F64) + 1)); w != ir.F64 {
		g.Write(w, a, g.word())
		return
	}
	x := g.float()
	g.If(g.Equal(x, x), func() { g.Write(ir.F64, a, x) })
}

// rare emits what empties the registers or may end the run.
func (g *generator) rare() {
	switch g.IntN(8) {
	case 0, 1:
		g.call()
	case 2:
		for range 1 + g.IntN(3) {
			g.Guard(g.Not(g.unlikely()), g.exit())
		}
	case 3:
		x := g.word()
		if !g.oneIn(4) {
			x = g.Binary(ir.OpShr, x, g.With(ir.OpOr, g.word(), 48))
		}
		g.assign(g.Checked(pick(g.Source, ir.OpAddChecked, ir.OpSubChecked, ir.OpMulChecked), ir.Word, g.exit(), x, g.word()))
	case 4:
		exit := g.exit()
		g.Rarely(g.unlikely(), pick(g.Source,
			func() { g.Leave(exit) },
			func() { g.Call(g.Region(Stop), g.either()).Exit = exit },
			func() { g.Return(g.word()) },
		))
	case 5:
		exit := g.exit()
		g.If(g.With(ir.OpAnd, g.word(), 1), func() { g.Guard(g.condition(), exit) })
	default:
		if len(g.targets) > 0 {
			g.GotoIf(g.condition(), pick(g.Source, g.targets...))
		}
	}
}

func (g *generator) call() {
	words, floats := g.IntN(MaxWords+1), g.IntN(MaxFloats+1)
	var args []*ir.Value
	for range words {
		args = append(args, g.word())
	}
	for range floats {
		args = append(args, g.float())
	}
	g.Shuffle(len(args), func(i, j int) { args[i], args[j] = args[j], args[i] })
	position := Callee(words, floats)
	target := pick(g.Source, g.Region(position), g.Const(g.region+position), g.Plus(g.Thread(), position-Heap))
	result := pick(g.Source, g.Call, g.CallFloat)(target, args...)
	if g.oneIn(2) {
		result.Exit = g.exit()
	}
	g.assign(result)
}
