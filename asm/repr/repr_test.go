package repr

import (
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/pythontest"
	"github.com/pycparse/pycparse/versions"
)

func power(exponent uint) code.Long { return code.Long{Int: new(big.Int).Lsh(big.NewInt(1), exponent)} }

func TestSpelling(t *testing.T) {
	cycle := &code.List{}
	cycle.Items = []code.Value{code.Int(1), cycle}
	for _, test := range []struct {
		value            code.Value
		python3, python2 string
	}{
		{code.Tuple{code.None, code.Bool(true), code.Tuple{}, code.Tuple{code.Ellipsis}}, "(None, True, (), (Ellipsis,))", ""},
		{power(64), "18446744073709551616", "18446744073709551616L"},
		{code.Tuple{code.Float(1e16), code.Float(1e15), code.Float(1e-5), code.Float(math.Copysign(0, -1))}, "(1e+16, 1000000000000000.0, 1e-05, -0.0)", ""},
		{code.Tuple{code.Complex(2i), code.Complex(complex(1.5, math.Inf(-1)))}, "(2j, (1.5-infj))", ""},
		{code.Str("it's é\x1b\u202e"), `"it's é\x1b\u202e"`, `u"it's \xe9\x1b\u202e"`},
		{code.NewStr(0xd800, '\\', '"', '\''), `'\ud800\\"\''`, `u'\ud800\\"\''`},
		{code.Bytes("é\n"), `b'\xc3\xa9\n'`, `'\xc3\xa9\n'`},
		{code.FrozenSet{code.Int(1)}, "frozenset({1})", "frozenset([1])"},
		{&code.Dict{Entries: []code.Entry{{Key: code.Int(1), Value: cycle}}}, "{1: [1, [...]]}", ""},
		{&code.Slice{Start: code.None, Stop: code.Int(2), Step: code.None}, "slice(None, 2, None)", ""},
		{&code.Code{Name: "f\n", FirstLine: 3}, `<code object f\n, line 3>`, ""},
	} {
		if got := String(test.value, versions.Must("3.13"), NoLimit); got != test.python3 {
			t.Errorf("3.13: got %s, want %s", got, test.python3)
		}
		if got := String(test.value, versions.Must("2.7"), NoLimit); test.python2 != "" && got != test.python2 {
			t.Errorf("2.7: got %s, want %s", got, test.python2)
		}
	}
}

func TestLimitBoundsEveryValue(t *testing.T) {
	var doubled, deep code.Value = code.Int(1), code.Int(1)
	for range 200 {
		doubled = code.Tuple{doubled, doubled}
	}
	for range 1_000_000 {
		deep = code.Tuple{deep}
	}
	long := strings.Repeat("é", 1<<20)
	for _, v := range []code.Value{doubled, deep, power(1 << 26), code.Str(long), code.Bytes(long), &code.Code{Name: long}} {
		for _, limit := range []int{0, 1, 101, 10_000} {
			if got := String(v, nil, limit); len(got) > 4*limit+40 || !strings.Contains(got, Cut) {
				t.Errorf("%s within %d bytes: %d bytes, %.40s", v.Type(), limit, len(got), got)
			}
		}
	}
	if got, want := String(power(20_000), nil, NoLimit), "0x1"+strings.Repeat("0", 5000); got != want {
		t.Errorf("a huge integer is %.40s", got)
	}
}

func randomValue(r *rand.Rand) code.Value {
	float := func() float64 {
		special := []float64{0, math.Copysign(0, -1), math.Inf(1), math.NaN(), 1e16, 1e-4, -3}
		return []float64{math.Float64frombits(r.Uint64()), special[r.IntN(len(special))], r.NormFloat64() * math.Pow10(r.IntN(30)-10)}[r.IntN(3)]
	}
	// These blocks have not changed since before Python 3.8, whereas Go's Unicode tables may be newer.
	runes := make([]rune, r.IntN(6))
	for i := range runes {
		block := [][2]rune{{0, 0x80}, {0x20, 0x30}, {0x80, 0x250}, {0x2000, 0x2070}, {0xd800, 0xd810}, {0x1f600, 0x1f640}}[r.IntN(6)]
		runes[i] = block[0] + r.Int32N(block[1]-block[0])
	}
	return []code.Value{
		code.Float(float()), code.Complex(complex(float(), float())), code.NewStr(runes...), code.Bytes(code.NewStr(runes...)),
		code.Int(r.Int32()), power(64 + r.UintN(3000)),
	}[r.IntN(6)]
}

func TestAgreesWithPython(t *testing.T) {
	pythontest.Each(t, []string{"2.7", "3.8", "3.13"}, func(t *testing.T, python pythontest.Python) {
		r, release := rand.New(rand.NewPCG(1, 2)), versions.Must(python.Version)
		values := make(code.Tuple, 5000)
		for i := range values {
			values[i] = randomValue(r)
		}
		data, err := parser.Marshal(values, release)
		path := filepath.Join(t.TempDir(), "values")
		if err != nil || os.WriteFile(path, data, 0o666) != nil {
			t.Fatal(err)
		}
		const script = `
import marshal, sys
for value in marshal.load(open(sys.argv[1], "rb")):
    getattr(sys.stdout, "buffer", sys.stdout).write((repr(value) + "\n").encode("utf-8"))`
		want := strings.Split(string(pythontest.Output(t, python, "-c", script, path)), "\n")
		for i, v := range values {
			if got := String(v, release, NoLimit); got != want[i] {
				t.Fatalf("got %s, want %s", got, want[i])
			}
		}
	})
}
