package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/tools/pythontest"
)

// A comparison that cannot fail would pass the whole corpus too.
func TestComparisonNoticesChanges(t *testing.T) {
	pythontest.Each(t, []string{"2.7", "3.13"}, func(t *testing.T, p pythontest.Python) {
		data := fixtures.Read(p.Version, "control")
		dir := t.TempDir()
		path := filepath.Join(dir, "control.pyc")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if err := ask(p, []string{path}, 1, dir); err != nil {
			t.Fatal(err)
		}
		answer, err := os.ReadFile(filepath.Join(dir, answersFile))
		if err != nil {
			t.Fatal(err)
		}
		for want, change := range map[string]func(*code.Code){
			"":             func(*code.Code) {},
			"fields":       func(c *code.Code) { c.Find("divide").StackSize++ },
			"raw tables":   func(c *code.Code) { c.Find("add").LineTable[1]++ },
			"constants":    func(c *code.Code) { c.Find("evens").Consts[1] = code.Float(0) },
			"code objects": func(c *code.Code) { c.Find("adder").Consts[1] = code.None },
		} {
			file, err := parser.Parse(data)
			if err != nil {
				t.Fatal(err)
			}
			change(file.Code)
			if err := compare(file.Code, string(answer), true); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want a difference in %q", err, want)
			}
		}
	})
}
