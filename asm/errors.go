package asm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pycparse/pycparse/asm/internal/syntax"
)

// ErrUnverified is wrapped by the error for bytecode that fails the verifier.
var ErrUnverified = errors.New("fails verification")

// An Error is a fault in assembly text. Lines and columns count from 1, columns in characters.
type Error struct {
	Line, Column int
	Err          error
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %v", e.Line, e.Column, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errors lists the faults of a text in order, up to twenty of them.
type Errors []*Error

const maxErrors = 20

func (list Errors) Error() string { return errors.Join(list.Unwrap()...).Error() }

// Unwrap returns each [*Error].
func (list Errors) Unwrap() []error {
	all := make([]error, len(list))
	for i, err := range list {
		all[i] = err
	}
	return all
}

// A fault is an error at an offset in the text.
type fault struct {
	offset int32
	err    error
}

// locate turns offsets into lines and columns.
func locate(source syntax.Source, faults []fault) Errors {
	slices.SortStableFunc(faults, func(a, b fault) int { return cmp.Compare(a.offset, b.offset) })
	var list Errors
	for _, f := range faults[:min(len(faults), maxErrors)] {
		before := string(source[:f.offset])
		line := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
		column := utf8.RuneCountInString(before[strings.LastIndexAny(before, "\r\n")+1:])
		list = append(list, &Error{line + 1, column + 1, f.err})
	}
	return list
}

// A part says which piece of a [Function] is at fault.
type part uint8

const (
	partHeader  part = iota
	partItem         // an item of the body
	partOperand      // the operands of one
	partTry
)

// A buildError is a fault in a [Function], placed so that the text can be blamed for it.
type buildError struct {
	part  part
	index int
	err   error
}

// within describes the fault to someone who made f in Go.
func (e buildError) within(f *Function) error {
	name := syntax.Quote(f.Name)
	switch e.part {
	case partItem, partOperand:
		return fmt.Errorf("code %s: Body[%d]: %w", name, e.index, e.err)
	case partTry:
		return fmt.Errorf("code %s: Tries[%d]: %w", name, e.index, e.err)
	}
	return fmt.Errorf("code %s: %w", name, e.err)
}
