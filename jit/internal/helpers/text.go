package helpers

import (
	"math"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// Decimal (n) returns the string for a word.
func Decimal(e *emitter) {
	const room, ascii = 24, 127
	const tenth = -0x3333333333333333 // 2**67 / 10, rounded up
	n, buffer := e.Param(0), e.ScratchArea(room)
	rest, start := e.Var(e.Abs(n)), e.Var(e.Plus(buffer, room))
	put := func(character *ir.Value) {
		start.Set(e.Plus(start.Get(), -1))
		e.Write(ir.U8, ir.At(start.Get(), 0), character)
	}
	e.Loop(func(done *ir.Label) {
		quotient := e.With(ir.OpShr, e.With(ir.OpMulHigh, rest.Get(), tenth), 3)
		put(e.Plus(e.Sub(rest.Get(), e.With(ir.OpMul, quotient, 10)), '0'))
		rest.Set(quotient)
		e.GotoIf(e.Not(quotient), done)
	})
	e.If(e.Is(n, ir.Lt, 0), func() { put(e.Const('-')) })
	length := e.Sub(e.Plus(buffer, room), start.Get())
	text := orFail(e, e.API("PyUnicode_New", length, e.Const(ascii)))
	e.Times(length, func(i *ir.Value) {
		e.Write(ir.U8, ir.At(e.Add(text, i), e.StrData), e.LoadAs(ir.U8, e.Add(start.Get(), i), 0))
	})
	e.Return(text)
}

// Unparsed is what ParseDecimal returns for a string that only CPython can read.
const Unparsed = math.MinInt64

// ParseDecimal (string) returns the word that a few ASCII digits, perhaps after a minus, stand for.
func ParseDecimal(e *emitter) {
	const mostDigits = 18
	text := e.Param(0)
	expect := func(cond *ir.Value) { e.ReturnIf(e.Not(cond), e.Const(Unparsed)) }
	expect(e.IsPlainASCII(text))
	length, negative := e.Load(text, cpython.ObjectSize), e.Is(e.LoadAs(ir.U8, text, e.StrData), ir.Eq, '-')
	expect(e.Is(e.Plus(e.Sub(length, negative), -1), ir.Below, mostDigits))
	n := e.Var(e.Const(0))
	e.For(negative, length, func(i *ir.Value) {
		digit := e.Plus(e.LoadAs(ir.U8, e.Add(text, i), e.StrData), -'0')
		expect(e.Is(digit, ir.Below, 10))
		n.Set(e.Add(e.With(ir.OpMul, n.Get(), 10), digit))
	})
	e.Return(e.Select(negative, e.Sub(e.Const(0), n.Get()), n.Get()))
}

// EqualStrings emits the comparison of two strings.
func EqualStrings(e *emitter, x, y *ir.Value) *ir.Value {
	const interned = 3
	length := func(s *ir.Value) *ir.Value { return e.Read(ir.W64, ir.At(s, cpython.ObjectSize), ir.Immutable) }
	first := func(s *ir.Value) *ir.Value { return e.Read(ir.U8, ir.At(s, e.StrData), ir.Immutable) }
	isInterned := func(s *ir.Value) *ir.Value { return e.Is(e.LoadAs(ir.U8, s, e.StrState), ir.Overlap, interned) }
	equal, end := e.Var(e.Equal(x, y)), e.Label()
	e.GotoIf(equal.Get(), end)
	e.GotoIf(e.Compare(length(x), ir.Ne, length(y)), end)
	e.GotoIf(e.And(isInterned(x), isInterned(y)), end)
	e.If(e.And(e.IsPlainASCII(x), e.IsPlainASCII(y)), func() { e.GotoIf(e.Compare(first(x), ir.Ne, first(y)), end) })
	equal.Set(e.IntAPI("_PyUnicode_Equal", x, y))
	e.Bind(end)
	return equal.End()
}

// HasSubstring (string, part) returns 1 or 0 for whether one string holds another, or -1.
func HasSubstring(e *emitter) {
	const short = 16
	text, wanted := e.Param(0), e.Param(1)
	length := e.Load(text, cpython.ObjectSize)
	general := e.Label()
	e.GotoIf(e.Is(e.Load(wanted, cpython.ObjectSize), ir.Ne, 1), general)
	e.GotoIf(e.Not(e.And(e.IsPlainASCII(text), e.IsPlainASCII(wanted))), general)
	code := e.LoadAs(ir.U8, wanted, e.StrData)
	e.If(e.Is(length, ir.NotLe, short), func() { e.Return(e.Is(e.API("memchr", e.Plus(text, e.StrData), code, length), ir.Ne, 0)) })
	e.Times(length, func(i *ir.Value) { e.ReturnIf(e.Equal(e.LoadAs(ir.U8, e.Add(text, i), e.StrData), code), e.Const(1)) })
	e.Return(e.Const(0))
	e.Bind(general)
	e.Return(e.API("PySequence_Contains", text, wanted))
}
