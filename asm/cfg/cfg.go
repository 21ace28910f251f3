// Package cfg draws control-flow graphs in Graphviz's DOT language.
package cfg

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/asm/listing"
	"github.com/pycparse/pycparse/asm/repr"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// A Drawing is one graph with a frame for each code object added. The zero Drawing is empty.
type Drawing struct {
	// Blocks is the number of boxes so far.
	Blocks int

	text    []byte
	frames  int
	decoder flow.Decoder
	scratch []byte
}

const preamble = `digraph cfg {
	graph [fontname="Helvetica", labeljust=l, color="#bbbbbb", nodesep=0.35, ranksep=0.35];
	node [shape=box, style=filled, fillcolor="#f7f7f7", color="#555555", fontname="Courier", fontsize=10, margin="0.12,0.05"];
	edge [fontname="Helvetica", fontsize=9, color="#555555", arrowsize=0.7];
`

// DOT returns the drawing.
func (d *Drawing) DOT() []byte { return slices.Concat([]byte(preamble), d.text, []byte("}\n")) }

func (d *Drawing) printf(format string, args ...any) { d.text = fmt.Appendf(d.text, format, args...) }

func (d *Drawing) put(text string) { d.text = append(d.text, text...) }

func (d *Drawing) number(before string, n int) {
	d.text = strconv.AppendInt(append(d.text, before...), int64(n), 10)
}

// longestOperand keeps boxes narrow.
const longestOperand = 40

// Add draws a code object, without those nested in it. It fails only if the
// bytecode has no graph at all; a misuse of the stack is noted in the title.
func (d *Drawing) Add(c listing.Named) error {
	g, err := d.decoder.Decode(c.Code)
	if err != nil {
		return err
	}
	title := string(repr.AppendName(nil, c.Qualified, 2*longestOperand))
	if c.FirstLine > 0 {
		title += ", line " + strconv.Itoa(c.FirstLine)
	}
	f := frame{Drawing: d, graph: g, first: d.Blocks, code: c.Code, analysed: true}
	if err := g.Analyze(); err != nil {
		title, f.analysed = title+" (damaged: "+err.Error()+")", false
	}
	d.frames++
	d.printf("\tsubgraph cluster_%d {\n\t\tlabel=\"%s\";\n", d.frames, appendEscaped(nil, []byte(title)))
	f.findHandlers()
	for _, b := range g.Blocks {
		f.box(b)
	}
	for _, b := range g.Blocks {
		for _, e := range f.edges(b) {
			d.number("\t\tb", f.first+b.Index)
			d.number(" -> b", f.first+e.To.Index)
			d.put(f.edgeStyle(b, e))
			d.put(";\n")
		}
	}
	d.printf("\t}\n")
	d.Blocks += len(g.Blocks)
	return nil
}

// appendEscaped makes printable text safe in a quoted label, where Graphviz also expands \N and &lt;.
func appendEscaped(dst, text []byte) []byte {
	for _, c := range text {
		switch c {
		case '\\', '"':
			dst = append(dst, '\\', c)
		case '&':
			dst = append(dst, "&amp;"...)
		default:
			dst = append(dst, c)
		}
	}
	return dst
}

type frame struct {
	*Drawing
	graph    *flow.Graph
	first    int // the number of its first box
	code     *code.Code
	analysed bool
	handles  map[*flow.Block]bool
}

func (f *frame) findHandlers() {
	f.handles = map[*flow.Block]bool{}
	for _, b := range f.graph.Blocks {
		if b.Handler != nil {
			f.handles[b.Handler.Target] = true
		}
	}
}

func (f *frame) box(b *flow.Block) {
	if cap(f.text)-len(f.text) < 1<<10 { // append would grow a long text by only a quarter at a time
		f.text = slices.Grow(f.text, len(f.text))
	}
	f.number("\t\tb", f.first+b.Index)
	f.put(` [label="`)
	line := int32(-1)
	for i := range b.Nodes {
		n := &b.Nodes[i]
		if n.Position.Line != line && n.Position.Line > 0 {
			f.number("line ", int(n.Position.Line))
			f.put(`\l`)
		}
		line = n.Position.Line
		f.instruction(n)
	}
	style := ""
	switch {
	case f.analysed && !b.Reachable():
		style = `, style=dashed, color="#999999", fontcolor="#999999"`
	case b.Index == 0:
		style = `, fillcolor="#e3eefb"`
	case f.handles[b]:
		style = `, fillcolor="#fdebe8"`
	}
	f.put(`"` + style + "];\n")
}

func (f *frame) instruction(n *flow.Node) {
	for limit := 1000; limit > max(n.Offset, 1); limit /= 10 {
		f.put(" ")
	}
	f.number("", n.Offset)
	text := append(append(f.scratch[:0], ' '), n.Op.Name...)
	switch {
	case n.Target != nil:
		text = strconv.AppendInt(append(text, " to "...), int64(n.Target.Nodes[0].Offset), 10)
	case n.Op.HasArg:
		text = listing.AppendOperand(append(text, ' '), f.code, n.Op, n.Arg, longestOperand)
	}
	f.scratch, f.text = text, append(appendEscaped(f.text, bytes.TrimRight(text, " ")), `\l`...)
}

// edges returns the ways out of a block. Where the analysis did not get, they are what its last opcode says.
func (f *frame) edges(b *flow.Block) []flow.Edge {
	if f.analysed && b.Reachable() {
		return b.Succs
	}
	var edges []flow.Edge
	last := b.Last()
	if last.Op.FallsThrough() && b.Index+1 < len(f.graph.Blocks) {
		edges = append(edges, flow.Edge{To: f.graph.Blocks[b.Index+1], Kind: flow.EdgeNext})
	}
	switch last.Op.Flow {
	case versions.FlowBranch, versions.FlowJump:
		edges = append(edges, flow.Edge{To: last.Target, Kind: flow.EdgeJump})
	case versions.FlowSetup:
		edges = append(edges, flow.Edge{To: last.Target, Kind: flow.EdgeSetup})
	}
	if b.Handler != nil {
		edges = append(edges, flow.Edge{To: b.Handler.Target, Kind: flow.EdgeException})
	}
	return edges
}

func (f *frame) edgeStyle(from *flow.Block, e flow.Edge) string {
	if f.analysed && !from.Reachable() {
		return ` [color="#cccccc"]`
	}
	switch e.Kind {
	case flow.EdgeException:
		return ` [style=dashed, color="#cc3322", tooltip="exception"]`
	case flow.EdgeSetup:
		return ` [style=dotted, color="#999999", arrowhead=empty, tooltip="setup"]`
	case flow.EdgeUnwind:
		return ` [style=dashed, color="#8844aa", fontcolor="#8844aa", label=" unwind"]`
	}
	var attributes []string
	if taken, untaken := outcomes(from.Last().Op); taken != "" && e.Kind == flow.EdgeJump {
		attributes = append(attributes, `label=" `+taken+`"`)
	} else if taken != "" {
		attributes = append(attributes, `label=" `+untaken+`"`)
	}
	switch {
	case e.Kind == flow.EdgeNext:
		attributes = append(attributes, "weight=4")
	case e.To.Index <= from.Index:
		attributes = append(attributes, `color="#2266cc"`)
	}
	if len(attributes) == 0 {
		return ""
	}
	return " [" + strings.Join(attributes, ", ") + "]"
}

// outcomes says when a branch is taken, and when it is not.
func outcomes(op *versions.Opcode) (taken, untaken string) {
	switch op.Meaning {
	case versions.PopJumpIfTrue, versions.JumpIfTrueOrPop, versions.JumpIfTrue:
		return "true", "false"
	case versions.PopJumpIfFalse, versions.JumpIfFalseOrPop, versions.JumpIfFalse:
		return "false", "true"
	case versions.PopJumpIfNone:
		return "None", "not None"
	case versions.PopJumpIfNotNone:
		return "not None", "None"
	case versions.JumpIfNotExceptionMatch:
		return "no match", "match"
	case versions.ForIter, versions.Send:
		return "done", "next"
	}
	return "", ""
}
