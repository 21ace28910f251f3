// Adder builds a module with a function add(a, b) that returns a + b. It asks the
// release what it has, and so works for any Python from 2.7 on.
//
//	go run ./asm/examples/adder 3.13 adder.pyc
package main

import (
	"log"
	"os"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// start returns what a code object begins with.
func start(release *versions.Release) []asm.Item {
	if release.Find(versions.Resume) != nil {
		return []asm.Item{asm.Op("RESUME", 0)}
	}
	return nil
}

func buildAdd(release *versions.Release) (*code.Code, error) {
	plus := asm.Op("BINARY_ADD")
	if release.OpNamed("BINARY_OP") != nil {
		plus = asm.Op("BINARY_OP", "+")
	}
	add := asm.NewFunction(release, "add", []string{"a", "b"}, start(release)...)
	add.Body = append(add.Body, asm.Op("LOAD_FAST", "a"), asm.Op("LOAD_FAST", "b"), plus, asm.Op("RETURN_VALUE"))
	return add.Build()
}

func buildModule(release *versions.Release, add *code.Code) (*code.Code, error) {
	module := asm.NewModule(release, start(release)...)
	module.Body = append(module.Body, asm.Op("LOAD_CONST", add))
	op := release.Find(versions.MakeFunction)
	if pops, _ := op.Stack(0); pops == 2 { // it also takes the qualified name
		module.Body = append(module.Body, asm.Op("LOAD_CONST", add.Name))
	}
	module.Body = append(module.Body,
		asm.Op("MAKE_FUNCTION", asm.Raw(0)),
		asm.Op("STORE_NAME", add.Name),
		asm.Op("LOAD_CONST", code.None),
		asm.Op("RETURN_VALUE"))
	return module.Build()
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: adder RELEASE OUT.pyc")
	}
	release, err := versions.ByName(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	add, err := buildAdd(release)
	if err != nil {
		log.Fatal(err)
	}
	var file parser.File
	if file.Code, err = buildModule(release, add); err != nil {
		log.Fatal(err)
	}
	if err := file.WriteFile(os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
