package versions

// Meaning is what an opcode does, whichever release it is from and whatever it
// is called there. How its inputs lie on the stack may still differ between
// releases; [Opcode.Stack] gives the counts. Below, n is [Opcode.Operand].
type Meaning uint8

// The meanings.
const (
	// Invalid is a number that is not an opcode, or one that no file may hold.
	Invalid Meaning = iota
	// Unknown is a fork's own opcode: it can be listed, but not analysed.
	Unknown
	// Other has a known stack effect, and may run any code.
	Other

	Nop
	NotTaken // a no-op that marks the untaken side of a branch for monitoring
	Cache
	ExtendedArg
	Resume
	SetLine

	Pop      // drops the top value
	Copy     // pushes the nth value from the top
	CopyMany // pushes the top n values again
	Swap     // exchanges the top value and the nth
	Rotate   // moves the top value down to be the nth
	PushNull

	LoadConst
	LoadSmallInt       // pushes the integer n
	LoadCommonConstant // pushes the object that Choices[n] names
	LoadAssertionError
	LoadBuildClass
	LoadLocals

	LoadFast         // also LOAD_FAST_BORROW; see UncheckedLocals
	LoadFastCheck    // raises where the variable is unbound
	LoadFastAndClear // pushes the variable or NULL, and unbinds it
	StoreFast
	DeleteFast
	LoadFastLoadFast // also LOAD_FAST_BORROW_LOAD_FAST_BORROW
	StoreFastLoadFast
	StoreFastStoreFast
	LoadName
	StoreName
	DeleteName
	LoadGlobal // flag 1 also pushes NULL
	StoreGlobal
	DeleteGlobal
	LoadDeref
	StoreDeref
	DeleteDeref
	LoadClosure
	LoadClassDeref
	LoadFromDictOrDeref
	LoadFromDictOrGlobals
	MakeCell
	CopyFreeVars

	LoadAttr // flag 1 makes it a LoadMethod
	StoreAttr
	DeleteAttr
	LoadMethod
	LoadSuperAttr
	LoadSpecial
	StoreSubscript
	DeleteSubscript
	LoadSlice
	StoreSlice
	DeleteSlice

	Unary   // see Opcode.Operator
	Binary  // see Opcode.Operator; subscripts and augmented assignments too
	Compare // see Opcode.Operator; is and in too. Flag CompareToBool makes the result a bool
	ToBool
	Intrinsic1 // calls the function that Choices[n] names; unary plus has an Operator
	Intrinsic2

	BuildTuple
	BuildList
	BuildSet
	BuildMap
	BuildConstKeyMap
	BuildSlice
	BuildString
	ListAppend
	ListExtend
	ListToTuple
	SetAdd
	SetUpdate
	MapAdd
	DictUpdate
	DictMerge
	UnpackSequence
	UnpackStarred
	FormatValue
	FormatSimple
	FormatWithSpec
	ConvertValue

	Jump
	JumpNoInterrupt // a jump that lets in no signal or other thread
	PopJumpIfTrue
	PopJumpIfFalse
	PopJumpIfNone
	PopJumpIfNotNone
	JumpIfTrueOrPop
	JumpIfFalseOrPop
	JumpIfTrue // leaves the value on both edges
	JumpIfFalse
	JumpIfNotExceptionMatch
	GetIter
	ForIter
	EndFor
	PopIter
	Return
	ReturnConst

	Call         // n counts the arguments; before Wordcode, its high byte counts keyword pairs
	CallKeywords // with a tuple of keyword names on top
	CallUnpacked // with *args or **kwargs
	CallMethod
	Precall
	KeywordNames
	MakeFunction
	MakeClosure
	SetFunctionAttribute

	ImportName
	ImportFrom
	ImportStar
	Exec
	SetupAnnotations

	ReturnGenerator
	GeneratorStart
	Yield
	YieldFrom
	Send
	EndSend
	CleanupThrow
	GetYieldFromIter
	GetAwaitable
	GetAsyncIter
	GetAsyncNext
	EndAsyncFor

	Raise
	Reraise
	PushExceptionInfo
	PopExcept
	CheckExceptionMatch
	CheckGroupMatch
	BeforeWith
	BeforeAsyncWith
	WithExceptStart
	WithCleanup // also WITH_CLEANUP_START and WITH_CLEANUP_FINISH
	SetupLoop
	SetupExcept
	SetupFinally
	SetupWith // also SETUP_ASYNC_WITH
	PopBlock
	BreakLoop
	ContinueLoop
	BeginFinally
	CallFinally
	PopFinally
	EndFinally

	GetLen
	MatchClass
	MatchKeys
	MatchMapping
	MatchSequence

	meaningCount
)

// Infallible reports whether an instruction with this meaning never raises an exception.
func (m Meaning) Infallible() bool {
	switch m {
	case Nop, NotTaken, Pop, Copy, CopyMany, Swap, Rotate, PushNull, EndFor, PopIter,
		LoadConst, LoadSmallInt, LoadCommonConstant, Return, ReturnConst:
		return true
	}
	return false
}

// Opposite returns the test that pops its value and jumps exactly when m does
// not, or [Invalid] if there is none.
func (m Meaning) Opposite() Meaning {
	switch m {
	case PopJumpIfTrue, PopJumpIfNone:
		return m + 1
	case PopJumpIfFalse, PopJumpIfNotNone:
		return m - 1
	}
	return Invalid
}

// CompareToBool is the flag with which a [Compare] converts its result to a bool.
const CompareToBool = 16
