package native

import (
	"math"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// A code object's word is the address of its Record or, while it is cold, these bits under a count of its events.
const (
	coldBit    = 1
	loopsBit   = 2
	refusedBit = 4
	coldEvent  = 8
)

// A program's first events are mostly its imports, which are soon over. So code must at first be
// startupFactor times as warm as the threshold asks: until some is, or startupEvents have come past the threshold.
const (
	startupEvents = 150_000
	startupFactor = 16
)

// pollInterval is how many events pass between looks for the compiler's answer.
const pollInterval = 32

// pollsPerReminder is how often an entry that still waits says so, which moves it up the queue.
const pollsPerReminder = 8

func (e *Emitter) isRecord(word *ir.Value) *ir.Value {
	return e.And(e.Is(word, ir.Ne, 0), e.Is(word, ir.Disjoint, coldBit))
}

// recordOf returns a code object's Record, counting so many events if it has none yet.
// For cold code it returns the cold word.
func (e *Emitter) recordOf(code *ir.Value, events int64) *ir.Value {
	word, _ := e.wordOf(code)
	result := e.Var(word)
	e.Rarely(e.Not(word), func() { result.Set(e.Const(coldBit)) })
	e.Rarely(e.Is(result.Get(), ir.Overlap, coldBit), func() { result.Set(e.Run(warm, code, e.Const(events))) })
	return result.Get()
}

// warm (code, events) counts events for cold code and returns its new word.
func warm(e *Emitter) {
	code, events := e.Param(0), e.Param(1)
	old, address := e.wordOf(code)
	e.ReturnIf(e.Is(old, ir.Overlap, refusedBit), old)
	word := e.Var(e.With(ir.OpOr, e.Add(old, e.With(ir.OpMul, events, coldEvent)), coldBit))
	if !e.Monitoring() {
		e.If(e.Not(old), func() { word.Set(e.Or(word.Get(), e.Run(scanForLoops, code))) })
	}
	cold, threshold := e.Label(), int64(e.Runtime.Threshold)*coldEvent
	e.GotoIf(e.Is(word.Get(), ir.Lt, threshold), cold)
	if !e.Runtime.Wait {
		starting := e.Is(e.Increase(ir.W64, e.Variable(coldEvents), 0, 1), ir.Lt, startupEvents)
		e.GotoIf(e.And(starting, e.Is(word.Get(), ir.Lt, threshold*startupFactor)), cold)
		e.set(coldEvents, e.Const(startupEvents))
	}
	// An audit hook can run this very code while it is being marshalled.
	e.setWord(code, address, e.Const(coldBit|refusedBit))
	registered := e.Run(register, code, word.Get())
	_, moved := e.wordOf(code)
	e.setWord(code, moved, registered)
	e.Return(registered)

	e.Bind(cold)
	e.setWord(code, address, word.Get())
	e.Return(word.Get())
}

// register (code, coldWord) sends a code object to the compiler and returns its new word.
func register(e *Emitter) {
	code, coldWord := e.Param(0), e.Param(1)
	refused := e.Const(coldBit | refusedBit)
	size := e.Plus(e.With(ir.OpMul, e.Load(code, cpython.ObjectSize), region.EntrySize), region.RecordEntries)
	e.ReturnIf(e.Is(e.Add(e.get(recordsUsed), size), ir.NotLe, region.RecordsSize), refused)
	e.ReturnIf(e.Not(e.Run(connected)), refused)

	// Nothing that an audit hook runs meanwhile is traced or compiled.
	e.Increase(ir.S32, e.Thread(), e.ThreadTracing, 1)
	bytes := e.API("PyMarshal_WriteObjectToString", code, e.Const(marshalVersion))
	e.Increase(ir.S32, e.Thread(), e.ThreadTracing, -1)
	e.If(e.Not(bytes), func() {
		e.API("PyErr_Clear")
		e.Return(refused)
	})
	consts, names := e.Load(code, e.CodeConsts), e.Load(code, e.CodeNames)
	itemBytes := func(tuple *ir.Value) *ir.Value { return e.With(ir.OpShl, e.Load(tuple, cpython.ObjectSize), 3) }
	total := e.Plus(e.Add(e.Add(itemBytes(consts), itemBytes(names)), e.Load(bytes, cpython.ObjectSize)), 128)
	result := e.Var(refused)
	e.If(e.Is(total, ir.Le, region.MaxMessage), func() {
		result.Set(coldWord) // try again if the ring is full
		record := e.Add(e.Region(region.Records), e.get(recordsUsed))
		e.message(region.Register, total, func() {
			e.put(e.relative(record), code)
			e.Run(dump, e.Plus(consts, e.TupleItems), itemBytes(consts))
			e.Run(dump, e.Plus(names, e.TupleItems), itemBytes(names))
			e.Run(dump, e.Plus(bytes, e.BytesData), e.Load(bytes, cpython.ObjectSize))
			e.Store(record, region.RecordCode, code)
			e.Store(record, region.RecordLoops, e.With(ir.OpAnd, coldWord, loopsBit))
			e.Store(record, region.RecordOlder, e.get(newestRecord))
			e.set(newestRecord, record)
			e.set(recordsUsed, e.Add(e.get(recordsUsed), size))
			result.Set(record)
		})
	})
	e.Decref(bytes)
	e.Return(result.Get())
}

// marshalVersion is later than any: marshal then writes all that it can.
const marshalVersion = 99

func (e *Emitter) entry(record, offset *ir.Value) *ir.Value {
	return e.Add(record, e.Plus(e.With(ir.OpMul, offset, region.EntrySize/2), region.RecordEntries))
}

// EntryCode returns the address of an entry's code. That of an entry without any returns Transfer.
func (e *Emitter) EntryCode(entry *ir.Value) *ir.Value {
	return e.absolute(e.LoadAs(ir.U32, entry, region.EntryCode))
}

// heat counts one event for an entry, and now and then talks to the compiler about it.
func (e *Emitter) heat(record, offset *ir.Value) {
	heat := e.Increase(ir.S16, e.entry(record, offset), region.EntryHeat, 1)
	e.Rarely(e.Is(heat, ir.NotLt, 0), func() { e.Run(tick, record, offset) })
}

// tick (record, offset) takes in the compiler's answers, and asks for better code if the entry has none coming.
func tick(e *Emitter) {
	record, offset := e.Param(0), e.Param(1)
	entry := e.entry(record, offset)
	state := func() *ir.Value { return e.LoadAs(ir.U8, entry, region.EntryState) }
	heat := ir.At(entry, region.EntryHeat)
	e.Run(receive)
	e.If(e.Is(state(), ir.NotLt, int64(region.Optimized)), func() {
		e.Write(ir.S16, heat, e.Const(math.MinInt16))
		e.Return(e.Null())
	})
	e.ReturnIf(e.Is(e.Read(ir.S16, heat, ir.Volatile), ir.Lt, 0), e.Null())
	e.Write(ir.S16, heat, e.Const(-pollInterval))
	e.If(e.Is(state(), ir.Eq, int64(region.Requested)), func() {
		// The interpreter is faster than profiling code.
		e.Write(ir.U32, ir.At(entry, region.EntryCode), e.Const(0))
		e.If(e.Is(e.Increase(ir.U8, entry, region.EntryPolls, 1), ir.Disjoint, pollsPerReminder-1), func() {
			e.message(region.Hot, e.Const(24), func() { e.put(e.relative(record), offset, e.Const(1)) })
		})
	})
	e.If(e.Is(state(), ir.Eq, int64(region.Warming)), func() {
		e.Write(ir.U8, ir.At(entry, region.EntryState), e.Const(int64(region.Requested)))
		e.ReturnIf(e.request(region.Hot, e.relative(record), offset, e.Const(0)), e.Null())
		e.Write(ir.U8, ir.At(entry, region.EntryState), e.Const(int64(region.Warming)))
	})
	// Profiling code is slower than the interpreter, and nothing would replace it.
	e.If(e.Not(e.Run(connected)), func() { e.Store(entry, 0, e.Const(region.EntryWord(0, 0, region.Refused))) })
}

// Heat (record, offset) counts an entry into profiling code.
func Heat(e *Emitter) { e.heat(e.Param(0), e.Param(1)) }

// ProfileLap (record, entered, header) counts a lap of profiling code. Laps warm the entry that it came in by,
// and in a long activation also the loop. It tests whether the loop has other code to go on with.
func ProfileLap(e *Emitter) {
	record, entered, header := e.Param(0), e.Param(1), e.Param(2)
	e.heat(record, entered)
	e.ReturnIf(e.Not(e.lap(record)), e.Const(0))
	e.heat(record, header)
	e.Return(e.Is(e.LoadAs(ir.U8, e.entry(record, header), region.EntryState), ir.NotLt, int64(region.Optimized)))
}

// lap counts a backward jump and tests whether the activation has made enough to deserve an entry at the loop.
func (e *Emitter) lap(record *ir.Value) *ir.Value {
	return e.Is(e.Increase(ir.W64, record, region.RecordLaps, 1), ir.NotLt, int64(e.Runtime.Threshold))
}

// What unitFor returns other than the address of code.
const (
	notNow = 0
	never  = 1
)

// unitFor returns the compiled code that can run a frame from an offset, counting the event.
func (e *Emitter) unitFor(frame, offset *ir.Value, jumped bool) *ir.Value {
	result, done := e.Var(e.Const(notNow)), e.Label()
	record := e.recordOf(e.CodeOf(frame), 1)
	e.Rarely(e.Is(record, ir.Overlap, coldBit), func() {
		result.Set(e.Is(record, ir.Overlap, refusedBit))
		e.Goto(done)
	})
	entry := e.entry(record, offset)
	e.Rarely(e.Not(e.LoadAs(ir.U32, entry, region.EntryCode)), func() {
		e.If(e.Is(e.LoadAs(ir.U8, entry, region.EntryState), ir.Eq, int64(region.Refused)), func() {
			result.Set(e.Const(never))
			e.Goto(done)
		})
		if jumped {
			e.GotoIf(e.Not(e.lap(record)), done)
		} else {
			e.Store(record, region.RecordLaps, e.Const(0))
		}
		e.heat(record, offset)
		e.GotoIf(e.Not(e.LoadAs(ir.U32, entry, region.EntryCode)), done)
	})
	busy := e.Or(e.watched(), e.LoadAs(ir.U32, e.Thread(), e.ThreadTracing))
	if jumped { // a loop exits at its head for an interruption, so the interpreter must get a lap
		busy = e.Or(busy, e.Interrupted())
	}
	e.GotoIf(busy, done)
	e.requireRoom(frame, done)
	result.Set(e.EntryCode(entry))
	e.Bind(done)
	return result.Get()
}

// compiledUnitFor is unitFor without counting, for compiled callers. It jumps to none if there is no code.
func (e *Emitter) compiledUnitFor(frame, offset *ir.Value, none *ir.Label) *ir.Value {
	record, _ := e.wordOf(e.CodeOf(frame))
	e.GotoIf(e.Not(e.isRecord(record)), none)
	entry := e.entry(record, offset)
	e.GotoIf(e.Not(e.LoadAs(ir.U32, entry, region.EntryCode)), none)
	e.requireRoom(frame, none)
	return e.EntryCode(entry)
}

// requireRoom jumps to no unless compiled code may go one frame deeper, into this one.
func (e *Emitter) requireRoom(frame *ir.Value, no *ir.Label) {
	thread := e.Thread()
	e.GotoIf(e.stackIsLow(), no)
	if e.ThreadCRecursion != 0 {
		e.GotoIf(e.Compare(e.LoadAs(ir.S32, thread, e.ThreadCRecursion), ir.Lt, e.get(leastCRecursion)), no)
	}
	object := e.Load(frame, e.FrameObject)
	e.Rarely(object, func() { e.GotoIf(e.Is(e.LoadAs(ir.U8, object, e.FrameObjectLines), ir.Eq, exposedMark), no) })
}

// watched tests whether a tracer, profiler or monitoring tool wants to see the interpreter at work.
func (e *Emitter) watched() *ir.Value { return e.Or(e.Traced(), e.get(otherTools)) }

// StartOf returns the code that runs a code object from its first instruction; for cold code it returns Transfer.
func (e *Emitter) StartOf(code *ir.Value) *ir.Value {
	record, _ := e.wordOf(code)
	return e.Choose(e.isRecord(record),
		func() *ir.Value { return e.EntryCode(e.entry(record, e.Const(0))) },
		func() *ir.Value { return e.Region(0) })
}
