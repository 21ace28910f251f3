// Optrandom has each interpreter run seeded random programs before and after
// optimization, at both levels, and reports any difference in what they do.
// Run it through `make opt-random`.
package main

import (
	"embed"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/opt"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/randprog"
	"github.com/pycparse/pycparse/tools/internal/tool"
	"github.com/pycparse/pycparse/versions"
)

//go:embed *.py
var scripts embed.FS

var (
	releases = pflag.StringSlice("python", pythons.Versions(), "the `versions` to run on")
	seed     = pflag.Uint64("seed", 1, "the first program's seed")
	programs = pflag.Uint64("programs", 1000, "programs for each version")
	jobs     = pflag.Int("jobs", runtime.NumCPU(), "versions at a time")
)

// batchSize keeps command lines short, and an interpreter's memory small.
const batchSize = 250

func main() {
	tool.Main(func() error { return tool.Each(*releases, *jobs, check) })
}

// A trial is the programs of one interpreter.
type trial struct {
	python  pythons.Python
	release *versions.Release
	folder  string
	changes map[string]int
}

// check leaves its folder behind if it fails.
func check(version string) error {
	python, err := pythons.Ensure(version)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "optrandom-"+version+"-")
	if err != nil {
		return err
	}
	if err := os.CopyFS(folder, scripts); err != nil {
		return err
	}
	t := trial{python, versions.Must(version), folder, map[string]int{}}
	for done := uint64(0); done < *programs; done += batchSize {
		if err := t.batch(*seed+done, min(batchSize, *programs-done)); err != nil {
			return fmt.Errorf("%v, in %s: %w", python, folder, err)
		}
	}
	var summary strings.Builder
	for _, pass := range slices.Sorted(maps.Keys(t.changes)) {
		fmt.Fprintf(&summary, ", %s %d", pass, t.changes[pass])
	}
	fmt.Printf("%-4s %d programs, no difference%s\n", version, *programs, &summary)
	return os.RemoveAll(folder)
}

func (t *trial) batch(first, count uint64) error {
	var stems []string
	for seed := first; seed < first+count; seed++ {
		stem := fmt.Sprint("seed", seed)
		source := randprog.Generate(seed, t.release.Major, t.release.Minor)
		if err := os.WriteFile(filepath.Join(t.folder, stem+".py"), []byte(source), 0o644); err != nil {
			return err
		}
		stems = append(stems, stem)
	}
	if err := t.drive("compile", stems); err != nil {
		return err
	}
	for i, stem := range stems {
		if err := t.optimize(filepath.Join(t.folder, stem), first+uint64(i)); err != nil {
			return fmt.Errorf("%s: %w", stem, err)
		}
	}
	return t.drive("compare", stems)
}

// drive runs driver.py, which prints only what is wrong.
func (t *trial) drive(action string, stems []string) error {
	cmd := t.python.Command(append([]string{"-B", "driver.py", action}, stems...)...)
	cmd.Dir = t.folder
	out, err := tool.Output(cmd)
	if err == nil && out != "" {
		return fmt.Errorf("behaviour differs:\n%s", out)
	}
	return err
}

func (t *trial) optimize(stem string, seed uint64) error {
	data, err := os.ReadFile(stem + ".original")
	if err != nil {
		return err
	}
	parsed, err := parser.ParseData(data, t.release)
	if err != nil {
		return err
	}
	original := parsed.Value.(*code.Code)
	write := func(suffix string, c *code.Code) error {
		parsed.Value = c
		data, err := parsed.Bytes()
		return errors.Join(err, os.WriteFile(stem+suffix, data, 0o644))
	}
	some, random := opt.Options{WholeProgram: true, Passes: []string{}}, rand.New(rand.NewPCG(seed, 1))
	for _, pass := range opt.Passes() {
		if random.IntN(2) == 0 {
			some.Passes = append(some.Passes, pass.Name)
		}
	}
	for suffix, options := range map[string]opt.Options{".default": {}, ".whole": {WholeProgram: true}, ".some": some} {
		result, err := opt.Optimize(original, options)
		if err != nil {
			return err
		}
		for pass, n := range result.Changes {
			t.changes[pass] += n
		}
		if err := write(suffix, result.Code); err != nil {
			return err
		}
	}
	if !slices.Contains(pythons.Hosts(), t.python.Version) {
		return nil
	}
	simplified, err := simplify(original)
	if err != nil {
		return err
	}
	return write(".simplified", simplified)
}
