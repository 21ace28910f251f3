// Package literal writes and reads the constants and names of the assembly
// language. Unlike repr, it loses nothing: what it writes reads back equal.
package literal

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/asm/repr"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// MaxText is the size of the longest assembly text. Constants that share their
// parts are written out in full, so a small file could ask for any amount.
const MaxText = 256 << 20

// ErrTooLong says that a text would pass [MaxText].
var ErrTooLong = errors.New("the assembly text is longer than the limit of 256 MiB")

var errTooDeep = errors.New("a constant holds itself or is nested too deeply, which assembly text cannot express")

const (
	maxDepth = 2000 // marshal's
	quietNaN = 0x7ff8 << 48
	signBit  = 1 << 63
)

// A Writer appends to a text, and keeps its first error.
type Writer struct {
	Text    []byte
	Err     error
	Release *versions.Release
	// ID names the block of a code object.
	ID func(*code.Code) string
	// Arrange, if set, returns the items of a set in the order to write them.
	Arrange func([]code.Value) []code.Value

	depth int
}

// Reserve makes room for n more bytes. It doubles a long text, which append would grow by only a quarter at a time.
func (w *Writer) Reserve(n int) {
	if cap(w.Text)-len(w.Text) < n {
		w.Text = slices.Grow(w.Text, max(n, len(w.Text)))
	}
}

// Put appends text as it is.
func (w *Writer) Put(text string) { w.Text = append(w.Text, text...) }

// Int appends a number.
func (w *Writer) Int(n int) { w.Text = strconv.AppendInt(w.Text, int64(n), 10) }

// Name appends a name, in quotes if it needs them.
func (w *Writer) Name(name string) {
	if syntax.IsName(name) && printable(name) && len(w.Text) <= MaxText {
		w.Put(name)
	} else {
		w.Value(Text(name, w.Release))
	}
}

func printable(name string) bool {
	for _, r := range name {
		if r >= utf8.RuneSelf && (r == utf8.RuneError || !strconv.IsPrint(r)) {
			return false
		}
	}
	return true
}

// Text returns text as the release's own str.
func Text(text string, release *versions.Release) code.Value {
	if release.Has(versions.UnicodeText) {
		return code.Str(text)
	}
	return code.Bytes(text)
}

// Value appends a constant.
func (w *Writer) Value(v code.Value) {
	if w.Err == nil && len(w.Text) > MaxText {
		w.Err = ErrTooLong
	}
	if w.Err != nil {
		return
	}
	switch v := v.(type) {
	case code.Float:
		w.float(float64(v))
	case code.Complex:
		w.complex(complex128(v))
	case *code.Code:
		w.Put("code(")
		w.Name(w.ID(v))
		w.Put(")")
	case code.Tuple:
		if len(v) == 1 {
			w.items("(", v, ",)")
		} else {
			w.items("(", v, ")")
		}
	case code.FrozenSet:
		w.items("frozenset({", w.arranged(v), "})")
	case *code.Set:
		w.items("set({", w.arranged(v.Items), "})")
	case *code.List:
		w.items("[", v.Items, "]")
	case *code.Slice:
		w.items("slice(", []code.Value{v.Start, v.Stop, v.Step}, ")")
	case *code.Dict:
		w.items("dict([", Pairs(v.Entries), "])")
	case *code.FrozenDict:
		w.items("frozendict([", Pairs(v.Entries), "])")
	default:
		w.Text = repr.Append(w.Text, v, w.Release, repr.NoLimit)
	}
}

func (w *Writer) arranged(items []code.Value) []code.Value {
	if w.Arrange == nil {
		return items
	}
	return w.Arrange(items)
}

func (w *Writer) items(before string, items []code.Value, after string) {
	if w.depth++; w.depth > maxDepth {
		w.Err = errTooDeep
	}
	w.Put(before)
	for i := 0; i < len(items) && w.Err == nil; i++ {
		if i > 0 {
			w.Reserve(64)
			w.Put(", ")
		}
		w.Value(items[i])
	}
	w.Put(after)
	w.depth--
}

// Pairs returns the entries of a dict as they are written: a tuple each.
func Pairs(entries []code.Entry) []code.Value {
	items := make([]code.Value, len(entries))
	for i, e := range entries {
		items[i] = code.Tuple{e.Key, e.Value}
	}
	return items
}

func (w *Writer) float(f float64) {
	switch bits := math.Float64bits(f); {
	case !math.IsNaN(f), bits == quietNaN:
		w.Text = repr.AppendFloat(w.Text, f)
	case bits == quietNaN|signBit:
		w.Put("-nan")
	default:
		w.Text = fmt.Appendf(w.Text, "floatbits(%#x)", bits)
	}
}

func (w *Writer) complex(c complex128) {
	if y := imag(c); math.Float64bits(real(c)) == 0 && !math.Signbit(y) && y <= math.MaxFloat64 {
		w.float(y)
		w.Put("j")
		return
	}
	w.items("complex(", []code.Value{code.Float(real(c)), code.Float(imag(c))}, ")")
}
