// Package flow is bytecode in the form in which it is analysed and changed: a
// graph of blocks, with jumps and handlers that point at blocks, not at offsets.
//
// [Build] makes the graph of a code object and [New] an empty one. [Graph.Encode]
// is the one way back. It works out all that follows from the instructions:
// EXTENDED_ARG, the distance and direction of jumps, inline caches, the stack
// size, and the line and exception tables. An unchanged graph gives the code
// object that it came from, field for field.
package flow

import (
	"fmt"
	"iter"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// Graph is the body of one code object.
type Graph struct {
	// Code is the graph's own copy of the code object, for its names, constants,
	// variables and signature. Its bytecode and tables are empty.
	Code *code.Code
	// Blocks is in the order of the bytecode, so the first is the entry, and
	// control falls from each into the next. Unreachable ones are kept.
	Blocks []*Block
	// TrailingLines are rows of a co_lnotab that lie at the end of the bytecode.
	TrailingLines []int32
	// StackSize is the deepest that the stack gets. [Graph.Analyze] sets it.
	StackSize int

	own     code.Code // what Code points at, unless it has been replaced
	pools   pools
	scratch scratch
}

// Block is a run of instructions with one handler, entered only at its start.
//
// When editing, a block may be empty or hold jumps anywhere. [Graph.Analyze]
// splits it so that only its last node affects control flow, and sets the rest.
type Block struct {
	Nodes []Node
	// Handler is where an exception in the block goes, or nil. Where the release
	// has no exception table, Analyze derives it from the SETUP_* instructions.
	Handler *Handler

	// Index is the block's place in [Graph.Blocks].
	Index int
	// Depth is that of the stack on entry, or [Unreachable]. In a finally clause
	// that ends with END_FINALLY, it is the depth when an exception entered it.
	Depth int
	// Succs are the ways out of a reachable block, and Preds the blocks with an edge into it.
	Succs []Edge
	Preds []*Block
}

// Unreachable is the [Block.Depth] of a block that control never gets to.
const Unreachable = -1

// Node is one instruction, with its EXTENDED_ARG prefixes and caches folded in.
type Node struct {
	Op *versions.Opcode
	// Arg is the whole raw argument; see [versions.Opcode.Operand]. Encode works out a jump's.
	Arg uint32
	// Offset is where the instruction's prefixes start, in the bytecode that was
	// last decoded or encoded.
	Offset int
	// Target is set where Op has a [versions.JumpKind].
	Target *Block
	// Position is in the source. If it is zero, Encode uses that of the node before.
	Position code.Position
	// Spelling is nil unless the instruction was written in an unusual way.
	Spelling *Spelling
}

// Spelling keeps what a compiler wrote without need, so that it can be written again.
type Spelling struct {
	// Prefixes is the least number of EXTENDED_ARG to write.
	Prefixes int
	// NewRow starts a row of the line table here, though the position is as before, or is zero.
	NewRow bool
	// SkippedLines are rows of a co_lnotab just before this instruction that cover no bytecode.
	SkippedLines []int32
	// Early is how many bytes before the instruction the first of its rows starts.
	Early int
}

// Handler is where exceptions go. Blocks with equal handlers share one.
type Handler struct {
	Target *Block
	// Depth is what the stack is cut to before the exception is pushed, or [InferDepth].
	Depth int
	// Lasti also pushes the offset of the failed instruction, below the exception.
	Lasti bool
}

// InferDepth as a [Handler.Depth] has [Graph.Analyze] replace it with the
// shallowest that the stack gets in the first block that the handler covers.
const InferDepth = -1

// Edge is one way out of a block.
type Edge struct {
	To   *Block
	Kind EdgeKind
}

// EdgeKind says when an edge is taken.
type EdgeKind uint8

// The kinds of edge.
const (
	// EdgeNext falls through to the following block.
	EdgeNext EdgeKind = iota
	// EdgeJump goes to the last node's target.
	EdgeJump
	// EdgeException goes to the block's handler, before or after any of its nodes.
	EdgeException
	// EdgeSetup joins a SETUP_* instruction to its target. It is never taken, but
	// the target has to exist for as long as the instruction does.
	EdgeSetup
	// EdgeUnwind is a break or continue on its way through finally clauses, or
	// the end of such a clause going on with what entered it.
	EdgeUnwind
)

// Error is a fault in bytecode or in a graph.
type Error struct {
	// Offset is the [Node.Offset] of the instruction at fault.
	Offset  int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("offset %d: %s", e.Offset, e.Message) }

func errorAt(offset int, format string, args ...any) error {
	return &Error{offset, fmt.Sprintf(format, args...)}
}

// New returns a graph without blocks, for a code object like c.
func New(c *code.Code) *Graph {
	g := &Graph{}
	g.reset(c)
	return g
}

// reset empties the graph for another code object, and keeps its memory.
func (g *Graph) reset(c *code.Code) {
	*g = Graph{Code: &g.own, own: g.own, scratch: g.scratch}
	copyCode(g.Code, c)
	g.own.Bytecode, g.own.LineTable, g.own.ExceptionTable = nil, nil, nil
}

// copyCode makes dst a copy of src that has pools of its own, in the memory of those that it had.
func copyCode(dst, src *code.Code) {
	old := *dst
	*dst = *src
	dst.Consts, dst.Names = refill(old.Consts, src.Consts), refill(old.Names, src.Names)
	dst.VarNames = refill(old.VarNames, src.VarNames)
	dst.CellVars, dst.FreeVars = refill(old.CellVars, src.CellVars), refill(old.FreeVars, src.FreeVars)
	dst.LocalsPlusNames = refill(old.LocalsPlusNames, src.LocalsPlusNames)
	dst.LocalsPlusKinds = refill(old.LocalsPlusKinds, src.LocalsPlusKinds)
}

func refill[T any](memory, items []T) []T { return append(memory[:0], items...) }

// Build returns the analysed graph of c, which it leaves unchanged.
func Build(c *code.Code) (*Graph, error) {
	g, err := Decode(c)
	if err != nil {
		return nil, err
	}
	if err := g.Analyze(); err != nil {
		return nil, err
	}
	return g, nil
}

// Append adds a block at the end of the graph.
func (g *Graph) Append(nodes ...Node) *Block {
	b := &Block{Nodes: nodes, Index: len(g.Blocks)}
	g.Blocks = append(g.Blocks, b)
	return b
}

// Nodes yields every node in the order of the bytecode, to read or to change in place.
func (g *Graph) Nodes() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, b := range g.Blocks {
			for i := range b.Nodes {
				if !yield(&b.Nodes[i]) {
					return
				}
			}
		}
	}
}

// Last returns the block's last node, or nil if it is empty.
func (b *Block) Last() *Node {
	if len(b.Nodes) == 0 {
		return nil
	}
	return &b.Nodes[len(b.Nodes)-1]
}

// Reachable reports whether [Graph.Analyze] found a way to the block.
func (b *Block) Reachable() bool { return b.Depth != Unreachable }

// Operand returns the index or count in the node's argument.
func (n *Node) Operand() int { return n.Op.Operand(n.Arg) }

// Operator returns the operator that the node applies, or [versions.NoOperator].
func (n *Node) Operator() versions.Operator { return n.Op.Operator(n.Arg) }

// Spell returns the node's spelling, which it makes if there is none.
func (n *Node) Spell() *Spelling {
	if n.Spelling == nil {
		n.Spelling = &Spelling{}
	}
	return n.Spelling
}

// endsBlock reports whether an opcode changes where control or exceptions go next.
func endsBlock(op *versions.Opcode) bool {
	return op.Flow != versions.FlowNext || op.Meaning == versions.PopBlock || op.Meaning == versions.EndFinally
}
