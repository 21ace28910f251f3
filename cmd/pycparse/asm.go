package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/asm/repr"
	"github.com/pycparse/pycparse/cmd/pycparse/internal/output"
	"github.com/pycparse/pycparse/parser/input"
)

const assemblyExtension = ".pyasm"

var asmCommand = command{
	name:    "asm",
	usage:   "FILE -o OUT",
	summary: "assemble text into a .pyc file",
	details: `FILE is what 'pycparse dis --asm' prints, edited or written from nothing; docs/assembly.md
describes the language. Given a folder, it assembles each .pyasm file in it into the folder OUT.`,
	example: "pycparse dis --asm app.pyc > app.pyasm\npycparse asm app.pyasm -o patched.pyc",
	define: func(flags *pflag.FlagSet) action {
		target := outputFlag(flags, "write the .pyc file to `OUT`")
		skipVerify := flags.Bool("no-verify", false, "accept bytecode that fails the verifier, and may crash Python")
		in := inputFlags(flags)
		flags.Lookup("as").Usage = "assemble for `RELEASE`, such as 3.8, whatever the text's .python line says"
		return func(args []string) error {
			if len(args) != 1 || *target == "" {
				return usagef("give one input, and its output with -o")
			}
			loader, err := in.loader()
			if err != nil {
				return err
			}
			collectLessOften()
			assembler := asm.Assembler{Release: loader.As, SkipVerify: *skipVerify}
			if loader.Cartridge != nil {
				assembler.Release = loader.Cartridge
			}
			if isFolder(args[0]) {
				return assembleFolder(assembler, args[0], *target)
			}
			return assembleFile(assembler, args[0], *target)
		}
	},
}

// collectLessOften is for the commands that work on graphs or assembly text. They make much
// garbage and keep little, and would spend a quarter of their time collecting it.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300)
	}
}

func assembleFile(assembler asm.Assembler, source, target string) error {
	if source != input.Stdin && sameFile(source, target) {
		return usagef("-o %s would overwrite the text", target)
	}
	e, err := onlyEntry(source)
	if err != nil {
		return err
	}
	data, err := assemble(assembler, e, new([]byte))
	if err != nil {
		return err
	}
	if isFolder(target) && source != input.Stdin {
		target = filepath.Join(target, compiledName(filepath.Base(source)))
	}
	return output.WriteFile(target, data)
}

func assembleFolder(assembler asm.Assembler, source, target string) error {
	if target == output.Stdout {
		return usagef("%s is a folder, so -o must name one", source)
	}
	var texts []input.Entry
	err := filepath.WalkDir(source+string(filepath.Separator), func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && strings.EqualFold(filepath.Ext(path), assemblyExtension) {
			name, _ := filepath.Rel(source, path)
			texts = append(texts, input.Entry{Path: path, Name: filepath.ToSlash(name)})
		}
		return err
	})
	if err != nil {
		return err
	}
	if len(texts) == 0 {
		return fmt.Errorf("%s: holds no %s files", source, assemblyExtension)
	}
	return intoFolder(target, slices.Values(texts), func(folder *output.Folder) func(input.Entry) error {
		var text []byte
		return func(e input.Entry) error {
			data, err := assemble(assembler, e, &text)
			if err != nil {
				return err
			}
			return folder.Write(compiledName(e.Name), bytes.NewReader(data), output.Attributes{})
		}
	})
}

// assemble returns the .pyc file for an entry, which it reads into the memory of text.
func assemble(assembler asm.Assembler, e input.Entry, text *[]byte) (_ []byte, err error) {
	if *text, err = e.Read(*text); err != nil {
		return nil, err
	}
	f, err := assembler.Assemble(*text)
	if faults, ok := errors.AsType[asm.Errors](err); ok {
		return nil, inFile(e.Path, faults)
	}
	if err != nil {
		return nil, e.Wrap(err)
	}
	data, err := f.Bytes()
	return data, e.Wrap(err)
}

// inFile writes each fault as path:line:column, the form that editors follow.
func inFile(path string, faults asm.Errors) error {
	var all []error
	for _, fault := range faults {
		advice := ""
		if errors.Is(fault, asm.ErrUnverified) {
			advice = " (--no-verify assembles it anyway)"
		}
		all = append(all, fmt.Errorf("%s:%w%s", path, fault, advice))
	}
	return errors.Join(all...)
}

// assemblyName and compiledName are inverses: a.pyc is a.pyasm, and a.pyo is a.pyo.pyasm.

func assemblyName(name string) string { return strings.TrimSuffix(name, ".pyc") + assemblyExtension }

func compiledName(name string) string {
	if name = strings.TrimSuffix(name, filepath.Ext(name)); strings.HasSuffix(name, ".pyo") {
		return name
	}
	return name + ".pyc"
}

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
		return writeAssembly(entries[0], target, newTransform(), &template)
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

func writeAssembly(e input.Entry, target string, toText transform, loader *input.Loader) error {
	if sameFile(e.Path, target) {
		return usagef("-o %s would overwrite the compiled file", target)
	}
	text, err := toText.apply(loader, e)
	if err != nil {
		return err
	}
	if isFolder(target) {
		target = filepath.Join(target, assemblyName(filepath.Base(e.Path)))
	}
	return output.WriteFile(target, text)
}
