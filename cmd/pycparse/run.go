package main

import (
	"slices"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/jit"
)

var runCommand = command{
	name:    "run",
	usage:   "[--python EXE] [--stats] [--threshold N] [--no-jit] (PROG.pyc | PROG.py | -m MODULE | -c CODE) [ARG...]",
	summary: "run a program on your own CPython, with its hot code compiled to machine code",
	details: `The interpreter is the one that --python names, or else that of the active virtual
environment, the first on PATH, or one of pyenv's. For a .pyc file it must match the file.
The JIT needs CPython 3.11 to 3.15 on Linux on amd64; elsewhere the program runs without it.
The exit status is the program's.`,
	example:    "pycparse run examples/mandelbrot.py\npycparse run --stats --python 3.13 -m timeit 'sum(x*x for x in range(99))'",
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
			}
			return jit.Run(args, options)
		}
	},
}
