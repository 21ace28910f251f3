package build

import (
	"fmt"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
)

// inlinesNew reports whether calling a class runs a __new__ written in Python, and no __init__.
func (c *callSite) inlinesNew(o *profile.Object) bool {
	class, method := &o.Self, o.Initializer
	return c.is(o.Class.Call, "type.call") && c.is(o.Class.GetAttr, "type.getattr") && class.Vectorcall == 0 &&
		class.Version != 0 && o.Class.Version != 0 && c.is(class.Init, "object.init") && !c.hasSelf && c.keywords == nil && c.count <= maxFields &&
		method != nil && c.is(method.Class.Address, "PyStaticMethod_Type") && !c.is(class.New, "object.new") && c.programOf(method.Inner) != nil
}

// callNew calls a class's __new__. The operands stay, since what it returns may turn out to have an __init__.
func (c *callSite) callNew(class *value, o *profile.Object) bool {
	if c.programOf(o.Initializer.Inner).isGenerator() {
		return false
	}
	function, _ := c.bind(o.Initializer, nil, nil)
	sequel := native.Sequel(c.Runtime.Named(fmt.Sprint("helpers.FinishNew", c.count), helpers.FinishNew(int64(c.count))))
	return c.callObserved(function, o.Initializer.Inner, append([]*value{class}, c.args()...), 0, sequel)
}

// concludeNew finishes the call to a class, with the result of its __new__ on top of the operands.
func (b *builder) concludeNew() {
	c := &callSite{builder: b, count: b.in.operand(), above: 1}
	typ := b.classOf(b.operand(0))
	// object.__init__ does nothing, unless it has to complain of the arguments.
	idle := b.And(b.Equal(b.read(structure, typ, b.TypeInit), b.Symbol("object.init")), b.Compare(b.read(structure, typ, b.TypeNew), ir.Ne, b.Symbol("object.new")))
	other := b.split(idle)
	c.finish(b.peek(0))
	plain := b.park()

	b.reopen(other)
	call := []*ir.Value{b.object(b.peek(c.calleeDepth()))}
	for _, arg := range c.args() {
		call = append(call, b.object(arg))
	}
	instance := b.give(b.peek(0))
	b.pop(1)
	b.replace(c.slots()-1, b.checked(b.helper(opaque, helpers.Initialize, instance, b.array(call...), b.Const(int64(c.count)))))
	b.done()
	b.resume(plain)
}

// isBasicNew reports whether a built-in is the __new__ of object or of tuple.
func (b *builder) isBasicNew(def *profile.Definition) bool {
	return def.Name == "__new__" && (b.is(def.Self, "PyBaseObject_Type") || b.is(def.Self, "PyTuple_Type"))
}

// basicNew translates object.__new__(class), and tuple.__new__(class, items) for a tuple that is virtual.
func basicNew(base int64) func(*callSite, []*value) *value {
	return func(c *callSite, args []*value) *value {
		isTuple := c.is(base, "PyTuple_Type")
		if isTuple != (len(args) == 2) || isTuple && args[1].form != tuple || args[0].form != object {
			return nil
		}
		class := args[0].ref
		c.require(c.Is(c.fixed(c.operand(c.calleeDepth()).ref, cpython.BuiltinSelf), ir.Eq, base))
		c.require(c.IsClass(class))
		c.require(helpers.CanCreate(c.Emitter, c.Const(base), class, c.Region(c.cell(cellKey{exit: c.here(0), name: base}, 8))))
		if !isTuple {
			return c.checkedOf(otherType, c.helper(allocating, helpers.Allocate, class))
		}
		items := args[1].fields
		for _, item := range items {
			c.object(item)
		}
		made := c.checkedOf(otherType, c.api(allocating, "PyType_GenericAlloc", class, c.Const(int64(len(items)))))
		if c.TupleItems > cpython.TupleHash {
			c.Store(made.ref, cpython.TupleHash, c.Const(-1))
		}
		for i, item := range items {
			c.Store(made.ref, c.TupleItems+8*int64(i), c.Incref(item.ref))
		}
		return made
	}
}

// constructs reports whether calling a class only allocates an instance and runs an __init__ written in Python.
func (c *callSite) constructs(o *profile.Object) bool {
	class := &o.Self
	return c.is(o.Class.Call, "type.call") && c.is(class.New, "object.new") && class.Vectorcall == 0 && !c.hasSelf &&
		o.Initializer != nil && class.Version != 0 && o.Class.Version != 0 && class.Flags&(cpython.FlagAbstract|cpython.FlagHeapType) == cpython.FlagHeapType &&
		(c.programOf(o.Initializer) != nil || c.is(class.Init, "object.init") && c.count == 0)
}

func (c *callSite) construct(class *value, o *profile.Object) bool {
	self := aggregate(instance, otherType, class)
	self.shape.class = &o.Self
	made := o.Initializer.Code == 0
	if !made {
		init := c.classAttribute(o.Initializer)
		c.requireFunction(init, o.Initializer)
		made = c.callFunction(init, o.Initializer, append([]*value{self}, c.args()...), c.keywords, c.slots(), native.KeepInstance)
		if !made {
			class.holders--
		}
		return made
	}
	c.finish(self)
	c.realizeIfFinalized(self)
	return true
}

// realizeIfFinalized creates an instance that could not be left out, because freeing it has an effect or it has a real dictionary.
func (b *builder) realizeIfFinalized(self *value) {
	if class := self.shape.class; class.Finalize != 0 || hasDict(class) && class.Flags&b.ValuesFlag() == 0 {
		b.object(self)
	}
}

// attributeName returns the address of the second of three arguments if that is a constant string, or zero.
func (c *callSite) attributeName() int64 {
	if c.count != 3 || c.names.form != null || c.peek(1).typ != strType || c.peek(1).constant == nil {
		return 0
	}
	return c.peek(1).ref.Imm
}

// setAttribute translates object.__setattr__ on a new instance, and reports whether it could.
func (c *callSite) setAttribute() bool {
	if c.hasSelf || c.attributeName() == 0 || c.peek(2).form != instance || len(c.peek(2).fields) > maxFields {
		return false
	}
	owner := c.peek(2)
	for _, o := range c.plausible(owner, c.site.Operand(attributeRole).Seen) {
		if o.Class.Version != 0 && c.routeOf(o, c.Addresses.Of("PyObject_GenericSetAttr"), "PyObject_GenericSetAttr") == inInstance && !c.peek(0).reaches(owner) {
			c.requireClass(owner, o)
			c.setField(owner, c.placeOf(o), c.operand(0))
			c.finish(c.none())
			return true
		}
	}
	return false
}
