// Package compiler is the process that compiles for a running Python. It decides
// what to compile when, and keeps the account that --stats prints.
//
// Code that gets warm is first compiled to profile itself, then optimized. If
// the optimized code keeps exiting at one place, it profiles again and is rebuilt
// with what was learned; in the end, so that no guess can make it exit.
package compiler

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/build"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// Config is what the command line says to the compiler.
type Config struct {
	// Minor is the host's version, 3.Minor, and PID its process.
	Minor, PID int
	Threshold  int
	Wait       bool
	Stress     int
	Stats      bool
	// Dump is a pattern for the qualified names of functions whose IR and machine code are printed.
	Dump    string
	PerfMap bool
}

// A function is a registered code object.
type function struct {
	profile.Function
	program    *build.Program
	refusal    string // why it has no program, or why an entry was last refused
	entries    map[int]*entry
	purity     purity
	profilings int // how many units of profiling code it has
	// introduced says that it was registered as a callee of hot code, and may not be warm itself.
	introduced bool
	failed     bool // whether refusal is more than that an entry was no place to start
	inlined    bool // into some optimized unit
	dead       bool
}

type compiler struct {
	Config
	runtime *native.Runtime
	poke    func(position, value int64)
	out     io.Writer

	functions []*function
	byRecord  map[int64]*function
	byAddress map[int64]*function
	queue     []*entry
	fresh     *function // the one just optimized
	exits     []*exit   // by ID
	account
}

func newCompiler(config Config, memory []byte, poke func(position, value int64), out io.Writer) (*compiler, error) {
	layout := cpython.For(config.Minor)
	release, err := versions.ByName(fmt.Sprint("3.", config.Minor))
	if layout == nil || err != nil {
		return nil, fmt.Errorf("no layout for Python 3.%d", config.Minor)
	}
	c := &compiler{Config: config, poke: poke, out: out, byRecord: map[int64]*function{}, byAddress: map[int64]*function{}}
	c.runtime = native.New(memory, layout, release, native.Settings{
		Threshold: config.Threshold, Wait: config.Wait, Goodbye: config.Stats || config.Dump != "",
		Verify: config.Stress != 0 || config.Dump != "", Placed: c.placed,
	})
	return c, nil
}

// handle takes in one message.
func (c *compiler) handle(kind region.Kind, fields []byte) {
	word := func(i int) int64 { return int64(binary.LittleEndian.Uint64(fields[8*i:])) }
	switch kind {
	case region.Hello:
		c.runtime.Addresses = profile.ReadDumps(fields[8:])[0].Words()
		c.openPerfMap(word(0))
	case region.Register:
		c.register(word(0), word(1), profile.ReadDumps(fields[16:]))
	case region.Hot:
		c.enqueue(c.byRecord[word(0)].entry(int(word(1))), word(2) != 0)
	case region.Observed:
		record, offset, role := region.Site(word(0)).Split()
		decoder := profile.Decoder{Layout: c.runtime.Layout, Addresses: c.runtime.Addresses}
		seen := decoder.Observation(profile.ReadDumps(fields[32:]), word(1), region.Traits(word(2)), word(3))
		c.byRecord[record].Site(offset).Add(role, seen)
		if f := c.functions[len(c.functions)-1]; seen != nil && seen.Code == f.Address && len(f.entries) == 0 {
			f.introduced = !c.Wait
		}
	case region.Exited:
		c.exited(c.exits[word(0)], word(1))
	case region.Died:
		c.bury(c.byRecord[word(0)])
	case region.Goodbye:
		c.report()
	case region.Skip:
	}
}

func (c *compiler) register(record, address int64, dumps profile.Dumps) {
	f := &function{entries: map[int]*entry{}}
	f.Record, f.Address, f.Consts, f.Names = record, address, dumps[0].Words(), dumps[1].Words()
	c.functions, c.byRecord[record], c.byAddress[address] = append(c.functions, f), f, f

	// The model may share memory with its input, and the ring will be overwritten.
	parsed, err := parser.Unmarshal(slices.Clone(dumps[2].Bytes), c.runtime.Release)
	if err != nil {
		f.Code, f.refusal = &code.Code{Name: "?"}, err.Error()
		return
	}
	f.Code, _ = parsed.(*code.Code)
	// Nested code is registered when it gets warm itself.
	for i, constant := range f.Code.Consts {
		if _, nested := constant.(*code.Code); nested {
			f.Code.Consts[i] = &code.Code{}
		}
	}
}

// bury drops all of a dead function that the report does not need.
func (c *compiler) bury(f *function) {
	if c.byAddress[f.Address] == f {
		delete(c.byAddress, f.Address)
	}
	c.queue = slices.DeleteFunc(c.queue, func(e *entry) bool { return e.function == f })
	f.dead = true
	f.Forget()
	if f.program != nil {
		f.program.Forget()
	}
}

// prepare returns a function's program, or nil if its bytecode cannot be compiled.
func (f *function) prepare() *build.Program {
	if f.program == nil && f.refusal == "" {
		var err error
		if f.program, err = build.NewProgram(&f.Function); err != nil {
			f.refusal = err.Error()
		}
	}
	return f.program
}

func (c *compiler) callee(address int64) *build.Program {
	if f := c.byAddress[address]; f != nil {
		return f.prepare()
	}
	return nil
}
