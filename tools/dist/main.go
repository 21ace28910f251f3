// Dist builds the release archives in dist/, with a file of their checksums.
//
//	dist VERSION [OS/ARCH...]
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/tools/internal/tool"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// extras are the patterns of the files that go into an archive beside the command: the docs, and what they link to.
var extras = []string{
	"README.md", "CHANGELOG.md", "LICENSE*", "docs/*.*", "grammar/Assembly.g4", "asm/examples/*/main.go",
	"examples/*.py", "examples/*/*.py", "examples/*/*/*.py",
}

func main() { tool.Main(build) }

func build() error {
	if pflag.NArg() == 0 {
		return errors.New("usage: dist VERSION [OS/ARCH...]")
	}
	if pflag.NArg() > 1 {
		platforms = pflag.Args()[1:]
	}
	if err := errors.Join(os.RemoveAll("dist"), os.Mkdir("dist", 0o755)); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, archive, err := release(pflag.Arg(0), platform)
		if err == nil {
			err = os.WriteFile(filepath.Join("dist", name), archive, 0o644)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join("dist", name))
	}
	return os.WriteFile(filepath.Join("dist", "SHA256SUMS"), sums, 0o644)
}

// release returns one platform's archive, which unpacks into a folder of the same name.
func release(version, platform string) (name string, archive []byte, err error) {
	goos, goarch, _ := strings.Cut(platform, "/")
	name = fmt.Sprintf("pycparse-%s-%s-%s", version, goos, goarch)
	stage, err := os.MkdirTemp("", "pycparse-dist-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	folder := filepath.Join(stage, name)

	goFor := func(args ...string) (string, error) {
		cmd := exec.Command("go", append(args, "./cmd/pycparse")...)
		cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch), os.Stderr
		out, err := cmd.Output()
		return string(out), err
	}
	if _, err := goFor("build", "-trimpath", "-ldflags", "-s -w -X main.release="+version, "-o", folder+string(filepath.Separator)); err != nil {
		return "", nil, err
	}
	modules, err := goFor("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{else}}go {{.Root}}{{end}}")
	if err := errors.Join(err, copyMatches(".", folder, extras...), copyLicenses(modules, folder)); err != nil {
		return "", nil, err
	}
	pack, extension := packTar, ".tar.gz"
	if goos == "windows" {
		pack, extension = packZip, ".zip"
	}
	var b bytes.Buffer
	err = pack(&b, os.DirFS(stage))
	return name + extension, b.Bytes(), err
}

// copyLicenses adds the notices that the licenses of the linked modules ask for. Each line of modules is a name and a folder.
func copyLicenses(modules, folder string) error {
	for line := range strings.Lines(modules) {
		if name, dir, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			if err := copyMatches(dir, filepath.Join(folder, "licenses", name), "LICENSE*", "License*"); err != nil {
				return err
			}
		}
	}
	return nil
}

func copyMatches(from, to string, patterns ...string) error {
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(from), pattern) // the patterns are valid
		for _, name := range names {
			if err := tool.CopyFile(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func packTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
