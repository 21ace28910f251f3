package asm_test

import (
	"fmt"
	"log"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

func show(c *code.Code) {
	text, err := asm.Print(&parser.File{Code: c}, asm.Bare)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(text))
}

func ExampleNewFunction() {
	larger, err := asm.NewFunction(versions.Must("2.7"), "larger", []string{"a", "b"},
		asm.Op("LOAD_FAST", "a"),
		asm.Op("LOAD_FAST", "b"),
		asm.Op("COMPARE_OP", "<"),
		asm.Op("POP_JUMP_IF_TRUE", asm.Label("second")),
		asm.Op("LOAD_FAST", "a"),
		asm.Op("RETURN_VALUE"),
		asm.Label("second"),
		asm.Op("LOAD_FAST", "b"),
		asm.Op("RETURN_VALUE"),
	).Build()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(larger.VarNames, larger.StackSize, len(larger.Bytecode))
	// Output: [a b] 2 20
}

func ExampleEdit() {
	file, err := asm.Assemble([]byte(`
.python 3.13
.code identity(x)
    RESUME 0
    LOAD_FAST x
    RETURN_VALUE
`))
	if err != nil {
		log.Fatal(err)
	}
	err = asm.Edit(file.Code, func(f *asm.Function) {
		f.Replace(func(in *asm.Instruction) []asm.Item {
			if in.Op != "RETURN_VALUE" {
				return nil
			}
			return []asm.Item{asm.Op("LOAD_CONST", 2), asm.Op("BINARY_OP", "*"), in}
		})
	})
	if err != nil {
		log.Fatal(err)
	}
	show(file.Code)
	// Output:
	// .format 1
	// .python 3.13
	//
	// .code identity(x)
	//     RESUME                  0
	//     LOAD_FAST               x
	//     LOAD_CONST              2
	//     BINARY_OP               *
	//     RETURN_VALUE
}
