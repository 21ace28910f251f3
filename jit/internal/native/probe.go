package native

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// observationSize bounds the message about one object.
const observationSize = 8 << 10

// mostReports is how many objects a site reports in all. One that has seen so many is not worth specializing.
const mostReports = 32

// Called in place of a name tells Probe that the object is being called.
const Called = 1

// Probe (site, object, name) tells the compiler what a site has seen, unless it has told it before.
// The object is NULL for a site that only counts as reached. With a name, the
// report covers that attribute. The compiler never reads the host's memory, so
// it includes all that is needed to specialize for the object.
func Probe(e *Emitter) {
	const mix = -0x61c8864680b583eb
	site, object, name := e.Param(0), e.Param(1), e.Param(2)
	key, traits := e.Var(e.Const(0)), e.Var(e.Const(0))
	e.If(object, func() {
		traits.Set(e.traitsOf(object))
		key.Set(e.Add(e.identityOf(object), e.With(ir.OpShl, e.versionOf(e.TypeOf(object)), 40)))
	})
	hash := e.With(ir.OpMul, e.Add(e.With(ir.OpMul, e.Add(key.Get(), traits.Get()), mix), site), mix)
	hash = e.With(ir.OpMul, e.Binary(ir.OpXor, hash, e.With(ir.OpShr, hash, 32)), mix)
	seen := ir.Address{Base: e.Region(region.Seen), Index: e.With(ir.OpShr, hash, 64-region.SeenBits), Scale: 4}
	fingerprint := e.Extend(ir.U32, e.With(ir.OpShr, hash, 16))
	e.ReturnIf(e.Equal(e.Read(ir.U32, seen, ir.Volatile), fingerprint), e.Null())
	reports := ir.At(e.Add(e.Region(region.Reports), e.With(ir.OpShr, e.With(ir.OpMul, site, mix), 64-region.ReportsBits)), 0)
	count := e.Read(ir.U8, reports, ir.Volatile)
	e.ReturnIf(e.And(e.Is(count, ir.NotLt, mostReports), e.Is(object, ir.Ne, 0)), e.Null())
	e.If(e.Run(report, site, object, name, traits.Get()), func() {
		e.Write(ir.U32, seen, fingerprint)
		e.Write(ir.U8, reports, e.Add(count, e.Is(object, ir.Ne, 0)))
	})
}

// versionOf changes whenever what was reported of a type goes out of date.
func (e *Emitter) versionOf(typ *ir.Value) *ir.Value {
	version := e.Var(e.LoadAs(ir.U32, typ, e.TypeVersion))
	e.withSharedKeys(typ, func(keys *ir.Value) {
		version.Set(e.Add(e.With(ir.OpShl, version.Get(), 5), e.Load(keys, e.KeysEntries)))
	})
	return version.Get()
}

func (e *Emitter) withSharedKeys(typ *ir.Value, use func(keys *ir.Value)) {
	e.If(e.HasFlag(typ, cpython.FlagHeapType), func() {
		keys := e.Load(typ, e.TypeSharedKeys)
		e.If(keys, func() { use(keys) })
	})
}

func (e *Emitter) traitsOf(object *ir.Value) *ir.Value {
	trait := func(t region.Traits, cond *ir.Value) *ir.Value { return e.Select(cond, e.Const(int64(t)), e.Const(0)) }
	traits, typ := e.Var(e.Const(0)), e.TypeOf(object)
	e.If(e.IsExactly(object, "PyLong_Type"), func() {
		digits, negative := e.DigitCount(object), e.IsNegative(object)
		// How many times 2**63 goes into the magnitude, or at least two.
		excess := e.Choose(e.Is(digits, ir.Eq, 3),
			func() *ir.Value {
				return e.With(ir.OpShr, e.LoadAs(ir.U32, object, cpython.IntDigits+8), 63-2*cpython.DigitBits)
			},
			func() *ir.Value { return e.With(ir.OpMul, e.Is(digits, ir.NotLt, 3), 2) })
		vast := e.Compare(e.Not(negative), ir.Lt, excess)
		traits.Set(e.Or(trait(region.Negative, negative), e.Or(trait(region.Huge, excess), trait(region.Vast, vast))))
	})
	e.If(e.IsExactly(object, "PyUnicode_Type"), func() { traits.Set(trait(region.NotASCII, e.Not(e.IsPlainASCII(object)))) })
	e.If(e.HasFlag(typ, e.ValuesFlag()), func() {
		_, valid := e.Values(object, e.Load(typ, e.TypeBasicSize), ir.Volatile)
		traits.Set(trait(region.HasValues, valid))
	})
	return traits.Get()
}

// identityOf returns a word that tells apart the objects of one type that compiled code treats differently.
func (e *Emitter) identityOf(first *ir.Value) *ir.Value {
	object, identity := e.Var(first), e.Var(e.TypeOf(first))
	is := func(typeSymbol string) *ir.Value { return e.IsExactly(object.Get(), typeSymbol) }
	e.If(is("PyMethod_Type"), func() { object.Set(e.Load(first, cpython.MethodFunction)) })
	add := func(x *ir.Value) { identity.Set(e.Add(identity.Get(), x)) }
	e.If(is("PyFunction_Type"), func() { add(e.Load(object.Get(), e.FunctionCode)) })
	e.If(is("PyCFunction_Type"), func() { add(e.Load(object.Get(), cpython.BuiltinDef)) })
	e.If(is("PyMethodDescr_Type"), func() { add(object.Get()) })
	e.If(e.IsClass(object.Get()), func() { add(e.Add(object.Get(), e.With(ir.OpShl, e.versionOf(object.Get()), 20))) })
	return identity.Get()
}

// report (site, object, name, traits) sends an Observed message and tests whether it could.
func report(e *Emitter) {
	site, object, nameOrCalled, traits := e.Param(0), e.Param(1), e.Param(2), e.Param(3)
	called := e.Is(nameOrCalled, ir.Eq, Called)
	name := e.Select(called, e.Null(), nameOrCalled)
	typ, index := e.Var(e.Null()), e.Var(e.Const(-1))
	// Registration can run code, so it comes before the message. Look-ups give a type its version.
	inType, inClass, initializer := e.Var(e.Null()), e.Var(e.Null()), e.Var(e.Null())
	// What is not reported is left to generic code.
	ignoreUnless := func(cond *ir.Value) { e.ReturnIf(e.Not(cond), e.Const(1)) }
	lookup := func(in, name *ir.Value) *ir.Value {
		ignoreUnless(e.Run(HasPlainNames, in))
		found := e.API("_PyType_Lookup", in, name)
		e.If(found, func() {
			ignoreUnless(e.Run(HasPlainNames, e.TypeOf(found)))
			e.API("_PyType_Lookup", e.TypeOf(found), name)
			e.If(e.IsExactly(found, "PyMemberDescr_Type"), func() { // a class may have borrowed another's slot
				ignoreUnless(e.IntAPI("PyType_IsSubtype", in, e.Load(found, e.DescriptorType)))
			})
		})
		return found
	}
	e.If(object, func() {
		// What hot code calls is about to be hot.
		e.If(e.And(called, e.IsExactly(object, "PyFunction_Type")), func() {
			e.recordOf(e.Load(object, e.FunctionCode), int64(e.Runtime.Threshold)*startupFactor)
		})
		typ.Set(e.TypeOf(object))
		e.If(name, func() {
			inType.Set(lookup(typ.Get(), name))
			e.withSharedKeys(typ.Get(), func(keys *ir.Value) { index.Set(e.Run(FindKey, keys, name)) })
		})
		e.If(e.IsClass(object), func() {
			// A class that has just been changed gets its next version from the program's look-up, as its watchers expect.
			e.If(e.And(e.Is(name, ir.Ne, 0), e.Is(e.LoadAs(ir.U32, object, e.TypeVersion), ir.Ne, 0)), func() { inClass.Set(lookup(object, name)) })
			e.If(called, func() {
				plain := e.Equal(e.Load(object, e.TypeNew), e.Symbol("object.new"))
				initializer.Set(lookup(object, e.Select(plain, e.Symbol(`"__init__"`), e.Symbol(`"__new__"`))))
			})
		})
	})
	e.Return(e.message(region.Observed, e.Const(observationSize), func() {
		e.put(site, object, traits, index.Get())
		found := func(in *ir.Value, space int64, result ir.Var) {
			e.If(result.Get(), func() {
				e.put(e.Plus(in, space), e.Const(8), result.Get())
				e.Run(describe, result.Get(), e.Const(1))
			})
		}
		e.Run(describe, object, e.Const(1))
		found(typ.Get(), region.Attribute, inType)
		found(object, region.Attribute, inClass)
		found(object, region.Initializer, initializer)
	}))
}

// HasPlainNames (type) tests that looking a name up in a type runs no code, as comparing it with a key that is no string may.
func HasPlainNames(e *Emitter) {
	order := e.Load(e.Param(0), e.TypeOrder)
	e.ReturnIf(e.Not(order), e.Const(0))
	e.Times(e.Load(order, cpython.ObjectSize), func(i *ir.Value) {
		dict := e.Load(e.Read(ir.W64, ir.Item(order, e.TupleItems, i), ir.Volatile), e.TypeDict)
		e.If(dict, func() {
			e.ReturnIf(e.Is(e.LoadAs(ir.U8, e.Load(dict, e.DictKeys), e.KeysKind), ir.Eq, cpython.GeneralKeys), e.Const(0))
		})
	})
	e.Return(e.Const(1))
}

// describe (object, depth) dumps an object and, to that depth, the functions that it wraps.
func describe(e *Emitter) {
	object, depth := e.Param(0), e.Param(1)
	e.ReturnIf(e.Or(e.Not(object), e.Is(depth, ir.Lt, 0)), e.Null())
	is := func(typeSymbol string) *ir.Value { return e.IsExactly(object, typeSymbol) }
	inner := func(offset int64) {
		e.dump(e.Plus(object, offset), 8)
		e.Run(describe, e.Load(object, offset), e.Plus(depth, -1))
	}
	definition := func(def *ir.Value) {
		e.dump(def, 32)
		e.dumpText(e.Load(def, cpython.DefName))
	}
	e.Run(dump, object, e.Select(e.Is(e.Load(e.TypeOf(object), e.TypeBasicSize), ir.Lt, 24), e.Const(cpython.HeaderSize), e.Const(24)))
	e.Run(describeType, e.TypeOf(object))
	e.If(e.IsClass(object), func() { e.Run(describeType, object) })
	e.If(e.IsPlainFunction(object), func() {
		e.dump(object, e.FunctionSize)
		defaults := e.Load(object, e.FunctionDefaults)
		e.If(defaults, func() { e.dump(defaults, cpython.ObjectSize+8) })
	})
	e.If(e.Or(e.Or(is("PyMethod_Type"), is("PyProperty_Type")), e.Or(is("PyStaticMethod_Type"), is("PyClassMethod_Type"))),
		func() { inner(cpython.MethodFunction) })
	e.If(is("PyProperty_Type"), func() { inner(cpython.PropertySetter) })
	e.If(e.Or(is("PyMethodDescr_Type"), is("PyMemberDescr_Type")), func() {
		e.dump(object, e.DescriptorDef+8)
		definition(e.Load(object, e.DescriptorDef))
	})
	e.If(is("PyCFunction_Type"), func() {
		e.dump(object, cpython.BuiltinModule+8)
		definition(e.Load(object, cpython.BuiltinDef))
		self := e.Load(object, cpython.BuiltinSelf)
		e.ReturnIf(e.Not(self), e.Null())
		e.dump(self, cpython.HeaderSize)
		e.ReturnIf(e.Not(e.IsExactly(self, "PyModule_Type")), e.Null())
		module := e.Load(object, cpython.BuiltinModule)
		e.ReturnIf(e.Not(module), e.Null())
		e.If(e.IsExactly(module, "PyUnicode_Type"), func() {
			// Compiled code knows these modules' functions by their addresses, so they must never be freed. Other modules may be.
			for _, known := range []string{`"builtins"`, `"math"`, `"_operator"`, `"_heapq"`} {
				e.If(e.IntAPI("_PyUnicode_Equal", module, e.Symbol(known)), func() {
					e.Incref(object)
					e.dumpText(e.Plus(module, e.StrData))
				})
			}
		})
	})
}

// IsPlainFunction tests for a function whose call only runs its code.
func (e *Emitter) IsPlainFunction(object *ir.Value) *ir.Value {
	return e.Choose(e.IsExactly(object, "PyFunction_Type"), func() *ir.Value {
		return e.Equal(e.Load(object, e.FunctionVectorcall), e.get(PlainVectorcall))
	}, e.Null)
}

// describeType (type) dumps a type and the size of its shared keys.
func describeType(e *Emitter) {
	typ := e.Param(0)
	e.dump(typ, e.TypeVectorcall+8)
	e.dumpText(e.Load(typ, cpython.TypeName))
	e.withSharedKeys(typ, func(keys *ir.Value) {
		e.dump(e.Plus(typ, e.TypeSharedKeys), 8)
		e.dump(keys, e.KeysIndices)
	})
}

// FindKey (keys, name) returns the index of a string's entry in keys that are all strings, or -1.
func FindKey(e *Emitter) {
	keys, name := e.Param(0), e.Param(1)
	entries, hash := e.KeyEntries(keys), e.API("PyObject_Hash", name)
	e.Times(e.Load(keys, e.KeysEntries), func(i *ir.Value) {
		key := e.Load(e.Add(entries, e.With(ir.OpMul, i, cpython.StringEntrySize)), 0)
		e.ReturnIf(e.Equal(key, name), i)
		e.If(key, func() {
			e.If(e.Equal(e.Load(key, e.StrHash), hash), func() { e.ReturnIf(e.IntAPI("_PyUnicode_Equal", key, name), i) })
		})
	})
	e.Return(e.Const(-1))
}

func (e *Emitter) dumpText(text *ir.Value) {
	const most = 32
	e.Run(dump, text, e.API("strnlen", text, e.Const(most)))
}
