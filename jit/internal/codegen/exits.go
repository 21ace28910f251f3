package codegen

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/amd64"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/regalloc"
)

// A site table says where the values of an exit are at one place in the code.
// Its fields have 32 bits. A location is an offset from the function's stack
// pointer, below which the exit stub saves the registers; or, with
// ConstantLocation added, the position of a constant.
const (
	siteFrameSize = 0
	SiteRecipe    = 4 // the position of the exit's recipe
	SiteLocations = 8

	ConstantLocation = 1

	savedRegisters = 8 * regalloc.MaxRegs
)

type site struct {
	exit        *ir.Exit
	kept        []regalloc.Loc
	table, stub amd64.Label
}

// constants is the function's pool of 64-bit constants.
type constants struct {
	values []int64
	labels []amd64.Label
	index  map[int64]int
}

func (g *generator) pooled(n int64) int {
	c := &g.constants
	i, ok := c.index[n]
	if !ok {
		if c.index == nil {
			c.index = map[int64]int{}
		}
		i = len(c.values)
		c.values, c.labels, c.index[n] = append(c.values, n), append(c.labels, g.NewLabel()), i
	}
	return i
}

func (g *generator) constant(bits int64) amd64.Mem {
	i := g.pooled(bits)
	return amd64.Mem{Base: amd64.RIP, Label: g.constants.labels[i]}
}

// siteOf returns the step's site. Consecutive guards mostly share one.
func (g *generator) siteOf(s *regalloc.Step) *site {
	if n := len(g.sites); n == 0 || g.sites[n-1].exit != s.Value.Exit || !slices.Equal(g.sites[n-1].kept, s.Kept) {
		g.sites = append(g.sites, site{exit: s.Value.Exit, kept: s.Kept, table: g.NewLabel()})
	}
	return &g.sites[len(g.sites)-1]
}

func (g *generator) site(s *regalloc.Step) amd64.Label { return g.siteOf(s).table }

// exitLabel returns where to jump to take the step's exit.
func (g *generator) exitLabel(s *regalloc.Step) amd64.Label {
	site := g.siteOf(s)
	if table := site.table; site.stub == 0 {
		site.stub = g.aside(func() { g.leave(table) })
	}
	return site.stub
}

func (g *generator) leave(table amd64.Label) {
	g.Lea(rax, amd64.Mem{Base: amd64.RIP, Label: table})
	g.JumpTo(g.exit)
}

// tables emits the constant pool, the recipes and the site tables.
func (g *generator) tables() {
	for _, s := range g.sites {
		for _, l := range s.kept {
			if l.Kind == regalloc.Floating {
				g.pooled(l.Value.Imm)
			}
		}
	}
	g.Align(8)
	pool := g.Position()
	for i, n := range g.constants.values {
		g.Bind(g.constants.labels[i])
		g.Data64(uint64(n))
	}
	recipes := make(map[*ir.Exit]int64, len(g.sites))
	for _, s := range g.sites {
		if _, done := recipes[s.exit]; !done {
			recipes[s.exit] = g.Position()
			for _, word := range s.exit.Recipe {
				g.Data32(word)
			}
		}
		g.Bind(s.table)
		g.Data32(uint32(g.frameSize))
		g.Data32(uint32(recipes[s.exit]))
		for _, l := range s.kept {
			g.Data32(uint32(g.location(l, pool)))
		}
	}
}

func (g *generator) location(l regalloc.Loc, pool int64) int64 {
	switch {
	case l.Kind == regalloc.InReg:
		return 8*int64(l.Reg) - savedRegisters
	case l.Kind == regalloc.InSlot:
		return int64(g.slot(l).Disp)
	case l.Value.Op != ir.OpConst:
		panic("codegen: an exit cannot keep " + l.Value.String())
	}
	return pool + 8*int64(g.pooled(l.Value.Imm)) + ConstantLocation
}
