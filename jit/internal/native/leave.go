package native

import (
	"github.com/pycparse/pycparse/jit/internal/codegen"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// How often an exit is taken before the compiler hears of it: the threshold, within these bounds.
// The most cost about as much as waiting for the unit to be rebuilt.
const (
	fewestExits = 8
	mostExits   = 512
)

func (e *Emitter) field(record *ir.Value, offset int64) *ir.Value {
	return e.LoadAs(ir.S32, record, offset)
}

func (e *Emitter) item(array *ir.Value, offset int64, i *ir.Value) *ir.Value {
	return e.Read(ir.S32, ir.Address{Base: array, Index: i, Scale: 4, Offset: offset}, ir.Volatile)
}

// halves reads a Pair.
func (e *Emitter) halves(at *ir.Value) (low, high *ir.Value) {
	return e.LoadAs(ir.U16, at, 0), e.LoadAs(ir.U16, at, 2)
}

func (e *Emitter) recipeOf(table *ir.Value) *ir.Value {
	return e.absolute(e.field(table, codegen.SiteRecipe))
}

// kept returns the i'th value of the exit at a site table.
func (e *Emitter) kept(sp, table, i *ir.Value) *ir.Value {
	location := e.item(table, codegen.SiteLocations, i)
	base := e.Select(e.Is(location, ir.Overlap, codegen.ConstantLocation), e.Region(-codegen.ConstantLocation), sp)
	return e.Load(e.Add(base, location), 0)
}

// makeObjects (sp, table, objects, consume) fills an array with a reference to each object of
// a recipe, and returns the recipe's first frame. With consume, compiled code gives up its own references.
func makeObjects(e *Emitter) {
	sp, table, objects, consume := e.Param(0), e.Param(1), e.Param(2), e.Param(3)
	recipe := e.recipeOf(table)
	at := e.Var(e.Plus(recipe, recipeHeader))
	e.Store(objects, 0, e.Null())
	e.Times(e.field(recipe, recipeObjects), func(i *ir.Value) {
		how, argument := e.halves(at.Get())
		at.Set(e.Plus(at.Get(), 4))
		object, done := e.Var(e.Null()), e.Label()
		e.If(e.Is(how, ir.Eq, int64(made)), func() {
			routine, count, args := e.field(at.Get(), 0), argument, e.Plus(at.Get(), 4)
			at.Set(e.Add(args, e.With(ir.OpShl, count, 2)))
			parts := e.ScratchArea(8 * MaxParts)
			e.Times(count, func(j *ir.Value) {
				e.Write(ir.W64, ir.Item(parts, 0, j), e.Read(ir.W64, ir.Item(objects, 0, e.item(args, 0, j)), ir.Volatile))
			})
			object.Set(e.Call(e.absolute(routine), count, parts))
			e.Goto(done)
		})
		x := e.kept(sp, table, argument)
		e.GotoIf(e.And(e.Is(how, ir.NotLt, int64(FromIntOrUnbound)), e.Is(x, ir.Eq, Unbound)), done)
		when := func(cond *ir.Value, build func() *ir.Value) {
			e.If(cond, func() {
				object.Set(build())
				e.Goto(done)
			})
		}
		is := func(m Making) *ir.Value { return e.Is(how, ir.Eq, int64(m)) }
		when(e.And(is(Owned), consume), func() *ir.Value { return x })
		when(e.Is(how, ir.Le, int64(Owned)), func() *ir.Value { return e.XIncref(x) })
		when(is(FromBool), func() *ir.Value { return e.Incref(e.Bool(x)) })
		when(e.Or(is(FromInt), is(FromIntOrUnbound)), func() *ir.Value { return e.BoxInt(x) })
		object.Set(e.BoxFloat(e.Unary(ir.OpBits, ir.Float, x)))
		e.Bind(done)
		e.Write(ir.W64, ir.Item(objects, 8, i), object.Get())
	})
	e.Return(at.Get())
}

// MaxParts bounds the objects that one object of a recipe is made from.
const MaxParts = 32

func (e *Emitter) releaseObjects(objects, recipe *ir.Value) {
	e.Times(e.field(recipe, recipeObjects), func(i *ir.Value) { e.XDecref(e.Read(ir.W64, ir.Item(objects, 8, i), ir.Volatile)) })
}

// eachFrame visits the frames of a recipe from the outermost in.
func (e *Emitter) eachFrame(sp, table, first *ir.Value, visit func(level, description, frame *ir.Value)) {
	description := e.Var(first)
	e.Times(e.field(e.recipeOf(table), recipeFrames), func(level *ir.Value) {
		d := description.Get()
		inlined := e.Add(e.kept(sp, table, e.Const(BaseValue)), e.field(d, framePlace))
		visit(level, d, e.Select(level, inlined, e.kept(sp, table, e.Const(FrameValue))))
		description.Set(e.Add(d, e.Plus(e.With(ir.OpShl, e.field(d, framePairs), 2), frameHeader)))
	})
}

// fillSlots (frame, description, objects, count) gives a frame's first slots their objects.
// A variable that is set already has been shown to the program, which may have changed it since.
func fillSlots(e *Emitter) {
	frame, description, objects, count := e.Param(0), e.Param(1), e.Param(2), e.Param(3)
	locals := e.field(description, frameLocals)
	e.Times(e.field(description, framePairs), func(n *ir.Value) {
		i, number := e.halves(e.Plus(e.Add(description, e.With(ir.OpShl, n, 2)), frameHeader))
		next := e.Label()
		e.GotoIf(e.Compare(i, ir.NotLt, count), next)
		e.If(e.Compare(i, ir.Lt, locals), func() {
			e.GotoIf(e.Referent(e.Read(ir.W64, e.Slot(frame, i), ir.Volatile)), next)
		})
		e.Write(ir.W64, e.Slot(frame, i), e.XContents(e.XIncref(e.Read(ir.W64, ir.Item(objects, 0, number), ir.Volatile))))
		e.Bind(next)
	})
	e.SetTop(frame, count)
}

// leave (sp, table) takes an exit: it rebuilds the frames, finishes the inlined ones, and returns the unit's status.
func leave(e *Emitter) {
	sp, table := e.Param(0), e.Param(1)
	recipe := e.recipeOf(table)
	e.If(e.field(recipe, recipeCounter), func() { e.Run(countExit, recipe) })
	// For each level, the frame and its description.
	levels := e.ScratchArea(16 * (MaxDepth + 1))
	e.Run(rebuild, sp, table, levels)

	status, level := e.Var(e.field(recipe, recipeStatus)), e.Var(e.field(recipe, recipeFrames))
	e.Loop(func(done *ir.Label) {
		level.Set(e.Plus(level.Get(), -1))
		e.GotoIf(e.Is(level.Get(), ir.Le, 0), done)
		at := e.Add(levels, e.With(ir.OpShl, level.Get(), 4))
		frame := e.Load(at, 0)
		function := e.Load(frame, e.FrameFunction)
		sequel := e.field(e.Load(at, -8), frameSequel)
		finish := e.Select(e.Is(sequel, ir.Lt, int64(FirstRoutine)), e.Address(Finish), e.absolute(sequel))
		result := e.Call(finish, frame, status.Get())
		e.Decref(function)
		status.Set(e.Run(goOn, e.Load(at, -16), e.Load(at, -8), result))
	})
	e.Return(status.Get())
}

// rebuild (sp, table, levels) is the part of leave whose large scratch area should not stay on the stack.
func rebuild(e *Emitter) {
	sp, table, levels := e.Param(0), e.Param(1), e.Param(2)
	recipe, objects := e.recipeOf(table), e.ScratchArea(8*(MaxObjects+1))
	e.eachFrame(sp, table, e.Run(makeObjects, sp, table, objects, e.Const(1)), func(level, d, frame *ir.Value) {
		e.If(level, func() {
			function := e.Incref(e.Read(ir.W64, ir.Item(objects, 0, e.field(d, frameFunction)), ir.Volatile))
			e.If(e.Not(e.field(recipe, recipeLinked)), func() {
				code := e.kept(sp, table, e.field(d, frameCode))
				e.InitFrame(frame, e.Current(), function, code)
				e.Times(e.LocalCount(code), func(i *ir.Value) { e.Write(ir.W64, e.Slot(frame, i), e.EmptySlot()) })
				e.PushFrame(frame, e.FrameEnd(frame, code))
			})
		})
		e.Store(frame, e.FrameIP, e.Bytecode(e.CodeOf(frame), e.field(d, frameOffset)))
		e.Run(fillSlots, frame, d, objects, e.field(d, frameTop))
		at := e.Add(levels, e.With(ir.OpShl, level, 4))
		e.Store(at, 0, frame)
		e.Store(at, 8, d)
	})
	e.releaseObjects(objects, recipe)
}

// FrameEnd returns the address just past a frame for a code object.
func (e *Emitter) FrameEnd(frame, code *ir.Value) *ir.Value {
	slots := e.Add(e.LocalCount(code), e.LoadAs(ir.S32, code, e.CodeStackSize))
	return e.Add(frame, e.Plus(e.With(ir.OpShl, slots, 3), e.FrameSlots))
}

// PushFrame makes a frame at the top of the thread's frame stack current.
func (e *Emitter) PushFrame(frame, end *ir.Value) {
	e.Store(e.Thread(), e.ThreadDataTop, end)
	e.SetCurrent(frame)
	e.Deepen(1)
}

// goOn (frame, description, result) completes the instruction that a frame called an inlined function from.
func goOn(e *Emitter) {
	frame, description, first := e.Param(0), e.Param(1), e.Param(2)
	e.ReturnIf(e.Not(first), e.Const(Raised))
	sequel, result := e.field(description, frameSequel), e.Var(first)
	is := func(s Sequel) *ir.Value { return e.Is(sequel, ir.Eq, int64(s)) }
	e.If(is(KeepInstance), func() { e.ReturnIf(e.Not(e.Run(CheckInitResult, first)), e.Const(Raised)) })
	e.If(is(DropResult), func() { e.Decref(first) })
	e.If(e.Or(is(ReplaceOperands), is(ReplaceOperandsWithTruth)), func() {
		e.If(e.Equal(first, e.Symbol("_Py_NotImplementedStruct")), func() {
			e.Decref(first)
			operand := func(depth int64) *ir.Value {
				return e.Referent(e.Read(ir.W64, e.Slot(frame, e.Plus(e.Top(frame), -depth)), ir.Volatile))
			}
			result.Set(e.Run(Declined, e.absolute(e.field(description, frameRetry)), operand(2), operand(1)))
			e.ReturnIf(e.Not(result.Get()), e.Const(Raised))
		})
		right, left := e.Pop(frame), e.Pop(frame)
		e.Close(left)
		e.Close(right)
	})
	e.If(is(ReplaceOperandsWithTruth), func() {
		truth := e.IntAPI("PyObject_IsTrue", result.Get())
		e.Decref(result.Get())
		e.ReturnIf(e.Is(truth, ir.Lt, 0), e.Const(Raised))
		result.Set(e.Incref(e.Bool(truth)))
	})
	e.If(e.Not(e.Or(is(KeepInstance), is(DropResult))), func() { e.Push(frame, e.Contents(result.Get())) })
	e.Store(frame, e.FrameIP, e.Bytecode(e.CodeOf(frame), e.field(description, frameNext)))
	e.Return(e.Const(Resume))
}

// CheckInitResult (result) consumes what __init__ returned, and raises and returns zero unless it is None.
func CheckInitResult(e *Emitter) {
	result := e.Param(0)
	isNone := e.Equal(result, e.None())
	e.If(e.Not(isNone), func() {
		e.API("PyErr_Format", e.Exception("TypeError"), e.Text("__init__() should return None, not '%.200s'"),
			e.Load(e.TypeOf(result), cpython.TypeName))
	})
	e.Decref(result)
	e.Return(isNone)
}

// countExit (recipe) tells the compiler of a common exit, again each time its count doubles.
func countExit(e *Emitter) {
	recipe := e.Param(0)
	count := e.Increase(ir.W64, e.absolute(e.field(recipe, recipeCounter)), 0, 1)
	e.ReturnIf(e.Is(count, ir.Lt, int64(min(mostExits, max(fewestExits, e.Runtime.Threshold)))), e.Null())
	e.If(e.Compare(count, ir.Disjoint, e.Plus(count, -1)), func() { e.request(region.Exited, e.field(recipe, recipeID), count) })
	e.Run(receive)
}
