package verify_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

func parse(t testing.TB, data []byte) *code.Code {
	t.Helper()
	file, err := parser.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return file.Code
}

func TestCompiledCodeIsSound(t *testing.T) {
	for _, f := range fixtures.All() {
		if problems := verify.All(parse(t, f.Data)); problems != nil {
			t.Errorf("%v: %v", f, problems)
		}
	}
}

// first returns the first instruction with a name.
func first(c *code.Code, name string) code.Instruction {
	rows := slices.Collect(c.Instructions())
	return rows[slices.IndexFunc(rows, func(in code.Instruction) bool { return in.Op.Name == name })]
}

func setArg(name string, arg byte) func(*code.Code) {
	return func(c *code.Code) { c.Bytecode[first(c, name).Offset+1] = arg }
}

func replace(name, with string) func(*code.Code) {
	return func(c *code.Code) { c.Bytecode[first(c, name).Offset] = c.Release.OpNamed(with).Number }
}

func editRanges(change func([]code.ExceptionRange)) func(*code.Code) {
	return func(c *code.Code) {
		ranges, _ := c.ExceptionRanges()
		change(ranges)
		c.SetExceptionRanges(ranges)
	}
}

func TestDamageIsFound(t *testing.T) {
	for _, c := range []struct {
		release, function, want string
		damage                  func(*code.Code)
	}{
		{"2.7", "divide", "is not an instruction", func(c *code.Code) { c.Bytecode[0] = 255 }},
		{"3.13", "divide", "ends inside", func(c *code.Code) { c.Bytecode = c.Bytecode[:first(c, "CALL").Offset+2] }},
		{"3.8", "divide", "constant 99", setArg("LOAD_CONST", 99)},
		{"3.13", "divide", "name 49", setArg("LOAD_GLOBAL", 99)},
		{"2.7", "divide", "local variable 99", setArg("LOAD_FAST", 99)},
		{"3.8", "add", "cell 1", setArg("LOAD_DEREF", 1)},
		{"3.11", "add", "not a cell", setArg("LOAD_DEREF", 0)},
		{"3.11", "divide", "variant 99", setArg("BINARY_OP", 99)},
		{"3.12", "divide", "cannot take the argument 0", setArg("COPY", 0)},
		{"3.10", "evens", "outside the bytecode", setArg("POP_JUMP_IF_FALSE", 200)},
		{"2.7", "evens", "no instruction starts", setArg("POP_JUMP_IF_FALSE", 1)},
		{"3.9", "divide", "needs 10 values", setArg("CALL_FUNCTION", 9)},
		{"3.9", "divide", "but its size is 1", func(c *code.Code) { c.StackSize = 1 }},
		{"3.9", "add", "runs off the end", replace("RETURN_VALUE", "NOP")},
		{"3.9", "divide", "do not fit", func(c *code.Code) { c.ArgCount = 50 }},
		{"3.11", "divide", "kinds", func(c *code.Code) { c.LocalsPlusKinds = c.LocalsPlusKinds[1:] }},
		{"3.8", "divide", "line table is malformed", func(c *code.Code) { c.LineTable = c.LineTable[1:] }},
		{"3.13", "divide", "line table covers", func(c *code.Code) { c.LineTable = append(c.LineTable, 0xf8) }},
		{"3.13", "divide", "exception table is malformed", func(c *code.Code) { c.ExceptionTable = c.ExceptionTable[1:] }},
		{"3.13", "divide", "out of order", editRanges(slices.Reverse)},
		{"3.13", "divide", "handler expects 9", editRanges(func(r []code.ExceptionRange) { r[0].Depth = 9 })},
		{"3.13", "evens", "flag of a generator", func(c *code.Code) { c.Flags &^= code.FlagGenerator }},
		{"3.13", "evens", `reads "i"`, replace("STORE_FAST", "POP_TOP")},
		{"3.11", "adder", `reads "n"`, replace("MAKE_CELL", "NOP")},
		{"3.12", "add", `reads "n"`, replace("COPY_FREE_VARS", "NOP")},
		{"3.12", "add", "cannot take the argument 0", setArg("COPY_FREE_VARS", 0)},
		{"3.12", "add", "cannot take the argument 2", setArg("COPY_FREE_VARS", 2)},
		{"3.12", "add", "cannot take the argument 9", setArg("COPY_FREE_VARS", 9)},
		{"3.12", "add", "do not come last", func(c *code.Code) { slices.Reverse(c.LocalsPlusKinds) }},
		{"3.11", "<module>", "followed by a CALL", setArg("PRECALL", 1)},
		{"3.13", "<module>", "END_FOR", replace("END_FOR", "POP_TOP")},
		{"3.14", "evens", "borrowed", replace("LOAD_SMALL_INT", "LOAD_FAST_BORROW")},
	} {
		module := parse(t, fixtures.Read(c.release, "control"))
		function := module.Find(c.function)
		c.damage(function)
		if !slices.ContainsFunc(verify.All(module), func(p verify.Problem) bool { return p.Code == function && strings.Contains(p.Error(), c.want) }) {
			t.Errorf("%s %s: got %v, want %q", c.release, c.function, verify.All(module), c.want)
		}
	}
}

// FuzzCode checks that nothing panics, and that code that verifies still does after
// going through the flow graph.
func FuzzCode(f *testing.F) {
	releases := slices.Collect(versions.All())
	for _, fixture := range fixtures.All() {
		for c := range parse(f, fixture.Data).Walk() {
			f.Add(uint16(slices.Index(releases, c.Release)), c.Bytecode, c.LineTable, c.ExceptionTable, c.Flags.Resumable())
		}
	}
	names := slices.Repeat([]string{"name"}, 24)
	f.Fuzz(func(t *testing.T, release uint16, bytecode, lines, exceptions []byte, generator bool) {
		c := &code.Code{
			Release: releases[int(release)%len(releases)], Bytecode: bytecode, LineTable: lines, FirstLine: 1000,
			Consts: slices.Repeat([]code.Value{code.Tuple{}}, 24), Names: names, StackSize: 40, ArgCount: 8,
		}
		if c.Release.Has(versions.LocalsPlus) {
			c.LocalsPlusNames, c.LocalsPlusKinds = names[:8], slices.Repeat([]byte{code.KindLocal}, 8)
		} else {
			c.VarNames, c.NLocals, c.CellVars = names[:8], 8, names[:2]
		}
		if c.Release.Has(versions.ExceptionTable) {
			c.ExceptionTable = exceptions
		}
		if generator {
			c.Flags = code.FlagGenerator
		}
		sound := verify.Check(c) == nil
		g, err := flow.Decode(c)
		if err == nil {
			c, err = g.EncodeUnchecked()
		}
		if sound && err == nil {
			err = verify.Check(c)
		}
		if sound && err != nil {
			t.Fatal(err)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	for _, release := range []string{"2.7", "3.8", "3.13"} {
		module := parse(b, fixtures.Read(release, "control"))
		b.Run(release, func(b *testing.B) {
			for b.Loop() {
				if err := verify.Check(module); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
