package output

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContents(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	must(t, WriteFile(filepath.Join(dir, "a"), []byte("old"), Attributes{}))
	folder := NewFolder(dir)
	defer folder.Close()
	broken := io.MultiReader(strings.NewReader("half"), iotest.ErrReader(io.ErrUnexpectedEOF))
	if err := folder.Write("a", broken, Attributes{}); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
	wantContents(t, filepath.Join(dir, "a"), "old")
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("left %v", left)
	}
}

func TestNothingIsWrittenOutside(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	outside, inside := t.TempDir(), t.TempDir()
	must(t, os.Symlink(outside, filepath.Join(inside, "link")))
	must(t, os.Symlink(filepath.Join(outside, "x"), filepath.Join(inside, "x")))
	folder := NewFolder(inside)
	defer folder.Close()
	for _, name := range []string{"../" + filepath.Base(outside) + "/x", outside + "/x", "link/x", "link/new/x", "a/../../x", ""} {
		if folder.Write(name, strings.NewReader("x"), Attributes{}) == nil {
			t.Errorf("wrote %q", name)
		}
	}
	must(t, folder.Write("x", strings.NewReader("replaces the link"), Attributes{}))
	if escaped, _ := os.ReadDir(outside); len(escaped) > 0 {
		t.Errorf("wrote %v outside", escaped)
	}
}

func TestWriteFileFollowsALinkAndKeepsPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	file, link := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
	must(t, os.WriteFile(file, nil, 0o600))
	must(t, os.Symlink(file, link))
	must(t, WriteFile(link, []byte("new"), Attributes{Executable: true}))
	wantContents(t, file, "new")
	if info, _ := os.Stat(file); info.Mode() != 0o600 {
		t.Errorf("mode is %v", info.Mode())
	}
}
