package regress

import (
	"context"
	"math"

	"example.com/takg/core/estimate"
	"example.com/takg/core/internal/regress/quantile"
	"example.com/takg/core/internal/regress/ridge"
)

// The prior variances of weights, relative to those of an average word.
var (
	amountVariance = knob("amount", 0.02)
	numberVariance = knob("number", 0.01)
	pivotVariance  = knob("pivot", 0.3)
	labelVariance  = knob("label", 0.02)
	nameVariance   = knob("name", 0.006) // a label that few entities bear, such as a person
	pathVariance   = knob("path", 1)
	sharedPart     = knob("shared", 0.5) // of a gated weight's variance, beside 1 at each knot
)

// noises are the variances of the error for each portion.
var noises = [portions]float64{whole: knob("n0", 0.08), allTexts: knob("n1", 0.5), fewTexts: knob("n2", 1), oneText: knob("n3", 1.5), noText: knob("n4", 1.5)}

// gateLevels are the quantiles of a gate at which weights are free.
var gateLevels = []float64{knob("g0", 0.05), knob("g1", 0.5), knob("g2", 0.75), knob("g3", 0.98)}

var weightStep = knob("step", 0.04)

// fitGated fits a ridge regression whose weights slide with the pivot. Without
// the pivot, an ungated regression goes first, and its sum is the gate.
func (l *lesson) fitGated(ctx context.Context) {
	for i, s := range l.sources {
		l.rows[i].Noise = noises[s.portion]
	}
	gates := make([]float64, len(l.rows))
	if l.expert.Needs == estimate.PivotFact {
		for i, s := range l.sources {
			gates[i] = l.examples[s.example].subject.Values[l.target.Pivot].Number
		}
	} else {
		scout := l.crossSolve(ctx, nil)
		if scout == nil {
			return
		}
		l.expert.Scout, gates = new(l.layer(scout, nil, weightStep)), l.heldOutSums()
	}
	var wholes []float64
	for i, s := range l.sources {
		if s.portion == whole {
			wholes = append(wholes, gates[i])
		}
	}
	knots := quantile.Knots(wholes, gateLevels...)
	for i := range l.rows {
		l.rows[i].Knot, l.rows[i].Share = estimate.Locate(knots, gates[i])
	}
	if weights := l.crossSolve(ctx, knots); weights != nil {
		l.expert.Weights = l.layer(weights, knots, weightStep)
	}
}

// crossSolve fills in the held-out weights, and returns those of all the rows, or nil if ctx ends.
func (l *lesson) crossSolve(ctx context.Context, knots []float64) *ridge.Weights {
	var weights [folds + 1]*ridge.Weights
	priors := l.priors()
	crossFit(ctx, func(fold int) {
		problem := ridge.Problem{
			Rows: l.rowsBesides(fold, func(*sample) bool { return true }), Priors: priors,
			Columns: max(len(knots), 1), Tolerance: knob("tol", 0.01),
		}
		weights[fold], _ = problem.Solve() // stopping early only shrinks the weights
	})
	if ctx.Err() != nil {
		return nil
	}
	l.heldOut = [folds]*ridge.Weights(weights[:])
	return weights[everyFold]
}

func (l *lesson) priors() []ridge.Prior {
	const fine = 1 / (estimate.FineUnit * estimate.FineUnit)
	priors := make([]ridge.Prior, l.features)
	set := func(first, count int, variance float64) {
		for i := first; i < first+count; i++ {
			priors[i] = ridge.Prior{Shared: sharedPart * variance, Own: variance}
		}
	}
	amounts, terms := l.Amounts(), l.Vocabulary.TermFeatures()
	set(0, amounts, amountVariance*fine)
	priors[0].Shared = fine
	if l.expert.Needs != estimate.PivotFact {
		// The bias must owe nothing to the words, and so nothing to their gate.
		for i := range amounts {
			priors[i] = ridge.Prior{Shared: priors[i].Shared + priors[i].Own}
		}
	}
	for i := amounts; i < l.TextFeatures(); i++ {
		rarity := math.Pow(math.Log(float64(len(l.examples)+1)/float64(max(l.spread[i], 1))), knob("idf", 0.5))
		if i >= amounts+terms {
			rarity *= pathVariance
		}
		set(i, 1, rarity*knob("word", 1))
	}
	for i := 0; i < len(l.Estimators.Facts) && l.expert.Needs != estimate.Nothing; i++ {
		fact, variance := &l.Estimators.Facts[i], numberVariance
		if fact.Kind == estimate.Labels {
			if variance = labelVariance; fact.Labels.Len() > len(l.examples)/20 && fact.Many {
				variance = nameVariance
			}
		}
		set(int(fact.First()), fact.Features(), variance*fine)
		for j := 0; i == l.target.Pivot && j < fact.Features(); j++ {
			priors[int(fact.First())+j].Shared = pivotVariance * fine
		}
	}
	return priors
}
