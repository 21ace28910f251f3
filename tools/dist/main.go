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
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// extras are the patterns of the files that go into an archive beside the command.
var extras = []string{"README.md", "CHANGELOG.md", "LICENSE*", "docs/*.*", "docs/*/*.*", "examples/*.py"}

func main() {
	log.SetFlags(0)
	log.SetPrefix("dist: ")
	if len(os.Args) < 2 {
		log.Fatal("usage: dist VERSION [OS/ARCH...]")
	}
	if len(os.Args) > 2 {
		platforms = os.Args[2:]
	}
	if err := errors.Join(os.RemoveAll("dist"), os.Mkdir("dist", 0o755)); err != nil {
		log.Fatal(err)
	}
	var sums []byte
	for _, platform := range platforms {
		name, archive, err := release(os.Args[1], platform)
		if err == nil {
			err = os.WriteFile(filepath.Join("dist", name), archive, 0o644)
		}
		if err != nil {
			log.Fatalf("%s: %v", platform, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join("dist", name))
	}
	if err := os.WriteFile(filepath.Join("dist", "SHA256SUMS"), sums, 0o644); err != nil {
		log.Fatal(err)
	}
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

	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.release="+version,
		"-o", folder+string(filepath.Separator), "./cmd/pycparse")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	build.Stderr = os.Stderr
	if err := errors.Join(build.Run(), copyExtras(folder)); err != nil {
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

func copyExtras(folder string) error {
	for _, pattern := range extras {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			target := filepath.Join(folder, path)
			if err := errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, data, 0o644)); err != nil {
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
