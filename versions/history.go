package versions

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// This file rebuilds the releases whose sources are not at hand: those with a
// magic that a later one of the same series superseded. Each lies between two
// final releases, and CPython's list of magics says what changed when.

// pastMagic is an entry of that list.
type pastMagic struct {
	number, major, minor int
	version              string // the first to have it
}

func pastOf(magic Magic) *pastMagic {
	for i := range history {
		if MagicOf(uint16(history[i].number)) == magic {
			return &history[i]
		}
	}
	return nil
}

// lastMagic returns the highest magic of a series, or of the last known before it.
func lastMagic(major, minor int) (number int) {
	for _, past := range history {
		if past.major == major && past.minor <= minor {
			number = past.number
		}
	}
	return number
}

// A change names the opcodes that, at a magic, came to be as in the final release
// of its series. Before it they are as in the series before, or absent.
type change struct {
	magic   int
	opcodes string
}

var numberChanges = [...]change{
	{62091, "WITH_CLEANUP"},
	{62171, "LIST_APPEND"},
	{62181, "JUMP_IF_FALSE JUMP_IF_TRUE JUMP_IF_FALSE_OR_POP JUMP_IF_TRUE_OR_POP POP_JUMP_IF_FALSE POP_JUMP_IF_TRUE"},
	{62191, "SETUP_WITH EXTENDED_ARG"},
	{62201, "BUILD_SET BUILD_MAP LOAD_ATTR COMPARE_OP IMPORT_NAME IMPORT_FROM"},
	{62211, "SET_ADD MAP_ADD"},
	{3010, "UNARY_CONVERT"},
	{3020, "BUILD_SET BUILD_MAP LOAD_ATTR COMPARE_OP IMPORT_NAME IMPORT_FROM EXEC_STMT"},
	{3050, "PRINT_ITEM PRINT_NEWLINE PRINT_ITEM_TO PRINT_NEWLINE_TO"},
	{3060, "BUILD_CLASS LOAD_LOCALS LOAD_BUILD_CLASS STORE_LOCALS"},
	{3061, "SLICE+0 SLICE+1 SLICE+2 SLICE+3 STORE_SLICE+0 STORE_SLICE+1 STORE_SLICE+2 STORE_SLICE+3 " +
		"DELETE_SLICE+0 DELETE_SLICE+1 DELETE_SLICE+2 DELETE_SLICE+3"},
	{3131, "POP_EXCEPT"},
	{3141, "LIST_APPEND SET_ADD MAP_ADD"},
	{3151, "JUMP_IF_FALSE JUMP_IF_TRUE JUMP_IF_FALSE_OR_POP JUMP_IF_TRUE_OR_POP POP_JUMP_IF_FALSE POP_JUMP_IF_TRUE"},
	{3170, "DUP_TOP_TWO DUP_TOPX ROT_FOUR"},
	{3260, "LOAD_CLASSDEREF"},
	{3280, "STORE_LOCALS"},
	{3330, "BUILD_LIST_UNPACK BUILD_MAP_UNPACK BUILD_MAP_UNPACK_WITH_CALL BUILD_TUPLE_UNPACK BUILD_SET_UNPACK " +
		"WITH_CLEANUP WITH_CLEANUP_START WITH_CLEANUP_FINISH"},
	{3340, "STORE_MAP"},
	{3350, "GET_YIELD_FROM_ITER"},
	{3371, "BUILD_CONST_KEY_MAP"},
	{3372, "MAKE_CLOSURE"},
	{3373, "BUILD_STRING"},
	{3375, "SETUP_ANNOTATIONS STORE_ANNOTATION"},
	{3376, "CALL_FUNCTION_VAR CALL_FUNCTION_VAR_KW CALL_FUNCTION_EX"},
	{3378, "BUILD_TUPLE_UNPACK_WITH_CALL"},
	{3393, "STORE_ANNOTATION"},
	{3401, "END_ASYNC_FOR"},
	{3421, "WITH_CLEANUP_START WITH_CLEANUP_FINISH WITH_EXCEPT_START RERAISE"},
	{3422, "BEGIN_FINALLY END_FINALLY CALL_FINALLY POP_FINALLY"},
	{3423, "IS_OP CONTAINS_OP JUMP_IF_NOT_EXC_MATCH"},
	{3424, "BUILD_LIST_UNPACK BUILD_TUPLE_UNPACK BUILD_SET_UNPACK BUILD_TUPLE_UNPACK_WITH_CALL LIST_EXTEND SET_UPDATE LIST_TO_TUPLE"},
	{3425, "BUILD_MAP_UNPACK BUILD_MAP_UNPACK_WITH_CALL DICT_MERGE DICT_UPDATE"},
	{3433, "RERAISE"},
	{3434, "GET_LEN MATCH_MAPPING MATCH_SEQUENCE MATCH_KEYS MATCH_CLASS COPY_DICT_WITHOUT_KEYS"},
	{3436, "GEN_START"},
	{3439, "ROT_N"},
	{3455, "MAKE_CELL LOAD_CLOSURE LOAD_DEREF STORE_DEREF DELETE_DEREF"},
	{3462, "COPY_DICT_WITHOUT_KEYS COPY"},
	{3464, "BINARY_OP BINARY_ADD BINARY_AND BINARY_FLOOR_DIVIDE BINARY_LSHIFT BINARY_MATRIX_MULTIPLY BINARY_MODULO " +
		"BINARY_MULTIPLY BINARY_OR BINARY_POWER BINARY_RSHIFT BINARY_SUBTRACT BINARY_TRUE_DIVIDE BINARY_XOR " +
		"INPLACE_ADD INPLACE_AND INPLACE_FLOOR_DIVIDE INPLACE_LSHIFT INPLACE_MATRIX_MULTIPLY INPLACE_MODULO " +
		"INPLACE_MULTIPLY INPLACE_OR INPLACE_POWER INPLACE_RSHIFT INPLACE_SUBTRACT INPLACE_TRUE_DIVIDE INPLACE_XOR"},
	{3465, "COPY_FREE_VARS"},
	{3466, "PREP_RERAISE_STAR"},
	{3467, "CALL_FUNCTION CALL_FUNCTION_KW CALL_METHOD"},
	{3468, "SEND YIELD_FROM"},
	{3472, "GEN_START"},
	{3473, "POP_JUMP_FORWARD_IF_NONE POP_JUMP_FORWARD_IF_NOT_NONE"},
	{3474, "RESUME"},
	{3475, "RETURN_GENERATOR"},
	{3476, "ASYNC_GEN_WRAP"},
	{3477, "DUP_TOP DUP_TOP_TWO ROT_TWO ROT_THREE ROT_FOUR ROT_N SWAP"},
	{3478, "CALL PRECALL KW_NAMES"},
	{3479, "PUSH_NULL"},
	{3481, "CACHE"},
	{3485, "GET_AWAITABLE"},
	{3489, "JUMP_BACKWARD JUMP_ABSOLUTE"},
	{3490, "JUMP_IF_NOT_EXC_MATCH CHECK_EXC_MATCH"},
	{3491, "CHECK_EG_MATCH JUMP_BACKWARD_NO_INTERRUPT"},
	{3492, "POP_JUMP_IF_FALSE POP_JUMP_IF_TRUE POP_JUMP_FORWARD_IF_FALSE POP_JUMP_FORWARD_IF_TRUE " +
		"POP_JUMP_BACKWARD_IF_FALSE POP_JUMP_BACKWARD_IF_TRUE POP_JUMP_BACKWARD_IF_NONE POP_JUMP_BACKWARD_IF_NOT_NONE"},
	{3501, "YIELD_VALUE"},
	{3502, "LOAD_FAST_CHECK"},
	{3504, "LOAD_METHOD"},
	{3506, "BINARY_SLICE STORE_SLICE"},
	{3508, "CLEANUP_THROW"},
	{3509, "POP_JUMP_IF_FALSE POP_JUMP_IF_TRUE POP_JUMP_IF_NONE POP_JUMP_IF_NOT_NONE POP_JUMP_FORWARD_IF_FALSE " +
		"POP_JUMP_FORWARD_IF_TRUE POP_JUMP_FORWARD_IF_NONE POP_JUMP_FORWARD_IF_NOT_NONE POP_JUMP_BACKWARD_IF_FALSE " +
		"POP_JUMP_BACKWARD_IF_TRUE POP_JUMP_BACKWARD_IF_NONE POP_JUMP_BACKWARD_IF_NOT_NONE"},
	{3510, "END_FOR"},
	{3513, "CALL_INTRINSIC_1 PRINT_EXPR IMPORT_STAR"},
	{3514, "ASYNC_GEN_WRAP LIST_TO_TUPLE UNARY_POSITIVE"},
	{3518, "RETURN_CONST"},
	{3520, "PREP_RERAISE_STAR CALL_INTRINSIC_2"},
	{3522, "JUMP_IF_FALSE_OR_POP JUMP_IF_TRUE_OR_POP"},
	{3526, "END_SEND"},
	{3527, "LOAD_SUPER_ATTR"},
	{3529, "LOAD_FAST_AND_CLEAR"},
	{3531, "LOAD_CLASSDEREF LOAD_LOCALS LOAD_FROM_DICT_OR_DEREF LOAD_FROM_DICT_OR_GLOBALS"},
	{3551, "LOAD_FAST_LOAD_FAST STORE_FAST_LOAD_FAST STORE_FAST_STORE_FAST"},
	{3553, "SET_FUNCTION_ATTRIBUTE"},
	{3554, "FORMAT_VALUE FORMAT_SIMPLE FORMAT_WITH_SPEC CONVERT_VALUE"},
	{3556, "LOAD_CLOSURE"},
	{3557, "TO_BOOL"},
	{3563, "CALL_KW KW_NAMES"},
	{3600, "LOAD_COMMON_CONSTANT LOAD_ASSERTION_ERROR"},
	{3602, "LOAD_SPECIAL BEFORE_WITH BEFORE_ASYNC_WITH"},
	{3603, "BUILD_CONST_KEY_MAP"},
	{3605, "ENTER_EXECUTOR"},
	{3609, "LOAD_SMALL_INT RETURN_CONST"},
	{3611, "NOT_TAKEN"},
	{3612, "POP_ITER"},
	{3616, "BINARY_SUBSCR"},
	{3619, "RESUME"},
	{3621, "LOAD_FAST_BORROW LOAD_FAST_BORROW_LOAD_FAST_BORROW"},
	{3623, "BUILD_INTERPOLATION BUILD_TEMPLATE"},
	{3656, "TRACE_RECORD ENTER_EXECUTOR"},
	{3663, "GET_YIELD_FROM_ITER"},
}

// cacheChanges is the same for the sizes of inline caches.
var cacheChanges = [...]change{
	{3481, "BINARY_OP"},
	{3482, "UNPACK_SEQUENCE LOAD_GLOBAL"},
	{3483, "COMPARE_OP BINARY_SUBSCR"},
	{3484, "LOAD_ATTR LOAD_METHOD STORE_ATTR"},
	{3486, "PRECALL CALL STORE_SUBSCR"},
	{3504, "LOAD_ATTR"},
	{3505, "FOR_ITER"},
	{3515, "COMPARE_OP"},
	{3519, "SEND"},
	{3521, "LOAD_GLOBAL"},
	{3524, "BINARY_SUBSCR"},
	{3525, "CALL"},
	{3561, "POP_JUMP_IF_FALSE POP_JUMP_IF_TRUE POP_JUMP_IF_NONE POP_JUMP_IF_NOT_NONE"},
	{3569, "CONTAINS_OP"},
	{3606, "CALL_KW"},
	{3614, "BINARY_OP"},
	{3659, "CALL_FUNCTION_EX"},
	{3662, "RESUME"},
	{3665, "GET_ITER"},
}

// uncertain lists the magics whose bytecode had things that neither final release
// has, or that changed with no note in the list.
var uncertain = [...]struct{ first, last int }{
	{62071, 62091}, {62151, 62151}, {3000, 3111}, {3190, 3210}, {3320, 3330}, {3400, 3400}, {3420, 3422},
	{3450, 3493}, {3500, 3530}, {3550, 3568}, {3600, 3622}, {3650, 3662},
}

// alphabetical is the first magic whose opcodes are numbered as [renumber] does.
const alphabetical = 3562

// release returns the release with this magic, given the final facts of its series.
func (past *pastMagic) release(final *Facts) *Release {
	e := era{major: past.major, minor: past.minor, magic: past.number}
	facts := *final
	facts.Magic, facts.Opcodes = MagicOf(uint16(past.number)), past.opcodes(final)
	if e.since(alphabetical) {
		facts.HaveArgument = renumber(facts.Opcodes, e)
	}
	r := facts.release(e)
	r.Name, r.Superseded = past.version+"-"+strconv.Itoa(past.number), true
	if e.from(3, 8) && !r.Has(PositionalOnly) {
		r.Marshal = "3.7"
	}
	for _, span := range uncertain {
		if span.first <= past.number && past.number <= span.last {
			r.Caveat = "opcodes are inferred from the history of magic numbers, and some may be wrong"
		}
	}
	return r
}

// pending returns the opcodes that were still to change in the magic's series.
func (past *pastMagic) pending(changes []change) map[string]bool {
	names := map[string]bool{}
	for _, c := range changes {
		if past.number < c.magic && c.magic <= lastMagic(past.major, past.minor) {
			for name := range strings.FieldsSeq(c.opcodes) {
				names[name] = true
			}
		}
	}
	return names
}

// opcodes takes each opcode from the final release or from the one before.
func (past *pastMagic) opcodes(final *Facts) []OpcodeFact {
	// 3.0 branched off before 2.6.
	before := cmp.Or(finalOf(CPython, past.major, past.minor-1), finalOf(CPython, 2, 5)).Opcodes
	numbers, caches := past.pending(numberChanges[:]), past.pending(cacheChanges[:])
	named := func(opcodes []OpcodeFact, name string) int {
		return slices.IndexFunc(opcodes, func(op OpcodeFact) bool { return op.Name == name })
	}
	if past.major == 3 && past.minor == 13 && past.number < alphabetical-3 { // not yet renumbered
		for _, op := range before {
			numbers[op.Name] = numbers[op.Name] || named(final.Opcodes, op.Name) >= 0
		}
	}
	var opcodes []OpcodeFact
	var taken [256]bool
	add := func(op OpcodeFact) {
		source := when(caches[op.Name], before, final.Opcodes)
		if i := named(source, op.Name); i >= 0 {
			op.Caches = source[i].Caches
		} else if caches[op.Name] {
			op.Caches = 0
		}
		if !taken[op.Number] || past.major == 3 && past.number >= alphabetical && op.Number < firstFixedNumber {
			opcodes, taken[op.Number] = append(opcodes, op), true
		}
	}
	for _, op := range before {
		if numbers[op.Name] {
			add(op)
		}
	}
	for _, op := range final.Opcodes {
		if !numbers[op.Name] {
			add(op)
		}
	}
	return opcodes
}

// firstFixedNumber is where the opcodes start that the alphabet does not number.
const firstFixedNumber = 128

// renumber numbers opcodes as CPython's generator does: by name, those without an
// argument first. It returns the number of the first that has one.
func renumber(opcodes []OpcodeFact, e era) (haveArgument int) {
	key := func(op *OpcodeFact) string { return when(describe(op.Name, e).Arg == ArgNone, "0", "1") + op.Name }
	var moving []*OpcodeFact
	for i := range opcodes {
		if op := &opcodes[i]; op.Number < firstFixedNumber && op.Name != "CACHE" && op.Name != "RESERVED" {
			moving = append(moving, op)
		}
	}
	slices.SortFunc(moving, func(a, b *OpcodeFact) int { return strings.Compare(key(a), key(b)) })
	const inplaceAddUnicode, reserved = 3, 17 // a specialized opcode and a marker keep these
	number := 0
	for _, op := range moving {
		if number++; number == inplaceAddUnicode || number == reserved {
			number++
		}
		if op.Number = uint8(number); key(op)[0] == '0' {
			haveArgument = number + 1
		}
	}
	return haveArgument
}
