package compiler

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pycparse/pycparse/jit/internal/build"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
)

const (
	// window is how many calls or laps profiling code runs for, at first.
	window      = 120
	leastWindow = 4
	maxWindow   = 4000
	// patience is how many further windows a unit waits for its callees to be profiled.
	patience = 1
	// With backlog requests waiting, a program's time is spread too thin to repay large units.
	backlog = 12
	// After cautiousAfter optimizations of one entry, the next makes no guesses, and is the last.
	cautiousAfter = 12
	// Of a function that cannot be compiled whole, only mostParts are: entering each costs more than a short loop gains.
	mostParts = 16
	// An entry that meets what only the interpreter can run so often is left to the interpreter.
	unsupportedLimit = 1 << 13
)

// An entry is a place from which a function can be run.
type entry struct {
	*function
	offset    int
	profiling int64 // the position of its profiling code, if any
	optimized int   // how many times it has been
	current   bool  // whether its newest optimized code is installed
	waited    int
	reminders int
	refused   bool
}

const pureGeneration = -1

// An exit is one kind of exit from one compilation.
type exit struct {
	build.Exit
	entry      *entry
	generation int // the entry's count of optimizations; zero for profiling code; or pureGeneration
	count      int64
}

func (f *function) entry(offset int) *entry {
	if f.entries[offset] == nil {
		f.entries[offset] = &entry{function: f, offset: offset}
	}
	return f.entries[offset]
}

func (e *entry) profiled() bool {
	p := e.prepare()
	if p == nil {
		return false
	}
	if starts := p.Entries(); slices.Contains(starts, e.offset) {
		return slices.ContainsFunc(starts, p.Profiled)
	}
	return p.Profiled(e.offset)
}

// work answers one request, and reports whether there was any.
func (c *compiler) work() bool {
	// Requests that came in during the last compilation have been queued by now.
	if c.fresh != nil && !c.fresh.dead {
		c.postponeLoops(c.fresh)
	}
	if c.fresh = nil; len(c.queue) == 0 {
		return false
	}
	e := c.takeHottest()
	if c.attempt(e, func() error { return c.advance(e) }); e.current {
		c.fresh = e.function
	}
	return true
}

func (c *compiler) enqueue(e *entry, reminder bool) {
	switch queued := slices.Contains(c.queue, e); {
	case queued:
		e.reminders++
	case e.introduced:
		e.introduced = false
		c.install(e, 0, -c.Threshold/4, region.Warming)
	case !reminder && !e.current:
		c.queue, e.reminders = append(c.queue, e), 0
	}
}

// urgency estimates what waiting costs an entry, for what compiling it costs.
func (e *entry) urgency() float64 {
	// Profiling code is slower than the interpreter.
	const profilingPenalty = 4
	waited := float64(e.reminders) + 1
	if e.profiling != 0 {
		waited *= profilingPenalty
	}
	return waited
}

// takeHottest takes from the queue the most urgent function's earliest entry. The unit for
// that covers the loops after it, so those must prove that they still need their own.
func (c *compiler) takeHottest() *entry {
	best := slices.MaxFunc(c.queue, func(x, y *entry) int { return cmp.Compare(x.urgency(), y.urgency()) })
	for _, e := range c.queue {
		if e.function == best.function && e.offset < best.offset && e.profiled() && e.program.IsLoop(best.offset) {
			best = e
		}
	}
	c.queue = slices.DeleteFunc(c.queue, func(e *entry) bool { return e == best })
	return best
}

func (c *compiler) advance(e *entry) error {
	if e.profiled() {
		return c.optimize(e)
	}
	return c.profile(e)
}

// postponeLoops answers the requests for a function's loops that were made before it got new code.
func (c *compiler) postponeLoops(f *function) {
	c.queue = slices.DeleteFunc(c.queue, func(e *entry) bool {
		if e.function != f || !f.program.IsLoop(e.offset) {
			return false
		}
		c.install(e, e.profiling, -maxWindow, region.Warming)
		return true
	})
}

// attempt runs a compilation. If that fails in any way, the entry is left to the interpreter.
func (c *compiler) attempt(e *entry, compile func() error) {
	defer func() {
		if r := recover(); r != nil {
			c.refuse(e, c.explain(r))
		}
	}()
	switch {
	case e.refused, e.failed && e.profiling == 0 && e.profilings >= mostParts:
		c.refuse(e, e.refusal)
	case e.prepare() == nil:
		c.refuse(e, e.refusal)
	case e.program.Refusal(e.offset) != "":
		e.refused, e.refusal = true, cmp.Or(e.refusal, e.program.Refusal(e.offset))
		c.install(e, 0, 0, region.Refused)
	case c.runtime.Full():
		c.refuse(e, native.ErrFull.Error())
	default:
		if err := compile(); err != nil {
			c.refuse(e, err.Error())
		}
	}
}

func (c *compiler) explain(panicked any) string {
	if err, ok := panicked.(error); ok && errors.Is(err, native.ErrFull) {
		return err.Error()
	}
	c.dumpPanic(panicked)
	return fmt.Sprint("internal error: ", panicked)
}

func (c *compiler) install(e *entry, code int64, heat int, state region.State) {
	c.poke(region.Entry(e.Record, e.offset), region.EntryWord(code, heat, state))
}

func (c *compiler) refuse(e *entry, why string) {
	e.refused, e.current, e.failed, e.refusal = true, false, true, why
	c.install(e, 0, 0, region.Refused)
}

// profile installs an entry's profiling code for one window, which is longer each time.
func (c *compiler) profile(e *entry) error {
	if e.profiling == 0 {
		unit, err := c.build(e, true)
		if err != nil {
			return err
		}
		position := c.place(e, unit, 0)
		e.profilings++
		for _, offset := range unit.Entries {
			other := e.entry(offset)
			if other.profiling = position; other != e && !other.refused && other.optimized == 0 {
				c.queue = slices.DeleteFunc(c.queue, func(queued *entry) bool { return queued == other })
				c.startWindow(other)
			}
		}
	}
	c.startWindow(e)
	return nil
}

func (c *compiler) startWindow(e *entry) {
	e.current = false
	c.install(e, e.profiling, -min(min(max(c.Threshold, leastWindow), window)<<min(e.optimized, 8), maxWindow), region.Warming)
}

func (c *compiler) optimize(e *entry) error {
	unit, err := c.build(e, false)
	if err != nil {
		return err
	}
	if len(unit.Unprofiled) > 0 && e.waited < patience && len(c.queue) < backlog && e.profiling != 0 {
		e.waited++
		for _, p := range unit.Unprofiled {
			if callee := c.byRecord[p.Record].entry(p.Entries()[0]); callee.profiling == 0 {
				c.attempt(callee, func() error { return c.profile(callee) })
			}
		}
		return c.profile(e)
	}
	for _, p := range unit.Inlined {
		c.byRecord[p.Record].inlined = true
	}
	e.optimized, e.current = e.optimized+1, true
	c.install(e, c.place(e, unit, e.optimized), 0, region.Optimized)
	return nil
}

func (c *compiler) build(e *entry, profiling bool) (*build.Unit, error) {
	defer c.timed()()
	generation := e.optimized + 1
	if profiling {
		generation = 0
	}
	return build.Build(c.runtime, build.Request{
		Program: e.program, Offset: e.offset, Profiling: profiling, Cautious: e.optimized >= cautiousAfter,
		Hurried: len(c.queue) >= backlog, Stress: c.Stress, Callee: c.callee, PureOf: c.pureOf, NewExit: c.exitsOf(e, generation),
	})
}

// exitsOf returns what records the exits of one compilation.
func (c *compiler) exitsOf(e *entry, generation int) func(build.Exit) int {
	return func(x build.Exit) int {
		c.exits = append(c.exits, &exit{Exit: x, entry: e, generation: generation})
		return len(c.exits) - 1
	}
}

func (c *compiler) place(e *entry, unit *build.Unit, generation int) int64 {
	defer c.timed()()
	unit.Func.Name = e.label(generation)
	return c.runtime.Compile(unit.Func, c.dumper(e))
}

// exited learns from an exit that has proved common, and has its unit rebuilt.
func (c *compiler) exited(x *exit, count int64) {
	e, first := x.entry, x.count == 0
	if x.count = count; e.dead || c.byRecord[x.Program.Record].dead {
		return
	}
	if x.Reason == build.Unsupported {
		if count >= unsupportedLimit && !x.Program.Interpreted {
			x.Program.Interpreted = true
			c.abandon(x)
		}
		return
	}
	if first {
		x.learn()
	}
	if x.generation == pureGeneration && first && e.purity.current {
		// The function's own unit builds another, once it has been profiled again.
		c.withdraw(e.function)
		x.generation = e.optimized
	}
	if !e.current || x.generation != e.optimized || e.optimized > cautiousAfter {
		return
	}
	c.attempt(e, func() error { return c.profile(e) })
	// What was inlined has its own profile to bring up to date.
	if callee := c.byRecord[x.Program.Record]; callee != e.function {
		for _, offset := range x.Program.Entries() {
			if inner := callee.entries[offset]; inner != nil && inner.current && inner.optimized <= cautiousAfter {
				c.attempt(inner, func() error { return c.profile(inner) })
			}
		}
	}
}

// abandon leaves to the interpreter the function that an exit is in.
func (c *compiler) abandon(x *exit) {
	f := c.byRecord[x.Program.Record]
	for _, e := range f.entries {
		if e == x.entry || x.entry.function != f {
			c.refuse(e, "it keeps running what only the interpreter can")
		}
	}
	if e := x.entry; e.function != f && e.current {
		c.attempt(e, func() error { return c.profile(e) })
	}
}

func (x *exit) learn() {
	switch x.Reason {
	case build.Guard:
		x.Site.Fail()
	case build.Unseen:
		x.Site.Miss()
	case build.Branch:
		x.Site.Set(profile.Jumped)
		x.Site.Set(profile.WentOn)
	case build.Frees:
		x.Site.Set(profile.Freed)
	case build.Unboxing:
		x.Site.Boxed = true
	case build.Inlining:
		x.Site.Outlined = true
	case build.Unsupported:
	}
}
