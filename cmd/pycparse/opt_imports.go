package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser/input"
	"github.com/pycparse/pycparse/versions"
)

// imports holds every part of a module's name that a file in a folder or archive imports.
// It is nil for an input that cannot be read twice.
type imports map[string]bool

// anyModule stands for a name that is known only once the program runs.
const anyModule = "*"

func importedIn(path string, loader input.Loader) imports {
	imported := imports{"__init__": true}
	for e := range input.Find(path) {
		if e.Path == path { // A lone file is what the promise is about.
			return imports{}
		}
		f, err := loader.Load(e)
		if err != nil {
			continue // It is reported when its turn comes to be optimized.
		}
		for c := range f.Code.Walk() {
			imported.add(c)
		}
	}
	return imported
}

func (imported imports) add(c *code.Code) {
	for _, importer := range [...]string{"__import__", "import_module", "run_module", "spec_from_file_location"} {
		imported[anyModule] = imported[anyModule] || slices.Contains(c.Names, importer)
	}
	for in := range c.Instructions() {
		imports := in.Op.Meaning == versions.ImportName || in.Op.Meaning == versions.ImportFrom
		if i := in.Op.Operand(in.Arg); imports && i < len(c.Names) {
			for part := range strings.SplitSeq(c.Names[i], ".") {
				imported[strings.Clone(part)] = true
			}
		}
	}
}

// isScript reports whether nothing in the input imports the file, so that --whole-program may apply to it.
func (imported imports) isScript(e input.Entry) bool {
	if imported == nil {
		return e.Member == nil
	}
	module, _, _ := strings.Cut(filepath.Base(e.Path), ".")
	return !imported[module] && (!imported[anyModule] || module == "__main__")
}
