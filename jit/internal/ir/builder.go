package ir

// A Builder appends operations to a function, folding them as it goes.
// After a terminator it discards operations until the next block starts.
type Builder struct {
	*Func
	// Block is where operations go; nil in unreachable code.
	Block *Block

	vars []*Value
	cold bool
}

// usualLength is enough values for most blocks.
const usualLength = 12

// NewBuilder starts a function at its entry block.
func NewBuilder(name string) *Builder {
	b := &Builder{Func: &Func{Name: name}}
	b.Start(&Block{})
	return b
}

// Start places a block after all others and continues in it.
func (b *Builder) Start(block *Block) {
	block.Index, block.Cold = len(b.Blocks), b.cold
	b.Blocks = append(b.Blocks, block)
	b.Block, block.Values = block, b.mem().lists.Make(usualLength)[:0]
}

func (b *Builder) emit(v *Value) *Value {
	if folded := b.Fold(v); folded != v {
		return folded
	}
	if b.Block != nil {
		v.Block = b.Block
		b.Block.Values = append(b.Block.Values, v)
		if v.Op.has(terminates) {
			b.Block = nil
		}
	}
	return v
}

func (b *Builder) leaf(op Op, imm int64) *Value {
	v := b.NewValue(op, Word)
	v.Imm = imm
	return v
}

// Region returns an address in the JIT's memory region.
func (b *Builder) Region(offset int64) *Value { return b.leaf(OpRegion, offset) }

// Thread returns the thread state.
func (b *Builder) Thread() *Value { return b.leaf(OpThread, 0) }

// StackPointer returns the address just above the return address of any call that the function makes.
func (b *Builder) StackPointer() *Value { return b.leaf(OpStack, 0) }

// ScratchArea returns the address of size bytes on the native stack. All requests share them.
func (b *Builder) ScratchArea(size int64) *Value {
	b.Scratch = max(b.Scratch, (size+7)&^7) // the slots after it are whole words
	return b.leaf(OpScratch, 0)
}

// Param returns an argument. Parameters come before all other operations.
func (b *Builder) Param(i int) *Value { return b.emit(b.leaf(OpParam, int64(i))) }

// Phi adds a phi to the current block.
func (b *Builder) Phi(t Type, args ...*Value) *Value {
	v := b.NewValue(OpPhi, t, args...)
	v.Block = b.Block
	b.Block.Phis = append(b.Block.Phis, v)
	return v
}

// Binary applies an arithmetic or bitwise operation to two values of one type.
func (b *Builder) Binary(op Op, x, y *Value) *Value { return b.emit(b.NewValue(op, x.Type, x, y)) }

// With applies an operation to a word and a constant.
func (b *Builder) With(op Op, x *Value, n int64) *Value { return b.Binary(op, x, b.Const(n)) }

// Add returns x + y.
func (b *Builder) Add(x, y *Value) *Value { return b.Binary(OpAdd, x, y) }

// Sub returns x - y.
func (b *Builder) Sub(x, y *Value) *Value { return b.Binary(OpSub, x, y) }

// Or returns x | y.
func (b *Builder) Or(x, y *Value) *Value { return b.Binary(OpOr, x, y) }

// And returns x & y.
func (b *Builder) And(x, y *Value) *Value { return b.Binary(OpAnd, x, y) }

// Plus returns x + n.
func (b *Builder) Plus(x *Value, n int64) *Value { return b.With(OpAdd, x, n) }

// Wide divides an unsigned number of two words.
func (b *Builder) Wide(op Op, high, low, divisor *Value) *Value {
	return b.emit(b.NewValue(op, Word, high, low, divisor))
}

// Unary applies an operation with one argument and a result of type t.
func (b *Builder) Unary(op Op, t Type, x *Value) *Value { return b.emit(b.NewValue(op, t, x)) }

// Extend returns the low part of x.
func (b *Builder) Extend(w Width, x *Value) *Value {
	v := b.NewValue(OpExtend, Word, x)
	v.Width = w
	return b.emit(v)
}

// Checked applies an operation that may take the exit.
func (b *Builder) Checked(op Op, t Type, exit *Exit, args ...*Value) *Value {
	v := b.NewValue(op, t, args...)
	v.Exit = exit
	return b.emit(v)
}

func (b *Builder) conditional(op Op, t Type, c Cond, args ...*Value) *Value {
	v := b.NewValue(op, t, args...)
	v.Cond = c
	return v
}

// Compare returns 1 if x and y are so related, else 0.
func (b *Builder) Compare(x *Value, c Cond, y *Value) *Value {
	return b.emit(b.conditional(OpCompare, Word, c, x, y))
}

// Is compares a word with a constant.
func (b *Builder) Is(x *Value, c Cond, n int64) *Value { return b.Compare(x, c, b.Const(n)) }

// Equal returns 1 if x = y, else 0.
func (b *Builder) Equal(x, y *Value) *Value { return b.Compare(x, Eq, y) }

// Not returns 1 if x is zero, else 0.
func (b *Builder) Not(x *Value) *Value { return b.Is(x, Eq, 0) }

// Select returns yes if cond is not zero, else no. Both are words.
func (b *Builder) Select(cond, yes, no *Value) *Value {
	return b.emit(b.conditional(OpSelect, Word, Ne, cond, b.Const(0), yes, no))
}

// Guard takes the exit if cond is zero.
func (b *Builder) Guard(cond *Value, exit *Exit) {
	v := b.conditional(OpGuard, Void, Ne, cond, b.Const(0))
	v.Exit = exit
	b.emit(v)
}

// An Address is Base + Index*Scale + Offset; Index may be nil.
type Address struct {
	Base, Index *Value
	Scale       uint8
	Offset      int64
}

// At returns the address of a field.
func At(base *Value, offset int64) Address { return Address{Base: base, Offset: offset} }

// Item returns the address of a word in an array that starts offset bytes after base.
func Item(base *Value, offset int64, index *Value) Address { return Address{base, index, 8, offset} }

func (b *Builder) access(v *Value, w Width, a Address) *Value {
	v.Width, v.Imm, v.Scale = w, a.Offset, a.Scale
	if v.Args = append(v.Args, a.Base); a.Index != nil {
		v.Args = append(v.Args, a.Index)
	}
	return b.emit(v)
}

// Read loads from memory as it stands in an epoch.
func (b *Builder) Read(w Width, a Address, epoch Epoch) *Value {
	v := b.NewValue(OpLoad, Word)
	if v.Epoch = epoch; w == F64 {
		v.Type = Float
	}
	return b.access(v, w, a)
}

// Write stores to memory.
func (b *Builder) Write(w Width, a Address, x *Value) { b.access(b.NewValue(OpStore, Void, x), w, a) }

// Load reads a word-sized field afresh.
func (b *Builder) Load(base *Value, offset int64) *Value { return b.LoadAs(W64, base, offset) }

// LoadAs reads a field of any width afresh.
func (b *Builder) LoadAs(w Width, base *Value, offset int64) *Value {
	return b.Read(w, At(base, offset), Volatile)
}

// Store writes a word-sized field.
func (b *Builder) Store(base *Value, offset int64, x *Value) { b.Write(W64, At(base, offset), x) }

// Increase adds n to a field and returns the sum.
func (b *Builder) Increase(w Width, base *Value, offset, n int64) *Value {
	sum := b.Plus(b.LoadAs(w, base, offset), n)
	b.Write(w, At(base, offset), sum)
	return sum
}

// Call calls a function by the System V convention. It destroys every register.
func (b *Builder) Call(target *Value, args ...*Value) *Value {
	v := b.NewValue(OpCall, Word, target)
	v.Args = append(v.Args, args...)
	return b.emit(v)
}

// Query is Call for a function whose answer depends only on its arguments and on memory as it stands in an epoch.
func (b *Builder) Query(epoch Epoch, target *Value, args ...*Value) *Value {
	v := b.Call(target, args...)
	v.Epoch = epoch
	return v
}

// CallFloat is Call for a function that returns a float.
func (b *Builder) CallFloat(target *Value, args ...*Value) *Value {
	v := b.Call(target, args...)
	v.Type = Float
	return v
}

// Cached returns what a cell of three words holds for a key. A stub that keeps every register refreshes it; see OpCached.
func (b *Builder) Cached(key, cell *Value, stub int64, first, second *Value) *Value {
	v := b.NewValue(OpCached, Word, key, cell, first, second)
	v.Imm = stub
	return b.emit(v)
}

// Return ends the block by returning a word.
func (b *Builder) Return(x *Value) { b.Unary(OpReturn, Void, x) }

// Leave ends the block by taking the exit.
func (b *Builder) Leave(exit *Exit) { b.Checked(OpExit, Void, exit) }

// Jump ends the block with an edge to another.
func (b *Builder) Jump(to *Block) {
	link(b.Block, to)
	b.emit(b.NewValue(OpJump, Void))
}

// Branch ends the block and returns two new ones, not yet started, for cond being nonzero and zero.
func (b *Builder) Branch(cond *Value) (yes, no *Block) {
	yes, no = &Block{}, &Block{}
	link(b.Block, yes)
	link(b.Block, no)
	b.emit(b.conditional(OpBranch, Void, Ne, cond, b.Const(0)))
	return yes, no
}

func link(from, to *Block) {
	from.Succs = append(from.Succs, to)
	to.Preds = append(to.Preds, from)
}
