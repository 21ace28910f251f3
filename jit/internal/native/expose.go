package native

import (
	"github.com/pycparse/pycparse/jit/internal/amd64"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// A compiled frame is on the thread's stack, with the right instruction, whenever
// other code runs; but its variables stay in compiled code's hands until
// something looks. The runtime wraps each function of CPython that looks.

// exposedMark in a frame object's f_trace_lines still reads as true. It says that the
// program may hold a view that writes to the frame, so compiled code must stay out.
const exposedMark = 2

// expose (frame) writes a compiled frame's variables into it. The unit notices when its call returns, and exits.
func expose(e *Emitter) {
	const markSize = 7
	frame := e.Param(0)
	giveUpIf := func(cond *ir.Value) { e.ReturnIf(cond, e.Null()) }
	giveUpIf(e.Not(frame))
	giveUpIf(e.Is(e.LoadAs(ir.U8, frame, e.FrameOwner), ir.NotLt, e.OwnedByObject))
	giveUpIf(e.Not(e.IsCompiled(frame)))
	code := e.CodeOf(frame)
	giveUpIf(e.Not(e.LoadAs(ir.S32, code, e.CodeStackSize)))

	// The unit keeps its stack pointer in the frame's unused stack, and marks each call that has a site table.
	sp := e.Read(ir.W64, e.Slot(frame, e.LocalCount(code)), ir.Volatile)
	resumption := e.Load(sp, -8)
	giveUpIf(e.Is(e.relative(resumption), ir.NotBelow, region.CodeSize-markSize))
	giveUpIf(e.Is(e.With(ir.OpAnd, e.LoadAs(ir.U32, resumption, 0), 0xffffff), ir.Ne, amd64.MarkOpcode))
	table := e.Add(e.Plus(resumption, markSize), e.field(resumption, markSize-4))
	// A suspended greenlet's part of the native stack holds another's data.
	inlined := e.Is(e.Sub(frame, e.kept(sp, table, e.Const(BaseValue))), ir.Below, MaxFrameBytes)
	giveUpIf(e.Not(e.Or(inlined, e.Equal(frame, e.kept(sp, table, e.Const(FrameValue))))))

	objects := e.ScratchArea(8 * (MaxObjects + 1))
	e.eachFrame(sp, table, e.Run(makeObjects, sp, table, objects, e.Const(0)), func(_, d, each *ir.Value) {
		e.Run(fillSlots, each, d, objects, e.field(d, frameLocals))
	})
	e.releaseObjects(objects, e.recipeOf(table))
}

// exposeAll exposes every frame of every thread.
func exposeAll(e *Emitter) {
	thread := e.Var(e.API("PyInterpreterState_ThreadHead", e.Load(e.Thread(), e.ThreadInterpreter)))
	e.Loop(func(done *ir.Label) {
		e.GotoIf(e.Not(thread.Get()), done)
		frame := e.Var(e.Read(ir.W64, e.CurrentFrame(thread.Get()), ir.Volatile))
		e.Loop(func(done *ir.Label) {
			e.GotoIf(e.Not(frame.Get()), done)
			e.Run(expose, frame.Get())
			frame.Set(e.Load(frame.Get(), e.FramePrevious))
		})
		thread.Set(e.API("PyThreadState_Next", thread.Get()))
	})
}

// A wrapper runs in place of a C function with up to four arguments, which it calls through original.
type wrapper func(e *Emitter, args []*ir.Value, original func() *ir.Value) *ir.Value

// wrapLookers redirects the functions that read a frame's variables or ask for the interpreter's events.
func (e *Emitter) wrapLookers() {
	saved := originals
	wrap := func(name string, pointer ir.Address, w wrapper) {
		original := saved
		saved += 8
		e.set(original, e.Read(ir.W64, pointer, ir.Volatile))
		e.Write(ir.W64, pointer, e.Region(e.Runtime.Named("native.wrap."+name, func(e *Emitter) {
			args := []*ir.Value{e.Param(0), e.Param(1), e.Param(2), e.Param(3)}
			e.fromC(nil)
			call := func() *ir.Value { return e.Call(e.get(original), args...) }
			e.If(e.Compare(e.Load(e.Thread(), e.ThreadInterpreter), ir.Ne, e.get(hostInterpreter)), func() { e.Return(call()) })
			e.Return(w(e, args, call))
		})))
	}
	function := func(name string, object *ir.Value, w wrapper) {
		wrap(name, ir.At(e.Load(object, cpython.BuiltinDef), cpython.DefFunction), w)
	}
	method := func(typ *ir.Value, name string, w wrapper) {
		wrap(name, ir.At(e.Load(e.API("_PyType_Lookup", typ, e.intern(name)), e.DescriptorDef), cpython.DefFunction), w)
	}
	builtin := func(name string, w wrapper) { function(name, e.Symbol("<"+name+">"), w) }
	for _, name := range []string{"locals", "vars", "dir", "eval", "exec"} {
		builtin(name, exposingCaller)
	}
	accessor := func(typ, name string, which int64, w wrapper) {
		descriptor := e.API("_PyType_Lookup", e.Symbol(typ), e.Symbol(`"`+name+`"`))
		wrap(name, ir.At(e.Load(descriptor, e.DescriptorDef), which), w)
	}
	accessor("PyFrame_Type", "f_locals", cpython.DefGetter, exposingSelf)
	if e.ProxiesLocals() { // C code gets its proxy without the accessor
		proxy := e.Symbol("PyFrameLocalsProxy_Type")
		wrap("proxy.get", ir.At(e.Load(proxy, e.TypeMapping), cpython.MappingSubscript), exposingViewed)
		wrap("proxy.set", ir.At(e.Load(proxy, e.TypeMapping), cpython.MappingAssign), exposingViewed)
		wrap("proxy.iter", ir.At(proxy, e.TypeIter), exposingViewed)
		for _, name := range []string{"keys", "items"} {
			method(proxy, name, exposingViewed)
		}
	}
	accessor("PyFunction_Type", "__code__", cpython.DefSetter, keepingCode)
	wrap("super", ir.At(e.Symbol("PySuper_Type"), e.TypeVectorcall), exposingCallerWithoutArguments)
	// Subclasses of super take their tp_init from this slot wrapper, whose function follows its definition.
	wrap("super.init", ir.At(e.API("_PyType_Lookup", e.Symbol("PySuper_Type"), e.Symbol(`"__init__"`)), e.DescriptorDef+8), exposingCaller)
	tracemalloc := e.API("PyImport_ImportModuleLevelObject", e.intern("_tracemalloc"), e.Null(), e.Null(), e.Null(), e.Const(0))
	e.IfElse(tracemalloc, func() {
		function("tracemalloc.start", e.attribute(tracemalloc, "start"), notingAllocationTracing(true))
		function("tracemalloc.stop", e.attribute(tracemalloc, "stop"), notingAllocationTracing(false))
		tracing := e.Equal(e.API("PyObject_CallNoArgs", e.attribute(tracemalloc, "is_tracing")), e.Symbol("_Py_TrueStruct"))
		e.set(otherTools, e.With(ir.OpMul, tracing, tracemallocBit))
	}, func() { e.API("PyErr_Clear") })
	if e.Monitoring() {
		for _, name := range []string{"sum", "min", "max", "any", "all", "sorted"} {
			function(name, e.API("PyDict_GetItemWithError", e.Symbol("<builtins>"), e.intern(name)), lendingHook)
		}
		method(e.Symbol("PyUnicode_Type"), "join", lendingHook)
		wrap("list", ir.At(e.Symbol("PyList_Type"), e.TypeVectorcall), lendingHook)
		builtin("settrace", pausingForTracer)
		builtin("set_events", notingEvents(1, 0))
		builtin("set_local_events", notingEvents(2, localToolShift))
		builtin("use_tool_id", yieldingToolID)
		sibling := func(of, name string, w wrapper) {
			function(name, e.attribute(e.Load(e.Symbol(of), cpython.BuiltinSelf), name), w)
		}
		sibling("<settrace>", "setprofile", pausingForTracer)
		sibling("<set_events>", "get_tool", hidingTool((*Emitter).None))
		sibling("<set_events>", "get_events", hidingTool(func(e *Emitter) *ir.Value { return e.BoxInt(e.Const(0)) }))
		sibling("<set_events>", "_all_events", whilePaused)
	}
}

func exposingCaller(e *Emitter, _ []*ir.Value, original func() *ir.Value) *ir.Value {
	e.Run(expose, e.Current())
	return original()
}

func exposingCallerWithoutArguments(e *Emitter, args []*ir.Value, original func() *ir.Value) *ir.Value {
	e.If(e.Not(e.With(ir.OpShl, args[2], 1)), func() { e.Run(expose, e.Current()) })
	return original()
}

func exposingSelf(e *Emitter, args []*ir.Value, original func() *ir.Value) *ir.Value {
	frame, lines := e.Load(args[0], e.FrameObjectFrame), ir.At(args[0], e.FrameObjectLines)
	e.Run(expose, frame)
	// A module's or class's variables are in a dictionary, which compiled code keeps current.
	e.If(e.Is(e.LoadAs(ir.U32, e.CodeOf(frame), e.CodeFlags), ir.Overlap, codeOptimized), func() {
		e.If(e.Read(ir.U8, lines, ir.Volatile), func() { e.Write(ir.U8, lines, e.Const(exposedMark)) })
	})
	return original()
}

func exposingViewed(e *Emitter, args []*ir.Value, original func() *ir.Value) *ir.Value {
	return exposingSelf(e, []*ir.Value{e.Load(args[0], cpython.HeaderSize)}, original)
}

// keepingCode never lets a function's replaced code die if it is warm: compiled frames only borrow theirs.
func keepingCode(e *Emitter, args []*ir.Value, original func() *ir.Value) *ir.Value {
	code := e.Load(args[0], e.FunctionCode)
	word, _ := e.wordOf(code)
	e.If(e.isRecord(word), func() { e.Incref(code) })
	return original()
}

const codeOptimized = 1
