package opt

import "github.com/pycparse/pycparse/opt/internal/vector"

// A variableSet is an immutable set of the indices of variables.
type variableSet struct{ words vector.Vector[word] }

// A word has a bit for each of wordSize variables.
type word uint64

const wordSize = 64

// Join returns the union.
func (w word) Join(other word) word { return w | other }

func newVariableSet(variables int, fill word) variableSet {
	return variableSet{vector.Repeat(fill, variables/wordSize+1)}
}

func (s variableSet) has(i int) bool { return s.words.At(i/wordSize)>>(i%wordSize)&1 != 0 }

func (s variableSet) with(i int) variableSet {
	return variableSet{s.words.With(i/wordSize, s.words.At(i/wordSize)|1<<(i%wordSize))}
}

func (s variableSet) without(i int) variableSet {
	return variableSet{s.words.With(i/wordSize, s.words.At(i/wordSize)&^(1<<(i%wordSize)))}
}
