package regrtest

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pycparse/pycparse/tools/internal/pythons"
)

//go:embed driver.py
var driver []byte

// Run runs the modules. Its error is about the set-up; what the tests did is in the results.
func (s Suite) Run(modules []string) ([]Result, error) {
	return s.each(modules, s.run)
}

// Stock is Run without Launcher and Env. It keeps its results in the user's cache.
func (s Suite) Stock(modules []string) ([]Result, error) {
	s.Launcher, s.Env = nil, nil
	exe, err := os.Stat(s.Python.Exe())
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(fmt.Append(nil, s.Python.Exe(), exe.ModTime().Unix(), s.Tests, driver))
	cache := pythons.CacheDir("regrtest", fmt.Sprintf("%v-%x", s.Python, key[:6]))
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return nil, err
	}
	return s.each(modules, func(module string) (r Result, err error) {
		path := filepath.Join(cache, module+".json")
		if kept, err := os.ReadFile(path); err == nil && json.Unmarshal(kept, &r) == nil {
			return r, nil
		}
		if r, err = s.run(module); err != nil || r.Fault != "" {
			return r, err // A fault may be the machine's, so the next run tries again.
		}
		encoded, err := json.Marshal(r)
		return r, errors.Join(err, os.WriteFile(path, encoded, 0o644))
	})
}

func (s Suite) each(modules []string, run func(string) (Result, error)) ([]Result, error) {
	pythons.AllowInterrupts()
	results := make([]Result, len(modules))
	var progress sync.Mutex
	var group errgroup.Group
	group.SetLimit(max(1, s.Jobs))
	for i, module := range modules {
		group.Go(func() (err error) {
			if results[i], err = run(module); err == nil && s.Progress != nil {
				progress.Lock()
				defer progress.Unlock()
				s.Progress(results[i])
			}
			return err
		})
	}
	return results, group.Wait()
}

func (s Suite) run(module string) (Result, error) {
	scratch, err := os.MkdirTemp("", "regrtest-")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(scratch)
	ctx, cancel := context.WithTimeout(context.Background(), s.Timeout)
	defer cancel()
	logPath, stderrPath := filepath.Join(scratch, "log"), filepath.Join(scratch, "stderr")
	cmd, err := s.command(ctx, scratch, module, logPath)
	if err != nil {
		return Result{}, err
	}
	// A file, unlike a pipe, cannot be held open by a process that a test left behind.
	stderr, err := os.Create(stderrPath)
	if err != nil {
		return Result{}, err
	}
	defer stderr.Close()
	cmd.Stderr = stderr

	start := time.Now()
	exit := runInOwnGroup(cmd)
	if cmd.ProcessState == nil {
		return Result{}, exit
	}
	log, _ := os.ReadFile(logPath) // Absent after a crash at start-up.
	r := Result{Module: module, Time: time.Since(start)}
	running := r.readLog(log)
	switch {
	case ctx.Err() != nil:
		r.Fault = fmt.Sprintf("hang in %s: stopped after %v", running, s.Timeout)
	case exit != nil || r.Cases["test."+module].Outcome == "":
		r.Fault = fmt.Sprintf("crash in %s: %v", running, cmd.ProcessState)
	}
	output, err := os.ReadFile(stderrPath)
	r.Stderr = string(output[max(0, len(output)-1<<20):])
	return r, err
}

// command lays out the scratch folder, and prepares the driver to run in it.
func (s Suite) command(ctx context.Context, scratch, module, log string) (*exec.Cmd, error) {
	lib, work, temp := filepath.Join(scratch, "lib"), filepath.Join(scratch, "work"), filepath.Join(scratch, "tmp")
	script := filepath.Join(lib, "regrtest_driver.py")
	err := errors.Join(os.Mkdir(lib, 0o755), os.Mkdir(work, 0o755), os.Mkdir(temp, 0o755), os.WriteFile(script, driver, 0o644))
	env := append(pythons.Environ(), "TMPDIR="+temp)
	if s.Tests != "" {
		// The link lends the tests without the standard library around them.
		err = errors.Join(err, os.Symlink(s.Tests, filepath.Join(lib, "test")))
		// With PYTHONHOME set, tests do not isolate their subprocesses from PYTHONPATH.
		env = append(env, "PYTHONPATH="+lib, "PYTHONHOME="+s.Python.Prefix)
	}
	launcher := s.Launcher
	if launcher == nil {
		launcher = []string{s.Python.Exe()}
	}
	cmd := exec.CommandContext(ctx, launcher[0], slices.Concat(launcher[1:], []string{script, module, log})...)
	cmd.Dir, cmd.Env = work, slices.Concat(env, s.Env)
	return cmd, err
}
