package vector

import (
	"math/rand/v2"
	"slices"
	"testing"
)

type set uint8

func (s set) Join(other set) set { return s | other }

func TestAgreesWithSlices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 8, 9, 64, 700} {
		vectors, models := []Vector[set]{Repeat(set(1), n)}, [][]set{slices.Repeat([]set{1}, n)}
		var joiner Joiner[set]
		for range 300 {
			i, j := random.IntN(len(vectors)), random.IntN(len(vectors))
			v, model := vectors[i], slices.Clone(models[i])
			if random.IntN(3) > 0 {
				index, fact := random.IntN(n), set(random.IntN(16))
				v, model[index] = v.With(index, fact), fact
			} else {
				v = joiner.Join(v, vectors[j])
				for k := range model {
					model[k] |= models[j][k]
				}
				if (v == vectors[i]) != slices.Equal(model, models[i]) {
					t.Fatalf("length %d: Join must return its first vector exactly when it adds nothing", n)
				}
			}
			vectors, models = append(vectors, v), append(models, model)
		}
		for i, model := range models {
			for k, want := range model {
				if got := vectors[i].At(k); got != want {
					t.Fatalf("length %d: vector %d has %d at %d, want %d", n, i, got, k, want)
				}
			}
		}
	}
}
