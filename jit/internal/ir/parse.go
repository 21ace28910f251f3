package ir

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type parser struct {
	f      *Func
	values map[string]*Value
	blocks map[string]*Block
	err    error
}

// Parse reads the text form of a function and verifies it.
func Parse(text string) (*Func, error) {
	p := &parser{f: &Func{}, values: map[string]*Value{}, blocks: map[string]*Block{}}
	for n, line := range strings.Split(text, "\n") {
		if words := strings.Fields(line); len(words) > 0 {
			p.line(words)
		}
		if p.err != nil {
			return nil, fmt.Errorf("line %d: %w", n+1, p.err)
		}
	}
	// Values keep the numbers of their names, which leaves the rest to the nameless.
	for name, v := range p.values {
		id, _ := strconv.Atoi(name[1:])
		v.ID = int32(id)
		p.f.count = max(p.f.count, v.ID+1)
	}
	for _, b := range p.f.Blocks {
		for _, v := range b.Values {
			if v.Type == Void {
				v.ID = p.f.count
				p.f.count++
			}
		}
	}
	return p.f, p.f.Verify()
}

func (p *parser) line(words []string) {
	switch {
	case words[0] == "func":
		p.f.Name = strings.Join(words[1:], " ")
	case strings.HasSuffix(words[0], ":"):
		b := p.block(strings.TrimSuffix(words[0], ":"))
		b.Index, b.Cold = len(p.f.Blocks), slices.Contains(words, "cold")
		p.f.Blocks = append(p.f.Blocks, b)
		_, b.Preds = p.cutBlocks(words, "<-")
	case len(p.f.Blocks) == 0:
		p.err = fmt.Errorf("%s is outside a block", words[0])
	default:
		p.definition(p.f.Blocks[len(p.f.Blocks)-1], words)
	}
}

func (p *parser) definition(b *Block, words []string) {
	v := p.f.NewValue(OpJump, Void)
	if len(words) > 2 && words[1] == "=" {
		name, isFloat := strings.CutSuffix(words[0], ":f")
		v, words = p.operand(name), words[2:]
		if isFloat {
			v.Type = Float
		}
	}
	v.Block = b
	words, b.Succs = p.cutBlocks(words, "->")
	if len(words) == 0 {
		p.err = errors.New("an operation is missing")
		return
	}
	p.mnemonic(v, words[0])
	for _, word := range words[1:] {
		switch {
		case word[0] == '#':
			v.Imm = p.number(word[1:])
		case word[0] == '*':
			v.Scale = uint8(p.number(word[1:]))
		case word[0] == '@':
			v.Epoch = Epoch(p.number(word[1:]))
		case word == "exit":
			v.Exit = &Exit{}
		case v.Exit != nil:
			v.Exit.Values = append(v.Exit.Values, p.operand(word))
		default:
			v.Args = append(v.Args, p.operand(word))
		}
	}
	if v.Op == OpPhi {
		b.Phis = append(b.Phis, v)
	} else {
		b.Values = append(b.Values, v)
	}
}

func (p *parser) mnemonic(v *Value, word string) {
	parts := strings.Split(word, ".")
	v.Op = p.op(parts[0])
	for _, part := range parts[1:] {
		if c := slices.Index(condNames[:], part); c >= 0 {
			v.Cond = Cond(c)
		} else if w := slices.Index(widthNames[:], part); w >= 0 {
			v.Width = Width(w)
		} else {
			p.err = fmt.Errorf("unknown suffix %q", part)
		}
	}
}

func (p *parser) op(name string) Op {
	for op := range numOps {
		if ops[op].name == name {
			return op
		}
	}
	p.err = fmt.Errorf("unknown operation %q", name)
	return OpConst
}

func (p *parser) operand(word string) *Value {
	if word[0] == 'v' {
		if p.values[word] == nil {
			p.values[word] = p.f.NewValue(OpPhi, Word)
		}
		return p.values[word]
	}
	if x, err := strconv.ParseFloat(strings.TrimSuffix(word, "f"), 64); err == nil && strings.HasSuffix(word, "f") {
		return p.f.FloatConst(x)
	}
	if word[0] < 'a' {
		return p.f.Const(p.number(word))
	}
	name, offset, hasOffset := strings.Cut(word, "+")
	v := p.f.NewValue(p.op(name), Word)
	if hasOffset {
		v.Imm = p.number(offset)
	}
	return v
}

func (p *parser) number(word string) int64 {
	n, err := strconv.ParseInt(word, 0, 64)
	if err != nil {
		p.err = err
	}
	return n
}

func (p *parser) block(name string) *Block {
	if p.blocks[name] == nil {
		p.blocks[name] = &Block{Index: -1}
	}
	return p.blocks[name]
}

func (p *parser) cutBlocks(words []string, arrow string) (before []string, blocks []*Block) {
	at := slices.Index(words, arrow)
	if at < 0 {
		return words, nil
	}
	for _, name := range words[at+1:] {
		blocks = append(blocks, p.block(name))
	}
	return words[:at], blocks
}
