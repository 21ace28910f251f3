// Hello builds a program that prints a greeting, with no Python involved.
//
//	go run ./asm/examples/hello 3.13 hello.pyc
package main

import (
	"log"
	"os"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

var bodies = map[string][]asm.Item{
	"2.7": {
		asm.Op("LOAD_CONST", "Hello, world!"),
		asm.Op("PRINT_ITEM"),
		asm.Op("PRINT_NEWLINE"),
		asm.Op("LOAD_CONST", code.None),
		asm.Op("RETURN_VALUE"),
	},
	"3.13": {
		asm.Op("RESUME", 0),
		asm.Op("LOAD_NAME", "print"),
		asm.Op("PUSH_NULL"),
		asm.Op("LOAD_CONST", "Hello, world!"),
		asm.Op("CALL", 1),
		asm.Op("POP_TOP"),
		asm.Op("RETURN_CONST", code.None),
	},
}

func main() {
	if len(os.Args) != 3 || bodies[os.Args[1]] == nil {
		log.Fatal("usage: hello 2.7|3.13 OUT.pyc")
	}
	module, err := asm.NewModule(versions.Must(os.Args[1]), bodies[os.Args[1]]...).Build()
	if err != nil {
		log.Fatal(err)
	}
	file := parser.File{Code: module}
	if err := file.WriteFile(os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
