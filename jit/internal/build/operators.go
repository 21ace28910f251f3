package build

import (
	"slices"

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
