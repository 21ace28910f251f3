package versions

import "github.com/pycparse/pycparse/internal/wire"

// Protocol returns the release's marshal.version.
func (r *Release) Protocol() int { return r.Format().Protocol }

// CodeFields returns the fields of the release's code objects in the order of
// its files, named as in C without the co_.
func (r *Release) CodeFields() []string {
	var names []string
	for _, field := range r.Format().Tag(wire.Code).Fields {
		names = append(names, field.Name)
	}
	return names
}

// Format returns the tables by which package parser reads and writes the release's
// files. A series newer than any known is taken to be like the newest.
func (r *Release) Format() *wire.Format {
	name := r.formatName()
	var newest *wire.Format
	for i := range formats {
		f := &formats[i]
		if f.Name == name {
			return f
		}
		if newest == nil || f.Protocol >= newest.Protocol {
			newest = f
		}
	}
	return newest
}

// earlyFormats lists the magics of pre-releases whose format no final release has.
// tools/regen/internal/derive/variants.go says how each differs.
var earlyFormats = [...]struct {
	first, last int
	name        string
}{
	{3000, 3029, "2.6"},
	{3030, 3080, "3.0-bytes-names"},
	{3250, 3289, "3.4-protocol3"},
	{3450, 3451, "3.11-exceptiontable"},
	{3452, 3452, "3.11-no-nlocals"},
	{3453, 3458, "3.11-localsplus"},
	{3459, 3459, "3.11-columns"},
	{3460, 3493, "3.11-qualname"},
}

func (r *Release) formatName() string {
	if r.Implementation == PyPy {
		return r.pypyFormatName()
	}
	for _, early := range earlyFormats {
		if n := r.Magic.Number(); r.Superseded && early.first <= n && n <= early.last {
			return early.name
		}
	}
	return r.Marshal
}

func (r *Release) pypyFormatName() string {
	switch {
	case r.Major == 3 && r.Minor <= 3:
		return "pypy3.3"
	case r.Major == 2 || r.Minor <= 10:
		return r.Marshal
	case r.Has(ExceptionTable):
		return "pypy3.11"
	case r.Magic.Number() >= pypyQualName:
		return "pypy3.11-qualname"
	}
	return "3.10"
}
