// Package arena hands out memory that is reused from one compilation to the next,
// which keeps it in the cache and out of the collector's way.
package arena

// chunkLen is how many items an arena gets at a time.
const chunkLen = 1024

// An Arena hands out slices of T. The zero Arena is ready to use.
type Arena[T any] struct {
	chunks [][]T
	next   int // the first chunk that is not in use
	free   []T
}

// Make returns n zero items, which are valid until Reset.
func (a *Arena[T]) Make(n int) []T {
	if n > chunkLen {
		return make([]T, n)
	}
	if len(a.free) < n {
		if a.next == len(a.chunks) {
			a.chunks = append(a.chunks, make([]T, chunkLen))
		} else {
			clear(a.chunks[a.next])
		}
		a.free = a.chunks[a.next]
		a.next++
	}
	items := a.free[:n:n]
	a.free = a.free[n:]
	return items
}

// keptChunks bounds what an arena holds on to after a large compilation.
const keptChunks = 32

// Reset takes back all that was handed out.
func (a *Arena[T]) Reset() {
	if len(a.chunks) > keptChunks {
		clear(a.chunks[keptChunks:])
		a.chunks = a.chunks[:keptChunks]
	}
	a.next, a.free = 0, nil
}
