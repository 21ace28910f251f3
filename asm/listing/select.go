package listing

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/asm/repr"
	"github.com/pycparse/pycparse/code"
)

// Named is a code object with its qualified name, such as "Shape.area".
// Before 3.11, files do not hold that name, and it follows from the nesting.
type Named struct {
	*code.Code
	Qualified string
	// Parent is nil for the module.
	Parent *code.Code
}

// maxQualifier bounds the part of a derived name that is repeated from its parent.
const maxQualifier = 500

// Select yields the code objects in root whose plain or qualified name matches glob, as in [path.Match]:
// each once, parents first. An empty glob matches all.
func Select(root *code.Code, glob string) iter.Seq[Named] {
	return func(yield func(Named) bool) {
		seen := map[*code.Code]bool{}
		for pending := []Named{nameRoot(root)}; len(pending) > 0; {
			n := pending[len(pending)-1]
			if pending = pending[:len(pending)-1]; seen[n.Code] {
				continue
			}
			seen[n.Code] = true
			if n.matches(glob) && !yield(n) {
				return
			}
			for _, v := range slices.Backward(n.Consts) {
				if child, ok := v.(*code.Code); ok && !seen[child] {
					pending = append(pending, n.child(child))
				}
			}
		}
	}
}

func nameRoot(root *code.Code) Named { return Named{}.child(root) }

func (n Named) child(c *code.Code) Named {
	child := Named{c, c.QualName, n.Code}
	switch {
	case c.QualName != "":
	case n.Parent == nil || len(n.Qualified)+len(c.Name) > maxQualifier:
		child.Qualified = c.Name
	case n.Flags&code.FlagOptimized != 0:
		child.Qualified = n.Qualified + ".<locals>." + c.Name
	default:
		child.Qualified = n.Qualified + "." + c.Name
	}
	return child
}

func (n Named) matches(glob string) bool {
	if glob == "" {
		return true
	}
	plain, _ := path.Match(glob, n.Name)
	qualified, _ := path.Match(glob, n.Qualified)
	return plain || qualified
}

// chooses reports whether a code object is to be listed.
func (l *Lister) chooses(n Named) bool {
	return n.matches(l.Name) && (l.Find == "" || l.finds(n.Code))
}

func (l *Lister) finds(c *code.Code) bool {
	found := slices.ContainsFunc(c.Names, func(name string) bool { return strings.Contains(name, l.Find) })
	for _, v := range c.Consts {
		switch v.(type) {
		case *code.Code:
		case code.Str, code.Bytes:
			found = found || strings.Contains(code.TextOf(v), l.Find)
		default:
			l.scratch = repr.Append(l.scratch[:0], v, c.Release, max(l.searchAllowance, shortLength))
			l.searchAllowance -= len(l.scratch)
			found = found || bytes.Contains(l.scratch, []byte(l.Find))
		}
	}
	return found
}
