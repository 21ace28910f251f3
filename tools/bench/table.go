package main

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// table renders a contest as Markdown: the baseline's and pycparse's times,
// each contestant's speed-up, and peak memory.
func table(c contest, rows []row) string {
	var b strings.Builder
	b.WriteString(tableHead(c))
	for _, r := range rows {
		b.WriteString(tableRow(c, r))
	}
	return b.String() + tableFoot(c, rows)
}

func headings(c contest) []string {
	cells := []string{"Benchmark", c.contestants[0] + " time", c.contestants[1] + " time"}
	cells = append(cells, c.contestants[1:]...)
	return append(cells, c.contestants[0]+" MB", c.contestants[1]+" MB")
}

func tableHead(c contest) string {
	rule := []string{"---"}
	for range headings(c)[1:] {
		rule = append(rule, "--:")
	}
	return "### " + c.title + "\n\n" + line(c, headings(c)) + line(c, rule)
}

func tableRow(c contest, r row) string {
	base, own := r.samples[0], r.samples[1]
	cells := []string{r.name, formatTime(base.time), formatTime(own.time)}
	for i := 1; i < len(r.samples); i++ {
		cells = append(cells, formatRatio(r.speedUp(i)))
	}
	memory := formatMemory(own.memory)
	if own.compiler > 0 {
		memory += " + " + formatMemory(own.compiler)
	}
	return line(c, append(cells, formatMemory(base.memory), memory))
}

func tableFoot(c contest, rows []row) string {
	if len(rows) == 1 {
		return ""
	}
	cells := []string{"**Geometric mean**", "", ""}
	for i := 1; i < len(c.contestants); i++ {
		cells = append(cells, "**"+formatRatio(meanSpeedUp(rows, i))+"**")
	}
	return line(c, append(cells, "", ""))
}

// line pads cells to widths that are known before the first measurement, so that rows can be printed one by one.
func line(c contest, cells []string) string {
	width := len("**Geometric mean**")
	for _, w := range c.workloads {
		width = max(width, len(w.name))
	}
	var b strings.Builder
	fmt.Fprintf(&b, "| %-*s |", width, cells[0])
	for i, heading := range headings(c)[1:] {
		fmt.Fprintf(&b, " %*s |", max(len(heading), len("**10.0x**")), cells[i+1])
	}
	return b.String() + "\n"
}

func formatTime(d time.Duration) string {
	switch {
	case d == 0:
		return "failed"
	case d < 20*time.Millisecond:
		return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
	default:
		return fmt.Sprintf("%.3f s", d.Seconds())
	}
}

func formatRatio(ratio float64) string {
	switch {
	case math.IsNaN(ratio):
		return "failed"
	case ratio < 10:
		return fmt.Sprintf("%.2fx", ratio)
	default:
		return fmt.Sprintf("%.1fx", ratio)
	}
}

func formatMemory(bytes int64) string {
	if bytes == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f", float64(bytes)/1e6)
}
