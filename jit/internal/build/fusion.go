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

// A generator that goes straight into a built-in such as sum is never made: its
// body is inlined, and each yield does a step of the built-in. What has been
// accumulated takes the generator's place on the caller's stack.

// A consumer is a built-in that a generator can be inlined into.
type consumer struct {
	// rest finishes the job after an exit.
	rest native.Routine
	// accepts reports whether a step takes items of a type without running code or raising. nil accepts all.
	accepts func(builtin) bool
	// uniform says that floats must not mix with other items.
	uniform bool
	start   func(b *builder, item builtin) *value
	// step returns what has been accumulated after an item, and perhaps a condition for stopping with the opposite of the usual result.
	step func(b *builder, accumulated, item *value) (next *value, stop *ir.Value)
	// finish returns the result, or nil if it has finished the call itself.
	finish func(c *callSite, accumulated *value) *value
}

// A fusion is a consumer at one call.
type fusion struct {
	*consumer
	site  *callSite
	types []builtin // of the items that were seen
}

// consumerOf returns the consumer that an observed callable is, or nil.
func (c *callSite) consumerOf(o *profile.Object) *consumer {
	name := ""
	switch def := &o.Definition; {
	case c.keywords != nil || c.count != 1 || c.peek(0).form != generator:
	case def.Module == "builtins" && !c.hasSelf:
		name = def.Name
	case def.Name == "join" && c.is(def.Owner, "PyUnicode_Type"):
		name = "sorted"
	case o.Self.Flags != 0 && o.Self.Flags&cpython.FlagHeapType == 0 && !c.hasSelf && c.builtinAt(o.Address) != otherType:
		name = o.Self.Name
	}
	switch name {
	case "list", "tuple", "sorted":
		return listConsumer(name == "list")
	case "set":
		return setConsumer()
	case "any":
		return searchConsumer(helpers.ConsumeUntilTrue, true)
	case "all":
		return searchConsumer(helpers.ConsumeUntilFalse, false)
	case "min":
		return bestConsumer(helpers.ConsumeLeast, versions.Less)
	case "max":
		return bestConsumer(helpers.ConsumeGreatest, versions.Greater)
	case "sum":
		return sumConsumer()
	}
	return nil
}

func listConsumer(isResult bool) *consumer {
	return &consumer{
		rest: helpers.ConsumeIntoList,
		start: func(b *builder, _ builtin) *value {
			return b.checkedOf(listType, b.api(allocating, "PyList_New", b.Const(0)))
		},
		step: func(b *builder, list, item *value) (*value, *ir.Value) {
			b.append(list, item)
			return list, nil
		},
		finish: func(c *callSite, list *value) *value {
			if isResult {
				return list
			}
			c.generic()
			return nil
		},
	}
}

func setConsumer() *consumer {
	return &consumer{
		rest: helpers.ConsumeIntoSet, accepts: builtin.isLeaf,
		start: func(b *builder, _ builtin) *value {
			return b.checkedOf(setType, b.api(allocating, "PySet_New", b.Null()))
		},
		step: func(b *builder, set, item *value) (*value, *ir.Value) {
			b.checkedInt(b.api(pure, "PySet_Add", set.ref, b.object(item)))
			return set, nil
		},
		finish: func(c *callSite, set *value) *value {
			c.forget(structure)
			return set
		},
	}
}

func searchConsumer(rest native.Routine, decisive bool) *consumer {
	return &consumer{
		rest: rest, accepts: func(t builtin) bool { return t <= frozenSetType },
		start: func(b *builder, _ builtin) *value { return b.none() },
		step: func(b *builder, nothing, item *value) (*value, *ir.Value) {
			return nothing, b.Equal(b.truthOfValue(item), b.truthOf(decisive))
		},
		finish: func(c *callSite, _ *value) *value { return c.newBool(c.truthOf(!decisive)) },
	}
}

// running returns the accumulator of a consumer of numbers.
func (b *builder) running(soFar *value, started bool, lost *ir.Value) *value {
	parts := [...]*value{helpers.SoFar: soFar, helpers.Started: b.newBool(b.truthOf(started)), helpers.Compensation: b.newFloat(lost)}
	return b.tupleOf(parts[:])
}

func startRunning(b *builder, item builtin) *value {
	if item == floatType {
		return b.running(b.newFloat(b.FloatConst(0)), false, b.FloatConst(0))
	}
	return b.running(b.newInt(b.Const(0)), false, b.FloatConst(0))
}

func bestConsumer(rest native.Routine, beats versions.Operator) *consumer {
	return &consumer{
		rest: rest, accepts: func(t builtin) bool { return t == intType || t == floatType }, uniform: true, start: startRunning,
		step: func(b *builder, accumulated, item *value) (*value, *ir.Value) {
			best, first := accumulated.fields[helpers.SoFar], b.Not(accumulated.fields[helpers.Started].raw)
			if item.typ == intType {
				b.word(item, leftRole)
			}
			return b.running(b.pick(b.Or(first, b.compareNumbers(beats, item, best, leftRole)), item, best), true, b.FloatConst(0)), nil
		},
		finish: func(c *callSite, accumulated *value) *value {
			empty := c.split(accumulated.fields[helpers.Started].raw)
			c.finish(accumulated.fields[helpers.SoFar])
			c.done()
			c.resume(empty)
			c.replace(1, c.tupleOf(nil))
			c.leave(c.exitBefore(Inlining))
			return nil
		},
	}
}

func sumConsumer() *consumer {
	return &consumer{
		rest: helpers.ConsumeSum, accepts: builtin.isNumber, uniform: true, start: startRunning,
		step: func(b *builder, accumulated, item *value) (*value, *ir.Value) {
			total, lost := accumulated.fields[helpers.SoFar].raw, accumulated.fields[helpers.Compensation].raw
			if item.typ != floatType {
				return b.running(b.newInt(b.Checked(ir.OpAddChecked, ir.Word, b.exitUnfused(), total, b.word(item, leftRole))), true, lost), nil
			}
			total, lost = helpers.AddCompensated(b.Emitter, total, lost, b.float(item))
			return b.running(b.newFloat(total), true, lost), nil
		},
		finish: func(c *callSite, accumulated *value) *value {
			total := accumulated.fields[helpers.SoFar]
			if total.typ == intType {
				return total
			}
			// The sum of nothing is the int 0.
			started := accumulated.fields[helpers.Started].raw
			if !c.site.Boxed {
				c.replace(1, c.tupleOf(nil))
				c.Guard(started, c.exitBefore(Unboxing))
			} else {
				empty := c.split(c.Not(started))
				c.finish(c.newInt(c.Const(0)))
				c.done()
				c.resume(empty)
			}
			return c.newFloat(helpers.CompensatedTotal(c.Emitter, total.raw, accumulated.fields[helpers.Compensation].raw))
		},
	}
}

// isFusible reports whether a generator can be dropped at any yield with no effect but releasing its variables.
func (p *Program) isFusible() bool {
	const stopIterationHandler = 2 // instructions
	handling := 0
	for i := range p.instrs {
		if in := &p.instrs[i]; in.handling {
			handling++
		} else if in.Meaning == versions.Send {
			return false
		}
	}
	const unusual = code.FlagVarArgs | code.FlagVarKeywords | code.FlagIterableCoroutine
	return p.Code.Flags&(code.FlagGenerator|unusual) == code.FlagGenerator && handling <= stopIterationHandler &&
		p.Code.KwOnlyArgCount == 0 && p.Code.ArgCount < maxFields
}

// itemTypes returns the types that a generator has been seen to yield, or nil if a consumer cannot take them.
func (b *builder) itemTypes(p *Program, k *consumer) []builtin {
	types := []builtin{}
	for i := range p.instrs {
		if in := &p.instrs[i]; in.Meaning == versions.Yield && k.accepts != nil {
			operand := p.Site(in.offset).Operand(leftRole)
			for _, o := range operand.Seen {
				t := b.typeOf(o)
				if !k.accepts(t) || operand.Overflowed || o.Traits&region.Huge != 0 {
					return nil
				}
				if !slices.Contains(types, t) {
					types = append(types, t)
				}
			}
		}
	}
	if k.accepts != nil && (len(types) == 0 || k.uniform && len(types) > 1 && slices.Contains(types, floatType)) {
		return nil
	}
	return types
}

// fuse inlines the virtual generator that is a consumer's argument, and reports whether it did.
func (c *callSite) fuse(k *consumer) bool {
	p := c.peek(0).shape.program
	f := &fusion{k, c, c.itemTypes(p, k)}
	if f.types == nil || c.peek(0).holders > 1 || !c.worthInlining(p) {
		return false
	}
	accumulated := k.start(c.builder, append(f.types, unknown)[0])
	source := c.peek(0)
	callee := frame{function: hold(source.fields[0]), locals: make([]*value, p.locals)}
	for i := range callee.locals {
		if callee.locals[i] = c.null(); i+1 < len(source.fields) {
			callee.locals[i] = source.fields[i+1]
		}
		hold(callee.locals[i])
	}
	c.replace(1, accumulated)
	c.frames = append(c.frames, callee)
	a := newActivation(p)
	a.fusion = f
	c.inline(a, native.Sequel(c.Runtime.Position(k.rest)))
	return true
}

// exitUnfused is for a step that the consumer must do itself.
func (b *builder) exitUnfused() *ir.Exit { return b.exitAt(b.index, native.Resume, b.blameInlining()) }

// feed translates a yield of an inlined generator.
func (b *builder) feed() {
	b.failures = nil
	if b.fusion.accepts == nil {
		b.step()
		return
	}
	for _, t := range b.fusion.types {
		switch is := b.hasType(b.operand(0), t); {
		case is.IsConst(1):
			b.step()
			return
		case !is.IsConst(0):
			others := b.split(is)
			if b.operand(0).typ = t; t == strType {
				b.Guard(b.IsReady(b.peek(0).ref), b.exitUnfused())
			}
			b.step()
			b.done()
			b.resume(others)
		}
	}
	b.leave(b.exitUnfused())
}

func (b *builder) step() {
	f, stack := b.fusion, b.frames[b.level-1].stack
	old := stack[len(stack)-1]
	next, stop := f.step(b, old, b.operand(0))
	stack[len(stack)-1] = hold(next)
	b.release(old)
	if b.replace(1, b.none()); stop == nil {
		return
	}
	goOn := b.split(stop)
	b.returnToCaller(func() { f.site.finish(b.newBool(b.Not(f.finish(f.site, nil).raw))) })
	b.resume(goOn)
}

// end is what the caller does when an inlined generator has ended.
func (f *fusion) end() {
	if result := f.finish(f.site, f.site.peek(0)); result != nil {
		f.site.finish(result)
	}
}
