package learn

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/takg/internal/input/catalog"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/testcorpus"
	"example.com/takg/internal/train/expand"
)

// passOver returns a pass with weights that all take part, and some examples for it.
func passOver(t *testing.T) (*pass, []example) {
	c, err := catalog.Load(t.Context(), testcorpus.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	pool, err := expand.Build(t.Context(), c, expand.Options{Depth: 1, MinTexts: 3})
	if err != nil {
		t.Fatal(err)
	}
	tr := &trainer{ctx: t.Context(), view: newView(pool), weights: initialWeights(len(pool.Channels))}
	random := rand.New(rand.NewPCG(3, 3))
	for i := range tr.weights.flat {
		tr.weights.flat[i] += float32(random.NormFloat64()) * 0.05
	}
	quantised, examples, err := tr.prepareExamples(newRound(0, 0), 30)
	if err != nil {
		t.Fatal(err)
	}
	p := &pass{sampler: newSampler(tr.view, quantised), w: tr.weights, entityFeatures: quantised.entityFeatures}
	p.scale, p.growth = p.w.curves()
	return p, examples
}

func TestTheGradientMatchesFiniteDifferences(t *testing.T) {
	p, examples := passOver(t)
	total := func(g *weights) (loss float64) {
		p.scale, p.growth = p.w.curves()
		for _, x := range examples {
			loss += float64(p.run(x, 1, g))
		}
		return loss
	}
	gradient, unused := newWeights(p.w.channels), newWeights(p.w.channels)
	total(gradient)
	checked := 0
	for i, slope := range gradient.flat {
		if math.Abs(float64(slope)) < 0.02 || i > 60 && i%7 != 0 {
			continue
		}
		const step = 3e-4 // short, so that few hidden units cross their kinks
		p.w.flat[i] += step
		above := total(unused)
		p.w.flat[i] -= 2 * step
		below := total(unused)
		p.w.flat[i] += step
		if measured := (above - below) / (2 * step); math.Abs(measured-float64(slope)) > 0.01+0.05*math.Abs(measured) {
			t.Errorf("weight %d has the gradient %g, and the slope %g", i, slope, measured)
		}
		checked++
	}
	if checked < 30 {
		t.Errorf("only %d weights had a gradient to check", checked)
	}
}

func TestTheQuantisedRankerScoresAsTrainingDoes(t *testing.T) {
	p, examples := passOver(t)
	for _, x := range examples {
		p.run(x, 1, newWeights(p.w.channels))
		scale, growth := p.scale.At(len(p.List)), float32(p.growth.At(len(p.List)))
		for index, r := range p.candidates {
			entityFeatures := &p.entityFeatures[r.entity]
			exact := float64(dot(p.w.prior, entityFeatures)-p.view.discount(&p.view.exposures[r.entity])+growth*dot(p.w.drift, entityFeatures)) + scale*float64(p.targets[index].sum)
			if quantised := float64(p.candidates[index].score); math.Abs(quantised-exact) > 10*ranking.BiasUnit+scale*p.rounding(index) {
				t.Errorf("%q gives entity %d the score %g when quantised, and %g in training", x.text, r.entity, quantised, exact)
			}
		}
	}
}

// rounding allows for a candidate's links being rounded to their channels' units, and for the rounding of its strengths.
func (p *pass) rounding(index int) (most float64) {
	for _, l := range p.links {
		gate := &p.gates[l.gate]
		if gate.kind == ranking.Themed {
			most += float64(gate.gate) * (0.06 + 0.1*float64(l.weight))
		} else if int(l.target) == index {
			most += float64(gate.gate) * (p.view.Channels[gate.channel].Unit/2 + 0.01*float64(l.weight))
		}
	}
	return most
}
