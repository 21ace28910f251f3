package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/code/verify"
)

var checkCommand = command{
	name:     "check",
	usage:    "PATH...",
	summary:  "verify each file's bytecode, and that it writes back exactly",
	synonyms: []string{"verify", "validate"},
	details: `The verifier checks opcodes, argument indices, jump targets, stack depth, and the line and
exception tables. Each fault gets a line on standard error. Nothing is run or changed.`,
	example: "pycparse check app.pyc\npycparse check build/",
	define: func(flags *pflag.FlagSet) action {
		in := inputFlags(flags)
		return func(paths []string) error { return checkAll(in, paths) }
	},
}

// maxProblemsShown keeps one obfuscated file from burying the faults of the rest.
const maxProblemsShown = 10

func checkAll(in *inputs, paths []string) error {
	var sound atomic.Int64
	err := in.each(paths, func() visitor {
		return func(f loaded, _ io.Writer) error {
			err := checkFile(f)
			if err == nil {
				sound.Add(1)
			}
			return err
		}
	})
	if sound.Load() == 0 {
		return err
	}
	return errors.Join(printText(count(int(sound.Load()), "file")+" ok\n"), err)
}

func checkFile(f loaded) error {
	problems := verify.All(f.Code)
	if len(problems) == 0 {
		return checkWriteBack(f)
	}
	if advice := f.alternatives().Advice(); advice != "" {
		return fmt.Errorf("%w%s", problems[0], advice)
	}
	var faults []error
	for _, problem := range problems[:min(len(problems), maxProblemsShown)] {
		faults = append(faults, problem)
	}
	if more := len(problems) - len(faults); more > 0 {
		faults = append(faults, errors.New("and "+count(more, "other fault")))
	}
	return errors.Join(faults...)
}

func checkWriteBack(f loaded) error {
	written, err := f.Bytes()
	if err != nil {
		return fmt.Errorf("cannot be written back: %w", err)
	}
	if bytes.Equal(written, f.data) {
		return nil
	}
	offset := 0
	for offset < min(len(written), len(f.data)) && written[offset] == f.data[offset] {
		offset++
	}
	return fmt.Errorf("offset %d: writing the file back gives other bytes", offset)
}
