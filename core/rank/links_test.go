package rank

import (
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestARunAddsWhatWasAppended(t *testing.T) {
	const targets = 200_000
	rapid.Check(t, func(t *rapid.T) {
		weights := rapid.MapOfN(rapid.Uint32Max(targets-1), rapid.Int8().Filter(func(w int8) bool { return w != 0 }), 1, 30).Draw(t, "weights")
		var links Links
		want := make([]int32, targets)
		for _, target := range slices.Sorted(maps.Keys(weights)) {
			links.Append(0, target, weights[target])
			want[target] = 3 * int32(weights[target])
		}
		links.EndTerm()
		got := make([]int32, targets)
		gaps, stored := links.run(0)
		if addRun(got, gaps, stored, 3); !slices.Equal(got, want) || !maps.Equal(maps.Collect(links.All(0)), weights) {
			t.Fatal("the run's links differ from those appended")
		}
		for _, target := range append(slices.Collect(maps.Keys(weights)), 0, 256, targets) {
			if links.weightOf(0, target) != weights[target] {
				t.Fatalf("target %d has the weight %d", target, links.weightOf(0, target))
			}
		}
	})
}

func TestSumExpIsNeverTooSmall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scores := rapid.SliceOfN(rapid.Int32Range(-40<<pointBits, 40<<pointBits), 1, 50).Draw(t, "scores")
		top, exact := slices.Max(scores), 0.0
		for _, score := range scores {
			exact += math.Exp(float64(score-top) * point)
		}
		if ratio := sumExp(scores, top) / exact; ratio < 1 || ratio > 1.008 {
			t.Fatalf("the sum is %g times the exact one", ratio)
		}
	})
}
