package build

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/versions"
)

// createsDirectly reports whether createGenerator can do all that comes before a generator's creation.
func (b *builder) createsDirectly(p *Program) bool {
	return p.creation >= 0 && !slices.ContainsFunc(p.instrs[:p.creation], func(in instr) bool {
		return in.Meaning != versions.CopyFreeVars && in.Meaning != versions.MakeCell
	})
}

// createGenerator makes a generator or coroutine, whose frame takes over the contents of its variables.
func (b *builder) createGenerator(p *Program, function *ir.Value, slots []*ir.Value) *value {
	typ, symbol := otherType, "PyAsyncGen_Type"
	if p.Code.Flags&code.FlagGenerator != 0 {
		typ, symbol = generatorType, typeSymbols[generatorType]
	} else if p.Code.Flags&code.FlagCoroutine != 0 {
		typ, symbol = coroutineType, typeSymbols[coroutineType]
	}
	made := b.owned(b.helper(allocating, helpers.AllocateGenerator, b.Symbol(symbol), function, b.Const(int64(p.locals+p.Code.StackSize))))
	made.typ = typ
	for _, in := range p.instrs[:p.creation] {
		if n := in.operand(); in.Meaning == versions.MakeCell {
			cell := b.Make("PyCell_New", b.Referent(slots[n]))
			b.Close(slots[n])
			slots[n] = cell
		} else {
			for i := range n {
				slots[p.locals-n+i] = b.Contents(b.Incref(b.fixed(b.fixed(function, b.FunctionClosure), b.TupleItems+8*int64(i))))
			}
		}
	}
	frame, codeObject := b.Plus(made.ref, b.GeneratorFrame), b.Const(p.Address)
	b.InitFrame(frame, b.Null(), function, codeObject)
	b.Store(frame, b.FrameFunction, b.Contents(b.Incref(function)))
	b.Store(frame, b.FrameCode, b.Contents(b.Incref(codeObject)))
	b.Write(ir.U8, ir.At(frame, b.FrameOwner), b.Const(b.OwnedByGenerator))
	b.Store(frame, b.FrameIP, b.Const(p.Address+b.CodeBytes+int64(p.instrs[p.creation+1].offset)-b.IPLag()))
	for i, contents := range slots {
		b.Write(ir.W64, b.slot(frame, i), contents)
	}
	b.SetTop(frame, b.Const(int64(len(slots))))
	b.Write(ir.S8, ir.At(made.ref, b.GeneratorState), b.Const(b.StateCreated))
	return made
}

func (b *builder) yield() {
	if b.fusion != nil {
		b.feed()
		return
	}
	f := b.top()
	b.watch(leftRole, b.operand(0), 0)
	for _, v := range slices.Concat(f.locals, f.stack) {
		if v != nil {
			b.object(v)
		}
	}
	result := b.give(b.peek(0))
	b.pop(1)
	for i, v := range slices.Concat(f.locals, f.stack) {
		// The slot of a variable that is not resident is NULL already.
		if v != nil && (v.form != null || i >= b.locals) {
			b.Write(ir.W64, b.slot(b.frame, i), b.contents(v))
			b.release(v)
		}
	}
	for _, v := range b.dropped {
		b.Decref(v.ref)
	}
	b.SetTop(b.frame, b.Const(int64(b.locals+len(f.stack))))
	b.show()
	b.Return(b.Plus(result, native.Yielded))
	b.state = nil
}

func (b *builder) send() {
	depth := 1
	if b.IndexedLoops() {
		depth = 2
	}
	outcome := b.helper(opaque, native.Send, b.object(b.operand(depth)), b.objects(1)[0])
	b.check(outcome)
	b.branch(b.Is(outcome, ir.Disjoint, native.Yielded), func() int {
		if b.replace(1, b.owned(outcome)); b.SendPopsReceiver() {
			b.replace(2, b.peek(0))
		}
		return 0
	}, func() int {
		b.replace(1, b.owned(b.Plus(outcome, -native.Yielded)))
		return 0
	})
}

func (b *builder) endSend() {
	pops, _ := b.in.Stack(b.in.arg)
	b.replace(pops, b.peek(0))
}

func (b *builder) getYieldFromIter() {
	b.withIterable(func(t builtin) bool { return t == generatorType }, func(v *value) {
		if v.typ != generatorType {
			b.orInterpret(b.Not(b.IsExactly(b.object(v), "PyCoro_Type")))
			v = b.checked(b.api(opaque, "PyObject_GetIter", v.ref))
		}
		if b.in.Meaning == versions.GetIter {
			b.startLoop(v)
		} else {
			b.replace(1, v)
		}
	})
}

// awaitable returns what await iterates over for a value. The interpreter explains why there is nothing.
func (b *builder) awaitable(v *value) *value {
	iterator := b.helper(opaque, helpers.Awaitable, b.object(v))
	b.check(b.Or(iterator, b.Not(b.Raising())))
	b.madeOrInterpret(iterator)
	return b.owned(iterator)
}

func (b *builder) getAwaitable() {
	if v := b.operand(0); v.typ == coroutineType {
		b.orInterpret(b.Is(b.LoadAs(ir.S8, v.ref, b.GeneratorState), ir.Eq, b.StateCreated))
	} else {
		b.replace(1, b.awaitable(v))
	}
}

func (b *builder) getAsyncIter() { b.orInterpret(b.IsExactly(b.objects(1)[0], "PyAsyncGen_Type")) }

func (b *builder) getAsyncNext() {
	iterator := b.objects(1)[0]
	b.orInterpret(b.IsExactly(iterator, "PyAsyncGen_Type"))
	next := b.Load(b.Load(b.TypeOf(iterator), b.TypeAsync), cpython.AsyncNext)
	b.push(b.checked(b.call(opaque, next, iterator)))
}

// startsQuietly reports whether a generator's instructions before its creation run no other code.
// Some versions start iterating over the argument there.
func (b *builder) startsQuietly(p *Program, args []*value) bool {
	return !slices.ContainsFunc(p.instrs[:p.creation], func(in instr) bool { return in.Meaning == versions.GetIter }) ||
		len(args) == 1 && args[0].typ != strType && b.iterates(args[0], argumentRole)
}

// deferGenerator replaces a call's operands with a virtual generator.
func (b *builder) deferGenerator(p *Program, function *value, args []*value, consumed int) {
	v := aggregate(generator, generatorType, append([]*value{function}, args...)...)
	v.shape.program = p
	b.replace(consumed, v)
}
