// Package tool holds what the programs under tools/ have in common.
package tool

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"
)

// Main parses the flags and calls run. An error ends the program with status 1.
func Main(run func() error) {
	log.SetFlags(0)
	log.SetPrefix(filepath.Base(os.Args[0]) + ": ")
	pflag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

// Each checks every one of names, jobs at a time, and returns all the failures.
func Each(names []string, jobs int, check func(name string) error) error {
	failures := make([]error, len(names))
	var group errgroup.Group
	group.SetLimit(max(jobs, 1))
	for i, name := range names {
		group.Go(func() error {
			if err := check(name); err != nil {
				failures[i] = fmt.Errorf("%s: %w", name, err)
			}
			return nil
		})
	}
	_ = group.Wait() // The failures are kept apart, since Wait knows only the first.
	return errors.Join(failures...)
}

// Output runs cmd and returns all that it prints. If it fails, the error ends with the last of that.
func Output(cmd *exec.Cmd) (string, error) {
	const shown = 8000
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, out[max(0, len(out)-shown):])
	}
	return string(out), err
}

// Download calls fetch until it succeeds, up to three times, since a mirror can drop a request.
func Download(fetch func() error) error {
	err := fetch()
	for _, pause := range []time.Duration{2 * time.Second, 15 * time.Second} {
		if err == nil {
			break
		}
		log.Printf("trying again in %v: %v", pause, err)
		time.Sleep(pause)
		err = fetch()
	}
	return err
}

// CopyFile copies the contents of a file, making the folder of the copy if need be.
func CopyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, data, 0o644))
}
