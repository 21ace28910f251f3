package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/tools/pythontest"
)

// A shell runs commands in a folder that starts with the fixtures and the examples.
type shell struct {
	dir, prelude string
	env          []string
}

func newShell(t *testing.T) shell {
	if runtime.GOOS == "windows" {
		t.Skip("the docs show a Unix shell")
	}
	root, err := filepath.Abs(clone)
	must(t, err)
	sh := shell{dir: t.TempDir(), prelude: readText(t, "testdata/docs/shell.sh")}
	sh.env = append(pythontest.Environ(), "CLONE="+root, "GOBIN="+t.TempDir(), "PYINSTALLER_CONFIG_DIR="+t.TempDir(),
		"VIRTUAL_ENV=", "MAKEFLAGS=")
	must(t, os.CopyFS(sh.dir, os.DirFS(fixtures)))
	must(t, os.CopyFS(filepath.Join(sh.dir, "examples"), os.DirFS(clone+"/examples")))
	sh.succeed(t, "find examples -name __pycache__ -prune -exec rm -r {} +")
	return sh
}

// run skips the test if a script needs what is not installed.
func (sh shell) run(t *testing.T, script string) (string, error) {
	t.Helper()
	uses := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(script) }
	for program, pattern := range map[string]string{"dot": `\.svg\b`, "make": `(?m)^make `} {
		if _, err := exec.LookPath(program); err != nil && uses(pattern) {
			t.Skip(err)
		}
	}
	path := filepath.SplitList(os.Getenv("PATH"))
	switch {
	case uses(`^pyinstaller `):
		path = slices.Insert(path, 0, filepath.Dir(pythontest.Find(t, "3.13", pythontest.PyInstaller).Exe()))
	case uses(`\bpytest\b`):
		path = slices.Insert(path, 0, linksTo(t, pythontest.Find(t, "3.13", pythontest.Packages)))
	case uses(`(?m)(^|[|&;] )(python|pycparse run)`):
		path = slices.Insert(path, 0, linksTo(t, pythontest.Find(t, "3.13")))
	}
	cmd := exec.Command("sh", "-ec", sh.prelude+script)
	cmd.Dir, cmd.Env = sh.dir, append(slices.Clip(sh.env), "PATH="+strings.Join(path, string(filepath.ListSeparator)))
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// linksTo returns a folder in which each name of Python leads to p.
func linksTo(t *testing.T, p pythontest.Python) string {
	dir := t.TempDir()
	for _, name := range []string{"python", "python3", "python" + p.Version} {
		must(t, os.Symlink(p.Exe(), filepath.Join(dir, name)))
	}
	return dir
}

func (sh shell) succeed(t *testing.T, script string) {
	t.Helper()
	if out, err := sh.run(t, script); err != nil {
		t.Fatalf("%s\n%s(%v)", script, out, err)
	}
}

// create makes a file, unless it is there.
func (sh shell) create(t *testing.T, name, text string) {
	if path := filepath.Join(sh.dir, name); isMissing(path) {
		must(t, os.WriteFile(path, []byte(text), 0o666))
	}
}

func (sh shell) replay(t *testing.T, session string) {
	for _, step := range strings.Split("\n"+session, "\n$ ")[1:] {
		line, shown, _ := strings.Cut(step, "\n")
		shown = strings.TrimRight(shown, "\n")
		if name, ok := strings.CutPrefix(line, "cat "); ok {
			sh.create(t, name, shown+"\n")
		}
		if strings.Contains(line, "pycparse run") && runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" {
			t.Skip("the page shows the JIT")
		}
		out, err := sh.run(t, line)
		mayFail := strings.Contains(shown, "pycparse: ") || strings.Contains("\n"+shown, "\n--- ")
		if !looksLike(out, shown) || err != nil && !mayFail {
			t.Errorf("$ %s\n%s(%v)\nThe page shows:\n%s", line, out, err, shown)
		}
	}
}

// looksLike compares output with what a page shows. A line with "..." in it may have columns of any width.
func looksLike(out, shown string) bool {
	var pattern strings.Builder
	for line := range strings.SplitSeq(shown, "\n") {
		switch quoted := regexp.QuoteMeta(line); {
		case line == "...":
			pattern.WriteString(`(.*\n)?`)
		case strings.Contains(line, "..."):
			pattern.WriteString(strings.ReplaceAll(regexp.MustCompile(" +").ReplaceAllString(quoted, " +"), `\.\.\.`, ".*") + `\n`)
		default:
			pattern.WriteString(quoted + `\n`)
		}
	}
	return regexp.MustCompile(`(?s)\A` + pattern.String() + `\z`).MatchString(strings.TrimRight(out, "\n") + "\n")
}

func TestLooksLike(t *testing.T) {
	for shown, want := range map[string]bool{
		"a  1\nb\nc": true, "a ...\n...\nc": true, "...\nb\n...": true, "a  1\n...\nb\nc": true,
		"": false, "a 1\nb\nc": false, "a  1\nb": false, "...\nd\n...": false,
	} {
		if looksLike("a  1\nb\nc\n", shown) != want {
			t.Errorf("%q: want %v", shown, want)
		}
	}
}
