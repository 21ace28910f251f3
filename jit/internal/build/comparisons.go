package build

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/versions"
)

func (b *builder) compare() {
	op := b.in.operator()
	switch op {
	case versions.Is, versions.IsNot:
		if x, y := b.operand(1), b.operand(0); x.typ == unknown && y.typ == unknown {
			b.watch(leftRole, x, 0)
			b.watch(rightRole, y, 0)
		}
		b.answer(b.identical(b.operand(1), b.operand(0)), op == versions.IsNot)
		return
	case versions.In, versions.NotIn:
		b.contains(op == versions.NotIn)
		return
	}
	toBool, sequel := b.in.Flags(b.in.arg)&versions.CompareToBool != 0, native.ReplaceOperands
	if toBool {
		sequel = native.ReplaceOperandsWithTruth
	}
	b.withOperands(b.dunder(operators[op].method), sequel, isPlainKey, func() {
		if holds := b.relation(op, b.operand(1), b.operand(0)); holds != nil {
			b.answer(holds, false)
			return
		}
		e := b.leafEffect(2)
		if b.peek(0).typ == bytesType || b.peek(1).typ == bytesType {
			e = opaque // BytesWarning
		}
		args := append(b.objects(2), b.Const(int64(op-versions.Less)))
		if toBool {
			b.answer(b.checkedInt(b.helper(e, helpers.CompareToBool, args...)), false)
		} else {
			b.replace(2, b.checked(b.api(e, "PyObject_RichCompare", args...)))
		}
	})
}

// answer replaces two operands with a bool.
func (b *builder) answer(holds *ir.Value, negated bool) {
	if negated {
		holds = b.Not(holds)
	}
	b.replace(2, b.newBool(holds))
}

// comparesNumbers reports whether a function asks if two numbers are the same object, or has yet to ask that of a variable.
func (b *builder) comparesNumbers(p *Program) bool {
	isNumber := func(o *profile.Object) bool { return b.typeOf(o) == intType || b.typeOf(o) == floatType }
	loadsLocal := func(in instr) bool { return in.Meaning == versions.LoadFast || in.Meaning == versions.LoadFastLoadFast }
	for i := range p.instrs {
		in := &p.instrs[i]
		if in.Meaning != versions.Compare || in.operator() != versions.Is && in.operator() != versions.IsNot {
			continue
		}
		left, right := p.Site(in.offset).Operand(leftRole).Seen, p.Site(in.offset).Operand(rightRole).Seen
		constant := p.instrs[i-1].Meaning == versions.LoadConst || p.instrs[i-1].Meaning == versions.LoadCommonConstant
		if slices.ContainsFunc(left, isNumber) && slices.ContainsFunc(right, isNumber) ||
			left == nil && !constant && slices.ContainsFunc(p.instrs[max(i-3, 0):i], loadsLocal) {
			return true
		}
	}
	return false
}

func (b *builder) identical(x, y *value) *ir.Value {
	known := func(v *value) bool { return v.typ != unknown }
	switch {
	case x == y:
		return b.Const(1)
	case known(x) && known(y) && x.typ != y.typ, x.form == instance, y.form == instance:
		return b.Const(0)
	case x.typ == noneType && y.typ == noneType:
		return b.Const(1)
	}
	return b.Equal(b.object(x), b.object(y))
}

// relation compares numbers or strings in line, or returns nil.
func (b *builder) relation(op versions.Operator, x, y *value) *ir.Value {
	equality := op == versions.Equal || op == versions.NotEqual
	var equal *ir.Value
	switch {
	case x.typ.isNumber() && y.typ.isNumber():
		if holds := b.compareNumbers(op, x, y, leftRole); holds != nil {
			return holds
		}
		return b.compareNaturals(op, x, y)
	case x.typ == strType && y.typ == strType && equality:
		equal = b.equalStrings(x, y)
	case x.typ == strType && y.typ == strType:
		return nil
	case x.typ == tupleType && y.typ == tupleType && b.specializing:
		return b.compareTuples(op, x, y)
	case equality && b.comparesByIdentity(x, leftRole) && b.comparesByIdentity(y, rightRole):
		equal = b.equalByIdentity(x, y)
	case equality && (x.typ == noneType && y.typ.isLeaf() || y.typ == noneType && x.typ.isLeaf()):
		equal = b.truthOf(x.typ == y.typ)
	default:
		return nil
	}
	if op == versions.NotEqual {
		return b.Not(equal)
	}
	return equal
}

// maxUnrolled is the longest tuple that a membership test goes through in line.
const maxUnrolled = 8

func (b *builder) contains(negated bool) {
	useful := func(o *profile.Object) bool { return isContainer(b.typeOf(o)) || b.inherits(o, dictType) }
	b.specialize(query{depth: 0, role: rightRole, name: b.dunder("contains"), useful: useful}, func(o *profile.Object) {
		b.specialize(b.only(1, leftRole, isPlainKey), func(*profile.Object) {
			item, container := b.operand(1), b.operand(0)
			isDict, isSet := container.typ == dictType || o != nil && b.inherits(o, dictType), container.typ == setType || container.typ == frozenSetType
			if (isDict || isSet) && b.isFindable(item, leftRole) {
				b.answer(b.Is(b.find(container.ref, isSet, item), ir.Ne, 0), negated)
				return
			}
			if found := b.among(item, container); found != nil {
				b.answer(found, negated)
				return
			}
			function, e := b.Symbol("PySequence_Contains"), opaque
			switch container.typ {
			case dictType:
				function, e = b.Symbol("PyDict_Contains"), keyEffect(item)
			case setType, frozenSetType:
				if isPlainKey(item.typ) {
					function, e = b.Symbol("PySet_Contains"), keyEffect(item)
				}
			case strType:
				if item.typ == strType {
					function, e = b.Address(helpers.HasSubstring), pure
				}
			}
			args := b.objects(2)
			b.answer(b.checkedInt(b.call(e, function, args[1], args[0])), negated)
		})
	})
}

// among tests whether an int or a string is in a list or tuple, or returns nil.
func (b *builder) among(item, container *value) *ir.Value {
	isInt := item.typ == intType && b.unboxable(item, leftRole)
	if !b.specializing || !isListOrTuple(container.typ) || !isInt && item.typ != strType {
		return nil
	}
	if isInt {
		b.word(item, leftRole)
	}
	constants, _ := container.constant.(code.Tuple)
	notInt := func(c code.Value) bool { _, ok := c.(code.Int); return !ok }
	if isInt && len(constants) > 0 && len(constants) <= maxUnrolled && !slices.ContainsFunc(constants, notInt) {
		found := b.Const(0)
		for _, c := range constants {
			n, _ := c.(code.Int)
			found = b.Or(found, b.Is(item.raw, ir.Eq, int64(n)))
		}
		return found
	}
	array := b.Plus(b.object(container), b.TupleItems)
	if container.typ == listType {
		array = b.read(lengths, container.ref, cpython.ListItems)
	}
	found := b.Run(helpers.FindAmong, array, b.length(container), b.keyWord(item))
	b.require(b.Is(found, ir.Ne, helpers.Unsure))
	return found
}

// comparesByIdentity reports whether all that was seen under a role has had object's comparisons.
func (b *builder) comparesByIdentity(v *value, role int) bool {
	seen := b.site.Operand(role).Seen
	other := func(o *profile.Object) bool { return !b.is(o.Class.Compare, "object.compare") }
	return b.specializing && (v.typ == noneType || len(seen) > 0 && !slices.ContainsFunc(seen, other) && (v.typ == unknown || v.typ == otherType))
}

// equalByIdentity tests two objects for equality, requiring that neither defines it.
func (b *builder) equalByIdentity(x, y *value) *ir.Value {
	for _, v := range []*value{x, y} {
		b.require(b.Equal(b.read(structure, b.classOf(v), b.TypeCompare), b.Symbol("object.compare")))
	}
	return b.identical(x, y)
}
