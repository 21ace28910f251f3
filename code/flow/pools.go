package flow

import (
	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/versions"
)

// pools finds the entries of a graph's constants, names and local variables.
type pools struct {
	keyer         code.Keyer
	consts        index[code.Key]
	names, locals index[string]
}

// index maps keys to their first place in a pool. It is filled on demand, and
// catches up with a pool that was edited directly.
type index[K comparable] struct {
	places map[K]int
	filled int
}

func (x *index[K]) find(key K, size int, keyAt func(int) K) (place int, ok bool) {
	if place, ok = x.places[key]; x.places == nil || x.filled > size || ok && keyAt(place) != key {
		x.places, x.filled = make(map[K]int, size), 0
	}
	for ; x.filled < size; x.filled++ {
		k := keyAt(x.filled)
		if _, known := x.places[k]; !known {
			x.places[k] = x.filled
		}
	}
	place, ok = x.places[key]
	return place, ok
}

// Const returns the index of a constant, which it adds if there is no equal one.
func (g *Graph) Const(v code.Value) int {
	c, p := g.Code, &g.pools
	if i, ok := p.consts.find(p.keyer.PoolKey(v), len(c.Consts), func(i int) code.Key { return p.keyer.PoolKey(c.Consts[i]) }); ok {
		return i
	}
	// A string that came first would become the function's docstring.
	if len(c.Consts) == 0 && g.couldBeDocstring(v) {
		c.Consts = append(c.Consts, code.None)
	}
	c.Consts = append(c.Consts, v)
	return len(c.Consts) - 1
}

func (g *Graph) couldBeDocstring(v code.Value) bool {
	_, isStr := v.(code.Str)
	_, isBytes := v.(code.Bytes)
	r := g.Code.Release
	return (isStr || isBytes && !r.Has(versions.UnicodeText)) && g.Code.Flags&code.FlagNewLocals != 0 && !r.Has(versions.DocstringFlag)
}

// ConstOf returns the constant that a node refers to, or nil if it refers to none.
func (g *Graph) ConstOf(n *Node) code.Value {
	if i := n.Operand(); n.Op.Arg == versions.ArgConst && i < len(g.Code.Consts) {
		return g.Code.Consts[i]
	}
	return nil
}

// Name returns the index of a name, which it adds if it is new.
func (g *Graph) Name(name string) int { return intern(&g.pools.names, &g.Code.Names, name) }

func intern(x *index[string], pool *[]string, name string) int {
	if i, ok := x.find(name, len(*pool), func(i int) string { return (*pool)[i] }); ok {
		return i
	}
	*pool = append(*pool, name)
	return len(*pool) - 1
}

// Local returns the index of a local variable, which it adds if it is new. Where
// that puts it after cell or free variables, Encode renumbers them.
func (g *Graph) Local(name string) int {
	c := g.Code
	if !c.Release.Has(versions.LocalsPlus) {
		i := intern(&g.pools.locals, &c.VarNames, name)
		c.NLocals = max(c.NLocals, len(c.VarNames))
		return i
	}
	i := intern(&g.pools.locals, &c.LocalsPlusNames, name)
	for len(c.LocalsPlusKinds) < len(c.LocalsPlusNames) {
		c.LocalsPlusKinds = append(c.LocalsPlusKinds, code.KindLocal)
	}
	return i
}

// NameOf returns the name or variable that a node refers to, or "" if it refers to none.
func (g *Graph) NameOf(n *Node) string {
	switch kind, i := n.Op.Arg, n.Operand(); {
	case kind == versions.ArgName && i < len(g.Code.Names):
		return g.Code.Names[i]
	case kind == versions.ArgLocal || kind == versions.ArgFree:
		name, _ := g.Code.Variable(kind, i)
		return name
	}
	return ""
}
