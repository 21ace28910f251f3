package parser_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/pythontest"
	"github.com/pycparse/pycparse/versions"
)

// Each interpreter writes values in each of its protocols. They must write back
// exactly, and load as the same values when they are spelled afresh.
func TestDataAgainstCPython(t *testing.T) {
	pythontest.Each(t, pythontest.Versions(), func(t *testing.T, python pythontest.Python) {
		const oracle = "testdata/oracle.py"
		var composed []byte
		for line := range bytes.Lines(pythontest.Output(t, python, oracle, "dump")) {
			var protocol int
			var data []byte
			must(fmt.Sscanf(string(line), "%d %x", &protocol, &data))
			d := must(parser.ParseData(data, versions.Must(python.Version)))
			if d.Protocol = protocol; !bytes.Equal(must(d.Bytes()), data) {
				t.Errorf("protocol %d: %q does not write back", protocol, data)
			}
			composed = fmt.Appendf(composed, "%d %x\n", protocol, must(d.Canonical()))
		}
		name := filepath.Join(t.TempDir(), "composed")
		if err := os.WriteFile(name, composed, 0o644); err != nil {
			t.Fatal(err)
		}
		pythontest.Output(t, python, oracle, "judge", name)
	})
}
