package regress

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/takg/core/estimate"
	"example.com/takg/core/internal/parallel"
	"example.com/takg/core/internal/regress/ridge"
)

// Topics are the directions in which the entities' words vary most. Beside strong
// facts, single words are mostly noise, and words that occur together must
// earn their weight together. Topics exist only in training: their weights are
// handed back to the words, so the evidence stays exact.
type topics struct {
	count    int
	loadings []float64 // count for each feature of the texts
}

const mostTopics = 50

func (t *topics) of(feature uint32) []float64 { return t.loadings[int(feature)*t.count:][:t.count] }

// project adds a text's share of each topic to sums.
func (t *topics) project(sums []float64, features []estimate.Feature) {
	for _, f := range features {
		floats.AddScaled(sums, float64(f.Value), t.of(f.Index))
	}
}

// learnTopics finds the principal components of the whole samples by subspace
// iteration, on a scale where they vary by 1 in all, and projects every sample.
func (t *trainer) learnTopics() {
	const rounds = 6
	t.shares = t.vocabularyShares()
	t.topics.count = min(mostTopics, len(t.examples)/4, t.Vocabulary.Features()/4)
	if t.topics.count == 0 || t.Recipe == Thesis {
		t.topics.count = 0
		return
	}
	t.topics.loadings = make([]float64, t.TextFeatures()*t.topics.count)
	scores, random := mat.NewDense(len(t.examples), t.topics.count, nil), rand.New(rand.NewPCG(0, 0))
	scores.Apply(func(int, int, float64) float64 { return random.NormFloat64() }, scores)
	var spreads []float64
	for range rounds {
		// The scores become orthonormal, with the variance along each in spreads.
		var svd mat.SVD
		if centre(scores); !svd.Factorize(scores, mat.SVDThinU) {
			t.topics.count = 0
			return
		}
		svd.UTo(scores)
		spreads = svd.Values(spreads)
		centre(scores)
		t.loadTopics(scores)
		scores.Zero()
		parallel.For(len(t.examples), func(_, i int) { t.topics.project(scores.RawRowView(i), t.wholeSample(i).features) })
	}
	scale, floor := math.Sqrt(float64(len(t.examples))/floats.Sum(spreads)), spreads[0]*1e-9
	for i := range t.topics.loadings {
		if spread := spreads[i%t.topics.count]; spread > floor {
			t.topics.loadings[i] *= scale / math.Sqrt(spread)
		} else {
			t.topics.loadings[i] = 0
		}
	}
	parallel.For(len(t.samples), func(_, i int) {
		s, sums := &t.samples[i], make([]float64, t.topics.count)
		t.topics.project(sums, s.features)
		for topic := 0; topic < len(sums) && s.words > 0; topic++ {
			s.topics = append(s.topics, estimate.Feature{Index: uint32(t.Features() + topic), Value: float32(sums[topic])})
		}
	})
}

// loadTopics sets each feature's loadings from the scores of the examples that have it.
func (t *trainer) loadTopics(scores *mat.Dense) {
	clear(t.topics.loadings)
	amounts := uint32(t.Amounts())
	for example := range t.examples {
		for _, f := range t.wholeSample(example).features {
			if f.Index >= amounts {
				floats.AddScaled(t.topics.of(f.Index), float64(f.Value)*t.shares[f.Index-amounts], scores.RawRowView(example))
			}
		}
	}
}

// centre gives each column a mean of 0.
func centre(m *mat.Dense) {
	rows, columns := m.Dims()
	means := make([]float64, columns)
	for row := range rows {
		floats.AddScaled(means, 1/float64(rows), m.RawRowView(row))
	}
	for row := range rows {
		floats.Sub(m.RawRowView(row), means)
	}
}

// handBack moves the weights of the topics, which follow all the features, to
// their words. It keeps the weights of the first few features.
func (t *trainer) handBack(w *ridge.Weights, kept int) {
	ofTopics := w.Values[t.Features()*w.Columns:]
	for feature := 0; feature < t.TextFeatures() && t.topics.count > 0; feature++ {
		for topic, loading := range t.topics.of(uint32(feature)) {
			for knot := range w.Columns {
				w.Values[feature*w.Columns+knot] += loading * ofTopics[topic*w.Columns+knot]
			}
		}
	}
	w.Values = w.Values[:kept*w.Columns]
}
