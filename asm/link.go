package asm

import (
	"fmt"

	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/code"
)

// A block is a code object of the text, from its first mention on.
type block struct {
	id       string
	code     *code.Code // filled in when the block ends
	defined  bool
	start    int32
	mentions []mention
	visit    visit
}

type mention struct {
	block  *block
	offset int32
}

type visit uint8

const (
	unvisited visit = iota
	visiting
	visited
)

func (a *assembly) blockNamed(id string) *block {
	b := a.blocks[id]
	if b == nil {
		b = &block{id: id, code: &code.Code{Name: id}}
		a.blocks[id] = b
	}
	return b
}

func (a *assembly) mention(id string, offset int32) *code.Code {
	b := a.blockNamed(id)
	if a.current != nil {
		a.current.mentions = append(a.current.mentions, mention{b, offset})
	}
	return b.code
}

// link checks that the blocks nest, with the first around all others.
func (a *assembly) link() {
	if len(a.defined) == 0 {
		a.fail(0, a.needBlock())
		return
	}
	a.descend(a.defined[0])
	for _, b := range a.defined {
		if b.visit == unvisited {
			a.fail(b.start, fmt.Errorf("nothing leads from the first block, %s, to %s; load it with code(NAME) or delete it",
				syntax.Quote(a.defined[0].id), syntax.Quote(b.id)))
		}
	}
}

func (a *assembly) descend(b *block) {
	b.visit = visiting
	for _, m := range b.mentions {
		switch {
		case !m.block.defined:
			a.fail(m.offset, fmt.Errorf("no .code block is named %s", syntax.Quote(m.block.id)))
		case m.block.visit == visiting:
			a.fail(m.offset, fmt.Errorf("%s would be nested in itself", syntax.Quote(m.block.id)))
		case m.block.visit == unvisited:
			a.descend(m.block)
		}
	}
	b.visit = visited
}
