package listing

import (
	"io"
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// Widths of the columns of an instruction that are the same in every listing. A longer name takes from the argument's.
const (
	opcodeWidth   = 22
	argumentWidth = 5
)

// The colours of a listing.
const (
	plain    = "\x1b[0m"
	heading  = "\x1b[1m"
	faint    = "\x1b[2m"
	damaged  = "\x1b[1;31m"
	constant = "\x1b[32m"
	labelled = "\x1b[33m"
	named    = "\x1b[36m"
)

// WriteText writes the disassembly of a file. If no code object is chosen, it writes nothing.
func (l *Lister) WriteText(w io.Writer, in Input) (Result, error) {
	l.begin(w, in)
	for n := range Select(in.Code, "") {
		if !l.chooses(n) {
			continue
		}
		if l.result.Listed == 0 {
			l.text = l.endLine(AppendSummary(l.paint(l.text, heading), in.Path, in.File))
			if caveat := in.Release.Caveat; caveat != "" {
				l.text = l.endLine(append(append(l.text, "note: "...), caveat...))
			}
		}
		l.result.Listed++
		l.heading(n)
		l.body(n.Code)
		if l.err != nil {
			break
		}
	}
	if l.result.Listed > 0 {
		l.text = append(l.text, '\n')
	}
	return l.end()
}

func (l *Lister) paint(dst []byte, color string) []byte {
	if l.Color {
		return append(dst, color...)
	}
	return dst
}

func (l *Lister) endLine(dst []byte) []byte { return l.drained(append(l.paint(dst, plain), '\n')) }

// columns holds the widths that depend on the code object.
type columns struct{ line, label, offset int }

func (l *Lister) body(c *code.Code) {
	ranges, rangesErr := c.ExceptionRanges()
	widths := columns{
		line:   2 + max(4, digits(c.FirstLine)+1),
		label:  len("  L:") + max(2, digits(l.label(c, ranges))),
		offset: 1 + max(4, digits(len(c.Bytecode))),
	}
	l.used = slices.Grow(l.used[:0], len(c.Consts))[:len(c.Consts)]
	clear(l.used)

	r, lines, lastLine := c.InstructionReader(), c.LineReader(), int32(-2)
	for r.Next() && l.err == nil {
		text := l.text
		if line := lines.At(r.Offset).Line; line != lastLine {
			text, lastLine = l.appendLine(text, line, widths.line), line
			text = l.appendLabelColumn(text, r.Offset, widths.label)
		} else {
			text = l.appendLabelColumn(text, r.Offset, widths.line+widths.label)
		}
		text = l.paint(appendRight(l.paint(text, faint), r.Offset, widths.offset), plain)
		l.text = l.endLine(l.appendInstruction(append(text, "  "...), c, &r.Instruction))
	}
	if end := len(c.Bytecode); l.markAt(end) > 0 {
		l.text = l.endLine(l.appendLabelColumn(l.text, end, widths.line+widths.label))
	}
	l.tableFault(lines.Err())
	l.exceptions(ranges)
	l.tableFault(rangesErr)
	l.unusedConstants(c)
}

func (l *Lister) appendLine(dst []byte, line int32, width int) []byte {
	if line < 0 {
		return append(appendSpaces(dst, width-len("--")), "--"...)
	}
	return appendRight(dst, int(line), width)
}

func (l *Lister) appendLabelColumn(dst []byte, offset, width int) []byte {
	label := l.marks[offset]
	if label <= 0 {
		return appendSpaces(dst, width)
	}
	return append(l.appendLabel(appendSpaces(dst, width-len("L:")-digits(int(label))), offset), ':')
}

// appendLabel appends the label of an offset, or the offset if no instruction starts there.
func (l *Lister) appendLabel(dst []byte, offset int) []byte {
	label := l.markAt(offset)
	if label <= 0 {
		l.result.Faults++
		return l.paint(appendInt(append(l.paint(dst, damaged), "!! offset "...), offset), plain)
	}
	return l.paint(appendInt(append(l.paint(dst, labelled), 'L'), int(label)), plain)
}

func (l *Lister) appendInstruction(dst []byte, c *code.Code, in *code.Instruction) []byte {
	op := in.Op
	dst = append(dst, op.Name...)
	if op.HasArg {
		dst = appendRight(append(dst, ' '), int(in.Arg), opcodeWidth+argumentWidth-len(op.Name))
	}
	if fault := l.fault(c, in); fault != "" {
		return append(append(l.paint(dst, damaged), "  !! "...), fault...)
	}
	switch op.Arg {
	case versions.ArgNone, versions.ArgNumber:
		return dst
	case versions.ArgJump:
		return append(l.appendLabel(append(dst, " (to "...), in.Target), ')')
	case versions.ArgConst:
		l.used[op.Operand(in.Arg)] = true
		dst = l.appendOperand(l.paint(append(dst, " ("...), constant), c, in, l.write)
	default:
		bare := len(dst)
		dst = l.paint(append(dst, " ("...), named)
		opened := len(dst)
		if dst = l.appendOperand(dst, c, in, nil); len(dst) == opened {
			return dst[:bare]
		}
	}
	return append(l.paint(dst, plain), ')')
}

func (l *Lister) exceptions(ranges []code.ExceptionRange) {
	if len(ranges) > 0 {
		l.text = l.endLine(append(l.paint(l.text, faint), "  exceptions:"...))
	}
	for _, r := range ranges {
		text := l.appendLabel(append(l.text, "    "...), r.Start)
		text = l.appendLabel(append(text, " to "...), r.End)
		text = l.appendLabel(append(text, " -> "...), r.Target)
		if text = appendInt(append(text, ", depth "...), r.Depth); r.Lasti {
			text = append(text, ", lasti"...)
		}
		l.text = l.endLine(text)
	}
}

func (l *Lister) tableFault(err error) {
	if err != nil {
		l.result.Faults++
		l.text = l.endLine(append(append(l.paint(l.text, damaged), "  !! "...), err.Error()...))
	}
}

// unusedConstants shows what no instruction did, a function's docstring above all.
func (l *Lister) unusedConstants(c *code.Code) {
	for i, v := range c.Consts {
		if l.used[i] || v == code.Value(code.None) {
			continue
		}
		text := append(appendInt(append(l.paint(l.text, faint), "  constant "...), i), ", not loaded: "...)
		l.text = l.endLine(l.appendConstant(l.paint(l.paint(text, plain), constant), c, v, l.write))
	}
}
