// Constant changes each 6 in a compiled file to 10, so that 6/2 becomes 10/2.
//
//	go run ./asm/examples/constant IN.pyc OUT.pyc
package main

import (
	"log"
	"os"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: constant IN.pyc OUT.pyc")
	}
	file, err := parser.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for c := range file.Code.Walk() {
		for i, v := range c.Consts {
			if code.Equal(v, code.Int(6)) {
				c.Consts[i] = code.Int(10)
			}
		}
	}
	if err := file.WriteFile(os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
