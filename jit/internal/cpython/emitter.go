package cpython

import (
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// An Emitter builds IR that works on one version's objects, frames and thread state.
type Emitter struct {
	*ir.Builder
	*Layout
	// Addresses is nil until the host has said where its symbols are.
	Addresses Addresses
}

// Null returns the NULL pointer.
func (e *Emitter) Null() *ir.Value { return e.Const(0) }

// Symbol returns the address of one of Symbols.
func (e *Emitter) Symbol(name string) *ir.Value {
	if e.Addresses != nil {
		return e.Const(e.Addresses.Of(name))
	}
	return e.Load(e.Region(region.Symbols), 8*int64(SymbolIndex(name)))
}

// None returns a borrowed reference to None.
func (e *Emitter) None() *ir.Value { return e.Symbol("_Py_NoneStruct") }

// Bool returns a borrowed reference to False if x is zero, else to True.
func (e *Emitter) Bool(x *ir.Value) *ir.Value {
	return e.Select(x, e.Symbol("_Py_TrueStruct"), e.Symbol("_Py_FalseStruct"))
}

// Exception returns a borrowed reference to a built-in exception class.
func (e *Emitter) Exception(name string) *ir.Value { return e.Load(e.Symbol("PyExc_"+name), 0) }

// API calls a C function that returns a pointer, a long or nothing.
func (e *Emitter) API(name string, args ...*ir.Value) *ir.Value {
	return e.Call(e.Symbol(name), args...)
}

// IntAPI calls a C function that returns an int.
func (e *Emitter) IntAPI(name string, args ...*ir.Value) *ir.Value {
	return e.Extend(ir.S32, e.API(name, args...))
}

// TypeOf returns an object's type as it is now.
func (e *Emitter) TypeOf(object *ir.Value) *ir.Value { return e.Load(object, ObjectType) }

// IsExactly tests for an instance of one of CPython's own types, and not of a subclass.
func (e *Emitter) IsExactly(object *ir.Value, typeSymbol string) *ir.Value {
	return e.Equal(e.TypeOf(object), e.Symbol(typeSymbol))
}

// HasFlag tests a type's flags.
func (e *Emitter) HasFlag(typ *ir.Value, flag int64) *ir.Value {
	return e.Is(e.Load(typ, e.TypeFlags), ir.Overlap, flag)
}

// Incref adds a reference to an object and returns the object.
func (e *Emitter) Incref(object *ir.Value) *ir.Value {
	e.Unary(ir.OpIncref, ir.Void, object)
	return object
}

// Decref removes a reference, which may run any code.
func (e *Emitter) Decref(object *ir.Value) { e.Unary(ir.OpDecref, ir.Void, object) }

// XIncref is Incref for what may be NULL.
func (e *Emitter) XIncref(object *ir.Value) *ir.Value {
	e.If(object, func() { e.Incref(object) })
	return object
}

// XDecref is Decref for what may be NULL.
func (e *Emitter) XDecref(object *ir.Value) { e.If(object, func() { e.Decref(object) }) }

// BoxInt returns a new reference to an int.
func (e *Emitter) BoxInt(x *ir.Value) *ir.Value { return e.Unary(ir.OpBoxInt, ir.Word, x) }

// BoxFloat returns a new reference to a float.
func (e *Emitter) BoxFloat(x *ir.Value) *ir.Value { return e.Unary(ir.OpBoxFloat, ir.Word, x) }

func (e *Emitter) intSize(object *ir.Value) *ir.Value {
	return e.Read(ir.W64, ir.At(object, ObjectSize), ir.Immutable)
}

// DigitCount returns the number of digits of an int.
func (e *Emitter) DigitCount(object *ir.Value) *ir.Value {
	size := e.intSize(object)
	if e.TaggedInts() {
		return e.With(ir.OpShr, size, 3)
	}
	return e.Abs(size)
}

// IsNegative tests the sign of an int.
func (e *Emitter) IsNegative(object *ir.Value) *ir.Value {
	if e.TaggedInts() {
		return e.Is(e.intSize(object), ir.Overlap, 2)
	}
	return e.Is(e.intSize(object), ir.Lt, 0)
}

// Abs returns the magnitude of a word.
func (e *Emitter) Abs(x *ir.Value) *ir.Value {
	return e.Select(e.Is(x, ir.Lt, 0), e.Sub(e.Const(0), x), x)
}

// Raising tests whether an exception is being raised.
func (e *Emitter) Raising() *ir.Value { return e.Load(e.Thread(), e.ThreadException) }

// Interrupted tests whether the interpreter has signals, a collection or a thread switch to see to.
func (e *Emitter) Interrupted() *ir.Value {
	if e.ThreadBreaker != 0 {
		return e.LoadAs(ir.U8, e.Thread(), e.ThreadBreaker)
	}
	return e.LoadAs(ir.U32, e.Read(ir.W64, ir.At(e.Thread(), e.ThreadInterpreter), ir.Immutable), e.InterpreterBreaker)
}

// Traced tests whether the thread has a trace or profile function.
func (e *Emitter) Traced() *ir.Value {
	return e.Or(e.Load(e.Thread(), e.ThreadTraceFunc), e.Load(e.Thread(), e.ThreadProfileFunc))
}

// Values returns the address of an instance's attribute values, and whether it
// still has them. Its type has Layout.ValuesFlag and the given basic size.
func (e *Emitter) Values(object, basicSize *ir.Value, epoch ir.Epoch) (values, valid *ir.Value) {
	if e.InlineValues() {
		if values = e.Plus(object, HeaderSize); e.ValuesAfterBase() {
			values = e.Add(object, basicSize)
		}
		return values, e.Read(ir.U8, ir.At(values, e.ValuesValid), epoch)
	}
	offset, bias := e.ValuesPointer()
	word := e.Read(ir.W64, ir.At(object, offset), epoch)
	if bias == 0 {
		return word, word
	}
	return e.Plus(word, bias), e.Is(word, ir.Overlap, bias)
}

// RecordInsertion notes that the value at an index has been set for the first time.
func (e *Emitter) RecordInsertion(values, index *ir.Value) {
	count := e.LoadAs(ir.U8, values, e.ValuesCount)
	order := ir.Address{Base: e.Sub(values, count), Offset: e.ValuesCount - 1}
	if e.InlineValues() {
		capacity := e.LoadAs(ir.U8, values, 0)
		order = ir.Item(e.Add(values, count), e.ValuesItems, capacity)
	}
	e.Write(ir.U8, order, index)
	e.Write(ir.U8, ir.At(values, e.ValuesCount), e.Plus(count, 1))
}

// KeyEntries returns the address of the first entry of a dictionary's keys.
func (e *Emitter) KeyEntries(keys *ir.Value) *ir.Value {
	indexBytes := e.Binary(ir.OpShl, e.Const(1), e.LoadAs(ir.U8, keys, e.KeysIndexBytes))
	return e.Plus(e.Add(keys, indexBytes), e.KeysIndices)
}

// IsPlainASCII tests that a string's characters are ASCII bytes at Offsets.StrData.
func (e *Emitter) IsPlainASCII(str *ir.Value) *ir.Value {
	state := e.Read(ir.U8, ir.At(str, e.StrState), ir.Immutable)
	return e.Is(e.With(ir.OpAnd, state, e.StrPlainASCII), ir.Eq, e.StrPlainASCII)
}

// IsReady tests that a string's length and characters can be read.
func (e *Emitter) IsReady(str *ir.Value) *ir.Value {
	const ready = 0x80
	if !e.HasLegacyStrings() {
		return e.Const(1)
	}
	return e.Is(e.Read(ir.U8, ir.At(str, e.StrState), ir.Immutable), ir.Overlap, ready)
}

// IsClass tests whether an object is a type.
func (e *Emitter) IsClass(object *ir.Value) *ir.Value {
	return e.Is(e.LoadAs(ir.S32, e.TypeOf(object), e.TypeFlags), ir.Lt, 0) // FlagTypeSubclass is bit 31
}

// GeneratorCode returns the code object of a generator or coroutine, finished or not.
func (e *Emitter) GeneratorCode(generator *ir.Value) *ir.Value {
	if !e.EvalPopsFrames() {
		return e.Load(generator, HeaderSize)
	}
	return e.CodeOf(e.Plus(generator, e.GeneratorFrame))
}
