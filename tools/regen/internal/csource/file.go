// Package csource reads the functions and macros of a C file, without a
// preprocessor and without its headers.
package csource

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/pycparse/pycparse/gen/c"
)

// File is a C source file. Of a name that #if defines twice, it has the first definition.
type File struct {
	Path string
	// Constants maps each macro without parameters to its text.
	Constants map[string]string
	// AllConstants has the texts that #if gives it on other platforms too.
	AllConstants map[string][]string
	// Words are the texts of all tokens outside directives.
	Words []string

	definitions map[string]definition
}

// A definition is a function, or a macro with parameters, that is not yet parsed.
type definition struct {
	params []string
	body   []antlr.Token
	macro  bool
}

// Function is a function, or a macro with parameters.
type Function struct {
	Name   string
	Params []string
	Body   c.IBlockContext
	Macro  bool
}

// Error is a fault at a place in a C file.
type Error struct {
	Path    string
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message) }

// Errorf returns an [Error] at a line of f.
func (f *File) Errorf(line int, format string, args ...any) error {
	return &Error{f.Path, line, fmt.Sprintf(format, args...)}
}

// Read finds the definitions in a file. Their bodies are parsed on demand.
func Read(path string) (*File, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	f := &File{Path: path, Constants: map[string]string{}, AllConstants: map[string][]string{}, definitions: map[string]definition{}}
	tokens := tokenize(string(text), 1)
	macros := map[string]string{}
	for _, token := range tokens {
		if isDirective(token) {
			f.define(token, macros)
		} else {
			f.Words = append(f.Words, token.GetText())
		}
	}
	f.scan(tokens, macros)
	return f, nil
}

func tokenize(text string, line int) []antlr.Token {
	return c.NewCLexer(antlr.NewInputStream(strings.Repeat("\n", line-1) + text)).GetAllTokens()
}

func isDirective(token antlr.Token) bool { return token.GetTokenType() == c.CLexerDIRECTIVE }

var (
	define = regexp.MustCompile(`(?s)^#\s*define\s+(\w+)(\([^)]*\))?(.*)`)
	word   = regexp.MustCompile(`\w+`)
	paste  = regexp.MustCompile(`\s*##\s*`)
)

// scan collects functions. macros holds the text of the macros with parameters, as
// one that is called outside any function may expand to a function.
func (f *File) scan(tokens []antlr.Token, macros map[string]string) {
	for i := 0; i < len(tokens); i++ {
		token := tokens[i]
		switch {
		case token.GetText() == "{":
			i = closing(tokens, i)
		case token.GetTokenType() == c.CLexerNAME && i+1 < len(tokens) && tokens[i+1].GetText() == "(":
			end := closing(tokens, i+1)
			name, params := token.GetText(), parameters(tokens[i+2:end])
			if text, ok := macros[name]; ok {
				macro := f.definitions[name]
				f.scan(tokenize(expand(text, macro.params, params), macro.body[0].GetLine()), macros)
			} else if open := bodyStart(tokens, end+1); open >= 0 {
				end = closing(tokens, open)
				f.add(name, definition{params: params, body: tokens[open : end+1]})
			}
			i = end
		}
	}
}

func (f *File) define(directive antlr.Token, macros map[string]string) {
	match := define.FindStringSubmatch(directive.GetText())
	if match == nil {
		return
	}
	name, params, text := match[1], match[2], match[3]
	if params != "" {
		if f.add(name, definition{word.FindAllString(params, -1), tokenize("{"+text+"\n;}", directive.GetLine()), true}) {
			macros[name] = text
		}
		return
	}
	var value strings.Builder
	for _, token := range tokenize(text, 1) {
		value.WriteString(token.GetText())
	}
	f.AllConstants[name] = append(f.AllConstants[name], value.String())
	f.Constants[name] = f.AllConstants[name][0]
}

func (f *File) add(name string, d definition) bool {
	if f.Defines(name) {
		return false
	}
	f.definitions[name] = d
	return true
}

func expand(text string, params, args []string) string {
	return paste.ReplaceAllString(word.ReplaceAllStringFunc(text, func(w string) string {
		if i := slices.Index(params, w); i >= 0 && i < len(args) {
			return args[i]
		}
		return w
	}), "")
}

// closing returns the index of the bracket that closes the one at open.
func closing(tokens []antlr.Token, open int) int {
	depth := 0
	for i := open; i < len(tokens); i++ {
		switch tokens[i].GetText() {
		case "(", "{":
			depth++
		case ")", "}":
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(tokens) - 1
}

// parameters returns the last word of each item in a list.
func parameters(list []antlr.Token) []string {
	var names []string
	for i, token := range list {
		if i+1 == len(list) || list[i+1].GetText() == "," {
			names = append(names, token.GetText())
		}
	}
	return names
}

// bodyStart returns the index of the brace that follows a parameter list, maybe
// after K&R declarations, or -1 if the list belongs to no definition.
func bodyStart(tokens []antlr.Token, from int) int {
	for i := from; i < len(tokens); i++ {
		switch text := tokens[i].GetText(); {
		case text == "{" && (i == from || tokens[i-1].GetText() == ";"):
			return i
		case text == "{", text == "(", text == ";" && i == from:
			return -1
		}
	}
	return -1
}

// Defines reports whether the file has a function, or a macro with parameters, of that name.
func (f *File) Defines(name string) bool {
	_, ok := f.definitions[name]
	return ok
}

var alternative = regexp.MustCompile(`^#\s*(else|elif|if\s+0\b)`)

// Function parses the named function. Code under #if is taken to be compiled.
func (f *File) Function(name string) (*Function, error) {
	d, ok := f.definitions[name]
	if !ok {
		return nil, f.Errorf(1, "%s is not defined", name)
	}
	for _, token := range d.body {
		if isDirective(token) && alternative.MatchString(token.GetText()) {
			return nil, f.Errorf(token.GetLine(), "cannot tell which side of %q is compiled", token.GetText())
		}
	}
	source := &replay{CLexer: c.NewCLexer(antlr.NewInputStream("")), tokens: d.body}
	parser := c.NewCParser(antlr.NewCommonTokenStream(source, antlr.TokenDefaultChannel))
	// SLL gives a dangling else to the nearest if, as C does, without a search.
	parser.Interpreter.SetPredictionMode(antlr.PredictionModeSLL)
	faults := &firstFault{file: f}
	parser.RemoveErrorListeners()
	parser.AddErrorListener(faults)
	body := parser.Block()
	return &Function{name, d.params, body, d.macro}, faults.err
}

// replay is a lexer that hands out tokens that were read before, and then EOF.
type replay struct {
	*c.CLexer
	tokens []antlr.Token
}

func (r *replay) NextToken() antlr.Token {
	if len(r.tokens) == 0 {
		return r.CLexer.NextToken()
	}
	token := r.tokens[0]
	r.tokens = r.tokens[1:]
	return token
}

type firstFault struct {
	antlr.DefaultErrorListener
	file *File
	err  error
}

func (l *firstFault) SyntaxError(_ antlr.Recognizer, token any, line, _ int, _ string, _ antlr.RecognitionException) {
	if l.err == nil {
		l.err = l.file.Errorf(line, "cannot parse C at %q", token.(antlr.Token).GetText())
	}
}
