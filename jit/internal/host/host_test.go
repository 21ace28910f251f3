//go:build linux && amd64

package host

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/pycparse/pycparse/jit/internal/cpython"
)

func TestCompiledBootstrapIsCurrent(t *testing.T) {
	if fmt.Sprintf("%x", sha256.Sum256([]byte(bootstrap))) != compiledFrom {
		t.Error("bootstrap.py has changed: run make regen-bootstrap")
	}
	for minor := range 100 {
		if cpython.For(minor) != nil && (minor >= len(compiledBootstrap) || compiledBootstrap[minor] == "") {
			t.Errorf("there is none for 3.%d: run make regen-bootstrap", minor)
		}
	}
}
