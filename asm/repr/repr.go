// Package repr spells constants as Python's repr does, in bounded time and space.
//
// The result is always one line of printable UTF-8. It differs from repr in three ways: an integer too long
// for Python to print in decimal is in hexadecimal, and cut short unless there is [NoLimit]; a code object has
// no address; and sets keep the file's order.
package repr

import (
	"math"
	"slices"
	"strconv"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// NoLimit lets [Append] write a value whole. Tuples that share their items can make that exponentially long.
const NoLimit = math.MaxInt / 2

// Cut stands for what was left out of a value.
const Cut = "…"

// maxDepth is how deep marshal nests. Only references build a deeper value.
const maxDepth = 2000

const spillSize = 64 << 10

// String returns v as the release spells it, cut short after about limit bytes.
func String(v code.Value, release *versions.Release, limit int) string {
	return string(Append(nil, v, release, limit))
}

// Append appends v as the release spells it. After about limit bytes it ends with [Cut], and takes no more time.
// A nil release spells as Python 3 does.
func Append(dst []byte, v code.Value, release *versions.Release, limit int) []byte {
	dst, _ = Stream(dst, v, release, limit, nil)
	return dst
}

// Stream is [Append] in bounded memory: whenever the value has made dst long, all of dst is handed to spill
// and emptied. It also returns the length of the whole spelling. A nil spill is never called.
func Stream(dst []byte, v code.Value, release *versions.Release, limit int, spill func([]byte)) (rest []byte, length int) {
	p := printer{text: dst, end: len(dst) + limit, spill: spill, python2: release != nil && !release.Has(versions.UnicodeText)}
	p.value(v)
	return p.text, limit - p.room()
}

type printer struct {
	text    []byte
	end     int // the length of text at which to stop
	spill   func([]byte)
	python2 bool
	cut     bool
	depth   int
	open    []code.Value // the lists and dicts being printed, which may hold themselves
}

func (p *printer) put(s string) {
	if !p.cut {
		p.text = append(p.text, s...)
	}
}

func (p *printer) stop() {
	p.put(Cut)
	p.cut = true
}

func (p *printer) room() int { return p.end - len(p.text) }

func (p *printer) drain() {
	if len(p.text) > spillSize && p.spill != nil {
		p.spill(p.text)
		p.text, p.end = p.text[:0], p.room()
	}
}

func (p *printer) value(v code.Value) {
	if p.cut || p.room() <= 0 || p.depth > maxDepth {
		p.stop()
		return
	}
	if p.depth > 0 {
		p.drain()
	}
	switch v := v.(type) {
	case nil:
		p.put("<NULL>")
	case code.Singleton:
		p.put(v.String())
	case code.Bool:
		if v {
			p.put("True")
		} else {
			p.put("False")
		}
	case code.Int:
		p.text = strconv.AppendInt(p.text, int64(v), 10)
	case code.Long:
		p.long(v.Int)
	case code.Float:
		p.text = AppendFloat(p.text, float64(v))
	case code.Complex:
		p.text = appendComplex(p.text, complex128(v))
	case code.Str:
		p.str(string(v))
	case code.Bytes:
		p.bytes(string(v))
	case *code.Code:
		p.code(v)
	default:
		p.depth++
		p.container(v)
		p.depth--
	}
}

func (p *printer) code(c *code.Code) {
	p.put("<code object ")
	p.text = AppendName(p.text, c.Name, p.room())
	if c.FirstLine > 0 {
		p.put(", line ")
		p.text = strconv.AppendInt(p.text, int64(c.FirstLine), 10)
	}
	p.put(">")
}

func (p *printer) container(v code.Value) {
	switch v := v.(type) {
	case code.Tuple:
		if len(v) == 1 {
			p.items("(", v, ",)")
		} else {
			p.items("(", v, ")")
		}
	case code.FrozenSet:
		switch {
		case p.python2:
			p.items("frozenset([", v, "])")
		case len(v) == 0:
			p.put("frozenset()")
		default:
			p.items("frozenset({", v, "})")
		}
	case *code.Set:
		switch {
		case p.python2:
			p.items("set([", v.Items, "])")
		case len(v.Items) == 0:
			p.put("set()")
		default:
			p.items("{", v.Items, "}")
		}
	case *code.Slice:
		p.items("slice(", []code.Value{v.Start, v.Stop, v.Step}, ")")
	case *code.List:
		p.unlessOpen(v, "[...]", func() { p.items("[", v.Items, "]") })
	case *code.Dict:
		p.unlessOpen(v, "{...}", func() { p.entries("{", v.Entries, "}") })
	case *code.FrozenDict:
		if len(v.Entries) == 0 {
			p.put("frozendict()")
		} else {
			p.entries("frozendict({", v.Entries, "})")
		}
	}
}

func (p *printer) unlessOpen(v code.Value, again string, contents func()) {
	if slices.Contains(p.open, v) {
		p.put(again)
		return
	}
	p.open = append(p.open, v)
	contents()
	p.open = p.open[:len(p.open)-1]
}

func (p *printer) items(before string, items []code.Value, after string) {
	p.put(before)
	for i := 0; i < len(items) && !p.cut; i++ {
		if i > 0 {
			p.put(", ")
		}
		p.value(items[i])
	}
	p.put(after)
}

func (p *printer) entries(before string, entries []code.Entry, after string) {
	p.put(before)
	for i := 0; i < len(entries) && !p.cut; i++ {
		if i > 0 {
			p.put(", ")
		}
		p.value(entries[i].Key)
		p.put(": ")
		p.value(entries[i].Value)
	}
	p.put(after)
}
