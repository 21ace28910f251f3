package native

import (
	"strings"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// install (dlsym, objects, callbacks) starts the runtime. objects is the tuple of
// cpython.Passed symbols; the callbacks for PY_START, PY_RESUME and JUMP are appended
// to the list callbacks. It returns NULL, or the name of what is not as the layout says.
func install(e *Emitter) {
	dlsym, objects, callbacks := e.Param(0), e.Param(1), e.Param(2)
	e.resolveSymbols(dlsym, objects)
	e.fromC(nil)
	for _, cache := range [][2]int64{{region.FloatTop, region.FloatCache}, {region.IntTop, region.IntCache}, {region.WideIntTop, region.WideIntCache}} {
		e.Store(e.Region(cache[0]), 0, e.Region(cache[1]))
		e.Store(e.Region(cache[0]), region.CacheLimit, e.Region(cache[1]+region.CacheSize-8))
	}
	e.Store(e.Region(region.SmallInts), 0, e.API("PyLong_FromLong", e.Const(cpython.LeastSmall)))
	e.checkLayout()
	e.readSlots()
	e.Times(e.Const(region.CharacterCount), func(i *ir.Value) {
		e.Write(ir.W64, ir.Item(e.Region(region.Characters), 0, i), e.API("PyUnicode_FromOrdinal", i))
	})

	e.watchDeaths()
	e.ReturnIf(e.IntAPI("pthread_key_create", e.Variable(stackKey), e.Null()), e.Text("pthread_key_create"))
	e.set(stackThread, e.Const(-1))
	const page, wipeOnFork = 4096, 18
	e.set(hostPID, e.IntAPI("getpid"))
	e.set(wipedOnFork, e.Not(e.IntAPI("madvise", e.Region(region.Attached), e.Const(page), e.Const(wipeOnFork))))
	e.Store(e.Region(region.Attached), 0, e.Const(1))
	e.set(returnStub, e.Const(e.opcode("RETURN_VALUE")))
	e.set(reraiseStub, e.Const(e.opcode("RERAISE")|1<<8))
	if e.ThreadCRecursion != 0 {
		left := e.LoadAs(ir.S32, e.Thread(), e.ThreadCRecursion)
		e.set(leastCRecursion, e.Sub(left, e.With(ir.OpSar, left, 2)))
	}
	e.set(hostInterpreter, e.Load(e.Thread(), e.ThreadInterpreter))
	e.set(PlainVectorcall, e.Load(e.Symbol("<listen>"), e.FunctionVectorcall))
	e.wrapLookers() // this imports, which the hook must not see before the compiler has had its hello
	e.findHook()
	if e.Monitoring() {
		e.setHook(e.Const(0))
		e.makeCallbacks(callbacks)
	}
	if e.Runtime.Goodbye {
		e.API("Py_AtExit", e.Address(goodbye))
	}
	size := 8 * int64(len(cpython.Symbols()))
	e.message(region.Hello, e.Const(size+32), func() {
		e.put(e.Region(0))
		e.dump(e.Region(region.Symbols), size)
	})
}

func (e *Emitter) resolveSymbols(dlsym, objects *ir.Value) {
	const optional = 4
	// Each symbol is a byte for its kind, a byte for its length, and its name as a C string.
	var list strings.Builder
	for _, s := range cpython.Symbols() {
		kind := byte(s.Kind)
		if s.Optional {
			kind |= optional
		}
		list.WriteString(string([]byte{kind, byte(len(s.Name))}) + s.Name + "\x00")
	}
	intern := e.Call(dlsym, e.Null(), e.Text("PyUnicode_InternFromString"))
	e.ReturnIf(e.Not(intern), e.Text("PyUnicode_InternFromString"))
	at := e.Var(e.Text(list.String()))
	e.Times(e.Const(int64(len(cpython.Symbols()))), func(i *ir.Value) {
		kind, name := e.LoadAs(ir.U8, at.Get(), 0), e.Plus(at.Get(), 2)
		address := e.Choose(e.Is(kind, ir.Eq, int64(cpython.Passed)),
			func() *ir.Value { return e.Incref(e.Read(ir.W64, ir.Item(objects, e.TupleItems, i), ir.Volatile)) },
			func() *ir.Value {
				return e.Choose(e.Is(kind, ir.Eq, int64(cpython.Interned)),
					func() *ir.Value { return e.Call(intern, name) },
					func() *ir.Value { return e.Call(dlsym, e.Null(), name) })
			})
		e.ReturnIf(e.Not(e.Or(address, e.With(ir.OpAnd, kind, optional))), name)
		e.Write(ir.W64, ir.Item(e.Region(region.Symbols), 0, i), address)
		at.Set(e.Plus(e.Add(name, e.LoadAs(ir.U8, at.Get(), 1)), 1))
	})
}

// checkLayout compares the layout with the live interpreter, sizes first, so that later checks follow sound pointers.
func (e *Emitter) checkLayout() {
	expect := func(what string, x, y *ir.Value) { e.ReturnIf(e.Compare(x, ir.Ne, y), e.Text("the layout of "+what)) }
	within := func(what string, x, low, high *ir.Value) {
		expect(what, e.Compare(e.Sub(x, low), ir.Below, e.Sub(high, low)), e.Const(1))
	}
	for _, s := range []struct {
		what, symbol string
		size         int64
	}{
		{"objects", "PyBaseObject_Type", cpython.HeaderSize},
		{"functions", "PyFunction_Type", e.FunctionSize},
		{"code objects", "PyCode_Type", e.CodeBytes},
		{"tuples", "PyTuple_Type", e.TupleItems},
		{"dictionaries", "PyDict_Type", e.DictValues + 8},
		{"frame objects", "PyFrame_Type", e.FrameObjectData + e.FrameSlots},
		{"generators", "PyGen_Type", e.GeneratorFrame + e.FrameSlots},
	} {
		expect(s.what, e.Load(e.Symbol(s.symbol), e.TypeBasicSize), e.Const(s.size))
	}
	last := e.SmallInts - 1
	expect("ints", e.API("PyLong_FromLong", e.Const(last)), e.Plus(e.shared(region.SmallInts), cpython.IntSize*(last-cpython.LeastSmall)))
	expect("ints", e.LoadAs(ir.U32, e.API("PyLong_FromLong", e.Const(3<<cpython.DigitBits)), cpython.IntDigits+4), e.Const(3))

	thread, frame := e.Thread(), e.Load(e.API("PyEval_GetFrame"), e.FrameObjectFrame)
	expect("threads", e.Current(), frame)
	expect("threads", e.Load(thread, e.ThreadDataTop), e.FrameEnd(frame, e.CodeOf(frame)))
	within("threads", frame, e.Load(thread, e.ThreadChunk), e.Load(thread, e.ThreadDataLimit))
	within("frames", e.With(ir.OpSar, e.Offset(frame), 1), e.Const(0), e.Load(e.CodeOf(frame), cpython.ObjectSize))
	function := e.Referent(e.Load(frame, e.FrameFunction))
	expect("frames", e.Load(function, e.FunctionCode), e.CodeOf(frame))
	expect("frames", e.Load(function, e.FunctionGlobals), e.Load(frame, e.FrameGlobals))
}

// findHook installs the hook and finds where the interpreter put it, since that offset moves between patch releases.
func (e *Emitter) findHook() {
	interpreter, hook := e.get(hostInterpreter), e.Address(evalFrame)
	if e.set(hookFunction, hook); !e.Monitoring() {
		e.set(traceFunction, e.Address(onLine))
	}
	e.API("_PyInterpreterState_SetEvalFrameFunc", interpreter, hook)
	at := e.Var(interpreter)
	e.Loop(func(done *ir.Label) {
		e.GotoIf(e.Equal(e.Load(at.Get(), 0), hook), done)
		at.Set(e.Plus(at.Get(), 8))
	})
	e.set(hookAddress, at.Get())
}

func (e *Emitter) makeCallbacks(list *ir.Value) {
	const defSize = 32
	for _, callback := range []Routine{onStart, onStart, onJump} {
		def := e.Region(e.Runtime.Cell(defSize))
		e.Store(def, cpython.DefName, e.Text("pycparse"))
		e.Store(def, cpython.DefFunction, e.Address(callback))
		e.Store(def, cpython.DefFlags, e.Const(cpython.MethodFast))
		e.API("PyList_Append", list, e.API("PyCMethod_New", def, e.Null(), e.Null(), e.Null()))
	}
}

// readSlots fills in the symbols that are slots of types, which CPython does not export.
func (e *Emitter) readSlots() {
	define := func(name string, x *ir.Value) {
		e.Store(e.Region(region.Symbols), 8*int64(cpython.SymbolIndex(name)), x)
	}
	iterator := e.API("PyObject_GetIter", e.Symbol(`"math"`))
	define("str.iterator", e.TypeOf(iterator))
	e.Decref(iterator)
	define("object.class", e.API("_PyType_Lookup", e.Symbol("PyBaseObject_Type"), e.Symbol(`"__class__"`)))
	for _, s := range []struct {
		name, typ string
		slot      int64
	}{
		{"type.call", "PyType_Type", e.TypeCall},
		{"type.getattr", "PyType_Type", e.TypeGetAttr},
		{"object.new", "PyBaseObject_Type", e.TypeNew},
		{"object.init", "PyBaseObject_Type", e.TypeInit},
		{"object.hash", "PyBaseObject_Type", e.TypeHash},
		{"object.compare", "PyBaseObject_Type", e.TypeCompare},
		{"module.getattr", "PyModule_Type", e.TypeGetAttr},
	} {
		define(s.name, e.Load(e.Symbol(s.typ), s.slot))
	}
}
