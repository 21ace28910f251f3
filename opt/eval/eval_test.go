package eval_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/opt/eval"
	"github.com/pycparse/pycparse/tools/pythontest"
	v "github.com/pycparse/pycparse/versions"
)

func long(n int64) code.Value { return code.Long{Int: big.NewInt(n)} }

func power(n uint) code.Value { return code.NewInt(new(big.Int).Lsh(big.NewInt(1), n)) }

func TestBinary(t *testing.T) {
	type I = code.Int
	type F = code.Float
	nan, negativeZero := F(math.NaN()), F(math.Copysign(0, -1))
	for _, c := range []struct {
		release string
		x       code.Value
		op      v.Operator
		y, want code.Value // no want: declined
	}{
		{"3.13", I(5), v.Add | v.InPlace, I(3), I(8)},
		{"3.13", I(-7), v.FloorDivide, I(2), I(-4)},
		{"3.13", I(7), v.Remainder, I(-2), I(-1)},
		{"3.13", I(0), v.TrueDivide, I(-5), negativeZero},
		{"3.13", I(1 << 62), v.Multiply, I(4), power(64)},
		{"3.13", power(64), v.RightShift, I(63), I(2)},
		{"3.13", I(1<<53 + 1), v.Equal, F(1 << 53), code.Bool(false)},
		{"3.13", code.Bool(true), v.And, code.Bool(true), code.Bool(true)},
		{"3.13", code.Bool(true), v.Multiply, F(1), F(1)},
		{"3.13", F(1.5), v.Power, I(2), F(2.25)},
		{"3.13", nan, v.NotEqual, nan, code.Bool(true)},
		{"3.13", code.Str("héllo"), v.Subscript, I(1), code.Str("é")},
		{"3.13", code.Bytes("a"), v.Subscript, I(0), I('a')},
		{"3.13", I(0), v.IsNot, code.None, code.Bool(true)},
		{"2.7", I(7), v.ClassicDivide, I(2), I(3)},
		{"2.7", long(1), v.Add, I(1), long(2)},
		{"2.7", code.Bytes("a"), v.Subscript, I(0), code.Bytes("a")},

		{"3.13", I(1), v.FloorDivide, I(0), nil},
		{"3.13", I(2), v.Power, I(1000), nil},
		{"3.13", I(1), v.LeftShift, I(-1), nil},
		{"3.13", code.Str("ab"), v.Multiply, I(1 << 20), nil},
		{"3.13", F(math.Inf(1)), v.Subtract, F(math.Inf(1)), nil},
		{"3.13", F(2), v.Power, F(0.5), nil},
		{"3.13", nan, v.In, code.Tuple{nan}, nil},
		{"3.13", I(1000), v.Is, I(1000), nil},
		{"3.13", code.Bytes("a"), v.Equal, code.Str("a"), nil},
		{"3.13", code.Tuple{&code.List{}}, v.Multiply, I(2), nil},
		{"2.7", code.Str("😀"), v.Subscript, I(0), nil},
	} {
		got, ok := eval.Binary(v.Must(c.release), c.op, c.x, c.y)
		if ok != (c.want != nil) || !code.Equal(got, c.want) {
			t.Errorf("%s: %#v %v %#v = %#v, %v; want %#v", c.release, c.x, c.op, c.y, got, ok, c.want)
		}
	}
}

func TestCyclicOperandIsDeclined(t *testing.T) {
	cycle := code.Tuple{nil, nil}
	cycle[0], cycle[1] = cycle, cycle
	if got, ok := eval.Binary(v.Must("3.13"), v.Equal, cycle, cycle); ok {
		t.Errorf("got %v", got)
	}
}

func operands(r *v.Release) []code.Value {
	values := []code.Value{
		code.None, code.Ellipsis, code.Bool(true), code.Bool(false), power(63), power(64), power(1024), power(1100),
		code.Complex(1i), code.Complex(complex(2, math.Copysign(0, -1))), code.Complex(complex(math.Inf(1), 1)),
		code.Str(""), code.Str("a"), code.Str("abé€"), code.Str("\uffff😀"), code.NewStr(0xd83d), code.Bytes(""), code.Bytes("a"), code.Bytes("ab\xff"),
		code.Tuple{}, code.Tuple{code.Int(1)}, code.Tuple{code.Float(1), code.Str("a"), code.None}, code.Tuple{code.Int(1), code.Str("b")},
		code.Tuple{code.Tuple{}, code.Float(math.NaN())}, code.FrozenSet{code.Int(1), code.Str("a")},
	}
	for _, n := range []int64{0, 1, -1, 2, -2, 3, -7, 63, 64, 1 << 31, 1<<53 + 1, math.MaxInt64, math.MinInt64} {
		values = append(values, code.Int(n))
	}
	for _, f := range []float64{0, math.Copysign(0, -1), 1, -1, 0.1, 2, -2.5, 1 << 53, 1 << 63, 1e308, 5e-324, math.Inf(1), math.Inf(-1), math.NaN()} {
		values = append(values, code.Float(f))
	}
	if r.Has(v.LongType) {
		values = append(values, long(0), long(2), long(-1))
	}
	random := rand.New(rand.NewPCG(1, uint64(r.Magic)))
	bound := func() code.Value {
		if random.IntN(3) == 0 {
			return code.None
		}
		return code.Int(random.IntN(11) - 5)
	}
	for range 6 {
		values = append(values, code.Int(random.Int64()>>random.IntN(60)), code.Float(random.NormFloat64()*1e3),
			&code.Slice{Start: bound(), Stop: bound(), Step: bound()}, &code.Slice{Start: bound(), Stop: bound(), Step: code.None})
	}
	return values
}

// source spells a value for testdata/oracle.py.
func source(r *v.Release, value code.Value) string {
	list := func(items ...code.Value) (text string) {
		for _, item := range items {
			text += source(r, item) + ","
		}
		return text
	}
	numbers := func(slice any) string { return strings.ReplaceAll(fmt.Sprint(slice), " ", ",") }
	switch x := value.(type) {
	case code.Bool:
		return fmt.Sprintf("%q=='true'", fmt.Sprint(x))
	case code.Int:
		return fmt.Sprintf("int(%d)", x)
	case code.Long:
		if r.Has(v.LongType) {
			return x.String() + "L"
		}
	case code.Float:
		return fmt.Sprintf("double(%d)", math.Float64bits(float64(x)))
	case code.Complex:
		return "complex(" + list(code.Float(real(x)), code.Float(imag(x))) + ")"
	case code.Str:
		return "text(*" + numbers(x.Runes()) + ")"
	case code.Bytes:
		return "octets(*" + numbers([]byte(x)) + ")"
	case code.Tuple:
		return "(" + list(x...) + ")"
	case code.FrozenSet:
		return "frozenset([" + list(x...) + "])"
	case *code.Slice:
		return "slice(" + list(x.Start, x.Stop, x.Step) + ")"
	}
	return fmt.Sprint(value)
}

// TestAgainstInterpreters applies every operator to every pair of operands, and
// has the interpreter confirm each result, with warnings as errors.
func TestAgainstInterpreters(t *testing.T) {
	pythontest.Each(t, pythontest.Versions(), func(t *testing.T, python pythontest.Python) {
		r := v.Must(python.Version)
		values := operands(r)
		var script strings.Builder
		for _, value := range values {
			fmt.Fprintf(&script, "value\t%s\t\n", source(r, value))
		}
		cases := 0
		add := func(result code.Value, ok bool, indices ...any) {
			if ok {
				fmt.Fprintf(&script, "case\t%s\t%s\n", fmt.Sprint(indices...), source(r, result))
				cases++
			}
		}
		for op := v.Positive; op <= v.Invert; op++ {
			fmt.Fprintf(&script, "operator\t%v x\t\n", op)
			for i, x := range values {
				result, ok := eval.Unary(r, op, x)
				add(result, ok, i)
			}
		}
		for op := v.Add; op <= v.IsNot; op++ {
			expression := fmt.Sprintf("x %v y", op)
			switch {
			case op == v.Subscript:
				expression = "x[y]"
			case op == v.TrueDivide:
				expression = "operators.truediv(x, y)"
			case op == v.MatrixMultiply || op == v.ClassicDivide && !r.Has(v.LongType):
				continue
			}
			fmt.Fprintf(&script, "operator\t%s\t\n", expression)
			for i, x := range values {
				for j, y := range values {
					result, ok := eval.Binary(r, op, x, y)
					add(result, ok, i, j)
				}
			}
		}
		path := filepath.Join(t.TempDir(), "cases")
		if err := os.WriteFile(path, []byte(script.String()), 0o600); err != nil {
			t.Fatal(err)
		}
		got := strings.TrimSpace(string(pythontest.Output(t, python, "-bb", "testdata/oracle.py", path)))
		if cases < 20000 || got != fmt.Sprintf("checked %d", cases) {
			t.Errorf("of %d cases:\n%.3000s", cases, got)
		}
	})
}
