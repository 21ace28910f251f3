package batch

import (
	"fmt"
	"io"
	"time"
)

const progressInterval = 200 * time.Millisecond

// progress keeps a count on the last line of a terminal. There is no total: learning it would walk every folder twice.
type progress struct {
	terminal     io.Writer
	start, shown time.Time
	width        int // of the line now on the screen
}

func newProgress(terminal io.Writer) progress {
	now := time.Now()
	return progress{terminal: terminal, start: now, shown: now}
}

func (p *progress) due() bool {
	return p.terminal != nil && time.Since(p.shown) >= progressInterval
}

func (p *progress) show(done, failed int) {
	p.shown = time.Now()
	line := fmt.Sprintf("%d done, %.0f a second", done, float64(done)/p.shown.Sub(p.start).Seconds())
	if failed > 0 {
		line += fmt.Sprintf(", %d failed", failed)
	}
	p.width, _ = io.WriteString(p.terminal, line)
}

func (p *progress) erase() {
	if p.width > 0 {
		_, _ = fmt.Fprintf(p.terminal, "\r%*s\r", p.width, "")
		p.width = 0
	}
}
