package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/jit"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/parser/archive"
)

var runCommand = command{
	name:     "run",
	usage:    "[--python EXE] [--stats] [--threshold N] [--no-jit] (PROG.pyc | PROG.py | -m MODULE | -c CODE) [ARG...]",
	summary:  "run a program on your own CPython, with its hot code compiled to machine code",
	synonyms: []string{"exec", "jit"},
	details: `The interpreter is the one that --python names, or else that of the active virtual
environment, the first on PATH, or one of pyenv's. For a .pyc file it must match the file.
The JIT needs CPython 3.11 to 3.15 on Linux on amd64; elsewhere the program runs without it.
Flags go before the program; what follows it is its own. The exit status is the program's.`,
	example:    "pycparse run app.py\npycparse run --stats --python 3.13 -m timeit -n 9999 'sum(x*x for x in range(99))'",
	flagsFirst: true,
	define: func(flags *pflag.FlagSet) action {
		var options jit.Options
		module := flags.BoolP("module", "m", false, "the program is the name of a module")
		inline := flags.BoolP("code", "c", false, "the program is Python source")
		flags.StringVar(&options.Python, "python", "", "use the interpreter `EXE`; a version or a virtual environment will do")
		flags.BoolVar(&options.Stats, "stats", false, "at the end, report what was compiled, what was not, and the commonest deoptimizations")
		flags.IntVar(&options.Threshold, "threshold", 0, "compile code after `N` calls or iterations, not 600, and wait for the compiler")
		flags.BoolVar(&options.NoJIT, "no-jit", false, "leave all code to the interpreter")
		flags.StringVar(&options.Dump, "dump", "", "print the IR after each pass, and the machine code, of functions whose name matches `GLOB`")
		flags.BoolVar(&options.PerfMap, "perf-map", false, "write /tmp/perf-PID.map, from which perf names compiled code")
		flags.IntVar(&options.Stress, "stress", 0, "test the JIT by making every `N`th guard fail")
		forPython := interpreterFlags(flags)
		return func(args []string) error {
			switch {
			case len(args) == 0 || *module && *inline:
				return usagef("give one program")
			case options.Threshold < 1 && flags.Changed("threshold"), options.Stress < 0:
				return usagef("--threshold and --stress take a positive number")
			case *module:
				args = slices.Insert(args, 0, "-m")
			case *inline:
				args = slices.Insert(args, 0, "-c")
			case !strings.HasPrefix(args[0], "-"):
				if err := checkProgram(args[0]); err != nil {
					return err
				}
			}
			passed := forPython()
			if passed != nil && options.Python == "" {
				options.Python = releaseOf(args[0])
			}
			return jit.Run(append(passed, args...), options)
		}
	},
}

// interpreterFlags declares the flags of Python's own that leave the JIT working. Its result spells out those given.
func interpreterFlags(flags *pflag.FlagSet) func() []string {
	unbuffered := flags.BoolP("unbuffered", "u", false, "as for Python: do not buffer the output")
	noCache := flags.BoolP("no-cache", "B", false, "as for Python: write no .pyc files")
	optimize := flags.CountP("no-asserts", "O", "as for Python: leave out asserts, and with -OO docstrings")
	warnings := flags.StringArrayP("warnings", "W", nil, "as for Python: add a warning `FILTER`")
	options := flags.StringArrayP("option", "X", nil, "as for Python: set an `OPTION`, such as utf8 or dev")
	return func() (args []string) {
		if *unbuffered {
			args = append(args, "-u")
		}
		if *noCache {
			args = append(args, "-B")
		}
		for range *optimize {
			args = append(args, "-O")
		}
		for _, filter := range *warnings {
			args = append(args, "-W", filter)
		}
		for _, option := range *options {
			args = append(args, "-X", option)
		}
		return args
	}
}

// releaseOf returns the name of the Python that wrote a compiled program, or "".
// jit.Run finds that itself only where the program comes first.
func releaseOf(program string) string {
	if isFile(program) {
		if f, err := parser.ReadFile(program); err == nil {
			return f.Release.Name
		}
	}
	return ""
}

// checkProgram explains the things that people try to run and Python cannot.
func checkProgram(path string) error {
	missing, isCommand := isMissing(path), false
	if missing {
		_, err := exec.LookPath(path)
		isCommand = err == nil
	}
	file := fileOnPath(path)
	switch native, format := inspectProgram(file); {
	case format == archive.PyInstaller:
		return fmt.Errorf("%s is a PyInstaller program; unpack it with 'pycparse extract --all', which names the file to run", file)
	case (native || isCommand) && strings.HasPrefix(filepath.Base(path), "python"):
		return usagef("name the interpreter with a flag: pycparse run --python %s PROG", path)
	case native && format != archive.Zip: // Python runs a zip file behind any launcher.
		return fmt.Errorf("%s is a native program, not Python", file)
	case file != filepath.Clean(path) && kindOf(file) == archiveFile:
		return fmt.Errorf("%s: Python runs a zip file only as a whole; name %s, or unpack it with 'pycparse extract --all'", path, file)
	case isCommand:
		return fmt.Errorf("%s: no such file; if the command is a Python module, run it with -m %[1]s", path)
	case missing:
		return fmt.Errorf("%s: no such file or directory", path)
	}
	return nil
}

// inspectProgram reports whether a file is a native program, and if so what archive it carries.
func inspectProgram(path string) (native bool, format archive.Format) {
	f, err := os.Open(path)
	if err != nil {
		return false, ""
	}
	defer f.Close()
	head := make([]byte, 2*archive.HeadSize)
	n, _ := io.ReadFull(f, head)
	if !archive.IsProgram(head[:n]) || !slices.Contains(head[:n], 0) { // Source can start with "MZ" too.
		return false, ""
	}
	if info, err := f.Stat(); err == nil {
		if a, err := archive.Open(f, info.Size()); err == nil {
			format = a.Format
		}
	}
	return true, format
}
