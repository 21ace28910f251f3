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

// The roles under which an operator's operands are observed.
const (
	leftRole = iota
	rightRole
	resultRole
	secondNameRole // the left operand again, with a second method
)

// operatorNames are an operator's C function, without "PyNumber_", and its method, without underscores.
type operatorNames struct{ function, method string }

var operators = [...]operatorNames{
	versions.Add: {"Add", "add"}, versions.And: {"And", "and"}, versions.FloorDivide: {"FloorDivide", "floordiv"},
	versions.LeftShift: {"Lshift", "lshift"}, versions.MatrixMultiply: {"MatrixMultiply", "matmul"},
	versions.Multiply: {"Multiply", "mul"}, versions.Remainder: {"Remainder", "mod"}, versions.Or: {"Or", "or"},
	versions.Power: {"Power", "pow"}, versions.RightShift: {"Rshift", "rshift"}, versions.Subtract: {"Subtract", "sub"},
	versions.TrueDivide: {"TrueDivide", "truediv"}, versions.Xor: {"Xor", "xor"},
	versions.Less: {method: "lt"}, versions.LessEqual: {method: "le"}, versions.Equal: {method: "eq"},
	versions.NotEqual: {method: "ne"}, versions.Greater: {method: "gt"}, versions.GreaterEqual: {method: "ge"},
	versions.Positive: {"Positive", ""}, versions.Negative: {"Negative", "neg"}, versions.Invert: {"Invert", ""},
}

func (b *builder) dunder(name string) int64 { return b.Addresses.Of(`"__` + name + `__"`) }

func (in *instr) operator() versions.Operator { return in.Operator(in.arg) }

// leafEffect is the effect of an operator on the top n values.
func (b *builder) leafEffect(n int) effect {
	if slices.ContainsFunc(b.operands(n), func(v *value) bool { return !v.typ.isLeaf() }) {
		return opaque
	}
	return pure
}

// withOperands specializes a binary operator: on a method written in Python, or else on its operands' types.
func (b *builder) withOperands(method int64, sequel native.Sequel, wanted func(builtin) bool, builtins func()) {
	useful := func(o *profile.Object) bool { return wanted(b.typeOf(o)) || b.programOf(o.Attribute) != nil }
	b.specialize(query{depth: 1, role: leftRole, name: method, useful: useful}, func(left *profile.Object) {
		if left == nil || b.programOf(left.Attribute) == nil {
			b.known(1, rightRole, wanted, builtins)
			return
		}
		// The right operand's reflected method would come first if its class derived from the left's.
		settled := func(o *profile.Object) bool { return o.Class.Address == left.Class.Address || b.typeOf(o) != otherType }
		b.specialize(query{depth: 0, role: rightRole, useful: settled}, func(right *profile.Object) {
			if right == nil && (b.peek(0).typ == unknown || b.peek(0).typ == otherType) ||
				!b.callMethod(left.Attribute, b.operands(2), 0, sequel) {
				builtins()
			}
		})
	})
}

// declined ends the path on which an operator's method has returned NotImplemented, which is on top of the operands.
func (b *builder) declined(sequel native.Sequel) {
	b.pop(1)
	args := slices.Insert(b.objects(2), 0, b.Region(b.wholeOperator(b.in.operator())))
	b.replace(2, b.checked(b.helper(opaque, native.Declined, args...)))
	if sequel == native.ReplaceOperandsWithTruth {
		b.replace(1, b.newBool(b.truthOfValue(b.operand(0))))
	}
	b.done()
}

// wholeOperator returns the position of a routine that applies an operator to any two objects.
func (b *builder) wholeOperator(op versions.Operator) int64 {
	return b.Runtime.Named("operator."+op.String(), func(e *native.Emitter) {
		x, y := e.Param(0), e.Param(1)
		if op >= versions.Less && op <= versions.GreaterEqual {
			e.Return(e.API("PyObject_RichCompare", x, y, e.Const(int64(op-versions.Less))))
		} else {
			e.Return(e.API(numberFunction(op), x, y, e.None()))
		}
	})
}

func numberFunction(op versions.Operator) string {
	if op.IsInPlace() {
		return "PyNumber_InPlace" + operators[op.Plain()].function
	}
	return "PyNumber_" + operators[op].function
}

func (b *builder) binary() {
	op := b.in.operator()
	if op == versions.Subscript {
		b.subscript()
		return
	}
	// An augmented assignment uses the plain method only if there is no other.
	method := operators[op.Plain()].method
	if op.IsInPlace() {
		seen := b.watch(secondNameRole, b.operand(1), b.dunder("i"+method)).Seen
		if slices.ContainsFunc(seen, func(o *profile.Object) bool { return b.typeOf(o) == otherType && o.Attribute != nil }) {
			b.genericBinary(op)
			return
		}
	}
	wanted := func(t builtin) bool { return t.isLeaf() && t != noneType || isListOrTuple(t) }
	b.withOperands(b.dunder(method), native.ReplaceOperands, wanted, func() {
		x, y := b.operand(1), b.operand(0)
		if result := b.arithmetic(op.Plain(), x, y); result != nil {
			b.replace(2, result)
		} else if !b.appendInPlace(op, x, y) {
			b.genericBinary(op)
		}
	})
}

func (b *builder) genericBinary(op versions.Operator) {
	x, y, args := b.operand(1), b.operand(0), b.objects(2)
	if op.Plain() == versions.Power {
		args = append(args, b.None())
	}
	e := b.leafEffect(2)
	joins := x.typ.isSequence() && (op.Plain() == versions.Add && y.typ == x.typ || op.Plain() == versions.Multiply && y.typ == intType)
	if joins && isListOrTuple(x.typ) && (!op.IsInPlace() || x.typ == tupleType) {
		e = allocating
	}
	if op.Plain() == versions.Power || op.Plain() == versions.Remainder && !x.typ.isNumber() || x.typ == boolType {
		e = max(e, quiet) // these can take long, or warn
	}
	result := b.checked(b.api(e, numberFunction(op), args...))
	switch {
	case x.typ == intType && y.typ == intType && op.Plain() != versions.Power && op.Plain() != versions.TrueDivide:
		result.typ = intType
	case joins:
		result.typ = x.typ
	}
	result.huge = x.huge || y.huge || b.isHuge(leftRole) || b.isHuge(rightRole) || b.isHuge(resultRole) || !b.site.Trusted()
	b.replace(2, result)
	b.watch(resultRole, result, 0)
}

func (b *builder) isHuge(role int) bool { return b.traits(role)&region.Huge != 0 }

// appendInPlace does s += t, stored back in s, without copying s if nothing else holds it.
func (b *builder) appendInPlace(op versions.Operator, x, y *value) bool {
	next := &b.instrs[b.index+1]
	if !b.specializing || op.Plain() != versions.Add || x.typ != strType || y.typ != strType || next.Meaning != versions.StoreFast {
		return false
	}
	if local := b.local(next.operand()); local.form != object || local != x && x.home != next.operand()+1 {
		return false
	}
	old := b.exchange(next.operand(), b.null())
	old.maybeNull, old.typ = false, strType
	b.replace(2, old, y)
	b.release(old)
	for _, v := range b.dropped {
		b.Decref(v.ref)
	}
	b.dropped = nil
	left, right := b.array(b.give(old)), y.ref
	b.replace(2, y)
	b.api(pure, "PyUnicode_Append", left, right)
	b.replace(1, b.checkedOf(strType, b.Load(left, 0)))
	return true
}

func (b *builder) unary() {
	op := b.in.operator()
	if op == versions.Not {
		b.truth(func(t *ir.Value) { b.replace(1, b.newBool(b.Not(t))) })
		return
	}
	b.known(1, leftRole, builtin.isNumber, func() {
		if result := b.unaryArithmetic(op, b.operand(0)); result != nil {
			b.replace(1, result)
		} else {
			b.apply(opaque, "PyNumber_"+operators[op].function, 1)
		}
	})
}

func (b *builder) intrinsic() {
	switch name := b.in.Choices[b.in.operand()]; {
	case b.in.operator() != versions.NoOperator:
		b.unary()
	case name == "INTRINSIC_LIST_TO_TUPLE":
		b.listToTuple()
	case name == "INTRINSIC_ASYNC_GEN_WRAP" && b.Addresses.Of("_PyIntrinsics_UnaryFunctions") != 0:
		const entrySize = 16
		function := b.Load(b.Symbol("_PyIntrinsics_UnaryFunctions"), entrySize*int64(b.in.operand()))
		b.replace(1, b.checked(b.call(allocating, function, b.Thread(), b.objects(1)[0])))
	default:
		b.interpret()
	}
}

func (b *builder) toBool() {
	if b.operand(0).typ != boolType {
		b.truth(func(t *ir.Value) { b.replace(1, b.newBool(t)) })
	}
}

// truth calls then with the truth of the top value, as 0 or 1, for each kind of object that it is.
func (b *builder) truth(then func(t *ir.Value)) {
	v := b.operand(0)
	if v.typ == boolType {
		then(b.integer(v, false))
		return
	}
	sized := b.watch(secondNameRole, v, b.dunder("len")).Seen
	// byLength reports whether an object has no __bool__, and a __len__ of which something holds.
	byLength := func(o *profile.Object, holds func(sized *profile.Object) bool) bool {
		return o.Attribute == nil && o.Self.Address == 0 && slices.ContainsFunc(sized, func(s *profile.Object) bool {
			return s.Class.Version == o.Class.Version && holds(s)
		})
	}
	hasNone := func(s *profile.Object) bool { return s.Attribute == nil }
	useful := func(o *profile.Object) bool {
		return b.typeOf(o) <= frozenSetType || byLength(o, hasNone) || byLength(o, b.hasPlainLength)
	}
	b.specialize(query{role: leftRole, name: b.dunder("bool"), useful: useful}, func(o *profile.Object) {
		switch v := b.operand(0); {
		case o == nil || v.typ <= frozenSetType:
			then(b.truthOfValue(v))
		case byLength(o, hasNone):
			then(b.Const(1))
		default:
			then(b.Is(b.read(structure, b.object(v), cpython.ObjectSize), ir.Ne, 0))
		}
	})
}

func isDeque(o *profile.Object) bool {
	return o.Class.Name == "collections.deque" && o.Class.Flags&cpython.FlagImmutable != 0 && o.Class.Version != 0
}

// hasPlainLength reports whether the __len__ observed with an object only reads its size.
func (b *builder) hasPlainLength(o *profile.Object) bool {
	return isDeque(o) || b.inherits(o, listType) || b.inherits(o, tupleType) || b.inherits(o, dictType)
}

// truthOfValue tests a value by what is known of its type.
func (b *builder) truthOfValue(v *value) *ir.Value {
	switch {
	case v.typ == noneType:
		return b.Const(0)
	case v.typ == boolType:
		return b.integer(v, false)
	case v.typ == intType && v.raw != nil:
		return b.Is(v.raw, ir.Ne, 0)
	case v.form == unsigned:
		return b.truthOfValue(v.fields[0])
	case v.typ == intType:
		return b.Is(b.DigitCount(b.object(v)), ir.Ne, 0)
	case v.typ == complexType:
		z := b.partsOf(v, 0)
		return b.Or(b.truthOfValue(b.newFloat(z.re)), b.truthOfValue(b.newFloat(z.im)))
	case v.typ == floatType:
		return b.Compare(b.float(v), ir.Ne, b.FloatConst(0))
	}
	if n := b.length(v); n != nil {
		return b.Is(n, ir.Ne, 0)
	}
	return b.checkedInt(b.api(opaque, "PyObject_IsTrue", b.object(v)))
}

// length returns the length of a built-in container, or nil.
func (b *builder) length(v *value) *ir.Value {
	if items, ok := v.constant.(code.Tuple); ok {
		return b.Const(int64(len(items)))
	}
	switch v.typ {
	case tupleType, strType, bytesType:
		if v.form == tuple {
			return b.Const(int64(len(v.fields)))
		}
		return b.fixed(v.ref, cpython.ObjectSize)
	case listType, byteArrayType:
		return b.read(lengths, v.ref, cpython.ObjectSize)
	case dictType:
		return b.read(structure, v.ref, b.DictUsed)
	case setType, frozenSetType:
		return b.read(structure, v.ref, b.SetUsed)
	}
	return nil
}

func (b *builder) getLen() {
	n := b.api(opaque, "PyObject_Size", b.objects(1)...)
	b.check(b.Is(n, ir.NotLt, 0))
	b.push(b.newInt(n))
}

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
