package build

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/versions"
)

// An intrinsic is a built-in that is translated in line.
type intrinsic struct {
	least, most int // arguments
	// wanted says which argument types are worth establishing; it may be nil.
	wanted func(builtin) bool
	// translate returns the result, or nil, having done nothing, for arguments that it cannot handle.
	translate func(c *callSite, args []*value) *value
}

// intrinsic translates a call in line if it can, and else by otherwise.
func (c *callSite) intrinsic(in *intrinsic, otherwise func()) {
	n := len(c.args())
	if in == nil || c.keywords != nil || n < in.least || n > in.most {
		otherwise()
		return
	}
	var next func(i int)
	next = func(i int) {
		if in.wanted != nil && i < n && c.role(i) < argumentRole+watchedArguments {
			c.specialize(c.only(n-1-i, c.role(i), in.wanted), func(*profile.Object) { next(i + 1) })
		} else if in.translate == nil {
			otherwise()
		} else if result := in.translate(c, c.args()); result != nil {
			c.finish(result)
		} else {
			otherwise()
		}
	}
	if c.boundTo != unknown {
		next(1)
	} else {
		next(0)
	}
}

func isContainer(t builtin) bool { return t >= strType && t <= frozenSetType }
func isIndexable(t builtin) bool { return t.isSequence() || t.isInteger() }

func (c *callSite) typeIntrinsic(o *profile.Object) *intrinsic {
	switch is := func(symbol string) bool { return c.is(o.Address, symbol) }; {
	case is("PyRange_Type"):
		return &intrinsic{1, 3, builtin.isInteger, (*callSite).makeRange}
	case is("PyEnum_Type"):
		return &intrinsic{1, 2, isIndexable, (*callSite).makeEnumerate}
	case is("PyZip_Type"):
		return &intrinsic{2, watchedArguments, builtin.isSequence, (*callSite).makeZip}
	case is("PyReversed_Type"):
		return &intrinsic{1, 1, nil, (*callSite).reverseRange}
	case is("PyLong_Type"):
		return &intrinsic{1, 1, builtin.isLeaf, (*callSite).toInt}
	case is("PyUnicode_Type"):
		return &intrinsic{1, 1, builtin.isLeaf, (*callSite).toText}
	case is("PyList_Type"):
		return &intrinsic{0, 1, isListOrTuple, (*callSite).toList}
	case is("PyTuple_Type"):
		return &intrinsic{1, 1, isListOrTuple, (*callSite).toTuple}
	case is("PySet_Type"):
		return &intrinsic{0, 0, nil, (*callSite).emptySet}
	case is("PyFloat_Type"):
		return &intrinsic{1, 1, builtin.isNumber, (*callSite).toFloat}
	case is("PyComplex_Type"):
		return &intrinsic{2, 2, builtin.isNumber, (*callSite).makeComplex}
	case is("PyBool_Type"):
		return &intrinsic{1, 1, builtin.isLeaf, func(c *callSite, args []*value) *value { return c.newBool(c.truthOfValue(args[0])) }}
	case is("PyType_Type"):
		return &intrinsic{1, 1, nil, func(c *callSite, args []*value) *value { return c.typeOfValue(args[0]) }}
	case is("PySuper_Type"):
		return &intrinsic{0, 0, nil, (*callSite).makeSuper}
	}
	return nil
}

func (c *callSite) functionIntrinsic(def *profile.Definition, owner builtin) *intrinsic {
	switch {
	case def.Module == "builtins":
		return builtinIntrinsic(def.Name)
	case def.Module == "math":
		return mathIntrinsic(def.Name)
	case def.Module == "_operator":
		return operatorIntrinsic(def.Name)
	case def.Module == "_heapq" && def.Name == "heappush":
		return &intrinsic{2, 2, isListOrTuple, (*callSite).pushOnHeap}
	case def.Module == "_heapq" && def.Name == "heappop":
		return &intrinsic{1, 1, isListOrTuple, (*callSite).popFromHeap}
	case c.isBasicNew(def):
		return &intrinsic{1, 2, nil, basicNew(def.Self)}
	case owner == listType && def.Name == "append":
		return &intrinsic{2, 2, nil, (*callSite).appendItem}
	case owner == listType && def.Name == "pop":
		return &intrinsic{1, 1, nil, (*callSite).popItem}
	case owner == dictType && def.Name == "get":
		return &intrinsic{2, 3, isPlainKey, (*callSite).getItem}
	case owner == strType, owner == setType:
		// Knowing the arguments makes the call's effect smaller.
		return &intrinsic{1, 1 + watchedArguments, isPlainKey, nil}
	}
	return nil
}

// effectOfC returns the effect of calling a C function with the current arguments, and its result's type.
func (c *callSite) effectOfC(def *profile.Definition, owner builtin) (effect, builtin) {
	args := c.args()
	plain := !slices.ContainsFunc(args[min(1, len(args)):], func(v *value) bool { return !v.typ.isLeaf() })
	switch {
	case owner == strType && plain && def.Name != "encode" && def.Name != "__format__":
		return allocating, unknown
	case owner == setType && def.Name == "add":
		return keyEffect(args[1]), noneType
	case owner == dictType && (def.Name == "items" || def.Name == "keys" || def.Name == "values"), owner == listType && def.Name == "copy":
		return allocating, unknown
	case owner == intType && len(args) == 1:
		return allocating, unknown
	}
	return opaque, unknown
}

func builtinIntrinsic(name string) *intrinsic {
	switch name {
	case "len":
		return &intrinsic{1, 1, isContainer, func(c *callSite, args []*value) *value {
			if n := c.length(args[0]); n != nil {
				return c.newInt(n)
			}
			if seen := c.site.Operand(c.role(0)).Seen; len(seen) == 1 && isDeque(seen[0]) && args[0].form == object {
				c.requireClass(args[0], seen[0])
				return c.newInt(c.read(structure, args[0].ref, cpython.ObjectSize))
			}
			return nil
		}}
	case "abs":
		return &intrinsic{1, 1, builtin.isLeaf, (*callSite).abs}
	case "pow":
		return &intrinsic{3, 3, builtin.isInteger, (*callSite).modularPower}
	case "min":
		return &intrinsic{2, watchedArguments, builtin.isNumber, extreme(versions.Less)}
	case "max":
		return &intrinsic{2, watchedArguments, builtin.isNumber, extreme(versions.Greater)}
	case "round":
		return &intrinsic{1, 1, builtin.isNumber, (*callSite).round}
	case "divmod":
		return &intrinsic{2, 2, builtin.isInteger, (*callSite).divmod}
	case "ord":
		return &intrinsic{1, 1, builtin.isLeaf, (*callSite).ord}
	case "chr":
		return &intrinsic{1, 1, builtin.isInteger, (*callSite).chr}
	case "isinstance":
		return &intrinsic{2, 2, nil, (*callSite).isInstance}
	}
	return nil
}

func (c *callSite) ord(args []*value) *value {
	if args[0].typ != strType || c.traits(c.role(0))&region.NotASCII != 0 {
		return nil
	}
	c.require(c.Is(c.length(args[0]), ir.Eq, 1))
	return c.newInt(c.asciiAt(args[0], c.Const(0)))
}

func (c *callSite) chr(args []*value) *value {
	if !c.allOf(intType, args) {
		return nil
	}
	code := c.word(args[0], c.role(0))
	c.require(c.Is(code, ir.Below, region.CharacterCount))
	return c.character(code)
}

func (c *callSite) isInstance(args []*value) *value {
	// A tuple written in the call is never made.
	classes := args[1:]
	if args[1].form == tuple {
		classes = args[1].fields
	}
	for _, class := range classes {
		c.object(class)
	}
	typ := c.classOf(args[0])
	answer, end := c.Var(c.Const(0)), c.Label()
	for _, class := range classes {
		cell := c.Region(c.Runtime.Cell(helpers.InstanceCacheSize))
		answer.Set(helpers.CachedIsInstance(c.Emitter, typ, class.ref, cell))
		c.GotoIf(answer.Get(), end)
	}
	c.Bind(end)
	result := answer.End()
	c.require(c.Is(result, ir.NotLt, 0))
	return c.newBool(result)
}

// makeSuper gives super() its arguments, which it would read from the frame.
func (c *callSite) makeSuper([]*value) *value {
	cell := slices.Index(c.Code.LocalsPlusNames, "__class__")
	if cell < 0 || c.Code.ArgCount == 0 || c.Code.LocalsPlusKinds[0]&cellKinds != 0 || c.Code.LocalsPlusKinds[cell]&cellKinds == 0 {
		return nil
	}
	self := c.object(c.local(0))
	class := c.read(cells, c.local(cell).ref, cpython.CellValue)
	c.require(self)
	c.require(class)
	c.require(c.IsClass(class))
	return c.checked(c.helper(opaque, helpers.CallHolding, c.Symbol("PySuper_Type"), c.array(class, self), c.Const(2)))
}

func (c *callSite) appendItem(args []*value) *value {
	c.append(args[0], args[1])
	return c.none()
}

func (c *callSite) popItem(args []*value) *value {
	c.require(c.length(args[0]))
	return c.takeLast(args[0])
}

// takeLast pops a list that is the first argument, and is not empty.
func (c *callSite) takeLast(list *value) *value {
	last := c.Plus(c.length(list), -1)
	// CPython shrinks a list that falls below half of its room.
	shrinking := c.split(c.Compare(c.With(ir.OpSar, c.read(lengths, list.ref, cpython.ListAllocated), 1), ir.Le, last))
	item := c.owned(c.Read(ir.W64, c.itemAddress(list, last), c.epoch(items)))
	c.secure(items)
	c.Store(list.ref, cpython.ObjectSize, last)
	c.forget(lengths)
	c.finish(item)
	c.done()

	c.resume(shrinking)
	c.change(items | lengths)
	return c.checked(c.Run(helpers.PopShrinking, c.args()[0].ref))
}

func (c *callSite) getItem(args []*value) *value {
	if c.isFindable(args[1], c.role(1)) {
		address := c.find(args[0].ref, false, args[1])
		absent := c.split(address)
		c.finish(c.valueAt(address))
		c.done()
		c.resume(absent)
		return append(c.args(), c.none())[2]
	}
	e := keyEffect(args[1])
	dict, key, fallback := c.object(args[0]), c.object(args[1]), c.None()
	if len(args) > 2 {
		fallback = c.object(args[2])
	}
	return c.checked(c.helper(e, helpers.DictGet, dict, key, fallback))
}
