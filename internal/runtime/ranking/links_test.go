package ranking

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestARunAddsWhatWasAppended(t *testing.T) {
	const targets = 200_000
	rapid.Check(t, func(t *rapid.T) {
		// Targets close together are passed eight at a time, and those far apart need leaps.
		spread := rapid.OneOf(rapid.Uint32Max(600), rapid.Uint32Max(600), rapid.Uint32Max(rapid.SampledFrom([]uint32{600, targets - 1}).Draw(t, "last")))
		weights := rapid.MapOfN(spread, rapid.Int8().Filter(func(w int8) bool { return w != 0 }), 1, 80).Draw(t, "weights")
		var links Links
		want := make([]int32, targets)
		for _, target := range slices.Sorted(maps.Keys(weights)) {
			links.Append(0, target, weights[target])
			want[target] = 3 * int32(weights[target])
		}
		links.EndTerm()
		last, channels := int(slices.Max(slices.Collect(maps.Keys(weights)))), make([]Channel, 1)
		if links.check(1, channels, last+1) != nil || links.check(1, channels, last) == nil {
			t.Fatalf("the check does not find that the run ends at %d", last)
		}
		got := make([]int32, targets)
		gaps, stored := links.run(0)
		if addRun(got, gaps, stored, 3); !slices.Equal(got, want) || !maps.Equal(maps.Collect(links.All(0)), weights) {
			t.Fatal("the run's links differ from those appended")
		}
		asked := rapid.SliceOfNDistinct(rapid.OneOf(spread, rapid.SampledFrom(slices.Sorted(maps.Keys(weights)))), 0, mostSought-1, rapid.ID).Draw(t, "asked")
		asked = slices.Sorted(slices.Values(append(asked, targets)))
		var found [mostSought]int8
		bits := links.seek(0, uint32(len(gaps)), asked, found[:])
		for i, target := range asked {
			if found[i] != weights[target] || bits>>i&1 == 1 != (weights[target] != 0) {
				t.Fatalf("target %d has the weight %d in the set %b, want %d", target, found[i], bits, weights[target])
			}
		}
	})
}
