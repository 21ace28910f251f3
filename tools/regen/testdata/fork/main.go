// Fork reads marshal data of 3.13 on standard input, and says what it holds.
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

func main() {
	data, _ := io.ReadAll(os.Stdin)
	release := versions.Must("3.13")
	value, err := parser.Unmarshal(data, release)
	if err != nil {
		log.Fatal(err)
	}
	written, err := parser.Marshal(value, release)
	c := value.(*code.Code)
	fmt.Println(c.ArgCount, c.StackSize, c.Name, c.Filename, c.Consts, c.Extra, bytes.Equal(written, data), err)
}
