package rerank

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/optimise"
)

// A Trial is a verdict whose truth is known.
type Trial struct {
	Signals ranking.Signals
	Right   bool // the leader is the text's entity
	Outside bool // the text is about no entity of the catalogue
	Weight  float64
}

// falseAnswerCost is what it costs to answer a text about nothing in the catalogue, beside its log loss. So
// such texts can have little weight, which keeps probabilities true of the catalogue's own texts.
const falseAnswerCost = 24

// Try judges some examples with a finished ranker.
func Try(r *ranking.Ranker, absent []uint32, examples []Example) []Trial {
	trials := make([]Trial, len(examples))
	scorers := parallel.PerWorker(func() *ranking.Scorer { return ranking.NewScorer(r) })
	parallel.For(len(examples), func(worker, i int) {
		s, x := scorers[worker], examples[i]
		s.Read(x.Text)
		for _, entity := range absent {
			s.Exclude(entity)
		}
		s.Refine()
		if verdict, found := s.Judge(); found {
			trials[i] = Trial{verdict.Signals, slices.Contains(x.Entities, verdict.Leader), len(x.Entities) == 0, float64(x.Weight)}
		}
	})
	return trials
}

// FitAbstention minimises the log loss of the leader's probability, which is its share
// times the sigmoid of the network, plus the cost of false answers.
func (w *Weights) FitAbstention(trials []Trial, strength float64, iterations int) *Weights {
	start := make([]float64, len(w.Abstention))
	for i, weight := range w.Abstention {
		start[i] = float64(weight)
	}
	x, _ := optimise.LBFGS(start, strength, iterations, func(x, gradient []float64) float64 {
		var losses [shards]float64
		var gradients [shards][ranking.AbstentionWeights]float64
		parallel.For(shards, func(_, shard int) {
			first, end := parallel.Share(len(trials), shard, shards)
			losses[shard] = abstentionLoss(trials[first:end], x, gradients[shard][:])
		})
		for shard := range gradients {
			floats.Add(gradient, gradients[shard][:])
		}
		return floats.Sum(losses[:])
	})
	fitted := &Weights{w.Scoring, make(ranking.Abstention, len(x))}
	for i, weight := range x {
		fitted.Abstention[i] = float32(weight)
	}
	return fitted
}

func abstentionLoss(trials []Trial, x, gradient []float64) (loss float64) {
	const effects = (ranking.AbstentionUnits + 1) * ranking.SignalCount
	const stepSharpness = 30
	var active [ranking.AbstentionUnits]float64
	row := func(of []float64, index int) *ranking.Signals {
		return (*ranking.Signals)(of[index*ranking.SignalCount:])
	}
	for i := range trials {
		t := &trials[i]
		odds := dotSignals(row(x, 0), &t.Signals)
		for unit := range active {
			active[unit] = max(dotSignals(row(x, unit+1), &t.Signals), 0)
			odds += x[effects+unit] * active[unit]
		}
		belief := 1 / (1 + portable.Exp(-odds))
		probability := min(max(belief*t.Signals[ranking.SignalShare], 1e-12), 1-1e-9)
		slope := t.Weight * (1 - belief) * probability / (1 - probability)
		if t.Right {
			loss, slope = loss-t.Weight*portable.Log(probability), t.Weight*(belief-1)
		} else {
			loss -= t.Weight * portable.Log(1-probability)
		}
		if t.Outside {
			// A smooth step from 0 to 1 at the probability where the leader becomes the answer.
			answered := 1 / (1 + portable.Exp(stepSharpness*(0.5-probability)))
			loss += t.Weight * falseAnswerCost * answered
			slope += t.Weight * falseAnswerCost * stepSharpness * answered * (1 - answered) * probability * (1 - belief)
		}
		addSignals(row(gradient, 0), &t.Signals, slope)
		for unit, value := range active {
			if value > 0 {
				gradient[effects+unit] += slope * value
				addSignals(row(gradient, unit+1), &t.Signals, slope*x[effects+unit])
			}
		}
	}
	return loss
}

// Fitting spends its time in these two, so they take four signals a turn.

func dotSignals(x, y *ranking.Signals) float64 {
	var a, b, c, d float64
	for i := 0; i < len(x); i += 4 {
		a, b, c, d = a+x[i]*y[i], b+x[i+1]*y[i+1], c+x[i+2]*y[i+2], d+x[i+3]*y[i+3]
	}
	return a + b + c + d
}

func addSignals(sum, x *ranking.Signals, scale float64) {
	for i := 0; i < len(x); i += 4 {
		sum[i] += x[i] * scale
		sum[i+1] += x[i+1] * scale
		sum[i+2] += x[i+2] * scale
		sum[i+3] += x[i+3] * scale
	}
}
