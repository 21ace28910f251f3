package derive

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/tools/regen/internal/csource"
)

const tagPrefix = "TYPE_"

// A write is one thing that a path puts in the stream.
type write struct {
	op        op
	size      int          // of an opInt
	value     csource.Expr // the tag, integer or object; for opBytes, the length
	body      []write      // of an opLoop
	flaggable bool
	writer    string
	line      int
}

type op int

const (
	opTag op = iota
	opInt
	opBytes
	opObject
	opLoop
)

// joinInteger recognizes a function such as w_long: it writes the pieces of its
// argument, lowest first, and nothing else.
func joinInteger(writes []write, arg csource.Expr, line int) []write {
	size := 0
	for _, w := range writes {
		piece := w.value
		if masked := piece.Split("&"); len(masked) == 2 && masked[1].String() == "0xff" {
			piece = masked[0].Bare()
		}
		shift := "0"
		if shifted := piece.Split(">>"); len(shifted) == 2 && size > 0 {
			piece, shift = shifted[0], shifted[1].String()
		}
		if w.op != opInt || shift != strconv.Itoa(8*size) || piece.Bare().String() != arg.Bare().String() {
			return writes
		}
		size += w.size
	}
	if len(writes) < 2 {
		return writes
	}
	return []write{{op: opInt, size: size, value: arg.Bare(), line: line}}
}

// describe spells writes as in [Tag.Payload], without names.
func describe(writes []write) string {
	var parts []string
	for i, w := range writes {
		part := w.describe()
		// w_PyLong writes its digits in two loops.
		if w.op != opLoop || i == 0 || part != parts[len(parts)-1] {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " ")
}

func (w write) describe() string {
	switch w.op {
	case opInt:
		return fmt.Sprint("int", w.size)
	case opBytes:
		if n, err := strconv.Atoi(w.value.String()); err == nil {
			return fmt.Sprint("bytes", n)
		}
		return "bytes"
	case opObject:
		if w.value.String() == "NULL" {
			return "null"
		}
		return "object"
	case opLoop:
		return "(" + describe(w.body) + ")*"
	default:
		return w.value.String()
	}
}

// isArithmetic reports whether an integer is scrambled on its way out. The sign of
// a long's count is the one thing that CPython computes there.
func isArithmetic(value csource.Expr) bool {
	if len(value.Split("?")) > 1 {
		return false
	}
	return slices.ContainsFunc(value, func(t csource.Term) bool {
		return slices.Contains([]string{"+", "-", "*", "/", "%", "^", "~", "&", "|", "<<", ">>"}, t.Word)
	})
}

// structMember matches co->co_name, slice->start, and a variable such as co_code.
var structMember = regexp.MustCompile(`^(?:\w+->(?:co_)?|co_)(\w+)$`)

// payload spells what follows a tag, checking what the spelling takes for granted.
func payload(file *csource.File, writes []write, record bool) (string, error) {
	var fields []string
	for i, w := range writes {
		switch member := structMember.FindStringSubmatch(w.value.String()); {
		case w.op == opInt && isArithmetic(w.value):
			return "", file.Errorf(w.line, "cannot undo the arithmetic in %s", w.value)
		case record && (member == nil || w.op != opInt && w.op != opObject):
			return "", file.Errorf(w.line, "expected a member of the object, written as it is, not %s", w.describe()+" "+w.value.String())
		case record:
			fields = append(fields, member[1]+"="+w.describe())
		case w.describe() == "bytes" && (i == 0 || writes[i-1].value.String() != w.value.String()):
			return "", file.Errorf(w.line, "these bytes do not follow their length, %s", w.value)
		}
	}
	if record {
		return strings.Join(fields, " "), nil
	}
	return describe(writes), nil
}
