package listing

import (
	"encoding/hex"
	"io"
	"slices"
	"strconv"

	"github.com/pycparse/pycparse/asm/repr"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// The JSON is appended by hand, because encoding/json would need the whole of it in memory, and would replace
// the lone surrogates that Python's strings may hold.

// maxJSONDepth is how deep code objects can nest within marshal's own limit. Only references nest them deeper.
const maxJSONDepth = 1000

// WriteJSON writes a file as one line of JSON, which docs/commands.md describes. It leaves out the code objects
// that do not lead to a chosen one, and the instructions of those that only lead there.
func (l *Lister) WriteJSON(w io.Writer, in Input) (Result, error) {
	l.begin(w, in)
	j := jsonWriter{Lister: l, chosen: map[*code.Code]bool{}, written: map[*code.Code]bool{}}
	parents := map[*code.Code]*code.Code{}
	for n := range Select(in.Code, "") {
		if parents[n.Code] = n.Parent; !l.chooses(n) {
			continue
		}
		l.result.Listed++
		j.chosen[n.Code] = true
		for c := n.Parent; c != nil && !j.shows(c); c = parents[c] {
			j.chosen[c] = false
		}
	}
	if l.result.Listed > 0 {
		j.file(in)
	}
	return l.end()
}

type jsonWriter struct {
	*Lister
	chosen  map[*code.Code]bool // false for one that is shown only for its descendants
	written map[*code.Code]bool
}

func (j *jsonWriter) shows(c *code.Code) bool {
	_, ok := j.chosen[c]
	return ok
}

func (j *jsonWriter) put(s string) { j.text = append(j.text, s...) }

// The methods below take the text that leads up to their value, such as `,"name":`.

func (j *jsonWriter) number(key string, n int) { j.text = appendInt(append(j.text, key...), n) }

func (j *jsonWriter) boolean(key string, b bool) {
	j.text = strconv.AppendBool(append(j.text, key...), b)
}

func (j *jsonWriter) optional(key string, n int, present bool) {
	if j.put(key); present {
		j.text = appendInt(j.text, n)
	} else {
		j.put("null")
	}
}

func (j *jsonWriter) string(key, s string) {
	j.text = j.drained(append(appendJSONText(append(append(j.text, key...), '"'), s), '"'))
}

// name is string for text from the file, which counts against the allowance.
func (j *jsonWriter) name(key, s string) {
	if limit := j.limit(); len(s) > limit {
		s = s[:limit] + repr.Cut
	}
	j.allowance -= len(s)
	j.string(key, s)
}

func (j *jsonWriter) names(key string, names []string) {
	j.put(key)
	for i, name := range names {
		j.name(comma(i), name)
	}
	j.put("]")
}

func (j *jsonWriter) hex(key string, data []byte) {
	j.text = append(append(j.text, key...), '"')
	for piece := range slices.Chunk(data, flushSize) {
		j.text = j.drained(hex.AppendEncode(j.text, piece))
	}
	j.put(`"`)
}

// spill adds to the string being written what was spelled in the scratch buffer.
func (j *jsonWriter) spill(spelled []byte) { j.text = j.drained(appendJSONText(j.text, spelled)) }

func (j *jsonWriter) constant(key string, c *code.Code, v code.Value) {
	j.text = append(append(j.text, key...), '"')
	j.scratch = j.appendConstant(j.scratch[:0], c, v, j.spill)
	j.spill(j.scratch)
	j.put(`"`)
}

func comma(index int) string {
	if index == 0 {
		return ""
	}
	return ","
}

func (j *jsonWriter) file(in Input) {
	j.string(`{"path":`, in.Path)
	j.string(`,"python":`, in.Release.Series())
	j.string(`,"implementation":`, in.Release.Implementation)
	j.string(`,"release":`, in.Release.Name)
	j.header(in.Release, in.Header)
	j.number(`,"trailing":`, len(in.Trailing))
	j.put(`,"code":`)
	j.code(nameRoot(in.Code), 0)
	j.put("}\n")
}

func (j *jsonWriter) header(release *versions.Release, h parser.Header) {
	if h.Absent {
		j.put(`,"header":null`)
		return
	}
	j.number(`,"header":{"magic":`, magicOf(release, h).Number())
	if release.Header == versions.HeaderFlags {
		j.number(`,"flags":`, int(h.Flags))
	}
	if h.HashBased() {
		j.hex(`,"source_hash":`, h.SourceHash[:])
	} else if j.number(`,"mtime":`, int(h.ModTime)); release.Header != versions.HeaderTime {
		j.number(`,"source_size":`, int(h.SourceSize))
	}
	j.put("}")
}

func (j *jsonWriter) code(n Named, depth int) {
	c := n.Code
	j.name(`{"name":`, c.Name)
	j.name(`,"qualname":`, n.Qualified)
	j.name(`,"filename":`, c.Filename)
	j.number(`,"firstlineno":`, c.FirstLine)
	if j.written[c] { // the child of several
		const perByte, perCode = 64, 400 // about what they come to
		j.allowance -= perCode + perByte*(len(c.Bytecode)+len(c.ExceptionTable)+len(c.Consts)+len(c.Names)+len(c.Locals())) + len(c.LineTable)
	}
	if j.written[c] && j.allowance < 0 || depth > maxJSONDepth || j.err != nil {
		j.put(`,"cut":true,"instructions":[],"children":[]}`)
		return
	}
	j.written[c] = true

	j.fields(c)
	ranges := j.exceptions(c)
	if j.put(`,"instructions":[`); j.chosen[c] {
		j.instructions(c, ranges)
	}
	j.put(`],"children":[`)
	count := 0
	for child := range c.Children() {
		if j.shows(child) {
			j.put(comma(count))
			j.code(n.child(child), depth+1)
			count++
		}
	}
	j.put("]}")
}

func (j *jsonWriter) fields(c *code.Code) {
	locals := c.Locals()
	j.number(`,"argcount":`, c.ArgCount)
	j.number(`,"posonlyargcount":`, c.PosOnlyArgCount)
	j.number(`,"kwonlyargcount":`, c.KwOnlyArgCount)
	if c.Release.Has(versions.LocalsPlus) {
		j.number(`,"nlocals":`, len(locals))
		j.names(`,"localsplusnames":[`, c.LocalsPlusNames)
		j.hex(`,"localspluskinds":`, c.LocalsPlusKinds)
	} else {
		j.number(`,"nlocals":`, c.NLocals)
	}
	j.number(`,"stacksize":`, c.StackSize)
	j.number(`,"flags":`, int(c.Flags))
	j.put(`,"consts":[`)
	for i, v := range c.Consts {
		j.constant(comma(i), c, v)
	}
	j.names(`],"names":[`, c.Names)
	j.names(`,"varnames":[`, locals)
	j.names(`,"cellvars":[`, c.Cells())
	j.names(`,"freevars":[`, c.Frees())
	j.hex(`,"bytecode":`, c.Bytecode)
	j.hex(`,"linetable":`, c.LineTable)
	j.hex(`,"exceptiontable":`, c.ExceptionTable)
	for _, field := range c.Extra {
		j.string(",", field.Name)
		j.constant(":", c, field.Value)
	}
}

func (j *jsonWriter) exceptions(c *code.Code) []code.ExceptionRange {
	ranges, err := c.ExceptionRanges()
	if err != nil {
		j.result.Faults++
		j.string(`,"error":`, err.Error())
	}
	j.put(`,"exceptions":[`)
	for i, r := range ranges {
		j.put(comma(i))
		j.number(`{"start":`, r.Start)
		j.number(`,"end":`, r.End)
		j.number(`,"target":`, r.Target)
		j.number(`,"depth":`, r.Depth)
		j.boolean(`,"lasti":`, r.Lasti)
		j.text = j.drained(append(j.text, '}'))
	}
	j.put("]")
	return ranges
}

func (j *jsonWriter) instructions(c *code.Code, ranges []code.ExceptionRange) {
	j.label(c, ranges)
	r, lines := c.InstructionReader(), c.LineReader()
	for r.Next() && j.err == nil {
		j.put(comma(r.Offset))
		j.number(`{"offset":`, r.Offset)
		j.string(`,"opname":`, r.Op.Name)
		j.optional(`,"arg":`, int(r.Arg), r.Op.HasArg)
		j.operand(c, &r.Instruction)
		at := lines.At(r.Offset)
		j.optional(`,"line":`, int(at.Line), at.Line >= 0)
		if c.Release.Lines == versions.LinesLocations {
			j.optional(`,"end_line":`, int(at.EndLine), at.EndLine >= 0)
			j.optional(`,"column":`, int(at.Column), at.Column >= 0)
			j.optional(`,"end_column":`, int(at.EndColumn), at.EndColumn >= 0)
		}
		j.put("}")
	}
}

func (j *jsonWriter) operand(c *code.Code, in *code.Instruction) {
	switch fault := j.fault(c, in); {
	case fault != "":
		j.string(`,"error":`, fault)
	case in.Op.Arg == versions.ArgJump:
		j.number(`,"target":`, in.Target)
	case in.Op.Arg != versions.ArgNone && in.Op.Arg != versions.ArgNumber:
		j.put(`,"argrepr":"`)
		j.scratch = j.appendOperand(j.scratch[:0], c, in, j.spill)
		j.spill(j.scratch)
		j.put(`"`)
	}
}
