package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/pycparse/pycparse/tools/internal/pyctree"
	"github.com/pycparse/pycparse/tools/internal/pythons"
)

const (
	filesVersion = "3.13"
	peerScript   = "tools/bench/files/peer.py"
)

// A workshop holds the inputs of the file benchmarks, and builds their commands.
type workshop struct {
	*session
	python  pythons.Python // the peer
	sources string         // a standard library, with its tests if an installed one has them
	library string         // the same, compiled
	err     error          // the first failure in making an input
}

func newWorkshop(s *session) (*workshop, error) {
	python, err := pythons.Ensure(filesVersion, pythons.Conda)
	if err != nil {
		return nil, err
	}
	fullest, err := pythons.Find(filesVersion)
	if err != nil {
		return nil, err
	}
	library, err := pyctree.Dir(fullest)
	return &workshop{session: s, python: python, sources: fullest.Stdlib(), library: library}, err
}

// make runs a command that makes an input.
func (w *workshop) make(c command) {
	if w.err == nil {
		_, w.err = w.take(c)
	}
}

func (w *workshop) path(name string) string { return filepath.Join(w.scratch, name) }

// command returns a command whose output is thrown away, whether printed or written to w.path("out").
func (w *workshop) command(args ...string) command {
	return command{args: args, discard: true, prepare: func() error { return os.RemoveAll(w.path("out")) }}
}

func (w *workshop) peer(args ...string) command {
	return w.command(slices.Concat([]string{w.python.Exe(), peerScript}, args)...)
}

func (w *workshop) own(args ...string) command {
	return w.command(slices.Concat([]string{w.pycparse}, args)...)
}

func oneThread(c command) command {
	c.env = []string{"GOMAXPROCS=1"}
	return c
}

func (w *workshop) hold(c contest) error {
	if w.err != nil {
		return w.err
	}
	return w.session.hold(c)
}

func versus(name string, baseline, own command) workload {
	return workload{name, []command{baseline, own}}
}

// normalized returns a copy of input with the same meaning in other bytes, so that diff has to look.
func (w *workshop) normalized(input string) string {
	path := w.path("normal-" + filepath.Base(input))
	w.make(w.own("normalize", input, "-o", path))
	return path
}

func (w *workshop) assembly(input string) string {
	path := w.path(filepath.Base(input) + ".pyasm")
	w.make(w.own("dis", "--asm", input, "-o", path))
	return path
}

func (w *workshop) zipped(input string) string {
	path := w.path(filepath.Base(input) + ".zip")
	w.make(w.command(w.python.Exe(), "-m", "zipfile", "-c", path, input))
	return path
}

// benchFiles times the commands that CPython has a counterpart of beside it, and the rest beside dis.
func benchFiles(s *session) error {
	w, err := newWorkshop(s)
	if err != nil {
		return err
	}
	lib, out := w.library, w.path("out")
	load, dis, archive := w.peer("load", lib), w.own("dis", lib), w.zipped(lib)
	disassemble, compile := w.peer("disassemble", lib), w.peer("compile_source", w.sources, out)
	const largeModule = "_pydecimal.py"
	err = w.hold(contest{
		name: "files", title: "A standard library, beside CPython",
		contestants: []string{"CPython " + filesVersion, "pycparse"},
		workloads: []workload{
			versus("info / marshal.loads", load, w.own("info", lib)),
			versus("info, one thread", load, oneThread(w.own("info", lib))),
			versus("dis / dis.dis", disassemble, dis),
			versus("dis, one thread", disassemble, oneThread(dis)),
			versus("extract / zipfile", w.command(w.python.Exe(), "-m", "zipfile", "-e", archive, out), w.own("extract", archive, "-o", out)),
			versus("asm / py_compile", compile, w.own("asm", w.assembly(lib), "-o", out)),
			versus("opt / py_compile", compile, w.own("opt", lib, "-o", out)),
			versus("asm / py_compile, "+largeModule,
				w.peer("compile_source", filepath.Join(w.sources, largeModule), out),
				w.own("asm", w.assembly(filepath.Join(lib, largeModule+"c")), "-o", out)),
		},
	})
	if err != nil {
		return err
	}
	return w.hold(contest{
		name: "files-dis", title: "A standard library, beside dis",
		contestants: []string{"dis", "command"},
		workloads: []workload{
			versus("dis --json", dis, w.own("dis", "--json", lib)),
			versus("dis --asm", dis, w.own("dis", "--asm", lib)),
			versus("dis of a zip", dis, w.own("dis", archive)),
			versus("check", dis, w.own("check", lib)),
			versus("diff", dis, w.own("diff", lib, w.normalized(lib))),
			versus("normalize", dis, w.own("normalize", lib, "-o", out)),
		},
	})
}

// benchSmallFile times each command on a file of a few kilobytes, where start-up is nearly all.
func benchSmallFile(s *session) error {
	w, err := newWorkshop(s)
	if err != nil {
		return err
	}
	small, out, empty := filepath.Join(w.library, "bisect.pyc"), w.path("out"), w.path("empty")
	w.make(w.command("go", "build", "-o", empty, "./tools/bench/files/empty"))
	c := contest{name: "small-file", title: "A small file", contestants: []string{"empty Go program", "pycparse"}, repeat: 50}
	for _, call := range [][]string{
		{"dis", small}, {"info", small}, {"tree", small}, {"check", small}, {"cfg", small},
		{"diff", small, w.normalized(small)},
		{"extract", w.zipped(small), "-o", out},
		{"normalize", small, "-o", out},
		{"asm", w.assembly(small), "-o", out},
		{"opt", small, "-o", out},
		{"versions"},
	} {
		c.workloads = append(c.workloads, versus(call[0], w.command(empty), w.own(call...)))
	}
	return w.hold(c)
}

// benchMemory shows how peak memory goes with the number of files and with the size of one.
func benchMemory(s *session) error {
	w, err := newWorkshop(s)
	if err != nil {
		return err
	}
	c := contest{name: "memory", title: "Memory", contestants: []string{"marshal.loads", "pycparse"}}
	add := func(what string, paths ...string) {
		for _, name := range []string{"info", "dis", "check"} {
			c.workloads = append(c.workloads, versus(name+", "+what,
				w.peer(append([]string{"load"}, paths...)...), w.own(append([]string{name}, paths...)...)))
		}
	}
	add("a library", w.library)
	add("a library five times", slices.Repeat([]string{w.library}, 5)...)
	for _, items := range []string{"1_000_000", "10_000_000"} {
		path := w.path(items + ".pyc")
		w.make(w.peer("make_constant", items, path))
		if info, err := os.Stat(path); err == nil {
			add(fmt.Sprintf("%s items in %s MB", items, formatMemory(info.Size())), path)
		}
	}
	return w.hold(c)
}
