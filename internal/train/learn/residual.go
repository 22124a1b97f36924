package learn

import (
	"math"
	"slices"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/expand"
	"example.com/takg/internal/train/optimise"
)

// Shared weights treat words as independent. Where an entity has many texts, a
// weight of its own for each word can do better, as a linear classifier's would.
// These residuals are fitted on top of the shared scores, and the reserved fold
// decides how far to trust them.

// A scoredExample is an example reduced to its candidates' scores and the links that fed them.
type scoredExample struct {
	scores, offsets []float32
	entries         []entry
}

type entry struct {
	cell  int32
	index int32
	gate  float32
}

const (
	minReserved = 50
	mostScored  = 160_000
)

func (t *trainer) fitResiduals() error {
	if t.labelled < 12*minReserved || !t.view.isDeep {
		return nil
	}
	var scored []scoredExample
	for fold := range uint8(expand.Folds) {
		t.progress("Learning each entity's words", float64(fold)/expand.Folds)
		more, err := t.scoreRound(newRound(fold, residualSeed), mostScored/expand.Folds, true)
		if err != nil {
			return err
		}
		scored = append(scored, more...)
	}
	reserved, err := t.scoreRound(newRound(expand.Reserved, residualSeed), mostScored, true)
	if err != nil {
		return err
	}
	rates := []float32{0.05, 0.12}
	results := make([][]float32, len(rates))
	losses := make([]float64, len(rates))
	parallel.For(len(rates), func(_, i int) {
		results[i], losses[i] = descend(scored, reserved, len(t.view.Cells), rates[i])
	})
	t.residuals = results[slices.Index(losses, slices.Min(losses))]
	return nil
}

// scoreRound scores a round's examples with the weights as they stand.
func (t *trainer) scoreRound(r round, limit int, withEntries bool) ([]scoredExample, error) {
	quantised, examples, err := t.prepareExamples(r, limit)
	if err != nil {
		return nil, err
	}
	scored := make([]scoredExample, len(examples))
	samplers := parallel.PerWorker(func() *sampler { return newSampler(t.view, quantised) })
	parallel.For(len(examples), func(worker, i int) {
		s := samplers[worker]
		s.sample(examples[i], i)
		for _, r := range s.candidates {
			scored[i].scores, scored[i].offsets = append(scored[i].scores, r.score), append(scored[i].offsets, r.offset)
		}
		if withEntries {
			scored[i].entries = s.entries()
		}
	})
	return scored, nil
}

func (s *sampler) entries() (entries []entry) {
	for i := range s.Occurrences {
		occurrence := &s.Occurrences[i]
		links := s.view.linksOf(occurrence.Term)
		var gate float32
		channel := ranking.MaxChannels
		for j, target := range links.targets {
			if int(target) == len(s.index) || s.index[target] == 0 {
				continue
			}
			if cell := s.view.cellInTexts(&links, j); cell >= 0 {
				if channel != int(links.channels[j]) {
					channel, gate = int(links.channels[j]), float32(s.Gate(occurrence, links.channels[j]))
				}
				entries = append(entries, entry{cell, s.index[target] - 1, gate})
			}
		}
	}
	return slices.Clone(entries)
}

// A blend says how much the shared scores and the residuals each count.
type blend struct{ shared, own float32 }

// loss returns the example's loss, and leaves its slope in each score in slopes.
func (c *scoredExample) loss(slopes *[]float32, own []float32, b blend) float32 {
	scores := (*slopes)[:0]
	for index, score := range c.scores {
		scores = append(scores, b.shared*score+c.offsets[index])
	}
	for index, score := range own {
		scores[index] += b.own * score
	}
	*slopes = scores
	return softmaxResiduals(scores)
}

// ownScores returns what residuals add to each candidate's score, in scores' memory.
func (c *scoredExample) ownScores(scores, residuals []float32) []float32 {
	scores = append(scores[:0], make([]float32, len(c.scores))...)
	for _, e := range c.entries {
		scores[e.index] += e.gate * residuals[e.cell]
	}
	return scores
}

// descend runs AdaGrad until the reserved examples stop gaining, and returns the
// best residuals with their loss. They are nil when none beat having none.
func descend(scored, reserved []scoredExample, cells int, rate float32) (best []float32, loss float64) {
	_, loss = bestBlend(reserved, nil)
	residuals, squares := make([]float32, cells), make([]float32, cells)
	var slopes, own []float32
	// This floor keeps the weight of a rare word from leaping at its first text.
	const floor = 1
	for range 8 {
		for i := range scored {
			// A stride mixes the folds, which lie one after another.
			c := &scored[i*7919%len(scored)]
			own = c.ownScores(own, residuals)
			c.loss(&slopes, own, blend{1, 1})
			for _, e := range c.entries {
				gradient := slopes[e.index] * e.gate
				squares[e.cell] += gradient * gradient
				residuals[e.cell] -= rate * gradient / float32(math.Sqrt(float64(squares[e.cell]+floor)))
			}
		}
		b, after := bestBlend(reserved, residuals)
		if after > loss-0.0005*loss {
			break
		}
		best, loss = append(best[:0], residuals...), after
		for i := range best {
			best[i] *= b.own / b.shared
		}
	}
	return best, loss
}

// bestBlend minimises the examples' loss, with a penalty that holds both parts near 1 when they are few.
func bestBlend(scored []scoredExample, residuals []float32) (b blend, meanLoss float64) {
	own := make([][]float32, len(scored))
	for i := 0; residuals != nil && i < len(scored); i++ {
		own[i] = scored[i].ownScores(nil, residuals)
	}
	var slopes []float32
	x, loss := optimise.LBFGS([]float64{0, 0}, 4, 12, func(x, gradient []float64) (loss float64) {
		b := blend{float32(portable.Exp(x[0])), float32(portable.Exp(x[1]))}
		for i := range scored {
			loss += float64(scored[i].loss(&slopes, own[i], b))
			for index, score := range scored[i].scores {
				gradient[0] += float64(slopes[index] * score * b.shared)
			}
			for index, score := range own[i] {
				gradient[1] += float64(slopes[index] * score * b.own)
			}
		}
		return loss
	})
	return blend{float32(portable.Exp(x[0])), float32(portable.Exp(x[1]))}, loss / float64(max(len(scored), 1))
}
