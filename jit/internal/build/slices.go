package build

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/profile"
)

// boundsRole is the role of a slice's start; its stop and step follow.
const boundsRole = itemRole + 1

// withBounds calls then with the top n values, a slice's bounds, unboxed where they are ints.
func (b *builder) withBounds(n int, then func()) {
	b.known(n, boundsRole, func(t builtin) bool { return t == intType || t == noneType }, func() {
		for i, v := range b.operands(n) {
			if v.typ == intType && b.unboxable(v, boundsRole+i) {
				b.word(v, boundsRole+i)
			}
		}
		then()
	})
}

func (b *builder) buildSlice() {
	n := b.in.operand()
	b.withBounds(n, func() {
		slice := aggregate(sliceOf, sliceType, append(slices.Clone(b.operands(n)), b.none())[:3]...)
		if b.replace(n, slice); !b.specializing {
			b.object(slice)
		}
	})
}

func arePlain(bounds []*value) bool {
	return !slices.ContainsFunc(bounds, func(v *value) bool { return v.typ != noneType && (v.typ != intType || v.raw == nil) })
}

// clip returns a bound plus shift as a position in a sequence, from zero to its length.
func (b *builder) clip(bound *value, shift int64, length, absent *ir.Value) *ir.Value {
	if bound.typ == noneType {
		return absent
	}
	n := b.Add(bound.raw, b.And(length, b.With(ir.OpSar, bound.raw, 63)))
	return b.Select(b.Is(n, ir.Lt, 0), b.Const(0), b.Select(b.Compare(n, ir.Lt, length), b.Plus(n, shift), length))
}

// slice returns a slice of a built-in sequence, or nil.
func (b *builder) slice(sequence *value, bounds []*value) *value {
	function := map[builtin]string{strType: "PyUnicode_Substring", listType: "PyList_GetSlice", tupleType: "PyTuple_GetSlice"}[sequence.typ]
	if function == "" || !arePlain(bounds) {
		return nil
	}
	ref := b.object(sequence)
	length, zero := b.length(sequence), b.Const(0)
	switch {
	case len(bounds) == 2 || bounds[2].typ == noneType:
		return b.checkedOf(sequence.typ, b.api(allocating, function, ref, b.clip(bounds[0], 0, length, zero), b.clip(bounds[1], 0, length, length)))
	case bounds[2].raw.IsConst(-1) && sequence.typ == listType:
		start, stop := b.clip(bounds[1], 1, length, zero), b.clip(bounds[0], 1, length, length)
		return b.checkedOf(listType, b.helper(allocating, helpers.ReversedSlice, ref, start, stop))
	}
	return nil
}

func (b *builder) loadSlice() {
	b.specialize(b.only(2, containerRole, builtin.isSequence), func(*profile.Object) {
		b.withBounds(2, func() {
			v := b.slice(b.operand(2), b.operands(2))
			if v == nil {
				v = b.checked(b.helper(opaque, helpers.GetSlice, b.objects(3)...))
			}
			b.replace(3, v)
		})
	})
}

func (b *builder) storeSlice() {
	b.specialize(b.only(2, containerRole, builtin.isSequence), func(*profile.Object) {
		b.withBounds(2, func() { b.assignSlice(4, func() (*value, []*value) { return b.operand(2), b.operands(2) }) })
	})
}

// assignSlice translates an assignment of the deepest of so many operands to a slice without a step.
func (b *builder) assignSlice(operands int, target func() (sequence *value, bounds []*value)) {
	b.specialize(b.only(operands-1, itemRole, func(t builtin) bool { return t == listType }), func(*profile.Object) {
		if sequence, bounds := target(); sequence.typ == listType && b.peek(operands-1).typ == listType && arePlain(bounds) {
			source, length := b.peek(operands-1), b.length(sequence)
			start := b.clip(bounds[0], 0, length, b.Const(0))
			fits := b.And(b.Equal(b.Sub(b.clip(bounds[1], 0, length, length), start), b.length(source)), b.Compare(source.ref, ir.Ne, sequence.ref))
			b.change(items)
			resizing := b.split(b.Choose(fits, func() *ir.Value { return b.Run(helpers.CopyItems, sequence.ref, start, source.ref) }, b.Null))
			b.pop(operands)
			b.done()
			b.resume(resizing)
		}
		sequence, bounds := target()
		b.checkedInt(b.helper(opaque, helpers.SetSlice, b.object(sequence), b.object(bounds[0]), b.object(bounds[1]), b.object(b.peek(operands-1))))
		b.pop(operands)
	})
}
