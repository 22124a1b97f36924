package optimise

import (
	"math/rand/v2"
	"testing"
)

type stepper interface {
	Step(sum []float32, examples int, rate float64)
}

// regress fits a linear layer whose inputs are nearly all the same, and returns how far it ends from the true one.
func regress(newStepper func(weights []float32, columns int) stepper) (distance float32) {
	const rows, columns, steps, batch = 6, 3, 200, 16
	random := rand.New(rand.NewPCG(1, 1))
	weights, truth := make([]float32, rows*columns), make([]float32, rows*columns)
	for i := range truth {
		truth[i] = float32(random.NormFloat64())
	}
	optimiser := newStepper(weights, columns)
	for step := range steps {
		sum := make([]float32, len(weights))
		for range batch {
			var inputs [rows]float32
			var residuals [columns]float32
			shared := random.NormFloat64()
			for row := range inputs {
				inputs[row] = float32(3*shared + 0.2*random.NormFloat64())
			}
			for i := range weights {
				residuals[i%columns] += (weights[i] - truth[i]) * inputs[i/columns]
			}
			for i := range sum {
				sum[i] += residuals[i%columns] * inputs[i/columns]
			}
		}
		optimiser.Step(sum, batch, 0.1*(1-float64(step)/steps))
	}
	for i := range weights {
		distance += (weights[i] - truth[i]) * (weights[i] - truth[i])
	}
	return distance
}

func TestSOAPOutrunsAdamOnCorrelatedInputs(t *testing.T) {
	soap := regress(func(weights []float32, columns int) stepper { return NewSOAP(weights, columns, 0) })
	adam := regress(func(weights []float32, _ int) stepper { return NewAdam(weights, 0) })
	if soap > 0.1 || soap > adam/10 {
		t.Errorf("SOAP ends %g from the true weights, and Adam %g", soap, adam)
	}
}
