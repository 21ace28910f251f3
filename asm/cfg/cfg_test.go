package cfg

import (
	"bytes"
	"html"
	"os/exec"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/asm/listing"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
)

func draw(t *testing.T, root *code.Code) []byte {
	t.Helper()
	var d Drawing
	for c := range listing.Select(root, "") {
		if err := d.Add(c); err != nil {
			t.Fatal(err)
		}
	}
	return d.DOT()
}

func drawText(t *testing.T, text string) []byte {
	t.Helper()
	f, err := asm.Assembler{SkipVerify: true}.Assemble([]byte(".python 3.13\n" + text))
	if err != nil {
		t.Fatal(err)
	}
	return draw(t, f.Code)
}

func TestEdges(t *testing.T) {
	dot := drawText(t, `.code f(x)
top:  LOAD_FAST x
      POP_JUMP_IF_NONE out
next: JUMP_BACKWARD top
dead: NOP
out:  RETURN_CONST None
fail: RERAISE 0
.try top..next -> fail`)
	for _, want := range []string{
		`b0 -> b1 [label=" not None"`, `b0 -> b3 [label=" None"`, `b0 -> b4 [style=dashed, color="#cc3322"`,
		`b1 -> b0 [color="#2266cc"`, `NOP\l", style=dashed`, `b2 -> b3`, `POP_JUMP_IF_NONE to 12\l`,
	} {
		if !bytes.Contains(dot, []byte(want)) {
			t.Errorf("no %s in\n%s", want, dot)
		}
	}
	if n := bytes.Count(dot, []byte(" -> ")); n != 5 {
		t.Errorf("%d edges, want 5", n)
	}
}

func TestDamagedCodeIsDrawn(t *testing.T) {
	if dot := drawText(t, ".code f\nL: POP_TOP\nJUMP_BACKWARD L"); !bytes.Contains(dot, []byte("damaged")) || !bytes.Contains(dot, []byte("b0 -> b0")) {
		t.Errorf("got\n%s", dot)
	}
}

func TestEveryReleaseHasExceptionEdges(t *testing.T) {
	for _, fixture := range fixtures.All() {
		f, err := parser.Parse(fixture.Data)
		if err != nil {
			t.Fatal(err)
		}
		if dot := draw(t, f.Code); fixture.Name == "control" && !bytes.Contains(dot, []byte(`tooltip="exception"`)) {
			t.Errorf("%v: no exception edge", fixture)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	cmd := exec.Command("dot", "-Tsvg")
	cmd.Stdin = bytes.NewReader(drawText(t, `.code '"]; x [\\N'`+"\n"+`RETURN_CONST '"<b>&lt;\\G\n'`))
	svg, err := cmd.CombinedOutput()
	for _, want := range []string{`"]; x [\N`, `'"<b>&lt;\\G\n'`} {
		if err != nil || !strings.Contains(html.UnescapeString(string(svg)), want) {
			t.Errorf("%v: no %s in\n%s", err, want, svg)
		}
	}
}
