package flow

import (
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// longestEntry is the most bytecode that one entry of a location table covers.
// A longer row takes several, which is no reason to spell out a new row.
const longestEntry = 16

// positions gives each node its position, and spells out the rows of the line
// table that would not follow from the positions alone.
func (d *Decoder) positions() error {
	c := d.source
	format := c.Release.Lines
	lnotab := c.Release.Has(versions.Lnotab)
	merged := c.Release.Has(versions.MergedRows)
	rows := c.LineReader()
	last := code.NoPosition // of the row before
	if lnotab && rows.Next() {
		last = rows.Position
	}
	for i := range d.nodes {
		n := &d.nodes[i]
		n.Position = last
		for first := true; rows.End <= n.Offset; first = false {
			full := format == versions.LinesLocations && rows.End-rows.Start == longestEntry
			if !first && lnotab {
				n.Spell().SkippedLines = append(n.Spell().SkippedLines, rows.Line)
			}
			if !rows.Next() {
				n.Position, last = code.NoPosition, code.NoPosition
				break
			}
			if first && lnotab && rows.Start < n.Offset {
				n.Spell().Early = n.Offset - rows.Start
			}
			repeated := rows.Position == last && (lnotab || rows.Start == n.Offset) && merged && !full
			if repeated && rows.End > n.Offset && format != versions.LinesInline {
				n.Spell().NewRow = true
			}
			n.Position, last = rows.Position, rows.Position
		}
		if n.Position == (code.Position{}) {
			n.Spell().NewRow = true
		}
	}
	for rows.Next() {
		if lnotab {
			d.graph.TrailingLines = append(d.graph.TrailingLines, rows.Line)
		}
	}
	if err := rows.Err(); err != nil {
		return errorAt(rows.End, "%v", err)
	}
	return nil
}

// spans returns the rows of the line table for a graph whose nodes have their offsets.
func (g *Graph) spans(count, size int) []code.Span {
	r := g.Code.Release
	merged, columns := r.Has(versions.MergedRows), r.Has(versions.Columns)
	position := code.AtLine(g.Code.FirstLine)
	spans := slices.Grow(g.scratch.spans[:0], count+1)
	add := func(offset int, p code.Position) {
		if len(spans) > 0 {
			offset = max(offset, spans[len(spans)-1].Start)
			spans[len(spans)-1].End = offset
		}
		spans = append(spans, code.Span{Start: offset, End: size, Position: p})
	}
	if r.Has(versions.Lnotab) {
		add(0, position) // the row that a co_lnotab implies
	}
	for n := range g.Nodes() {
		var spelling Spelling
		if n.Spelling != nil {
			spelling = *n.Spelling
		}
		start := max(n.Offset-max(spelling.Early, 0), 0)
		for _, line := range spelling.SkippedLines {
			add(start, code.AtLine(int(line)))
			start = n.Offset
		}
		if n.Position != (code.Position{}) || spelling.NewRow {
			position = n.Position
		}
		if !columns {
			position = code.AtLine(int(position.Line))
		}
		if len(spans) == 0 || !merged || spelling.NewRow || position != spans[len(spans)-1].Position {
			add(start, position)
		}
	}
	for _, line := range g.TrailingLines {
		add(size, code.AtLine(int(line)))
	}
	g.scratch.spans = spans
	return spans
}
