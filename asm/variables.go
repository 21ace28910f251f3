package asm

import (
	"fmt"
	"slices"

	"github.com/pycparse/pycparse/asm/internal/pool"
	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// The bits of a variable's kind that say how a parameter is passed, with [versions.ParameterKinds].
const (
	byPosition byte = 0x02
	byKeyword  byte = 0x04
	variadic   byte = 0x08
)

func (kind ParamKind) bits() byte {
	return [...]byte{byPosition, byPosition | byKeyword, byKeyword, variadic | byPosition, variadic | byKeyword}[kind-PositionalOnly]
}

// A scoping tells which variable a name stands for. Locals need no declaration,
// but with [versions.LocalsPlus] any opcode can reach any variable, so there the
// name of a cell or free variable is local only if a parameter or .locals says so.
type scoping struct {
	unified      bool
	cells, frees map[string]int
	declared     map[string]bool
}

func newScoping(f *Function) scoping {
	s := scoping{unified: f.Release.Has(versions.LocalsPlus), cells: indexOf(f.Cells), frees: indexOf(f.Frees)}
	if !s.unified || len(f.Cells)+len(f.Frees) == 0 {
		return s
	}
	s.declared = map[string]bool{}
	for _, param := range f.Params {
		s.declared[param.Name] = true
	}
	for _, local := range f.Locals {
		if operand, _ := unpin(local); operand != nil {
			name, _ := operand.(string)
			s.declared[name] = true
		}
	}
	return s
}

// indexOf returns the first place of each name.
func indexOf(names []string) map[string]int {
	if len(names) == 0 {
		return nil
	}
	places := make(map[string]int, len(names))
	for i, name := range slices.Backward(names) {
		places[name] = i
	}
	return places
}

// resolve returns the list that an operand's variable is in and, unless it is a local, its place there.
func (s *scoping) resolve(kind versions.ArgKind, operand any) (ref, error) {
	name, isName := operand.(string)
	free, isFree := operand.(Free)
	if isFree {
		name = string(free)
	}
	if !isName && !isFree {
		return ref{}, fmt.Errorf("expected the name of a variable, not %T", operand)
	}
	if kind != versions.ArgFree && !s.unified && !isFree {
		return ref{list: inLocals}, nil
	}
	cell, isCell := s.cells[name]
	outer, isOuter := s.frees[name]
	switch isCell = isCell && !isFree; {
	case !isFree && s.declared[name] && (isCell || kind != versions.ArgFree):
		return ref{list: inLocals}, nil
	case isCell:
		return ref{inCells, int32(cell)}, nil
	case isOuter && (s.unified || kind == versions.ArgFree):
		return ref{inFrees, int32(outer)}, nil
	case kind != versions.ArgFree && !isFree:
		return ref{list: inLocals}, nil
	}
	return ref{}, fmt.Errorf("%s is not a cell or free variable here; declare it with .cell or .free", syntax.Quote(name))
}

// setVariables fills in the variables and the signature of c. It returns the index of each local, cell and free variable.
func (s *scoping) setVariables(c *code.Code, f *Function, pooled *pool.Pool[string]) (locals, cells, frees []int) {
	locals = pooled.Slots()
	names := arrange(pooled.Keys(), locals)
	for _, param := range f.Params {
		switch param.Kind {
		case PositionalOnly:
			c.PosOnlyArgCount++
			c.ArgCount++
		case Positional:
			c.ArgCount++
		case KeywordOnly:
			c.KwOnlyArgCount++
		}
	}
	if !s.unified {
		c.VarNames, c.NLocals = names, len(names)
		c.CellVars, c.FreeVars = append(c.CellVars, f.Cells...), append(c.FreeVars, f.Frees...)
		return locals, countFrom(0, len(f.Cells)), countFrom(len(f.Cells), len(f.Frees))
	}

	hidden := indexOf(f.Hidden)
	kinds := make([]byte, len(names), len(names)+len(f.Cells)+len(f.Frees))
	for i, name := range names {
		kinds[i] = code.KindLocal
		if _, ok := s.cells[name]; ok {
			kinds[i] |= code.KindCell
		}
		if _, ok := hidden[name]; ok {
			kinds[i] |= code.KindHidden
		}
		if i < len(f.Params) && f.Release.Has(versions.ParameterKinds) {
			kinds[i] |= f.Params[i].Kind.bits()
		}
	}
	cells = make([]int, len(f.Cells))
	for i, name := range f.Cells {
		if cells[i] = len(names); !s.declared[name] {
			names, kinds = append(names, name), append(kinds, code.KindCell)
		}
	}
	frees = countFrom(len(names), len(f.Frees))
	for _, name := range f.Frees {
		names, kinds = append(names, name), append(kinds, code.KindFree)
	}
	c.LocalsPlusNames, c.LocalsPlusKinds = names, kinds
	return locals, cells, frees
}

func countFrom(first, count int) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = first + i
	}
	return numbers
}

// arrange puts each entry in its slot.
func arrange[T any](entries []T, slots []int) []T {
	arranged := make([]T, len(entries))
	for i, entry := range entries {
		arranged[slots[i]] = entry
	}
	return arranged
}

// checkParams says why a release cannot have some parameters, if it cannot.
func checkParams(params []Param, r *versions.Release) error {
	previous := PositionalOnly
	for _, param := range params {
		switch kind := param.Kind; {
		case kind < previous || kind > VarKeywords || kind == previous && kind >= VarArgs:
			return fmt.Errorf("parameter %s is out of order", syntax.Quote(param.Name))
		case kind == PositionalOnly && !r.Has(versions.PositionalOnly):
			return fmt.Errorf("%v has no positional-only parameters", r)
		case kind == KeywordOnly && !r.Has(versions.KeywordOnly):
			return fmt.Errorf("%v has no keyword-only parameters", r)
		}
		previous = param.Kind
	}
	return nil
}

// paramsOf returns the parameters of c, or none if its counts and its variables disagree.
func paramsOf(c *code.Code, locals []string) []Param {
	counts := [...]int{c.PosOnlyArgCount, c.ArgCount - c.PosOnlyArgCount, c.KwOnlyArgCount, 0, 0}
	if c.Flags&code.FlagVarArgs != 0 {
		counts[VarArgs-PositionalOnly] = 1
	}
	if c.Flags&code.FlagVarKeywords != 0 {
		counts[VarKeywords-PositionalOnly] = 1
	}
	var params []Param
	for i, count := range counts {
		if count < 0 || count > len(locals)-len(params) {
			return nil
		}
		for range count {
			params = append(params, Param{locals[len(params)], PositionalOnly + ParamKind(i)})
		}
	}
	return params
}

// flagHasDocstring is set where the first constant is the docstring, with [versions.DocstringFlag].
const flagHasDocstring code.Flags = 0x4000000

// impliedFlags returns the flags that follow from the rest of f.
func (f *Function) impliedFlags() code.Flags {
	var flags code.Flags
	for _, param := range f.Params[max(0, len(f.Params)-2):] {
		switch param.Kind {
		case VarArgs:
			flags |= code.FlagVarArgs
		case VarKeywords:
			flags |= code.FlagVarKeywords
		}
	}
	if _, isText := f.Doc.(code.Str); isText && f.Release.Has(versions.DocstringFlag) {
		flags |= flagHasDocstring
	}
	// PyPy leaves it off a class body.
	marks := f.Release.Implementation != versions.PyPy || f.Flags&code.FlagNewLocals != 0 || f.Name == moduleName
	if len(f.Cells)+len(f.Frees) == 0 && f.Release.Has(versions.NoFreeFlag) && marks {
		flags |= code.FlagNoFree
	}
	return flags
}

// reservesDoc reports whether the first constant would be taken for the docstring,
// so that it must be None if there is none. Nobody sees that of a comprehension.
func (f *Function) reservesDoc() bool {
	isComprehension := f.Name != "<lambda>" && f.Name != "" && f.Name[0] == '<'
	return f.Flags&FunctionFlags == FunctionFlags && !isComprehension && !f.Release.Has(versions.DocstringFlag)
}
