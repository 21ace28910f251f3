package versions

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"sync"
)

// stockID names a stock release: the facts that it is or derives from, and its own magic.
type stockID struct {
	facts *Facts
	magic Magic
}

// built holds the stock releases that have been asked for, by stockID.
var built sync.Map

func (id stockID) release() *Release {
	r, ok := built.Load(id)
	if !ok {
		r, _ = built.LoadOrStore(id, id.build())
	}
	return r.(*Release)
}

func (id stockID) build() *Release {
	f := id.facts
	if id.magic == f.Magic {
		r := f.Release()
		if r.Superseded = !f.isFinal(); r.Superseded {
			r.Name += "-" + f.Magic.String()
		}
		return r
	}
	if past := pastOf(id.magic); past != nil {
		return past.release(f)
	}
	r := f.Release() // as run with -U
	r.Name, r.Magic = r.Name+"-"+id.magic.String(), id.magic
	return r
}

// isFinal reports whether stock facts are the last of their series. PyPy's have several.
func (f *Facts) isFinal() bool { return finalOf(f.Implementation, f.Major, f.Minor) == f }

// hasPast reports whether CPython's past magics lead up to the facts. They do not
// where the tables were generated from a fork, whose opcodes would misread them.
func (f *Facts) hasPast() bool { return f.Implementation == CPython && pastOf(f.Magic) != nil }

func finalOf(implementation string, major, minor int) *Facts {
	for i := len(finals) - 1; i >= 0; i-- {
		if f := &finals[i]; f.Major == major && f.Minor == minor && f.Implementation == implementation {
			return f
		}
	}
	return nil
}

// ByMagic returns the release whose files start with the magic, or nil.
// 1.1 and 1.2 share theirs, and their bytecode.
func ByMagic(magic Magic) *Release {
	for i := len(finals) - 1; i >= 0; i-- {
		if finals[i].Magic == magic {
			return stockID{&finals[i], magic}.release()
		}
	}
	if past := pastOf(magic); past != nil {
		if f := finalOf(CPython, past.major, past.minor); f != nil && f.hasPast() {
			return stockID{f, magic}.release()
		}
	}
	// From 1.6 to 2.7, the option -U made all strings Unicode and added one to the magic.
	for i := range finals {
		if f := &finals[i]; f.Magic+1 == magic && f.Implementation == CPython && (f.Major == 2 || f.Major == 1 && f.Minor == 6) {
			return stockID{f, magic}.release()
		}
	}
	return nil
}

// ByName returns the release with a name such as "3.8", "pypy3.9" or "3.8a1-3401".
// It also takes a patch release, such as "3.8.10", the prefix "python", and a
// pre-release, such as "3.8a1", which stands for the last magic that it brought.
func ByName(name string) (*Release, error) {
	plain := strings.ToLower(strings.ReplaceAll(strings.TrimSpace(name), " ", ""))
	plain = strings.TrimPrefix(strings.TrimPrefix(plain, "cpython"), "python")
	if _, suffix, ok := strings.Cut(plain, "-"); ok {
		number, _ := strconv.ParseUint(suffix, 10, 16)
		if r := ByMagic(MagicOf(uint16(number))); r != nil && r.Name == plain {
			return r, nil
		}
	}
	series := plain
	if strings.Count(plain, ".") == 2 {
		if cut := strings.LastIndexByte(plain, '.'); strings.Trim(plain[cut+1:], "0123456789") == "" {
			series = plain[:cut]
		}
	}
	numbers, isPyPy := strings.CutPrefix(series, "pypy")
	majorText, minorText, _ := strings.Cut(numbers, ".")
	major, _ := strconv.Atoi(majorText)
	minor, _ := strconv.Atoi(minorText)
	if f := finalOf(when(isPyPy, PyPy, CPython), major, minor); f != nil && f.Name() == series {
		return stockID{f, f.Magic}.release(), nil
	}
	for i := len(history) - 1; i >= 0; i-- {
		if past := &history[i]; past.version == plain {
			if r := ByMagic(MagicOf(uint16(past.number))); r != nil {
				return r, nil
			}
		}
	}
	return nil, fmt.Errorf(`unknown Python release %q; names are like "3.8" and "pypy3.9"`, name)
}

// Must is like [ByName], but panics on an unknown name.
func Must(name string) *Release {
	r, err := ByName(name)
	if err != nil {
		panic(err)
	}
	return r
}

// Finals yields the last release of each series: CPython's, oldest first, then PyPy's.
func Finals() iter.Seq[*Release] {
	return func(yield func(*Release) bool) {
		for i := range finals {
			if f := &finals[i]; f.isFinal() && !yield(stockID{f, f.Magic}.release()) {
				return
			}
		}
	}
}

// All is like [Finals], with the superseded magics of each series before its final one.
func All() iter.Seq[*Release] {
	return func(yield func(*Release) bool) {
		for i := range finals {
			f := &finals[i]
			for _, past := range history {
				magic := MagicOf(uint16(past.number))
				if past.major == f.Major && past.minor == f.Minor && magic != f.Magic && f.hasPast() &&
					!yield(stockID{f, magic}.release()) {
					return
				}
			}
			if !yield(stockID{f, f.Magic}.release()) {
				return
			}
		}
	}
}

// Foreign names the implementation, such as "GraalPy", that compiled a file whose
// bytecode is its own and not CPython's. It returns "" for any other data.
func Foreign(data []byte) string {
	if len(data) < 8 {
		return ""
	}
	magic, flags := MagicIn(data), binary.LittleEndian.Uint32(data[4:])
	number := magic.Number()
	likePyc := magic == MagicOf(uint16(number))
	// A .mpy file starts with a letter, its version, feature flags, and the bits in a small int.
	likeMpy := data[1] <= 6 && 15 <= data[3] && data[3] <= 63
	switch {
	case likePyc && number/1000 == 21 && number%10 == 0:
		return "GraalPy"
	case likePyc && 2900 <= number && number < 3000, // a range that CPython skipped
		len(bytes.Trim(data[:4], "0123456789abcdef")) == 0 && flags <= 3: // the start of a git revision
		return "RustPython"
	case bytes.HasPrefix(data, []byte("\xca\xfe\xba\xbe")) && bytes.Contains(data, []byte("org/python/")):
		return "Jython"
	case data[0] == 'M' && likeMpy:
		return "MicroPython"
	case data[0] == 'C' && likeMpy:
		return "CircuitPython"
	}
	return ""
}
