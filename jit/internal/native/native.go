// Package native is the JIT's runtime: the code that runs inside the Python
// process to find hot code, enter compiled code, leave it again, and report to
// the compiler. It is written as IR, so the JIT needs no C.
//
// A routine is a Go function that emits IR. Its comment gives its parameters, in brackets.
package native

import (
	"errors"
	"path"
	"reflect"
	"runtime"
	"slices"

	"github.com/pycparse/pycparse/jit/internal/amd64"
	"github.com/pycparse/pycparse/jit/internal/codegen"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/passes"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/versions"
)

// ErrFull means that the code memory or the cells are used up.
var ErrFull = errors.New("the JIT's memory is full")

// routineReserve is the code memory that units leave for routines.
const routineReserve = 1 << 20

// usualCodeSize is how much of the code memory is used unless the host waits for the compiler.
// Then every function that passes the threshold is compiled, however many there are.
const usualCodeSize = 48 << 20

// Settings are fixed when the runtime is generated.
type Settings struct {
	// Threshold is how many calls or backward jumps make code warm.
	Threshold int
	// Wait makes the host wait for each answer from the compiler.
	Wait bool
	// Goodbye makes the host wait for the compiler's report when it ends.
	Goodbye bool
	// Verify checks the IR before and after each pass.
	Verify bool
	// Placed, if set, is told of each piece of code.
	Placed func(name string, position int64, instructions []byte)
}

// A Runtime owns the code memory and places routines and compiled units in it.
type Runtime struct {
	Settings
	Layout  *cpython.Layout
	Release *versions.Release
	// Addresses is nil until the host has said hello.
	Addresses cpython.Addresses

	memory    []byte
	used      int64
	cellsUsed int64
	target    *codegen.Target
	routines  map[string]*placement
}

type placement struct{ position, trampoline int64 }

// New writes as much of the runtime into code memory as Python needs to start.
func New(memory []byte, layout *cpython.Layout, release *versions.Release, settings Settings) *Runtime {
	r := &Runtime{Settings: settings, Layout: layout, Release: release, memory: memory, routines: map[string]*placement{}}
	var absent amd64.Assembler
	absent.MoveImm(amd64.RAX, Transfer)
	absent.Return()
	copy(memory, absent.Finish())
	r.used = region.Install + trampolineSize

	for _, routine := range postponed() {
		r.routines[nameOf(routine)] = &placement{trampoline: r.reserve(trampolineSize)}
	}
	var stubs []byte
	r.target, stubs = codegen.NewTarget(layout, r.aligned(), codegen.Routines{Leave: r.Position(leave), Retry: r.Position(retry), FreeList: r.Position(freeList)})
	r.place("stubs", stubs, len(stubs))
	r.redirect(region.Install, r.Position(install))
	return r
}

// postponed lists the routines that run only once there is compiled code. Python need not wait for them.
func postponed() []Routine {
	return []Routine{leave, retry, freeList, runInPlace, drive, interpret, makeObjects, fillSlots, releaseChunk}
}

// Complete writes the rest of the runtime. It must come before any unit.
func (r *Runtime) Complete() {
	for _, routine := range slices.Backward(postponed()) {
		r.generate(nameOf(routine), routine)
	}
}

const trampolineSize = 8

func (r *Runtime) reserve(size int64) int64 {
	r.used += size
	return r.used - size
}

func (r *Runtime) aligned() int64 {
	r.used += -r.used & (codegen.Alignment - 1)
	return r.used
}

func (r *Runtime) redirect(from, to int64) {
	jump := amd64.Assembler{Origin: from}
	jump.JumpTo(to)
	copy(r.memory[from:], jump.Finish())
}

func (r *Runtime) place(name string, code []byte, instructions int) int64 {
	position := r.reserve(int64(len(code)))
	copy(r.memory[position:], code)
	if r.Placed != nil {
		r.Placed(name, position, code[:instructions])
	}
	return position
}

// Used returns how many bytes of code memory are taken.
func (r *Runtime) Used() int64 { return r.used }

func (r *Runtime) codeSize() int64 {
	if r.Wait {
		return region.CodeSize
	}
	return usualCodeSize
}

// Full reports whether there is no room for further units.
func (r *Runtime) Full() bool {
	return r.used > r.codeSize()-2*routineReserve || r.cellsUsed > region.CellsSize-routineReserve
}

// Cell hands out zeroed bytes of the host's data.
func (r *Runtime) Cell(size int64) int64 {
	if r.cellsUsed += size; r.cellsUsed > region.CellsSize {
		panic(ErrFull)
	}
	return region.Cells + r.cellsUsed - size
}

// Compile optimizes a function, places its code, releases it and returns the position.
// afterPass, if set, sees the function as built and after each pass.
func (r *Runtime) Compile(f *ir.Func, afterPass func(name string, f *ir.Func)) int64 {
	check := func(name string) {
		if afterPass != nil {
			afterPass(name, f)
		}
		if r.Verify {
			if err := f.Verify(); err != nil {
				panic(errors.New("after " + name + ": " + err.Error()))
			}
		}
	}
	check("build")
	for _, pass := range passes.All {
		pass.Run(f)
		check(pass.Name)
	}
	code, instructions := r.target.Generate(f, r.aligned())
	f.Release()
	if r.used+int64(len(code)) > r.codeSize()-routineReserve {
		panic(ErrFull)
	}
	return r.place(f.Name, code, instructions)
}

// An Emitter builds a routine or a unit.
type Emitter struct {
	cpython.Emitter
	Runtime *Runtime
}

// NewEmitter starts a function.
func (r *Runtime) NewEmitter(name string) *Emitter {
	return &Emitter{cpython.Emitter{Builder: ir.NewBuilder(name), Layout: r.Layout, Addresses: r.Addresses}, r}
}

// A Routine emits the body of a function of the runtime. If it does not return, it returns zero.
type Routine func(e *Emitter)

// Position returns where a routine is, generating it on first use. It must be a
// top-level function, since its name is what identifies it.
func (r *Runtime) Position(routine Routine) int64 { return r.Named(nameOf(routine), routine) }

func nameOf(routine Routine) string {
	return path.Base(runtime.FuncForPC(reflect.ValueOf(routine).Pointer()).Name())
}

// Named is Position for a routine that is a closure.
func (r *Runtime) Named(name string, routine Routine) int64 {
	p := r.routines[name]
	switch {
	case p == nil:
		p = &placement{}
		r.routines[name] = p
		r.generate(name, routine)
	case p.position == 0: // a recursive use, or a postponed routine
		if p.trampoline == 0 {
			p.trampoline = r.reserve(trampolineSize)
		}
		return p.trampoline
	}
	return p.position
}

func (r *Runtime) generate(name string, routine Routine) {
	p, e := r.routines[name], r.NewEmitter(name)
	routine(e)
	e.Return(e.Null())
	if p.position = r.Compile(e.Func, nil); p.trampoline != 0 {
		r.redirect(p.trampoline, p.position)
	}
}

// Keeping returns the position of a stub that calls a routine and keeps every register.
func (r *Runtime) Keeping(routine Routine) int64 {
	function := r.Position(routine)
	name := nameOf(routine) + ".keeping"
	if r.routines[name] == nil {
		stub := codegen.KeepingStub(r.aligned(), function)
		r.routines[name] = &placement{position: r.place(name, stub, len(stub))}
	}
	return r.routines[name].position
}

// Address returns the address of a routine.
func (e *Emitter) Address(routine Routine) *ir.Value { return e.Region(e.Runtime.Position(routine)) }

// Run calls a routine.
func (e *Emitter) Run(routine Routine, args ...*ir.Value) *ir.Value {
	return e.Call(e.Address(routine), args...)
}

// Text returns the address of a C string in code memory.
func (e *Emitter) Text(s string) *ir.Value {
	position := e.Runtime.reserve(int64(len(s) + 1))
	copy(e.Runtime.memory[position:], s)
	return e.Region(position)
}

// fromC starts a routine that C calls with the interpreter lock held.
func (e *Emitter) fromC(thread *ir.Value) {
	if e.CalledFromC = true; thread == nil {
		thread = e.API("PyThreadState_Get")
	}
	e.Unary(ir.OpSetThread, ir.Void, thread)
}

func (e *Emitter) opcode(name string) int64 { return int64(e.Runtime.Release.OpNamed(name).Number) }
