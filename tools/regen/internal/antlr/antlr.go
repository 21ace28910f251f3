// Package antlr runs the ANTLR tool.
package antlr

import (
	"archive/zip"
	_ "embed" // for Go.stg
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/tool"
)

// Version is the release of ANTLR that generates every parser.
const Version = "4.13.2"

const templateDir = "org/antlr/v4/tool/templates/codegen/Go"

//go:embed Go.stg
var fastTemplate []byte

// A grammar that names its runtime is generated with Go.stg, any other with the stock template.
var namesRuntime = regexp.MustCompile(`\bsuperClass\s*=`)

// Tool is an installed ANTLR.
type Tool struct{ java, jar string }

// Find returns the jar that $ANTLR_JAR names, or else conda-forge's, which it
// installs with its Java if need be.
func Find() (Tool, error) {
	if jar := os.Getenv("ANTLR_JAR"); jar != "" {
		return Tool{"java", jar}, nil
	}
	prefix, err := pythons.CondaEnv("antlr", "antlr="+Version)
	if err != nil {
		return Tool{}, fmt.Errorf("getting ANTLR (or set ANTLR_JAR to antlr-%s-complete.jar): %w", Version, err)
	}
	java, err := exec.LookPath(filepath.Join(prefix, "bin", "java"))
	if err != nil {
		java = "java"
	}
	return Tool{java, filepath.Join(prefix, "lib", "antlr4-"+Version+"-complete.jar")}, nil
}

// Generate compiles grammars, given by file name, into one Go package. It
// returns the formatted files by name.
func (t Tool) Generate(pkg string, grammars map[string][]byte) (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "pycparse-antlr")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	fast := false
	args := []string{"org.antlr.v4.Tool", "-Dlanguage=Go", "-Werror", "-no-listener", "-encoding", "UTF-8", "-package", pkg}
	for name, text := range grammars {
		fast = fast || namesRuntime.Match(text)
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return nil, err
		}
	}
	args = append(args, slices.Sorted(maps.Keys(grammars))...)
	if fast {
		if err := t.overrideTemplate(dir); err != nil {
			return nil, err
		}
	}
	classPath := dir + string(os.PathListSeparator) + t.jar
	// The run is too short for the optimizing compiler to pay.
	cmd := exec.Command(t.java, append([]string{"-XX:TieredStopAtLevel=1", "-cp", classPath}, args...)...)
	cmd.Dir = dir
	if _, err := tool.Output(cmd); err != nil {
		return nil, fmt.Errorf("ANTLR on package %s: %w", pkg, err)
	}
	return readGoFiles(dir)
}

// overrideTemplate puts Go.stg under dir, beside a renamed copy of the stock one.
func (t Tool) overrideTemplate(dir string) error {
	jar, err := zip.OpenReader(t.jar)
	if err != nil {
		return err
	}
	defer jar.Close()
	stock, err := fs.ReadFile(jar, templateDir+"/Go.stg")
	if err != nil {
		return fmt.Errorf("%s: %w", t.jar, err)
	}
	dir = filepath.Join(dir, templateDir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "Stock.stg"), stock, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "Go.stg"), fastTemplate, 0o644)
}

func readGoFiles(dir string) (map[string][]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".go") {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		if files[entry.Name()], err = format.Source(text); err != nil {
			return nil, fmt.Errorf("ANTLR's %s: %w", entry.Name(), err)
		}
	}
	return files, nil
}
