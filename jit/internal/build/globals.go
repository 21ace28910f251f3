package build

import (
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/versions"
)

// name returns the address of the instruction's name.
func (b *builder) name() int64 { return b.Names[b.in.operand()] }

func (b *builder) globals() *ir.Value {
	return b.scope(b.module.level, b.FrameGlobals, b.FunctionGlobals, closureGlobals)
}

func (b *builder) builtins() *ir.Value {
	return b.scope(b.level, b.FrameBuiltins, b.FunctionBuiltins, closureBuiltins)
}

func (b *builder) scope(level int, inFrame, inFunction int64, inClosure int) *ir.Value {
	switch function := b.frames[level].function; {
	case function == nil:
		return b.fixed(b.frame, inFrame)
	case function.form == closure:
		return function.fields[inClosure].ref
	default:
		return b.fixed(function.ref, inFunction)
	}
}

// sharesGlobals reports whether a function has the current globals, which it requires of one from the same file.
// The two then share their look-ups.
func (b *builder) sharesGlobals(p *Program, function *value) bool {
	if function.form == closure || p.Code.Filename != b.Code.Filename || strings.HasPrefix(p.Code.Filename, "<") || len(p.Code.Names) == 0 || !b.site.Trusted() {
		return false
	}
	b.require(b.Equal(b.fixed(function.ref, b.FunctionGlobals), b.globals()))
	return true
}

// namespace returns the dictionary or mapping that the instruction looks in first.
func (b *builder) namespace() *ir.Value {
	switch b.in.Meaning {
	case versions.LoadName, versions.StoreName, versions.DeleteName:
		locals := b.fixed(b.frame, b.FrameLocals)
		b.orInterpret(locals)
		return locals
	}
	return b.globals()
}

// The dictionaries that a name can be bound in, each with its own cache.
const (
	inGlobals Reason = iota
	inBuiltins
	inModule
)

// entry returns the address of a name's value in a dictionary. It is cached for as long as the keys stay the same.
func (b *builder) entry(dict *ir.Value, name int64, which Reason) *ir.Value {
	keys := b.read(structure, dict, b.DictKeys)
	stamp := helpers.Stamp(b.Emitter, keys, b.Read(ir.U32, ir.At(keys, b.KeysVersion), b.epoch(structure)))
	key := cellKey{exit: Exit{Program: b.module.Program, Reason: which}}
	if which == inModule {
		key.exit.Site = b.site
	}
	// The keys may have no version yet. Then all that follows must see the one that they get.
	stamp = b.Cached(stamp, b.Region(b.cell(key, 24)), b.Runtime.Keeping(helpers.StampKeys), dict, b.Null())
	key.name = name
	return b.Cached(stamp, b.Region(b.cell(key, 24)), b.Runtime.Keeping(helpers.FindEntry), dict, b.Const(name))
}

// lookUp requires that a name is in a dictionary, and returns its value.
func (b *builder) lookUp(dict *ir.Value, name int64, which Reason) *value {
	v := b.borrowed(b.read(binding(name), b.entry(dict, name, which), 0), binding(name))
	b.require(v.ref)
	return v
}

func (b *builder) loadGlobal() {
	first, name := b.namespace(), b.name()
	var v *value
	switch {
	case !b.specializing:
		site := b.Const(0)
		if b.Profiling {
			site = b.Const(int64(region.NewSite(b.Record, b.in.offset, int(profile.InBuiltins))))
		}
		v = b.owned(b.Run(helpers.LoadName, first, b.globals(), b.builtins(), b.Const(name), site))
		b.madeOrInterpret(v.ref)
	case b.site.Has(profile.InBuiltins):
		b.require(b.Equal(first, b.globals()))
		b.require(b.Equal(b.entry(b.globals(), name, inGlobals), b.Variable(native.Absent)))
		b.require(b.Equal(b.builtins(), b.Symbol("<builtins>")))
		v = b.lookUp(b.Symbol("<builtins>"), name, inBuiltins)
	default:
		b.require(b.Equal(first, b.globals()))
		v = b.lookUp(b.globals(), name, inGlobals)
	}
	if b.in.flag() {
		b.push(b.callPair(v, b.null())...)
	} else {
		b.push(v)
	}
}

func (b *builder) storeGlobal() {
	dict, name, v := b.namespace(), b.name(), b.operand(0)
	if !b.specializing {
		store := map[bool]string{true: "PyObject_SetItem", false: "PyDict_SetItem"}[b.in.Meaning == versions.StoreName]
		b.checkedInt(b.api(opaque, store, dict, b.Const(name), b.object(v)))
		b.pop(1)
		return
	}
	if v.isAggregate() {
		b.object(v)
	}
	b.require(b.Equal(dict, b.globals()))
	b.lookUp(b.globals(), name, inGlobals)
	b.overwrite(b.globals(), b.entry(b.globals(), name, inGlobals), binding(name), v, 1)
}

func (b *builder) deleteGlobal() {
	dict, name := b.namespace(), b.Const(b.name())
	b.orInterpret(b.Run(helpers.Peek, dict, name))
	b.checkedInt(b.api(opaque, "PyDict_DelItem", dict, name))
}

// builtin returns the object that the builtins bind to a name.
func (b *builder) builtin(name string) *value {
	v := b.borrowed(b.Run(helpers.Peek, b.builtins(), b.Symbol(name)), everything)
	b.orInterpret(v.ref)
	return v
}

func (b *builder) loadBuildClass() { b.push(b.builtin(`"__build_class__"`)) }

func (b *builder) importName() {
	if b.in.Shift > 0 { // the import may be lazy
		b.orInterpret(b.truthOf(b.in.Flags(b.in.arg) != 1 && b.Code.Flags&code.FlagOptimized != 0))
	}
	b.hasEffect()
	args := b.objects(2)
	function := b.builtin(`"__import__"`).ref
	locals := b.None()
	if b.level == 0 {
		locals = b.Select(b.Load(b.frame, b.FrameLocals), b.Load(b.frame, b.FrameLocals), locals)
	}
	array := b.array(b.Const(b.name()), b.globals(), locals, args[1], args[0])
	b.replace(2, b.checked(b.helper(opaque, helpers.CallHolding, function, array, b.Const(5))))
}

func (b *builder) importFrom() {
	module := b.object(b.operand(0))
	b.orInterpret(b.IsExactly(module, "PyModule_Type"))
	v := b.borrowed(b.Run(helpers.Peek, b.Load(module, b.ModuleDict), b.Const(b.name())), everything)
	b.orInterpret(v.ref)
	b.push(v)
}
