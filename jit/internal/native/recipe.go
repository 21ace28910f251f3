package native

import "slices"

// A recipe tells the runtime how to rebuild the interpreter's frames from the
// values of an exit. It is a list of 32-bit words: a header, the objects, the frames.
//
// An object is a word with its Making in the low half, and in the high half the index of
// a value. For made it is a count instead, followed by the position of a routine and the
// numbers of that many objects. Objects are numbered from 1; 0 is NULL. A frame is its
// fields and then a word for each slot that it sets: the slot, and in the high half an object.
const (
	recipeCounter = 4 * iota // the position of a counter of the times it was taken, or 0
	recipeID
	recipeStatus
	recipeLinked // whether the inlined frames are on the thread's stack already
	recipeObjects
	recipeFrames
	recipeHeader
)

const (
	frameFunction = 4 * iota // an object
	frameCode                // an index into the exit's values
	framePlace               // in bytes from the exit's base
	frameOffset
	frameNext // where it goes on once the frame after it has returned
	frameSequel
	frameRetry
	frameLocals
	frameTop
	framePairs
	frameHeader
)

// The first two values of every exit.
const (
	FrameValue = iota // the unit's frame
	BaseValue         // where the first inlined frame goes
)

// MaxObjects bounds the objects of a recipe.
const MaxObjects = 1000

// MaxSlots bounds the slots of a frame.
const MaxSlots = 1<<16 - 1

// Making says how an object is made from a value.
type Making uint32

// The ways of making.
const (
	Borrowed Making = iota // perhaps NULL
	Owned
	FromInt
	FromFloat
	FromBool
	// FromIntOrUnbound and FromFloatOrUnbound give NULL for the bits of Unbound.
	FromIntOrUnbound
	FromFloatOrUnbound
	// made is by a routine from other objects, given their count and their address.
	made
)

// Unbound is a signalling NaN, and as an int far from any that counting or masking gives.
const Unbound = -0xc_3c5a_5a5a_5a5b

// Sequel says what an instruction does with the result of the function that was inlined into it.
type Sequel uint32

// The sequels.
const (
	PushResult Sequel = iota
	DropResult
	// KeepInstance is for __init__. The instance is on the stack.
	KeepInstance
	// ReplaceOperands is for a binary operator's method. On NotImplemented, Declined goes on.
	ReplaceOperands
	// ReplaceOperandsWithTruth also converts the result to a bool.
	ReplaceOperandsWithTruth
	// A Sequel from FirstRoutine on is the position of a routine that takes the place of
	// Finish: a consumer, for a generator that was inlined into one, or helpers.FinishNew.
	FirstRoutine
)

// A Recipe is being written.
type Recipe struct{ words []uint32 }

// Start begins the recipe afresh. An exit with a counter is reported to the compiler, by its ID, once it proves common.
func (r *Recipe) Start(status int64, linked bool, counter int64, id int) {
	r.words = append(r.words[:0], make([]uint32, recipeHeader/4)...)
	r.words[recipeCounter/4], r.words[recipeID/4], r.words[recipeStatus/4] = uint32(counter), uint32(id), uint32(status)
	if linked {
		r.words[recipeLinked/4] = 1
	}
}

// Pair packs two small numbers into a word.
func Pair(low, high int) uint32 { return uint32(low | high<<16) }

// Object adds an object, before any frame, and returns its number.
func (r *Recipe) Object(how Making, value int) int {
	r.words = append(r.words, Pair(int(how), value))
	r.words[recipeObjects/4]++
	return int(r.words[recipeObjects/4])
}

// Made is Object for one that the routine at a position makes of others.
func (r *Recipe) Made(routine int64, parts []int) int {
	n := r.Object(made, len(parts))
	r.add(int(routine))
	r.add(parts...)
	return n
}

// A Frame is one frame of a recipe. The first has no Function, Code or Place.
type Frame struct {
	Function, Code, Place int
	Offset, Next          int
	Sequel                Sequel
	Retry                 int64 // for an operator, the position of the routine for Declined
	Locals, Top           int
	// Pairs has each slot with its object. A variable that is left out keeps what the frame holds.
	Pairs []uint32
}

// Frame adds the next frame inward.
func (r *Recipe) Frame(f Frame) {
	r.add(f.Function, f.Code, f.Place, f.Offset, f.Next, int(f.Sequel), int(f.Retry), f.Locals, f.Top, len(f.Pairs))
	r.words = append(r.words, f.Pairs...)
	r.words[recipeFrames/4]++
}

func (r *Recipe) add(numbers ...int) {
	for _, n := range numbers {
		r.words = append(r.words, uint32(n))
	}
}

// Words returns the recipe, which is valid until the next Start.
func (r *Recipe) Words() []uint32 { return r.words }

// Uncounted returns a copy of a recipe whose exit the compiler never hears of.
func Uncounted(words []uint32) []uint32 {
	words = slices.Clone(words)
	words[recipeCounter/4] = 0
	return words
}
