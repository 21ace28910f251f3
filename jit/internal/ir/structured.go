package ir

import "slices"

// A Var is a variable that the builder turns into SSA values across the
// structured control flow of this file.
type Var struct {
	b    *Builder
	slot int
}

// Var declares a variable.
func (b *Builder) Var(initial *Value) Var {
	b.vars = append(b.vars, initial)
	return Var{b, len(b.vars) - 1}
}

// Get returns the variable's current value.
func (v Var) Get() *Value { return v.b.vars[v.slot] }

// Set assigns the variable.
func (v Var) Set(x *Value) { v.b.vars[v.slot] = x }

// A Label is the target of forward jumps.
type Label struct {
	block Block
	scope int // how many variables are declared at the label
	edges [][]*Value
}

// Label declares a label; variables declared later end at it.
func (b *Builder) Label() *Label { return &Label{scope: len(b.vars)} }

// Goto jumps forward.
func (b *Builder) Goto(l *Label) {
	if b.Block != nil {
		l.edges = append(l.edges, slices.Clone(b.vars[:l.scope]))
		b.Jump(&l.block)
	}
}

// GotoIf jumps forward if cond is not zero.
func (b *Builder) GotoIf(cond *Value, l *Label) { b.If(cond, func() { b.Goto(l) }) }

// ReturnIf returns x if cond is not zero.
func (b *Builder) ReturnIf(cond, x *Value) { b.If(cond, func() { b.Return(x) }) }

// Bind places a label.
func (b *Builder) Bind(l *Label) {
	b.Goto(l)
	b.vars = b.vars[:l.scope]
	if len(l.edges) == 0 {
		return
	}
	b.Start(&l.block)
	for i, first := range l.edges[0] {
		b.vars[i] = first
		if slices.ContainsFunc(l.edges, func(edge []*Value) bool { return edge[i] != first }) {
			b.vars[i] = b.Phi(first.Type)
			for _, edge := range l.edges {
				b.vars[i].Args = append(b.vars[i].Args, edge[i])
			}
		}
	}
}

// If runs then if cond is not zero.
func (b *Builder) If(cond *Value, then func()) { b.IfElse(cond, then, func() {}) }

// Rarely is If for a case that is kept out of the straight path.
func (b *Builder) Rarely(cond *Value, then func()) { b.either(cond, true, then, func() {}) }

// IfElse runs then if cond is not zero, else otherwise.
func (b *Builder) IfElse(cond *Value, then, otherwise func()) { b.either(cond, false, then, otherwise) }

func (b *Builder) either(cond *Value, rare bool, then, otherwise func()) {
	switch {
	case b.Block == nil:
		return
	case cond.IsConst(0):
		otherwise()
		return
	case cond.Op == OpConst:
		then()
		return
	}
	end, before, cold := b.Label(), slices.Clone(b.vars), b.cold
	yes, no := b.Branch(cond)
	b.cold = cold || rare
	b.Start(yes)
	then()
	b.Goto(end)
	b.vars, b.cold = before, cold
	b.Start(no)
	otherwise()
	b.Bind(end)
}

// Choose returns the value of then if cond is not zero, else of otherwise.
func (b *Builder) Choose(cond *Value, then, otherwise func() *Value) *Value {
	result := b.Var(b.Const(0))
	b.IfElse(cond, func() { result.Set(then()) }, func() { result.Set(otherwise()) })
	return result.End()
}

// Loop repeats body until it jumps to done.
func (b *Builder) Loop(body func(done *Label)) {
	if b.Block == nil {
		return
	}
	done, header := b.Label(), &Block{}
	b.Jump(header)
	b.Start(header)
	for i, v := range b.vars {
		b.vars[i] = b.Phi(v.Type, v)
	}
	body(done)
	if b.Block != nil {
		for i, phi := range header.Phis {
			phi.Args = append(phi.Args, b.vars[i])
		}
		b.Jump(header)
	}
	b.Bind(done)
}

// For runs body for each i from first up to, but without, end.
func (b *Builder) For(first, end *Value, body func(i *Value)) {
	i := b.Var(first)
	b.Loop(func(done *Label) {
		b.GotoIf(b.Compare(i.Get(), NotLt, end), done)
		body(i.Get())
		i.Set(b.Plus(i.Get(), 1))
	})
	i.End()
}

// Times runs body for each i from zero up to, but without, n.
func (b *Builder) Times(n *Value, body func(i *Value)) { b.For(b.Const(0), n, body) }

// End returns the variable's value and ends its scope, with that of all declared after it.
func (v Var) End() *Value {
	x := v.Get()
	v.b.vars = v.b.vars[:v.slot]
	return x
}
