// Code generated from Marshal6.g4 by ANTLR 4.13.2. DO NOT EDIT.

package marshal

import "github.com/pycparse/pycparse/internal/wire"

// Marshal6 has a method for each rule of Marshal6.g4.
type Marshal6 struct{ *wire.Parser }

// Token types.
const (
	Marshal6EOF                       = -1
	Marshal6END                       = 1
	Marshal6BYTE                      = 2
	Marshal6SHORT                     = 3
	Marshal6LONG                      = 4
	Marshal6TYPE_NULL                 = 5
	Marshal6TYPE_NONE                 = 6
	Marshal6TYPE_FALSE                = 7
	Marshal6TYPE_TRUE                 = 8
	Marshal6TYPE_STOPITER             = 9
	Marshal6TYPE_ELLIPSIS             = 10
	Marshal6TYPE_REF                  = 11
	Marshal6TYPE_INT                  = 12
	Marshal6TYPE_INT64                = 13
	Marshal6TYPE_LONG                 = 14
	Marshal6TYPE_BINARY_FLOAT         = 15
	Marshal6TYPE_FLOAT                = 16
	Marshal6TYPE_BINARY_COMPLEX       = 17
	Marshal6TYPE_COMPLEX              = 18
	Marshal6TYPE_SHORT_ASCII_INTERNED = 19
	Marshal6TYPE_SHORT_ASCII          = 20
	Marshal6TYPE_ASCII_INTERNED       = 21
	Marshal6TYPE_ASCII                = 22
	Marshal6TYPE_INTERNED             = 23
	Marshal6TYPE_UNICODE              = 24
	Marshal6TYPE_STRING               = 25
	Marshal6TYPE_SMALL_TUPLE          = 26
	Marshal6TYPE_TUPLE                = 27
	Marshal6TYPE_LIST                 = 28
	Marshal6TYPE_SET                  = 29
	Marshal6TYPE_FROZENSET            = 30
	Marshal6TYPE_DICT                 = 31
	Marshal6TYPE_FROZENDICT           = 32
	Marshal6TYPE_SLICE                = 33
	Marshal6TYPE_CODE                 = 34
)

// Rule indices.
const (
	Marshal6RULE_marshal          = 0
	Marshal6RULE_w_object         = 1
	Marshal6RULE_w_ref            = 2
	Marshal6RULE_w_complex_object = 3
	Marshal6RULE_w_PyLong         = 4
	Marshal6RULE_w_small_tuple    = 5
	Marshal6RULE_w_tuple          = 6
	Marshal6RULE_w_list           = 7
	Marshal6RULE_w_set            = 8
	Marshal6RULE_w_frozenset      = 9
	Marshal6RULE_w_dict           = 10
	Marshal6RULE_w_frozendict     = 11
	Marshal6RULE_w_slice          = 12
	Marshal6RULE_w_code           = 13
)

// Marshal6Tokens names the token types.
var Marshal6Tokens = []string{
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
	"TYPE_INT64",
	"TYPE_LONG",
	"TYPE_BINARY_FLOAT",
	"TYPE_FLOAT",
	"TYPE_BINARY_COMPLEX",
	"TYPE_COMPLEX",
	"TYPE_SHORT_ASCII_INTERNED",
	"TYPE_SHORT_ASCII",
	"TYPE_ASCII_INTERNED",
	"TYPE_ASCII",
	"TYPE_INTERNED",
	"TYPE_UNICODE",
	"TYPE_STRING",
	"TYPE_SMALL_TUPLE",
	"TYPE_TUPLE",
	"TYPE_LIST",
	"TYPE_SET",
	"TYPE_FROZENSET",
	"TYPE_DICT",
	"TYPE_FROZENDICT",
	"TYPE_SLICE",
	"TYPE_CODE",
}

// Marshal6Rules names the rules.
var Marshal6Rules = []string{
	"marshal",
	"w_object",
	"w_ref",
	"w_complex_object",
	"w_PyLong",
	"w_small_tuple",
	"w_tuple",
	"w_list",
	"w_set",
	"w_frozenset",
	"w_dict",
	"w_frozendict",
	"w_slice",
	"w_code",
}

func (p Marshal6) Marshal() {
	p.Enter(Marshal6RULE_marshal, true)
	p.W_object()
	p.Match(Marshal6EOF)

	p.Exit(true)
}

func (p Marshal6) W_object() {
	p.Enter(Marshal6RULE_w_object, false)
	var _la int
	switch p.LA() {
	case Marshal6TYPE_NONE, Marshal6TYPE_FALSE, Marshal6TYPE_TRUE, Marshal6TYPE_STOPITER, Marshal6TYPE_ELLIPSIS, Marshal6TYPE_INT64:
		_la = p.LA()
		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&10176) != 0 {
			p.Match(_la)
		} else {
			p.Fail()
		}

	case Marshal6TYPE_REF:
		p.W_ref()

	case Marshal6TYPE_INT, Marshal6TYPE_LONG, Marshal6TYPE_BINARY_FLOAT, Marshal6TYPE_FLOAT, Marshal6TYPE_BINARY_COMPLEX, Marshal6TYPE_COMPLEX, Marshal6TYPE_SHORT_ASCII_INTERNED, Marshal6TYPE_SHORT_ASCII, Marshal6TYPE_ASCII_INTERNED, Marshal6TYPE_ASCII, Marshal6TYPE_INTERNED, Marshal6TYPE_UNICODE, Marshal6TYPE_STRING, Marshal6TYPE_SMALL_TUPLE, Marshal6TYPE_TUPLE, Marshal6TYPE_LIST, Marshal6TYPE_SET, Marshal6TYPE_FROZENSET, Marshal6TYPE_DICT, Marshal6TYPE_FROZENDICT, Marshal6TYPE_SLICE, Marshal6TYPE_CODE:
		p.W_complex_object()

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p Marshal6) W_ref() {
	p.Enter(Marshal6RULE_w_ref, false)
	p.Match(Marshal6TYPE_REF)

	p.Exit(false)
}

func (p Marshal6) W_complex_object() {
	p.Enter(Marshal6RULE_w_complex_object, false)
	var _la int
	switch p.LA() {
	case Marshal6TYPE_INT, Marshal6TYPE_BINARY_FLOAT, Marshal6TYPE_FLOAT, Marshal6TYPE_BINARY_COMPLEX, Marshal6TYPE_COMPLEX, Marshal6TYPE_SHORT_ASCII_INTERNED, Marshal6TYPE_SHORT_ASCII, Marshal6TYPE_ASCII_INTERNED, Marshal6TYPE_ASCII, Marshal6TYPE_INTERNED, Marshal6TYPE_UNICODE, Marshal6TYPE_STRING:
		_la = p.LA()
		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&67080192) != 0 {
			p.Match(_la)
		} else {
			p.Fail()
		}

	case Marshal6TYPE_SMALL_TUPLE:
		p.W_small_tuple()

	case Marshal6TYPE_TUPLE:
		p.W_tuple()

	case Marshal6TYPE_LIST:
		p.W_list()

	case Marshal6TYPE_SET:
		p.W_set()

	case Marshal6TYPE_FROZENSET:
		p.W_frozenset()

	case Marshal6TYPE_DICT:
		p.W_dict()

	case Marshal6TYPE_FROZENDICT:
		p.W_frozendict()

	case Marshal6TYPE_SLICE:
		p.W_slice()

	case Marshal6TYPE_CODE:
		p.W_code()

	case Marshal6TYPE_LONG:
		p.W_PyLong()

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p Marshal6) W_PyLong() {
	p.Enter(Marshal6RULE_w_PyLong, false)
	p.Match(Marshal6TYPE_LONG)

	p.Exit(false)
}

func (p Marshal6) W_small_tuple() {
	p.Enter(Marshal6RULE_w_small_tuple, true)
	var _la int
	p.Match(Marshal6TYPE_SMALL_TUPLE)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&34359738304) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal6END)

	p.Exit(true)
}

func (p Marshal6) W_tuple() {
	p.Enter(Marshal6RULE_w_tuple, true)
	var _la int
	p.Match(Marshal6TYPE_TUPLE)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&34359738304) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal6END)

	p.Exit(true)
}

func (p Marshal6) W_list() {
	p.Enter(Marshal6RULE_w_list, true)
	var _la int
	p.Match(Marshal6TYPE_LIST)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&34359738304) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal6END)

	p.Exit(true)
}

func (p Marshal6) W_set() {
	p.Enter(Marshal6RULE_w_set, true)
	var _la int
	p.Match(Marshal6TYPE_SET)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&34359738304) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal6END)

	p.Exit(true)
}

func (p Marshal6) W_frozenset() {
	p.Enter(Marshal6RULE_w_frozenset, true)
	var _la int
	p.Match(Marshal6TYPE_FROZENSET)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&34359738304) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal6END)

	p.Exit(true)
}

func (p Marshal6) W_dict() {
	p.Enter(Marshal6RULE_w_dict, true)
	var _la int
	p.Match(Marshal6TYPE_DICT)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&34359738304) != 0 {
		p.W_object()
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal6TYPE_NULL)

	p.Exit(true)
}

func (p Marshal6) W_frozendict() {
	p.Enter(Marshal6RULE_w_frozendict, true)
	var _la int
	p.Match(Marshal6TYPE_FROZENDICT)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&34359738304) != 0 {
		p.W_object()
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal6TYPE_NULL)

	p.Exit(true)
}

func (p Marshal6) W_slice() {
	p.Enter(Marshal6RULE_w_slice, true)
	p.Match(Marshal6TYPE_SLICE)
	p.W_object() // slice_start
	p.W_object() // slice_stop
	p.W_object() // slice_step

	p.Exit(true)
}

func (p Marshal6) W_code() {
	p.Enter(Marshal6RULE_w_code, true)
	p.Match(Marshal6TYPE_CODE)
	p.Match(Marshal6LONG) // co_argcount
	p.Match(Marshal6LONG) // co_posonlyargcount
	p.Match(Marshal6LONG) // co_kwonlyargcount
	p.Match(Marshal6LONG) // co_stacksize
	p.Match(Marshal6LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_localsplusnames
	p.W_object()          // co_localspluskinds
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.W_object()          // co_qualname
	p.Match(Marshal6LONG) // co_firstlineno
	p.W_object()          // co_linetable
	p.W_object()          // co_exceptiontable

	p.Exit(true)
}
