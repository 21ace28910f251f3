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
	// longToken in place of a length says that the offset of its end is in the next two nodes.
	longToken = 0xff
	// tagRun stands for tags of one byte each, up to the offset in the next two nodes.
	tagRun = longToken<<8 | (ruleBit - 1)
)

// IsRule reports whether n starts a rule.
func (n Node) IsRule() bool { return n&ruleBit != 0 }

// IsExit reports whether n ends a rule.
func (n Node) IsExit() bool { return n == exit }

// IsTag reports whether n is a token that starts with a tag.
func (n Node) IsTag() bool { return !n.IsRule() && n&(ruleBit-1) >= firstTag }

// A Cursor is a place in a walk of a tree.
type Cursor struct {
	Index  int // of the next node
	Offset int // of the next token
}

// Root returns the place of the tree's first node.
func (t *Tree) Root() Cursor { return Cursor{Offset: t.Start} }

// Peek returns the node at c.
func (t *Tree) Peek(c *Cursor) Node { return t.Nodes[c.Index] }

// Number returns the index of the rule at c, or the type of the token.
func (t *Tree) Number(c *Cursor) int {
	if n := t.Peek(c); n != tagRun {
		return int(n & (ruleBit - 1))
	}
	return int(t.Lexicon.Lexemes[t.Data[c.Offset]].token)
}

// Next steps over one rule, exit or token, not over its children, and returns its bytes if it is a token.
// It is only just small enough to be inlined.
func (t *Tree) Next(c *Cursor) []byte {
	n, start := t.Nodes[c.Index:], c.Offset
	if n[0] < longToken<<8 {
		c.Offset += int(n[0] >> 8)
		c.Index++
	} else if end := int(n[1]) | int(n[2])<<16; n[0] == tagRun && end > start+1 {
		c.Offset++
	} else {
		c.Offset = end
		c.Index += 3
	}
	return t.Data[start:c.Offset]
}
