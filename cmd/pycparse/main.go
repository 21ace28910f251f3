// Pycparse lists, checks, compares, patches, optimizes and runs compiled Python files.
//
// Run "pycparse --help" for the commands.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/jit"
)

// A command is one row of the table in commands.go.
type command struct {
	name    string
	usage   string // what follows the name in a call
	summary string // one line, for the list of commands
	details string // paragraphs for the command's own help; may be empty
	example string // calls, one a line

	// synonyms are words that someone may try for the command. They get it as a suggestion.
	synonyms []string

	// flagsFirst ends the flags at the first operand, so that the rest can go to another program.
	flagsFirst bool

	// define declares the command's flags and returns what runs once they are parsed.
	define func(flags *pflag.FlagSet) action
}

// An action gets the operands of a call. Its error decides the exit status: see finish.
type action func(args []string) error

// A usageError is a wrong call.
type usageError string

func (e usageError) Error() string { return string(e) }

func usagef(format string, args ...any) error { return usageError(fmt.Sprintf(format, args...)) }

// An exitStatus ends a command that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

const (
	exitFailure exitStatus = 1 // bad input, or a difference
	exitUsage   exitStatus = 2
)

func main() {
	jit.ServeIfCompiler()
	os.Exit(int(dispatch(os.Args[1:])))
}

func dispatch(args []string) exitStatus {
	if len(args) == 0 {
		fmt.Fprint(os.Stderr, overview())
		return exitUsage
	}
	switch args[0] {
	case "help", "-h", "--help":
		return finish("", help(args[1:]))
	case "-V", "-v", "--version":
		return finish("", printText("pycparse "+version()+"\n"))
	}
	if cmd := findCommand(args[0]); cmd != nil {
		return finish(cmd.name, cmd.call(args[1:]))
	}
	if err := mistypedCommand(args); err != nil {
		return finish("", err)
	}
	return finish(disCommand.name, disCommand.call(args))
}

func (c *command) call(args []string) error {
	flags, run := c.flags()
	err := flags.Parse(args)
	if errors.Is(err, pflag.ErrHelp) {
		return printText(c.help())
	}
	if err != nil {
		return flagError(flags, err)
	}
	return run(flags.Args())
}

func (c *command) flags() (*pflag.FlagSet, action) {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Usage = func() {}
	flags.SortFlags = false
	flags.SetInterspersed(!c.flagsFirst)
	return flags, c.define(flags)
}

// finish reports how the named command ended, and returns its exit status.
func finish(name string, err error) exitStatus {
	if err == nil || isClosedPipe(err) {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return status
	}
	report(err)
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", strings.TrimSpace("pycparse "+name))
		return exitUsage
	}
	return exitFailure
}

// collectLessOften is for the commands that work on graphs or assembly text. They make much
// garbage and keep little, and would spend a quarter of their time collecting it.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300)
	}
}
