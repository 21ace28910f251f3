package derive

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/internal/wire"
	"github.com/pycparse/pycparse/tools/regen/internal/csource"
)

// Extract derives the facts of the CPython source tree at dir. Other releases
// supply the payload of a tag that this one still reads but no longer writes.
// What it does not understand is an error with file and line.
func Extract(dir, series string, others map[string]*Facts) (facts *Facts, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			refusal, ok := fault.(*csource.Error)
			if !ok {
				panic(fault)
			}
			facts, err = nil, refusal
		}
	}()
	file, err := csource.Read(filepath.Join(dir, "Python", "marshal.c"))
	if err != nil {
		return nil, err
	}
	x := extraction{file: file, facts: &Facts{Series: series}}
	if err := x.readConstants(dir); err != nil {
		return nil, err
	}
	in := interpreter{file: file, switches: switches(file), functions: map[string]*csource.Function{}, stream: "p"}
	for in.version = 0; in.version <= x.facts.Protocol; in.version++ {
		for _, p := range in.run("w_object", []csource.Expr{{{Word: "v"}}, {{Word: in.stream}}}, 1) {
			if err := x.add(p, in.version); err != nil {
				return nil, err
			}
		}
	}
	if err := x.addReadOnly(others); err != nil {
		return nil, err
	}
	slices.SortFunc(x.facts.Tags, func(a, b Tag) int { return meaningIndex(a.Name) - meaningIndex(b.Name) })
	return x.facts, nil
}

type extraction struct {
	file  *csource.File
	facts *Facts
}

func (x *extraction) readConstants(dir string) error {
	// Each platform has its own limit. The largest lets in all their files.
	for _, depth := range x.file.AllConstants["MAX_MARSHAL_STACK_DEPTH"] {
		n, _ := strconv.Atoi(depth)
		x.facts.MaxDepth = max(x.facts.MaxDepth, n)
	}
	if _, ok := x.file.Constants["FLAG_REF"]; ok {
		flag, err := x.character("FLAG_REF", 1)
		if err != nil {
			return err
		}
		x.facts.RefFlag = flag
	}
	for _, header := range []string{"marshal.h", "cpython/marshal.h"} {
		file, err := csource.Read(filepath.Join(dir, "Include", header))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if version, ok := file.Constants["Py_MARSHAL_VERSION"]; ok {
			if x.facts.Protocol, err = strconv.Atoi(version); err != nil {
				return file.Errorf(1, "Py_MARSHAL_VERSION is %s, not a number", version)
			}
			return nil
		}
	}
	if slices.Contains(x.file.Words, "Py_MARSHAL_VERSION") {
		return x.file.Errorf(1, "found no Py_MARSHAL_VERSION in Include/marshal.h")
	}
	return nil
}

// character evaluates a macro that stands for one byte.
func (x *extraction) character(name string, line int) (byte, error) {
	text := x.file.Constants[name]
	if n, err := strconv.ParseUint(text, 0, 8); err == nil {
		return byte(n), nil
	}
	r, _, tail, err := strconv.UnquoteChar(strings.TrimPrefix(text, "'"), '\'')
	if err != nil || tail != "'" || r > 0xff {
		return 0, x.file.Errorf(line, "%s is %q, not a character", name, text)
	}
	return byte(r), nil
}

var versionSwitch = regexp.MustCompile(`\. (\w+) = \( version > (\d+) \) \?`)

// switches finds members such as wf.strings = (version > 0) ? PyDict_New() : NULL.
func switches(file *csource.File) map[string]int {
	found := map[string]int{}
	for _, match := range versionSwitch.FindAllStringSubmatch(strings.Join(file.Words, " "), -1) {
		found[match[1]], _ = strconv.Atoi(match[2])
	}
	return found
}

// reads reports whether r_object has a case for the tag.
func (x *extraction) reads(name string) bool {
	for i, word := range x.file.Words[1:] {
		if word == name && x.file.Words[i] == "case" {
			return true
		}
	}
	return false
}

// add notes the object that one path wrote.
func (x *extraction) add(p path, version int) error {
	if len(p.writes) == 0 {
		return nil
	}
	first, rest := p.writes[0], p.writes[1:]
	name := first.value.String()
	switch {
	case first.op != opTag:
		return x.file.Errorf(first.line, "an object starts with %s, not with a tag", first.value)
	case name == "TYPE_UNKNOWN":
		return nil // old releases write it without setting p->error
	case len(rest) == 1 && rest[0].op == opInt && rest[0].value.String() == "0":
		return nil // a shortcut for a count of zero
	case meaningIndex(name) < 0:
		return x.file.Errorf(first.line, "%s is new: say what it means in tools/regen/internal/derive/meaning.go", name)
	}
	tag := Tag{Name: name, Protocols: [2]int{version, version}, Flaggable: first.flaggable, Unicode: p.unicode, Writer: first.writer}
	kind := meanings[meaningIndex(name)].kind
	var err error
	if tag.Byte, err = x.character(name, first.line); err != nil {
		return err
	}
	if tag.Payload, err = payload(x.file, rest, kind == wire.Code || kind == wire.Slice); err != nil {
		return err
	}
	if _, err := tag.compile(x.facts.Series); err != nil {
		return x.file.Errorf(first.line, "%v", err)
	}
	return x.merge(tag, first.line)
}

func (x *extraction) merge(tag Tag, line int) error {
	for i := range x.facts.Tags {
		switch known := &x.facts.Tags[i]; {
		case known.Name == tag.Name && known.Payload == tag.Payload:
			known.Protocols[1] = tag.Protocols[1]
			return nil
		case known.Name == tag.Name:
			return x.file.Errorf(line, "%s is followed by %q here and by %q elsewhere", tag.Name, tag.Payload, known.Payload)
		case known.Byte == tag.Byte:
			return x.file.Errorf(line, "%s has the same value as %s", tag.Name, known.Name)
		}
	}
	x.facts.Tags = append(x.facts.Tags, tag)
	return nil
}

func (x *extraction) addReadOnly(others map[string]*Facts) error {
	for _, name := range slices.Sorted(maps.Keys(x.file.Constants)) {
		if !strings.HasPrefix(name, tagPrefix) || name == "TYPE_UNKNOWN" || x.facts.tag(name) != nil || !x.reads(name) {
			continue
		}
		tag := lastWritten(name, x.facts.Series, others)
		if tag == nil {
			return x.file.Errorf(1, "%s is read, but no release so far writes it", name)
		}
		readOnly := Tag{Name: name, Payload: tag.Payload, Flaggable: x.facts.RefFlag != 0, ReadOnly: true, Writer: tag.Writer}
		var err error
		if readOnly.Byte, err = x.character(name, 1); err != nil {
			return err
		}
		x.facts.Tags = append(x.facts.Tags, readOnly)
	}
	return nil
}

func lastWritten(name, before string, all map[string]*Facts) (last *Tag) {
	for _, series := range slices.SortedFunc(maps.Keys(all), CompareSeries) {
		if tag := all[series].tag(name); tag != nil && !tag.ReadOnly && CompareSeries(series, before) < 0 {
			last = tag
		}
	}
	return last
}
