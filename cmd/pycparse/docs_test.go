package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/tools/pythontest"
)

// TestDocs runs the console blocks of each page, in order, in one folder that starts with the fixtures and the
// examples. A command must print what follows it on the page, where "..." stands for any text, and must succeed
// unless it shows an error or a difference. "$ cat FILE" of a file that is not there makes it.
func TestDocs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the docs show a Unix shell")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		text, _ := os.ReadFile(page)
		if shown := shownCommands(string(text)); len(shown) > 0 {
			t.Run(filepath.Base(page), func(t *testing.T) {
				t.Parallel()
				runPage(t, shown)
			})
		}
	}
}

type shownCommand struct{ line, output string }

func shownCommands(page string) (shown []shownCommand) {
	for _, block := range regexp.MustCompile("(?ms)^```console(\n.*?)^```$").FindAllStringSubmatch(page, -1) {
		for _, text := range strings.Split(block[1], "\n$ ")[1:] {
			line, output, _ := strings.Cut(text, "\n")
			shown = append(shown, shownCommand{line, strings.TrimRight(output, "\n")})
		}
	}
	return shown
}

func runPage(t *testing.T, shown []shownCommand) {
	dir := t.TempDir()
	for to, from := range map[string]string{".": fixtures, "examples": "../../examples"} {
		if err := os.CopyFS(filepath.Join(dir, to), os.DirFS(from)); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range shown {
		if name, ok := strings.CutPrefix(c.line, "cat "); ok {
			if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
				_ = os.WriteFile(filepath.Join(dir, name), []byte(c.output+"\n"), 0o666) // or else cat fails
			}
		}
		cmd := exec.Command("sh", "-c", c.line)
		cmd.Dir, cmd.Env = dir, pythontest.Environ()
		if regexp.MustCompile(`(^|[|&;] )(python|pycparse run)`).MatchString(c.line) {
			bin := filepath.Dir(pythontest.Find(t, "3.13").Exe())
			cmd.Env = append(cmd.Env, "PATH="+bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
		}
		out, err := cmd.CombinedOutput()
		mayFail := strings.Contains(c.output, "pycparse: ") || strings.HasPrefix(c.output, "--- ")
		pattern := strings.NewReplacer("\n\\.\\.\\.\n", "\n(.*\n)?", `\.\.\.`, ".*").Replace(regexp.QuoteMeta(c.output))
		if !regexp.MustCompile(`(?s)\A`+pattern+`\n*\z`).Match(out) || err != nil && !mayFail {
			t.Errorf("$ %s\n%s(%v)\nThe page shows:\n%s", c.line, out, err, c.output)
		}
	}
}
