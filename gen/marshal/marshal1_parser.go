// Code generated from Marshal1.g4 by ANTLR 4.13.2. DO NOT EDIT.

package marshal

import "github.com/pycparse/pycparse/internal/wire"

// Marshal1 has a method for each rule of Marshal1.g4.
type Marshal1 struct{ *wire.Parser }

// Token types.
const (
	Marshal1EOF            = -1
	Marshal1END            = 1
	Marshal1BYTE           = 2
	Marshal1SHORT          = 3
	Marshal1LONG           = 4
	Marshal1TYPE_NULL      = 5
	Marshal1TYPE_NONE      = 6
	Marshal1TYPE_FALSE     = 7
	Marshal1TYPE_TRUE      = 8
	Marshal1TYPE_STOPITER  = 9
	Marshal1TYPE_ELLIPSIS  = 10
	Marshal1TYPE_STRINGREF = 11
	Marshal1TYPE_INT       = 12
	Marshal1TYPE_INT64     = 13
	Marshal1TYPE_LONG      = 14
	Marshal1TYPE_FLOAT     = 15
	Marshal1TYPE_COMPLEX   = 16
	Marshal1TYPE_INTERNED  = 17
	Marshal1TYPE_UNICODE   = 18
	Marshal1TYPE_STRING    = 19
	Marshal1TYPE_TUPLE     = 20
	Marshal1TYPE_LIST      = 21
	Marshal1TYPE_DICT      = 22
	Marshal1TYPE_CODE      = 23
)

// Rule indices.
const (
	Marshal1RULE_marshal  = 0
	Marshal1RULE_w_object = 1
	Marshal1RULE_w_tuple  = 2
	Marshal1RULE_w_list   = 3
	Marshal1RULE_w_dict   = 4
	Marshal1RULE_w_code   = 5
)

// Marshal1Tokens names the token types.
var Marshal1Tokens = []string{
	"",
	"END",
	"BYTE",
	"SHORT",
	"LONG",
	"TYPE_NULL",
	"TYPE_NONE",
	"TYPE_FALSE",
	"TYPE_TRUE",
	"TYPE_STOPITER",
	"TYPE_ELLIPSIS",
	"TYPE_STRINGREF",
	"TYPE_INT",
	"TYPE_INT64",
	"TYPE_LONG",
	"TYPE_FLOAT",
	"TYPE_COMPLEX",
	"TYPE_INTERNED",
	"TYPE_UNICODE",
	"TYPE_STRING",
	"TYPE_TUPLE",
	"TYPE_LIST",
	"TYPE_DICT",
	"TYPE_CODE",
}

// Marshal1Rules names the rules.
var Marshal1Rules = []string{
	"marshal",
	"w_object",
	"w_tuple",
	"w_list",
	"w_dict",
	"w_code",
}

func (p Marshal1) Marshal() {
	p.Enter(Marshal1RULE_marshal, true)
	p.W_object()
	p.Match(Marshal1EOF)

	p.Exit(true)
}

func (p Marshal1) W_object() {
	p.Enter(Marshal1RULE_w_object, false)
	var _la int
	switch p.LA() {
	case Marshal1TYPE_NONE, Marshal1TYPE_FALSE, Marshal1TYPE_TRUE, Marshal1TYPE_STOPITER, Marshal1TYPE_ELLIPSIS, Marshal1TYPE_STRINGREF, Marshal1TYPE_INT, Marshal1TYPE_INT64, Marshal1TYPE_LONG, Marshal1TYPE_FLOAT, Marshal1TYPE_COMPLEX, Marshal1TYPE_INTERNED, Marshal1TYPE_UNICODE, Marshal1TYPE_STRING:
		_la = p.LA()
		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&1048512) != 0 {
			p.Match(_la)
		} else {
			p.Fail()
		}

	case Marshal1TYPE_TUPLE:
		p.W_tuple()

	case Marshal1TYPE_LIST:
		p.W_list()

	case Marshal1TYPE_DICT:
		p.W_dict()

	case Marshal1TYPE_CODE:
		p.W_code()

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p Marshal1) W_tuple() {
	p.Enter(Marshal1RULE_w_tuple, true)
	var _la int
	p.Match(Marshal1TYPE_TUPLE)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&16777152) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal1END)

	p.Exit(true)
}

func (p Marshal1) W_list() {
	p.Enter(Marshal1RULE_w_list, true)
	var _la int
	p.Match(Marshal1TYPE_LIST)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&16777152) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal1END)

	p.Exit(true)
}

func (p Marshal1) W_dict() {
	p.Enter(Marshal1RULE_w_dict, true)
	var _la int
	p.Match(Marshal1TYPE_DICT)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&16777152) != 0 {
		p.W_object()
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal1TYPE_NULL)

	p.Exit(true)
}

func (p Marshal1) W_code() {
	p.Enter(Marshal1RULE_w_code, true)
	p.Match(Marshal1TYPE_CODE)
	p.Match(Marshal1LONG) // co_argcount
	p.Match(Marshal1LONG) // co_nlocals
	p.Match(Marshal1LONG) // co_stacksize
	p.Match(Marshal1LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal1LONG) // co_firstlineno
	p.W_object()          // co_lnotab

	p.Exit(true)
}
