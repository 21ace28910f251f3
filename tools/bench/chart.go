package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// The chart's measures, in pixels.
const (
	chartWidth = 760
	plotLeft   = 190
	plotRight  = chartWidth - 60
	plotTop    = 76
	barHeight  = 11
	groupGap   = 9
)

// barColors has one color for each contestant after the baseline.
var barColors = []string{"#0b62c4", "#e69f00", "#9aa3ad", "#009e73", "#cc79a7"}

// A barGroup is one benchmark's speed-ups.
type barGroup struct {
	name   string
	ratios []float64
}

func barGroups(c contest, rows []row) []barGroup {
	var groups []barGroup
	add := func(name string, rows ...row) {
		group := barGroup{name: name}
		for i := 1; i < len(c.contestants); i++ {
			group.ratios = append(group.ratios, meanSpeedUp(rows, i))
		}
		groups = append(groups, group)
	}
	if len(rows) > 1 {
		add("Geometric mean", rows...)
	}
	for _, r := range rows {
		add(r.name, r)
	}
	return groups
}

// doublings returns the powers of two between which all ratios, and 1, lie.
func doublings(groups []barGroup) (low, high float64) {
	high = 1
	for _, group := range groups {
		for _, ratio := range group.ratios {
			if !math.IsNaN(ratio) {
				low, high = min(low, math.Floor(math.Log2(ratio))), max(high, math.Ceil(math.Log2(ratio)))
			}
		}
	}
	return low, high
}

// chart draws a contest's speed-ups as SVG. Bars start at the baseline on a
// logarithmic axis, so that a loss points left and weighs as much as a win.
func chart(c contest, rows []row) string {
	groups := barGroups(c, rows)
	low, high := doublings(groups)
	x := func(ratio float64) float64 {
		return plotLeft + (math.Log2(ratio)-low)/(high-low)*(plotRight-plotLeft)
	}
	groupHeight := (len(c.contestants)-1)*barHeight + groupGap
	height := plotTop + len(groups)*groupHeight + groupGap

	var b strings.Builder
	rect := func(x, width float64, y, height int, color string) {
		fmt.Fprintf(&b, `<rect x="%.1f" y="%d" width="%.1f" height="%d" fill="%s"/>`+"\n", x, y, width, height, color)
	}
	text := func(x float64, y, size int, anchor, s string) {
		fmt.Fprintf(&b, `<text x="%.1f" y="%d" font-size="%d" text-anchor="%s">%s</text>`+"\n", x, y, size, anchor, html.EscapeString(s))
	}
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif">`+"\n", chartWidth, height)
	rect(0, chartWidth, 0, height, "white")
	text(12, 22, 15, "start", c.title+": speed-up over "+c.contestants[0])
	for i, name := range c.contestants[1:] {
		left := plotLeft + 160*float64(i)
		rect(left, barHeight, 36, barHeight, barColors[i%len(barColors)])
		text(left+16, 46, 12, "start", name)
	}
	for power := low; power <= high; power++ {
		tick := math.Exp2(power)
		rect(x(tick), 1, plotTop-4, height-plotTop, "#dddddd")
		text(x(tick), plotTop-9, 11, "middle", fmt.Sprintf("%gx", tick))
	}
	for g, group := range groups {
		top := plotTop + g*groupHeight
		text(plotLeft-10, top+groupHeight/2, 12, "end", group.name)
		for i, ratio := range group.ratios {
			y, end := top+i*barHeight, x(1)
			if !math.IsNaN(ratio) {
				end = x(ratio)
			}
			rect(min(x(1), end), math.Abs(end-x(1)), y, barHeight-1, barColors[i%len(barColors)])
			text(max(x(1), end)+4, y+barHeight-2, 10, "start", formatRatio(ratio))
		}
	}
	return b.String() + "</svg>\n"
}
