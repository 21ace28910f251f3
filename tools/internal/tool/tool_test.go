package tool

import (
	"errors"
	"io"
	"testing"
	"testing/synctest"
)

func TestEachGoesOnPastAFailure(t *testing.T) {
	err := Each([]string{"a", "b", "c"}, 2, func(name string) error {
		if name == "b" {
			return nil
		}
		return io.EOF
	})
	if err == nil || err.Error() != "a: EOF\nc: EOF" {
		t.Errorf("got %v", err)
	}
}

func TestDownloadTriesThreeTimes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for failures, want := range []error{nil, nil, nil, io.EOF} {
			calls := 0
			err := Download(func() error {
				if calls++; calls <= failures {
					return io.EOF
				}
				return nil
			})
			if !errors.Is(err, want) || calls != min(failures+1, 3) {
				t.Errorf("%d failures: %v after %d calls", failures, err, calls)
			}
		}
	})
}
