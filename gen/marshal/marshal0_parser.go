// Code generated from Marshal0.g4 by ANTLR 4.13.2. DO NOT EDIT.

package marshal

import "github.com/pycparse/pycparse/internal/wire"

// Marshal0 has a method for each rule of Marshal0.g4.
type Marshal0 struct{ *wire.Parser }

// Token types.
const (
	Marshal0EOF           = -1
	Marshal0END           = 1
	Marshal0BYTE          = 2
	Marshal0SHORT         = 3
	Marshal0LONG          = 4
	Marshal0TYPE_NULL     = 5
	Marshal0TYPE_NONE     = 6
	Marshal0TYPE_FALSE    = 7
	Marshal0TYPE_TRUE     = 8
	Marshal0TYPE_STOPITER = 9
	Marshal0TYPE_ELLIPSIS = 10
	Marshal0TYPE_INT      = 11
	Marshal0TYPE_INT64    = 12
	Marshal0TYPE_LONG     = 13
	Marshal0TYPE_FLOAT    = 14
	Marshal0TYPE_COMPLEX  = 15
	Marshal0TYPE_UNICODE  = 16
	Marshal0TYPE_STRING   = 17
	Marshal0TYPE_TUPLE    = 18
	Marshal0TYPE_LIST     = 19
	Marshal0TYPE_DICT     = 20
	Marshal0TYPE_CODE_1_0 = 21
	Marshal0TYPE_CODE_1_3 = 22
	Marshal0TYPE_CODE_1_5 = 23
	Marshal0TYPE_CODE_2_1 = 24
	Marshal0TYPE_CODE_2_3 = 25
)

// Rule indices.
const (
	Marshal0RULE_marshal    = 0
	Marshal0RULE_w_object   = 1
	Marshal0RULE_w_tuple    = 2
	Marshal0RULE_w_list     = 3
	Marshal0RULE_w_dict     = 4
	Marshal0RULE_w_code_1_0 = 5
	Marshal0RULE_w_code_1_3 = 6
	Marshal0RULE_w_code_1_5 = 7
	Marshal0RULE_w_code_2_1 = 8
	Marshal0RULE_w_code_2_3 = 9
)

// Marshal0Tokens names the token types.
var Marshal0Tokens = []string{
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
	"TYPE_INT",
	"TYPE_INT64",
	"TYPE_LONG",
	"TYPE_FLOAT",
	"TYPE_COMPLEX",
	"TYPE_UNICODE",
	"TYPE_STRING",
	"TYPE_TUPLE",
	"TYPE_LIST",
	"TYPE_DICT",
	"TYPE_CODE_1_0",
	"TYPE_CODE_1_3",
	"TYPE_CODE_1_5",
	"TYPE_CODE_2_1",
	"TYPE_CODE_2_3",
}

// Marshal0Rules names the rules.
var Marshal0Rules = []string{
	"marshal",
	"w_object",
	"w_tuple",
	"w_list",
	"w_dict",
	"w_code_1_0",
	"w_code_1_3",
	"w_code_1_5",
	"w_code_2_1",
	"w_code_2_3",
}

func (p Marshal0) Marshal() {
	p.Enter(Marshal0RULE_marshal, true)
	p.W_object()
	p.Match(Marshal0EOF)

	p.Exit(true)
}

func (p Marshal0) W_object() {
	p.Enter(Marshal0RULE_w_object, false)
	var _la int
	switch p.LA() {
	case Marshal0TYPE_NONE, Marshal0TYPE_FALSE, Marshal0TYPE_TRUE, Marshal0TYPE_STOPITER, Marshal0TYPE_ELLIPSIS, Marshal0TYPE_INT, Marshal0TYPE_INT64, Marshal0TYPE_LONG, Marshal0TYPE_FLOAT, Marshal0TYPE_COMPLEX, Marshal0TYPE_UNICODE, Marshal0TYPE_STRING:
		_la = p.LA()
		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&262080) != 0 {
			p.Match(_la)
		} else {
			p.Fail()
		}

	case Marshal0TYPE_TUPLE:
		p.W_tuple()

	case Marshal0TYPE_LIST:
		p.W_list()

	case Marshal0TYPE_DICT:
		p.W_dict()

	case Marshal0TYPE_CODE_1_0:
		p.W_code_1_0()

	case Marshal0TYPE_CODE_1_3:
		p.W_code_1_3()

	case Marshal0TYPE_CODE_1_5:
		p.W_code_1_5()

	case Marshal0TYPE_CODE_2_1:
		p.W_code_2_1()

	case Marshal0TYPE_CODE_2_3:
		p.W_code_2_3()

	default:
		p.Fail()
	}
	p.Exit(false)
}

func (p Marshal0) W_tuple() {
	p.Enter(Marshal0RULE_w_tuple, true)
	var _la int
	p.Match(Marshal0TYPE_TUPLE)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&67108800) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal0END)

	p.Exit(true)
}

func (p Marshal0) W_list() {
	p.Enter(Marshal0RULE_w_list, true)
	var _la int
	p.Match(Marshal0TYPE_LIST)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&67108800) != 0 {
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal0END)

	p.Exit(true)
}

func (p Marshal0) W_dict() {
	p.Enter(Marshal0RULE_w_dict, true)
	var _la int
	p.Match(Marshal0TYPE_DICT)
	_la = p.LA()
	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&67108800) != 0 {
		p.W_object()
		p.W_object()

		_la = p.LA()
	}
	p.Match(Marshal0TYPE_NULL)

	p.Exit(true)
}

func (p Marshal0) W_code_1_0() {
	p.Enter(Marshal0RULE_w_code_1_0, true)
	p.Match(Marshal0TYPE_CODE_1_0)
	p.W_object() // co_code
	p.W_object() // co_consts
	p.W_object() // co_names
	p.W_object() // co_filename
	p.W_object() // co_name

	p.Exit(true)
}

func (p Marshal0) W_code_1_3() {
	p.Enter(Marshal0RULE_w_code_1_3, true)
	p.Match(Marshal0TYPE_CODE_1_3)
	p.Match(Marshal0SHORT) // co_argcount
	p.Match(Marshal0SHORT) // co_nlocals
	p.Match(Marshal0SHORT) // co_flags
	p.W_object()           // co_code
	p.W_object()           // co_consts
	p.W_object()           // co_names
	p.W_object()           // co_varnames
	p.W_object()           // co_filename
	p.W_object()           // co_name

	p.Exit(true)
}

func (p Marshal0) W_code_1_5() {
	p.Enter(Marshal0RULE_w_code_1_5, true)
	p.Match(Marshal0TYPE_CODE_1_5)
	p.Match(Marshal0SHORT) // co_argcount
	p.Match(Marshal0SHORT) // co_nlocals
	p.Match(Marshal0SHORT) // co_stacksize
	p.Match(Marshal0SHORT) // co_flags
	p.W_object()           // co_code
	p.W_object()           // co_consts
	p.W_object()           // co_names
	p.W_object()           // co_varnames
	p.W_object()           // co_filename
	p.W_object()           // co_name
	p.Match(Marshal0SHORT) // co_firstlineno
	p.W_object()           // co_lnotab

	p.Exit(true)
}

func (p Marshal0) W_code_2_1() {
	p.Enter(Marshal0RULE_w_code_2_1, true)
	p.Match(Marshal0TYPE_CODE_2_1)
	p.Match(Marshal0SHORT) // co_argcount
	p.Match(Marshal0SHORT) // co_nlocals
	p.Match(Marshal0SHORT) // co_stacksize
	p.Match(Marshal0SHORT) // co_flags
	p.W_object()           // co_code
	p.W_object()           // co_consts
	p.W_object()           // co_names
	p.W_object()           // co_varnames
	p.W_object()           // co_freevars
	p.W_object()           // co_cellvars
	p.W_object()           // co_filename
	p.W_object()           // co_name
	p.Match(Marshal0SHORT) // co_firstlineno
	p.W_object()           // co_lnotab

	p.Exit(true)
}

func (p Marshal0) W_code_2_3() {
	p.Enter(Marshal0RULE_w_code_2_3, true)
	p.Match(Marshal0TYPE_CODE_2_3)
	p.Match(Marshal0LONG) // co_argcount
	p.Match(Marshal0LONG) // co_nlocals
	p.Match(Marshal0LONG) // co_stacksize
	p.Match(Marshal0LONG) // co_flags
	p.W_object()          // co_code
	p.W_object()          // co_consts
	p.W_object()          // co_names
	p.W_object()          // co_varnames
	p.W_object()          // co_freevars
	p.W_object()          // co_cellvars
	p.W_object()          // co_filename
	p.W_object()          // co_name
	p.Match(Marshal0LONG) // co_firstlineno
	p.W_object()          // co_lnotab

	p.Exit(true)
}
