package asm

import (
	"sync"

	"github.com/pycparse/pycparse/asm/internal/syntax"
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
)

// A workspace is the memory in which one code object after another is lifted, read or built.
type workspace struct {
	source   code.Code // what the decoder is given
	decoder  flow.Decoder
	lifter   lifter
	lines    syntax.Reader
	operands operands
	draft    draft
	builder  builder
}

// idleWorkspaces spares a small file the cost of growing a workspace, which is more than that of its work.
var idleWorkspaces = sync.Pool{New: func() any { return new(workspace) }}

func borrowWorkspace() *workspace { return idleWorkspaces.Get().(*workspace) }

func (w *workspace) giveBack() { idleWorkspaces.Put(w) }
