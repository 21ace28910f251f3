// Code generated from Marshal2.g4 by ANTLR 4.13.2. DO NOT EDIT.

package marshal

import "github.com/pycparse/pycparse/internal/wire"

// Marshal2 has a method for each rule of Marshal2.g4.
type Marshal2 struct{ *wire.Parser }

// Token types.
const (
	Marshal2EOF                 = -1
	Marshal2END                 = 1
	Marshal2BYTE                = 2
	Marshal2SHORT               = 3
	Marshal2LONG                = 4
	Marshal2TYPE_NULL           = 5
	Marshal2TYPE_NONE           = 6
	Marshal2TYPE_FALSE          = 7
	Marshal2TYPE_TRUE           = 8
	Marshal2TYPE_STOPITER       = 9
	Marshal2TYPE_ELLIPSIS       = 10
	Marshal2TYPE_STRINGREF      = 11
	Marshal2TYPE_INT            = 12
	Marshal2TYPE_INT64          = 13
	Marshal2TYPE_LONG           = 14
	Marshal2TYPE_BINARY_FLOAT   = 15
	Marshal2TYPE_FLOAT          = 16
	Marshal2TYPE_BINARY_COMPLEX = 17
	Marshal2TYPE_COMPLEX        = 18
	Marshal2TYPE_INTERNED       = 19
	Marshal2TYPE_UNICODE        = 20
	Marshal2TYPE_STRING         = 21
	Marshal2TYPE_TUPLE          = 22
	Marshal2TYPE_LIST           = 23
	Marshal2TYPE_SET            = 24
	Marshal2TYPE_FROZENSET      = 25
	Marshal2TYPE_DICT           = 26
	Marshal2TYPE_CODE_2_5       = 27
	Marshal2TYPE_CODE_3_0       = 28
)

// Rule indices.
const (
	Marshal2RULE_marshal     = 0
	Marshal2RULE_w_object    = 1
	Marshal2RULE_w_PyLong    = 2
	Marshal2RULE_w_tuple     = 3
	Marshal2RULE_w_list      = 4
	Marshal2RULE_w_set       = 5
	Marshal2RULE_w_frozenset = 6
	Marshal2RULE_w_dict      = 7
	Marshal2RULE_w_code_2_5  = 8
	Marshal2RULE_w_code_3_0  = 9
)

// Marshal2Tokens names the token types.
var Marshal2Tokens = []string{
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
	"TYPE_BINARY_FLOAT",
	"TYPE_FLOAT",
	"TYPE_BINARY_COMPLEX",
	"TYPE_COMPLEX",
	"TYPE_INTERNED",
	"TYPE_UNICODE",
	"TYPE_STRING",
	"TYPE_TUPLE",
	"TYPE_LIST",
	"TYPE_SET",
	"TYPE_FROZENSET",
	"TYPE_DICT",
	"TYPE_CODE_2_5",
	"TYPE_CODE_3_0",
}

// Marshal2Rules names the rules.
var Marshal2Rules = []string{
	"marshal",
	"w_object",
	"w_PyLong",
	"w_tuple",
	"w_list",
	"w_set",
	"w_frozenset",
	"w_dict",
	"w_code_2_5",
	"w_code_3_0",
}

func (p Marshal2) Marshal() {
	p.Enter(Marshal2RULE_marshal, true)
	p.W_object()
	p.Match(Marshal2EOF)

	p.Exit(true)
}

func (p Marshal2) W_object() {
	p.Enter(Marshal2RULE_w_object, false)
	var _la int
	switch p.LA() {
	case Marshal2TYPE_NONE, Marshal2TYPE_FALSE, Marshal2TYPE_TRUE, Marshal2TYPE_STOPITER, Marshal2TYPE_ELLIPSIS, Marshal2TYPE_STRINGREF, Marshal2TYPE_INT, Marshal2TYPE_INT64, Marshal2TYPE_BINARY_FLOAT, Marshal2TYPE_FLOAT, Marshal2TYPE_BINARY_COMPLEX, Marshal2TYPE_COMPLEX, Marshal2TYPE_INTERNED, Marshal2TYPE_UNICODE, Marshal2TYPE_STRING:
		_la = p.LA()
		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&4177856) != 0 {
			p.Match(_la)
		} else {
			p.Fail()
		}

	case Marshal2TYPE_TUPLE:
		p.W_tuple()

	case Marshal2TYPE_LIST:
		p.W_list()

	case Marshal2TYPE_SET:
		p.W_set()

	case Marshal2TYPE_FROZENSET:
		p.W_frozenset()

	case Marshal2TYPE_DICT:
		p.W_dict()

	case Marshal2TYPE_CODE_2_5:
		p.W_code_2_5()

	case Marshal2TYPE_CODE_3_0:
		p.W_code_3_0()

	case Marshal2TYPE_LONG:
		p.W_PyLong()

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p Marshal2) W_PyLong() {
	p.Enter(Marshal2RULE_w_PyLong, false)
	p.Match(Marshal2TYPE_LONG)

	p.Exit(false)
}

func (p Marshal2) W_tuple() {
	p.Enter(Marshal2RULE_w_tuple, true)
	var _la int
	p.Match(Marshal2TYPE_TUPLE)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&536870848) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal2END)

	p.Exit(true)
}

func (p Marshal2) W_list() {
	p.Enter(Marshal2RULE_w_list, true)
	var _la int
	p.Match(Marshal2TYPE_LIST)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&536870848) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal2END)

	p.Exit(true)
}

func (p Marshal2) W_set() {
	p.Enter(Marshal2RULE_w_set, true)
	var _la int
	p.Match(Marshal2TYPE_SET)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&536870848) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal2END)

	p.Exit(true)
}

func (p Marshal2) W_frozenset() {
	p.Enter(Marshal2RULE_w_frozenset, true)
	var _la int
	p.Match(Marshal2TYPE_FROZENSET)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&536870848) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal2END)

	p.Exit(true)
}

func (p Marshal2) W_dict() {
	p.Enter(Marshal2RULE_w_dict, true)
	var _la int
	p.Match(Marshal2TYPE_DICT)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&536870848) != 0 {
		p.W_object()
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal2TYPE_NULL)

	p.Exit(true)
}

func (p Marshal2) W_code_2_5() {
	p.Enter(Marshal2RULE_w_code_2_5, true)
	p.Match(Marshal2TYPE_CODE_2_5)
	p.Match(Marshal2LONG) // co_argcount
	p.Match(Marshal2LONG) // co_nlocals
	p.Match(Marshal2LONG) // co_stacksize
	p.Match(Marshal2LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal2LONG) // co_firstlineno
	p.W_object()          // co_lnotab

	p.Exit(true)
}

func (p Marshal2) W_code_3_0() {
	p.Enter(Marshal2RULE_w_code_3_0, true)
	p.Match(Marshal2TYPE_CODE_3_0)
	p.Match(Marshal2LONG) // co_argcount
	p.Match(Marshal2LONG) // co_kwonlyargcount
	p.Match(Marshal2LONG) // co_nlocals
	p.Match(Marshal2LONG) // co_stacksize
	p.Match(Marshal2LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal2LONG) // co_firstlineno
	p.W_object()          // co_lnotab

	p.Exit(true)
}
