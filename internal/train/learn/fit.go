package learn

import (
	"slices"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/expand"
	"example.com/takg/internal/train/optimise"
)

// The schedule, chosen on validation folds. The network is small, so more texts add little to it.
const (
	mostPerRound, leastPerRound = 2500, 500
	wordsPerRound               = 70_000
	largeCatalogue              = 5000 // entities
	batchSize                   = 32
	batchShards                 = 8 // fixed, so that gradients add up the same with any number of workers
	learningRate, hiddenRate    = 0.025, 0.035
	// The penalty is worth this many texts, of at most so many: a short fit to more would follow their noise.
	priorStrength, mostTrusted = 2, 6000
)

// fit finds the shared weights, the hidden layer's by SOAP and the rest by Adam. It minimises the
// examples' loss, plus a penalty on the square of each weight's distance from where it started.
func (t *trainer) fit() error {
	texts, perRound := int(t.view.drawn())*expand.Folds/(expand.Folds+1), t.view.textsPerRound()
	// A small corpus has quick epochs and needs more of them.
	rounds := expand.Folds * max(1, min(6, 8000/max(texts, 1)))
	if len(t.view.exposures) >= largeCatalogue {
		rounds = max(rounds, 2*expand.Folds)
	}
	step := t.weights.newOptimiser(priorStrength / float32(max(min(texts, perRound*expand.Folds, mostTrusted), 1)))
	gradients := make([]*weights, batchShards)
	for i := range gradients {
		gradients[i] = newWeights(t.weights.channels)
	}
	for i := range rounds {
		quantised, examples, err := t.prepareExamples(newRound(uint8(i%expand.Folds), i), perRound)
		if err != nil {
			return err
		}
		passes := parallel.PerWorker(func() *pass {
			return &pass{sampler: newSampler(t.view, quantised), w: t.weights, entityFeatures: quantised.entityFeatures}
		})
		for start := 0; start < len(examples); start += batchSize {
			batch := examples[start:min(start+batchSize, len(examples))]
			// With the longest first, the workers finish together.
			slices.SortStableFunc(batch, func(a, b example) int { return len(b.text) - len(a.text) })
			scale, growth := t.weights.curves()
			parallel.For(batchShards, func(worker, shard int) {
				p := passes[worker]
				p.scale, p.growth = scale, growth
				clear(gradients[shard].flat)
				for j := shard; j < len(batch); j += batchShards {
					p.run(batch[j], start+j, gradients[shard])
				}
			})
			for _, g := range gradients[1:] {
				for j, part := range g.flat {
					gradients[0].flat[j] += part
				}
			}
			gradients[0].freeze(t.isFrozen, t.view.Channels)
			gradients[0].contextGain[justBefore] = 0
			done := (float64(i) + float64(start)/float64(len(examples))) / float64(rounds)
			step(gradients[0], len(batch), 1-done)
			t.progress("Learning weights", done)
		}
	}
	return nil
}

// textsPerRound is less for long texts, each of which teaches more and costs more. It is more
// in a large catalogue, whose entities differ so much in their material that the network has more to learn.
func (v *view) textsPerRound() int {
	var texts, words int
	for i := range v.Sizes {
		texts, words = texts+int(v.Sizes[i].Texts.Outside(0)), words+int(v.Sizes[i].Words.Outside(0))
	}
	return max(leastPerRound, min(max(wordsPerRound*texts/(words+1), len(v.Sizes)/2), mostPerRound))
}

// newOptimiser returns a function that takes one step, at some share of the full rates.
func (w *weights) newOptimiser(strength float32) func(sum *weights, examples int, share float64) {
	others := len(w.flat) - len(w.inputRows) - len(w.channelParts)
	first, last := optimise.NewAdam(w.flat[:others], strength), optimise.NewAdam(w.channelParts, strength)
	hidden := optimise.NewSOAP(w.inputRows, units, strength)
	return func(sum *weights, examples int, share float64) {
		first.Step(sum.flat[:others], examples, share*learningRate)
		hidden.Step(sum.inputRows, examples, share*hiddenRate)
		last.Step(sum.channelParts, examples, share*learningRate)
	}
}

// isFrozen holds the gate of an ordinary mention at 1. Otherwise gates could grow
// as weights shrank, and a weight would mean nothing to rounding or trimming.
func (t *trainer) isFrozen(kind ranking.Kind, row int) bool {
	return ranking.IsOrdinary(kind, row) || t.options.NoContexts && ranking.IsBorder(row)
}
