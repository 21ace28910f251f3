package versions

import (
	"math/bits"
	"strings"
)

// jumpOp describes the opcodes that jump, loop and return.
func jumpOp(name string, e era) def {
	// A loop holds its iterator on the stack, and from 3.15 an index beside it.
	loop := when[int8](e.since(3652), 2, 1)
	switch name {
	case "JUMP_FORWARD":
		return op(Jump, 0, 0).goes(FlowJump, JumpForward, 0, 0)
	case "JUMP_ABSOLUTE":
		return op(Jump, 0, 0).goes(FlowJump, JumpAbsolute, 0, 0).variant()
	case "JUMP_BACKWARD":
		return op(Jump, 0, 0).goes(FlowJump, JumpBackward, 0, 0).variant()
	case "JUMP_BACKWARD_NO_INTERRUPT":
		return op(JumpNoInterrupt, 0, 0).goes(FlowJump, JumpBackward, 0, 0)
	case "JUMP_IF_TRUE":
		return op(JumpIfTrue, 1, 1).goes(FlowBranch, JumpForward, 1, 1)
	case "JUMP_IF_FALSE":
		return op(JumpIfFalse, 1, 1).goes(FlowBranch, JumpForward, 1, 1)
	case "JUMP_IF_TRUE_OR_POP", "JUMP_IF_FALSE_OR_POP":
		return op(when(name == "JUMP_IF_TRUE_OR_POP", JumpIfTrueOrPop, JumpIfFalseOrPop), 1, 0).
			goes(FlowBranch, when(e.since(3493), JumpForward, JumpAbsolute), 1, 1)
	case "JUMP_IF_NOT_EXC_MATCH":
		kept := when[int8](e.since(3463), 1, 0)
		return op(JumpIfNotExceptionMatch, 2, kept).goes(FlowBranch, JumpAbsolute, 2, kept)
	case "GET_ITER":
		return op(GetIter, 1, loop).arg(when(e.since(3663), ArgNumber, ArgNone))
	case "FOR_ITER": // once it stopped popping the iterator, its target was written as if it had pushed a value
		return op(ForIter, loop, loop+1).goes(FlowBranch, JumpForward, loop, when(e.since(3510), loop+1, 0))
	case "FOR_LOOP":
		return op(Other, 2, 3).goes(FlowBranch, JumpForward, 2, 0)
	case "END_FOR":
		return op(EndFor, when[int8](e.since(3568), 1, 2), 0)
	case "POP_ITER":
		return op(PopIter, loop, 0)
	case "RETURN_VALUE":
		return op(Return, 1, 0).stops()
	case "RETURN_CONST":
		return op(ReturnConst, 0, 0).arg(ArgConst).stops()
	}
	if rest, ok := strings.CutPrefix(name, "POP_JUMP_"); ok {
		return popJumpOp(rest, e)
	}
	return def{}
}

// popJumpOp describes POP_JUMP_[FORWARD_|BACKWARD_]IF_condition.
func popJumpOp(name string, e era) def {
	direction, condition, _ := strings.Cut(name, "IF_")
	var d def
	switch condition {
	case "TRUE":
		d = op(PopJumpIfTrue, 1, 0)
	case "FALSE":
		d = op(PopJumpIfFalse, 1, 0)
	case "NONE":
		d = op(PopJumpIfNone, 1, 0)
	case "NOT_NONE":
		d = op(PopJumpIfNotNone, 1, 0)
	default:
		return def{}
	}
	if direction == "BACKWARD_" {
		return d.goes(FlowBranch, JumpBackward, 1, 0).variant()
	}
	return d.goes(FlowBranch, when(e.since(3492), JumpForward, JumpAbsolute), 1, 0)
}

// popsArguments counts positional arguments in the low byte and keyword pairs in the next.
func popsArguments(arg int) (pops, pushes int) { return arg&0xff + 2*(arg>>8&0xff), 0 }

// popsDefaults adds to that the annotations of a Python 3 function, counted in the high half.
func popsDefaults(arg int) (pops, pushes int) {
	pops, _ = popsArguments(arg)
	return pops + arg>>16&0x7fff, 0
}

// callOp describes the opcodes that make and call functions.
func callOp(name string, e era) def {
	simple := e.since(3376) && (!e.isPyPy() || e.from(3, 7)) // the argument is a plain count
	switch name {
	case "UNARY_CALL":
		return op(Other, 1, 1)
	case "BINARY_CALL":
		return op(Other, 2, 1)
	case "CALL_FUNCTION":
		return op(Call, 1, 1).plus(when(simple, popsArg, popsArguments))
	case "CALL_FUNCTION_VAR":
		return op(CallUnpacked, 2, 1).plus(popsArguments)
	case "CALL_FUNCTION_VAR_KW":
		return op(CallUnpacked, 3, 1).plus(popsArguments).variant()
	case "CALL_FUNCTION_KW":
		return when(simple, op(CallKeywords, 2, 1).plus(popsArg), op(CallUnpacked, 2, 1).plus(popsArguments).variant())
	case "CALL_FUNCTION_EX":
		if e.since(3615) {
			return op(CallUnpacked, 4, 1)
		}
		return op(CallUnpacked, when[int8](e.since(3479), 3, 2), 1).plus(popsLowBit)
	case "CALL_METHOD":
		return op(CallMethod, 2, 1).plus(when(simple, popsArg, popsArguments))
	case "CALL_METHOD_KW":
		return op(Other, 3, 1).plus(popsArg)
	case "PRECALL": // CPython's compiler has it pop the arguments, but they stay until CALL
		return op(Precall, 2, 2).plus(reachesArg)
	case "CALL":
		return op(Call, 2, 1).plus(popsArg)
	case "CALL_KW":
		return op(CallKeywords, 3, 1).plus(popsArg)
	case "KW_NAMES":
		return op(KeywordNames, 0, 0).arg(ArgConst)
	case "BUILD_FUNCTION":
		return op(MakeFunction, 1, 1)
	case "SET_FUNC_ARGS":
		return op(Other, 2, 1).arg(ArgNumber)
	case "MAKE_FUNCTION":
		return makeFunctionOp(e)
	case "MAKE_CLOSURE":
		// Until 2.5 it also popped a cell for each free variable of the code on top,
		// which only a reader of the constants can count.
		d := op(MakeClosure, when[int8](e.from(2, 5), 2, 1)+when[int8](e.since(3200), 1, 0), 1)
		return d.plus(when(e.major == 3, popsDefaults, popsArg))
	case "SET_FUNCTION_ATTRIBUTE":
		return op(SetFunctionAttribute, 2, 1).bits(functionParts[:when(e.from(3, 14), 5, 4)]...)
	case "LOAD_BUILD_CLASS":
		return op(LoadBuildClass, 0, 1)
	case "BUILD_CLASS":
		return op(Other, 3, 1)
	}
	return def{}
}

var functionParts = [...]string{"defaults", "kwdefaults", "annotations", "closure", "annotate"}

func makeFunctionOp(e era) def {
	// The qualified name lay above the code until the code object held it.
	d := op(MakeFunction, when[int8](e.since(3200) && !e.since(3460) && e.pypyMagic < pypyQualName, 2, 1), 1)
	switch {
	case e.since(3553):
		return d
	case e.since(3372):
		return d.bits(functionParts[:4]...).plus(func(n int) (int, int) { return bits.OnesCount(uint(n & 0xf)), 0 })
	case e.major == 3:
		return d.plus(popsDefaults)
	}
	return d.plus(popsArg)
}

// generatorOp describes the opcodes of generators and coroutines.
func generatorOp(name string, e era) def {
	receiver := when[int8](e.since(3663), 2, 1)
	switch name {
	case "RETURN_GENERATOR": // the first resumption pushes the value sent
		return op(ReturnGenerator, 0, 1)
	case "GEN_START":
		return op(GeneratorStart, 1, 0).arg(ArgNumber)
	case "YIELD_VALUE":
		hasArg := e.since(3501) && e.magic != 3564
		return op(Yield, 1, when[int8](e.from(2, 5), 1, 0)).arg(when(hasArg, ArgNumber, ArgNone))
	case "YIELD_FROM":
		return op(YieldFrom, 2, 1)
	case "SEND":
		return op(Send, receiver+1, receiver+1).goes(FlowBranch, JumpForward, receiver+1, when(e.since(3519), receiver+1, 1))
	case "END_SEND":
		return op(EndSend, receiver+1, 1)
	case "CLEANUP_THROW":
		return op(CleanupThrow, receiver+2, receiver+1)
	case "GET_YIELD_FROM_ITER":
		return op(GetYieldFromIter, 1, 1)
	case "GET_AWAITABLE":
		return op(GetAwaitable, 1, 1).arg(when(e.since(3485), ArgNumber, ArgNone))
	case "GET_AITER":
		return op(GetAsyncIter, 1, 1)
	case "GET_ANEXT":
		return op(GetAsyncNext, 1, 2)
	case "ASYNC_GEN_WRAP":
		return op(Other, 1, 1)
	case "END_ASYNC_FOR":
		d := op(EndAsyncFor, 1+e.exceptionSlots(), 0)
		return when(e.since(3618), d.goes(FlowNext, JumpBackward, 0, 0), d)
	}
	return def{}
}

// exceptionSlots returns how many values the interpreter pushes on entering a
// handler: the exception, as one value or three, and maybe the one before it.
func (e era) exceptionSlots() int8 {
	switch {
	case e.since(3469) || e.isPyPy():
		return 1
	case e.since(3450):
		return 3
	case e.since(3131):
		return 6
	}
	return 3
}

// exceptionOp describes the opcodes that raise and handle exceptions, and those of the block stack.
func exceptionOp(name string, e era) def {
	slots := e.exceptionSlots()
	exception := min(slots, 3)
	switch name {
	case "RAISE_VARARGS":
		return op(Raise, 0, 0).plus(popsArg).stops()
	case "RAISE_EXCEPTION":
		return op(Raise, 2, 0).implies(2).stops()
	case "RERAISE":
		return op(Reraise, exception, 0).arg(when(e.since(3433), ArgNumber, ArgNone)).stops()
	case "PUSH_EXC_INFO":
		return op(PushExceptionInfo, exception, 2*exception)
	case "POP_EXCEPT":
		return op(PopExcept, exception, 0)
	case "CHECK_EXC_MATCH":
		return op(CheckExceptionMatch, 2, 2)
	case "CHECK_EG_MATCH":
		return op(CheckGroupMatch, 2, 2)
	case "PREP_RERAISE_STAR":
		return op(Other, 2, 1)
	case "BEFORE_WITH":
		return op(BeforeWith, 1, 2)
	case "BEFORE_ASYNC_WITH":
		return op(BeforeAsyncWith, 1, 2)
	case "WITH_EXCEPT_START": // it reaches down to __exit__
		depth := 2*exception + when[int8](e.since(3450), 2, 1) + when[int8](e.since(3602), 1, 0)
		return op(WithExceptStart, depth, depth+1)
	case "WITH_CLEANUP":
		return op(WithCleanup, slots+1, slots)
	case "WITH_CLEANUP_START":
		return op(WithCleanup, slots+1, slots+3)
	case "WITH_CLEANUP_FINISH":
		return op(WithCleanup, slots+3, slots)
	case "SETUP_LOOP":
		return op(SetupLoop, 0, 0).goes(FlowSetup, JumpForward, 0, 0)
	case "SETUP_EXCEPT":
		return op(SetupExcept, 0, 0).goes(FlowSetup, JumpForward, 0, slots)
	case "SETUP_FINALLY":
		return op(SetupFinally, 0, 0).goes(FlowSetup, JumpForward, 0, slots)
	case "SETUP_WITH":
		return op(SetupWith, 1, 2).goes(FlowSetup, JumpForward, 1, 1+slots)
	case "SETUP_ASYNC_WITH":
		return op(SetupWith, 1, 1).goes(FlowSetup, JumpForward, 1, slots).variant()
	case "POP_BLOCK":
		return op(PopBlock, 0, 0)
	case "BREAK_LOOP":
		return op(BreakLoop, 0, 0).stops()
	case "CONTINUE_LOOP":
		return op(ContinueLoop, 0, 0).goes(FlowJump, JumpAbsolute, 0, 0)
	case "BEGIN_FINALLY":
		return op(BeginFinally, 0, slots)
	case "CALL_FINALLY":
		return op(CallFinally, 0, 0).goes(FlowBranch, JumpForward, 0, 1)
	case "POP_FINALLY":
		return op(PopFinally, slots, 0).plus(reachesArg)
	case "END_FINALLY":
		return op(EndFinally, slots, 0)
	}
	return def{}
}

// statementOp describes the opcodes of the import, print, exec and annotation statements.
func statementOp(name string, e era) def {
	switch name {
	case "IMPORT_NAME": // it takes the names to import from 2.0, and the level from 2.5
		d := op(ImportName, when[int8](e.from(2, 0), 1, 0)+when[int8](e.from(2, 6) || e.since(62092), 1, 0), 1).arg(ArgName)
		return when(e.since(3661), d.flags("lazy", "eager"), d)
	case "IMPORT_FROM": // before 2.0 it also stored the name
		return op(ImportFrom, 1, when[int8](e.from(2, 0), 2, 1)).arg(ArgName)
	case "IMPORT_STAR":
		return op(ImportStar, 1, 0)
	case "EXEC_STMT":
		return op(Exec, 3, 0)
	case "PRINT_EXPR", "PRINT_ITEM", "PRINT_NEWLINE_TO":
		return op(Other, 1, 0)
	case "PRINT_ITEM_TO":
		return op(Other, 2, 0)
	case "PRINT_NEWLINE":
		return op(Other, 0, 0)
	case "SETUP_ANNOTATIONS":
		return op(SetupAnnotations, 0, 0)
	case "STORE_ANNOTATION", "ACCESS_MODE":
		return op(Other, 1, 0).arg(ArgName)
	}
	return def{}
}
