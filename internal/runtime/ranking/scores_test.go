package ranking

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/takg/core/graph"
)

// scorerOf returns a scorer for a ranker of some entities, whose ids sort against their order.
func scorerOf(t *rapid.T, entities int, fill func(*Ranker)) *Scorer {
	var g graph.Graph
	for entity := range entities {
		g.IDs.Append(fmt.Sprint(9999 - entity))
		g.Names.Append("")
		g.AliasEnds = append(g.AliasEnds, 0)
	}
	r, err := Blank(&g)
	if err != nil {
		t.Fatal(err)
	}
	fill(r)
	r.packBiases()
	s := NewScorer(r)
	s.Read("")
	return s
}

func withScores(t *rapid.T) *Scorer {
	tied := rapid.SampledFrom([]int32{0, 3 << pointBits, excluded})
	scores := rapid.SliceOfN(rapid.OneOf(rapid.Int32Range(-40<<pointBits, 40<<pointBits), tied), rapid.IntRange(1, 200).Draw(t, "least"), 200).Draw(t, "scores")
	s := scorerOf(t, len(scores)+rapid.SampledFrom([]int{0, 4 * fewLeaders}).Draw(t, "others, which tie"), func(*Ranker) {})
	for entity, score := range scores {
		s.setScore(uint32(entity), score)
	}
	return s
}

func TestLeadersAreTheStartOfAFullSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, count := withScores(t), rapid.IntRange(1, 2*fewLeaders).Draw(t, "count")
		var want []leader
		for entity, score := range s.scores {
			if score != excluded {
				want = append(want, leader{score, uint32(entity)})
			}
		}
		slices.SortFunc(want, func(a, b leader) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.entity, a.entity)) })
		if s.findLeaders(count); !slices.Equal(s.leaders, want[:min(count, len(want))]) {
			t.Fatalf("the leaders are %v, want the start of %v", s.leaders, want)
		}
	})
}

func TestSumExpIsNeverTooSmall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := withScores(t)
		s.scores[0] = max(s.scores[0], 0)
		top, exact := slices.Max(s.scores), 0.0
		for _, score := range s.scores {
			exact += math.Exp((float64(score) - float64(top)) * point)
		}
		s.refreshMaxima()
		if ratio := s.sumExp(top) / exact; ratio < 1 || ratio > 1.01 {
			t.Fatalf("the sum is %g times the exact one", ratio)
		}
	})
}

func TestEntitiesThatArePackedTogetherKeepTheirOwnScores(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entities := rapid.IntRange(1, 2*blockSize+1).Draw(t, "entities")
		steps := rapid.SliceOfN(rapid.Map(rapid.Int32Range(-2000, 2000), func(n int32) uint32 { return uint32(n) }), entities, entities)
		s := scorerOf(t, entities, func(r *Ranker) {
			r.Bias.Prior, r.Bias.Drift = steps.Draw(t, "priors"), steps.Draw(t, "drifts")
			r.Strengths = rapid.SliceOfN(rapid.Byte(), entities*Themes, entities*Themes).Draw(t, "strengths")
		})
		themes := themeSum(rapid.SliceOfN(rapid.Int32Range(-1<<20, 1<<20), Themes, Themes).Draw(t, "themes"))
		s.growth = rapid.Int32Range(0, 1<<18).Draw(t, "growth")
		s.packed.start(s.padded, s.growth, &themes)
		for entity, score := range s.scores {
			want := s.biasOf(uint32(entity))
			for theme, amount := range themes {
				want += amount * int32(int8(s.Strengths[entity*Themes+theme]))
			}
			if score != want {
				t.Fatalf("entity %d has %d points, want %d", entity, score, want)
			}
		}
	})
}
