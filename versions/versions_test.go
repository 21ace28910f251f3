package versions

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestEveryReleaseIsFoundAndDescribed(t *testing.T) {
	count := 0
	for r := range All() {
		count++
		if byName, err := ByName(r.Name); byName != r {
			t.Errorf("ByName(%q) = %v, %v", r.Name, byName, err)
		}
		if byMagic := ByMagic(r.Magic); byMagic != r && r.Name != "1.1" {
			t.Errorf("ByMagic(%v) = %v, want %v", r.Magic, byMagic, r)
		}
		for op := range r.Opcodes() {
			if op.Meaning == Unknown {
				t.Errorf("%v: %v has no meaning", r, op)
			}
			if r.OpNamed(op.Name) != op || r.Op(op.Number) != op {
				t.Errorf("%v: %v shares its name or number", r, op)
			}
		}
		for _, m := range []Meaning{LoadConst, Return, Jump, Pop} {
			if r.Find(m) == nil {
				t.Errorf("%v lacks meaning %d", r, m)
			}
		}
		if r.Find(Jump).Reversed == nil {
			t.Errorf("%v cannot jump backward", r)
		}
	}
	if count < 250 {
		t.Errorf("only %d releases", count)
	}
}

// The meanings are written by hand, and the thresholds come from the sources.
func TestArgumentsAgreeWithSources(t *testing.T) {
	for _, facts := range Stock() {
		r := facts.Release()
		for _, fact := range facts.Opcodes {
			op := describe(fact.Name, r.era)
			// 3.13's threshold is its last opcode without an argument, not the first with one.
			want := int(fact.Number) >= facts.HaveArgument && fact.Name != "WITH_EXCEPT_START"
			if op.Meaning != Invalid && (op.Arg != ArgNone) != want && (!r.era.isPyPy() || fact.Name != "COPY") {
				t.Errorf("%v: %s has argument kind %d", r, fact.Name, op.Arg)
			}
		}
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]string{
		"3.8": "3.8", "Python 3.10": "3.10", "3.12.4": "3.12", "PyPy3.9": "pypy3.9", "cpython2.7": "2.7",
		"3.8a1": "3.8a1-3410", "3.13b1": "3.13", "3.5b3-3350": "3.5b3-3350", "pypy3.6-160": "pypy3.6-160", "2.7-62212": "2.7-62212",
	} {
		if r, err := ByName(name); err != nil || r.Name != want {
			t.Errorf("ByName(%q) = %v, %v; want %s", name, r, err, want)
		}
	}
	for _, name := range []string{"", "3", "3.99", "2.7-3413", "pypy3.4", "3.8.x"} {
		if r, err := ByName(name); err == nil {
			t.Errorf("ByName(%q) = %v", name, r)
		}
	}
}

func TestPreReleases(t *testing.T) {
	for _, c := range []struct {
		magic      uint16
		has, lacks string
		number     uint8
		header     Header
		marshal    string
		wordcode   bool
	}{
		{62171, "JUMP_IF_FALSE", "POP_JUMP_IF_FALSE", 111, HeaderTime, "2.7", false},
		{62191, "LOAD_ATTR", "BUILD_SET", 105, HeaderTime, "2.7", false},
		{3200, "POP_EXCEPT", "LOAD_CLASSDEREF", 89, HeaderTime, "3.3", false},
		{3361, "MAKE_CLOSURE", "BUILD_STRING", 134, HeaderTimeSize, "3.6", false},
		{3372, "CALL_FUNCTION_VAR_KW", "CALL_FUNCTION_EX", 142, HeaderTimeSize, "3.6", true},
		{3391, "STORE_ANNOTATION", "BEGIN_FINALLY", 127, HeaderTimeSize, "3.7", true},
		{3401, "END_ASYNC_FOR", "SETUP_LOOP", 54, HeaderFlags, "3.7", true},
		{3618, "RESUME", "LOAD_FAST_BORROW", 149, HeaderFlags, "3.14", true},
	} {
		r := ByMagic(MagicOf(c.magic))
		if op := r.OpNamed(c.has); op == nil || op.Number != c.number || r.OpNamed(c.lacks) != nil {
			t.Errorf("%v: want %s as %d, and no %s", r, c.has, c.number, c.lacks)
		}
		if !r.Superseded || r.Header != c.header || r.Marshal != c.marshal || r.Has(Wordcode) != c.wordcode {
			t.Errorf("%v: header %d, marshal %s, wordcode %v", r, r.Header, r.Marshal, r.Has(Wordcode))
		}
	}
	if ByMagic(MagicOf(3470)).Caveat == "" || ByMagic(MagicOf(3350)).Caveat != "" {
		t.Error("only the releases that are uncertain should have a caveat")
	}
}

// The rule that numbers the pre-releases from 3.13 on must give the final ones too.
func TestRenumberingGivesTheFinalReleases(t *testing.T) {
	for _, facts := range Stock() {
		if e := facts.Release().era; e.since(alphabetical) {
			opcodes := slices.Clone(facts.Opcodes)
			if renumber(opcodes, e); !slices.Equal(opcodes, facts.Opcodes) {
				t.Errorf("%s: got %v", facts.Name(), opcodes)
			}
		}
	}
}

func TestChangesNameRealOpcodes(t *testing.T) {
	for _, c := range slices.Concat(numberChanges[:], cacheChanges[:]) {
		past := pastOf(MagicOf(uint16(c.magic)))
		if past == nil {
			t.Fatalf("%d is not in the history", c.magic)
		}
		before := pastMagic{c.magic - 1, past.major, past.minor, ""}
		for name := range before.pending([]change{c}) {
			if describe(name, era{major: past.major, minor: past.minor, magic: c.magic}).Meaning == Unknown {
				t.Errorf("%d: %s is no opcode", c.magic, name)
			}
		}
	}
}

func TestOperatorsReadAlike(t *testing.T) {
	for _, c := range []struct {
		release  string
		operator Operator
		name     string
		arg      uint32
	}{
		{"2.7", Add, "BINARY_ADD", 0}, {"3.13", Add, "BINARY_OP", 0}, {"3.8", Xor | InPlace, "INPLACE_XOR", 0},
		{"3.11", Xor | InPlace, "BINARY_OP", 25}, {"3.13", Subscript, "BINARY_SUBSCR", 0}, {"3.14", Subscript, "BINARY_OP", 26},
		{"3.8", IsNot, "COMPARE_OP", 9}, {"3.9", IsNot, "IS_OP", 1}, {"3.12", Equal, "COMPARE_OP", 40},
		{"3.13", NotEqual, "COMPARE_OP", 103}, {"3.12", Positive, "CALL_INTRINSIC_1", 5}, {"2.7", ClassicDivide, "BINARY_DIVIDE", 0},
	} {
		op, arg := Must(c.release).FindOperator(c.operator)
		if op == nil || op.Name != c.name || arg != c.arg || op.Operator(arg) != c.operator {
			t.Errorf("%s %v: got %v %d, want %s %d", c.release, c.operator, op, arg, c.name, c.arg)
		}
	}
	if op, _ := Must("3.0").FindOperator(ClassicDivide); op != nil {
		t.Errorf("3.0 has %v", op)
	}
}

func TestForeign(t *testing.T) {
	for data, want := range map[string]string{
		"\x2a\x53\r\n\x00\x00\x00\x00": "GraalPy", "1aea\x00\x00\x00\x00": "RustPython", "\xb5\x0b\r\n\x00\x00\x00\x00": "RustPython",
		"\xca\xfe\xba\xbe....org/python/core/PyFunctionTable": "Jython", "M\x06\x00\x1f\x02\x01\x08a": "MicroPython",
		"\xca\xfe\xba\xbe....java/lang/Object": "", "face = 1\n": "", "M = 10000\n": "", "\xf3\r\r\n\x00\x00\x00\x00": "", "M": "",
	} {
		if got := Foreign([]byte(data)); got != want {
			t.Errorf("Foreign(%q) = %q, want %q", data, got, want)
		}
	}
}

func TestDocsListEveryRelease(t *testing.T) {
	page, err := os.ReadFile("../docs/releases.md")
	if err != nil {
		t.Fatal(err)
	}
	for i := range finals {
		f := &finals[i]
		r := stockID{f, f.Magic}.release()
		row := fmt.Sprintf("| %s | %v | %d | %d | %d | %s |", r.Name, r.Magic, r.Header.Size(), r.Protocol(), len(f.Opcodes), f.Source)
		if !strings.Contains(string(page), row) {
			t.Errorf("docs/releases.md lacks the row %s", row)
		}
	}
}

func BenchmarkFirstUse(b *testing.B) {
	facts := finalOf(CPython, 3, 13)
	for b.Loop() {
		facts.Release()
	}
}

func TestFeaturesAgreeWithTheFields(t *testing.T) {
	for r := range All() {
		if has := slices.Contains(r.CodeFields(), "qualname"); has != r.Has(QualifiedNames) {
			t.Errorf("%v: the field qualname: %v; the feature: %v", r, has, !has)
		}
	}
}
