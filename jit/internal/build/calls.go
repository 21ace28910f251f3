package build

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/versions"
)

// The roles of a call's operands. Only the first few arguments are observed.
const (
	calleeRole = iota
	selfRole
	argumentRole
	watchedArguments = 3
	attributeRole    = argumentRole + watchedArguments // the first again, with the attribute that the second names
)

// At a call, the marks of a branch say whether it had a self.
const (
	withSelf    = profile.Jumped
	withoutSelf = profile.WentOn
)

// A callSite is the shape of a call instruction's operands.
type callSite struct {
	*builder
	count    int // arguments, without self
	above    int // slots above them
	hasSelf  bool
	boundTo  builtin // the type of a built-in method's own self, where that counts as an argument
	keywords []string
	names    *value // the tuple of keywords, or NULL
}

func (c *callSite) slots() int { return 2 + c.count + c.above }

// pair returns the two slots below the arguments.
func (c *callSite) pair() []*value { return c.operands(c.slots())[:2] }

// selfSlot returns the slot whose being NULL means that there is no self.
func (c *callSite) selfSlot() *value {
	if c.CallableFirst() {
		return c.pair()[1]
	}
	return c.pair()[0]
}

func (c *callSite) calleeDepth() int {
	if c.hasSelf || c.CallableFirst() {
		return c.slots() - 1
	}
	return c.slots() - 2
}

// args returns the arguments, with self first if there is one.
func (c *callSite) args() []*value {
	n := c.count
	if c.hasSelf {
		n++
	}
	args := slices.Clone(c.operands(n + c.above)[:n])
	for _, v := range args {
		v.maybeNull = false
	}
	if c.boundTo != unknown {
		self := c.borrowed(c.fixed(c.peek(c.calleeDepth()).ref, cpython.BuiltinSelf), structure)
		self.typ = c.boundTo
		args = slices.Insert(args, 0, self)
	}
	return args
}

// role returns the role of one of args.
func (c *callSite) role(i int) int {
	if c.hasSelf || c.boundTo != unknown {
		return selfRole + i
	}
	return argumentRole + i
}

func (c *callSite) finish(result *value) { c.replace(c.slots(), result) }

func (b *builder) callInstruction() {
	c := &callSite{builder: b, count: b.in.operand(), names: b.null()}
	if b.in.Meaning == versions.CallKeywords {
		c.above, c.names = 1, b.operand(0)
	} else if b.in.keywords != 0 {
		c.names = b.constant(b.in.keywords - 1)
	}
	names, _ := c.names.constant.(code.Tuple)
	for _, name := range names {
		text, _ := name.(code.Str)
		c.keywords = append(c.keywords, string(text))
	}
	if !b.specializing || c.names.form != null && names == nil || !c.settleSelf() {
		c.generic()
		return
	}
	if c.peek(c.calleeDepth()).setsAttribute && c.setAttribute() {
		return
	}
	b.specialize(query{depth: c.calleeDepth(), role: calleeRole, useful: c.knows, test: c.requireCallee}, func(o *profile.Object) {
		each := *c
		if o == nil || !each.specialized(o) {
			each.generic()
		}
	})
}

// settleSelf establishes whether the call has a self, if it has always or never had.
func (c *callSite) settleSelf() bool {
	slot := c.selfSlot()
	switch with, without := c.site.Has(withSelf), c.site.Has(withoutSelf); {
	case slot.form == null || !slot.maybeNull:
	case with == without:
		return false
	case with:
		c.require(slot.ref)
		slot.maybeNull = false
	default:
		c.require(c.Not(slot.ref))
		slot.form, slot.ref, slot.owned, slot.lenders = null, c.Null(), false, 0
	}
	c.hasSelf = slot.form != null
	return true
}

// generic calls anything. The helper takes over the references, as the interpreter's inlined calls do.
func (c *callSite) generic() {
	slots := slices.Clone(c.operands(c.slots())[:2+c.count])
	for _, v := range slots {
		c.object(v)
	}
	callee, self := slots[0].ref, slots[1].ref
	if !c.CallableFirst() {
		callee, self = c.Select(callee, callee, self), c.Select(callee, self, c.Null())
	}
	if c.Profiling {
		c.probe(c.in.offset, calleeRole, callee, c.Const(native.Called))
		c.probe(c.in.offset, selfRole, self, c.Null())
		site := c.Const(int64(region.NewSite(c.Record, c.in.offset, int(withoutSelf))))
		c.Run(native.Probe, c.Add(site, c.Is(self, ir.Ne, 0)), c.Null(), c.Null())
		for i, arg := range slots[2:min(len(slots), 2+watchedArguments)] {
			c.watch(argumentRole+i, arg, 0)
		}
	}
	if name := c.attributeName(); name != 0 {
		c.watch(attributeRole, c.peek(2), name)
	}
	names := c.object(c.names)
	c.pop(c.above)
	refs := make([]*ir.Value, len(slots))
	for i := range slices.Backward(slots) {
		refs[i] = c.give(c.peek(0))
		c.pop(1)
	}
	refs[0], refs[1] = callee, self
	c.push(c.checked(c.helper(opaque, helpers.Call, c.array(refs...), c.Const(int64(c.count)), names)))
}

// knows reports whether there is a better way than the generic one to call something.
func (c *callSite) knows(o *profile.Object) bool {
	switch class := o.Class.Address; {
	case o.Code != 0:
		return c.programOf(o) != nil
	case c.is(class, "PyMethod_Type"):
		return !c.hasSelf && c.programOf(o.Inner) != nil
	case o.Self.Address != 0:
		return c.typeIntrinsic(o) != nil || c.constructs(o) || c.inlinesNew(o) || c.consumerOf(o) != nil
	}
	return o.Definition.Function != 0 && (c.accepts(o) || c.functionIntrinsic(&o.Definition, otherType) != nil || c.consumerOf(o) != nil)
}

func (c *callSite) requireCallee(v *value, o *profile.Object) {
	switch {
	case o.Code != 0:
		c.requireFunction(v, o)
	case o.Self.Address != 0:
		c.requireSelf(v, o)
	case o.Inner != nil:
		c.requireType(v, methodType)
		c.requireFunction(c.borrowed(c.fixed(v.ref, cpython.MethodFunction), structure), o.Inner)
	case o.Definition.Module != "", c.is(o.Class.Address, "PyMethodDescr_Type") && c.builtinAt(o.Definition.Owner) != otherType:
		c.require(c.Is(c.object(v), ir.Eq, o.Address)) // it is never freed
	default:
		c.require(c.Is(c.fixed(c.object(v), cpython.ObjectType), ir.Eq, o.Class.Address))
		def := int64(cpython.BuiltinDef)
		if c.is(o.Class.Address, "PyMethodDescr_Type") {
			def = c.DescriptorDef
		}
		c.require(c.Is(c.fixed(v.ref, def), ir.Eq, o.Definition.Address))
	}
}

// specialized makes the call, and reports whether it could.
func (c *callSite) specialized(o *profile.Object) bool {
	callee := c.operand(c.calleeDepth())
	if k := c.consumerOf(o); k != nil && c.fuse(k) {
		return true
	}
	switch {
	case o.Code != 0 && c.IndexedLoops() && c.count == 1 && c.above == 0 && c.programOf(o).isFusible():
		c.known(1, argumentRole, builtin.isSequence, func() {
			if !c.callFunction(c.operand(c.calleeDepth()), o, c.args(), c.keywords, c.slots(), native.PushResult) {
				c.generic()
			}
		})
		return true
	case o.Code != 0:
		return c.callFunction(callee, o, c.args(), c.keywords, c.slots(), native.PushResult)
	case o.Self.Address != 0 && c.constructs(o):
		return c.construct(callee, o)
	case o.Self.Address != 0 && c.inlinesNew(o):
		return c.callNew(callee, o)
	case o.Self.Address != 0:
		c.intrinsic(c.typeIntrinsic(o), c.generic)
		return true
	case o.Inner != nil:
		function := c.borrowed(c.fixed(callee.ref, cpython.MethodFunction), structure)
		self := c.borrowed(c.fixed(callee.ref, cpython.MethodSelf), structure)
		return c.callFunction(function, o.Inner, append([]*value{self}, c.args()...), c.keywords, c.slots(), native.PushResult)
	}
	c.callC(o)
	return true
}

// accepts reports whether a C function's convention suits the call.
func (c *callSite) accepts(o *profile.Object) bool {
	n := len(c.args())
	if c.is(o.Class.Address, "PyMethodDescr_Type") || c.boundTo != unknown {
		n--
	}
	switch o.Definition.Flags {
	case cpython.MethodFast | cpython.MethodKeywords:
		return n >= len(c.keywords)
	case cpython.MethodFast:
		return n >= 0 && c.keywords == nil
	case cpython.MethodNoArgs:
		return n == 0 && c.keywords == nil
	case cpython.MethodOneArg:
		return n == 1 && c.keywords == nil
	}
	return false
}

// callC calls a built-in function or method.
func (c *callSite) callC(o *profile.Object) {
	def, isMethod := &o.Definition, c.is(o.Class.Address, "PyMethodDescr_Type")
	owner := otherType
	if isMethod {
		// The method may come from a base of self's type. The descriptor's owner is alive, since the descriptor is.
		self := c.args()[0]
		if owner = c.builtinAt(def.Owner); owner != otherType && self.typ != otherType && !c.sawSubclass(def.Owner) {
			c.requireType(self, owner)
		} else {
			owner = otherType
			descriptor := c.operand(c.calleeDepth()).ref
			c.require(c.Run(helpers.IsSubtype, c.classOf(self), c.fixed(descriptor, c.DescriptorType)))
		}
	}
	if t := c.builtinAt(def.Owner); !isMethod && !c.hasSelf && t != otherType {
		c.requireType(c.borrowed(c.fixed(c.operand(c.calleeDepth()).ref, cpython.BuiltinSelf), structure), t)
		// An extension may bind a function of its own to such an object.
		const methodTableBytes = 4096
		c.require(c.Is(c.Sub(c.Const(def.Address), c.fixed(c.Const(def.Owner), c.TypeMethods)), ir.Below, methodTableBytes))
		owner, c.boundTo = t, t
	}
	direct := func() {
		if !c.accepts(o) {
			c.generic()
			return
		}
		e, result := c.effectOfC(def, owner)
		refs := make([]*ir.Value, len(c.args()))
		for i, arg := range c.args() {
			refs[i] = c.object(arg)
		}
		if !isMethod && c.boundTo == unknown {
			refs = slices.Insert(refs, 0, c.fixed(c.operand(c.calleeDepth()).ref, cpython.BuiltinSelf))
		}
		if rest := refs[1:]; def.Flags&cpython.MethodFast != 0 {
			refs = []*ir.Value{refs[0], c.array(rest...), c.Const(int64(len(rest) - len(c.keywords))), c.names.ref}
		} else if len(rest) == 0 {
			refs = append(refs, c.Null())
		}
		c.finish(c.checkedOf(result, c.call(e, c.Const(def.Function), refs...)))
	}
	c.intrinsic(c.functionIntrinsic(def, owner), direct)
}

func (c *callSite) sawSubclass(of int64) bool {
	return slices.ContainsFunc(c.site.Operand(c.role(0)).Seen, func(o *profile.Object) bool { return o.Class.Address != of })
}

func (b *builder) callUnpacked() {
	pops, _ := b.in.Stack(b.in.arg)
	slots := slices.Clone(b.operands(pops))
	callee, keywords := slots[1], b.null()
	if b.CallableFirst() {
		callee = slots[0]
	}
	if pops > 3 {
		keywords = slots[3]
	}
	slots[2].maybeNull, callee.maybeNull = false, false
	args := []*ir.Value{b.object(callee), b.object(slots[2]), b.object(keywords)}
	if slots[2].typ != tupleType {
		b.orInterpret(b.Run(helpers.IsIterable, args[1]))
	}
	b.replace(pops, b.checked(b.helper(opaque, helpers.CallUnpacked, args...)))
}
