package pool

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPlanRebuildsAnyPool(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var plan Plan[int]
	var p Pool[int]
	for range 5000 {
		size := 1 << random.IntN(9)
		keys := make([]int, 1+random.IntN(size))
		for i := range keys {
			keys[i] = random.IntN(size + 2)
		}
		uses := make([]int, random.IntN(2*size))
		for i := range uses {
			uses[i] = random.IntN(len(keys))
		}
		reserved := random.IntN(len(keys) + 1)
		plan.Reset(keys, reserved, uses)

		p.Reset()
		for slot := range reserved {
			p.Use(keys[slot], slot)
		}
		want := append(uses, plan.Unused...) //nolint:gocritic // uses is not needed again
		got := make([]int, len(want))
		for i, slot := range want {
			got[i] = p.Use(keys[slot], plan.Pin(slot))
		}
		slots := p.Slots()
		for i, entry := range got {
			got[i] = slots[entry]
		}
		if len(slots) != len(keys) || !slices.Equal(got, want) {
			t.Fatalf("keys %v, %d reserved: slots %v of %d, want %v", keys, reserved, got, len(slots), want)
		}
	}
}

func TestPinsThatDoNotFitAreIgnored(t *testing.T) {
	var p Pool[string]
	p.Use("beyond the end", 9)
	p.Use("first to ask", 0)
	p.Use("second to ask", 0)
	if got, want := p.Slots(), []int{1, 0, 2}; !slices.Equal(got, want) {
		t.Errorf("slots = %v, want %v", got, want)
	}
}

func TestOnlyTheStrayEntryIsPinned(t *testing.T) {
	uses := []int{3, 0, 1, 2}
	var plan Plan[string]
	plan.Reset([]string{"a", "b", "c", "d"}, 0, uses)
	var got []int
	for _, slot := range append(uses, 3) {
		got = append(got, plan.Pin(slot))
	}
	if want := []int{3, NoPin, NoPin, NoPin, NoPin}; !slices.Equal(got, want) {
		t.Errorf("pins = %v, want %v", got, want)
	}
}
