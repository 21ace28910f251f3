package sources

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/pycparse/pycparse/tools/internal/tool"
)

// Debian lists the series that Debian supplies, each with a suite that has it.
var Debian = []struct{ Series, Suite string }{
	{"2.7", "bullseye"}, {"3.9", "bullseye"}, {"3.11", "bookworm"}, {"3.13", "trixie"},
}

// FromDebian returns the tree of a series under [Dir], downloading it if need be.
// It needs no privileges, and leaves the machine's own package lists alone.
func FromDebian(series, suite string) (string, error) {
	tree := filepath.Join(Dir(), series)
	if _, err := os.Stat(tree); err == nil {
		return tree, nil
	}
	mirror, err := debianMirror()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(Dir(), 0o755); err != nil {
		return "", err
	}
	work, err := os.MkdirTemp(Dir(), "download")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	archive, err := download(work, fmt.Sprintf("deb-src %s %s main\n", mirror, suite), "python"+series)
	if err != nil {
		return "", err
	}
	unpacked := filepath.Join(work, "tree")
	if err := os.Mkdir(unpacked, 0o755); err != nil {
		return "", err
	}
	if _, err := run(unpacked, "tar", "-xf", archive, "--strip-components=1", "--exclude=Doc", "--exclude=test"); err != nil {
		return "", err
	}
	return tree, os.Rename(unpacked, tree)
}

// debianMirror returns the address that the machine's own sources give for Debian.
func debianMirror() (string, error) {
	out, err := run("", "apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)")
	if err != nil {
		return "", err
	}
	for uri := range strings.FieldsSeq(out) {
		if strings.HasSuffix(uri, "/debian/") {
			return uri, nil
		}
	}
	return "", errors.New("this machine's apt sources name no Debian mirror")
}

// download fetches a source package into dir and returns its upstream archive.
func download(dir, sourceLine, pkg string) (string, error) {
	list := filepath.Join(dir, "sources.list")
	if err := errors.Join(os.WriteFile(list, []byte(sourceLine), 0o644), os.MkdirAll(filepath.Join(dir, "lists", "partial"), 0o755)); err != nil {
		return "", err
	}
	private := []string{
		"-q", "-o", "Dir::Etc::SourceList=" + list, "-o", "Dir::Etc::SourceParts=-",
		"-o", "Dir::State::Lists=" + filepath.Join(dir, "lists"), "-o", "Dir::Cache=" + dir,
	}
	// Both steps are repeated, since update succeeds even if it got no list.
	err := tool.Download(func() error {
		for _, command := range [][]string{{"update"}, {"source", "--download-only", "--only-source", pkg}} {
			if _, err := run(dir, "apt-get", append(command, private...)...); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	archives, _ := filepath.Glob(filepath.Join(dir, pkg+"_*.orig.tar.?z"))
	if len(archives) != 1 {
		return "", fmt.Errorf("the source package %s has %d upstream archives", pkg, len(archives))
	}
	return archives[0], nil
}

func run(dir, name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	return tool.Output(cmd)
}
