package parser_test

import (
	"fmt"
	"log"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

func ExampleReadFile() {
	file, err := parser.ReadFile("../internal/fixtures/testdata/3.13/hello.pyc")
	if err != nil {
		log.Fatal(err)
	}
	for c := range file.Code.Walk() {
		fmt.Println(file.Release, c.Name, c.Locals())
	}
	// Output:
	// Python 3.13 <module> []
	// Python 3.13 greet [name]
}

func ExampleMarshal() {
	list := &code.List{Items: []code.Value{code.Bool(true)}}
	list.Items = append(list.Items, list)
	data, err := parser.Marshal(list, versions.Must("3.13"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+q\n", data)
	// Output: "\xdb\x02\x00\x00\x00Tr\x00\x00\x00\x00"
}
