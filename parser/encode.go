package parser

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"sync"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/wire"
	"github.com/pycparse/pycparse/versions"
)

// An encoder lays out objects as the derived tables say. Which tag an object gets,
// and whether it is written or referred to, is up to its speller.
type encoder struct {
	out      []byte
	release  *versions.Release
	lexicon  *wire.Lexicon
	protocol int
	speller  speller
	arena    *arena // for the objects that stand for a code object's fields
	depth    int
	within   *code.Code // the innermost code object, for errors
}

type speller interface {
	// spell writes v, in full through [encoder.object] or as a reference.
	spell(v code.Value, kind wire.Kind)
	// prefers reports whether the next object had best be of a kind, given the choice.
	prefers(kind wire.Kind) bool
	// null returns the byte that ends a dict.
	null() byte
}

// A refusal is the panic that ends an encoding.
type refusal struct{ err error }

func newEncoder(out []byte, d *Data) *encoder {
	return &encoder{out: out, release: d.Release, lexicon: lexiconOf(d.Release), protocol: d.Protocol}
}

var idleArenas = sync.Pool{New: func() any { return new(arena) }}

func (e *encoder) run(s speller, v code.Value) (err error) {
	e.arena = idleArenas.Get().(*arena)
	e.arena.recycle()
	defer idleArenas.Put(e.arena)
	defer func() {
		if fault := recover(); fault != nil {
			r, ok := fault.(refusal)
			if !ok {
				panic(fault)
			}
			err = r.err
		}
	}()
	e.speller = s
	e.value(v)
	return nil
}

func (e *encoder) failf(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if e.within != nil {
		message = fmt.Sprintf("code object %q: %s", e.within.Name, message)
	}
	panic(refusal{errors.New(message)})
}

func (e *encoder) value(v code.Value) {
	if e.depth++; e.depth > e.lexicon.MaxDepth {
		e.failf("values nest deeper than Python's limit of %d, or form a cycle that protocol %d cannot express", e.lexicon.MaxDepth, e.protocol)
	}
	if len(e.out) > wire.MaxSize {
		e.failf("the data would be larger than the limit of %d bytes", wire.MaxSize)
	}
	kind := kindOf(v)
	if isNil(v, kind) {
		e.failf("cannot marshal a nil value; Python's None is code.None")
	}
	if kind == wire.Long && !e.release.Has(versions.LongType) {
		v = code.NewInt(v.(code.Long).Int)
		kind = kindOf(v)
	}
	e.speller.spell(v, kind)
	e.depth--
}

func isNil(v code.Value, kind wire.Kind) bool {
	switch kind {
	case wire.Null:
		return true
	case wire.Long:
		return v.(code.Long).Int == nil
	case wire.List, wire.Set, wire.Dict, wire.FrozenDict, wire.Slice, wire.Code:
		return reflect.ValueOf(v).IsNil()
	}
	return false
}

// fits reports whether writing v with a tag would read back as v.
func (e *encoder) fits(tag *wire.Tag, v code.Value, kind wire.Kind) bool {
	switch {
	case tag.MinProtocol > e.protocol:
		return false
	case tag.Kind != kind:
		return tag.Kind == wire.Long && kind == wire.Int && !e.release.Has(versions.LongType)
	case kind == wire.Int:
		return fitsSigned(int64(v.(code.Int)), tag.Size)
	case kind == wire.Bytes:
		return fitsCount(len(code.TextOf(v)), tag.Size)
	case kind == wire.Str:
		text := code.TextOf(v)
		return fitsCount(len(text), tag.Size) && (isASCII(text) || !tag.ASCII && code.Str(text).Valid())
	case tag.Shape == wire.Counted:
		return fitsCount(len(code.ItemsOf(v)), tag.Size)
	}
	return true
}

// object writes v in full, after a byte that is a tag that fits it, maybe flagged.
func (e *encoder) object(first byte, v code.Value) {
	tag := e.lexicon.Lexemes[first].Tag
	e.out = append(e.out, first)
	switch tag.Kind {
	case wire.Str, wire.Bytes:
		text := code.TextOf(v)
		e.out = append(appendInt(e.out, int64(len(text)), tag.Size), text...)
	case wire.Int:
		e.out = appendInt(e.out, int64(v.(code.Int)), tag.Size)
	case wire.Long:
		if n, ok := v.(code.Int); ok {
			v = code.Long{Int: big.NewInt(int64(n))}
		}
		e.out = appendLong(e.out, v.(code.Long).Int)
	case wire.Float:
		e.out = appendFloat(e.out, tag, float64(v.(code.Float)))
	case wire.Complex:
		e.out = appendFloat(appendFloat(e.out, tag, real(v.(code.Complex))), tag, imag(v.(code.Complex)))
	case wire.Tuple, wire.List, wire.Set, wire.FrozenSet:
		items := code.ItemsOf(v)
		e.out = appendInt(e.out, int64(len(items)), tag.Size)
		for _, item := range items {
			e.value(item)
		}
	case wire.Dict, wire.FrozenDict:
		for _, entry := range entriesOf(v) {
			e.value(entry.Key)
			e.value(entry.Value)
		}
		e.out = append(e.out, e.speller.null())
	case wire.Slice:
		for _, field := range tag.Fields {
			e.value(*sliceMember(v.(*code.Slice), field.Member))
		}
	case wire.Code:
		e.code(v.(*code.Code), tag.Fields)
	}
}

func (e *encoder) code(c *code.Code, fields []wire.Field) {
	outer := e.within
	e.within = c
	if c.Release != nil && c.Release.Magic != e.release.Magic {
		e.failf("its bytecode is for %v, not for %v", c.Release, e.release)
	}
	var written uint32
	for i := range fields {
		field := &fields[i]
		if written |= 1 << field.Member; field.Size == 0 {
			e.value(e.objectField(c, field))
		} else {
			e.out = appendInt(e.out, e.intField(c, field), field.Size)
		}
	}
	if lost := essential(c) &^ written; lost != 0 {
		e.failf("it sets a field that %v lacks; its code objects have %v", e.release, e.release.CodeFields())
	}
	e.within = outer
}

// essential returns the members, as a bit set, that are in use and whose loss would change what the code does.
func essential(c *code.Code) (members uint32) {
	for member, size := range [...]int{
		wire.PosOnlyArgCount: c.PosOnlyArgCount, wire.KwOnlyArgCount: c.KwOnlyArgCount,
		wire.VarNames: len(c.VarNames), wire.CellVars: len(c.CellVars), wire.FreeVars: len(c.FreeVars),
		wire.LocalsPlusNames: len(c.LocalsPlusNames), wire.ExceptionTable: len(c.ExceptionTable),
	} {
		if size != 0 {
			members |= 1 << member
		}
	}
	return members
}

func (e *encoder) intField(c *code.Code, field *wire.Field) (n int64) {
	switch field.Member {
	case wire.Flags:
		n = int64(c.Flags)
	case wire.Extra:
		value, ok := extra(c, field, code.Int(0)).(code.Int)
		if n = int64(value); !ok {
			e.failf("co_%s must be a code.Int", field.Name)
		}
	default:
		n = int64(*intMember(c, field.Member))
	}
	if !fitsSigned(n, field.Size) && (field.Member != wire.Flags || n>>(8*field.Size) != 0) {
		e.failf("co_%s is %d, which does not fit in %d bytes", field.Name, n, field.Size)
	}
	return n
}

func extra(c *code.Code, field *wire.Field, absent code.Value) code.Value {
	if i := slices.IndexFunc(c.Extra, func(f code.Field) bool { return f.Name == field.Name }); i >= 0 {
		return c.Extra[i].Value
	}
	return absent
}

// objectField returns a field as the object that Python has for it.
func (e *encoder) objectField(c *code.Code, field *wire.Field) code.Value {
	kind := field.Kind
	if field.Also != 0 && e.speller.prefers(field.Also) {
		kind = field.Also
	}
	switch field.Member {
	case wire.Extra:
		return extra(c, field, code.None)
	case wire.Filename, wire.Name, wire.QualName:
		text := *textMember(c, field.Member)
		if text == "" && field.Also == wire.None && !e.speller.prefers(field.Kind) {
			return code.None
		}
		return e.text(field.Kind, text)
	case wire.Bytecode, wire.LocalsPlusKinds, wire.LineTable, wire.ExceptionTable:
		return e.text(kind, asString(*bytesMember(c, field.Member)))
	case wire.Consts:
		return e.sequence(kind, c.Consts)
	}
	names := *namesMember(c, field.Member)
	items := e.arena.values.take(len(names))
	for i, name := range names {
		items[i] = e.text(field.Item, name)
	}
	return e.sequence(kind, items)
}

func (e *encoder) text(kind wire.Kind, s string) code.Value {
	if kind == wire.Str {
		return e.arena.text(code.Str(""), s)
	}
	return e.arena.text(code.Bytes(""), s)
}

func (e *encoder) sequence(kind wire.Kind, items []code.Value) code.Value {
	if kind == wire.List {
		return &code.List{Items: items}
	}
	return e.arena.sequence(code.Tuple(nil), items)
}
