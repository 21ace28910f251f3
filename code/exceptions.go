package code

import (
	"errors"
	"math/bits"
)

// An ExceptionRange is one entry of an exception table. Offsets are in bytes.
//
// An exception between Start and End cuts the stack to Depth values, pushes the
// failed instruction's offset if Lasti is set, then itself, and goes to Target.
type ExceptionRange struct {
	Start, End, Target int
	Depth              int
	Lasti              bool
}

// An entry is four varints: start, length and target in two-byte units, then
// depth and lasti. Its first byte alone has the top bit set. Unlike those of the
// location table, these varints have their most significant bits first.
const exceptionVarintMax = 5

var errExceptionTable = errors.New("the exception table is malformed")

// ExceptionRanges returns the entries of the exception table. If it is damaged,
// it returns those before the damage, and an error.
func (c *Code) ExceptionRanges() ([]ExceptionRange, error) {
	table := c.ExceptionTable
	if len(table) == 0 {
		return nil, nil
	}
	ranges := make([]ExceptionRange, 0, len(table)/4)
	for len(table) > 0 {
		var fields [4]int
		for i := range fields {
			for size, more := 0, true; more; size++ {
				if len(table) == 0 || size == exceptionVarintMax || (table[0]&entryStart != 0) != (i+size == 0) {
					return ranges, errExceptionTable
				}
				fields[i] = fields[i]<<varintBits | int(table[0]&varintMask)
				more, table = table[0]&varintMore != 0, table[1:]
			}
		}
		start, length, target, depth := fields[0], fields[1], fields[2], fields[3]
		ranges = append(ranges, ExceptionRange{2 * start, 2 * (start + length), 2 * target, depth >> 1, depth&1 != 0})
	}
	return ranges, nil
}

// SetExceptionRanges writes the exception table. The ranges must be in order and not overlap.
func (c *Code) SetExceptionRanges(ranges []ExceptionRange) {
	var table []byte
	for _, r := range ranges {
		depth := r.Depth << 1
		if r.Lasti {
			depth |= 1
		}
		first := len(table)
		for _, n := range [...]int{r.Start / 2, (r.End - r.Start) / 2, r.Target / 2, depth} {
			for shift := (bits.Len(uint(n)) - 1) / varintBits * varintBits; shift > 0; shift -= varintBits {
				table = append(table, varintMore|byte(n>>shift&varintMask))
			}
			table = append(table, byte(n&varintMask))
		}
		table[first] |= entryStart
	}
	c.ExceptionTable = table
}
