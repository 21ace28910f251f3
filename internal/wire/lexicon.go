package wire

import (
	"cmp"
	"slices"
)

// Grammar is one protocol's generated parser.
type Grammar struct {
	Tokens, Rules []string // names, by number
	Start         func(*Parser)
}

// The token types that every grammar numbers alike. Tags follow them.
const (
	TokenEOF     = -1
	tokenInvalid = 0
	TokenEnd     = 1
	tokenByte    = 2 // then SHORT and LONG
	firstTag     = 5
)

// A Lexicon joins a format to its grammar.
type Lexicon struct {
	*Format
	Grammar Grammar
	// Lexemes says what each byte means at the start of an object.
	Lexemes [256]Lexeme
}

// A Lexeme is a tag, with or without the reference flag. It repeats what the hot
// loops need of its Tag, to spare them a load.
type Lexeme struct {
	Tag   *Tag // nil for a byte that is no tag
	Kind  Kind
	Shape Shape
	Size  uint8
	ASCII bool
	// Target says that the object takes the next index for references.
	Target bool
	token  uint8

	// A plain lexeme is a whole token of 1+Size bytes, and as many more as the four
	// bytes after the tag say under lengthMask. Scanning one takes no branch.
	plain      bool
	targets    uint8 // Target, as a number
	lengthMask uint32
}

func (x *Lexicon) add(first byte, lexeme Lexeme) {
	lexeme.plain = lexeme.Shape == Sized || lexeme.Shape == Fixed && lexeme.Kind != Null
	if lexeme.Shape == Sized {
		lexeme.lengthMask = 1<<(8*lexeme.Size) - 1
	}
	if lexeme.Target {
		lexeme.targets = 1
	}
	x.Lexemes[first] = lexeme
}

// Lexicon returns the format's lexicon, building it on first use.
func (f *Format) Lexicon(grammar func(protocol int) Grammar) *Lexicon {
	f.once.Do(func() {
		x := &Lexicon{Format: f, Grammar: grammar(f.Protocol)}
		stringRefs := f.Tag(StringRef) != nil
		for i := range f.Tags {
			tag := &f.Tags[i]
			lexeme := Lexeme{
				Tag: tag, Kind: tag.Kind, Shape: tag.Shape, Size: uint8(tag.Size), ASCII: tag.ASCII,
				Target: tag.Interned && stringRefs,
				token:  uint8(slices.Index(x.Grammar.Tokens, cmp.Or(tag.Token, tag.Name))),
			}
			x.add(tag.Byte, lexeme)
			if f.RefFlag != 0 {
				lexeme.Target = tag.Flaggable
				x.add(tag.Byte|f.RefFlag, lexeme)
			}
		}
		f.lexicon = x
	})
	return f.lexicon
}
