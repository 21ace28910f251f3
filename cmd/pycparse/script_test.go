package main

import (
	"archive/zip"
	"bytes"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pycparse/pycparse/jit"
)

func TestMain(m *testing.M) {
	jit.ServeIfCompiler()
	testscript.Main(m, map[string]func(){"pycparse": main})
}

const fixtures = "testdata/fixtures"

// TestScripts runs testdata/script. Set UPDATE=1 to rewrite the files that a script compares with.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE") != "",
		Setup:         func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS(fixtures)) },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": scriptStatus,
			"slice":  scriptSlice,
			"patch":  scriptPatch,
			"zip":    scriptZip,
		},
	})
}

// status N PROGRAM ARG... runs a program that must exit with status N.
func scriptStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		var exit interface{ ExitCode() int }
		if !errors.As(err, &exit) {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// slice IN START:END OUT copies part of a file. Either bound may be left out.
func scriptSlice(ts *testscript.TestScript, _ bool, args []string) {
	data := ts.ReadFile(args[0])
	start, end, _ := strings.Cut(args[1], ":")
	if n, err := strconv.Atoi(end); err == nil {
		data = data[:n]
	}
	if n, err := strconv.Atoi(start); err == nil {
		data = data[n:]
	}
	scriptWrite(ts, args[2], []byte(data))
}

// patch IN OFFSET HEX OUT copies a file with some bytes overwritten, or added at its end.
func scriptPatch(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[0]))
	offset, err := strconv.Atoi(args[1])
	ts.Check(err)
	patch, err := hex.DecodeString(args[2])
	ts.Check(err)
	n := copy(data[offset:], patch)
	scriptWrite(ts, args[3], append(data, patch[n:]...))
}

// zip OUT NAME=FILE... makes a zip file.
func scriptZip(ts *testscript.TestScript, _ bool, args []string) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, member := range args[1:] {
		name, file, _ := strings.Cut(member, "=")
		w, err := archive.Create(name)
		ts.Check(err)
		_, err = w.Write([]byte(ts.ReadFile(file)))
		ts.Check(err)
	}
	ts.Check(archive.Close())
	scriptWrite(ts, args[0], data.Bytes())
}

func scriptWrite(ts *testscript.TestScript, name string, data []byte) {
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(name)), 0o777))
	ts.Check(os.WriteFile(ts.MkAbs(name), data, 0o666))
}
