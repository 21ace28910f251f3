//go:build unix

package main

import (
	"encoding/xml"
	"strings"
	"testing"
	"time"
)

func timed(name string, times ...time.Duration) row {
	r := row{name: name}
	for _, d := range times {
		r.samples = append(r.samples, sample{time: d * time.Second, memory: 9e6})
	}
	return r
}

func TestReport(t *testing.T) {
	c := contest{title: "A < B", contestants: []string{"stock", "pycparse", "peer"}}
	rows := []row{timed("a", 8, 1, 2), timed("b", 1, 2, 0)}
	got := strings.Join(strings.Fields(table(c, rows)), " ")
	for _, want := range []string{
		"| a | 8.000 s | 1.000 s | 8.00x | 4.00x | 9 | 9 |",
		"| b | 1.000 s | 2.000 s | 0.50x | failed | 9 | 9 |",
		"| **Geometric mean** | | | **2.00x** | **failed** |",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("the table lacks %q:\n%s", want, got)
		}
	}
	svg := chart(c, rows)
	if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil || strings.Contains(svg, "NaN") {
		t.Errorf("bad chart: %v\n%s", err, svg)
	}
}

func TestWrongOutputIsNotTimed(t *testing.T) {
	s := &session{rounds: 2, timeout: time.Minute}
	c := contest{contestants: []string{"base", "right", "wrong", "broken"}, sameOutput: true}
	var w workload
	for _, script := range []string{"echo 1", "echo 1", "echo 2", "echo 1; exit 1"} {
		w.commands = append(w.commands, command{args: []string{"sh", "-c", script}})
	}
	r := s.measure(c, w)
	if s.failures != 2 || r.samples[1].time == 0 || r.samples[2].time != 0 || r.samples[3].time != 0 {
		t.Errorf("%d failures, samples %v", s.failures, r.samples)
	}
}
