//go:build linux && amd64

package jit_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/tools/pythontest"
)

// A mode is a way to make the JIT work on a short program.
type mode struct{ name, flags string }

var modes = []mode{
	{"warm", "--threshold 20"},
	{"eager", "--threshold 1"},
	{"stress", "--threshold 1 --stress 7"},
}

// skipStatus is how a program says that it is not for this release.
const skipStatus = "exit status 77"

// TestBehaviour runs each program in testdata/behaviour. For one program on one host:
//
//	go test ./jit -all -run TestBehaviour/conda-3.12/generators
func TestBehaviour(t *testing.T) {
	eachHost(t, func(t *testing.T, h host) { comparePrograms(t, h, "behaviour") })
}

// TestPackages runs programs that use extension modules and developer tools.
func TestPackages(t *testing.T) {
	t.Parallel()
	h := host{Python: pythontest.Find(t, pythontest.PackagesVersion, pythontest.Packages), variant: !*allHosts}
	comparePrograms(t, h, "packages")
}

func comparePrograms(t *testing.T, h host, folder string) {
	paths, _ := filepath.Glob(filepath.Join("testdata", folder, "[a-z]*.py"))
	if len(paths) == 0 {
		t.Fatal("no programs in", folder)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".py"), func(t *testing.T) {
			t.Parallel()
			compareProgram(t, h, path)
		})
	}
}

// compareProgram runs a program on stock and in each mode. On stock it must
// exit with 0, or as a first line such as "# status: 1" says.
func compareProgram(t *testing.T, h host, path string) {
	source, err := os.ReadFile(path)
	must(t, err)
	status := "exit status 0"
	if match := regexp.MustCompile(`^# status: (\d+)`).FindSubmatch(source); match != nil {
		status = "exit status " + string(match[1])
	}
	stock := finish(t, h.stock(t, path))
	if stock.status == skipStatus {
		t.Skip("not for this release")
	}
	if stock.status != status || stock.stdout == "" {
		t.Fatalf("the program is broken on stock: %s\n%s", stock.status, stock.stderr)
	}
	for i, m := range modes {
		if i == 0 || !h.variant {
			t.Run(m.name, func(t *testing.T) { finish(t, h.jit(t, m.flags, path)).mustMatch(t, stock) })
		}
	}
}
