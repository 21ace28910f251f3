package main

import (
	"bytes"
	"io"
	"slices"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/asm/repr"
	"github.com/pycparse/pycparse/internal/output"
	"github.com/pycparse/pycparse/parser/input"
)

// printAssembly serves dis --asm.
func printAssembly(in *inputs, paths []string, target string) error {
	collectLessOften()
	newTransform := func() transform {
		var text []byte
		return func(f loaded) (_ []byte, err error) {
			text = append(repr.AppendPrintable(append(text[:0], "# "...), f.entry.Path), '\n')
			text, err = asm.Append(text, f.File, asm.Exact)
			return text, err
		}
	}
	if target == "" || target == output.Stdout {
		return in.each(paths, func() visitor {
			toText := newTransform()
			return func(f loaded, out io.Writer) error {
				text, err := toText(f)
				if err == nil {
					_, err = out.Write(text)
				}
				return err
			}
		})
	}
	if len(paths) != 1 {
		return usagef("with -o, give one input")
	}
	template, err := in.loader()
	if err != nil {
		return err
	}
	entries := slices.Collect(input.Find(paths[0]))
	if entries[0].Name == "" {
		text, err := newTransform().apply(&template, entries[0])
		if err != nil {
			return err
		}
		return product{data: text, kind: assemblyFile, source: paths[0], sourceKind: compiledFile, rename: assemblyName}.save(target)
	}
	return intoFolder(target, slices.Values(entries), func(folder *output.Folder) func(input.Entry) error {
		loader, toText := template, newTransform()
		return func(e input.Entry) error {
			text, err := toText.apply(&loader, e)
			if err != nil {
				return err
			}
			return folder.Write(assemblyName(e.Name), bytes.NewReader(text), output.Attributes{})
		}
	})
}
