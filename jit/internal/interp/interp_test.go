//go:build unix

package interp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/tools/pythontest"
)

// fakeMachine lays out interpreters that cannot be started, which proves that none is, and returns its root.
func fakeMachine(t *testing.T) string {
	root := t.TempDir()
	install := func(prefix, name string, links ...string) {
		write(t, filepath.Join(root, prefix, "bin", name), "\x7fELF")
		for _, link := range links {
			must(t, os.Symlink(name, filepath.Join(root, prefix, "bin", link)))
		}
	}
	install("usr", "python3.9", "python3")
	install("usr", "pypy3.10", "pypy3")
	install("usr", "python3.14")
	for _, name := range []string{"3.11.7", "3.12.9", "3.12.10", "3.12.11rc1", "3.13.0", "3.13.1t"} {
		v, _ := cutVersion(CPython, name)
		install("pyenv/versions/"+name, "python"+v.number(), "python3", "python")
		write(t, filepath.Join(root, "pyenv/shims/python"+v.number()), "#!/bin/false")
	}
	write(t, filepath.Join(root, "pyenv/shims/python3"), "#!/bin/false")
	write(t, filepath.Join(root, "pyenv/version"), "3.11.7\n")
	install("copied", "python3")
	write(t, filepath.Join(root, "copied/pyvenv.cfg"), "home = /opt/bin\nexecutable = /opt/bin/python3.12\n")
	must(t, os.MkdirAll(filepath.Join(root, "venv/bin"), 0o755))
	must(t, os.Symlink("../../usr/bin/python3.14", filepath.Join(root, "venv/bin/python3")))
	write(t, filepath.Join(root, "project/.python-version"), "# pinned\r\n../../venv\r\n3.12\r\n3.13.0\r\n")
	write(t, filepath.Join(root, "project/sub/main.py"), "")

	t.Setenv("PATH", root+"/pyenv/shims:"+root+"/usr/bin")
	t.Setenv("PYENV_ROOT", root+"/pyenv")
	for _, name := range []string{"PYENV_VERSION", "PYENV_DIR", "VIRTUAL_ENV"} {
		t.Setenv(name, "")
	}
	t.Chdir(root)
	return root
}

func write(t *testing.T, path, text string) {
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o755))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFind(t *testing.T) {
	for _, test := range []struct {
		name, choice, venv, pyenv, dir string
		want                           Version
		found                          string // the path, or a part of the error
	}{
		{name: "global pyenv version", found: "pyenv/versions/3.11.7/bin/python3"},
		{name: "local pyenv prefix", dir: "project/sub", found: "pyenv/versions/3.12.10/bin/python3"},
		{name: "second local version", dir: "project", choice: "python3.13", found: "pyenv/versions/3.13.0/bin/python3.13"},
		{name: "PYENV_VERSION", dir: "project", pyenv: "3.13t", found: "pyenv/versions/3.13.1t/bin/python3"},
		{name: "system", pyenv: "system:3.13", found: "usr/bin/python3"},
		{name: "virtual environment", venv: "venv", found: "venv/bin/python3"},
		{name: "copied executable", venv: "copied", want: Version{CPython, 3, 12}, found: "copied/bin/python3"},
		{name: "environment of another version", venv: "venv", want: Version{CPython, 3, 9}, found: "usr/bin/python3"},
		{name: "versioned name", want: Version{CPython, 3, 14}, found: "usr/bin/python3.14"},
		{name: "unselected pyenv version", want: Version{CPython, 3, 13}, found: "pyenv/versions/3.13.0/bin/python3"},
		{name: "PyPy", want: Version{PyPy, 3, 10}, found: "usr/bin/pypy3"},
		{name: "choice by number", choice: "3.12", found: "pyenv/versions/3.12.10/bin/python3"},
		{name: "choice by folder", choice: "./venv", found: "venv/bin/python3"},
		{name: "wrong choice", choice: "python3", want: Version{CPython, 3, 13}, found: "is CPython 3.11, but the program was compiled for CPython 3.13"},
		{name: "absent choice", choice: "python9", found: "--python python9: executable file not found"},
		{name: "absent version", want: Version{CPython, 3, 10}, found: "`pyenv install 3.10`"},
	} {
		t.Run(test.name, func(t *testing.T) {
			root := fakeMachine(t)
			t.Setenv("PYENV_VERSION", test.pyenv)
			if test.venv != "" {
				t.Setenv("VIRTUAL_ENV", filepath.Join(root, test.venv))
			}
			t.Chdir(filepath.Join(root, test.dir))
			in, err := Find(test.choice, test.want)
			if in.Path != filepath.Join(root, test.found) && !strings.Contains(fmt.Sprint(err), test.found) {
				t.Errorf("Find = %q, %v; want %q", in.Path, err, test.found)
			}
		})
	}
}

func TestEnvironBehindShim(t *testing.T) {
	root := fakeMachine(t)
	in, err := Find("", Version{})
	must(t, err)
	for _, want := range []string{"PYENV_VERSION=3.11.7", "PATH=" + root + "/pyenv/versions/3.11.7/bin:" + os.Getenv("PATH")} {
		if !slices.Contains(in.Environ(), want) {
			t.Errorf("the environment lacks %s", want)
		}
	}
}

func TestRealInterpreters(t *testing.T) {
	pythontest.Each(t, pythontest.Versions(), func(t *testing.T, p pythontest.Python) {
		t.Chdir(t.TempDir())
		write(t, "platform.py", "raise SystemExit(1)")
		write(t, "python3.0", "#!/bin/sh\nexec "+p.Exe()+` "$@"`)
		for _, choice := range []string{p.Exe(), "./python3.0"} {
			if in, err := Find(choice, Version{}); err != nil || in.String() != "CPython "+p.Version {
				t.Errorf("Find(%q) = %v, %v", choice, in, err)
			}
		}
	})
}
