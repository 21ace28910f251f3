package build

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/versions"
)

// character returns the string for an ASCII code.
func (b *builder) character(code *ir.Value) *value {
	v := b.singleton(strType, b.Read(ir.W64, ir.Item(b.Region(region.Characters), 0, code), ir.Immutable))
	v.character = true
	return v
}

// asciiAt returns the code at an index of a string, requiring that it is ASCII.
func (b *builder) asciiAt(s *value, index *ir.Value) *ir.Value {
	b.require(b.IsPlainASCII(s.ref))
	return b.Read(ir.U8, ir.Address{Base: s.ref, Index: index, Scale: 1, Offset: b.StrData}, ir.Immutable)
}

func (b *builder) equalStrings(x, y *value) *ir.Value {
	if x.constant != nil {
		x, y = y, x
	}
	if x.character && y.character {
		return b.Equal(x.ref, y.ref)
	}
	if s, _ := y.constant.(code.Str); len(s) == 1 {
		first := b.Read(ir.U8, ir.At(x.ref, b.StrData), ir.Immutable)
		single := b.And(b.Is(b.length(x), ir.Eq, 1), b.IsPlainASCII(x.ref))
		return b.And(single, b.Is(first, ir.Eq, int64(s[0])))
	}
	return helpers.EqualStrings(b.Emitter, x.ref, y.ref)
}

func (b *builder) buildString() {
	n := b.in.operand()
	parts := b.array(b.objects(n)...)
	b.replace(n, b.checkedOf(strType, b.api(pure, "_PyUnicode_JoinArray", b.Symbol(`""`), parts, b.Const(int64(n)))))
}

// format translates the steps of a replacement field, which older versions do in one instruction.
func (b *builder) format() {
	const conversionBits, hasSpec = 3, 4
	conversion, spec, formats := 0, b.in.Meaning == versions.FormatWithSpec, true
	switch b.in.Meaning {
	case versions.ConvertValue:
		conversion, formats = int(b.in.arg), false
	case versions.FormatValue:
		conversion, spec = int(b.in.arg&conversionBits), b.in.arg&hasSpec != 0
	}
	depth := 0
	if spec {
		depth = 1
	}
	b.specialize(b.only(depth, leftRole, builtin.isLeaf), func(*profile.Object) {
		v, e := b.operand(depth), opaque
		if !spec && conversion <= 1 {
			if text := b.text(v, leftRole); text != nil {
				b.replace(1, text)
				return
			}
		}
		if v.typ.isLeaf() && v.typ != bytesType {
			e = quiet
		}
		args := append(b.objects(depth+1), b.Null())[:2]
		if conversion != 0 {
			convert := b.Symbol([...]string{1: "PyObject_Str", 2: "PyObject_Repr", 3: "PyObject_ASCII"}[conversion])
			if formats {
				b.replace(depth+1, b.checked(b.helper(e, helpers.ConvertAndFormat, args[0], args[1], convert)))
			} else {
				b.replace(1, b.checked(b.call(e, convert, args[0])))
			}
			return
		}
		b.replace(depth+1, b.checked(b.api(e, "PyObject_Format", args...)))
	})
}
