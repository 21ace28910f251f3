package code_test

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
)

// distinctValues returns immutable values of which no two are the same constant.
func distinctValues() []code.Value {
	one, negativeZero := code.Int(1), math.Copysign(0, -1)
	return []code.Value{
		code.None, code.Ellipsis, code.StopIteration, code.Bool(false), code.Bool(true),
		code.Int(0), one, code.Long{Int: big.NewInt(1)}, code.Long{Int: big.NewInt(-1)},
		code.Float(0), code.Float(negativeZero), code.Float(1), code.Float(math.NaN()),
		code.Complex(0), code.Complex(1), code.Complex(complex(0, negativeZero)),
		code.Str(""), code.Bytes(""), code.Str("1"), code.Bytes("1"),
		code.Tuple{}, code.FrozenSet{}, code.Tuple{one}, code.FrozenSet{one}, code.Tuple{code.Float(1)},
		code.Tuple{code.Tuple{one}}, code.Tuple{one, code.None}, code.Tuple{code.None, one},
		&code.Slice{Start: one, Stop: code.None, Step: code.None}, &code.Slice{Start: code.None, Stop: one, Step: code.None},
		&code.FrozenDict{}, &code.FrozenDict{Entries: []code.Entry{{Key: one, Value: one}}},
		&code.Code{}, &code.Code{Name: "f"}, &code.Code{QualName: "f"}, &code.Code{Consts: []code.Value{one}},
		&code.Code{Names: []string{"x"}}, &code.Code{VarNames: []string{"x"}}, &code.Code{LineTable: []byte{1}},
		&code.Code{StackSize: 1}, &code.Code{Extra: []code.Field{{Name: "x", Value: one}}},
	}
}

func TestEqualAndKeyAreStrict(t *testing.T) {
	for i, a := range distinctValues() {
		for j, b := range distinctValues() {
			if equal, sameKey := code.Equal(a, b), new(code.Keyer).Key(a) == new(code.Keyer).Key(b); equal != (i == j) || sameKey != (i == j) {
				t.Errorf("%#v and %#v: Equal is %v, same key is %v", a, b, equal, sameKey)
			}
		}
	}
}

func TestSetsAreEqualInAnyOrder(t *testing.T) {
	forward, backward := distinctValues(), distinctValues()
	slices.Reverse(backward)
	if a, b := code.FrozenSet(forward), code.FrozenSet(backward); !code.Equal(a, b) || new(code.Keyer).Key(a) != new(code.Keyer).Key(b) {
		t.Error("the order of a frozenset matters")
	}
}

func TestMutableValuesAreEqualButKeepTheirKeys(t *testing.T) {
	cycle := func() code.Value {
		list := &code.List{}
		list.Items = []code.Value{code.Tuple{list}, code.FrozenSet{code.Int(1), code.Tuple{&code.List{}}}}
		return code.Tuple{list}
	}
	if a, b := cycle(), cycle(); !code.Equal(a, b) || new(code.Keyer).Key(a) == new(code.Keyer).Key(b) {
		t.Error("two like cycles should be equal, with different keys")
	}
}

func TestSharedTuplesTakeLinearTime(t *testing.T) {
	tower := func(base code.Value) code.Value {
		for range 200 {
			base = code.Tuple{base, base}
		}
		return base
	}
	a, b := tower(code.Int(1)), tower(code.Int(1))
	if !code.Equal(a, b) || new(code.Keyer).Key(a) != new(code.Keyer).Key(b) || code.Equal(a, tower(code.Int(2))) {
		t.Error("towers of tuples compare wrongly")
	}
}

func TestStrKeepsSurrogates(t *testing.T) {
	runes := []rune{'a', 0xd83d, 0xde00, 0x1f600, 0xfffd}
	if s := code.NewStr(runes...); !s.Valid() || !slices.Equal(s.Runes(), runes) {
		t.Errorf("got %U", s.Runes())
	}
	if code.Str("\xed\xa0").Valid() || code.Str("\xc0\x80").Valid() {
		t.Error("malformed UTF-8 passes as valid")
	}
}

func TestKeysOfLongValues(t *testing.T) {
	var keyer code.Keyer
	values := func() (all []code.Value) {
		for _, size := range []int{1, 16, 17, 126, 127, 1024, 1025, 10000} {
			text := strings.Repeat("x", size)
			row := slices.Repeat(code.Tuple{code.None}, size)
			all = append(all, code.Tuple{code.Str(text)}, code.Tuple{code.Bytes(text)}, code.Tuple{code.Str(text + "yz")}, code.FrozenSet{code.Str(text)},
				code.Tuple{code.Long{Int: new(big.Int).SetBytes([]byte(text))}}, row, slices.Concat(code.Tuple{code.Ellipsis}, row), code.Tuple{row})
		}
		return all
	}
	for i, a := range values() {
		for j, b := range values() {
			if same := keyer.Key(a) == keyer.Key(b); same != (i == j) {
				t.Errorf("values %d and %d have the same key: %v", i, j, same)
			}
		}
	}
}
