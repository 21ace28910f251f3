// Package cpython holds what the JIT knows of the inside of each supported
// CPython: where fields are, which symbols it uses, and how the object model
// differs between versions. The rest of the JIT asks a Layout what the host
// has, never which version it is.
package cpython

// A Layout describes one minor version of CPython on amd64.
type Layout struct {
	*Offsets
	Minor int
}

// For returns the layout of Python 3.minor, or nil if the JIT does not support it.
func For(minor int) *Layout {
	offsets := map[int]*Offsets{11: &offsets311, 12: &offsets312, 13: &offsets313, 14: &offsets314, 15: &offsets315}[minor]
	if offsets == nil {
		return nil
	}
	return &Layout{offsets, minor}
}

// Immortal reports whether a reference count with bit 31 set never changes.
func (l *Layout) Immortal() bool { return l.Minor >= 12 }

// TaggedInts reports whether an int's size field is its digit count times eight
// plus a sign code (0 positive, 1 zero, 2 negative), not a signed digit count.
func (l *Layout) TaggedInts() bool { return l.Minor >= 12 }

// IntSizeField returns the size field of an int with so many digits and a sign of 1 or -1.
func (l *Layout) IntSizeField(digits, sign int64) int64 {
	if l.TaggedInts() {
		return digits<<3 | (1 - sign)
	}
	return digits * sign
}

// Monitoring reports whether sys.monitoring can call the JIT from the interpreter.
func (l *Layout) Monitoring() bool { return l.Minor >= 12 }

// EvalPopsFrames reports whether evaluating a frame also disposes of it.
func (l *Layout) EvalPopsFrames() bool { return l.Minor >= 12 }

// StoresExceptionWhole reports whether the exception being raised is one object, not a class, a value and a traceback.
func (l *Layout) StoresExceptionWhole() bool { return l.Minor >= 12 }

// CollectsInAllocator reports whether allocating a container can run the garbage collector, and so any code.
func (l *Layout) CollectsInAllocator() bool { return l.Minor < 12 }

// IPLag is how many bytes before its next instruction a stopped frame's instruction pointer is.
func (l *Layout) IPLag() int64 {
	if l.Minor < 13 {
		return 2
	}
	return 0
}

// TaggedSlots reports whether a frame's slots are tagged: bit 0 marks a reference
// that is not counted, both low bits an integer, and the frame's top is a pointer.
func (l *Layout) TaggedSlots() bool { return l.Minor >= 14 }

// InlineValues reports whether an instance's attributes follow it in memory,
// rather than being in an array that its pre-header points to.
func (l *Layout) InlineValues() bool { return l.Minor >= 13 }

// ValuesAfterBase reports whether inline values start at the type's basic size, not after the header.
func (l *Layout) ValuesAfterBase() bool { return l.Minor >= 14 }

// ValuesPointer returns where an instance without inline values points to its
// values, and what must be added to that word. Odd words that need 1 added are
// values; even ones are a dictionary.
func (l *Layout) ValuesPointer() (offset, bias int64) {
	if l.Minor == 11 {
		return -32, 0
	}
	return -24, 1
}

// ValuesFlag is the type flag of instances that start out with values instead of a dictionary.
func (l *Layout) ValuesFlag() int64 {
	if l.InlineValues() {
		return FlagInlineValues
	}
	return FlagManagedDict
}

// WatcherBits masks the part of a dictionary's tag that says it is watched.
func (l *Layout) WatcherBits() int64 {
	const lazyImports = 1 << 2 // the watcher of every module, which cares for nothing that compiled code stores
	switch {
	case l.Minor >= 15:
		return 0xff &^ lazyImports
	case l.Minor >= 12:
		return 0xff
	}
	return 0
}

// DictVersions reports whether the rest of the tag must change with each store.
func (l *Layout) DictVersions() bool { return l.Minor < 14 }

// CallableFirst reports whether a call has its callable below the slot for self or NULL.
func (l *Layout) CallableFirst() bool { return l.Minor >= 13 }

// SkipsEndFor returns how many instructions at its target an exhausted FOR_ITER
// skips, and whether it pops the iterator itself.
func (l *Layout) SkipsEndFor() (skipped int, pops bool) {
	switch l.Minor {
	case 11:
		return 0, true
	case 12:
		return 1, true
	case 13:
		return 2, true
	}
	return 1, false
}

// IndexedLoops reports whether a loop has a second slot, which holds an index
// if the first holds a sequence, and NULL if it holds an iterator.
func (l *Layout) IndexedLoops() bool { return l.Minor >= 15 }

// EvalReportsYields reports whether a generator's caller learns that it yielded
// from a private field that only the interpreter can set.
func (l *Layout) EvalReportsYields() bool { return l.Minor >= 15 }

// The offsets that all supported versions share.
const (
	ObjectType = 8
	ObjectSize = 16 // of lists, tuples, bytes, bytearrays and ints; a string's length
	HeaderSize = 16
	TypeName   = 24

	FloatValue = 16
	FloatSize  = 24
	IntDigits  = 24
	IntSize    = 32
	DigitBits  = 30
	LeastSmall = -5

	TupleHash     = 24 // where the items do not start there
	ListItems     = 24
	ListAllocated = 32
	CellValue     = 16

	MethodFunction = 16 // also of static and class methods, and a property's getter
	MethodSelf     = 24
	PropertySetter = 24

	BuiltinDef    = 16
	BuiltinSelf   = 24
	BuiltinModule = 32
	DefName       = 0 // in a PyMethodDef, PyMemberDef or PyGetSetDef
	DefFunction   = 8
	DefFlags      = 16
	MemberType    = 8
	MemberPlace   = 16
	MemberFlags   = 24
	DefGetter     = 8
	DefSetter     = 16

	ManagedDict   = -24 // an instance's dictionary, unless Layout.ValuesPointer shares the word
	CollectorLink = -16 // zero in a container that the collector does not track

	ArrayItems      = 24 // in an array.array
	ArrayDescriptor = 40
	// DoubleDescriptor is how the descriptor of an array of doubles starts: its type code, and its item size.
	DoubleDescriptor = 'd' | 8<<32

	AsyncAwait       = 0 // in PyAsyncMethods
	AsyncNext        = 16
	MappingSubscript = 8 // in PyMappingMethods
	MappingAssign    = 16

	SequenceIterIndex = 16 // in an iterator over a list, tuple, bytes or string
	SequenceIterOwner = 24
	DictIterDict      = 16
	DictIterUsed      = 24
	DictIterNext      = 32
	DictIterPair      = 40 // the tuple that an iterator over items reuses
	DictIterLeft      = 48

	HandledValue    = 0 // in a _PyErr_StackItem
	HandledPrevious = 8

	ChunkPrevious = 0
	ChunkSize     = 8
	ChunkData     = 24

	// An entry of a dictionary whose keys are all strings.
	StringEntrySize  = 16
	StringEntryValue = 8
	GeneralEntrySize = 24
	GeneralKeys      = 0 // the KeysKind of any other

	ExtraCount = 0 // in a code object's co_extra
	ExtraItems = 8
)

// The flags of types.
const (
	FlagInlineValues     = 1 << 2
	FlagManagedDict      = 1 << 4
	FlagSequence         = 1 << 5
	FlagMapping          = 1 << 6
	FlagImmutable        = 1 << 8
	FlagHeapType         = 1 << 9
	FlagMethodDescriptor = 1 << 17
	FlagAbstract         = 1 << 20
	FlagIntSubclass      = 1 << 24
	FlagListSubclass     = 1 << 25
	FlagDictSubclass     = 1 << 29
	FlagTupleSubclass    = 1 << 26
	FlagExceptionClass   = 1 << 30
	FlagTypeSubclass     = 1 << 31
)

// The calling conventions of C functions.
const (
	MethodKeywords = 0x02
	MethodNoArgs   = 0x04
	MethodOneArg   = 0x08
	MethodFast     = 0x80
	// MethodConvention masks the flags that choose among them.
	MethodConvention = 0x28f
)

// MemberObject is the type of a member made by __slots__.
const MemberObject = 16

// ReleasesTopFirst reports whether an instruction releases its operands, and a frame its variables, from the last to the first.
func (l *Layout) ReleasesTopFirst() bool { return l.Minor >= 14 }

// NamesBadAwaitable reports whether the error for what __await__ returned names the object's type.
func (l *Layout) NamesBadAwaitable() bool { return l.Minor >= 15 }

// ReleasesReplacedFirst reports whether a binary operator, even so, releases its left operand first.
func (l *Layout) ReleasesReplacedFirst() bool { return l.Minor == 14 }

// SendPopsReceiver reports whether SEND itself pops a receiver that has returned.
func (l *Layout) SendPopsReceiver() bool { return l.Minor < 12 }

// CompensatesSums reports whether sum makes up for the rounding of floats.
func (l *Layout) CompensatesSums() bool { return l.Minor >= 12 }

// CompensatesInts reports whether it does so for ints among the floats too.
func (l *Layout) CompensatesInts() bool { return l.Minor >= 14 }

// KeepsRealsReal reports whether arithmetic on a complex and a real number follows C's Annex G,
// rather than giving the real one an imaginary part of zero.
func (l *Layout) KeepsRealsReal() bool { return l.Minor >= 14 }

// ProxiesLocals reports whether every look at a function's variables goes through a FrameLocalsProxy.
func (l *Layout) ProxiesLocals() bool { return l.Minor >= 13 }

// HasLegacyStrings reports whether an extension can make a string whose length and characters are not yet filled in.
func (l *Layout) HasLegacyStrings() bool { return l.Minor < 12 }
