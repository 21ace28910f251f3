package build

import (
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/versions"
)

// compareTuples compares two tuples of numbers and strings without running other code.
func (b *builder) compareTuples(op versions.Operator, x, y *value) *ir.Value {
	var order *ir.Value
	if count := max(len(x.fields), len(y.fields)); count == 0 || x.form == y.form && len(x.fields) != len(y.fields) {
		order = helpers.Order(b.Emitter, b.object(x), b.object(y))
	} else {
		order = b.orderOfParts(x, y, count)
	}
	b.require(b.Is(order, ir.Ne, helpers.Unsure))
	return b.compareNumbers(op, b.newInt(order), b.newInt(b.Const(helpers.Level)), leftRole)
}

// orderOfParts is helpers.Order where a tuple is virtual, and both are required to have so many items.
func (b *builder) orderOfParts(x, y *value, count int) *ir.Value {
	b.require(b.Equal(b.length(x), b.length(y)))
	areWords := func(left, right *value) bool {
		return left.typ == intType && right.typ == intType && left.raw != nil && right.raw != nil
	}
	pairs := make([][2]*value, count)
	for i := range pairs {
		left, right := b.item(x, b.Const(int64(i))), b.item(y, b.Const(int64(i)))
		if pairs[i] = [2]*value{left, right}; !areWords(left, right) {
			b.object(left)
			b.object(right)
		}
	}
	order, end := b.Var(b.Const(helpers.Level)), b.Label()
	for _, p := range pairs {
		b.GotoIf(b.Is(order.Get(), ir.Ne, helpers.Level), end)
		if areWords(p[0], p[1]) {
			order.Set(helpers.OrderOf(b.Emitter, p[0].raw, p[1].raw))
		} else {
			order.Set(helpers.OrderOfItems(b.Emitter, p[0].ref, p[1].ref))
		}
	}
	b.Bind(end)
	return order.End()
}

func (c *callSite) pushOnHeap(args []*value) *value {
	heap := args[0]
	if heap.typ != listType {
		return nil
	}
	place := c.Run(helpers.PlaceForPush, heap.ref, c.object(args[1]))
	c.require(c.Is(place, ir.Ne, helpers.Unsure))
	c.append(heap, args[1])
	c.Run(helpers.Raise, heap.ref, place)
	return c.none()
}

func (c *callSite) popFromHeap(args []*value) *value {
	heap := args[0]
	if heap.typ != listType {
		return nil
	}
	c.require(c.length(heap))
	place := c.Run(helpers.PlaceForPop, heap.ref)
	c.require(c.Is(place, ir.Ne, helpers.Unsure))
	c.forget(items)
	c.Run(helpers.Sink, heap.ref, place)
	return c.takeLast(heap)
}
