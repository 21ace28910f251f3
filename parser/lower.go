package parser

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/wire"
	"github.com/pycparse/pycparse/versions"
)

// A lowerer turns a parse tree into the model. The grammar has vouched for the
// tree's shape; a fault in what it means is a panic with an *Error, which lower recovers.
type lowerer struct {
	tree    wire.Tree
	at      wire.Cursor
	lexemes *[256]wire.Lexeme
	release *versions.Release
	arena   arena

	// targets are the objects that a reference can name, nil while one is being
	// built that Python cannot refer to until it is whole.
	targets []code.Value
	states  []targetState
	// height is how deep containers nest in those items of the open one that have been lowered.
	height targetState

	codeCount  int
	copyBudget int
}

// A targetState is how deep containers nest in a finished object, or else says that it is not finished.
type targetState uint16

const (
	scalar targetState = 0
	// maxHeight bounds the recursion of all that walks a value. Only references nest past marshal's own limit.
	maxHeight  targetState = 50_000
	unfinished             = maxHeight + 1
	cyclic                 = maxHeight + 2 // unfinished, and named from within
)

// noTarget is the index of a container that no reference can name.
const noTarget = -1

func (l *lowerer) lower(tree wire.Tree, release *versions.Release) (value code.Value, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			failure, ok := fault.(*Error)
			if !ok {
				panic(fault)
			}
			err = failure
		}
	}()
	l.tree, l.at, l.lexemes, l.release = tree, tree.Root(), &tree.Lexicon.Lexemes, release
	l.targets = slices.Grow(l.targets[:0], tree.Targets)
	l.states = append(l.states[:0], make([]targetState, tree.Targets)...)
	l.height, l.codeCount, l.copyBudget = scalar, 0, copyAllowance+copyFactor*len(tree.Data)
	l.arena.recycle()
	l.skip() // the start rule
	return l.value(), nil
}

func (l *lowerer) failf(offset int, format string, args ...any) {
	panic(&Error{offset, fmt.Errorf(format, args...)})
}

// skip steps over a node without bytes.
func (l *lowerer) skip() { l.at.Index++ }

func (l *lowerer) value() code.Value {
	if l.tree.Peek(&l.at).IsRule() {
		return l.container()
	}
	token := l.tree.Next(&l.at)
	lexeme := &l.lexemes[token[0]]
	var v code.Value
	switch lexeme.Kind {
	case wire.Ref, wire.StringRef:
		index := wire.Count(token[1:5])
		if uint(index) >= uint(len(l.targets)) || l.states[index] != scalar {
			l.referToContainer(index, l.at.Offset-len(token))
		}
		return l.targets[index]
	case wire.Str:
		payload := token[1+lexeme.Size:]
		if isShortASCII(payload) {
			v = l.arena.text(code.Str(""), asString(payload))
		} else {
			v = l.text(lexeme, token)
		}
	case wire.Bytes:
		v = l.arena.text(code.Bytes(""), asString(token[1+lexeme.Size:]))
	case wire.None:
		return code.None
	case wire.Int:
		v = l.arena.number(code.Int(0), uint64(wire.Signed(token[1:])))
	default:
		v = l.rareLeaf(lexeme, token)
	}
	if lexeme.Target {
		l.targets = append(l.targets, v)
	}
	return v
}

func (l *lowerer) text(lexeme *wire.Lexeme, token []byte) code.Value {
	text, ok := decodeText(token[1+lexeme.Size:], lexeme.ASCII)
	if !ok {
		l.failf(l.at.Offset-len(token), "%s is not valid UTF-8", lexeme.Tag.Name)
	}
	return l.arena.text(code.Str(""), text)
}

func (l *lowerer) rareLeaf(lexeme *wire.Lexeme, token []byte) code.Value {
	if lexeme.Kind == wire.Float && lexeme.Shape == wire.Fixed {
		return l.arena.number(code.Float(0), binary.LittleEndian.Uint64(token[1:]))
	}
	v, err := decodeScalar(lexeme.Tag, token[1:], l.release)
	if err != nil {
		panic(&Error{l.at.Offset - len(token), err})
	}
	return v
}

// referToContainer checks a reference to anything but a scalar.
func (l *lowerer) referToContainer(index, offset int) {
	if uint(index) >= uint(len(l.targets)) {
		l.failf(offset, "dangling reference to object %d, of %d so far", index, len(l.targets))
	}
	if l.targets[index] == nil {
		l.failf(offset, "reference to object %d from within itself", index)
	}
	if state := l.states[index]; state < unfinished {
		l.height = max(l.height, state)
	} else {
		l.states[index] = cyclic
	}
}

func (l *lowerer) container() code.Value {
	l.skip()
	offset, codesBefore, heightBefore := l.at.Offset, l.codeCount, l.height
	l.height = scalar
	token := l.tree.Next(&l.at)
	lexeme := &l.lexemes[token[0]]
	target := noTarget
	if lexeme.Target {
		target = len(l.targets)
		l.targets, l.states[target] = append(l.targets, nil), unfinished
	}
	var v code.Value
	switch lexeme.Shape {
	case wire.Counted:
		v = l.counted(lexeme.Kind, wire.Count(token[1:]), target)
	case wire.Pairs:
		v = l.pairs(lexeme.Kind, target)
	default:
		v = l.record(lexeme.Tag)
	}
	l.skip()
	if l.height++; l.height > maxHeight {
		l.failf(offset, "references nest objects deeper than the limit of %d", maxHeight)
	}
	if target != noTarget {
		if l.states[target] == cyclic {
			// This spares all that walks code objects from looking out for cycles.
			if l.codeCount > codesBefore {
				l.failf(offset, "a %s holds both itself and a code object", v.Type())
			}
			l.raiseWithin(target)
		}
		l.targets[target], l.states[target] = v, l.height
	}
	l.height = max(l.height, heightBefore)
	return v
}

// raiseWithin adds the height of a container that holds itself to those inside it, as they may lead back to it.
func (l *lowerer) raiseWithin(target int) {
	inner := l.states[target+1 : len(l.targets)]
	for i, height := range inner {
		if height != scalar {
			inner[i] = height + min(l.height, maxHeight-height)
		}
	}
}

func (l *lowerer) counted(kind wire.Kind, n, target int) code.Value {
	items := l.arena.values.take(n)
	var v code.Value
	switch kind {
	case wire.Tuple:
		if v = code.Tuple(nil); n > 0 {
			v = l.arena.sequence(v, items)
		}
	case wire.List:
		v = &code.List{Items: items}
	case wire.Set:
		v = &code.Set{Items: items}
	default:
		v = l.arena.sequence(code.FrozenSet(nil), items)
	}
	if target != noTarget && canHoldItself(kind) {
		l.targets[target] = v
	}
	for i := range items {
		items[i] = l.value()
	}
	l.skip() // END
	return v
}

func (l *lowerer) pairs(kind wire.Kind, target int) code.Value {
	dict := new(code.Dict)
	if target != noTarget && canHoldItself(kind) {
		l.targets[target] = dict
	}
	for l.lexemes[l.tree.Data[l.at.Offset]].Kind != wire.Null {
		dict.Entries = append(dict.Entries, code.Entry{Key: l.value(), Value: l.value()})
	}
	l.tree.Next(&l.at)
	if kind == wire.FrozenDict {
		return (*code.FrozenDict)(dict)
	}
	return dict
}

// canHoldItself reports whether Python makes a container before it reads its contents.
func canHoldItself(kind wire.Kind) bool {
	return kind == wire.Tuple || kind == wire.List || kind == wire.Set || kind == wire.Dict
}

func (l *lowerer) record(tag *wire.Tag) code.Value {
	if tag.Kind == wire.Code {
		return l.code(tag.Fields)
	}
	s := new(code.Slice)
	for _, field := range tag.Fields {
		*sliceMember(s, field.Member) = l.value()
	}
	return s
}
