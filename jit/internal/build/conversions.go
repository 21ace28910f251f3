package build

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

func (c *callSite) toInt(args []*value) *value {
	switch x := args[0]; x.typ {
	case intType:
		return x
	case boolType:
		return c.newInt(c.integer(x, false))
	case floatType:
		return c.newInt(c.truncate(c.float(x)))
	case strType:
		n := c.Run(helpers.ParseDecimal, x.ref)
		c.require(c.Is(n, ir.Ne, helpers.Unparsed))
		return c.newInt(n)
	}
	return nil
}

func (c *callSite) toFloat(args []*value) *value {
	text, _ := args[0].constant.(code.Str)
	sign := map[string]int{"inf": 1, "+inf": 1, "infinity": 1, "-inf": -1, "-infinity": -1}[strings.ToLower(string(text))]
	switch {
	case args[0].typ == floatType:
		return args[0]
	case sign != 0 && utf8.RuneCountInString(string(text)) == len(text):
		return c.newFloat(c.FloatConst(math.Inf(sign)))
	case !c.allUnboxable(args):
		return nil
	}
	return c.newFloat(c.real(args[0], c.role(0)))
}

// round goes to the nearest int, or the even one, as the machine does when a sum has no room for a fraction.
func (c *callSite) round(args []*value) *value {
	const reach = 1 << 51
	if args[0].typ != floatType {
		return c.index(args)
	}
	x, shift := c.float(args[0]), c.FloatConst(3*reach)
	c.require(c.Compare(c.magnitude(x), ir.Lt, c.FloatConst(reach)))
	return c.newInt(c.truncate(c.Sub(c.Add(x, shift), shift)))
}

func (c *callSite) index(args []*value) *value {
	if args[0].typ != intType {
		return nil
	}
	return args[0]
}

// text returns str of a string, or of an int that was seen under a role; or nil.
func (b *builder) text(v *value, role int) *value {
	switch {
	case v.typ == strType:
		return v
	case v.typ == intType && b.unboxable(v, role):
		return b.checkedOf(strType, b.helper(pure, helpers.Decimal, b.word(v, role)))
	}
	return nil
}

func (c *callSite) toText(args []*value) *value { return c.text(args[0], c.role(0)) }

func isListOrTuple(t builtin) bool { return t == listType || t == tupleType }

func (c *callSite) toList(args []*value) *value {
	switch {
	case len(args) == 0:
		return c.checkedOf(listType, c.api(allocating, "PyList_New", c.Const(0)))
	case isListOrTuple(args[0].typ):
		return c.checkedOf(listType, c.api(allocating, "PySequence_List", c.object(args[0])))
	}
	return nil
}

func (c *callSite) toTuple(args []*value) *value {
	switch args[0].typ {
	case tupleType:
		return args[0]
	case listType:
		return c.checkedOf(tupleType, c.api(allocating, "PyList_AsTuple", args[0].ref))
	}
	return nil
}

func (c *callSite) emptySet([]*value) *value {
	return c.checkedOf(setType, c.api(allocating, "PySet_New", c.Null()))
}
