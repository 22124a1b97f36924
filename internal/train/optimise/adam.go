// Package optimise minimises a loss plus a penalty on each weight's distance from where it started.
package optimise

import (
	"math"
	"slices"

	"example.com/takg/internal/runtime/portable"
)

// Adam is the optimiser of Kingma and Ba (2015).
type Adam struct {
	penalty
	moments
	gradient []float64
}

// NewAdam returns an optimiser that changes weights in place. The penalty for each example is
// strength/2 times the squared distance.
func NewAdam(weights []float32, strength float32) *Adam {
	return &Adam{newPenalty(weights, strength), newMoments(len(weights)), make([]float64, len(weights))}
}

// Step follows the gradient summed over some examples.
func (a *Adam) Step(sum []float32, examples int, rate float64) {
	a.setGradient(a.gradient, sum, examples)
	a.normalise(a.gradient)
	a.descend(a.gradient, rate)
}

// A penalty ties weights to where they started.
type penalty struct {
	weights, start []float32
	strength       float32
}

func newPenalty(weights []float32, strength float32) penalty {
	return penalty{weights, slices.Clone(weights), strength}
}

// setGradient gives the gradient for one example, with the penalty's.
func (p *penalty) setGradient(gradient []float64, sum []float32, examples int) {
	for i, weight := range p.weights {
		gradient[i] = float64(sum[i]/float32(examples) + p.strength*(weight-p.start[i]))
	}
}

func (p *penalty) descend(direction []float64, rate float64) {
	for i, x := range direction {
		p.weights[i] -= float32(rate * x)
	}
}

// moments are running means of the gradients and of their squares.
type moments struct {
	mean, square []float64
	steps        int
}

func newMoments(size int) moments {
	return moments{mean: make([]float64, size), square: make([]float64, size)}
}

// normalise takes in a gradient, and replaces it by the mean over the root mean square.
func (m *moments) normalise(gradient []float64) {
	const momentum, memory = 0.9, 0.99
	// Without this floor, a weight that few examples touch would leap at each of them.
	const floor = 1e-3
	m.steps++
	scale, correction := 1/(1-portable.Pow(momentum, float64(m.steps))), 1/(1-portable.Pow(memory, float64(m.steps)))
	for i, x := range gradient {
		m.mean[i] += (1 - momentum) * (x - m.mean[i])
		m.square[i] += (1 - memory) * (x*x - m.square[i])
		gradient[i] = scale * m.mean[i] / (math.Sqrt(m.square[i]*correction) + floor)
	}
}
