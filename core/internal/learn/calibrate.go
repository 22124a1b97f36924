package learn

import (
	"math"

	"example.com/takg/core/internal/expand"
)

// calibrationRounds lists the rounds whose texts can judge the finished scores.
// Residuals have seen every fold but the reserved one. Without them all folds
// serve, since the shared weights are too few to remember a text.
func (t *trainer) calibrationRounds() []uint8 {
	const enough = 2000
	folds := []uint8{expand.Reserved}
	for fold := uint8(0); t.residuals == nil && fold < expand.Folds && len(folds)*t.labelled/12 < enough; fold++ {
		folds = append(folds, fold)
	}
	return folds
}

// fitTemperature scales the scores so that their softmax is as sure as it is right.
func (t *trainer) fitTemperature() error {
	var contests []contest
	for _, fold := range t.calibrationRounds() {
		more, err := t.contests(newRound(fold, -2), mostPerRound, false)
		if err != nil {
			return err
		}
		contests = append(contests, more...)
	}
	t.temperature, _ = bestTemperature(contests, nil)
	return nil
}

func bestLoss(contests []contest, residuals []float32) float64 {
	_, loss := bestTemperature(contests, residuals)
	return loss
}

// bestTemperature searches by golden section. A penalty holds it near 1 when there are few contests.
func bestTemperature(contests []contest, residuals []float32) (temperature float32, meanLoss float64) {
	var slopes []float32
	lossAt := func(logTemperature float64) float64 {
		loss := 4 * logTemperature * logTemperature
		for i := range contests {
			loss += float64(contests[i].play(&slopes, residuals, float32(math.Exp(logTemperature))))
		}
		return loss
	}
	low, high := -1.0, 1.0
	left, right := high-(high-low)/math.Phi, low+(high-low)/math.Phi
	atLeft, atRight := lossAt(left), lossAt(right)
	for high-low > 0.02 {
		if atLeft < atRight {
			high, right, atRight = right, left, atLeft
			left = high - (high-low)/math.Phi
			atLeft = lossAt(left)
		} else {
			low, left, atLeft = left, right, atRight
			right = low + (high-low)/math.Phi
			atRight = lossAt(right)
		}
	}
	return float32(math.Exp((low + high) / 2)), min(atLeft, atRight) / float64(max(len(contests), 1))
}
