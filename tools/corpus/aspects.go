package main

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// This file says of a code object what its interpreter would, in the shapes that
// the interpreter's own functions return.

// from reports whether the release is Python 3.minor or later. The shapes of the
// dis module changed on their own schedule, which no feature of the bytecode tells.
func (s *speller) from(minor int) bool { return s.release.Major == 3 && s.release.Minor >= minor }

func (s *speller) fields(c *code.Code) {
	r := s.release
	s.tag('[', 15)
	s.str(c.Name)
	if slices.Contains(r.CodeFields(), "qualname") {
		s.str(c.QualName)
	} else {
		s.none()
	}
	s.str(c.Filename)
	s.ints(c.FirstLine, c.ArgCount)
	s.intOrNone(c.PosOnlyArgCount, r.Has(versions.PositionalOnly))
	s.intOrNone(c.KwOnlyArgCount, r.Has(versions.KeywordOnly))
	nlocals := c.NLocals
	if r.Has(versions.LocalsPlus) {
		nlocals = len(c.Locals())
	}
	s.ints(nlocals, c.StackSize, int(c.Flags))
	s.bytes(string(c.Bytecode))
	for _, names := range [][]string{c.Names, c.Locals(), c.Cells(), c.Frees()} {
		s.tuple(len(names))
		for _, name := range names {
			s.str(name)
		}
	}
}

func (s *speller) tables(c *code.Code) {
	s.tag('[', 2)
	s.bytes(string(c.LineTable))
	if s.release.Has(versions.ExceptionTable) {
		s.bytes(string(c.ExceptionTable))
	} else {
		s.none()
	}
}

// instructions follows dis._unpack_opargs.
func (s *speller) instructions(c *code.Code) {
	item := s.list()
	for in := range c.Instructions() {
		item()
		if s.from(13) {
			s.tuple(4)
			s.ints(in.Offset, in.Start)
		} else {
			s.tuple(3)
			s.ints(in.Offset)
		}
		s.ints(int(in.Op.Number))
		s.intOrNone(int(in.Arg), in.Op.HasArg)
	}
}

// lineStarts follows dis.findlinestarts.
func (s *speller) lineStarts(c *code.Code) {
	item := s.list()
	spans := slices.Collect(c.Spans())
	last := int32(-2)
	for i, span := range spans {
		// Of the rows past the code, dis shows the first, and from 3.8 none.
		hidden := span.Start == span.End && i < len(spans)-1 || span.Start >= len(c.Bytecode) && s.from(8)
		if hidden || span.Line == last || span.Line < 0 && !s.from(13) {
			continue
		}
		last = span.Line
		item()
		s.tuple(2)
		s.ints(span.Start)
		s.intOrNone(int(span.Line), span.Line >= 0)
	}
}

// positions follows co_positions, which has an item for each two bytes.
func (s *speller) positions(c *code.Code) {
	item := s.list()
	if s.release.Lines != versions.LinesLocations {
		return
	}
	for span := range c.Spans() {
		for range (span.End - span.Start) / 2 {
			item()
			s.tuple(4)
			for _, n := range [...]int32{span.Line, span.EndLine, span.Column, span.EndColumn} {
				s.intOrNone(int(n), n != -1)
			}
		}
	}
}

func (s *speller) exceptions(c *code.Code) {
	ranges, _ := c.ExceptionRanges() // the verifier reports damage
	s.tag('[', len(ranges))
	for _, r := range ranges {
		s.tuple(5)
		s.ints(r.Start, r.End, r.Target, r.Depth, map[bool]int{true: 1}[r.Lasti])
	}
}

// resolved follows dis.get_instructions, with the argval of names, variables, comparisons and jumps.
func (s *speller) resolved(c *code.Code) {
	item := s.list()
	if !s.slowly || !s.from(0) {
		return
	}
	for in := range c.Instructions() {
		op, n := in.Op, in.Op.Operand(in.Arg)
		item()
		s.tuple(4)
		s.ints(in.Offset)
		s.str(op.Name)
		s.intOrNone(int(in.Arg), op.HasArg)
		variable := func(kind versions.ArgKind, index int) {
			name, _ := c.Variable(kind, index)
			s.str(name)
		}
		switch {
		case op.Arg == versions.ArgJump:
			s.ints(in.Target)
		case op.Arg == versions.ArgName:
			s.str(c.Names[n])
		case op.Arg == versions.ArgLocal || op.Arg == versions.ArgFree:
			variable(op.Arg, n)
		case op.Arg == versions.ArgLocalPair:
			s.tuple(2)
			variable(versions.ArgLocal, n>>4)
			variable(versions.ArgLocal, n&15)
		case op.Name == "COMPARE_OP":
			s.str(op.Choices[n])
		default:
			s.none()
		}
	}
}
