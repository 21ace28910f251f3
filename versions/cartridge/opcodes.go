package cartridge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/versions"
)

// opcodes takes the numbers from the C headers, which are what the interpreter
// was built from. A fork that shuffles them may leave Lib/opcode.py as it was.
func (t *tree) opcodes(facts *versions.Facts) error {
	header := withoutComments(cmp.Or(t.header("opcode_ids.h"), t.header("opcode.h")))
	module := t.library("opcode.py")
	// Specialized opcodes, which no file holds, share the header with the rest.
	specialized := specializedNames(module + t.library("_opcode_metadata.py"))
	caches := cacheSizes(module)
	for _, m := range findAll(`(?m)^\s*#\s*define\s+([A-Z][A-Z0-9_]*)\s+\(?`+literal, header) {
		name, n := m[1], number(m[2])
		switch {
		case name == "HAVE_ARGUMENT":
			facts.HaveArgument = n
		case n > 255 || specialized[name] || isMarker(name):
		case facts.Major < 3 && (name == "SLICE" || name == "STORE_SLICE" || name == "DELETE_SLICE"):
			for i := range 4 {
				facts.Opcodes = append(facts.Opcodes, versions.OpcodeFact{Number: uint8(n + i), Name: fmt.Sprintf("%s+%d", name, i)})
			}
		case facts.Major < 3 && find(`SLICE_[123]$`, name) != nil: // late 2.7 spells out the same
		default:
			facts.Opcodes = append(facts.Opcodes, versions.OpcodeFact{Number: uint8(n), Name: name, Caches: caches[name]})
		}
	}
	if len(facts.Opcodes) == 0 || facts.HaveArgument == 0 {
		return errors.New("no opcodes in Include/opcode_ids.h or Include/opcode.h")
	}
	if len(caches) == 0 && slices.ContainsFunc(facts.Opcodes, func(op versions.OpcodeFact) bool { return op.Name == "CACHE" }) {
		return errors.New("no sizes of inline caches in Lib/opcode.py")
	}
	return sortOpcodes(facts.Opcodes)
}

// isMarker reports whether a macro of the opcode header is something other than an opcode.
func isMarker(name string) bool {
	return name == "ENABLE_SPECIALIZATION" || name == "DO_TRACING" ||
		strings.HasPrefix(name, "NB_") || strings.HasPrefix(name, "MIN_") || strings.HasPrefix(name, "MAX_")
}

func sortOpcodes(opcodes []versions.OpcodeFact) error {
	slices.SortStableFunc(opcodes, func(a, b versions.OpcodeFact) int { return cmp.Compare(a.Number, b.Number) })
	for i := 1; i < len(opcodes); i++ {
		if a, b := opcodes[i-1], opcodes[i]; a.Number == b.Number {
			return fmt.Errorf("%s and %s are both opcode %d", a.Name, b.Name, a.Number)
		}
	}
	return nil
}

// table returns the body of a dict that a module assigns, written as a display or as a call.
func table(name, module string) string {
	if match := find(`(?ms)^`+name+`\s*=\s*(?:frozendict\()?\{?(.*?)^[})]`, module); match != nil {
		return match[0]
	}
	return ""
}

func specializedNames(module string) map[string]bool {
	names := map[string]bool{}
	// A name before a colon is that of the family.
	for _, m := range findAll(`"(\w+)"(:?)`, table("_specializations", module)) {
		names[m[1]] = m[2] == ""
	}
	return names
}

// cacheSizes adds up the fields that Lib/opcode.py lists for each opcode's cache.
func cacheSizes(module string) map[string]uint8 {
	sizes := map[string]uint8{}
	for _, entry := range findAll(`(?s)"?(\w+)"?\s*[:=]\s*(?:frozendict\(|\{)(.*?)[})]`, table("_cache_format", module)) {
		for _, field := range findAll(`[:=]\s*(\d+)`, entry[2]) {
			sizes[entry[1]] += uint8(number(field[1]))
		}
	}
	return sizes
}
