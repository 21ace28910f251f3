package derive

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../../../.."

// extractEdited derives the facts of testdata, with one piece of text replaced.
func extractEdited(t *testing.T, old, replacement string) (*Facts, error) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(dir, "Python", "marshal.c")
	text := bytes.Replace(read(t, name), []byte(old), []byte(replacement), 1)
	if err := os.WriteFile(name, text, 0o644); err != nil {
		t.Fatal(err)
	}
	return Extract(dir, "3.0", nil)
}

func read(t *testing.T, name string) []byte {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestExtract(t *testing.T) {
	facts, err := extractEdited(t, "", "")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, tag := range facts.Tags {
		got = append(got, fmt.Sprintf("%s %c %v %v %s: %s", tag.Name, tag.Byte, tag.Protocols, tag.Flaggable, tag.Writer, tag.Payload))
	}
	want := []string{
		"TYPE_NONE - [0 2] false w_object: ",
		"TYPE_REF @ [2 2] false w_object/w_again: int4",
		"TYPE_INT # [0 2] true w_object: int2",
		"TYPE_BINARY_FLOAT D [1 2] true w_object: bytes8",
		"TYPE_FLOAT d [0 0] true w_object: int1 bytes",
		"TYPE_TUPLE T [0 2] true w_object: int4 (object)*",
		"TYPE_LIST L [0 2] true w_object: int4 (object)*",
		"TYPE_CODE K [0 2] true w_object: flags=int2 name=object",
	}
	if !slices.Equal(got, want) || facts.RefFlag != 0x80 {
		t.Errorf("got flag %#x and\n%s", facts.RefFlag, strings.Join(got, "\n"))
	}
}

func TestExtractStopsAtWhatItDoesNotUnderstand(t *testing.T) {
	for _, test := range []struct{ old, replacement, want string }{
		{"w_pair(v->n, p);", "encrypt(v, p);", ":32: cannot tell what encrypt writes"},
		{"w_pair(v->n, p);", "*p->ptr++ = 1;", ":32: cannot tell what"},
		{"w_pair(v->n, p);", "n = 1 + w_again(v, p);", ":32: cannot tell what"},
		{"w_pair(v->n, p);", "w_pair(v->n ^ 0x55, p);", ":32: cannot undo the arithmetic"},
		{"w_pair(v->n, p);", "switch (n) {}", `:32: cannot parse C at "switch"`},
		{"w_pair(v->n, p);", "w_quad(n, p); if (big) w_quad(m, p);", ":31: cannot read a TYPE_INT"},
		{"w_pair(v->n, p);", "if (big) w_quad(n, p); else w_pair(n, p);", ":31: TYPE_INT is followed by"},
		{"TAG(TYPE_INT, p);", "TAG(odd ? TYPE_INT : TYPE_LIST, p);", ":31: cannot tell which tag"},
		{"TAG(TYPE_INT, p);", "TAG(TYPE_RATIO, p);", ":31: TYPE_RATIO is new"},
		{"TAG(TYPE_INT, p);", "", ":32: an object starts with"},
		{"'#'", "'L'", "has the same value as"},
		{"(number >> 8)", "(number >> 7)", "cannot undo the arithmetic"},
		{"p->version < 2", "p->version % 2 == 1", ":21: cannot tell which protocols"},
		{"#endif", "#else", `:43: cannot tell which side of "#else"`},
		{"w_string(text, size, p)", "w_string(text, size + 1, p)", ":41: these bytes do not follow their length"},
		{"while (more(v)) w", "while (more(v)) if (keep(v)) w", ":48: the turns of this loop"},
		{"v->co_name", "hide(v->co_name)", ":52: expected a member of the object"},
		{"w_object(v->co_name", "w_pair(v->co_name", "cannot read name as int2"},
	} {
		_, err := extractEdited(t, test.old, test.replacement)
		if err == nil || !strings.Contains(err.Error(), "marshal.c:") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %q: got %v, want %s", test.replacement, err, test.want)
		}
	}
}

func TestCommittedFilesFollowFromTheFacts(t *testing.T) {
	all, err := Load(root)
	if err != nil {
		t.Fatal(err)
	}
	files, err := Generate(all)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if !bytes.Equal(read(t, filepath.Join(root, name)), text) {
			t.Errorf("%s is out of date: run make regen-grammar", name)
		}
	}
}

func TestConstantNames(t *testing.T) {
	source := string(read(t, root+"/internal/wire/format.go"))
	for _, names := range [][]string{shapeNames[1:], kindNames[1:], memberNames} {
		if !regexp.MustCompile(`const \(\n\t` + strings.Join(names, `\b.*\n\t`) + `\b`).MatchString(source) {
			t.Errorf("package wire does not declare %v in that order", names)
		}
	}
}
