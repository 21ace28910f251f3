// Code generated from Marshal4.g4 by ANTLR 4.13.2. DO NOT EDIT.

package marshal

import "github.com/pycparse/pycparse/internal/wire"

// Marshal4 has a method for each rule of Marshal4.g4.
type Marshal4 struct{ *wire.Parser }

// Token types.
const (
	Marshal4EOF                           = -1
	Marshal4END                           = 1
	Marshal4BYTE                          = 2
	Marshal4SHORT                         = 3
	Marshal4LONG                          = 4
	Marshal4TYPE_NULL                     = 5
	Marshal4TYPE_NONE                     = 6
	Marshal4TYPE_FALSE                    = 7
	Marshal4TYPE_TRUE                     = 8
	Marshal4TYPE_STOPITER                 = 9
	Marshal4TYPE_ELLIPSIS                 = 10
	Marshal4TYPE_REF                      = 11
	Marshal4TYPE_INT                      = 12
	Marshal4TYPE_INT64                    = 13
	Marshal4TYPE_LONG                     = 14
	Marshal4TYPE_BINARY_FLOAT             = 15
	Marshal4TYPE_FLOAT                    = 16
	Marshal4TYPE_BINARY_COMPLEX           = 17
	Marshal4TYPE_COMPLEX                  = 18
	Marshal4TYPE_SHORT_ASCII_INTERNED     = 19
	Marshal4TYPE_SHORT_ASCII              = 20
	Marshal4TYPE_ASCII_INTERNED           = 21
	Marshal4TYPE_ASCII                    = 22
	Marshal4TYPE_INTERNED                 = 23
	Marshal4TYPE_UNICODE                  = 24
	Marshal4TYPE_STRING                   = 25
	Marshal4TYPE_SMALL_TUPLE              = 26
	Marshal4TYPE_TUPLE                    = 27
	Marshal4TYPE_LIST                     = 28
	Marshal4TYPE_SET                      = 29
	Marshal4TYPE_FROZENSET                = 30
	Marshal4TYPE_DICT                     = 31
	Marshal4TYPE_CODE_3_4                 = 32
	Marshal4TYPE_CODE_3_8                 = 33
	Marshal4TYPE_CODE_3_10                = 34
	Marshal4TYPE_CODE_3_11                = 35
	Marshal4TYPE_CODE_3_11_EXCEPTIONTABLE = 36
	Marshal4TYPE_CODE_3_11_NO_NLOCALS     = 37
	Marshal4TYPE_CODE_3_11_LOCALSPLUS     = 38
	Marshal4TYPE_CODE_3_11_COLUMNS        = 39
	Marshal4TYPE_CODE_3_11_QUALNAME       = 40
	Marshal4TYPE_CODE_PYPY3_11_QUALNAME   = 41
	Marshal4TYPE_CODE_PYPY3_11            = 42
)

// Rule indices.
const (
	Marshal4RULE_marshal                    = 0
	Marshal4RULE_w_object                   = 1
	Marshal4RULE_w_ref                      = 2
	Marshal4RULE_w_complex_object           = 3
	Marshal4RULE_w_PyLong                   = 4
	Marshal4RULE_w_small_tuple              = 5
	Marshal4RULE_w_tuple                    = 6
	Marshal4RULE_w_list                     = 7
	Marshal4RULE_w_set                      = 8
	Marshal4RULE_w_frozenset                = 9
	Marshal4RULE_w_dict                     = 10
	Marshal4RULE_w_code_3_4                 = 11
	Marshal4RULE_w_code_3_8                 = 12
	Marshal4RULE_w_code_3_10                = 13
	Marshal4RULE_w_code_3_11                = 14
	Marshal4RULE_w_code_3_11_exceptiontable = 15
	Marshal4RULE_w_code_3_11_no_nlocals     = 16
	Marshal4RULE_w_code_3_11_localsplus     = 17
	Marshal4RULE_w_code_3_11_columns        = 18
	Marshal4RULE_w_code_3_11_qualname       = 19
	Marshal4RULE_w_code_pypy3_11_qualname   = 20
	Marshal4RULE_w_code_pypy3_11            = 21
)

// Marshal4Tokens names the token types.
var Marshal4Tokens = []string{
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
	"TYPE_CODE_3_4",
	"TYPE_CODE_3_8",
	"TYPE_CODE_3_10",
	"TYPE_CODE_3_11",
	"TYPE_CODE_3_11_EXCEPTIONTABLE",
	"TYPE_CODE_3_11_NO_NLOCALS",
	"TYPE_CODE_3_11_LOCALSPLUS",
	"TYPE_CODE_3_11_COLUMNS",
	"TYPE_CODE_3_11_QUALNAME",
	"TYPE_CODE_PYPY3_11_QUALNAME",
	"TYPE_CODE_PYPY3_11",
}

// Marshal4Rules names the rules.
var Marshal4Rules = []string{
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
	"w_code_3_4",
	"w_code_3_8",
	"w_code_3_10",
	"w_code_3_11",
	"w_code_3_11_exceptiontable",
	"w_code_3_11_no_nlocals",
	"w_code_3_11_localsplus",
	"w_code_3_11_columns",
	"w_code_3_11_qualname",
	"w_code_pypy3_11_qualname",
	"w_code_pypy3_11",
}

func (p Marshal4) Marshal() {
	p.Enter(Marshal4RULE_marshal, true)
	p.W_object()
	p.Match(Marshal4EOF)

	p.Exit(true)
}

func (p Marshal4) W_object() {
	p.Enter(Marshal4RULE_w_object, false)
	var _la int
	switch p.LA() {
	case Marshal4TYPE_NONE, Marshal4TYPE_FALSE, Marshal4TYPE_TRUE, Marshal4TYPE_STOPITER, Marshal4TYPE_ELLIPSIS, Marshal4TYPE_INT64:
		_la = p.LA()
		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&10176) != 0 {
			p.Match(_la)
		} else {
			p.Fail()
		}

	case Marshal4TYPE_REF:
		p.W_ref()

	case Marshal4TYPE_INT, Marshal4TYPE_LONG, Marshal4TYPE_BINARY_FLOAT, Marshal4TYPE_FLOAT, Marshal4TYPE_BINARY_COMPLEX, Marshal4TYPE_COMPLEX, Marshal4TYPE_SHORT_ASCII_INTERNED, Marshal4TYPE_SHORT_ASCII, Marshal4TYPE_ASCII_INTERNED, Marshal4TYPE_ASCII, Marshal4TYPE_INTERNED, Marshal4TYPE_UNICODE, Marshal4TYPE_STRING, Marshal4TYPE_SMALL_TUPLE, Marshal4TYPE_TUPLE, Marshal4TYPE_LIST, Marshal4TYPE_SET, Marshal4TYPE_FROZENSET, Marshal4TYPE_DICT, Marshal4TYPE_CODE_3_4, Marshal4TYPE_CODE_3_8, Marshal4TYPE_CODE_3_10, Marshal4TYPE_CODE_3_11, Marshal4TYPE_CODE_3_11_EXCEPTIONTABLE, Marshal4TYPE_CODE_3_11_NO_NLOCALS, Marshal4TYPE_CODE_3_11_LOCALSPLUS, Marshal4TYPE_CODE_3_11_COLUMNS, Marshal4TYPE_CODE_3_11_QUALNAME, Marshal4TYPE_CODE_PYPY3_11_QUALNAME, Marshal4TYPE_CODE_PYPY3_11:
		p.W_complex_object()

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p Marshal4) W_ref() {
	p.Enter(Marshal4RULE_w_ref, false)
	p.Match(Marshal4TYPE_REF)

	p.Exit(false)
}

func (p Marshal4) W_complex_object() {
	p.Enter(Marshal4RULE_w_complex_object, false)
	var _la int
	switch p.LA() {
	case Marshal4TYPE_INT, Marshal4TYPE_BINARY_FLOAT, Marshal4TYPE_FLOAT, Marshal4TYPE_BINARY_COMPLEX, Marshal4TYPE_COMPLEX, Marshal4TYPE_SHORT_ASCII_INTERNED, Marshal4TYPE_SHORT_ASCII, Marshal4TYPE_ASCII_INTERNED, Marshal4TYPE_ASCII, Marshal4TYPE_INTERNED, Marshal4TYPE_UNICODE, Marshal4TYPE_STRING:
		_la = p.LA()
		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&67080192) != 0 {
			p.Match(_la)
		} else {
			p.Fail()
		}

	case Marshal4TYPE_SMALL_TUPLE:
		p.W_small_tuple()

	case Marshal4TYPE_TUPLE:
		p.W_tuple()

	case Marshal4TYPE_LIST:
		p.W_list()

	case Marshal4TYPE_SET:
		p.W_set()

	case Marshal4TYPE_FROZENSET:
		p.W_frozenset()

	case Marshal4TYPE_DICT:
		p.W_dict()

	case Marshal4TYPE_CODE_3_4:
		p.W_code_3_4()

	case Marshal4TYPE_CODE_3_8:
		p.W_code_3_8()

	case Marshal4TYPE_CODE_3_10:
		p.W_code_3_10()

	case Marshal4TYPE_CODE_3_11:
		p.W_code_3_11()

	case Marshal4TYPE_CODE_3_11_EXCEPTIONTABLE:
		p.W_code_3_11_exceptiontable()

	case Marshal4TYPE_CODE_3_11_NO_NLOCALS:
		p.W_code_3_11_no_nlocals()

	case Marshal4TYPE_CODE_3_11_LOCALSPLUS:
		p.W_code_3_11_localsplus()

	case Marshal4TYPE_CODE_3_11_COLUMNS:
		p.W_code_3_11_columns()

	case Marshal4TYPE_CODE_3_11_QUALNAME:
		p.W_code_3_11_qualname()

	case Marshal4TYPE_CODE_PYPY3_11_QUALNAME:
		p.W_code_pypy3_11_qualname()

	case Marshal4TYPE_CODE_PYPY3_11:
		p.W_code_pypy3_11()

	case Marshal4TYPE_LONG:
		p.W_PyLong()

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p Marshal4) W_PyLong() {
	p.Enter(Marshal4RULE_w_PyLong, false)
	p.Match(Marshal4TYPE_LONG)

	p.Exit(false)
}

func (p Marshal4) W_small_tuple() {
	p.Enter(Marshal4RULE_w_small_tuple, true)
	var _la int
	p.Match(Marshal4TYPE_SMALL_TUPLE)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&8796093022144) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal4END)

	p.Exit(true)
}

func (p Marshal4) W_tuple() {
	p.Enter(Marshal4RULE_w_tuple, true)
	var _la int
	p.Match(Marshal4TYPE_TUPLE)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&8796093022144) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal4END)

	p.Exit(true)
}

func (p Marshal4) W_list() {
	p.Enter(Marshal4RULE_w_list, true)
	var _la int
	p.Match(Marshal4TYPE_LIST)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&8796093022144) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal4END)

	p.Exit(true)
}

func (p Marshal4) W_set() {
	p.Enter(Marshal4RULE_w_set, true)
	var _la int
	p.Match(Marshal4TYPE_SET)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&8796093022144) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal4END)

	p.Exit(true)
}

func (p Marshal4) W_frozenset() {
	p.Enter(Marshal4RULE_w_frozenset, true)
	var _la int
	p.Match(Marshal4TYPE_FROZENSET)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&8796093022144) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal4END)

	p.Exit(true)
}

func (p Marshal4) W_dict() {
	p.Enter(Marshal4RULE_w_dict, true)
	var _la int
	p.Match(Marshal4TYPE_DICT)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&8796093022144) != 0 {
		p.W_object()
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal4TYPE_NULL)

	p.Exit(true)
}

func (p Marshal4) W_code_3_4() {
	p.Enter(Marshal4RULE_w_code_3_4, true)
	p.Match(Marshal4TYPE_CODE_3_4)
	p.Match(Marshal4LONG) // co_argcount
	p.Match(Marshal4LONG) // co_kwonlyargcount
	p.Match(Marshal4LONG) // co_nlocals
	p.Match(Marshal4LONG) // co_stacksize
	p.Match(Marshal4LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal4LONG) // co_firstlineno
	p.W_object()          // co_lnotab

	p.Exit(true)
}

func (p Marshal4) W_code_3_8() {
	p.Enter(Marshal4RULE_w_code_3_8, true)
	p.Match(Marshal4TYPE_CODE_3_8)
	p.Match(Marshal4LONG) // co_argcount
	p.Match(Marshal4LONG) // co_posonlyargcount
	p.Match(Marshal4LONG) // co_kwonlyargcount
	p.Match(Marshal4LONG) // co_nlocals
	p.Match(Marshal4LONG) // co_stacksize
	p.Match(Marshal4LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal4LONG) // co_firstlineno
	p.W_object()          // co_lnotab

	p.Exit(true)
}

func (p Marshal4) W_code_3_10() {
	p.Enter(Marshal4RULE_w_code_3_10, true)
	p.Match(Marshal4TYPE_CODE_3_10)
	p.Match(Marshal4LONG) // co_argcount
	p.Match(Marshal4LONG) // co_posonlyargcount
	p.Match(Marshal4LONG) // co_kwonlyargcount
	p.Match(Marshal4LONG) // co_nlocals
	p.Match(Marshal4LONG) // co_stacksize
	p.Match(Marshal4LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal4LONG) // co_firstlineno
	p.W_object()          // co_linetable

	p.Exit(true)
}

func (p Marshal4) W_code_3_11() {
	p.Enter(Marshal4RULE_w_code_3_11, true)
	p.Match(Marshal4TYPE_CODE_3_11)
	p.Match(Marshal4LONG) // co_argcount
	p.Match(Marshal4LONG) // co_posonlyargcount
	p.Match(Marshal4LONG) // co_kwonlyargcount
	p.Match(Marshal4LONG) // co_stacksize
	p.Match(Marshal4LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_localsplusnames
	p.W_object()          // co_localspluskinds
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.W_object()          // co_qualname
	p.Match(Marshal4LONG) // co_firstlineno
	p.W_object()          // co_linetable
	p.W_object()          // co_exceptiontable

	p.Exit(true)
}

func (p Marshal4) W_code_3_11_exceptiontable() {
	p.Enter(Marshal4RULE_w_code_3_11_exceptiontable, true)
	p.Match(Marshal4TYPE_CODE_3_11_EXCEPTIONTABLE)
	p.Match(Marshal4LONG) // co_argcount
	p.Match(Marshal4LONG) // co_posonlyargcount
	p.Match(Marshal4LONG) // co_kwonlyargcount
	p.Match(Marshal4LONG) // co_nlocals
	p.Match(Marshal4LONG) // co_stacksize
	p.Match(Marshal4LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal4LONG) // co_firstlineno
	p.W_object()          // co_linetable
	p.W_object()          // co_exceptiontable

	p.Exit(true)
}

func (p Marshal4) W_code_3_11_no_nlocals() {
	p.Enter(Marshal4RULE_w_code_3_11_no_nlocals, true)
	p.Match(Marshal4TYPE_CODE_3_11_NO_NLOCALS)
	p.Match(Marshal4LONG) // co_argcount
	p.Match(Marshal4LONG) // co_posonlyargcount
	p.Match(Marshal4LONG) // co_kwonlyargcount
	p.Match(Marshal4LONG) // co_stacksize
	p.Match(Marshal4LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal4LONG) // co_firstlineno
	p.W_object()          // co_linetable
	p.W_object()          // co_exceptiontable

	p.Exit(true)
}

func (p Marshal4) W_code_3_11_localsplus() {
	p.Enter(Marshal4RULE_w_code_3_11_localsplus, true)
	p.Match(Marshal4TYPE_CODE_3_11_LOCALSPLUS)
	p.Match(Marshal4LONG) // co_argcount
	p.Match(Marshal4LONG) // co_posonlyargcount
	p.Match(Marshal4LONG) // co_kwonlyargcount
	p.Match(Marshal4LONG) // co_stacksize
	p.Match(Marshal4LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_localsplusnames
	p.W_object()          // co_localspluskinds
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal4LONG) // co_firstlineno
	p.W_object()          // co_linetable
	p.W_object()          // co_exceptiontable

	p.Exit(true)
}

func (p Marshal4) W_code_3_11_columns() {
	p.Enter(Marshal4RULE_w_code_3_11_columns, true)
	p.Match(Marshal4TYPE_CODE_3_11_COLUMNS)
	p.Match(Marshal4LONG) // co_argcount
	p.Match(Marshal4LONG) // co_posonlyargcount
	p.Match(Marshal4LONG) // co_kwonlyargcount
	p.Match(Marshal4LONG) // co_stacksize
	p.Match(Marshal4LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_localsplusnames
	p.W_object()          // co_localspluskinds
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal4LONG) // co_firstlineno
	p.W_object()          // co_linetable
	p.W_object()          // co_endlinetable
	p.W_object()          // co_columntable
	p.W_object()          // co_exceptiontable

	p.Exit(true)
}

func (p Marshal4) W_code_3_11_qualname() {
	p.Enter(Marshal4RULE_w_code_3_11_qualname, true)
	p.Match(Marshal4TYPE_CODE_3_11_QUALNAME)
	p.Match(Marshal4LONG) // co_argcount
	p.Match(Marshal4LONG) // co_posonlyargcount
	p.Match(Marshal4LONG) // co_kwonlyargcount
	p.Match(Marshal4LONG) // co_stacksize
	p.Match(Marshal4LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_localsplusnames
	p.W_object()          // co_localspluskinds
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.W_object()          // co_qualname
	p.Match(Marshal4LONG) // co_firstlineno
	p.W_object()          // co_linetable
	p.W_object()          // co_endlinetable
	p.W_object()          // co_columntable
	p.W_object()          // co_exceptiontable

	p.Exit(true)
}

func (p Marshal4) W_code_pypy3_11_qualname() {
	p.Enter(Marshal4RULE_w_code_pypy3_11_qualname, true)
	p.Match(Marshal4TYPE_CODE_PYPY3_11_QUALNAME)
	p.Match(Marshal4LONG) // co_argcount
	p.Match(Marshal4LONG) // co_posonlyargcount
	p.Match(Marshal4LONG) // co_kwonlyargcount
	p.Match(Marshal4LONG) // co_nlocals
	p.Match(Marshal4LONG) // co_stacksize
	p.Match(Marshal4LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.W_object()          // co_qualname
	p.Match(Marshal4LONG) // co_firstlineno
	p.W_object()          // co_linetable

	p.Exit(true)
}

func (p Marshal4) W_code_pypy3_11() {
	p.Enter(Marshal4RULE_w_code_pypy3_11, true)
	p.Match(Marshal4TYPE_CODE_PYPY3_11)
	p.Match(Marshal4LONG) // co_argcount
	p.Match(Marshal4LONG) // co_posonlyargcount
	p.Match(Marshal4LONG) // co_kwonlyargcount
	p.Match(Marshal4LONG) // co_nlocals
	p.Match(Marshal4LONG) // co_stacksize
	p.Match(Marshal4LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.W_object()          // co_qualname
	p.Match(Marshal4LONG) // co_firstlineno
	p.W_object()          // co_linetable
	p.W_object()          // co_exceptiontable

	p.Exit(true)
}
