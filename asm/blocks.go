package asm

import (
	"strconv"

	"github.com/pycparse/pycparse/asm/internal/literal"
	"github.com/pycparse/pycparse/asm/listing"
	"github.com/pycparse/pycparse/code"
)

// Blocks names the code objects of a file as its assembly text does, and prints them one by one.
type Blocks struct {
	// All holds each code object once, parents first.
	All []*code.Code
	// SortSets prints the items of a set in a fixed order, not that of the file. Set it before printing any.
	SortSets bool

	lastPrinter printer
	size        textSize
	ids         map[*code.Code]string
	named       map[string]*code.Code
	count       map[string]int // of the blocks that share each name
}

// NewBlocks returns the blocks of a code object and of those nested in it.
func NewBlocks(root *code.Code) *Blocks {
	b := &Blocks{ids: map[*code.Code]string{}, named: map[string]*code.Code{}, count: map[string]int{}}
	for named := range listing.Select(root, "") {
		b.add(named.Code, named.Qualified)
	}
	return b
}

// Err returns an error if the text of the blocks is sure to be longer than its limit. That is
// known before any is printed, or what they share is hashed or compared over and over.
func (b *Blocks) Err() error {
	if b.size.total > literal.MaxText {
		return literal.ErrTooLong
	}
	return nil
}

func (b *Blocks) add(c *code.Code, name string) {
	if b.size.add(c); b.Err() != nil {
		name = "" // No text will show it, and it may be long.
	}
	id := name
	for b.named[id] != nil {
		b.count[name]++
		id = name + "~" + strconv.Itoa(b.count[name]+1)
	}
	b.ids[c], b.named[id], b.All = id, c, append(b.All, c)
}

// Find returns the code object with an id, or nil.
func (b *Blocks) Find(id string) *code.Code { return b.named[id] }

// ID returns the name of a code object's block, such as Shape.area or <lambda>~2.
func (b *Blocks) ID(c *code.Code) string {
	if _, known := b.ids[c]; !known { // it lies inside another constant
		b.add(c, c.Name)
	}
	return b.ids[c]
}

// Append appends the text of one block to dst.
func (b *Blocks) Append(dst []byte, c *code.Code, detail Detail) ([]byte, error) {
	p := b.printer(dst, detail)
	p.block(c)
	return p.Text, p.Err
}
