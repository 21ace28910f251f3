package parser

import (
	"errors"
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/wire"
)

// A replayer spells the nth object as the original spelled its nth. It checks
// each choice against the value, so the output is right whatever was edited, even
// if the two have fallen out of step.
type replayer struct {
	*encoder
	tree wire.Tree
	at   wire.Cursor
	// targets are what a reader of the output will have for its references.
	targets []code.Value
	// mutable holds the lists, sets and dicts written so far: a second copy would not be the same object.
	mutable map[code.Value]bool
}

var errStale = errors.New("the spelling does not fit the value")

// replay appends data in its own spelling, if every choice in that fits.
func replay(out []byte, d *Data) (written []byte, ok bool) {
	if d.Spelling.format == nil || d.Spelling.format != d.Release.Format() {
		return nil, false
	}
	e := newEncoder(out, d)
	reader := borrowReader()
	defer reader.giveBack()
	tree, err := reader.parser.Parse(e.lexicon, d.Spelling.data, 0)
	if err != nil {
		return nil, false
	}
	r := &replayer{encoder: e, tree: tree, at: tree.Root(), targets: make([]code.Value, 0, tree.Targets)}
	err = e.run(r, d.Value)
	return e.out, err == nil
}

func require(fits bool) {
	if !fits {
		panic(refusal{errStale})
	}
}

// seek moves to the original's next tag, and returns its lexeme.
func (r *replayer) seek() *wire.Lexeme {
	for ; ; r.tree.Next(&r.at) {
		require(r.at.Offset < r.tree.End)
		if r.tree.Peek(&r.at).IsTag() {
			return &r.lexicon.Lexemes[r.tree.Data[r.at.Offset]]
		}
	}
}

func (r *replayer) prefers(kind wire.Kind) bool { return r.seek().Kind == kind }

func (r *replayer) null() byte {
	require(r.prefers(wire.Null))
	return r.tree.Next(&r.at)[0]
}

func (r *replayer) spell(v code.Value, kind wire.Kind) {
	lexeme := r.seek()
	token := r.tree.Next(&r.at)
	if lexeme.Kind == wire.Ref || lexeme.Kind == wire.StringRef {
		index := wire.Count(token[1:])
		require(lexeme.Tag.MinProtocol <= r.protocol && uint(index) < uint(len(r.targets)) && same(r.targets[index], v))
		r.out = append(r.out, token...)
		return
	}
	if isMutable(kind) {
		require(!r.mutable[v])
		if r.mutable == nil {
			r.mutable = map[code.Value]bool{}
		}
		r.mutable[v] = true
	}
	require(token[0] == lexeme.Tag.Byte || r.protocol == r.lexicon.Protocol || r.lexicon.Tag(wire.Ref).MinProtocol <= r.protocol)
	target := len(r.targets)
	if lexeme.Target {
		if r.targets = append(r.targets, nil); canHoldItself(kind) {
			r.targets[target] = v
		}
	}
	if lexeme.Kind == kind && r.spells(lexeme, token, v) {
		r.out = append(r.out, token...)
	} else {
		require(r.fits(lexeme.Tag, v, kind))
		r.object(token[0], v)
	}
	if lexeme.Target {
		r.targets[target] = v
	}
}

// spells reports whether a token is one of the several spellings that v has with
// its tag: a float as text, or Latin-1 that claims to be ASCII.
func (r *replayer) spells(lexeme *wire.Lexeme, token []byte, v code.Value) bool {
	switch {
	case lexeme.Tag.MinProtocol > r.protocol:
		return false
	case lexeme.ASCII && !isASCII(code.TextOf(v)):
		text, _ := decodeText(token[1+lexeme.Size:], true)
		return text == code.TextOf(v)
	case lexeme.Shape != wire.Fixed && (lexeme.Kind == wire.Float || lexeme.Kind == wire.Complex):
		original, err := decodeScalar(lexeme.Tag, token[1:], r.release)
		return err == nil && code.Equal(original, v)
	}
	return false
}

func isMutable(kind wire.Kind) bool {
	return kind == wire.List || kind == wire.Set || kind == wire.Dict
}

// same reports whether a reference to target can stand for v. A tuple may be a
// copy, as those of a code object are.
func same(target, v code.Value) bool {
	a, isTuple := target.(code.Tuple)
	b, bothTuples := v.(code.Tuple)
	return identical(target, v) || isTuple && bothTuples && slices.EqualFunc(a, b, identical)
}

// identical reports whether a and b are equal scalars, or one container.
func identical(a, b code.Value) bool {
	switch a.(type) {
	case code.Tuple, code.FrozenSet:
		if kindOf(a) != kindOf(b) {
			return false
		}
		x, y := code.ItemsOf(a), code.ItemsOf(b)
		return len(x) == len(y) && (len(x) == 0 || &x[0] == &y[0])
	case code.Float, code.Complex:
		return code.Equal(a, b)
	}
	return a == b
}
