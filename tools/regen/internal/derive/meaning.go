package derive

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/internal/wire"
)

// The w_ functions tell how a thing is laid out. What it is in the model goes by
// its name, and is said here.

type meaning struct {
	name string
	kind wire.Kind
}

// meanings is also the order of preference among the tags of a kind.
var meanings = []meaning{
	{"TYPE_NULL", wire.Null},
	{"TYPE_NONE", wire.None},
	{"TYPE_FALSE", wire.False},
	{"TYPE_TRUE", wire.True},
	{"TYPE_STOPITER", wire.StopIteration},
	{"TYPE_ELLIPSIS", wire.Ellipsis},
	{"TYPE_REF", wire.Ref},
	{"TYPE_STRINGREF", wire.StringRef},
	{"TYPE_INT", wire.Int},
	{"TYPE_INT64", wire.Int},
	{"TYPE_LONG", wire.Long},
	{"TYPE_BINARY_FLOAT", wire.Float},
	{"TYPE_FLOAT", wire.Float},
	{"TYPE_BINARY_COMPLEX", wire.Complex},
	{"TYPE_COMPLEX", wire.Complex},
	{"TYPE_SHORT_ASCII_INTERNED", wire.Str},
	{"TYPE_SHORT_ASCII", wire.Str},
	{"TYPE_ASCII_INTERNED", wire.Str},
	{"TYPE_ASCII", wire.Str},
	{"TYPE_INTERNED", wire.Bytes}, // or Str: see Tag.Unicode
	{"TYPE_UNICODE", wire.Str},
	{"TYPE_STRING", wire.Bytes},
	{"TYPE_SMALL_TUPLE", wire.Tuple},
	{"TYPE_TUPLE", wire.Tuple},
	{"TYPE_LIST", wire.List},
	{"TYPE_SET", wire.Set},
	{"TYPE_FROZENSET", wire.FrozenSet},
	{"TYPE_DICT", wire.Dict},
	{"TYPE_FROZENDICT", wire.FrozenDict},
	{"TYPE_SLICE", wire.Slice},
	{"TYPE_CODE", wire.Code},
}

func meaningIndex(name string) int {
	return slices.IndexFunc(meanings, func(m meaning) bool { return m.name == name })
}

// shapes lists the payloads that the parser can take for each kind. The first
// group of a pattern is the tag's size.
var shapes = []struct {
	payload string
	shape   wire.Shape
	kinds   []wire.Kind
}{
	{``, wire.Fixed, []wire.Kind{wire.Null, wire.None, wire.False, wire.True, wire.StopIteration, wire.Ellipsis}},
	{`int([1248])`, wire.Fixed, []wire.Kind{wire.Int}},
	{`int(4)`, wire.Fixed, []wire.Kind{wire.Ref, wire.StringRef}},
	{`bytes(8)`, wire.Fixed, []wire.Kind{wire.Float}},
	{`bytes(8) bytes8`, wire.Fixed, []wire.Kind{wire.Complex}},
	{`int([124]) bytes`, wire.Sized, []wire.Kind{wire.Float, wire.Bytes, wire.Str}},
	{`int(1) bytes int1 bytes`, wire.SizedPair, []wire.Kind{wire.Complex}},
	{`int(4) \(int2\)\*`, wire.Digits, []wire.Kind{wire.Long}},
	{`int([124]) \(object\)\*`, wire.Counted, []wire.Kind{wire.Tuple, wire.List, wire.Set, wire.FrozenSet}},
	{`\(object object\)\* null`, wire.Pairs, []wire.Kind{wire.Dict, wire.FrozenDict}},
	{`(?:\w+=(?:int[124]|object) ?)+`, wire.Record, []wire.Kind{wire.Code, wire.Slice}},
}

// compile gives a tag its meaning in the given series.
func (t Tag) compile(series string) (wire.Tag, error) {
	if meaningIndex(t.Name) < 0 {
		return wire.Tag{}, fmt.Errorf("%s has no meaning", t.Name)
	}
	tag := wire.Tag{
		Name: t.Name, Byte: t.Byte, Kind: meanings[meaningIndex(t.Name)].kind,
		MinProtocol: t.Protocols[0], MaxProtocol: t.Protocols[1], ReadOnly: t.ReadOnly, Flaggable: t.Flaggable,
		Interned: strings.HasSuffix(t.Name, "_INTERNED"), ASCII: strings.Contains(t.Name, "_ASCII"),
	}
	if t.Unicode && tag.Kind == wire.Bytes {
		tag.Kind = wire.Str
	}
	for _, s := range shapes {
		if !slices.Contains(s.kinds, tag.Kind) {
			continue
		}
		match := regexp.MustCompile("^" + s.payload + "()$").FindStringSubmatch(t.Payload)
		if match == nil {
			continue
		}
		tag.Shape = s.shape
		tag.Size, _ = strconv.Atoi(match[1])
		var err error
		if s.shape == wire.Record {
			tag.Fields, err = compileFields(t.Payload, tag.Kind, series)
		} else if s.shape == wire.Fixed && tag.Kind == wire.Complex {
			tag.Size *= 2
		}
		return tag, err
	}
	return tag, fmt.Errorf("cannot read a %s that is followed by %q", t.Name, t.Payload)
}

// members gives each field that the model knows its place and its type. Str stands
// for the release's native string.
var members = map[string]wire.Field{
	"argcount":        {Member: wire.ArgCount, Kind: wire.Int},
	"posonlyargcount": {Member: wire.PosOnlyArgCount, Kind: wire.Int},
	"kwonlyargcount":  {Member: wire.KwOnlyArgCount, Kind: wire.Int},
	"nlocals":         {Member: wire.NLocals, Kind: wire.Int},
	"stacksize":       {Member: wire.StackSize, Kind: wire.Int},
	"flags":           {Member: wire.Flags, Kind: wire.Int},
	"firstlineno":     {Member: wire.FirstLine, Kind: wire.Int},
	"code":            {Member: wire.Bytecode, Kind: wire.Bytes},
	"localspluskinds": {Member: wire.LocalsPlusKinds, Kind: wire.Bytes},
	"lnotab":          {Member: wire.LineTable, Kind: wire.Bytes},
	"linetable":       {Member: wire.LineTable, Kind: wire.Bytes},
	"exceptiontable":  {Member: wire.ExceptionTable, Kind: wire.Bytes},
	"consts":          {Member: wire.Consts, Kind: wire.Tuple},
	"names":           {Member: wire.Names, Kind: wire.Tuple, Item: wire.Str},
	"varnames":        {Member: wire.VarNames, Kind: wire.Tuple, Item: wire.Str},
	"cellvars":        {Member: wire.CellVars, Kind: wire.Tuple, Item: wire.Str},
	"freevars":        {Member: wire.FreeVars, Kind: wire.Tuple, Item: wire.Str},
	"localsplusnames": {Member: wire.LocalsPlusNames, Kind: wire.Tuple, Item: wire.Str},
	"filename":        {Member: wire.Filename, Kind: wire.Str},
	"name":            {Member: wire.Name, Kind: wire.Str},
	"qualname":        {Member: wire.QualName, Kind: wire.Str},
}

var sliceMembers = map[string]wire.Field{"start": {Member: wire.Start}, "stop": {Member: wire.Stop}, "step": {Member: wire.Step}}

func compileFields(payload string, kind wire.Kind, series string) ([]wire.Field, error) {
	known := members
	if kind == wire.Slice {
		known = sliceMembers
	}
	var fields []wire.Field
	for text := range strings.FieldsSeq(payload) {
		name, layout, _ := strings.Cut(text, "=")
		field, isKnown := known[name]
		field.Name = name
		field.Size, _ = strconv.Atoi(strings.TrimPrefix(layout, "int"))
		if isKnown && (field.Size > 0) != (field.Kind == wire.Int) || !isKnown && kind == wire.Slice {
			return nil, fmt.Errorf("cannot read %s as %s", name, layout)
		}
		if slices.ContainsFunc(fields, func(f wire.Field) bool { return f.Name == name }) {
			return nil, fmt.Errorf("%s is written twice", name)
		}
		fields = append(fields, typesIn(series, field))
	}
	if kind == wire.Slice && len(fields) != len(sliceMembers) {
		return nil, fmt.Errorf("cannot read a slice of %q", payload)
	}
	return fields, nil
}

// typesIn adjusts a field to what the series' code constructor accepts, which is
// in compile.c or codeobject.c and not in marshal.c.
func typesIn(series string, field wire.Field) wire.Field {
	if CompareSeries(series, "3.0") < 0 {
		native := map[wire.Kind]wire.Kind{wire.Str: wire.Bytes}
		field.Kind, field.Item = cmp.Or(native[field.Kind], field.Kind), native[field.Item]
	}
	if CompareSeries(series, "1.3") < 0 {
		switch {
		case field.Member == wire.Name:
			field.Also = wire.None // a lambda's
		case field.Kind == wire.Tuple:
			field.Kind, field.Also = wire.List, wire.Tuple
		}
	}
	return field
}
