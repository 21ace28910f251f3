package wire

// Tree is a parse tree, flattened in preorder to two bytes a node. A rule is a
// node, its children, and an exit. Tokens cover the data without gaps, so each
// needs only its length, and whoever walks the tree adds up the offsets.
type Tree struct {
	Lexicon    *Lexicon
	Data       []byte
	Nodes      []Node
	Start, End int // the part of Data that the tokens cover
	// Targets is how many objects a reference can name.
	Targets int
}

// A Node is a rule, an exit or a token. The low byte says which, and the high
// byte is a token's length.
type Node uint16

const (
	exit    = 0
	ruleBit = 0x80
	// longToken in place of a length says that it is in the next two nodes.
	longToken = 0xff
)

// IsRule reports whether n starts a rule.
func (n Node) IsRule() bool { return n&ruleBit != 0 }

// IsExit reports whether n ends a rule.
func (n Node) IsExit() bool { return n == exit }

// IsTag reports whether n is a token that starts with a tag.
func (n Node) IsTag() bool { return !n.IsRule() && n.Number() >= firstTag }

// Number returns the index of a rule, or the type of a token.
func (n Node) Number() int { return int(n & (ruleBit - 1)) }

// A Cursor is a place in a walk of a tree.
type Cursor struct {
	Index  int // of the next node
	Offset int // of the next token
}

// Root returns the place of the tree's first node.
func (t *Tree) Root() Cursor { return Cursor{Offset: t.Start} }

// Peek returns the node at c.
func (t *Tree) Peek(c *Cursor) Node { return t.Nodes[c.Index] }

// Next steps over one node, not over its children, and returns its bytes if it is a token.
func (t *Tree) Next(c *Cursor) []byte {
	size := int(t.Nodes[c.Index] >> 8)
	c.Index++
	if size == longToken {
		size = int(t.Nodes[c.Index]) | int(t.Nodes[c.Index+1])<<16
		c.Index += 2
	}
	c.Offset += size
	return t.Data[c.Offset-size : c.Offset]
}
