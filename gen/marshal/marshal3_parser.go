// Code generated from Marshal3.g4 by ANTLR 4.13.2. DO NOT EDIT.

package marshal

import "github.com/pycparse/pycparse/internal/wire"

// Marshal3 has a method for each rule of Marshal3.g4.
type Marshal3 struct{ *wire.Parser }

// Token types.
const (
	Marshal3EOF                 = -1
	Marshal3END                 = 1
	Marshal3BYTE                = 2
	Marshal3SHORT               = 3
	Marshal3LONG                = 4
	Marshal3TYPE_NULL           = 5
	Marshal3TYPE_NONE           = 6
	Marshal3TYPE_FALSE          = 7
	Marshal3TYPE_TRUE           = 8
	Marshal3TYPE_STOPITER       = 9
	Marshal3TYPE_ELLIPSIS       = 10
	Marshal3TYPE_REF            = 11
	Marshal3TYPE_INT            = 12
	Marshal3TYPE_LONG           = 13
	Marshal3TYPE_BINARY_FLOAT   = 14
	Marshal3TYPE_FLOAT          = 15
	Marshal3TYPE_BINARY_COMPLEX = 16
	Marshal3TYPE_COMPLEX        = 17
	Marshal3TYPE_INTERNED       = 18
	Marshal3TYPE_UNICODE        = 19
	Marshal3TYPE_STRING         = 20
	Marshal3TYPE_TUPLE          = 21
	Marshal3TYPE_LIST           = 22
	Marshal3TYPE_SET            = 23
	Marshal3TYPE_FROZENSET      = 24
	Marshal3TYPE_DICT           = 25
	Marshal3TYPE_CODE           = 26
)

// Rule indices.
const (
	Marshal3RULE_marshal          = 0
	Marshal3RULE_w_object         = 1
	Marshal3RULE_w_ref            = 2
	Marshal3RULE_w_complex_object = 3
	Marshal3RULE_w_PyLong         = 4
	Marshal3RULE_w_tuple          = 5
	Marshal3RULE_w_list           = 6
	Marshal3RULE_w_set            = 7
	Marshal3RULE_w_frozenset      = 8
	Marshal3RULE_w_dict           = 9
	Marshal3RULE_w_code           = 10
)

// Marshal3Tokens names the token types.
var Marshal3Tokens = []string{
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
	"TYPE_REF",
	"TYPE_INT",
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
	"TYPE_CODE",
}

// Marshal3Rules names the rules.
var Marshal3Rules = []string{
	"marshal",
	"w_object",
	"w_ref",
	"w_complex_object",
	"w_PyLong",
	"w_tuple",
	"w_list",
	"w_set",
	"w_frozenset",
	"w_dict",
	"w_code",
}

func (p Marshal3) Marshal() {
	p.Enter(Marshal3RULE_marshal, true)
	p.W_object()
	p.Match(Marshal3EOF)

	p.Exit(true)
}

func (p Marshal3) W_object() {
	p.Enter(Marshal3RULE_w_object, false)
	var _la int
	switch p.LA() {
	case Marshal3TYPE_NONE, Marshal3TYPE_FALSE, Marshal3TYPE_TRUE, Marshal3TYPE_STOPITER, Marshal3TYPE_ELLIPSIS:
		_la = p.LA()
		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&1984) != 0 {
			p.Match(_la)
		} else {
			p.Fail()
		}

	case Marshal3TYPE_REF:
		p.W_ref()

	case Marshal3TYPE_INT, Marshal3TYPE_LONG, Marshal3TYPE_BINARY_FLOAT, Marshal3TYPE_FLOAT, Marshal3TYPE_BINARY_COMPLEX, Marshal3TYPE_COMPLEX, Marshal3TYPE_INTERNED, Marshal3TYPE_UNICODE, Marshal3TYPE_STRING, Marshal3TYPE_TUPLE, Marshal3TYPE_LIST, Marshal3TYPE_SET, Marshal3TYPE_FROZENSET, Marshal3TYPE_DICT, Marshal3TYPE_CODE:
		p.W_complex_object()

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p Marshal3) W_ref() {
	p.Enter(Marshal3RULE_w_ref, false)
	p.Match(Marshal3TYPE_REF)

	p.Exit(false)
}

func (p Marshal3) W_complex_object() {
	p.Enter(Marshal3RULE_w_complex_object, false)
	var _la int
	switch p.LA() {
	case Marshal3TYPE_INT, Marshal3TYPE_BINARY_FLOAT, Marshal3TYPE_FLOAT, Marshal3TYPE_BINARY_COMPLEX, Marshal3TYPE_COMPLEX, Marshal3TYPE_INTERNED, Marshal3TYPE_UNICODE, Marshal3TYPE_STRING:
		_la = p.LA()
		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&2084864) != 0 {
			p.Match(_la)
		} else {
			p.Fail()
		}

	case Marshal3TYPE_TUPLE:
		p.W_tuple()

	case Marshal3TYPE_LIST:
		p.W_list()

	case Marshal3TYPE_SET:
		p.W_set()

	case Marshal3TYPE_FROZENSET:
		p.W_frozenset()

	case Marshal3TYPE_DICT:
		p.W_dict()

	case Marshal3TYPE_CODE:
		p.W_code()

	case Marshal3TYPE_LONG:
		p.W_PyLong()

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p Marshal3) W_PyLong() {
	p.Enter(Marshal3RULE_w_PyLong, false)
	p.Match(Marshal3TYPE_LONG)

	p.Exit(false)
}

func (p Marshal3) W_tuple() {
	p.Enter(Marshal3RULE_w_tuple, true)
	var _la int
	p.Match(Marshal3TYPE_TUPLE)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&134217664) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal3END)

	p.Exit(true)
}

func (p Marshal3) W_list() {
	p.Enter(Marshal3RULE_w_list, true)
	var _la int
	p.Match(Marshal3TYPE_LIST)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&134217664) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal3END)

	p.Exit(true)
}

func (p Marshal3) W_set() {
	p.Enter(Marshal3RULE_w_set, true)
	var _la int
	p.Match(Marshal3TYPE_SET)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&134217664) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal3END)

	p.Exit(true)
}

func (p Marshal3) W_frozenset() {
	p.Enter(Marshal3RULE_w_frozenset, true)
	var _la int
	p.Match(Marshal3TYPE_FROZENSET)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&134217664) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal3END)

	p.Exit(true)
}

func (p Marshal3) W_dict() {
	p.Enter(Marshal3RULE_w_dict, true)
	var _la int
	p.Match(Marshal3TYPE_DICT)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&134217664) != 0 {
		p.W_object()
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal3TYPE_NULL)

	p.Exit(true)
}

func (p Marshal3) W_code() {
	p.Enter(Marshal3RULE_w_code, true)
	p.Match(Marshal3TYPE_CODE)
	p.Match(Marshal3LONG) // co_argcount
	p.Match(Marshal3LONG) // co_kwonlyargcount
	p.Match(Marshal3LONG) // co_nlocals
	p.Match(Marshal3LONG) // co_stacksize
	p.Match(Marshal3LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal3LONG) // co_firstlineno
	p.W_object()          // co_lnotab

	p.Exit(true)
}
