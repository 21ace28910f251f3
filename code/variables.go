package code

import (
	"math/bits"

	"github.com/pycparse/pycparse/versions"
)

// Resumable reports whether the flags are those of a generator or coroutine.
func (f Flags) Resumable() bool { return f&(FlagGenerator|FlagCoroutine|FlagAsyncGenerator) != 0 }

// ParameterCount returns how many of the first local variables are parameters,
// *args and **kwargs included.
func (c *Code) ParameterCount() int {
	return c.ArgCount + c.KwOnlyArgCount + bits.OnesCount32(uint32(c.Flags&(FlagVarArgs|FlagVarKeywords)))
}

// Variable returns the name of the variable that an operand of kind
// [versions.ArgLocal] or [versions.ArgFree] stands for, and whether there is one.
func (c *Code) Variable(kind versions.ArgKind, index int) (name string, ok bool) {
	names := c.VarNames
	switch {
	case c.Release.Has(versions.LocalsPlus):
		names = c.LocalsPlusNames
	case kind == versions.ArgFree && index < len(c.CellVars):
		names = c.CellVars
	case kind == versions.ArgFree:
		names, index = c.FreeVars, index-len(c.CellVars)
	}
	if index < 0 || index >= len(names) {
		return "", false
	}
	return names[index], true
}
