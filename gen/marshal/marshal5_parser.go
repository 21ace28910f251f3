// Code generated from Marshal5.g4 by ANTLR 4.13.2. DO NOT EDIT.

package marshal

import "github.com/pycparse/pycparse/internal/wire"

// Marshal5 has a method for each rule of Marshal5.g4.
type Marshal5 struct{ *wire.Parser }

// Token types.
const (
	Marshal5EOF                       = -1
	Marshal5END                       = 1
	Marshal5BYTE                      = 2
	Marshal5SHORT                     = 3
	Marshal5LONG                      = 4
	Marshal5TYPE_NULL                 = 5
	Marshal5TYPE_NONE                 = 6
	Marshal5TYPE_FALSE                = 7
	Marshal5TYPE_TRUE                 = 8
	Marshal5TYPE_STOPITER             = 9
	Marshal5TYPE_ELLIPSIS             = 10
	Marshal5TYPE_REF                  = 11
	Marshal5TYPE_INT                  = 12
	Marshal5TYPE_INT64                = 13
	Marshal5TYPE_LONG                 = 14
	Marshal5TYPE_BINARY_FLOAT         = 15
	Marshal5TYPE_FLOAT                = 16
	Marshal5TYPE_BINARY_COMPLEX       = 17
	Marshal5TYPE_COMPLEX              = 18
	Marshal5TYPE_SHORT_ASCII_INTERNED = 19
	Marshal5TYPE_SHORT_ASCII          = 20
	Marshal5TYPE_ASCII_INTERNED       = 21
	Marshal5TYPE_ASCII                = 22
	Marshal5TYPE_INTERNED             = 23
	Marshal5TYPE_UNICODE              = 24
	Marshal5TYPE_STRING               = 25
	Marshal5TYPE_SMALL_TUPLE          = 26
	Marshal5TYPE_TUPLE                = 27
	Marshal5TYPE_LIST                 = 28
	Marshal5TYPE_SET                  = 29
	Marshal5TYPE_FROZENSET            = 30
	Marshal5TYPE_DICT                 = 31
	Marshal5TYPE_SLICE                = 32
	Marshal5TYPE_CODE                 = 33
)

// Rule indices.
const (
	Marshal5RULE_marshal          = 0
	Marshal5RULE_w_object         = 1
	Marshal5RULE_w_ref            = 2
	Marshal5RULE_w_complex_object = 3
	Marshal5RULE_w_PyLong         = 4
	Marshal5RULE_w_small_tuple    = 5
	Marshal5RULE_w_tuple          = 6
	Marshal5RULE_w_list           = 7
	Marshal5RULE_w_set            = 8
	Marshal5RULE_w_frozenset      = 9
	Marshal5RULE_w_dict           = 10
	Marshal5RULE_w_slice          = 11
	Marshal5RULE_w_code           = 12
)

// Marshal5Tokens names the token types.
var Marshal5Tokens = []string{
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
	"TYPE_SLICE",
	"TYPE_CODE",
}

// Marshal5Rules names the rules.
var Marshal5Rules = []string{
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
	"w_slice",
	"w_code",
}

func (p Marshal5) Marshal() {
	p.Enter(Marshal5RULE_marshal, true)
	p.W_object()
	p.Match(Marshal5EOF)

	p.Exit(true)
}

func (p Marshal5) W_object() {
	p.Enter(Marshal5RULE_w_object, false)
	var _la int
	switch p.LA() {
	case Marshal5TYPE_NONE, Marshal5TYPE_FALSE, Marshal5TYPE_TRUE, Marshal5TYPE_STOPITER, Marshal5TYPE_ELLIPSIS, Marshal5TYPE_INT64:
		_la = p.LA()
		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&10176) != 0 {
			p.Match(_la)
		} else {
			p.Fail()
		}

	case Marshal5TYPE_REF:
		p.W_ref()

	case Marshal5TYPE_INT, Marshal5TYPE_LONG, Marshal5TYPE_BINARY_FLOAT, Marshal5TYPE_FLOAT, Marshal5TYPE_BINARY_COMPLEX, Marshal5TYPE_COMPLEX, Marshal5TYPE_SHORT_ASCII_INTERNED, Marshal5TYPE_SHORT_ASCII, Marshal5TYPE_ASCII_INTERNED, Marshal5TYPE_ASCII, Marshal5TYPE_INTERNED, Marshal5TYPE_UNICODE, Marshal5TYPE_STRING, Marshal5TYPE_SMALL_TUPLE, Marshal5TYPE_TUPLE, Marshal5TYPE_LIST, Marshal5TYPE_SET, Marshal5TYPE_FROZENSET, Marshal5TYPE_DICT, Marshal5TYPE_SLICE, Marshal5TYPE_CODE:
		p.W_complex_object()

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p Marshal5) W_ref() {
	p.Enter(Marshal5RULE_w_ref, false)
	p.Match(Marshal5TYPE_REF)

	p.Exit(false)
}

func (p Marshal5) W_complex_object() {
	p.Enter(Marshal5RULE_w_complex_object, false)
	var _la int
	switch p.LA() {
	case Marshal5TYPE_INT, Marshal5TYPE_BINARY_FLOAT, Marshal5TYPE_FLOAT, Marshal5TYPE_BINARY_COMPLEX, Marshal5TYPE_COMPLEX, Marshal5TYPE_SHORT_ASCII_INTERNED, Marshal5TYPE_SHORT_ASCII, Marshal5TYPE_ASCII_INTERNED, Marshal5TYPE_ASCII, Marshal5TYPE_INTERNED, Marshal5TYPE_UNICODE, Marshal5TYPE_STRING:
		_la = p.LA()
		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&67080192) != 0 {
			p.Match(_la)
		} else {
			p.Fail()
		}

	case Marshal5TYPE_SMALL_TUPLE:
		p.W_small_tuple()

	case Marshal5TYPE_TUPLE:
		p.W_tuple()

	case Marshal5TYPE_LIST:
		p.W_list()

	case Marshal5TYPE_SET:
		p.W_set()

	case Marshal5TYPE_FROZENSET:
		p.W_frozenset()

	case Marshal5TYPE_DICT:
		p.W_dict()

	case Marshal5TYPE_SLICE:
		p.W_slice()

	case Marshal5TYPE_CODE:
		p.W_code()

	case Marshal5TYPE_LONG:
		p.W_PyLong()

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p Marshal5) W_PyLong() {
	p.Enter(Marshal5RULE_w_PyLong, false)
	p.Match(Marshal5TYPE_LONG)

	p.Exit(false)
}

func (p Marshal5) W_small_tuple() {
	p.Enter(Marshal5RULE_w_small_tuple, true)
	var _la int
	p.Match(Marshal5TYPE_SMALL_TUPLE)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&17179869120) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal5END)

	p.Exit(true)
}

func (p Marshal5) W_tuple() {
	p.Enter(Marshal5RULE_w_tuple, true)
	var _la int
	p.Match(Marshal5TYPE_TUPLE)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&17179869120) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal5END)

	p.Exit(true)
}

func (p Marshal5) W_list() {
	p.Enter(Marshal5RULE_w_list, true)
	var _la int
	p.Match(Marshal5TYPE_LIST)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&17179869120) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal5END)

	p.Exit(true)
}

func (p Marshal5) W_set() {
	p.Enter(Marshal5RULE_w_set, true)
	var _la int
	p.Match(Marshal5TYPE_SET)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&17179869120) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal5END)

	p.Exit(true)
}

func (p Marshal5) W_frozenset() {
	p.Enter(Marshal5RULE_w_frozenset, true)
	var _la int
	p.Match(Marshal5TYPE_FROZENSET)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&17179869120) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal5END)

	p.Exit(true)
}

func (p Marshal5) W_dict() {
	p.Enter(Marshal5RULE_w_dict, true)
	var _la int
	p.Match(Marshal5TYPE_DICT)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&17179869120) != 0 {
		p.W_object()
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal5TYPE_NULL)

	p.Exit(true)
}

func (p Marshal5) W_slice() {
	p.Enter(Marshal5RULE_w_slice, true)
	p.Match(Marshal5TYPE_SLICE)
	p.W_object() // slice_start
	p.W_object() // slice_stop
	p.W_object() // slice_step

	p.Exit(true)
}

func (p Marshal5) W_code() {
	p.Enter(Marshal5RULE_w_code, true)
	p.Match(Marshal5TYPE_CODE)
	p.Match(Marshal5LONG) // co_argcount
	p.Match(Marshal5LONG) // co_posonlyargcount
	p.Match(Marshal5LONG) // co_kwonlyargcount
	p.Match(Marshal5LONG) // co_stacksize
	p.Match(Marshal5LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_localsplusnames
	p.W_object()          // co_localspluskinds
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.W_object()          // co_qualname
	p.Match(Marshal5LONG) // co_firstlineno
	p.W_object()          // co_linetable
	p.W_object()          // co_exceptiontable

	p.Exit(true)
}
