package build

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/versions"
)

// A place is where an instance keeps an attribute: an index into its values or, negated, the offset of a slot.
type place int16

func (s shape) place(i int) place { return place(binary.LittleEndian.Uint16([]byte(s.places[2*i:]))) }

// field returns the index among a virtual instance's fields of the attribute at a place, or -1.
func (v *value) field(p place) int {
	for i := range len(v.fields) - 1 {
		if v.shape.place(i) == p {
			return i + 1
		}
	}
	return -1
}

// A route is how an attribute is found on one kind of object.
type route uint8

const (
	noRoute route = iota
	inInstance
	inDict // of an instance that has lost its values, or never had any; or else in its class
	viaProperty
	inClass // and not hidden by the instance
	inModuleDict
	onClass // the object is a class, and has it
	isClass // the attribute is __class__
	inTuple // a named tuple's field
)

func hasDict(c *profile.Class) bool { return c.DictOffset != 0 || c.Flags&cpython.FlagManagedDict != 0 }

// placeOf returns where an observed object keeps the observed attribute.
func (b *builder) placeOf(o *profile.Object) place {
	if o.Attribute != nil && o.Attribute.Definition.Place != 0 {
		return place(-o.Attribute.Definition.Place)
	}
	return place(o.Index)
}

// routeOf classifies an observation; slot is the type's getattr or setattr function.
func (b *builder) routeOf(o *profile.Object, slot int64, generic string) route {
	found := o.Attribute
	switch {
	case b.is(slot, "module.getattr") && b.is(o.Class.Address, "PyModule_Type") && found == nil:
		return inModuleDict
	case b.is(slot, "type.getattr") && o.Self.Version != 0 && o.Own != nil && (found == nil || found.Class.Set == 0 && found.Class.Version != 0):
		return onClass
	case !b.is(slot, generic):
		return noRoute
	case found != nil && found.Definition.Place != 0 && found.Definition.Place+8 <= o.Class.BasicSize && found.Definition.Place < 1<<15:
		return inInstance
	case found != nil && b.is(found.Class.Address, "PyProperty_Type"):
		return viaProperty
	case found != nil && b.is(found.Address, "object.class"):
		return isClass
	case found != nil && strings.HasSuffix(found.Class.Name, "collections._tuplegetter") && o.Class.Flags&cpython.FlagTupleSubclass != 0:
		return inTuple
	case found != nil && (found.Class.Set != 0 || found.Class.Version == 0), o.Class.DictOffset < 0 && o.Class.Flags&cpython.FlagManagedDict == 0:
		return noRoute
	case hasDict(&o.Class) && o.Traits&region.HasValues == 0:
		return inDict
	case o.Index >= 0 && hasDict(&o.Class):
		return inInstance
	case found != nil:
		return inClass
	}
	return noRoute
}

// attributeAddress returns where a real instance keeps an attribute, requiring that it is still there.
func (b *builder) attributeAddress(v *value, c *profile.Class, p place) (at ir.Address, values *ir.Value) {
	if p < 0 {
		return ir.At(v.ref, int64(-p)), nil
	}
	values, valid := b.Values(v.ref, b.Const(c.BasicSize), b.epoch(structure))
	b.require(valid)
	return ir.At(values, b.ValuesItems+8*int64(p)), values
}

// callPair returns the two slots below a call's arguments, for a callable and its self or NULL.
func (b *builder) callPair(callable, self *value) []*value {
	if self.form == null && !b.CallableFirst() {
		return []*value{self, callable}
	}
	return []*value{callable, self}
}

func (b *builder) loadAttr() {
	forCall := b.in.Meaning == versions.LoadMethod || b.in.flag()
	useful := func(o *profile.Object) bool {
		switch b.routeOf(o, o.Class.GetAttr, "PyObject_GenericGetAttr") {
		case noRoute:
			return b.readsPart(b.typeOf(o)) && !forCall
		case viaProperty:
			return !forCall && b.programOf(o.Attribute.Inner) != nil
		case inDict:
			return o.Attribute == nil || b.canBind(o.Attribute)
		case inClass:
			return b.canBind(o.Attribute)
		case onClass:
			return b.canBind(o.Own) || o.Own.Code != 0 || o.Own.Class.Name == "wrapper_descriptor" || o.Own.Class.Name == "method_descriptor"
		}
		return true
	}
	test := func(v *value, o *profile.Object) {
		if o.Self.Address != 0 {
			b.requireSelf(v, o)
		} else {
			b.requireClass(v, o)
		}
	}
	versioned := func(o *profile.Object) bool { return o.Class.Version != 0 && useful(o) }
	b.specialize(query{name: b.name(), useful: versioned, test: test}, func(o *profile.Object) {
		var v, self *value
		if o != nil {
			v, self = b.findAttribute(b.operand(0), o)
		}
		switch {
		case b.state == nil || v == self && v != nil:
		case v == nil && forCall:
			b.loadMethodGenerically()
		case v == nil:
			b.replace(1, b.checked(b.api(opaque, "PyObject_GetAttr", b.objects(1)[0], b.Const(b.name()))))
		case forCall:
			b.replace(1, b.callPair(v, self)...)
		case self.form != null && o.Attribute != nil && b.is(o.Attribute.Class.Address, "PyMethodDescr_Type") && o.Self.Address == 0:
			b.replace(1, b.checked(b.call(allocating, b.Const(o.Attribute.Class.Get), v.ref, b.object(self), b.classOf(self))))
		case self.form != null:
			b.replace(1, b.checkedOf(methodType, b.api(allocating, "PyMethod_New", v.ref, b.object(self))))
		default:
			b.replace(1, v)
		}
	})
}

// canBind reports whether bind knows what a class's attribute gives.
func (b *builder) canBind(found *profile.Object) bool {
	switch class := found.Class.Address; {
	case found.Class.Get == 0:
		return found.Class.Version != 0
	case b.is(class, "PyStaticMethod_Type"), b.is(class, "PyClassMethod_Type"):
		return found.Inner != nil && found.Inner.Code != 0
	}
	return found.Code != 0 || b.is(found.Class.Address, "PyMethodDescr_Type")
}

// findAttribute returns an attribute, and the self that it binds or NULL. It returns nil
// for what is done generically, and the same value twice if it has finished the instruction.
func (b *builder) findAttribute(owner *value, o *profile.Object) (v, self *value) {
	switch b.routeOf(o, o.Class.GetAttr, "PyObject_GenericGetAttr") {
	case noRoute:
		return b.complexPart(owner), b.null()
	case inModuleDict:
		return b.lookUp(b.fixed(owner.ref, b.ModuleDict), b.name(), inModule), b.null()
	case onClass:
		b.requireOverridable(o.Attribute)
		v, self = b.bind(o.Own, b.null(), func() *value { return owner })
		v.setsAttribute = b.is(o.Address, "PyBaseObject_Type") && b.Code.Names[b.in.operand()] == "__setattr__"
		return v, self
	case viaProperty:
		getter := b.borrowed(b.read(structure, b.Const(o.Attribute.Address), cpython.MethodFunction), structure)
		if b.callObserved(getter, o.Attribute.Inner, b.operands(1), 1, native.PushResult) {
			return owner, owner
		}
		return nil, nil
	case isClass:
		return b.typeOfValue(owner), b.null()
	case inTuple:
		index := b.Const(o.Attribute.First)
		b.require(b.Compare(index, ir.Below, b.fixed(owner.ref, cpython.ObjectSize)))
		return b.borrowed(b.fixed(owner.ref, b.TupleItems+8*index.Imm), structure), b.null()
	case inInstance:
		return b.instanceAttribute(owner, o), b.null()
	case inDict:
		_, address := b.findInInstance(owner, o)
		if o.Attribute == nil || o.Attribute.Class.Get == 0 && o.Attribute.Class.Flags&cpython.FlagHeapType == 0 {
			return b.valueOrDefault(address, o.Attribute), b.null()
		}
		b.require(b.Not(address))
		return b.bind(o.Attribute, owner, func() *value { return b.borrowed(b.classOf(owner), structure) })
	}
	if owner.form != instance && hasDict(&o.Class) {
		b.attributeAddress(owner, &o.Class, 0)
		b.require(b.keysUnchanged(&o.Class))
	}
	return b.bind(o.Attribute, owner, func() *value { return b.borrowed(b.classOf(owner), structure) })
}

// findInInstance returns an instance's dictionary or NULL, and the address of the observed attribute or zero.
func (b *builder) findInInstance(owner *value, o *profile.Object) (dict, address *ir.Value) {
	ref, class := b.object(owner), &o.Class
	offset := class.DictOffset
	if class.Flags&cpython.FlagManagedDict != 0 {
		offset = cpython.ManagedDict
	}
	dict = b.read(structure, ref, offset)
	inDict := func() *ir.Value {
		return b.Choose(dict, func() *ir.Value { return b.findConstant(dict, b.Const(b.name())) }, b.Null)
	}
	if class.Flags&b.ValuesFlag() == 0 {
		address = inDict()
	} else {
		// Some instances of the class may still have their values.
		values, valid := b.Values(ref, b.Const(class.BasicSize), b.epoch(structure))
		address = b.Choose(valid, func() *ir.Value {
			if o.Index < 0 {
				return b.Select(b.keysUnchanged(class), b.Null(), b.Const(helpers.Unsure))
			}
			at := b.Plus(values, b.ValuesItems+8*o.Index)
			return b.Select(b.Load(at, 0), at, b.Null())
		}, inDict)
	}
	b.require(b.Is(address, ir.Ne, helpers.Unsure))
	return dict, address
}

// keysUnchanged tests that no instance of a class can have gained an attribute in its values.
func (b *builder) keysUnchanged(c *profile.Class) *ir.Value {
	if c.SharedKeys == 0 {
		return b.Const(0)
	}
	return b.Is(b.read(structure, b.Const(c.SharedKeys), b.KeysEntries), ir.Eq, c.SharedKeyCount)
}

// valueOrDefault returns the value at an address, or for zero a class's attribute, which it requires there to be.
func (b *builder) valueOrDefault(address *ir.Value, fallback *profile.Object) *value {
	if fallback == nil {
		b.require(address)
		return b.valueAt(address)
	}
	load := func() *ir.Value { return b.Load(address, 0) }
	return b.borrowed(b.Choose(address, load, func() *ir.Value { return b.Const(fallback.Address) }), everything)
}

// requireOverridable requires that what a type has under a name, if anything, has not gained a __set__.
func (b *builder) requireOverridable(found *profile.Object) {
	if found != nil && found.Class.Flags&cpython.FlagHeapType != 0 {
		b.requireVersion(b.classOf(b.classAttribute(found)), &found.Class)
	}
}

func (b *builder) instanceAttribute(owner *value, o *profile.Object) *value {
	b.requireOverridable(o.Attribute)
	p := b.placeOf(o)
	if owner.form == instance {
		if i := owner.field(p); i > 0 {
			return owner.fields[i]
		}
		return nil
	}
	at, _ := b.attributeAddress(owner, &o.Class, p)
	v := b.borrowed(b.Read(ir.W64, at, b.epoch(attribute(p))), attribute(p))
	if p >= 0 && o.Attribute != nil && o.Attribute.Class.Get == 0 && o.Attribute.Class.Flags&cpython.FlagHeapType == 0 {
		// The class has a default.
		v.ref, v.lenders = b.Select(v.ref, v.ref, b.Const(o.Attribute.Address)), v.lenders|structure
		return v
	}
	b.require(v.ref)
	return v
}

// classAttribute returns an object that a class whose version has been checked keeps alive.
func (b *builder) classAttribute(found *profile.Object) *value {
	v := b.borrowed(b.Const(found.Address), structure)
	if v.typ = b.typeOf(found); v.typ == noneType || b.is(found.Class.Address, "PyMethodDescr_Type") && b.builtinAt(found.Definition.Owner) != otherType {
		v.lenders = 0
	}
	return v
}

// bind returns what a class's attribute gives for an instance, or for NULL, and the self that it binds.
func (b *builder) bind(found *profile.Object, instance *value, class func() *value) (v, self *value) {
	v = b.classAttribute(found)
	switch {
	case found.Class.Get == 0:
		if found.Class.Flags&cpython.FlagHeapType != 0 {
			b.requireVersion(b.classOf(v), &found.Class) // it might gain a __get__
		}
		return v, b.null()
	case found.Inner == nil:
		return v, instance
	}
	function := b.borrowed(b.read(structure, v.ref, cpython.MethodFunction), structure)
	if b.requireType(function, functionType); b.is(found.Class.Address, "PyClassMethod_Type") {
		return function, class()
	}
	return function, b.null()
}

func (b *builder) loadMethodGenerically() {
	owner, found := b.objects(1)[0], b.scratch(1)
	b.Store(found, 0, b.Null())
	unbound := b.Extend(ir.S32, b.api(opaque, "_PyObject_GetMethod", owner, b.Const(b.name()), found))
	b.pushMethod(1, b.checked(b.Load(found, 0)).ref, owner, unbound)
}

// pushMethod replaces operands with a new reference to a callable, and with self if the callable is unbound.
func (b *builder) pushMethod(operands int, callable, self, unbound *ir.Value) {
	self = b.XIncref(b.Select(unbound, self, b.Null()))
	if b.CallableFirst() {
		b.replace(operands, b.owned(callable), &value{ref: self, owned: true, maybeNull: true})
		return
	}
	method := &value{ref: b.Select(unbound, callable, b.Null()), owned: true, maybeNull: true}
	b.replace(operands, method, b.owned(b.Select(unbound, self, callable)))
}

func (b *builder) loadSuperAttr() {
	const twoArguments = 2
	args := b.objects(3)
	b.orInterpret(b.Equal(args[0], b.Symbol("PySuper_Type")))
	if b.in.Flags(b.in.arg)&twoArguments == 0 {
		b.orInterpret(b.IsClass(args[1]))
	}
	isClass, name := b.IsClass(args[2]), b.Const(b.name())
	cache := b.Region(b.cell(cellKey{exit: b.here(0)}, helpers.SuperCacheSize))
	found := b.Run(helpers.FindAfter, args[1], b.Select(isClass, args[2], b.TypeOf(args[2])), name, cache)
	if b.in.flag() {
		isMethod := func() *ir.Value {
			return b.And(b.Not(isClass), b.HasFlag(b.TypeOf(found), cpython.FlagMethodDescriptor))
		}
		other := b.split(b.Choose(found, isMethod, b.Null))
		b.replace(3, b.borrowed(found, structure), b.operand(0))
		b.done()
		b.resume(other)
	}
	v := b.checked(b.helper(opaque, helpers.SuperAttribute, args[1], args[2], name, found))
	if b.in.flag() {
		b.replace(3, b.callPair(v, b.null())...)
	} else {
		b.replace(3, v)
	}
}

func (b *builder) storeAttr() {
	routeOf := func(o *profile.Object) route { return b.routeOf(o, o.Class.SetAttr, "PyObject_GenericSetAttr") }
	useful := func(o *profile.Object) bool {
		return routeOf(o) == inInstance || routeOf(o) == inDict || routeOf(o) == viaProperty && b.programOf(o.Attribute.Setter) != nil
	}
	b.specialize(query{name: b.name(), useful: useful}, func(o *profile.Object) {
		v, owner := b.operand(1), b.operand(0)
		if o != nil && routeOf(o) == inInstance {
			b.setAttribute(owner, o, v)
			return
		}
		if o != nil && routeOf(o) == inDict {
			b.setInDict(owner, o, v)
		} else if o != nil {
			setter := b.borrowed(b.read(structure, b.Const(o.Attribute.Address), cpython.PropertySetter), structure)
			if b.require(setter.ref); b.callObserved(setter, o.Attribute.Setter, []*value{owner, v}, 2, native.DropResult) {
				return
			}
		}
		args := b.objects(2)
		b.checkedInt(b.api(opaque, "PyObject_SetAttr", args[1], b.Const(b.name()), args[0]))
		b.watch(0, b.peek(0), b.name()) // the first store adds the name to the class's keys
		b.pop(2)
	})
}

// setInDict replaces an attribute in an instance's dictionary. It goes on with the path on which there is none.
func (b *builder) setInDict(owner *value, o *profile.Object, v *value) {
	if v.isAggregate() {
		b.object(v)
	}
	b.requireOverridable(o.Attribute)
	dict, address := b.findInInstance(owner, o)
	// A word with its low bit set points to values.
	absent := b.split(b.And(b.Is(address, ir.Ne, 0), b.And(b.Is(dict, ir.Ne, 0), b.Is(dict, ir.Disjoint, 1))))
	b.overwrite(dict, address, named, v, 2)
	b.done()
	b.resume(absent)
}

func (b *builder) setAttribute(owner *value, o *profile.Object, v *value) {
	b.requireOverridable(o.Attribute)
	p := b.placeOf(o)
	// Virtual instances hold only what cannot lead back to them.
	if v.isAggregate() && (owner.form != instance || v.reaches(owner)) {
		b.object(v)
	}
	if owner.form == instance && len(owner.fields) <= maxFields {
		b.setField(owner, p, v)
		b.pop(2)
		return
	}
	if b.object(owner); v.isAggregate() {
		b.object(v)
	}
	at, values := b.attributeAddress(owner, &o.Class, p)
	if values != nil && b.InlineValues() {
		b.require(b.Not(b.read(structure, owner.ref, cpython.ManagedDict)))
	}
	b.putOrSet(attribute(p), at, v, 2, func() {
		if values != nil {
			b.RecordInsertion(values, b.Const(int64(p)))
		}
	})
}

// setField sets an attribute of a virtual instance.
func (s *state) setField(owner *value, p place, v *value) {
	if i := owner.field(p); i > 0 {
		old := owner.fields[i]
		owner.fields[i] = hold(v)
		s.release(old)
		return
	}
	owner.fields = append(owner.fields, hold(v))
	owner.shape.places += string(binary.LittleEndian.AppendUint16(nil, uint16(p)))
}

func (v *value) reaches(other *value) bool {
	return v == other || slices.ContainsFunc(v.fields, func(field *value) bool { return field.reaches(other) })
}

func (b *builder) deleteAttr() {
	b.checkedInt(b.api(opaque, "PyObject_SetAttr", b.objects(1)[0], b.Const(b.name()), b.Null()))
	b.pop(1)
}

// createInstance allocates a virtual instance whose fields are objects.
func (b *builder) createInstance(v *value) *ir.Value {
	ref := b.helper(allocating, helpers.Allocate, v.fields[0].ref)
	values, _ := b.Values(ref, b.Const(v.shape.class.BasicSize), ir.Volatile)
	for i, field := range v.fields[1:] {
		helpers.SetFresh(b.Emitter, ref, values, b.Const(int64(v.shape.place(i))), b.give(field))
	}
	return ref
}
