package opt

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/opt/eval"
	"github.com/pycparse/pycparse/versions"
)

// A constant is a value that is known before the program runs.
type constant struct {
	value code.Value
	// index is the place in the unit's pool of this very object, or notPooled
	// for one that was computed or belongs to another unit.
	index int
}

const notPooled = -1

// commonConstants gives the values among the choices of LOAD_COMMON_CONSTANT.
func commonConstants() ([5]string, [5]code.Value) {
	return [...]string{"None", "True", "False", "''", "-1"},
		[...]code.Value{code.None, code.Bool(true), code.Bool(false), code.Str(""), code.Int(-1)}
}

// loaded returns the value that n pushes, or nil unless it just loads a constant.
func (u *unit) loaded(n *flow.Node) code.Value {
	switch n.Op.Meaning {
	case versions.LoadConst:
		return u.ConstOf(n)
	case versions.LoadSmallInt:
		return code.Int(n.Operand())
	case versions.LoadCommonConstant:
		names, values := commonConstants()
		if i := slices.Index(names[:], n.Op.Choices[n.Operand()]); i >= 0 {
			return values[i]
		}
	}
	return nil
}

// isUnique reports whether the interpreter has only one object with the value v.
func isUnique(v code.Value) bool {
	n, isInt := v.(code.Int)
	return eval.IsSingleton(v) || isInt && -5 <= n && n <= 256
}

// mayAdd reports whether v may be put in a pool, to stand for an equal object.
func (m *module) mayAdd(v code.Value) bool {
	if m.comparesIdentity && !isUnique(v) {
		return false
	}
	switch v.(type) {
	case code.Bool, code.Int, code.Float:
		return eval.Copyable(v)
	}
	return v == code.None || m.level > frameExact && eval.Copyable(v)
}

func (u *unit) canLoad(c *constant) bool {
	return c != nil && (c.index != notPooled || u.module.mayAdd(c.value))
}

// load returns the shortest instruction that pushes a constant that [unit.canLoad].
func (u *unit) load(c *constant) flow.Node {
	if c.index != notPooled {
		return u.instruction(versions.LoadConst, c.index)
	}
	if n, ok := c.value.(code.Int); ok && 0 <= n && n <= 255 && u.release.Find(versions.LoadSmallInt) != nil {
		return u.instruction(versions.LoadSmallInt, int(n))
	}
	if op := u.release.Find(versions.LoadCommonConstant); op != nil && isUnique(c.value) {
		names, values := commonConstants()
		if i := slices.Index(values[:], c.value); i >= 0 && slices.Contains(op.Choices, names[i]) {
			return u.instruction(versions.LoadCommonConstant, slices.Index(op.Choices, names[i]))
		}
	}
	return u.instruction(versions.LoadConst, u.Const(c.value))
}

// comparesIdentity reports whether the unit may tell two equal numbers, strings or
// tuples apart. Testing for None, a bool or a builtin type cannot.
func (u *unit) comparesIdentity() bool {
	for _, name := range u.Code.Names {
		switch name {
		case "id", "intern", "getrefcount", "is_", "is_not", "assertIs", "assertIsNot":
			return true
		}
	}
	for _, b := range u.Blocks {
		for i := range b.Nodes {
			if op := b.Nodes[i].Operator(); op != versions.Is && op != versions.IsNot {
				continue
			}
			if i == 0 {
				return true
			}
			right := &b.Nodes[i-1]
			if !eval.IsSingleton(u.loaded(right)) && (!loadsGlobal(right) || !isBuiltinType(u.NameOf(right))) {
				return true
			}
		}
	}
	return false
}
