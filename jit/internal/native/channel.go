package native

import (
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/region"
)

const (
	sysFutex  = 202
	futexWait = 0
	futexWake = 1

	// livenessInterval is how often, in nanoseconds, a waiting host checks that the compiler lives.
	livenessInterval = 20e6
)

// connected tests that the compiler lives and serves this process, not the one it was forked from.
func connected(e *Emitter) {
	e.ReturnIf(e.Is(e.shared(region.Alive), ir.Overlap, region.OwnerDied), e.Const(0))
	e.If(e.get(wipedOnFork), func() { e.Return(e.shared(region.Attached)) })
	e.Return(e.Equal(e.IntAPI("getpid"), e.get(hostPID)))
}

func (e *Emitter) messageAt(count *ir.Value) *ir.Value {
	return e.Add(e.Region(region.Messages), e.With(ir.OpAnd, count, region.MessagesSize-1))
}

// open (kind, size) starts a message of at most that size, and tests whether it could.
// No Python code may run until it is sent.
func open(e *Emitter) {
	kind, size := e.Param(0), e.Param(1)
	e.ReturnIf(e.Not(e.Run(connected)), e.Const(0))
	sent := e.shared(region.Sent)
	toEnd := e.Sub(e.Const(region.MessagesSize), e.With(ir.OpAnd, sent, region.MessagesSize-1))
	gap := e.Select(e.Compare(toEnd, ir.Lt, size), toEnd, e.Const(0))
	unread := e.Sub(e.Add(sent, gap), e.shared(region.Read))
	e.If(e.Is(unread, ir.NotLt, region.MessagesSize/4), func() { e.wake() })
	e.ReturnIf(e.Is(e.Add(unread, size), ir.NotLe, region.MessagesSize), e.Const(0))
	e.If(gap, func() {
		e.Store(e.messageAt(sent), 0, e.Const(int64(region.Skip)))
		e.Store(e.messageAt(sent), 8, gap)
		e.Store(e.Region(region.Sent), 0, e.Add(sent, gap))
	})
	message := e.messageAt(e.Add(sent, gap))
	e.Store(message, 0, kind)
	e.set(cursor, e.Plus(message, 16))
	e.Return(e.Const(1))
}

// message sends what fill puts, in at most size bytes, and tests whether it could.
func (e *Emitter) message(kind region.Kind, size *ir.Value, fill func()) *ir.Value {
	opened := e.Run(open, e.Const(int64(kind)), e.Plus(size, 32))
	e.If(opened, func() {
		fill()
		sent := e.shared(region.Sent)
		length := e.With(ir.OpAnd, e.Plus(e.Sub(e.get(cursor), e.messageAt(sent)), 15), ^15)
		e.Store(e.messageAt(sent), 8, length)
		e.Store(e.Region(region.Sent), 0, e.Add(sent, length))
	})
	return opened
}

// request sends a few words that the compiler should act on now.
func (e *Emitter) request(kind region.Kind, words ...*ir.Value) *ir.Value {
	sent := e.message(kind, e.Const(8*int64(len(words))), func() { e.put(words...) })
	e.If(sent, func() {
		if e.wake(); e.Runtime.Wait || kind == region.Goodbye {
			e.Run(awaitAnswer)
		}
	})
	return sent
}

func (e *Emitter) put(words ...*ir.Value) {
	at := e.get(cursor)
	for i, word := range words {
		e.Store(at, 8*int64(i), word)
	}
	e.set(cursor, e.Plus(at, 8*int64(len(words))))
}

// dump (address, size) puts a stretch of memory in the open message.
func dump(e *Emitter) {
	address, size := e.Param(0), e.Param(1)
	e.put(address, size)
	at := e.get(cursor)
	e.set(cursor, e.Add(at, e.With(ir.OpAnd, e.Plus(size, 7), ^7)))
	e.API("memcpy", at, address, size)
}

func (e *Emitter) dump(address *ir.Value, size int64) { e.Run(dump, address, e.Const(size)) }

func (e *Emitter) wake() {
	e.API("syscall", e.Const(sysFutex), e.Region(region.Sent), e.Const(futexWake), e.Const(1))
}

// awaitAnswer waits until the compiler has acted on all that was sent, or has died.
func awaitAnswer(e *Emitter) {
	timeout := e.ScratchArea(16)
	e.Loop(func(done *ir.Label) {
		answered := e.shared(region.Answered)
		e.GotoIf(e.Equal(answered, e.shared(region.Sent)), done)
		e.GotoIf(e.Not(e.Run(connected)), done)
		e.Store(timeout, 0, e.Const(0))
		e.Store(timeout, 8, e.Const(livenessInterval))
		e.API("syscall", e.Const(sysFutex), e.Region(region.Answered), e.Const(futexWait), answered, timeout)
	})
	e.Run(receive)
}

// receive applies the compiler's pokes to the data.
func receive(e *Emitter) {
	applied, poked := e.shared(region.Applied), e.shared(region.Poked)
	e.ReturnIf(e.Equal(applied, poked), e.Null())
	e.ReturnIf(e.Not(e.Run(connected)), e.Null())
	e.For(applied, poked, func(i *ir.Value) {
		poke := e.Add(e.Region(region.Pokes), e.With(ir.OpShl, e.With(ir.OpAnd, i, region.PokeCount-1), 4))
		e.Store(e.absolute(e.Load(poke, 0)), 0, e.Load(poke, 8))
	})
	e.Store(e.Region(region.Applied), 0, poked)
}

// goodbye lets the compiler finish its report before the process ends.
func goodbye(e *Emitter) {
	e.CalledFromC = true
	e.request(region.Goodbye)
}
