// Operator turns each division in a compiled file into an addition.
//
//	go run ./asm/examples/operator IN.pyc OUT.pyc
package main

import (
	"log"
	"os"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/parser"
)

func divisionsToAdditions(f *asm.Function) {
	for _, in := range f.Instructions() {
		switch {
		case in.Op == "BINARY_DIVIDE" || in.Op == "BINARY_TRUE_DIVIDE":
			in.Op = "BINARY_ADD"
		case in.Op == "BINARY_OP" && in.Args[0] == "/": // from Python 3.11
			in.Args[0] = "+"
		}
	}
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: operator IN.pyc OUT.pyc")
	}
	file, err := parser.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for c := range file.Code.Walk() {
		if err := asm.Edit(c, divisionsToAdditions); err != nil {
			log.Fatal(err)
		}
	}
	if err := file.WriteFile(os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
