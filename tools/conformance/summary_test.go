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
