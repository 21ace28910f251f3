package parser

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/wire"
)

// Code objects may share their tuples and bytes in a file, but each gets its own
// in the model. The copies may take this many bytes for each in the file, and
// this many more.
const copyFactor, copyAllowance = 8, 16 << 20

// itemSize is the size of a string or a Value, to the copy budget.
const itemSize = 16

func (l *lowerer) code(fields []wire.Field) *code.Code {
	c := l.arena.codes.one()
	*c = code.Code{Release: l.release}
	l.codeCount++
	for i := range fields {
		field := &fields[i]
		if field.Size == 0 {
			l.objectField(c, field)
			continue
		}
		switch n := wire.Signed(l.tree.Next(&l.at)); field.Member {
		case wire.Flags:
			c.Flags = code.Flags(n) & (1<<(8*field.Size) - 1)
		case wire.Extra:
			c.Extra = append(c.Extra, code.Field{Name: field.Name, Value: code.Int(n)})
		default:
			*intMember(c, field.Member) = int(n)
		}
	}
	return c
}

func (l *lowerer) objectField(c *code.Code, field *wire.Field) {
	offset := l.at.Offset
	lexeme := &l.lexemes[l.tree.Data[offset]]
	shared := lexeme.Target || lexeme.Shape == wire.Fixed
	v := l.value()
	if field.Member == wire.Extra {
		c.Extra = append(c.Extra, code.Field{Name: field.Name, Value: v})
		return
	}
	kind := lexeme.Kind
	if kind == wire.Ref || kind == wire.StringRef {
		kind = kindOf(v)
	}
	if kind != field.Kind && kind != field.Also {
		l.failf(offset, "co_%s cannot be of type %s", field.Name, v.Type())
	}
	switch field.Member {
	case wire.Filename, wire.Name, wire.QualName:
		*textMember(c, field.Member) = code.TextOf(v)
	case wire.Bytecode, wire.LocalsPlusKinds, wire.LineTable, wire.ExceptionTable:
		if table := asBytes(code.TextOf(v)); len(table) > 0 {
			*bytesMember(c, field.Member) = unshare(l, &l.arena.bytes, table, shared, 1, offset)
		}
	case wire.Consts:
		if items := code.ItemsOf(v); len(items) > 0 {
			c.Consts = unshare(l, &l.arena.values, items, shared, itemSize, offset)
		}
	default:
		if items := code.ItemsOf(v); len(items) > 0 {
			*namesMember(c, field.Member) = l.names(items, field, offset)
		}
	}
}

// unshare returns items that a code object can call its own.
func unshare[T any](l *lowerer, s *slab[T], items []T, shared bool, size, offset int) []T {
	if !shared {
		return items
	}
	l.spend(size*len(items), offset)
	return s.clone(items)
}

func (l *lowerer) spend(size, offset int) {
	if l.copyBudget -= size; l.copyBudget < 0 {
		l.failf(offset, "code objects share more than the limit of %d times the file's size plus %d MiB", copyFactor, copyAllowance>>20)
	}
}

func (l *lowerer) names(items []code.Value, field *wire.Field, offset int) []string {
	l.spend(itemSize*len(items), offset)
	names := l.arena.strings.take(len(items))
	for i, item := range items {
		if name, ok := item.(code.Str); ok && field.Item == wire.Str {
			names[i] = string(name)
		} else if name, ok := item.(code.Bytes); ok && field.Item == wire.Bytes {
			names[i] = string(name)
		} else {
			l.failf(offset, "item %d of co_%s is not a string", i, field.Name)
		}
	}
	return names
}
