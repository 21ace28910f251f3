package main

import (
	"testing"

	"github.com/pycparse/pycparse/tools/pythontest"
)

func TestRunPassesPythonsOwnFlags(t *testing.T) {
	pythontest.Find(t, "2.7", pythontest.Pyenv) // which run must find for the last file
	newShell(t).replay(t, `$ cat flags.py
import sys
print(sys.stdout.write_through, sys.dont_write_bytecode, sys.flags.optimize, sys.warnoptions, sys._xoptions, sys.argv[1:])
$ pycparse run -uB -OO -W error -X a=1,2 flags.py -O
True True 2 ['error'] {'a': '1,2'} ['-O']
$ pycparse run flags.py
False False 0 [] {} []
$ pycparse run -O -c 'print(__debug__)'
False
$ pycparse run --no-jit -u greet27.pyc
Hello, world
Hello, world
`)
}
