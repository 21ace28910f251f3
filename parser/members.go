package parser

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/wire"
)

// This file joins the derived tables to the model, for both reading and writing.

func kindOf(v code.Value) wire.Kind {
	switch v := v.(type) {
	case code.Str:
		return wire.Str
	case code.Bytes:
		return wire.Bytes
	case code.Tuple:
		return wire.Tuple
	case code.Singleton:
		return [...]wire.Kind{code.None: wire.None, code.Ellipsis: wire.Ellipsis, code.StopIteration: wire.StopIteration}[v]
	case code.Bool:
		if v {
			return wire.True
		}
		return wire.False
	case code.Int:
		return wire.Int
	case code.Long:
		return wire.Long
	case code.Float:
		return wire.Float
	case code.Complex:
		return wire.Complex
	case code.FrozenSet:
		return wire.FrozenSet
	case *code.List:
		return wire.List
	case *code.Set:
		return wire.Set
	case *code.Dict:
		return wire.Dict
	case *code.FrozenDict:
		return wire.FrozenDict
	case *code.Slice:
		return wire.Slice
	case *code.Code:
		return wire.Code
	}
	return wire.Null
}

func entriesOf(v code.Value) []code.Entry {
	if frozen, ok := v.(*code.FrozenDict); ok {
		return frozen.Entries
	}
	return v.(*code.Dict).Entries
}

func intMember(c *code.Code, m wire.Member) *int {
	switch m {
	case wire.ArgCount:
		return &c.ArgCount
	case wire.PosOnlyArgCount:
		return &c.PosOnlyArgCount
	case wire.KwOnlyArgCount:
		return &c.KwOnlyArgCount
	case wire.NLocals:
		return &c.NLocals
	case wire.StackSize:
		return &c.StackSize
	default:
		return &c.FirstLine
	}
}

func bytesMember(c *code.Code, m wire.Member) *[]byte {
	switch m {
	case wire.Bytecode:
		return &c.Bytecode
	case wire.LocalsPlusKinds:
		return &c.LocalsPlusKinds
	case wire.LineTable:
		return &c.LineTable
	default:
		return &c.ExceptionTable
	}
}

func namesMember(c *code.Code, m wire.Member) *[]string {
	switch m {
	case wire.Names:
		return &c.Names
	case wire.VarNames:
		return &c.VarNames
	case wire.CellVars:
		return &c.CellVars
	case wire.FreeVars:
		return &c.FreeVars
	default:
		return &c.LocalsPlusNames
	}
}

func textMember(c *code.Code, m wire.Member) *string {
	switch m {
	case wire.Filename:
		return &c.Filename
	case wire.Name:
		return &c.Name
	default:
		return &c.QualName
	}
}

func sliceMember(s *code.Slice, m wire.Member) *code.Value {
	switch m {
	case wire.Start:
		return &s.Start
	case wire.Stop:
		return &s.Stop
	default:
		return &s.Step
	}
}
