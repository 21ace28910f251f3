package helpers

import (
	"math"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
)

// A consumer(frame, status) takes over when compiled code exits from a generator
// that it had inlined into a built-in such as sum. The caller's stack holds the
// call's two slots, and then what has been accumulated. The consumer makes the
// generator real, feeds the built-in the rest, pops the three and returns the result.

// consume emits a consumer. step takes over an item, and jumps to its label to stop early.
func consume(e *emitter, start func(accumulated *ir.Value), step func(item *ir.Value, stop *ir.Label), finish func(slots []*ir.Value) *ir.Value) {
	frame, status := e.Param(0), e.Param(1)
	caller := e.Load(frame, e.FramePrevious)
	var slots [3]*ir.Value
	for i := range slots {
		slots[i] = e.Referent(e.Read(ir.W64, e.Slot(caller, e.Plus(e.Top(caller), int64(i-len(slots)))), ir.Volatile))
	}
	// Any arguments will do, since the frame's own take their place.
	function, args := e.Load(frame, e.FrameFunction), e.ScratchArea(8*native.MaxParts)
	count := e.LoadAs(ir.S32, e.CodeOf(frame), e.CodeArgCount)
	e.Times(count, func(i *ir.Value) { e.Write(ir.W64, ir.Item(args, 0, i), e.Symbol("<empty>")) })
	generator := callUnseen(e, function, count, args)

	start(slots[2])
	next := e.Var(e.Run(native.Adopt, frame, status, generator))
	e.Loop(func(stop *ir.Label) {
		e.GotoIf(e.Not(next.Get()), stop)
		step(next.Get(), stop)
		e.GotoIf(e.Raising(), stop)
		next.Set(e.Run(native.NextOfGenerator, generator))
	})
	result := finish(slots[:])
	e.Decref(generator)
	for range slots {
		e.Close(e.Pop(caller))
	}
	e.Return(result)
}

// unlessRaising returns a new reference, or releases it and returns NULL if there is an exception.
func unlessRaising(e *emitter, result *ir.Value) *ir.Value {
	return e.Choose(e.Raising(), func() *ir.Value {
		e.XDecref(result)
		return e.Null()
	}, func() *ir.Value { return result })
}

// callOn calls the built-in in a call's slots on one argument.
func callOn(e *emitter, slots []*ir.Value, argument *ir.Value) *ir.Value {
	return e.Choose(e.Raising(), e.Null, func() *ir.Value {
		callee, self := slots[0], slots[1]
		if !e.CallableFirst() {
			callee, self = e.Select(callee, callee, self), e.Select(callee, self, e.Null())
		}
		operands := e.ScratchArea(24)
		for i, operand := range []*ir.Value{callee, self, argument} {
			e.Store(operands, 8*int64(i), e.XIncref(operand))
		}
		return e.Run(Call, operands, e.Const(1), e.Null())
	})
}

func collect(e *emitter, add string, finish func(slots []*ir.Value) *ir.Value) {
	var container *ir.Value
	consume(e, func(accumulated *ir.Value) { container = accumulated }, func(item *ir.Value, _ *ir.Label) {
		e.API(add, container, item)
		e.Decref(item)
	}, finish)
}

// ConsumeIntoList is for a built-in that starts by making a list of its argument.
func ConsumeIntoList(e *emitter) {
	collect(e, "PyList_Append", func(slots []*ir.Value) *ir.Value { return callOn(e, slots, slots[2]) })
}

// ConsumeIntoSet is for set.
func ConsumeIntoSet(e *emitter) {
	collect(e, "PySet_Add", func(slots []*ir.Value) *ir.Value { return unlessRaising(e, e.Incref(slots[2])) })
}

// ConsumeUntilTrue is for any.
func ConsumeUntilTrue(e *emitter) { consumeUntil(e, 1) }

// ConsumeUntilFalse is for all.
func ConsumeUntilFalse(e *emitter) { consumeUntil(e, 0) }

func consumeUntil(e *emitter, decisive int64) {
	var answer ir.Var
	consume(e, func(*ir.Value) { answer = e.Var(e.Const(1 - decisive)) }, func(item *ir.Value, stop *ir.Label) {
		answer.Set(e.IntAPI("PyObject_IsTrue", item))
		e.Decref(item)
		e.GotoIf(e.Is(answer.Get(), ir.Eq, decisive), stop)
	}, func([]*ir.Value) *ir.Value { return unlessRaising(e, e.Incref(e.Bool(answer.Get()))) })
}

// The other consumers have accumulated a tuple of these.
const (
	SoFar        = iota // the total or the best
	Started             // whether there has been an item
	Compensation        // what rounding has lost from a total of floats
)

func part(e *emitter, accumulated *ir.Value, i int64) *ir.Value {
	return e.Load(accumulated, e.TupleItems+8*i)
}

func hasStarted(e *emitter, accumulated *ir.Value) *ir.Value {
	return e.Equal(part(e, accumulated, Started), e.Symbol("_Py_TrueStruct"))
}

// ConsumeLeast is for min.
func ConsumeLeast(e *emitter) { consumeBest(e, 0) } // Py_LT

// ConsumeGreatest is for max.
func ConsumeGreatest(e *emitter) { consumeBest(e, 4) } // Py_GT

func consumeBest(e *emitter, beats int64) {
	var best ir.Var
	consume(e, func(accumulated *ir.Value) {
		best = e.Var(e.XIncref(e.Select(hasStarted(e, accumulated), part(e, accumulated, SoFar), e.Null())))
	}, func(item *ir.Value, _ *ir.Label) {
		better := e.Choose(best.Get(), func() *ir.Value {
			return e.Is(e.Extend(ir.S32, e.Run(CompareToBool, item, best.Get(), e.Const(beats))), ir.Eq, 1)
		}, func() *ir.Value { return e.Const(1) })
		e.XDecref(e.Select(better, best.Get(), item))
		best.Set(e.Select(better, item, best.Get()))
	}, func(slots []*ir.Value) *ir.Value {
		return e.Choose(best.Get(), func() *ir.Value { return unlessRaising(e, best.Get()) },
			func() *ir.Value { return callOn(e, slots, e.Symbol("<empty>")) })
	})
}

// AddCompensated emits a step of sum over floats, and returns the new total and compensation.
func AddCompensated(e *emitter, total, lost, x *ir.Value) (newTotal, newLost *ir.Value) {
	sum := e.Add(total, x)
	if !e.CompensatesSums() {
		return sum, lost
	}
	// This finds the rounding error exactly, as CPython does by comparing magnitudes first.
	rounded := e.Sub(sum, total)
	return sum, e.Add(lost, e.Add(e.Sub(total, e.Sub(sum, rounded)), e.Sub(x, rounded)))
}

// CompensatedTotal emits the end of sum over floats.
func CompensatedTotal(e *emitter, total, lost *ir.Value) *ir.Value {
	magnitude := e.With(ir.OpShl, e.Unary(ir.OpBits, ir.Word, lost), 1)
	finiteAndNotZero := e.Is(e.Plus(magnitude, -1), ir.Below, int64(math.Float64bits(math.Inf(1))<<1)-1)
	return e.Choose(finiteAndNotZero, func() *ir.Value { return e.Add(total, lost) }, func() *ir.Value { return total })
}

// ConsumeSum is for sum, which adds ints, then floats with compensation, then anything, and never goes back.
func ConsumeSum(e *emitter) {
	const ints, floats, anything = 0, 1, 2
	var total, lost, mode ir.Var
	value := func(float *ir.Value) *ir.Value { return e.LoadAs(ir.F64, float, cpython.FloatValue) }
	isFloat := func(x *ir.Value) *ir.Value { return e.IsExactly(x, "PyFloat_Type") }
	replace := func(x *ir.Value) {
		e.Decref(total.Get())
		total.Set(x)
	}
	endFloats := func() {
		e.If(e.Is(mode.Get(), ir.Eq, floats), func() {
			replace(e.BoxFloat(CompensatedTotal(e, value(total.Get()), lost.Get())))
			mode.Set(e.Const(anything))
		})
	}
	// fitsWord also gives the value of an int or a subclass's.
	fitsWord := func(x *ir.Value) (fits, n *ir.Value) {
		overflow := e.ScratchArea(8)
		n = e.API("PyLong_AsLongAndOverflow", x, overflow)
		return e.Not(e.LoadAs(ir.S32, overflow, 0)), n
	}
	consume(e, func(accumulated *ir.Value) {
		total = e.Var(e.Incref(part(e, accumulated, SoFar)))
		e.If(e.Not(hasStarted(e, accumulated)), func() { replace(e.BoxInt(e.Const(0))) })
		lost, mode = e.Var(value(part(e, accumulated, Compensation))), e.Var(isFloat(total.Get()))
	}, func(item *ir.Value, _ *ir.Label) {
		added, isInt := e.Label(), e.HasFlag(e.TypeOf(item), cpython.FlagIntSubclass)
		add := func(x *ir.Value, compensated bool) {
			sum, newLost := AddCompensated(e, value(total.Get()), lost.Get(), x)
			if replace(e.BoxFloat(sum)); compensated {
				lost.Set(newLost)
			}
			e.Goto(added)
		}
		e.If(e.Is(mode.Get(), ir.Eq, floats), func() {
			e.If(isFloat(item), func() { add(value(item), true) })
			e.If(isInt, func() {
				fits, n := fitsWord(item)
				e.If(fits, func() { add(e.Unary(ir.OpToFloat, ir.Float, n), e.CompensatesInts()) })
			})
		})
		endFloats()
		replace(e.API("PyNumber_Add", total.Get(), item))
		e.If(e.And(e.Is(total.Get(), ir.Ne, 0), e.Is(mode.Get(), ir.Eq, ints)), func() {
			plain := e.And(e.IsExactly(total.Get(), "PyLong_Type"), e.Or(e.IsExactly(item, "PyLong_Type"), e.IsExactly(item, "PyBool_Type")))
			stays := e.Choose(plain, func() *ir.Value { fits, _ := fitsWord(total.Get()); return fits }, e.Null)
			mode.Set(e.Select(stays, e.Const(ints), e.Select(isFloat(total.Get()), e.Const(floats), e.Const(anything))))
		})
		e.Bind(added)
		e.Decref(item)
	}, func([]*ir.Value) *ir.Value {
		endFloats()
		return unlessRaising(e, total.Get())
	})
}
