// Package batch works through a sequence on all cores, and makes the output read as if one core had done it.
//
// Memory does not grow with the length of the sequence or of any item's output: only a few items are ahead of the
// one being printed, and an item that has much to say waits for its turn and then streams.
package batch

import (
	"bufio"
	"io"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	itemsAheadPerCore = 16
	heldChunksPerCore = 32 // for the output of items whose turn has not come
	chunkSize         = 64 << 10
)

// Config says where the results of a batch go.
type Config struct {
	Out      io.Writer   // gets what the items write, in their order
	Report   func(error) // gets each item's error, after that item's output
	Progress io.Writer   // a terminal for a progress line, or nil
}

// Work handles one item. It is never called twice at once, so it can keep buffers between items.
type Work[T any] func(item T, out io.Writer) error

// Run hands each item to one of several workers made by newWorker. An item that fails does not stop the others.
// Run returns how many did, and any error from writing to Out, which does stop them.
func Run[T any](config Config, items iter.Seq[T], newWorker func() Work[T]) (failed int, err error) {
	cores := runtime.GOMAXPROCS(0)
	p := newPrinter(config, cores)
	type job struct {
		item T
		slot *slot
	}
	jobs := make(chan job, len(p.slots))
	work := func() {
		handle := newWorker()
		for j := range jobs {
			if !p.stopped.Load() {
				j.slot.err = handle(j.item, j.slot)
			}
			p.finish(j.slot)
		}
	}

	var workers sync.WaitGroup
	count := 0
	for item := range items {
		if p.stopped.Load() {
			break
		}
		jobs <- job{item, p.reserve(count)}
		// The second item starts the other threads, so a single small file does not pay for them.
		if count++; count == 2 {
			for range cores {
				workers.Go(work)
			}
		}
	}
	close(jobs)
	if count == 1 {
		work()
	}
	workers.Wait()
	p.progress.erase()
	return p.failed, p.out.Flush()
}

// A printer passes the items' output on in order. Whichever worker finishes the oldest item does the printing.
type printer struct {
	slots   []slot // a ring: item i uses slot i modulo its length
	stopped atomic.Bool

	mu       sync.Mutex
	advanced sync.Cond
	turn     int      // the oldest item not yet printed
	spare    [][]byte // chunks that no slot holds; nil until first used
	out      *bufio.Writer
	report   func(error)
	progress progress
	failed   int
}

// A slot holds one item's output until its turn.
type slot struct {
	printer *printer
	index   int
	held    [][]byte
	err     error
	done    bool
}

func newPrinter(config Config, cores int) *printer {
	p := &printer{
		slots:    make([]slot, cores*itemsAheadPerCore),
		spare:    make([][]byte, cores*heldChunksPerCore),
		out:      bufio.NewWriterSize(config.Out, chunkSize),
		report:   config.Report,
		progress: newProgress(config.Progress),
	}
	p.advanced.L = &p.mu
	return p
}

// reserve waits until the ring has room for the item with the given index.
func (p *printer) reserve(index int) *slot {
	p.mu.Lock()
	defer p.mu.Unlock()
	for index-p.turn >= len(p.slots) {
		p.advanced.Wait()
	}
	s := &p.slots[index%len(p.slots)]
	*s = slot{printer: p, index: index, held: s.held}
	return s
}

func (s *slot) Write(data []byte) (int, error) {
	p := s.printer
	p.mu.Lock()
	defer p.mu.Unlock()
	rest := data
	for p.turn != s.index {
		if rest = p.hold(s, rest); len(rest) == 0 {
			return len(data), nil
		}
		p.advanced.Wait()
	}
	n, err := p.write(rest)
	return len(data) - len(rest) + n, err
}

// hold keeps as much of data as there are chunks for, and returns the rest.
func (p *printer) hold(s *slot, data []byte) []byte {
	for len(data) > 0 {
		if len(s.held) == 0 || len(s.held[len(s.held)-1]) == chunkSize {
			last := len(p.spare) - 1
			if last < 0 {
				break
			}
			if p.spare[last] == nil {
				p.spare[last] = make([]byte, 0, chunkSize)
			}
			s.held, p.spare = append(s.held, p.spare[last]), p.spare[:last]
		}
		chunk := &s.held[len(s.held)-1]
		n := min(len(data), chunkSize-len(*chunk))
		*chunk, data = append(*chunk, data[:n]...), data[n:]
	}
	return data
}

// finish marks an item as done and prints every item whose turn has come.
func (p *printer) finish(s *slot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s.done = true
	if s.index != p.turn {
		return
	}
	for s.done {
		if s.err != nil && p.flush() {
			p.report(s.err)
			p.failed++
		}
		s.done = false
		p.turn++
		s = &p.slots[p.turn%len(p.slots)]
		p.release(s)
	}
	if p.progress.due() && p.flush() {
		p.progress.show(p.turn, p.failed)
	}
	p.advanced.Broadcast()
}

func (p *printer) release(s *slot) {
	for _, chunk := range s.held {
		_, _ = p.write(chunk) // p.out keeps its first error for Run
		p.spare = append(p.spare, chunk[:0])
	}
	s.held = s.held[:0]
}

func (p *printer) write(data []byte) (int, error) {
	p.progress.erase()
	n, err := p.out.Write(data)
	if err != nil {
		p.stopped.Store(true)
	}
	return n, err
}

// flush makes way for a line on standard error, and reports whether the output still works.
func (p *printer) flush() bool {
	p.progress.erase()
	if p.out.Flush() != nil {
		p.stopped.Store(true)
	}
	return !p.stopped.Load()
}
