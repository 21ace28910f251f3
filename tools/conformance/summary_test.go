package main

import (
	"io"
	"strconv"
	"testing"

	"github.com/pycparse/pycparse/tools/internal/regrtest"
)

func result(passed, failed int, fault, stderr string) regrtest.Result {
	r := regrtest.Result{Module: "test_x", Cases: map[string]regrtest.Case{}, Fault: fault, Stderr: stderr}
	for i := range passed + failed {
		outcome := regrtest.Passed
		if i >= passed {
			outcome = regrtest.Failed
		}
		r.Cases[strconv.Itoa(i)] = regrtest.Case{Outcome: outcome}
	}
	return r
}

func TestCompilerPanicIsAFault(t *testing.T) {
	var s summary
	s.add(io.Discard, result(1, 0, "", ""), result(1, 0, "", "compiled: 1\n  f  a.py:3  then left alone: internal error: nil\n"))
	if s.faults != 1 {
		t.Errorf("%d faults; want 1", s.faults)
	}
}

func TestShortfall(t *testing.T) {
	const stats = "compiled: 1\nnot compiled: 9\ncompiled: 95\nnot compiled: 5\n"
	for want, got := range map[string]regrtest.Result{
		"":                       result(10, 1, "", stats),
		"crashes or hangs":       result(4, 0, "crash", stats),
		"unexpected differences": result(9, 2, "", stats),
		"under 95% compiled":     result(10, 1, "", "compiled: 94\nnot compiled: 6\n"),
	} {
		s := summary{threshold: "1"}
		s.add(io.Discard, result(10, 1, "", ""), got)
		if s.shortfall() != want {
			t.Errorf("%+v: shortfall %q; want %q", s, s.shortfall(), want)
		}
	}
}
