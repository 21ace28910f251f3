package derive

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/internal/wire"
)

// A format is a release's facts, ready for the generators.
type format struct {
	*Facts
	name string
	tags []wire.Tag // parallel to Facts.Tags
}

// A variant is a format that has no marshal.c to derive it from: a pre-release,
// known from CPython's history of magic numbers, or PyPy, known from its marshal_impl.py.
// versions/format.go says which releases have it.
type variant struct {
	name, base string
	amend      []amendment
}

type amendment func(*Facts)

var variants = []variant{
	{"3.0-bytes-names", "2.6", []amendment{insertField("kwonlyargcount=int4", "nlocals")}},
	{"3.4-protocol3", "3.4", []amendment{limitProtocol(3)}},
	{"3.11-exceptiontable", "3.10", []amendment{insertField("exceptiontable=object", "")}},
	{"3.11-no-nlocals", "3.10", []amendment{insertField("exceptiontable=object", ""), removeField("nlocals")}},
	{"3.11-localsplus", "3.11", []amendment{removeField("qualname")}},
	{"3.11-columns", "3.11", []amendment{removeField("qualname"), positionTables}},
	{"3.11-qualname", "3.11", []amendment{positionTables}},
	{"pypy3.3", "3.3", []amendment{bytesNames}},
	{"pypy3.11-qualname", "3.10", []amendment{insertField("qualname=object", "firstlineno")}},
	{"pypy3.11", "3.10", []amendment{insertField("qualname=object", "firstlineno"), insertField("exceptiontable=object", "")}},
}

// bytesNames gives the fields of code objects the types that they have in Python 2.
func bytesNames(f *Facts) { f.Series = "2.7" }

func positionTables(f *Facts) {
	insertField("endlinetable=object columntable=object", "exceptiontable")(f)
}

// insertField adds a field to code objects, ahead of another or else last.
func insertField(field, before string) amendment {
	return editFields(func(fields []string) []string {
		i := slices.IndexFunc(fields, named(before))
		if i < 0 {
			i = len(fields)
		}
		return slices.Insert(fields, i, field)
	})
}

func removeField(name string) amendment {
	return editFields(func(fields []string) []string { return slices.DeleteFunc(fields, named(name)) })
}

func named(name string) func(string) bool {
	return func(field string) bool { return strings.HasPrefix(field, name+"=") }
}

func editFields(edit func([]string) []string) amendment {
	return func(f *Facts) {
		code := f.tag("TYPE_CODE")
		code.Payload = strings.Join(edit(strings.Fields(code.Payload)), " ")
	}
}

func limitProtocol(last int) amendment {
	return func(f *Facts) {
		f.Protocol = last
		f.Tags = slices.DeleteFunc(f.Tags, func(t Tag) bool { return t.Protocols[0] > last })
		for i := range f.Tags {
			f.Tags[i].Protocols[1] = min(f.Tags[i].Protocols[1], last)
		}
	}
}

// compileAll returns the formats of all series in order, then the variants.
func compileAll(all map[string]*Facts) ([]*format, error) {
	var formats []*format
	for _, series := range slices.SortedFunc(maps.Keys(all), CompareSeries) {
		formats = append(formats, &format{Facts: all[series], name: series})
	}
	for _, v := range variants {
		if all[v.base] == nil {
			return nil, fmt.Errorf("%s has no facts for %s", FactsDir, v.base)
		}
		facts := *all[v.base]
		facts.Tags = slices.Clone(facts.Tags)
		for _, amend := range v.amend {
			amend(&facts)
		}
		formats = append(formats, &format{Facts: &facts, name: v.name})
	}
	for _, f := range formats {
		for _, t := range f.Tags {
			tag, err := t.compile(f.Series)
			if err != nil {
				return nil, fmt.Errorf("facts of %s: %w", f.name, err)
			}
			f.tags = append(f.tags, tag)
		}
	}
	return formats, nil
}
