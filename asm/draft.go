package asm

import "slices"

// A draft is the function of the block being read, and where its parts stand in the text.
type draft struct {
	Function
	places       []place // of each item of the body
	tryPlaces    []int32
	instructions []Instruction // the body points into these
	args         []any
	hasFirstLine bool
	broken       bool // a line was lost, so building would report faults that are not there
}

type place struct{ statement, operand int32 }

func (d *draft) reset(f Function) {
	f.Body = d.Body[:0]
	*d = draft{Function: f, places: d.places[:0], instructions: d.instructions[:0], args: d.args[:0]}
}

func (d *draft) add(item Item, statement, operand int32) {
	if len(d.Body) == cap(d.Body) { // append would grow a long body by only a quarter at a time
		d.Body, d.places = slices.Grow(d.Body, len(d.Body)), slices.Grow(d.places, len(d.Body))
	}
	d.Body = append(d.Body, item)
	d.places = append(d.places, place{statement, operand})
}

// withRoom returns a slab that has room for n more. A full one is left to what points into it.
func withRoom[T any](slab []T, n int) []T {
	if len(slab)+n <= cap(slab) {
		return slab
	}
	return make([]T, 0, 2*cap(slab)+n+64)
}

func (d *draft) finish() *Function {
	if !d.hasFirstLine {
		d.FirstLine = d.impliedFirstLine()
	}
	return &d.Function
}

// impliedFirstLine is the first line of a block that does not state it.
func (f *Function) impliedFirstLine() int {
	for _, item := range f.Body {
		if line, ok := item.(Line); ok && line != NoLine {
			return max(int(line), 1)
		}
	}
	return 1
}
