package native

import (
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/ir"
)

// Compiled calls use the native stack, which the interpreter's do not. They do not
// check it: each also takes a frame from the thread's chunk, so checking at each
// new chunk, and at each entry from C, is enough.
const (
	chunkSize = 32 << 10
	// MaxFrameBytes bounds the frames that one unit may push.
	MaxFrameBytes = chunkSize / 2

	leastStackLeft = 512 << 10
	mostStackUsed  = 256 << 20
)

func (e *Emitter) stackIsLow() *ir.Value {
	e.Rarely(e.Compare(e.Load(e.Thread(), e.ThreadID), ir.Ne, e.get(stackThread)), func() { e.Run(findStackLimit) })
	return e.Compare(e.StackPointer(), ir.Below, e.get(stackLimit))
}

// findStackLimit sets stackLimit to leave C half of the running thread's stack.
func findStackLimit(e *Emitter) {
	const attrSize = 128
	limit := e.Var(e.API("pthread_getspecific", e.get(stackKey)))
	e.If(e.Not(limit.Get()), func() {
		attr := e.ScratchArea(attrSize + 16)
		limit.Set(e.Const(-1))
		e.If(e.Not(e.IntAPI("pthread_getattr_np", e.API("pthread_self"), attr)), func() {
			e.API("pthread_attr_getstack", attr, e.Plus(attr, attrSize), e.Plus(attr, attrSize+8))
			e.API("pthread_attr_destroy", attr)
			bottom, size := e.Load(attr, attrSize), e.Load(attr, attrSize+8)
			larger := func(x, y *ir.Value) *ir.Value { return e.Select(e.Compare(x, ir.Lt, y), y, x) }
			left := larger(larger(e.With(ir.OpShr, size, 1), e.Const(leastStackLeft)), e.Plus(size, -mostStackUsed))
			limit.Set(e.Add(bottom, left))
		})
		e.API("pthread_setspecific", e.get(stackKey), limit.Get())
	})
	e.set(stackLimit, limit.Get())
	e.set(stackThread, e.Load(e.Thread(), e.ThreadID))
}

// driveInNewChunk (frame) is drive from the frame's instruction, with a fresh chunk for the frames it pushes.
func driveInNewChunk(e *Emitter) {
	const readWrite, privateAnonymous = 3, 0x22
	frame, thread := e.Param(0), e.Thread()
	chunk := e.Var(e.get(spareChunk))
	e.set(spareChunk, e.Null())
	e.If(e.Not(chunk.Get()), func() {
		chunk.Set(e.API("mmap", e.Null(), e.Const(chunkSize), e.Const(readWrite), e.Const(privateAnonymous), e.Const(-1), e.Const(0)))
		e.ReturnIf(e.Is(chunk.Get(), ir.Eq, -1), e.Const(Resume))
	})
	previous, top, limit := e.Load(thread, e.ThreadChunk), e.Load(thread, e.ThreadDataTop), e.Load(thread, e.ThreadDataLimit)
	e.Store(chunk.Get(), cpython.ChunkPrevious, previous)
	e.Store(chunk.Get(), cpython.ChunkSize, e.Const(chunkSize))
	e.Store(thread, e.ThreadChunk, chunk.Get())
	// CPython frees a chunk on popping a frame at its very start, so none goes there.
	e.Store(thread, e.ThreadDataTop, e.Plus(chunk.Get(), cpython.ChunkData+8))
	e.Store(thread, e.ThreadDataLimit, e.Plus(chunk.Get(), chunkSize))

	status := e.Run(drive, frame, e.Const(Transfer))

	e.Store(thread, e.ThreadChunk, previous)
	e.Store(thread, e.ThreadDataTop, top)
	e.Store(thread, e.ThreadDataLimit, limit)
	e.IfElse(e.get(spareChunk),
		func() { e.API("munmap", chunk.Get(), e.Const(chunkSize)) },
		func() { e.set(spareChunk, chunk.Get()) })
	e.Return(status)
}
