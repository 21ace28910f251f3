package build

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
)

func (b *builder) probe(offset, role int, object, name *ir.Value) {
	b.Run(native.Probe, b.Const(int64(region.NewSite(b.Record, offset, role))), object, name)
}

// mark makes profiling code report an event.
func (b *builder) mark(m profile.Mark) {
	if b.Profiling {
		b.probe(b.in.offset, int(m), b.Null(), b.Null())
	}
}

// watch makes profiling code report a value under a role, with one of its attributes if name is not zero.
// It returns what has been reported.
func (b *builder) watch(role int, v *value, name int64) profile.Operand {
	if b.Profiling && (v.constant == nil || name != 0) {
		b.probe(b.in.offset, role, b.object(v), b.Const(name))
	}
	if !b.specializing {
		return profile.Operand{}
	}
	return b.site.Operand(role)
}

// traits returns all the traits that were seen in a role.
func (b *builder) traits(role int) (traits region.Traits) {
	for _, o := range b.site.Operand(role).Seen {
		traits |= o.Traits
	}
	return traits
}

// A query says how an instruction specializes on one operand.
type query struct {
	depth, role int
	name        int64 // the attribute to observe, or zero
	// useful reports whether the instruction can do better for such an object than generically.
	useful func(*profile.Object) bool
	// test requires that the operand is like the observed object. The default checks its type.
	test func(*value, *profile.Object)
}

// only returns a query for operands of some built-in types.
func (b *builder) only(depth, role int, wanted func(builtin) bool) query {
	return query{depth: depth, role: role, useful: func(o *profile.Object) bool { return wanted(b.typeOf(o)) }}
}

// specialize calls then for each kind of object that an operand has been, on a
// path where that is established. With nothing useful seen, then gets nil.
func (b *builder) specialize(q query, then func(*profile.Object)) {
	v := b.operand(q.depth)
	operand := b.watch(q.role, v, q.name)
	if b.specializing && !b.Cautious && v.typ == unknown && b.site.Awaited() {
		// Generic code would never tell that it has become hot.
		b.leave(b.exitBefore(Unseen))
		return
	}
	seen := b.plausible(v, operand.Seen)
	cases := slices.DeleteFunc(slices.Clone(seen), func(o *profile.Object) bool {
		return !q.useful(o) || q.test == nil && b.typeOf(o) == otherType && o.Class.Version == 0
	})
	if len(cases) == 0 {
		then(nil)
		return
	}
	if q.test == nil {
		q.test = b.requireClass
	}
	outer, index := b.failures, b.index
	if len(cases) < len(seen) || operand.Overflowed && len(seen) == len(operand.Seen) {
		b.tolerate()
	}
	inner := b.failures
	for i, o := range cases {
		var others []edge
		if i < len(cases)-1 {
			b.failures = &others
		}
		q.test(b.operand(q.depth), o)
		b.failures = inner
		then(o)
		b.failures = inner
		if b.at(index); len(others) == 0 {
			break
		}
		b.done()
		b.merge(others)
	}
	b.failures = outer
}

// plausible narrows the observations by what is known of the value on this path.
func (b *builder) plausible(v *value, seen []*profile.Object) []*profile.Object {
	matching := func(match func(*profile.Object) bool) []*profile.Object {
		return slices.DeleteFunc(slices.Clone(seen), func(o *profile.Object) bool { return !match(o) })
	}
	switch {
	case v.form == instance:
		return matching(func(o *profile.Object) bool { return o.Class.Address == v.shape.class.Address })
	case v.isAggregate() && v.typ == otherType:
		return nil
	case v.class != nil:
		if same := matching(func(o *profile.Object) bool { return o.Class.Address == v.class.Address }); len(same) > 0 {
			return same
		}
	}
	if v.typ != unknown {
		return matching(func(o *profile.Object) bool { return b.typeOf(o) == v.typ })
	}
	return seen
}

// requireClass requires that a value has the type that an observed object had, unchanged.
func (b *builder) requireClass(v *value, o *profile.Object) {
	if t := b.typeOf(o); t != otherType {
		b.requireType(v, t)
		return
	}
	b.requireVersion(b.classOf(v), &o.Class)
	v.typ, v.class = otherType, &o.Class
}

func (b *builder) requireType(v *value, t builtin) {
	if cond := b.hasType(v, t); cond.IsConst(0) {
		// The path ends here, but the instruction is still built: give it an object to work on.
		b.require(cond)
		b.object(v)
		v.raw, v.constant = nil, nil
	} else if b.require(cond); t == strType && v.typ == unknown {
		b.require(b.IsReady(v.ref))
	}
	v.typ = t
}

// classOf returns the address of a value's type.
func (b *builder) classOf(v *value) *ir.Value {
	switch {
	case v.form == instance:
		return v.fields[0].ref
	case v.typ > noneType && v.typ < otherType:
		return b.Symbol(typeSymbols[v.typ])
	}
	return b.read(structure, b.object(v), cpython.ObjectType)
}

// typeOfValue is classOf as a value.
func (b *builder) typeOfValue(v *value) *value {
	if v.form == instance {
		return v.fields[0]
	}
	return b.borrowed(b.classOf(v), structure)
}

func (b *builder) requireVersion(typ *ir.Value, c *profile.Class) {
	b.require(b.Is(b.Read(ir.U32, ir.At(typ, b.TypeVersion), b.epoch(structure)), ir.Eq, c.Version))
}

// requireSelf requires that a value is the type that was observed, unchanged.
func (b *builder) requireSelf(v *value, o *profile.Object) {
	ref := b.object(v)
	if b.require(b.Is(ref, ir.Eq, o.Address)); o.Self.Flags&cpython.FlagHeapType == 0 {
		return
	}
	// The address may since have gone to something that is no type.
	if b.is(o.Class.Address, "PyType_Type") {
		b.require(b.Equal(b.fixed(ref, cpython.ObjectType), b.Symbol("PyType_Type")))
	} else {
		b.requireVersion(b.classOf(v), &o.Class)
	}
	b.requireVersion(ref, &o.Self)
}

// known calls then once the types of the top n operands are known, as far as they are among the wanted.
// The deepest has role first.
func (b *builder) known(n, first int, wanted func(builtin) bool, then func()) {
	if n == 0 {
		then()
		return
	}
	b.specialize(b.only(n-1, first, wanted), func(*profile.Object) { b.known(n-1, first+1, wanted, then) })
}
