package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/parser"
)

const base = `.python 3.13
.file 'a.py'
.mtime 1
.code <module>
.line 1
    RESUME 0
    LOAD_CONST code(f) @0-9
    LOAD_CONST frozenset({1, 2})
    LOAD_CONST 1.0
    RETURN_VALUE
.code f(x)
.line 2
    RESUME 0
    NOP
    LOAD_FAST x
    POP_JUMP_IF_NONE none
    RETURN_CONST 'some'
none:
    RETURN_CONST None
`

func file(t *testing.T, text string) *parser.File {
	t.Helper()
	f, err := asm.Assemble([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	data, err := f.Bytes()
	if err == nil {
		f, err = parser.Parse(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestFiles(t *testing.T) {
	ignoring := Options{IgnoreLines: true, IgnoreFilename: true}
	for _, c := range []struct {
		edit             []string
		options          Options
		changed, besides string
	}{
		{},
		{edit: []string{".mtime 1", ".mtime 2"}, besides: "header (source time)"},
		{edit: []string{"{1, 2}", "{2, 1}"}, besides: "set order"},
		{edit: []string{".mtime 1", ".mtime 1\n.trailing b'x'"}, besides: "bytes after the code"},
		{edit: []string{"1.0", "1"}, changed: "-LOAD_CONST 1.0|+LOAD_CONST 1"},
		{edit: []string{"1.0", "True", "{1, 2}", "{2, 1}"}, changed: "-LOAD_CONST 1.0|+LOAD_CONST True"},
		{edit: []string{"a.py", "b.py"}, changed: "-.file 'a.py'|+.file 'b.py'"},
		{edit: []string{".line 2", ".line 5"}, changed: "-.firstline 2|+.firstline 5"},
		{edit: []string{"none:", "none:\n.line 7"}, changed: "+.line 7"},
		{edit: []string{"@0-9", "@0-8"}, changed: "-LOAD_CONST code(f) @0-9|+LOAD_CONST code(f) @0-8"},
		{edit: []string{"f(x)", "f(x)\n.consts 'hidden'"}, changed: "+.consts 'hidden'"},
		{edit: []string{"f(x)", "f(x, y)"}, changed: "-.code f(x)|+.code f(x, y)"},
		{edit: []string{"3.13", "3.12"}, changed: "-.python 3.13|+.python 3.12"},
		{edit: []string{"1.0", "2.0", ".line 2", ".line 5"}, changed: "-LOAD_CONST 1.0|+LOAD_CONST 2.0", besides: "line numbers (1 of 2 code objects)"},
		{edit: []string{"a.py", "b.py", ".line 2", ".line 5"}, options: ignoring, besides: "file name|line numbers (1 of 2 code objects)"},
		{edit: []string{"f(x)\n.line 2", "f(x)\n.stack 5\n.line 3"}, options: ignoring, changed: "-.line 2|+.stack 5|+.line 3"},
		{edit: []string{"NOP", "JUMP_FORWARD on\non:"}, changed: "-NOP|+JUMP_FORWARD new1|+new1:"},
	} {
		result, err := Files(file(t, base), file(t, strings.NewReplacer(c.edit...).Replace(base)), c.options)
		var changed []string
		for line := range strings.Lines(string(result.Hunks)) {
			if line[0] == '-' || line[0] == '+' {
				changed = append(changed, line[:1]+strings.Join(strings.Fields(line[1:]), " "))
			}
		}
		if err != nil || strings.Join(changed, "|") != c.changed || strings.Join(result.Besides, "|") != c.besides {
			t.Errorf("%q: %v, besides %q:\n%s", c.edit, err, result.Besides, result.Hunks)
		}
	}
}

func TestTheLineOfAClassIsALineNumber(t *testing.T) {
	const class = ".python 3.13\n.code C\n.line %[1]d\nRESUME 0\nLOAD_CONST %[1]d\nSTORE_NAME __firstlineno__\nRETURN_CONST None"
	a, b := file(t, fmt.Sprintf(class, 3)), file(t, fmt.Sprintf(class, 4))
	for _, ignore := range []bool{false, true} {
		if result, err := Files(a, b, Options{IgnoreLines: ignore}); err != nil || result.Same() != ignore {
			t.Errorf("IgnoreLines %v: %v\n%s", ignore, err, result.Hunks)
		}
	}
}

func TestEditsStaySmallInALongFunction(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var a, b []string
	changes := 0
	for i := range 20000 {
		line := fmt.Sprint("line ", i%500)
		if a = append(a, line); random.IntN(20) == 0 {
			line, changes = "changed", changes+1
		}
		b = append(b, line)
	}
	if kept := len(new(matcher).match(a, b)); len(b)-kept > 2*changes {
		t.Errorf("%d lines added for %d changes", len(b)-kept, changes)
	}
}

func TestHunksApply(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	var m matcher
	for range 2000 {
		var a, b []string
		words, rarity := 1+random.IntN(30), 2+random.IntN(30)
		for range random.IntN(1 << random.IntN(10)) {
			switch word := fmt.Sprint(random.IntN(words)); random.IntN(rarity) {
			case 0:
				a = append(a, word)
			case 1:
				b = append(b, word)
			default:
				a, b = append(a, word), append(b, word)
			}
		}
		hunks := string(appendHunks(nil, nil, a, b, m.match(a, b)))
		var patched []string
		next := 0
		for line := range strings.Lines(hunks) {
			word := strings.TrimSpace(line[1:])
			if line[0] == '@' {
				start, count := 0, 1
				_, _ = fmt.Sscanf(line, "@@ -%d,%d", &start, &count) // the count may be absent
				start -= min(count, 1)
				patched, next = append(patched, a[next:start]...), start
				continue
			}
			if line[0] != '+' {
				if next++; a[next-1] != word {
					t.Fatalf("line %d of %v is not as in\n%s", next, a, hunks)
				}
			}
			if line[0] != '-' {
				patched = append(patched, word)
			}
		}
		if patched = append(patched, a[next:]...); !slices.Equal(patched, b) {
			t.Fatalf("%v does not become %v by\n%s", a, b, hunks)
		}
	}
}
