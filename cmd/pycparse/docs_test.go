package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const clone = "../.."

// eachPage runs f as a subtest for the README and each page of the docs.
func eachPage(t *testing.T, f func(t *testing.T, path, text string)) {
	pages, err := filepath.Glob(clone + "/docs/*.md")
	must(t, err)
	for _, page := range append(pages, clone+"/README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			f(t, page, readText(t, page))
		})
	}
}

// TestDocsSessions runs the console blocks of each page, in order, in one folder. A command must print what follows it
// on the page, where "..." stands for any text, and must succeed unless it shows an error or a difference.
// "$ cat FILE" of a file that is not there makes it, and a page's Go blocks together are main.go.
func TestDocsSessions(t *testing.T) {
	eachPage(t, func(t *testing.T, _, page string) {
		if blocks(page, "console") == nil {
			return
		}
		sh := newShell(t)
		sh.create(t, "main.go", strings.Join(blocks(page, "go"), "\n"))
		for section := range strings.SplitSeq(page, "\n## ") {
			title, _, _ := strings.Cut(section, "\n")
			if session := strings.Join(blocks(section, "console"), ""); session != "" {
				t.Run(title, func(t *testing.T) { sh.replay(t, session) })
			}
		}
	})
}

// TestDocsCommands runs what the pages show without its output: sh blocks, and whole calls of pycparse in the text.
func TestDocsCommands(t *testing.T) {
	eachPage(t, func(t *testing.T, _, page string) {
		var calls []string
		for _, match := range regexp.MustCompile("`(pycparse [^`\n]*[./][^`\n]*)`").FindAllStringSubmatch(page, -1) {
			if !regexp.MustCompile(`\b[A-Z]+\b`).MatchString(match[1]) { // not a form such as "pycparse PATH..."
				calls = append(calls, match[1])
			}
		}
		runInProject(t, append(blocks(page, "sh"), calls...))
	})
}

func TestExamplesInHelp(t *testing.T) {
	for _, cmd := range commands {
		t.Run(cmd.name, func(t *testing.T) {
			t.Parallel()
			if !strings.Contains(cmd.example, "pycparse "+cmd.name) || !strings.Contains(overview(), "\n  "+cmd.name+" ") {
				t.Error("no example, or not in the overview")
			}
			runInProject(t, []string{cmd.example})
		})
	}
}

// TestDocsReferences checks that each link leads to a file and a heading, and that each make target exists.
func TestDocsReferences(t *testing.T) {
	makefiles, err := filepath.Glob(clone + "/mk/*.mk")
	must(t, err)
	var rules strings.Builder
	for _, path := range append(makefiles, clone+"/Makefile") {
		rules.WriteString(readText(t, path))
	}
	eachPage(t, func(t *testing.T, path, page string) {
		for _, match := range regexp.MustCompile("`make ([a-z][a-z -]*[a-z])").FindAllStringSubmatch(page, -1) {
			for target := range strings.FieldsSeq(match[1]) {
				if !strings.Contains(rules.String(), "\n"+target+":") {
					t.Errorf("there is no make %s", target)
				}
			}
		}
		for _, match := range regexp.MustCompile(`\]\(([^):#\s]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(page, -1) {
			text := page
			if match[1] != "" {
				text = readText(t, filepath.Join(filepath.Dir(path), match[1]))
			}
			if heading := `(?im)^#+ \W*` + strings.ReplaceAll(match[2], "-", `\W+`) + `\W*$`; match[2] != "" && !regexp.MustCompile(heading).MatchString(text) {
				t.Errorf("%s#%s leads to no heading", match[1], match[2])
			}
		}
	})
}

// blocks returns the contents of a page's code blocks in one language.
func blocks(page, language string) (found []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

// runInProject runs scripts that must succeed, one after another, among the files that project.sh makes.
func runInProject(t *testing.T, scripts []string) {
	if len(scripts) == 0 {
		return
	}
	sh := newShell(t)
	sh.succeed(t, readText(t, "testdata/docs/project.sh"))
	for _, script := range scripts {
		t.Run("", func(t *testing.T) { sh.succeed(t, script) })
	}
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
