package batch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func upTo(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

func always[T any](work Work[T]) func() Work[T] { return func() Work[T] { return work } }

func TestOutputAndErrorsKeepTheirOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	text := func(i int) string {
		if i%50 == 7 {
			return strings.Repeat(fmt.Sprintf("%7d\n", i), heldChunksPerCore*chunkSize/3) // too much to hold
		}
		return fmt.Sprintln(i)
	}
	for _, n := range []int{0, 1, 2, 300} {
		synctest.Test(t, func(t *testing.T) {
			var got, want bytes.Buffer
			wantFailed := 0
			for i := range n {
				want.WriteString(text(i))
				if i%9 == 0 {
					fmt.Fprintf(&want, "bad %d\n", i)
					wantFailed++
				}
			}
			config := Config{Out: &got, Report: func(err error) { fmt.Fprintln(&got, err) }}
			failed, err := Run(config, upTo(n), always(func(i int, out io.Writer) error {
				time.Sleep(time.Duration(i * 7919 % 13))
				half := len(text(i)) / 2
				fmt.Fprint(out, text(i)[:half])
				fmt.Fprint(out, text(i)[half:])
				if i%9 == 0 {
					return fmt.Errorf("bad %d", i)
				}
				return nil
			}))
			if failed != wantFailed || err != nil || got.String() != want.String() {
				t.Errorf("%d items: %d failed, %v; %d bytes of output, want %d", n, failed, err, got.Len(), want.Len())
			}
		})
	}
}

func TestFewItemsRunAheadOfASlowOne(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	synctest.Test(t, func(t *testing.T) {
		var started, ahead atomic.Int64
		_, _ = Run(Config{Out: io.Discard}, upTo(1000), always(func(i int, _ io.Writer) error {
			started.Add(1)
			if i == 0 {
				time.Sleep(time.Second)
				ahead.Store(started.Load())
			}
			return nil
		}))
		if ahead.Load() != 2*itemsAheadPerCore {
			t.Errorf("%d items started before the first one ended", ahead.Load())
		}
	})
}

func TestFailedOutputStopsTheWork(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	reader, writer := io.Pipe()
	reader.Close()
	config := Config{Out: writer, Report: func(err error) { t.Errorf("reported %v", err) }}
	var handled atomic.Int64
	_, err := Run(config, upTo(1e9), always(func(_ int, out io.Writer) error {
		handled.Add(1)
		_, err := out.Write(make([]byte, 2*chunkSize))
		return err
	}))
	if !errors.Is(err, io.ErrClosedPipe) || handled.Load() > 1000 {
		t.Errorf("got %v after %d items", err, handled.Load())
	}
}

func TestProgressIsShownAndErased(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		_, _ = Run(Config{Out: &terminal, Progress: &terminal}, upTo(1), always(func(_ int, out io.Writer) error {
			time.Sleep(time.Second)
			_, err := io.WriteString(out, "result\n")
			return err
		}))
		const line = "1 done, 1 a second"
		if want := "result\n" + line + "\r" + strings.Repeat(" ", len(line)) + "\r"; terminal.String() != want {
			t.Errorf("got %q, want %q", terminal.String(), want)
		}
	})
}
