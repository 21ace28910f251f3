package regrtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"
)

// An Outcome is how a test case ended. It is empty for a case that did not.
type Outcome string

// The outcomes. An expected failure counts as passed.
const (
	Passed  Outcome = "passed"
	Skipped Outcome = "skipped"
	Failed  Outcome = "failed"
)

// A Case is the result of one test case.
type Case struct {
	Outcome Outcome
	Detail  string `json:",omitempty"` // the traceback, or the reason for a skip
}

// A Result is what one module's process did.
type Result struct {
	Module string
	// Cases is keyed by ids such as "test.test_int.IntTestCases.test_basic".
	// "test.test_int" stands for importing the module and for any test_main.
	Cases  map[string]Case
	Fault  string // describes a crash or a hang
	Stderr string `json:"-"` // the last megabyte
	Time   time.Duration
}

// Passed counts the test cases that passed.
func (r Result) Passed() int {
	n := 0
	for id, c := range r.Cases {
		if c.Outcome == Passed && id != "test."+r.Module {
			n++
		}
	}
	return n
}

// readLog reads the driver's log, and returns what was running when it ended.
func (r *Result) readLog(log []byte) (running string) {
	r.Cases = map[string]Case{}
	running = "start-up"
	for line := range bytes.Lines(log) {
		var event struct {
			ID string `json:"case"`
			Case
		}
		switch err := json.Unmarshal(line, &event); {
		case err != nil: // cut off by a crash
		case event.Outcome == "started":
			running = event.ID
		default:
			running = "the code after " + event.ID
			// A case can end more than once, in subtests or repeats: a failure stands.
			if r.Cases[event.ID].Outcome != Failed {
				r.Cases[event.ID] = event.Case
			}
		}
	}
	return running
}

// A Difference is a test case that passed on stock and not in the other run, or a fault of that run.
type Difference struct {
	Name   string // the case's id, or the module's name for a fault
	Fault  bool
	What   string // one line
	Detail string
}

// Compare lists the differences between two runs of the same modules. A fault
// is one difference, which stands for the cases that it kept from running.
func Compare(stock, other []Result) []Difference {
	var differences []Difference
	for i, got := range other {
		if got.Fault != "" && stock[i].Fault == "" {
			differences = append(differences, Difference{got.Module, true, got.Fault, got.Stderr[max(0, len(got.Stderr)-4000):]})
		}
		for _, id := range slices.Sorted(maps.Keys(stock[i].Cases)) {
			c := got.Cases[id]
			lostToFault := c.Outcome == "" && got.Fault != "" && stock[i].Fault == ""
			if stock[i].Cases[id].Outcome == Passed && c.Outcome != Passed && !lostToFault {
				differences = append(differences, Difference{id, false, cmp.Or(string(c.Outcome), "did not run"), c.Detail})
			}
		}
	}
	return differences
}
