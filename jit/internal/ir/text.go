package ir

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

var widthNames = [...]string{"w64", "u32", "s32", "u16", "s16", "u8", "s8", "f64"}

// String returns the text form, which Parse reads. A line is
//
//	[vN[:f] =] op[.cond][.width] operand... [#imm] [*scale] [@epoch] [exit operand...] [-> block...]
//
// where an operand is vN, a number, or one of region+N, scratch+N, thread and stack.
func (f *Func) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "func %s\n", f.Name)
	for _, b := range f.Blocks {
		fmt.Fprintf(&out, "b%d:", b.Index)
		if b.Cold {
			out.WriteString(" cold")
		}
		writeBlocks(&out, " <-", b.Preds)
		out.WriteByte('\n')
		for _, v := range b.Phis {
			fmt.Fprintf(&out, "  %s\n", v.Definition())
		}
		for _, v := range b.Values {
			fmt.Fprintf(&out, "  %s\n", v.Definition())
		}
	}
	return out.String()
}

func writeBlocks(out *strings.Builder, arrow string, blocks []*Block) {
	for _, b := range blocks {
		fmt.Fprintf(out, "%s b%d", arrow, b.Index)
		arrow = ""
	}
}

// Definition returns the line of the text form that defines v.
func (v *Value) Definition() string {
	var out strings.Builder
	switch v.Type {
	case Word:
		fmt.Fprintf(&out, "%s = ", v)
	case Float:
		fmt.Fprintf(&out, "%s:f = ", v)
	}
	out.WriteString(v.Op.String())
	if v.Op.has(conditional) {
		out.WriteString("." + v.Cond.String())
	}
	if v.Width != W64 {
		out.WriteString("." + widthNames[v.Width])
	}
	for _, arg := range v.Args {
		out.WriteString(" " + arg.String())
	}
	for i, n := range [...]int64{v.Imm, int64(v.Scale), int64(v.Epoch)} {
		if n != 0 {
			fmt.Fprintf(&out, " %c%d", "#*@"[i], n)
		}
	}
	if v.Exit != nil {
		out.WriteString(" exit")
		for _, kept := range v.Exit.Values {
			out.WriteString(" " + kept.String())
		}
	}
	if v.Op.has(terminates) {
		writeBlocks(&out, " ->", v.Block.Succs)
	}
	return out.String()
}

// String returns v as an operand.
func (v *Value) String() string {
	switch {
	case v.Op == OpConst && v.Type == Float:
		return strconv.FormatFloat(math.Float64frombits(uint64(v.Imm)), 'g', -1, 64) + "f"
	case v.Op == OpConst && v.Imm > math.MaxUint16:
		return fmt.Sprintf("%#x", v.Imm)
	case v.Op == OpConst:
		return strconv.FormatInt(v.Imm, 10)
	case v.Op == OpRegion || v.Op == OpScratch:
		return fmt.Sprintf("%s+%#x", v.Op, v.Imm)
	case v.Op.Floating():
		return v.Op.String()
	}
	return fmt.Sprintf("v%d", v.ID)
}
