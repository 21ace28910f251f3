package verify_test

import (
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/verify"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/pythontest"
	"github.com/pycparse/pycparse/versions"
)

// The standard libraries have no comprehension that shadows a cell inside a try block.
func TestShadowedCellsAreSound(t *testing.T) {
	const source = `
def cell():
    a = 1
    g = lambda: a
    try:
        [a for a in x]
    except E:
        return a
    def free():
        try:
            [lambda: a for a in x]
        except E:
            return a
`
	const dump = "import marshal, sys; sys.stdout.buffer.write(marshal.dumps(compile(sys.argv[1], 'x', 'exec')))"
	pythontest.Each(t, pythontest.Hosts(), func(t *testing.T, p pythontest.Python) {
		module, err := parser.Unmarshal(pythontest.Output(t, p, "-c", dump, source), versions.Must(p.Version))
		if err == nil {
			err = verify.Check(module.(*code.Code))
		}
		if err != nil {
			t.Error(err)
		}
	})
}
