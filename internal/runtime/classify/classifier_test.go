package classify

import (
	"math"
	"testing"

	"example.com/takg/core/rank"
	"example.com/takg/internal/graphtest"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/pack"
	"example.com/takg/internal/runtime/ranking"
)

var labels = graphtest.Build(graphtest.Parse("sweet is taste  sour is taste"))

// tastes gives "honey" 3 for sweet and −1 for sour, and "lemon" 2 for sour.
func tastes() *Classifier {
	var words lexicon.Builder
	words.AddWord("honey", 0, 0)
	words.AddWord("lemon", 1, 0)
	c := &Classifier{
		Grams: 1, Lengths: 1, Lexicon: words.Lexicon, SenseEnds: pack.Ends{0, 0},
		FeatureEnds: pack.Ends{2}, Left: []uint32{1, 2}, Right: []uint32{0, 0},
		WeightEnds: pack.Ends{2, 3}, Entity: []uint32{0, 1, 1}, Weights: []float32{3, -1, 2}, Bias: []float32{-1, -2},
	}
	c.TagRelations.Append("")
	c.TagValues.Append("")
	return c
}

func TestAFeatureCountsOnceAndTheEvidenceAddsUp(t *testing.T) {
	c := tastes()
	if err := c.Prepare(labels); err != nil {
		t.Fatal(err)
	}
	p := NewScorer(c).Predict("😀 Honey, honey and lemon", ranking.Options{Top: 2, Evidence: rank.AllEvidence})
	sweet, sour := p.Candidates[0], p.Candidates[1]
	if sweet.ID != "sweet" || sweet.Score != 2 || sour.Score != -1 || sweet.Bias != -1 || sweet.Rest != 0 {
		t.Errorf("got %+v", p.Candidates)
	}
	if e := sweet.Evidence; len(e) != 1 || e[0].Text != "Honey" || e[0].Start != 3 || e[0].Weight != 3 {
		t.Errorf("the evidence is %+v", e)
	}
	// The two chances come to over 1, so they are scaled.
	a, b := 1/(1+math.Exp(-2)), 1/(1+math.Exp(1))
	if math.Abs(sweet.Probability-a/(a+b)) > 1e-6 || math.Abs(sour.Probability-b/(a+b)) > 1e-6 {
		t.Errorf("the probabilities are %g and %g", sweet.Probability, sour.Probability)
	}
}

func TestColumnsThatLeadOutsideAreRefused(t *testing.T) {
	for name, damage := range map[string]func(*Classifier){
		"entity":  func(c *Classifier) { c.Entity[0] = 2 },
		"term":    func(c *Classifier) { c.Left[1] = 3 },
		"weights": func(c *Classifier) { c.Weights = c.Weights[:2] },
		"bias":    func(c *Classifier) { c.Bias = c.Bias[:1] },
		"senses":  func(c *Classifier) { c.SenseEnds[1] = 1 },
	} {
		c := tastes()
		if damage(c); c.Prepare(labels) == nil {
			t.Errorf("bad %s passed", name)
		}
	}
}
