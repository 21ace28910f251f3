package versions

// The magics of PyPy 3.11 that took up changes of CPython 3.11.
const (
	pypyQualName       = 416 // code objects hold their qualified name
	pypyExceptionTable = 432
)

// pypyOp describes PyPy's own opcodes, and those that work differently there.
func pypyOp(name string, e era) def {
	if !e.isPyPy() {
		return def{}
	}
	switch name {
	case "BUILD_LIST_FROM_ARG":
		return op(Other, 1, 2).arg(ArgNumber)
	case "JUMP_IF_NOT_DEBUG":
		return op(Other, 0, 0).goes(FlowBranch, JumpForward, 0, 0)
	case "LOAD_REVDB_VAR":
		return op(Other, 0, 1).arg(ArgNumber)
	case "DICT_UPDATE", "DICT_MERGE": // they ignore their argument
		return op(Other, 2, 1).arg(ArgNumber)
	case "BUILD_MAP_UNPACK_WITH_CALL":
		return op(Other, 0, 1).plus(popsLowByte)
	}
	if !e.hasExceptionTable() {
		return pypyBlockOp(name)
	}
	switch name {
	case "MATCH_KEYS":
		return op(MatchKeys, 2, 3)
	case "WITH_EXCEPT_START":
		return op(WithExceptStart, 4, 5)
	case "END_ASYNC_FOR":
		return op(EndAsyncFor, 3, 0)
	case "POP_JUMP_FORWARD_IF_NONE":
		return op(PopJumpIfNone, 1, 0).goes(FlowBranch, JumpForward, 1, 0)
	case "POP_JUMP_FORWARD_IF_NOT_NONE":
		return op(PopJumpIfNotNone, 1, 0).goes(FlowBranch, JumpForward, 1, 0)
	}
	return def{}
}

// pypyBlockOp describes PyPy's block stack. A finally clause gets one value there,
// an except clause three, and the previous exception is kept in a block.
func pypyBlockOp(name string) def {
	switch name {
	case "SETUP_EXCEPT":
		return op(SetupExcept, 0, 0).goes(FlowSetup, JumpForward, 0, 3)
	case "POP_EXCEPT":
		return op(PopExcept, 0, 0)
	case "WITH_CLEANUP_START":
		return op(WithCleanup, 2, 2)
	case "WITH_CLEANUP_FINISH":
		return op(WithCleanup, 2, 1)
	case "WITH_EXCEPT_START":
		return op(WithExceptStart, 2, 2)
	case "END_ASYNC_FOR":
		return op(EndAsyncFor, 4, 0)
	}
	return def{}
}
