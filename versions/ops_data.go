package versions

import "strings"

// stackOp describes the opcodes that do nothing, or only move values about.
func stackOp(name string, e era) def {
	switch name {
	case "STOP_CODE", "RESERVED", "INTERPRETER_EXIT", "EXIT_INIT_CHECK":
		return op(Invalid, 0, 0)
	case "ENTER_EXECUTOR", "TRACE_RECORD":
		return op(Invalid, 0, 0).arg(ArgNumber)
	case "NOP":
		return op(Nop, 0, 0)
	case "NOT_TAKEN":
		return op(NotTaken, 0, 0)
	case "CACHE":
		return op(Cache, 0, 0)
	case "EXTENDED_ARG":
		return op(ExtendedArg, 0, 0).arg(ArgNumber)
	case "RESUME":
		return op(Resume, 0, 0).arg(ArgNumber)
	case "SET_LINENO":
		return op(SetLine, 0, 0).arg(ArgNumber)
	case "POP_TOP":
		return op(Pop, 1, 0)
	case "PUSH_NULL":
		return op(PushNull, 0, 1)
	case "DUP_TOP":
		return op(Copy, 1, 2).implies(1)
	case "COPY":
		return op(Copy, 0, 1).plus(reachesArg)
	case "DUP_TOP_TWO":
		return op(CopyMany, 2, 4).implies(2)
	case "DUP_TOPX":
		return op(CopyMany, 0, 0).plus(func(n int) (int, int) { return n, 2 * n })
	case "ROT_TWO":
		return op(Swap, 2, 2).implies(2)
	case "SWAP":
		return op(Swap, 0, 0).plus(reachesArg)
	case "ROT_THREE":
		return op(Rotate, 3, 3).implies(3)
	case "ROT_FOUR":
		return op(Rotate, 4, 4).implies(4).variant()
	case "ROT_N":
		return op(Rotate, 0, 0).plus(reachesArg).variant()
	case "LOAD_CONST":
		return op(LoadConst, 0, 1).arg(ArgConst)
	case "LOAD_SMALL_INT":
		return op(LoadSmallInt, 0, 1).arg(ArgNumber)
	case "LOAD_ASSERTION_ERROR":
		return op(LoadAssertionError, 0, 1)
	case "LOAD_COMMON_CONSTANT":
		names := []string{"AssertionError", "NotImplementedError", "tuple", "all", "any", "list", "set", "None", "''", "True", "False", "-1"}
		return op(LoadCommonConstant, 0, 1).choice(when(e.from(3, 15), names, names[:5])...)
	}
	return def{}
}

// variableOp describes the opcodes that load, store and delete variables and attributes.
func variableOp(name string, e era) def {
	switch name {
	case "LOAD_FAST":
		return op(LoadFast, 0, 1).arg(ArgLocal)
	case "LOAD_FAST_BORROW":
		return op(LoadFast, 0, 1).arg(ArgLocal).borrows()
	case "LOAD_FAST_CHECK":
		return op(LoadFastCheck, 0, 1).arg(ArgLocal)
	case "LOAD_FAST_AND_CLEAR":
		return op(LoadFastAndClear, 0, 1).arg(ArgLocal)
	case "STORE_FAST":
		return op(StoreFast, 1, 0).arg(ArgLocal)
	case "DELETE_FAST":
		return op(DeleteFast, 0, 0).arg(ArgLocal)
	case "LOAD_FAST_LOAD_FAST":
		return op(LoadFastLoadFast, 0, 2).arg(ArgLocalPair)
	case "LOAD_FAST_BORROW_LOAD_FAST_BORROW":
		return op(LoadFastLoadFast, 0, 2).arg(ArgLocalPair).borrows()
	case "STORE_FAST_LOAD_FAST":
		return op(StoreFastLoadFast, 1, 1).arg(ArgLocalPair)
	case "STORE_FAST_STORE_FAST":
		return op(StoreFastStoreFast, 2, 0).arg(ArgLocalPair)
	case "RESERVE_FAST": // the constant names the locals, which code objects did not yet list
		return op(Other, 0, 0).arg(ArgConst)
	case "LOAD_NAME":
		return op(LoadName, 0, 1).arg(ArgName)
	case "LOAD_LOCAL":
		return op(LoadName, 0, 1).arg(ArgName).variant()
	case "STORE_NAME":
		return op(StoreName, 1, 0).arg(ArgName)
	case "DELETE_NAME":
		return op(DeleteName, 0, 0).arg(ArgName)
	case "LOAD_GLOBAL":
		d := op(LoadGlobal, 0, 1).arg(ArgName)
		return when(e.since(3488), d.flags("NULL").plus(pushesLowBit), d)
	case "STORE_GLOBAL":
		return op(StoreGlobal, 1, 0).arg(ArgName)
	case "DELETE_GLOBAL":
		return op(DeleteGlobal, 0, 0).arg(ArgName)
	case "LOAD_LOCALS":
		return op(LoadLocals, 0, 1)
	case "LOAD_GLOBALS":
		return op(Other, 0, 1)
	case "STORE_LOCALS":
		return op(Other, 1, 0)
	case "LOAD_CLOSURE":
		return op(LoadClosure, 0, 1).arg(ArgFree)
	case "LOAD_DEREF":
		return op(LoadDeref, 0, 1).arg(ArgFree)
	case "STORE_DEREF":
		return op(StoreDeref, 1, 0).arg(ArgFree)
	case "DELETE_DEREF":
		return op(DeleteDeref, 0, 0).arg(ArgFree)
	case "LOAD_CLASSDEREF":
		return op(LoadClassDeref, 0, 1).arg(ArgFree)
	case "LOAD_FROM_DICT_OR_DEREF":
		return op(LoadFromDictOrDeref, 1, 1).arg(ArgFree)
	case "LOAD_FROM_DICT_OR_GLOBALS":
		return op(LoadFromDictOrGlobals, 1, 1).arg(ArgName)
	case "MAKE_CELL":
		return op(MakeCell, 0, 0).arg(ArgFree)
	case "COPY_FREE_VARS":
		return op(CopyFreeVars, 0, 0).arg(ArgNumber)
	case "LOAD_ATTR":
		d := op(LoadAttr, 1, 1).arg(ArgName)
		return when(e.since(3504), d.flags("NULL|self").plus(pushesLowBit), d)
	case "STORE_ATTR":
		return op(StoreAttr, 2, 0).arg(ArgName)
	case "DELETE_ATTR":
		return op(DeleteAttr, 1, 0).arg(ArgName)
	case "LOAD_METHOD", "LOOKUP_METHOD":
		return op(LoadMethod, 1, 2).arg(ArgName)
	case "LOAD_SUPER_ATTR":
		return op(LoadSuperAttr, 3, 1).arg(ArgName).flags("NULL|self", "explicit").plus(pushesLowBit)
	case "LOAD_SPECIAL":
		return op(LoadSpecial, 1, 2).choice("__enter__", "__exit__", "__aenter__", "__aexit__")
	}
	return def{}
}

// operatorOp describes the opcodes that apply operators, subscripts and slices.
func operatorOp(name string, e era) def {
	switch name {
	case "UNARY_POSITIVE":
		return op(Unary, 1, 1).applies(Positive)
	case "UNARY_NEGATIVE":
		return op(Unary, 1, 1).applies(Negative)
	case "UNARY_NOT":
		return op(Unary, 1, 1).applies(Not)
	case "UNARY_INVERT":
		return op(Unary, 1, 1).applies(Invert)
	case "UNARY_CONVERT":
		return op(Unary, 1, 1).applies(Repr)
	case "TO_BOOL":
		return op(ToBool, 1, 1)
	case "BINARY_OP":
		return op(Binary, 2, 1).picks(binaryOperators(e)...)
	case "COMPARE_OP":
		return compareOp(e)
	case "IS_OP":
		return op(Compare, 2, 1).picks(Is, IsNot).variant()
	case "CONTAINS_OP":
		return op(Compare, 2, 1).picks(In, NotIn).variant()
	case "STORE_SUBSCR":
		return op(StoreSubscript, 3, 0)
	case "DELETE_SUBSCR":
		return op(DeleteSubscript, 2, 0)
	case "BINARY_SLICE":
		return op(LoadSlice, 3, 1).implies(3)
	case "STORE_SLICE":
		return op(StoreSlice, 4, 0).implies(3)
	case "CALL_INTRINSIC_1":
		d := op(Intrinsic1, 1, 1).choice(
			"INTRINSIC_1_INVALID", "INTRINSIC_PRINT", "INTRINSIC_IMPORT_STAR", "INTRINSIC_STOPITERATION_ERROR",
			"INTRINSIC_ASYNC_GEN_WRAP", "INTRINSIC_UNARY_POSITIVE", "INTRINSIC_LIST_TO_TUPLE", "INTRINSIC_TYPEVAR",
			"INTRINSIC_PARAMSPEC", "INTRINSIC_TYPEVARTUPLE", "INTRINSIC_SUBSCRIPT_GENERIC", "INTRINSIC_TYPEALIAS")
		d.operators = []Operator{5: Positive}
		return d
	case "CALL_INTRINSIC_2":
		names := []string{
			"INTRINSIC_2_INVALID", "INTRINSIC_PREP_RERAISE_STAR", "INTRINSIC_TYPEVAR_WITH_BOUND",
			"INTRINSIC_TYPEVAR_WITH_CONSTRAINTS", "INTRINSIC_SET_FUNCTION_TYPE_PARAMS", "INTRINSIC_SET_TYPEPARAM_DEFAULT",
		}
		return op(Intrinsic2, 2, 1).choice(when(e.from(3, 13), names, names[:5])...)
	}
	if base, variant, ok := strings.Cut(name, "+"); ok {
		return oldSliceOp(base, variant[0]-'0')
	}
	prefix, rest, _ := strings.Cut(name, "_")
	if operator := operatorNamed(rest); operator != NoOperator && (prefix == "BINARY" || prefix == "INPLACE") {
		return op(Binary, 2, 1).applies(when(prefix == "INPLACE", operator|InPlace, operator))
	}
	return def{}
}

// oldSliceOp describes SLICE+0 and its kin. Bit 1 of bounds says that there is
// a lower one on the stack, and bit 2 an upper.
func oldSliceOp(base string, bounds uint8) def {
	n := int8(bounds&1 + bounds>>1)
	switch base {
	case "SLICE":
		return op(LoadSlice, 1+n, 1).implies(bounds)
	case "STORE_SLICE":
		return op(StoreSlice, 2+n, 0).implies(bounds)
	case "DELETE_SLICE":
		return op(DeleteSlice, 1+n, 0).implies(bounds)
	}
	return def{}
}

var operatorNames = [...]string{
	Add: "ADD", And: "AND", FloorDivide: "FLOOR_DIVIDE", LeftShift: "LSHIFT", MatrixMultiply: "MATRIX_MULTIPLY",
	Multiply: "MULTIPLY", Remainder: "MODULO", Or: "OR", Power: "POWER", RightShift: "RSHIFT", Subtract: "SUBTRACT",
	TrueDivide: "TRUE_DIVIDE", Xor: "XOR", ClassicDivide: "DIVIDE", Subscript: "SUBSCR",
}

// operatorNamed returns the operator of the opcode BINARY_name.
func operatorNamed(name string) Operator {
	for operator, known := range operatorNames {
		if known == name {
			return Operator(operator)
		}
	}
	return NoOperator
}

func binaryOperators(e era) []Operator {
	var all []Operator
	for _, form := range [...]Operator{0, InPlace} {
		for operator := Add; operator <= Xor; operator++ {
			all = append(all, operator|form)
		}
	}
	if e.since(3616) {
		all = append(all, Subscript)
	}
	return all
}

func compareOp(e era) def {
	all := []Operator{Less, LessEqual, Equal, NotEqual, Greater, GreaterEqual, In, NotIn, Is, IsNot, ExceptionMatch}
	d := op(Compare, 2, 1).picks(when(e.since(3423), all[:6], all)...)
	switch {
	case e.since(3557):
		return d.flags("", "", "", "", "bool")
	case e.since(3515):
		return d.flags("", "", "", "")
	}
	return d
}

// containerOp describes the opcodes that build, unpack, format and match values.
func containerOp(name string, e era) def {
	switch name {
	case "BUILD_TUPLE":
		return op(BuildTuple, 0, 1).plus(popsArg)
	case "BUILD_LIST":
		return op(BuildList, 0, 1).plus(popsArg)
	case "BUILD_SET":
		return op(BuildSet, 0, 1).plus(popsArg)
	case "BUILD_STRING":
		return op(BuildString, 0, 1).plus(popsArg)
	case "BUILD_MAP": // at first the argument was only a hint of the size
		return when(e.since(3330), op(BuildMap, 0, 1).plus(popsPairs), op(BuildMap, 0, 1).arg(ArgNumber))
	case "STORE_MAP":
		return op(Other, 3, 1)
	case "BUILD_CONST_KEY_MAP":
		return op(BuildConstKeyMap, 1, 1).plus(popsArg)
	case "BUILD_SLICE":
		return op(BuildSlice, 2, 1).plus(func(n int) (int, int) { return when(n == 3, 1, 0), 0 })
	case "BUILD_LIST_UNPACK", "BUILD_TUPLE_UNPACK", "BUILD_SET_UNPACK", "BUILD_MAP_UNPACK", "BUILD_TUPLE_UNPACK_WITH_CALL":
		return op(Other, 0, 1).plus(popsArg)
	case "BUILD_MAP_UNPACK_WITH_CALL": // at first the high byte said where the function lies
		return op(Other, 0, 1).plus(when(e.since(3376), popsArg, popsLowByte))
	case "BUILD_TEMPLATE":
		return op(Other, 2, 1)
	case "BUILD_INTERPOLATION":
		return op(Other, 2, 1).plus(popsLowBit)
	case "LIST_APPEND", "SET_ADD":
		meaning := when(name == "SET_ADD", SetAdd, ListAppend)
		return when(e.since(62171) || e.since(3141), op(meaning, 1, 0).plus(reachesArg), op(meaning, 2, 0))
	case "LIST_EXTEND":
		return op(ListExtend, 1, 0).plus(reachesArg)
	case "SET_UPDATE":
		return op(SetUpdate, 1, 0).plus(reachesArg)
	case "DICT_UPDATE":
		return op(DictUpdate, 1, 0).plus(reachesArg)
	case "DICT_MERGE":
		return op(DictMerge, 1, 0).plus(reachesArg)
	case "MAP_ADD":
		return op(MapAdd, 2, 0).plus(reachesArg)
	case "LIST_TO_TUPLE":
		return op(ListToTuple, 1, 1)
	case "UNPACK_SEQUENCE":
		return op(UnpackSequence, 1, 0).plus(pushesArg)
	case "UNPACK_TUPLE", "UNPACK_LIST", "UNPACK_ARG":
		return op(Other, 1, 0).plus(pushesArg)
	case "UNPACK_VARARG":
		return op(Other, 1, 1).plus(pushesArg)
	case "UNPACK_EX":
		return op(UnpackStarred, 1, 1).plus(func(n int) (int, int) { return 0, n&0xff + n>>8 })
	case "FORMAT_VALUE":
		return op(FormatValue, 1, 1).choice("", "str", "repr", "ascii",
			"with format", "str, with format", "repr, with format", "ascii, with format").
			plus(func(n int) (int, int) { return n >> 2 & 1, 0 })
	case "FORMAT_SIMPLE":
		return op(FormatSimple, 1, 1)
	case "FORMAT_WITH_SPEC":
		return op(FormatWithSpec, 2, 1)
	case "CONVERT_VALUE":
		return op(ConvertValue, 1, 1).choice("", "str", "repr", "ascii")
	case "GET_LEN":
		return op(GetLen, 1, 2)
	case "MATCH_MAPPING":
		return op(MatchMapping, 1, 2)
	case "MATCH_SEQUENCE":
		return op(MatchSequence, 1, 2)
	case "MATCH_KEYS":
		return op(MatchKeys, 2, when[int8](e.since(3462), 3, 4))
	case "MATCH_CLASS":
		return op(MatchClass, 3, when[int8](e.since(3462), 1, 2)).arg(ArgNumber)
	case "COPY_DICT_WITHOUT_KEYS":
		return op(Other, 2, 2)
	}
	return def{}
}
