package asm

import (
	"fmt"
	"hash/crc32"

	"github.com/pycparse/pycparse/asm/internal/literal"
	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/code"
)

// A quirk is a field that the builder would not arrive at by itself, as in damaged
// or obfuscated code. It is sealed to what the builder makes of the bytecode and
// of that field, so an edit to either lets the builder's own value stand.
type quirk struct {
	code.Field
	seal uint32
}

// A member points at a field of a code object.
type member struct {
	name  string
	field any
}

func membersOf(c *code.Code) []member {
	return []member{
		{"argcount", &c.ArgCount}, {"posonlyargcount", &c.PosOnlyArgCount}, {"kwonlyargcount", &c.KwOnlyArgCount},
		{"nlocals", &c.NLocals}, {"stacksize", &c.StackSize}, {"firstlineno", &c.FirstLine}, {"flags", &c.Flags},
		{"qualname", &c.QualName}, {"consts", &c.Consts}, {"names", &c.Names}, {"varnames", &c.VarNames},
		{"localsplusnames", &c.LocalsPlusNames}, {"localspluskinds", &c.LocalsPlusKinds},
		{"code", &c.Bytecode}, {"linetable", &c.LineTable}, {"exceptiontable", &c.ExceptionTable},
	}
}

func (m member) get() code.Value {
	switch field := m.field.(type) {
	case *int:
		return code.Int(*field)
	case *code.Flags:
		return code.Int(*field)
	case *string:
		return code.Bytes(*field)
	case *[]byte:
		return code.Bytes(*field)
	case *[]string:
		names := make(code.Tuple, len(*field))
		for i, name := range *field {
			names[i] = code.Bytes(name)
		}
		return names
	}
	return code.Tuple(*m.field.(*[]code.Value))
}

// set reports whether v has the field's type.
func (m member) set(v code.Value) bool {
	number, isNumber := v.(code.Int)
	data, isBytes := v.(code.Bytes)
	items, isTuple := v.(code.Tuple)
	switch field := m.field.(type) {
	case *int:
		*field = int(number)
		return isNumber && number == code.Int(int32(number))
	case *code.Flags:
		*field = code.Flags(number)
		return isNumber
	case *string:
		*field = string(data)
		return isBytes
	case *[]byte:
		*field = []byte(data)
		return isBytes
	case *[]string:
		*field = make([]string, len(items))
		for i, item := range items {
			name, isBytes := item.(code.Bytes)
			(*field)[i], isTuple = string(name), isTuple && isBytes
		}
	case *[]code.Value:
		*field = items
	}
	return isTuple
}

func sealOf(c *code.Code, m member) uint32 {
	w := literal.Writer{Release: c.Release, ID: func(*code.Code) string { return "" }}
	w.Value(m.get())
	return crc32.Update(crc32.ChecksumIEEE(c.Bytecode), crc32.IEEETable, w.Text)
}

// quirksOf returns what turns built into original.
func quirksOf(built, original *code.Code) []quirk {
	if code.Equal(built, original) {
		return nil
	}
	var quirks []quirk
	wanted := membersOf(original)
	for i, m := range membersOf(built) {
		if want := wanted[i].get(); !code.Equal(m.get(), want) {
			quirks = append(quirks, quirk{code.Field{Name: m.name, Value: want}, sealOf(built, m)})
		}
	}
	return quirks
}

func applyQuirks(c *code.Code, quirks []quirk) error {
	seals, members := map[string]uint32{}, map[string]member{}
	for _, m := range membersOf(c) {
		members[m.name] = m
	}
	for _, q := range quirks {
		m, ok := members[q.Name]
		if !ok {
			return fmt.Errorf(".exact cannot set %s", syntax.Quote(q.Name))
		}
		if _, known := seals[q.Name]; !known {
			seals[q.Name] = sealOf(c, m)
		}
	}
	for _, q := range quirks {
		if seals[q.Name] == q.seal && !members[q.Name].set(q.Value) {
			return fmt.Errorf(".exact %s has a value of the wrong type", q.Name)
		}
	}
	return nil
}
