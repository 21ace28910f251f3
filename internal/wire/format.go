// Package wire is what the generated marshal parsers run on: the description of
// a release's format, the token source that follows it, and the flat parse tree.
package wire

import "sync"

// Format is how one release marshals values. Formats are generated from marshal.c.
type Format struct {
	Name string
	// Protocol is the newest marshal version, and names the grammar.
	Protocol int
	// MaxDepth is how deeply the release lets objects nest.
	MaxDepth int
	// RefFlag is the bit of a tag that makes its object a target for references, or 0.
	RefFlag byte
	Tags    []Tag

	once    sync.Once
	lexicon *Lexicon
}

// A Tag is one of marshal.c's TYPE_ codes, with what follows it.
type Tag struct {
	Name string // in marshal.c
	// Token is the name in the grammar, where it differs because the protocol
	// has had several layouts for the tag.
	Token string
	Byte  byte
	Kind  Kind
	Shape Shape
	// Size is the width in bytes of a Fixed payload, or else of the count.
	Size int
	// Fields are the members of a Record.
	Fields []Field
	// MinProtocol and MaxProtocol bound the protocols that write the tag. A release
	// reads all of its tags in any protocol.
	MinProtocol, MaxProtocol int
	// ReadOnly marks a tag that the release accepts but never writes.
	ReadOnly bool
	// Flaggable says that [Format.RefFlag] has an effect.
	Flaggable bool
	Interned  bool
	ASCII     bool
}

// Shape is the layout of what follows a tag.
type Shape uint8

// The shapes. Those from Counted on hold other objects.
const (
	Fixed     Shape = iota + 1 // Size bytes
	Sized                      // a length, then that many bytes
	SizedPair                  // twice that
	Digits                     // a signed count, then that many 15-bit digits of two bytes
	Counted                    // a count, then that many objects
	Pairs                      // keys and values, up to a Null
	Record                     // Fields
)

// Kind is what a tag stands for.
type Kind uint8

// The kinds.
const (
	Null Kind = iota + 1
	None
	False
	True
	StopIteration
	Ellipsis
	Int
	Long
	Float
	Complex
	Bytes
	Str
	Ref       // an earlier object that had the RefFlag
	StringRef // an earlier interned string, in Python 2
	Tuple
	List
	Set
	FrozenSet
	Dict
	FrozenDict
	Slice
	Code
	KindCount
)

// A Field is one member of a Record.
type Field struct {
	Name   string // in C, without co_
	Member Member
	// Size is the width in bytes of a bare integer, or 0 for an object.
	Size int
	// Kind is the type that the release demands of the object and Item that of its
	// items, where it has a demand. Also is a second type that it takes.
	Kind, Item, Also Kind
}

// Member is the place of a Field in the model.
type Member uint8

// The members. Extra is any field that the model has no name for.
const (
	Extra Member = iota
	ArgCount
	PosOnlyArgCount
	KwOnlyArgCount
	NLocals
	StackSize
	FirstLine
	Flags
	Bytecode
	LocalsPlusKinds
	LineTable
	ExceptionTable
	Consts
	Names
	VarNames
	CellVars
	FreeVars
	LocalsPlusNames
	Filename
	Name
	QualName
	Start
	Stop
	Step
	MemberCount
)

// DigitBits is the number of bits in each digit of a Long.
const DigitBits = 15

// Tag returns the first tag of the given kind, or nil.
func (f *Format) Tag(kind Kind) *Tag {
	for i := range f.Tags {
		if f.Tags[i].Kind == kind {
			return &f.Tags[i]
		}
	}
	return nil
}
