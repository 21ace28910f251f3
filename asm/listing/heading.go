package listing

import (
	"github.com/pycparse/pycparse/code"
)

// heading writes what precedes a code object's instructions: its signature, place, flags and variables.
func (l *Lister) heading(n Named) {
	c := n.Code
	locals := c.Locals()
	text := l.paint(append(l.text, '\n'), heading)
	kind := kindOf(n)
	text = l.appendName(append(text, kind...), n.Qualified)
	if kind == "def " || kind == "async def " {
		text, locals = l.appendParameters(text, c, locals)
	}
	text = append(l.paint(l.endLine(text), faint), "  "...)

	if l.result.Listed == 1 || n.Parent.Filename != c.Filename {
		text = append(l.appendName(append(text, "file "...), c.Filename), ", "...)
	}
	if c.FirstLine != 0 || c.StackSize != 0 {
		text = appendInt(append(text, "line "...), c.FirstLine)
		text = append(appendInt(append(text, ", stack "...), c.StackSize), ", "...)
	}
	l.text = l.endLine(l.appendFlags(append(text, "flags"...), c))

	l.variables("  locals ", locals)
	l.variables("  cells ", c.Cells())
	l.variables("  free ", c.Frees())
}

// kindOf returns the word that goes before a code object's name. Old releases do not tell a class from a function.
func kindOf(n Named) string {
	switch {
	case n.Flags&(code.FlagCoroutine|code.FlagAsyncGenerator) != 0:
		return "async def "
	case n.Flags&(code.FlagOptimized|code.FlagVarArgs|code.FlagVarKeywords) != 0 || n.ArgCount > 0 || n.KwOnlyArgCount > 0:
		return "def "
	case n.Parent == nil:
		return "module "
	case len(n.Names) > 1 && n.Names[1] == "__module__":
		return "class "
	}
	return "code "
}

// appendParameters appends the parameter list, and returns the local variables that are not in it.
// Their order among the locals is positional, keyword-only, *args, **kwargs.
func (l *Lister) appendParameters(dst []byte, c *code.Code, locals []string) ([]byte, []string) {
	take := func(n int) (taken []string) {
		n = max(0, min(n, len(locals)))
		taken, locals = locals[:n], locals[n:]
		return taken
	}
	separator := ""
	add := func(prefix string, names ...string) {
		for _, name := range names {
			dst = l.drained(l.appendName(append(append(dst, separator...), prefix...), name))
			separator = ", "
		}
	}

	dst = append(dst, '(')
	positionalOnly := take(min(c.PosOnlyArgCount, c.ArgCount))
	if add("", positionalOnly...); len(positionalOnly) > 0 {
		add("/", "")
	}
	add("", take(c.ArgCount-len(positionalOnly))...)
	keywordOnly := take(c.KwOnlyArgCount)
	if c.Flags&code.FlagVarArgs != 0 {
		add("*", take(1)...)
	} else if len(keywordOnly) > 0 {
		add("*", "")
	}
	add("", keywordOnly...)
	if c.Flags&code.FlagVarKeywords != 0 {
		add("**", take(1)...)
	}
	return append(dst, ')'), locals
}

func (l *Lister) variables(title string, names []string) {
	if len(names) == 0 {
		return
	}
	text := l.paint(l.text, faint)
	for _, name := range names {
		text, title = l.drained(l.appendName(append(text, title...), name)), ", "
	}
	l.text = l.endLine(text)
}
