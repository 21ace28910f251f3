package regalloc

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/ir/testdata/irtest"
	"github.com/pycparse/pycparse/jit/internal/passes"
)

// testMachine returns a target with so many allocatable registers of each class.
func testMachine(registers int) *Machine {
	run := func(first Reg, n int) (list []Reg) {
		for r := range Reg(n) {
			list = append(list, first+r)
		}
		return list
	}
	return &Machine{
		Allocatable: [3][]Reg{ir.Word: run(0, registers), ir.Float: run(16, registers)},
		Params:      run(0, irtest.MaxWords),
		Arguments:   [3][]Reg{ir.Word: run(1, irtest.MaxWords), ir.Float: run(16, irtest.MaxFloats)},
		Target:      0,
		Spare:       [3]Reg{ir.Word: 15, ir.Float: 31},
	}
}

// A datum is one execution of a value, or a floating value.
type datum struct {
	value *ir.Value
	turn  int
}

// A tracer follows data through an allocated function along any path, feasible or not.
type tracer struct {
	*Machine
	slots   int
	places  map[Loc]datum
	current map[*ir.Value]datum
	turns   int
}

func place(l Loc) Loc {
	if l.Kind == InReg {
		return Loc{Kind: InReg, Reg: l.Reg}
	}
	return Loc{Kind: l.Kind, Slot: l.Slot}
}

func (tr *tracer) datumOf(v *ir.Value) datum {
	if v.Op.Floating() {
		return datum{value: v}
	}
	return tr.current[v]
}

func (tr *tracer) read(l Loc) datum {
	if l.Kind == Floating {
		return datum{value: l.Value}
	}
	return tr.places[place(l)]
}

func (tr *tracer) write(l Loc, d datum) error {
	if l.Kind == InSlot && int(l.Slot) >= tr.slots {
		return fmt.Errorf("slot %d is outside the frame", l.Slot)
	}
	tr.places[place(l)] = d
	return nil
}

func (tr *tracer) expect(values []*ir.Value, locs []Loc) error {
	for i, v := range values {
		if got := tr.read(locs[i]); got != tr.datumOf(v) {
			return fmt.Errorf("%s is not at %+v, which holds %v", v, locs[i], got)
		}
	}
	return nil
}

func (tr *tracer) step(s Step) error {
	v, args := s.Value, slices.Clone(s.Args)
	if v == nil {
		return tr.write(s.Dst, tr.read(args[0]))
	}
	if v.Op == ir.OpCall {
		free := tr.Arguments
		for _, arg := range v.Args[1:] {
			args, free[arg.Type] = append(args, regOf(free[arg.Type][0], arg)), free[arg.Type][1:]
		}
	}
	if slices.ContainsFunc(args, func(l Loc) bool { return l.Kind == InSlot }) {
		return fmt.Errorf("an argument is in a slot: %+v", args)
	}
	if err := tr.expect(v.Args, args); err != nil {
		return err
	}
	if v.Op == ir.OpCall {
		maps.DeleteFunc(tr.places, func(l Loc, _ datum) bool { return l.Kind == InReg })
	}
	if v.Type != ir.Void {
		if s.Dst.Kind != InReg || !slices.Contains(tr.Allocatable[v.Type], s.Dst.Reg) {
			return fmt.Errorf("the result is at %+v", s.Dst)
		}
		tr.turns++
		tr.current[v] = datum{v, tr.turns}
		tr.places[place(s.Dst)] = tr.current[v]
	}
	// An operation may write its result before it fails.
	if v.Exit != nil {
		return tr.expect(v.Exit.Values, s.Kept)
	}
	return nil
}

func (tr *tracer) walk(f *ir.Func, placed *Result, choose irtest.Source) error {
	for b, budget := f.Blocks[0], 4*len(f.Blocks); budget > 0; budget-- {
		for _, s := range placed.Blocks[b.Index] {
			if err := tr.step(s); err != nil {
				return fmt.Errorf("b%d, at %v: %w", b.Index, s.Value, err)
			}
		}
		if len(b.Succs) == 0 {
			break
		}
		next := b.Succs[choose.IntN(len(b.Succs))]
		incoming := map[*ir.Value]datum{}
		for _, phi := range next.Phis {
			incoming[phi] = tr.datumOf(phi.Args[next.PredIndex(b)])
		}
		maps.Copy(tr.current, incoming)
		b = next
	}
	return nil
}

func TestValuesAreWhereStepsSay(t *testing.T) {
	for seed := range 240 {
		source := irtest.NewSource(seed)
		f, _ := source.Function(1+seed%80, 0)
		for _, pass := range passes.All[:seed%2*len(passes.All)] {
			pass.Run(f)
		}
		m := testMachine(irtest.MaxWords + seed%9)
		placed := Allocate(f, m)
		for range 4 {
			tr := &tracer{Machine: m, slots: placed.Slots, places: map[Loc]datum{}, current: map[*ir.Value]datum{}}
			if err := tr.walk(f, placed, source); err != nil {
				t.Fatalf("seed %d: %v\n%s", seed, err, f)
			}
		}
	}
}

func TestEconomy(t *testing.T) {
	for _, test := range []struct {
		name, text   string
		slots, moves int // the moves of the last block
	}{
		{name: "a counting loop needs no moves", text: `
			b0:
			  v0 = param
			  jump -> b1
			b1: <- b0 b3
			  v1 = phi 0 v2
			  branch.notlt v1 v0 -> b2 b3
			b2: <- b1
			  return v1
			b3: <- b1
			  v2 = add v1 1
			  jump -> b1`},
		{name: "a swap takes three moves", moves: 3, text: `
			b0:
			  v0 = param
			  v1 = param #1
			  jump -> b1
			b1: <- b0 b3
			  v2 = phi v0 v3
			  v3 = phi v1 v2
			  branch.lt v2 v3 -> b2 b3
			b2: <- b1
			  return v2
			b3: <- b1
			  jump -> b1`},
		{name: "lives that do not overlap share a slot", slots: 1, moves: 4, text: `
			b0:
			  v0 = param
			  v1 = call region+0
			  v2 = add v0 v1
			  v3 = add v2 1
			  v4 = call region+0
			  v5 = add v3 v4
			  return v5`},
	} {
		f, err := ir.Parse(test.text)
		if err != nil {
			t.Fatal(err)
		}
		placed := Allocate(f, testMachine(8))
		moves := slices.DeleteFunc(placed.Blocks[len(f.Blocks)-1], func(s Step) bool { return s.Value != nil })
		if placed.Slots != test.slots || len(moves) != test.moves {
			t.Errorf("%s: %d slots and %d moves, want %d and %d", test.name, placed.Slots, len(moves), test.slots, test.moves)
		}
	}
}
