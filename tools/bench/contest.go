package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
)

// A contest is one table: each contestant does each workload. The first
// contestant is the baseline, and the second is pycparse.
type contest struct {
	name        string // of the files written to --out
	title       string
	contestants []string
	workloads   []workload
	sameOutput  bool // a contestant fails if its standard output differs from the baseline's
	repeat      int  // multiplies --rounds, for commands that take milliseconds
}

// A workload is one row: the same job as a command for each contestant.
type workload struct {
	name     string
	commands []command
}

// A row holds each contestant's median sample, which is zero if its command failed.
type row struct {
	name    string
	samples []sample
}

// speedUp returns how many times as fast as the baseline a contestant was, or NaN if either failed.
func (r row) speedUp(contestant int) float64 {
	base, own := r.samples[0].time, r.samples[contestant].time
	if base == 0 || own == 0 {
		return math.NaN()
	}
	return base.Seconds() / own.Seconds()
}

// meanSpeedUp is the geometric mean of a contestant's speed-ups.
func meanSpeedUp(rows []row, contestant int) float64 {
	sum := 0.0
	for _, r := range rows {
		sum += math.Log(r.speedUp(contestant))
	}
	return math.Exp(sum / float64(len(rows)))
}

// hold measures the workloads that --filter selects, and prints each row as it is known.
func (s *session) hold(c contest) error {
	var rows []row
	for _, w := range c.workloads {
		if !s.filter.MatchString(w.name) {
			continue
		}
		if rows == nil {
			fmt.Print(tableHead(c))
		}
		r := s.measure(c, w)
		rows = append(rows, r)
		fmt.Print(tableRow(c, r))
	}
	if rows == nil {
		return nil
	}
	fmt.Println(tableFoot(c, rows))
	if s.out == "" {
		return nil
	}
	if err := os.MkdirAll(s.out, 0o755); err != nil {
		return err
	}
	path := filepath.Join(s.out, c.name)
	return errors.Join(
		os.WriteFile(path+".md", []byte(table(c, rows)), 0o644),
		os.WriteFile(path+".svg", []byte(chart(c, rows)), 0o644))
}

// measure interleaves the contestants, so that a change in the machine's load reaches them all.
func (s *session) measure(c contest, w workload) row {
	taken := make([][]sample, len(w.commands))
	failed := make([]bool, len(w.commands))
	for range s.rounds * max(1, c.repeat) {
		for i, cmd := range w.commands {
			if failed[i] {
				continue
			}
			got, err := s.take(cmd)
			if err == nil && c.sameOutput && len(taken[0]) > 0 && got.output != taken[0][0].output {
				err = fmt.Errorf("the output differs from that of %s", c.contestants[0])
			}
			if err != nil {
				log.Printf("%s, %s: %v", w.name, c.contestants[i], err)
				failed[i], taken[i] = true, nil
				s.failures++
				continue
			}
			taken[i] = append(taken[i], got)
		}
	}
	r := row{name: w.name}
	for _, samples := range taken {
		r.samples = append(r.samples, median(samples))
	}
	return r
}

func median(samples []sample) sample {
	if len(samples) == 0 {
		return sample{}
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.time, b.time) })
	return samples[(len(samples)-1)/2]
}
