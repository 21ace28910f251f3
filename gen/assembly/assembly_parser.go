// Code generated from Assembly.g4 by ANTLR 4.13.2. DO NOT EDIT.

package assembly

import "github.com/pycparse/pycparse/internal/linetree"

// AssemblyParser has a method for each rule of Assembly.g4.
type AssemblyParser struct{ *linetree.Parser }

// Token types.
const (
	AssemblyParserEOF       = -1
	AssemblyParserCODE      = 1
	AssemblyParserTRY       = 2
	AssemblyParserDIRECTIVE = 3
	AssemblyParserLABEL     = 4
	AssemblyParserNAME      = 5
	AssemblyParserNUMBER    = 6
	AssemblyParserSTRING    = 7
	AssemblyParserSLOT      = 8
	AssemblyParserSPAN      = 9
	AssemblyParserARROW     = 10
	AssemblyParserOPERATOR  = 11
	AssemblyParserRANGE     = 12
	AssemblyParserCOMMA     = 13
	AssemblyParserLPAREN    = 14
	AssemblyParserRPAREN    = 15
	AssemblyParserLBRACKET  = 16
	AssemblyParserRBRACKET  = 17
	AssemblyParserLBRACE    = 18
	AssemblyParserRBRACE    = 19
	AssemblyParserNEWLINE   = 20
	AssemblyParserSPACE     = 21
	AssemblyParserCOMMENT   = 22
	AssemblyParserSTRAY     = 23
)

// Rule indices.
const (
	AssemblyParserRULE_listing     = 0
	AssemblyParserRULE_line        = 1
	AssemblyParserRULE_instruction = 2
	AssemblyParserRULE_block       = 3
	AssemblyParserRULE_signature   = 4
	AssemblyParserRULE_parameter   = 5
	AssemblyParserRULE_guard       = 6
	AssemblyParserRULE_directive   = 7
	AssemblyParserRULE_operand     = 8
	AssemblyParserRULE_value       = 9
	AssemblyParserRULE_items       = 10
)

// AssemblyParserTokens names the token types.
var AssemblyParserTokens = []string{
	"",
	"CODE",
	"TRY",
	"DIRECTIVE",
	"LABEL",
	"NAME",
	"NUMBER",
	"STRING",
	"SLOT",
	"SPAN",
	"ARROW",
	"OPERATOR",
	"RANGE",
	"COMMA",
	"LPAREN",
	"RPAREN",
	"LBRACKET",
	"RBRACKET",
	"LBRACE",
	"RBRACE",
	"NEWLINE",
	"SPACE",
	"COMMENT",
	"STRAY",
}

// AssemblyParserRules names the rules.
var AssemblyParserRules = []string{
	"listing",
	"line",
	"instruction",
	"block",
	"signature",
	"parameter",
	"guard",
	"directive",
	"operand",
	"value",
	"items",
}

func (p AssemblyParser) Listing() {
	p.Enter(AssemblyParserRULE_listing, true)
	var _la int
	p.Line()
	_la = p.LA()
	for _la == AssemblyParserNEWLINE {
		p.Match(AssemblyParserNEWLINE)
		p.Line()

		_la = p.LA()
	}
	p.Match(AssemblyParserEOF)

	p.Exit(true)
}

func (p AssemblyParser) Line() {
	p.Enter(AssemblyParserRULE_line, true)
	var _la int
	_la = p.LA()
	if _la == AssemblyParserLABEL {
		p.Match(AssemblyParserLABEL)

	}
	switch p.LA() {
	case AssemblyParserNAME:
		p.Instruction()

	case AssemblyParserCODE:
		p.Block()

	case AssemblyParserTRY:
		p.Guard()

	case AssemblyParserDIRECTIVE:
		p.Directive()

	case AssemblyParserEOF, AssemblyParserNEWLINE:

	}

	p.Exit(true)
}

func (p AssemblyParser) Instruction() {
	p.Enter(AssemblyParserRULE_instruction, true)
	var _la int
	p.Match(AssemblyParserNAME)
	_la = p.LA()
	if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&346592) != 0 {
		p.Operand()
		_la = p.LA()
		for _la == AssemblyParserCOMMA {
			p.Match(AssemblyParserCOMMA)
			p.Operand()

			_la = p.LA()
		}

	}
	_la = p.LA()
	if _la == AssemblyParserSPAN {
		p.Match(AssemblyParserSPAN)

	}

	p.Exit(true)
}

func (p AssemblyParser) Block() {
	p.Enter(AssemblyParserRULE_block, true)
	var _la int
	p.Match(AssemblyParserCODE)
	_la = p.LA()
	if _la == AssemblyParserNAME || _la == AssemblyParserSTRING {
		p.Match(_la)
	} else {
		p.Fail()
	}
	_la = p.LA()
	if _la == AssemblyParserLPAREN {
		p.Signature()

	}

	p.Exit(true)
}

func (p AssemblyParser) Signature() {
	p.Enter(AssemblyParserRULE_signature, true)
	var _la int
	p.Match(AssemblyParserLPAREN)
	_la = p.LA()
	if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&2208) != 0 {
		p.Parameter()
		_la = p.LA()
		for _la == AssemblyParserCOMMA {
			p.Match(AssemblyParserCOMMA)
			p.Parameter()

			_la = p.LA()
		}

	}
	p.Match(AssemblyParserRPAREN)

	p.Exit(true)
}

func (p AssemblyParser) Parameter() {
	p.Enter(AssemblyParserRULE_parameter, false)
	var _la int
	switch p.LA() {
	case AssemblyParserOPERATOR:
		p.Match(AssemblyParserOPERATOR)
		_la = p.LA()
		if _la == AssemblyParserNAME || _la == AssemblyParserSTRING {
			_la = p.LA()
			if _la == AssemblyParserNAME || _la == AssemblyParserSTRING {
				p.Match(_la)
			} else {
				p.Fail()
			}

		}

	case AssemblyParserNAME:
		p.Match(AssemblyParserNAME)

	case AssemblyParserSTRING:
		p.Match(AssemblyParserSTRING)

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p AssemblyParser) Guard() {
	p.Enter(AssemblyParserRULE_guard, true)
	var _la int
	p.Match(AssemblyParserTRY)
	p.Match(AssemblyParserNAME)
	p.Match(AssemblyParserRANGE)
	p.Match(AssemblyParserNAME)
	p.Match(AssemblyParserARROW)
	p.Match(AssemblyParserNAME)
	_la = p.LA()
	for _la == AssemblyParserCOMMA {
		p.Match(AssemblyParserCOMMA)
		p.Operand()

		_la = p.LA()
	}

	p.Exit(true)
}

func (p AssemblyParser) Directive() {
	p.Enter(AssemblyParserRULE_directive, true)
	var _la int
	p.Match(AssemblyParserDIRECTIVE)
	_la = p.LA()
	if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&346592) != 0 {
		p.Operand()
		_la = p.LA()
		for _la == AssemblyParserCOMMA {
			p.Match(AssemblyParserCOMMA)
			p.Operand()

			_la = p.LA()
		}

	}

	p.Exit(true)
}

func (p AssemblyParser) Operand() {
	p.Enter(AssemblyParserRULE_operand, false)
	var _la int
	switch p.LA() {
	case AssemblyParserNAME, AssemblyParserNUMBER, AssemblyParserSTRING, AssemblyParserLPAREN, AssemblyParserLBRACKET, AssemblyParserLBRACE:
		p.Value()
		_la = p.LA()
		if _la == AssemblyParserSLOT {
			p.Match(AssemblyParserSLOT)

		}

	case AssemblyParserSLOT:
		p.Match(AssemblyParserSLOT)

	case AssemblyParserOPERATOR:
		p.Match(AssemblyParserOPERATOR)

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p AssemblyParser) Value() {
	p.Enter(AssemblyParserRULE_value, false)
	var _la int
	switch p.LA() {
	case AssemblyParserNUMBER:
		p.Match(AssemblyParserNUMBER)

	case AssemblyParserSTRING:
		p.Match(AssemblyParserSTRING)

	case AssemblyParserNAME:
		p.Match(AssemblyParserNAME)
		_la = p.LA()
		if _la == AssemblyParserLPAREN {
			p.Match(AssemblyParserLPAREN)
			p.Items()
			p.Match(AssemblyParserRPAREN)

		}

	case AssemblyParserLPAREN:
		p.Match(AssemblyParserLPAREN)
		p.Items()
		p.Match(AssemblyParserRPAREN)

	case AssemblyParserLBRACKET:
		p.Match(AssemblyParserLBRACKET)
		p.Items()
		p.Match(AssemblyParserRBRACKET)

	case AssemblyParserLBRACE:
		p.Match(AssemblyParserLBRACE)
		p.Items()
		p.Match(AssemblyParserRBRACE)

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p AssemblyParser) Items() {
	p.Enter(AssemblyParserRULE_items, false)
	var _la int
	_la = p.LA()
	if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&344288) != 0 {
		p.Value()
		_la = p.LA()
		for _la == AssemblyParserCOMMA {
			p.Match(AssemblyParserCOMMA)
			_la = p.LA()
			if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&344288) != 0 {
				p.Value()

			}

			_la = p.LA()
		}

	}

	p.Exit(false)
}
