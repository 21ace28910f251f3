package build

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/versions"
)

const cellKinds = code.KindCell | code.KindFree

func (b *builder) popTop() {
	pops, _ := b.in.Stack(b.in.arg)
	for range pops {
		b.pop(1)
	}
}

func (b *builder) copyItem() { b.push(b.peek(b.in.operand() - 1)) }

func (b *builder) swap() {
	s := b.operands(b.in.operand())
	s[0], s[len(s)-1] = s[len(s)-1], s[0]
}

func (b *builder) constant(index int) *value {
	if index >= len(b.Consts) {
		return b.constantAt(b.consts[index], 0)
	}
	return b.constantAt(b.consts[index], b.Consts[index])
}

func (b *builder) loadCommon(name string) {
	symbols := map[string]string{"tuple": "PyTuple_Type", "list": "PyList_Type", "set": "PySet_Type", "all": "<all>", "any": "<any>"}
	switch name {
	case "AssertionError", "NotImplementedError":
		b.push(b.eternal(otherType, b.Exception(name)))
	case "None":
		b.push(b.none())
	case "True", "False":
		b.push(b.newBool(b.truthOf(name == "True")))
	case "-1":
		b.push(b.newInt(b.Const(-1)))
	case "''":
		b.push(b.constantAt(code.Str(""), b.Addresses.Of(`""`)))
	default:
		if symbols[name] == "" {
			b.interpret()
			return
		}
		b.push(b.eternal(otherType, b.Symbol(symbols[name])))
	}
}

// local returns a variable's value, which may be NULL.
func (b *builder) local(i int) *value {
	if v := b.top().locals[i]; v != nil {
		return v
	}
	return &value{ref: b.Referent(b.resident(i)), lenders: variables, home: i + 1, maybeNull: true}
}

// bound returns a variable's value, or nil if the path has ended because it has none.
func (b *builder) bound(i int, checked bool) *value {
	v := b.local(i)
	if v.form == null {
		b.interpret()
		return nil
	}
	if checked {
		b.orInterpret(b.isBound(v))
	}
	v.maybeNull = false
	return v
}

func (b *builder) loadFast(i int) {
	v := b.bound(i, b.in.Meaning == versions.LoadFastCheck || !b.Code.Release.Has(versions.UncheckedLocals))
	if v == nil {
		return
	}
	if b.Profiling {
		b.own(v)
	}
	b.push(v)
}

// exchange binds a variable to a value, and returns the old one, which is still held.
func (b *builder) exchange(i int, v *value) *value {
	if b.staysResident(i) {
		b.object(v)
		old := b.takeResident(i)
		b.Write(ir.W64, b.slot(b.frame, i), b.contents(v))
		return old
	}
	if b.level == 0 {
		b.evict(i)
	}
	locals := b.top().locals
	old := locals[i]
	locals[i] = hold(v)
	return old
}

func (b *builder) storeFast(i int) {
	old := b.exchange(i, b.peek(0))
	b.pop(1)
	b.release(old)
}

func (b *builder) pairOfLocals() {
	first, second := b.in.operand()>>4, b.in.operand()&15
	if b.in.Meaning == versions.LoadFastLoadFast && b.local(second).form == null {
		b.interpret()
		return
	}
	switch b.in.Meaning {
	case versions.LoadFastLoadFast:
		if b.loadFast(first); b.state != nil {
			b.loadFast(second)
		}
	case versions.StoreFastLoadFast:
		b.storeFast(first)
		b.loadFast(second)
	default:
		b.storeFast(first)
		b.storeFast(second)
	}
}

func (b *builder) loadFastAndClear() {
	old := b.exchange(b.in.operand(), b.null())
	b.push(old)
	b.release(old)
}

func (b *builder) deleteFast() {
	if b.bound(b.in.operand(), true) != nil {
		b.release(b.exchange(b.in.operand(), b.null()))
	}
}

// cellOperand returns the address of the cell in the instruction's variable.
func (b *builder) cellOperand() *ir.Value { return b.local(b.in.operand()).ref }

func (b *builder) loadDeref() {
	v := b.borrowed(b.read(cells, b.cellOperand(), cpython.CellValue), cells)
	b.orInterpret(v.ref)
	b.push(v)
}

func (b *builder) storeDeref() {
	v := b.peek(0)
	if v.isAggregate() {
		b.object(v)
	}
	at := ir.At(b.cellOperand(), cpython.CellValue)
	b.putOrSet(cells, at, v, 1, func() {})
}

// putOrSet is put for a place that may be empty, in which case first runs.
func (b *builder) putOrSet(kind memory, at ir.Address, v *value, operands int, first func()) {
	old := b.Read(ir.W64, at, b.epoch(kind))
	if v.form == number && !v.maybeNull && !b.Profiling {
		empty := b.split(old)
		b.put(kind, at, old, v, operands)
		b.done()
		b.resume(empty)
		v, old = b.peek(operands-1), b.Null()
	}
	b.expectFree(v)
	ref := b.give(v)
	b.pop(operands)
	b.change(kind)
	b.Write(ir.W64, at, ref)
	if b.If(b.Not(old), first); !old.IsConst(0) {
		b.discard(old, true)
	}
}

func (b *builder) makeCell() {
	i := b.in.operand()
	initial := b.local(i)
	b.push(initial)
	cell := b.checkedOf(otherType, b.api(allocating, "PyCell_New", b.object(initial)))
	b.replace(1, cell)
	b.storeFast(i)
}

func (b *builder) copyFreeVars() {
	n, function := b.in.operand(), b.top().function
	for i := range n {
		switch {
		case function == nil:
			b.push(b.freeVariable(b.Referent(b.fixed(b.frame, b.FrameFunction)), i))
		case function.form == closure:
			b.push(b.item(function.fields[closureCells], b.Const(int64(i))))
		default:
			b.push(b.freeVariable(function.ref, i))
		}
		b.storeFast(b.locals - n + i)
	}
}

// freeVariable returns a cell of a function, which never changes its closure.
func (b *builder) freeVariable(function *ir.Value, i int) *value {
	cell := b.eternal(otherType, b.fixed(b.fixed(function, b.FunctionClosure), b.TupleItems+8*int64(i)))
	if b.level > 0 { // a function made here may hold it for longer than the inlined one lives
		cell.lenders = structure
	}
	return cell
}
