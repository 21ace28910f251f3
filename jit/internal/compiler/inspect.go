package compiler

import (
	"fmt"
	"os"
	"path"
	"runtime/debug"

	"golang.org/x/arch/x86/x86asm"

	"github.com/pycparse/pycparse/jit/internal/ir"
)

// An inspection is the state behind --dump and --perf-map.
type inspection struct {
	pieces  []piece
	perfMap *os.File
	address int64 // of the region in the host
	dumped  bool
	dumping string // the name of the function whose machine code is wanted
}

// A piece is a named stretch of machine code.
type piece struct {
	name           string
	position, size int64
}

func (c *compiler) placed(name string, position int64, instructions []byte) {
	if !c.PerfMap && c.Dump == "" {
		return
	}
	c.pieces = append(c.pieces, piece{name, position, int64(len(instructions))})
	c.mapPieces(c.pieces[len(c.pieces)-1:])
	if name == c.dumping {
		c.disassemble(name, position, instructions)
	}
}

// openPerfMap starts the file in which perf looks for the names of generated code.
func (c *compiler) openPerfMap(address int64) {
	if c.address = address; !c.PerfMap {
		return
	}
	name := fmt.Sprintf("/tmp/perf-%d.map", c.PID)
	_ = os.Remove(name) // creating it afresh reports what matters
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		fmt.Fprintln(c.out, "pycparse:", err)
		return
	}
	c.perfMap = file
	c.mapPieces(c.pieces)
}

func (c *compiler) mapPieces(pieces []piece) {
	for _, p := range pieces {
		if c.perfMap != nil {
			fmt.Fprintf(c.perfMap, "%x %x %s\n", c.address+p.position, p.size, p.name)
		}
	}
}

// dumper returns what prints an entry's IR after each pass, or nil if it is not wanted.
func (c *compiler) dumper(e *entry) func(pass string, f *ir.Func) {
	if wanted, _ := path.Match(c.Dump, e.Code.QualName); !wanted || c.Dump == "" {
		return nil
	}
	c.dumped = true
	return func(pass string, f *ir.Func) {
		c.dumping = f.Name
		fmt.Fprintf(c.out, "; after %s\n%s\n", pass, f)
	}
}

func (c *compiler) dumpPanic(panicked any) {
	if c.Dump != "" || c.Stress != 0 {
		fmt.Fprintf(c.out, "; internal error: %v\n%s\n", panicked, debug.Stack())
	}
}

func (c *compiler) disassemble(name string, position int64, code []byte) {
	symbol := func(target uint64) (string, uint64) {
		for _, p := range c.pieces {
			if int64(target) == p.position {
				return p.name, target
			}
		}
		return "", 0
	}
	fmt.Fprintf(c.out, "; machine code of %s\n", name)
	for len(code) > 0 {
		in, err := x86asm.Decode(code, 64)
		if err != nil {
			fmt.Fprintf(c.out, "%8x  %v\n", position, err)
			return
		}
		fmt.Fprintf(c.out, "%8x  %s\n", position, x86asm.IntelSyntax(in, uint64(position), symbol))
		code, position = code[in.Len:], position+int64(in.Len)
	}
	fmt.Fprintln(c.out)
}
