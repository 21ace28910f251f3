package asm

import (
	"github.com/pycparse/pycparse/asm/internal/literal"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// A textSize adds up a lower bound on the length of a text, in time that is linear
// in the size of the file. The text repeats whatever the file shares.
type textSize struct {
	total      int64
	consts     []int64 // of the last code object
	containers map[any]int64
}

func (s *textSize) add(c *code.Code) {
	var declared, longest int64
	s.consts = s.consts[:0]
	for _, v := range c.Consts {
		size := s.of(v)
		s.consts, declared, longest = append(s.consts, size), declared+size, max(longest, size)
	}
	for _, names := range [...][]string{c.Names, c.VarNames, c.CellVars, c.FreeVars, c.LocalsPlusNames} {
		for _, name := range names {
			declared, longest = declared+int64(len(name)), max(longest, int64(len(name)))
		}
	}
	const harmless = 1 << 20
	if longest*int64(len(c.Bytecode)) > harmless {
		declared = max(declared, s.ofOperands(c))
	}
	s.total += min(declared, literal.MaxText+1) + int64(max(len(c.Name), len(c.QualName)))
}

func (s *textSize) ofOperands(c *code.Code) (total int64) {
	r := c.InstructionReader()
	for r.Next() {
		switch i, kind := r.Op.Operand(r.Arg), r.Op.Arg; {
		case kind == versions.ArgConst && i < len(c.Consts):
			total += s.consts[i]
		case kind == versions.ArgName && i < len(c.Names):
			total += int64(len(c.Names[i]))
		case kind == versions.ArgLocal || kind == versions.ArgFree:
			name, _ := c.Variable(kind, i)
			total += int64(len(name))
		}
	}
	return total
}

func (s *textSize) of(v code.Value) int64 {
	switch v := v.(type) {
	case code.Long:
		return 1 + int64(v.BitLen()/8)
	case *code.Slice:
		return s.ofItems(v, []code.Value{v.Start, v.Stop, v.Step})
	case *code.Dict:
		return s.ofEntries(v.Entries)
	case *code.FrozenDict:
		return s.ofEntries(v.Entries)
	}
	if items := code.ItemsOf(v); len(items) > 0 {
		return s.ofItems(&items[0], items)
	}
	return 1 + int64(len(code.TextOf(v)))
}

func (s *textSize) ofEntries(entries []code.Entry) int64 {
	if len(entries) == 0 {
		return 1
	}
	if size, ok := s.containers[&entries[0]]; ok {
		return size
	}
	return s.ofItems(&entries[0], literal.Pairs(entries))
}

// ofItems measures the container at an address once. Where it holds itself, that counts for nothing.
func (s *textSize) ofItems(address any, items []code.Value) int64 {
	if size, ok := s.containers[address]; ok {
		return size
	}
	if s.containers == nil {
		s.containers = map[any]int64{}
	}
	s.containers[address] = 0
	size := int64(1)
	for _, item := range items {
		size = min(size+s.of(item), literal.MaxText+1)
	}
	s.containers[address] = size
	return size
}
