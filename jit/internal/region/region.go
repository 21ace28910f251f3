// Package region defines the memory that the Python process (the host) and the
// compiler share, and the messages that pass through it. Positions are offsets
// from the start of the region, which the host maps wherever it likes:
//
//	code     written by the compiler; read and executed by the host
//	channel  written by both: two rings, one in each direction
//	data     the host's alone, zero at first; the compiler only hands out cells in it
//	reserve  never touched; the host unmaps it if memory runs out
package region

// The parts of the region. The code and the channel are one memory file.
const (
	Code     = 0
	CodeSize = 256 << 20

	Channel     = Code + CodeSize
	channelSize = 4 << 20
	SharedSize  = CodeSize + channelSize

	Data     = SharedSize
	DataSize = 41 << 20

	Reserve     = Data + DataSize
	ReserveSize = 16 << 20
	Size        = Reserve + ReserveSize
)

// Install is the position of the function that the bootstrap calls. Before it, at
// position zero, is what runs in place of code that is not compiled.
const Install = 16

// The channel. Each counter only grows, and has a cache line of its own.
const (
	Sent     = Channel + 64*iota // bytes of messages that the host has written
	Read                         // of those, the bytes that the compiler has consumed
	Answered                     // of those, the bytes that it has acted on
	Poked                        // pokes that the compiler has written
	Applied                      // of those, the ones that the host has applied
	Alive                        // a robust futex, in which the kernel sets OwnerDied when the compiler ends

	// Messages is a ring. A message is a word for its Kind, a word for its size
	// in bytes, and its fields. None runs past the end; a Skip fills the gap.
	Messages     = Channel + 1<<20
	MessagesSize = 2 << 20
	MaxMessage   = MessagesSize / 4

	// Pokes is a ring of pairs of words: a position in the data, and a value for it.
	Pokes     = Messages + MessagesSize
	PokeCount = 1 << 16
)

// OwnerDied is Linux's FUTEX_OWNER_DIED.
const OwnerDied = 1 << 30

// Kind is a kind of message from the host.
type Kind int64

// The messages, with their fields.
const (
	Skip     Kind = iota
	Hello         // the region's address, then the symbol table
	Register      // a Record, its code's address, then dumps of the constants, names and marshal bytes
	Hot           // a Record, a byte offset in its code, and whether this is only a reminder
	Observed      // a Site, an object, its Traits, the observed name's index in its type's shared keys, then dumps
	Exited        // the ID of an exit, and how often it was taken
	Died          // a Record
	Goodbye
)

// A dump is an address, a size in bytes, and that memory, padded to whole words.
// What looking up the observed name in a type gives is dumped as one word at the
// type's address plus Attribute, and its __init__ or __new__ at the address plus Initializer.
const (
	Attribute   = 1 << 56
	Initializer = 2 << 56
)

// Traits are facts about an observed object that its type does not tell.
type Traits int64

// The traits.
const (
	Negative  Traits = 1 << iota // an int below zero
	Huge                         // an int that does not fit a word
	Vast                         // an int that fits neither a word nor an unsigned one
	NotASCII                     // a string that is not compact ASCII
	HasValues                    // an instance whose attributes are in its values array
)

// The data.
const (
	Symbols = Data // a word for each of cpython.Symbols

	// A cache holds a zero, then a stack of dead objects to reuse.
	FloatCache   = Data + 1<<20
	IntCache     = FloatCache + CacheSize // of one digit
	WideIntCache = IntCache + CacheSize   // of two
	CacheSize    = 1 << 18
	// The address of each cache's top item, followed by that of its last.
	FloatTop   = Data + 1<<12
	IntTop     = FloatTop + 16
	WideIntTop = IntTop + 16
	CacheLimit = 8

	SmallInts = WideIntTop + 16 // the address of the first of CPython's shared ints

	// Characters holds the strings of one ASCII character.
	Characters     = SmallInts + 8
	CharacterCount = 128

	Variables = Characters + 8*CharacterCount // the runtime's own

	// Attached is a page that is zero in a forked child, where the kernel can see to that.
	Attached = Data + 1<<15

	// Reports is a hash table of bytes that count what each site has reported.
	Reports     = Data + 1<<19
	ReportsBits = 17

	// Seen is a hash table of fingerprints of what has been reported already.
	Seen     = Data + 1<<16
	SeenBits = 16

	// Words holds a word for each version of a code object, modulo WordCount.
	Words     = Data + 2<<20
	WordCount = 1 << 20

	Records     = Words + 8*WordCount // handed out by the host
	RecordsSize = 16 << 20
	Cells       = Records + RecordsSize // handed out by the compiler
	CellsSize   = Reserve - Cells
)

// A Record is the host's state for one warm code object.
const (
	RecordCode    = 0  // NULL once it has died
	RecordLaps    = 8  // backward jumps since the code was last started
	RecordLoops   = 16 // whether the code has a loop, where only tracing can find one running
	RecordOlder   = 24 // the record made before it
	RecordEntries = 32 // an entry for each two-byte code unit
)

// An entry says how to run a code object from one instruction on.
const (
	EntryCode  = 0 // 32 bits: the position of machine code
	EntryHeat  = 4 // 16 bits, signed: counts up to the next look at the channel
	EntryState = 6 // 8 bits
	EntryPolls = 7 // 8 bits: how often it has looked for the answer
	EntrySize  = 8
)

// State is the state of an entry.
type State uint8

// The states.
const (
	Warming   State = iota // interpreted or profiled
	Requested              // the compiler has been asked and has not answered
	Optimized
	Refused
)

// Entry returns the position of the entry for a byte offset in a record's code.
func Entry(record int64, offset int) int64 { return record + RecordEntries + int64(offset)/2*EntrySize }

// EntryWord returns an entry's fields as one word.
func EntryWord(code int64, heat int, state State) int64 {
	return code | int64(uint16(heat))<<(8*EntryHeat) | int64(state)<<(8*EntryState)
}

// A Site names one thing that profiling code watches: an operand of an instruction.
type Site int64

// NewSite packs a record, a byte offset and a small number into a Site.
func NewSite(record int64, offset, operand int) Site {
	return Site((record-Records)<<32 | int64(offset)<<8 | int64(operand))
}

// Split is the inverse of NewSite.
func (s Site) Split() (record int64, offset, operand int) {
	return int64(s>>32) + Records, int(uint32(s) >> 8), int(s & 0xff)
}
