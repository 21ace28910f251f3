package main

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/parser"
)

// roundTrip runs the checks that need no interpreter: a file is written back as it
// was, and each code object verifies and comes back the same from its flow graph.
func roundTrip(file *parser.File, data []byte) error {
	written, err := file.Bytes()
	if err != nil {
		return err
	}
	if !bytes.Equal(written, data) {
		return errors.New("it is not written back as it was")
	}
	if err := verify.Check(file.Code); err != nil {
		return err
	}
	var decoder flow.Decoder
	for c := range file.Code.Walk() {
		if err := reencode(&decoder, c); err != nil {
			return fmt.Errorf("%s (line %d): %w", c.Name, c.FirstLine, err)
		}
	}
	return nil
}

func reencode(decoder *flow.Decoder, c *code.Code) error {
	g, err := decoder.Decode(c)
	if err != nil {
		return err
	}
	again, err := g.Encode()
	switch {
	case err != nil:
		return err
	case !bytes.Equal(again.Bytecode, c.Bytecode):
		return errors.New("the bytecode changes through the flow graph")
	case !bytes.Equal(again.LineTable, c.LineTable):
		return errors.New("the line table changes through the flow graph")
	case !bytes.Equal(again.ExceptionTable, c.ExceptionTable):
		return errors.New("the exception table changes through the flow graph")
	case !code.Equal(again, c):
		return errors.New("a field changes through the flow graph")
	}
	return nil
}
