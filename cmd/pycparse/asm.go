package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/asm"
	"github.com/pycparse/pycparse/internal/output"
	"github.com/pycparse/pycparse/parser/input"
)

const assemblyExtension = ".pyasm"

var asmCommand = command{
	name:     "asm",
	usage:    "FILE -o OUT",
	summary:  "assemble text into a .pyc file",
	synonyms: []string{"assemble", "compile", "patch"},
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

func assembleFile(assembler asm.Assembler, source, target string) error {
	e, err := onlyEntry(source)
	if err != nil {
		return err
	}
	data, err := assemble(assembler, e, new([]byte))
	if err != nil {
		return err
	}
	return product{data: data, kind: compiledFile, source: source, sourceKind: assemblyFile, rename: compiledName}.save(target)
}

func assembleFolder(assembler asm.Assembler, source, target string) error {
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
		return nil, cmp.Or(e.Wrap(notAssembly(e.Path, *text)), inFile(e.Path, faults))
	}
	if err != nil {
		return nil, e.Wrap(err)
	}
	data, err := f.Bytes()
	return data, e.Wrap(err)
}

// notAssembly names the two things that are taken for assembly text, where a fault on each line would not help.
func notAssembly(path string, text []byte) error {
	firstLine, _, _ := bytes.Cut(text, []byte("\n"))
	switch {
	case bytes.Contains(firstLine, []byte(", magic ")) && !bytes.HasPrefix(firstLine, []byte("#")):
		return errors.New("this is a listing, not assembly text; 'pycparse dis --asm' prints that")
	case kindOf(path) == sourceFile && !bytes.Contains(text, []byte(".python")):
		return errors.New("this is Python source, not assembly text; python -m py_compile compiles it")
	}
	return nil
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
