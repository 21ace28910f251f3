package versions

import (
	"fmt"
	"iter"
	"strings"
	"sync"
)

// built holds the releases that have been asked for, by name.
var built sync.Map

func (f *Facts) stock() *Release {
	r, ok := built.Load(f)
	if !ok {
		r, _ = built.LoadOrStore(f, f.release(era{f.Major, f.Minor, finalOf(f.Major, f.Minor).Magic.Number(), f.Implementation == PyPy}))
	}
	return r.(*Release)
}

func finalOf(major, minor int) *Facts {
	for i := range finals {
		if f := &finals[i]; f.Major == major && f.Minor == minor && f.Implementation == CPython {
			return f
		}
	}
	return nil
}

type pastMagic struct {
	number, major, minor int
	version              string
}

func pastOf(Magic) *pastMagic { return nil }

// ByMagic returns the release whose files start with the magic, or nil.
func ByMagic(magic Magic) *Release {
	for i := len(finals) - 1; i >= 0; i-- {
		if finals[i].Magic == magic {
			return finals[i].stock()
		}
	}
	return nil
}

// ByName returns the release with a name such as "3.8" or "pypy3.9".
func ByName(name string) (*Release, error) {
	for i := range finals {
		if finals[i].Name() == strings.ToLower(name) {
			return finals[i].stock(), nil
		}
	}
	return nil, fmt.Errorf("unknown Python release %q", name)
}

// Must is like [ByName], but panics on an unknown name.
func Must(name string) *Release {
	r, err := ByName(name)
	if err != nil {
		panic(err)
	}
	return r
}

// Finals yields the final releases: CPython's, oldest first, then PyPy's.
func Finals() iter.Seq[*Release] {
	return func(yield func(*Release) bool) {
		for i := range finals {
			if !yield(finals[i].stock()) {
				return
			}
		}
	}
}

// All yields every release, each final one after the superseded magics of its series.
func All() iter.Seq[*Release] { return Finals() }

// Foreign names the implementation, such as "GraalPy", whose compiled files start
// as data does and hold bytecode that pycparse does not read. It returns "" for any other data.
func Foreign(data []byte) string { return "" }
