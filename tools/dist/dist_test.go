package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/pycparse/pycparse/tools/internal/tool"
)

func TestArchiveUnpacksAndRuns(t *testing.T) {
	if os.Getenv("CI") != "true" || runtime.GOOS == "windows" {
		t.Skip("compiles everything afresh, so only CI runs it")
	}
	t.Chdir("../..")
	name, archive, err := release("1.2.3", runtime.GOOS+"/"+runtime.GOARCH)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), archive, 0o644); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("sh", "-ec", `tar -xzf *.tar.gz; cd pycparse-1.2.3-*/
		ls docs/recipes.md examples/shop/billing/orders.py licenses/github.com/spf13/pflag/LICENSE >/dev/null
		./pycparse --version`)
	cmd.Dir = dir
	if out, err := tool.Output(cmd); out != "pycparse 1.2.3\n" {
		t.Errorf("got %q, %v", out, err)
	}
}
