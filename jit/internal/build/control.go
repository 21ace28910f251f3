package build

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/versions"
)

// resumeCheck lets in signals, threads and the collector, which recursion alone would keep out.
func (b *builder) resumeCheck() {
	const afterYieldFrom, location = 2, 3
	if b.index == b.start() {
		b.watchParameters()
	}
	if b.level == 0 && b.in.operand()&location < afterYieldFrom {
		b.guard(b.Not(b.Interrupted()), b.exitAt(b.index, native.Resume, Exit{}))
	}
}

// popping returns a side of a branch that pops so many values.
func (b *builder) popping(n int) func() int {
	return func() int {
		b.pop(n)
		return 0
	}
}

func (b *builder) jumpOnTruth() {
	meaning, kept := b.in.Meaning, 0
	if meaning == versions.JumpIfTrueOrPop || meaning == versions.JumpIfFalseOrPop {
		kept = 1
	}
	if b.Code.Release.Find(versions.ToBool) != nil {
		b.operand(0).typ = boolType // the compiler has seen to it
	}
	b.truth(func(cond *ir.Value) {
		if meaning == versions.PopJumpIfFalse || meaning == versions.JumpIfFalseOrPop {
			cond = b.Not(cond)
		}
		b.branch(cond, b.popping(1-kept), b.popping(1))
	})
}

func (b *builder) jumpOnNone() {
	isNone := b.hasType(b.operand(0), noneType)
	if b.in.Meaning == versions.PopJumpIfNotNone {
		isNone = b.Not(isNone)
	}
	b.branch(isNone, b.popping(1), b.popping(1))
}

// unwindInInterpreter is for what carries an exception further, which costs more than the exit.
func (b *builder) unwindInInterpreter() { b.leave(b.exitAt(b.index, native.Resume, b.blameInlining())) }

func (b *builder) raise() {
	if b.in.operand() != 1 {
		b.unwindInInterpreter()
		return
	}
	exception := b.objects(1)[0]
	b.Guard(b.HasFlag(b.TypeOf(exception), cpython.FlagExceptionClass), b.exitAt(b.index, native.Resume, b.blameInlining()))
	b.api(quiet, "PyErr_SetObject", b.TypeOf(exception), exception)
	b.leave(b.exitAt(b.index, native.Raised, b.blameInlining()))
}

func (b *builder) pushExceptionInfo() {
	handled, exception := b.Load(b.Thread(), b.ThreadHandled), b.operand(0)
	previous := b.Load(handled, cpython.HandledValue)
	previous = b.Choose(previous, func() *ir.Value { return previous }, func() *ir.Value { return b.Incref(b.None()) })
	b.Store(handled, cpython.HandledValue, b.Incref(b.object(exception)))
	b.replace(1, b.owned(previous), exception)
}

func (b *builder) popExcept() {
	// Only NULL lets an exception that a generator's caller handles show through.
	previous := b.object(b.operand(0))
	restored := b.XIncref(b.Select(b.Equal(previous, b.None()), b.Null(), previous))
	handled := b.Load(b.Thread(), b.ThreadHandled)
	b.pop(1)
	b.discard(b.Load(handled, cpython.HandledValue), true)
	b.Store(handled, cpython.HandledValue, restored)
}

func (b *builder) checkExceptionMatch() {
	args := b.objects(2)
	b.orInterpret(b.Run(helpers.CanCatch, args[1]))
	b.replace(1, b.newBool(b.IntAPI("PyErr_GivenExceptionMatches", args...)))
}

// requireSpecial looks up a method of a context manager, leaving its absence for the interpreter to explain.
func (b *builder) requireSpecial(manager *ir.Value, name string) *ir.Value {
	found := b.API("_PyType_Lookup", b.TypeOf(manager), b.Symbol(`"`+name+`"`))
	b.orInterpret(found)
	return found
}

func (b *builder) special(manager *ir.Value, name string) *value {
	return b.checked(b.api(opaque, "_PyObject_LookupSpecial", manager, b.Symbol(`"`+name+`"`)))
}

func (b *builder) beforeWith() {
	enter, exit := "__enter__", "__exit__"
	if b.in.Meaning == versions.BeforeAsyncWith {
		enter, exit = "__aenter__", "__aexit__"
	}
	manager := b.objects(1)[0]
	b.requireSpecial(manager, enter)
	b.requireSpecial(manager, exit)
	b.push(b.special(manager, enter))
	b.replace(2, b.special(manager, exit), b.peek(0))
	b.replace(1, b.checked(b.api(opaque, "PyObject_CallNoArgs", b.peek(0).ref)))
}

func (b *builder) loadSpecial() {
	manager, name := b.objects(1)[0], b.in.Choices[b.in.operand()]
	method := b.borrowed(b.requireSpecial(manager, name), structure)
	bound := b.split(b.HasFlag(b.TypeOf(method.ref), cpython.FlagMethodDescriptor))
	b.replace(1, method, b.peek(0))
	b.done()
	b.resume(bound)
	b.replace(1, b.special(manager, name), b.null())
}
