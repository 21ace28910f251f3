package build

import (
	"math/bits"
	"slices"
)

// functionAttributes returns the field that each flag of MAKE_FUNCTION sets, lowest first.
func (b *builder) functionAttributes() []int64 {
	return []int64{b.FunctionDefaults, b.FunctionKeywordDefaults, b.FunctionAnnotations, b.FunctionClosure}
}

// The fields of a virtual function.
const (
	closureCode = iota
	closureGlobals
	closureBuiltins
	closureCells
)

func (b *builder) makeFunction() {
	function := aggregate(closure, functionType, b.operand(0), b.borrowed(b.globals(), structure), b.borrowed(b.builtins(), structure))
	if b.replace(1, function); b.Profiling {
		b.object(function)
	}
	for bit, field := range slices.Backward(b.functionAttributes()) {
		if b.in.HasArg && b.in.arg>>bit&1 != 0 {
			b.setFunctionField(field)
		}
	}
}

func (b *builder) setFunctionAttribute() {
	fields := b.functionAttributes()
	if bit := bits.TrailingZeros32(b.in.arg); bit < len(fields) {
		b.setFunctionField(fields[bit])
	} else {
		b.interpret()
	}
}

// setFunctionField moves the value below the top of the stack into a field of the new function above it.
func (b *builder) setFunctionField(field int64) {
	function := b.operand(0)
	if function.form == closure && field == b.FunctionClosure {
		function.fields = append(function.fields, hold(b.operand(1)))
	} else {
		b.object(b.operand(1))
		b.Store(b.object(function), field, b.give(b.operand(1)))
	}
	b.replace(2, function)
}
