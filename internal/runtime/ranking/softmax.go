package ranking

import (
	"slices"
	"sync"

	"example.com/takg/internal/runtime/portable"
)

const (
	expStepBits = 7 // the table has 128 steps for each unit of score
	expSteps    = 1 << 12
)

// expTable holds exp(−step/128). Its last entry serves everything further down.
var expTable = sync.OnceValue(func() *[expSteps]float32 {
	var table [expSteps]float32
	ratio, value := portable.Exp(-1.0/(1<<expStepBits)), 1.0
	for step := range table {
		table[step], value = float32(value*(1+1e-7)), value*ratio
	}
	return &table
})

// sumExp returns Σ exp(score − top). Each term is rounded up, by under 0.8%, and in a block far
// below the top up to its maximum. So the probabilities that are divided by it never add up to more than 1.
func (s *Scorer) sumExp(top int32) float64 {
	scores, maxima, level, table, sum := s.padded, s.maxima, s.level, expTable(), 0.0
	negligible := 1 / float32(blockSize*len(maxima)) / 512
	for index, maximum := range maxima {
		if most := table[expStep(top, maximum)]; most < negligible || index < len(level) && level[index] {
			sum += float64(most * blockSize)
			continue
		}
		b := blockAt(scores, index)
		for i := 0; i < blockSize; i += 8 {
			sum += (float64(table[expStep(top, b[i])]) + float64(table[expStep(top, b[i+1])])) +
				(float64(table[expStep(top, b[i+2])]) + float64(table[expStep(top, b[i+3])])) +
				(float64(table[expStep(top, b[i+4])]) + float64(table[expStep(top, b[i+5])])) +
				(float64(table[expStep(top, b[i+6])]) + float64(table[expStep(top, b[i+7])]))
		}
	}
	return sum
}

func expStep(top, score int32) uint64 {
	return min(uint64(int64(top)-int64(score))>>(pointBits-expStepBits), expSteps-1)
}

// Shares sets each entity's share of the probability, roughly and quickly, and returns how many are not excluded.
func (s *Scorer) Shares(shares []float32) (remaining int) {
	s.refreshMaxima()
	table, top := expTable(), slices.Max(s.maxima)
	scale := float32(1 / s.sumExp(top))
	for entity, score := range s.scores {
		shares[entity], remaining = table[expStep(top, score)]*scale, remaining+int(flag(score != excluded))
	}
	return remaining
}
