package rerank

import (
	"math/rand/v2"
	"slices"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/optimise"
)

// A Schedule says how far fitting may move the weights.
type Schedule struct {
	Steps    int
	Rate     float64
	Strength float32 // of the penalty, in samples
	// KeepBias leaves the weights of the bias, which each catalogue's own texts decide.
	KeepBias bool
}

const (
	batchSize = 32
	shards    = 4 // fixed, so that gradients add up the same with any number of workers
	// ownFreedom is how much more freely the temperature and the bias move than the network does.
	ownFreedom = 4
)

// FitScoring minimises, by Adam, the samples' log loss plus a penalty on the square of each weight's distance from w's.
func (w *Weights) FitScoring(samples []Sample, schedule Schedule) *Weights {
	fitted := &Weights{slices.Clone(w.Scoring), w.Abstention}
	if len(samples) == 0 {
		return fitted
	}
	// Adam works on the last weights divided by ownFreedom.
	x := slices.Clone(w.Scoring)
	for i := logTemperature; i < len(x); i++ {
		x[i] /= ownFreedom
	}
	adam := optimise.NewAdam(x, schedule.Strength/float32(len(samples)))
	var passes [shards]pass
	var gradients [shards][scoringWeights]float32
	order := rand.New(rand.NewPCG(1, 1)).Perm(len(samples))
	for step := range schedule.Steps {
		parallel.For(shards, func(_, shard int) {
			clear(gradients[shard][:])
			for i, end := parallel.Share(batchSize, shard, shards); i < end; i++ {
				sample := &samples[order[(step*batchSize+i)%len(order)]]
				passes[shard].forward(fitted.Scoring, sample, everyPlace)
				passes[shard].backward(fitted.Scoring, sample, gradients[shard][:])
			}
		})
		sum := gradients[0][:]
		for i := range sum {
			if sum[i] += gradients[1][i] + gradients[2][i] + gradients[3][i]; i >= firstBias && schedule.KeepBias {
				sum[i] = 0
			} else if i >= logTemperature {
				sum[i] *= ownFreedom
			}
		}
		adam.Step(sum, batchSize, schedule.Rate*(1-float64(step)/float64(schedule.Steps)))
		for i := copy(fitted.Scoring, x[:logTemperature]); i < len(x); i++ {
			fitted.Scoring[i] = x[i] * ownFreedom
		}
	}
	return fitted
}

const everyPlace = ranking.MaxShortlist + 1

// A pass finds one sample's loss and its gradient.
type pass struct {
	networks    []ranking.Pass
	slopes      []float32 // of the loss, in each candidate's score
	temperature float32
	isRight     bool // the leader is
}

// forward returns the loss when only the first places are examined, with those that their meaning brought in.
func (p *pass) forward(scoring []float32, s *Sample, places int) float32 {
	p.networks, p.slopes = slices.Grow(p.networks[:0], len(s.examined))[:len(s.examined)], p.slopes[:0]
	network, last := ranking.Network(scoring), len(s.examined)-1
	outsider := &s.examined[last]
	forOutsider := network.Apply(&p.networks[last], &outsider.features, &outsider.amounts)
	p.temperature = temperatureOf(scoring, outsider.features[ranking.FeatureLabelled], outsider.features[ranking.FeatureDescriptive])
	leader := 0
	for i := range s.candidates {
		c, added := &s.candidates[i], forOutsider
		if i < last && (s.examined[i].place < places || s.examined[i].place == ranking.MaxShortlist) {
			added = network.Apply(&p.networks[i], &s.examined[i].features, &s.examined[i].amounts)
		}
		p.slopes = append(p.slopes, p.temperature*c.score+c.bias.dot(scoring)+added+c.offset)
		if p.slopes[i]-c.offset > p.slopes[leader]-s.candidates[leader].offset {
			leader = i
		}
	}
	p.isRight = s.candidates[leader].isRight
	top, total, right := slices.Max(p.slopes), float32(0), float32(0)
	for i, score := range p.slopes {
		p.slopes[i] = float32(portable.Exp(float64(max(score-top, -60))))
		if total += p.slopes[i]; s.candidates[i].isRight {
			right += p.slopes[i]
		}
	}
	// Some labels are wrong, and some texts give no clue. This floor keeps those from flattening the rest.
	const floor = 1e-4
	share := right / total
	for i, exp := range p.slopes {
		if p.slopes[i] = exp / total; s.candidates[i].isRight {
			p.slopes[i] -= exp / right
		}
		p.slopes[i] *= s.weight * share / (share + floor)
	}
	return -s.weight * ln(share+floor)
}

func (p *pass) backward(scoring []float32, s *Sample, gradient []float32) {
	last, onOutsider := len(s.examined)-1, float32(0)
	for i, slope := range p.slopes {
		c := &s.candidates[i]
		onTemperature := slope * p.temperature * (c.score - s.candidates[0].score)
		gradient[logTemperature] += onTemperature
		gradient[perLabelled] += onTemperature * s.examined[last].features[ranking.FeatureLabelled]
		gradient[perDescriptive] += onTemperature * s.examined[last].features[ranking.FeatureDescriptive]
		for j, x := range &c.bias {
			gradient[firstBias+j] += slope * x
		}
		if i < last {
			backpropagate(scoring, gradient, &p.networks[i], &s.examined[i], slope)
		} else {
			onOutsider += slope
		}
	}
	backpropagate(scoring, gradient, &p.networks[last], &s.examined[last], onOutsider)
}

func backpropagate(scoring, gradient []float32, p *ranking.Pass, e *examined, slope float32) {
	const faint = 1e-3
	if max(slope, -slope) < faint {
		return
	}
	var onHidden [ranking.NetworkUnits]float32
	for gate, amount := range &e.amounts {
		if amount == 0 {
			continue
		}
		onLogit := slope * amount * p.Gates[gate] / (2*p.Gates[gate] - p.Logits[gate])
		row := ranking.NetworkUnits*ranking.FeatureCount + gate*ranking.GateWidth
		addScaled(gradient[row:], e.features[:], onLogit)
		addScaled(gradient[row+ranking.FeatureCount:], p.Hidden[:], onLogit)
		addScaled(onHidden[:], scoring[row+ranking.FeatureCount:][:ranking.NetworkUnits], onLogit)
	}
	for unit, on := range onHidden {
		if p.Hidden[unit] > 0 {
			addScaled(gradient[unit*ranking.FeatureCount:], e.features[:], on)
		}
	}
}

func addScaled(sum, x []float32, scale float32) {
	sum = sum[:len(x)]
	for i := range x {
		sum[i] += x[i] * scale
	}
}

func ln(x float32) float32 { return portable.RoughLog(x) }

// Loss returns the samples' mean loss and their accuracy, with a shortlist of some length.
func (w *Weights) Loss(samples []Sample, places int) (loss, accuracy float64) {
	var sums [shards]struct{ loss, right, weight float64 }
	parallel.For(shards, func(_, shard int) {
		var p pass
		sum := sums[shard]
		for i, end := parallel.Share(len(samples), shard, shards); i < end; i++ {
			sum.loss, sum.weight = sum.loss+float64(p.forward(w.Scoring, &samples[i], places)), sum.weight+float64(samples[i].weight)
			if p.isRight {
				sum.right += float64(samples[i].weight)
			}
		}
		sums[shard] = sum
	})
	var weight float64
	for _, sum := range sums {
		loss, accuracy, weight = loss+sum.loss, accuracy+sum.right, weight+sum.weight
	}
	return loss / weight, accuracy / weight
}

// enoughToChoose is how many samples it takes to tell that a part of the reranker adds nothing.
const enoughToChoose = 500

// ChooseShortlist returns the shortest shortlist that serves the samples about as well as the longest.
func (w *Weights) ChooseShortlist(samples []Sample) int {
	long := slices.DeleteFunc(slices.Clone(samples), func(s Sample) bool { return s.isShort })
	if len(long) < enoughToChoose {
		return ranking.MaxShortlist
	}
	best, _ := w.Loss(long, everyPlace)
	for _, places := range []int{2, 4, 8, 16, 32} {
		if loss, _ := w.Loss(long, places); loss < best*1.015 {
			return places
		}
	}
	return ranking.MaxShortlist
}

// WithoutMeaning returns the samples as a model with no vectors would have them, or nil if they are too few to compare.
func WithoutMeaning(samples []Sample) (plain []Sample) {
	for i := 0; len(samples) >= enoughToChoose && i < len(samples); i++ {
		s := samples[i]
		s.examined = slices.Clone(s.examined)
		for j := range s.examined {
			e := &s.examined[j]
			e.amounts[ranking.AmountMeaning], e.features[ranking.FeatureHasMeanings] = 0, 0
			e.features[ranking.FeatureCosine], e.features[ranking.FeatureLessMeaning] = 0, 0
		}
		plain = append(plain, s)
	}
	return plain
}
