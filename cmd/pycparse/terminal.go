package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/pycparse/pycparse/asm/repr"
)

func printText(text string) error {
	_, err := os.Stdout.WriteString(text)
	return err
}

// report prints an error on one line, or errors that were joined on one each.
// They quote names from the input, so control characters are escaped.
func report(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && strings.Contains(err.Error(), "\n") {
		for _, err := range joined.Unwrap() {
			report(err)
		}
		return
	}
	fmt.Fprintf(os.Stderr, "pycparse: %s\n", printable(err.Error()))
}

// printable escapes what a terminal would act on.
func printable(text string) string { return string(repr.AppendPrintable(nil, text)) }

func isTerminal(f *os.File) bool {
	return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

func isPipe(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeNamedPipe != 0
}

// useColor reports whether standard output should be coloured.
func useColor() bool {
	return os.Getenv("NO_COLOR") == "" && isTerminal(os.Stdout) && enableEscapes(os.Stdout)
}

// isClosedPipe reports whether the reader of our output has gone, as head does. On Unix SIGPIPE usually ends
// the process first, just as quietly.
func isClosedPipe(err error) bool {
	const errorBrokenPipe, errorNoData = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" {
		return errors.Is(err, errorBrokenPipe) || errors.Is(err, errorNoData)
	}
	return errors.Is(err, syscall.EPIPE)
}

// count returns a phrase such as "1 file" or "2 files".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
