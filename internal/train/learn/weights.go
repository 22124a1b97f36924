package learn

import (
	"math"
	"math/rand/v2"

	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/ranking"
)

// units is the width of the network's hidden layer.
const units = 16

type layer = [units]float32

// weights holds everything that gradient descent fits, or its gradient. All the
// slices lie in flat. What belongs to a channel comes last, so more can be added.
type weights struct {
	flat     []float32
	channels int

	output               []float32 // of each hidden unit
	prior, drift, themed []float32 // of each feature
	contextGain          []float32
	// Logarithms of how the scale and the growth depart from their defaults, for each doubling of length.
	scaleSteps, growthSteps []float32
	kindCues                []float32 // a logit for each kind and cue
	inputRows               []float32 // a layer for each input before inChannel
	channelParts            []float32 // for each channel, a layer and then a logit for each cue
}

const (
	// learnedKnots is how far along the curves training reaches: to 2,048 words.
	learnedKnots = 12
	centreKnot   = 5
	channelWidth = units + ranking.CueRows
)

func newWeights(channels int) *weights {
	w := &weights{channels: channels}
	parts := []struct {
		slice *[]float32
		size  int
	}{
		{&w.output, units}, {&w.prior, entityFeatureCount}, {&w.drift, entityFeatureCount}, {&w.themed, entityFeatureCount}, {&w.contextGain, ranking.Places},
		{&w.scaleSteps, learnedKnots}, {&w.growthSteps, learnedKnots}, {&w.kindCues, ranking.Kinds * ranking.CueRows},
		{&w.inputRows, inChannel * units}, {&w.channelParts, channels * channelWidth},
	}
	total := 0
	for _, part := range parts {
		total += part.size
	}
	w.flat = make([]float32, total)
	rest := w.flat
	for _, part := range parts {
		*part.slice, rest = rest[:part.size], rest[part.size:]
	}
	return w
}

// initialWeights leave every link at its prior, which is a fair model in itself.
func initialWeights(channels int) *weights {
	w := newWeights(channels)
	random := rand.New(rand.NewPCG(1, 1))
	// Units start as twins that cancel. With no output, the hidden layer would have no gradient.
	for i := 0; i < len(w.inputRows); i += 2 {
		w.inputRows[i] = float32(random.NormFloat64()) * 0.25
		w.inputRows[i+1] = w.inputRows[i]
	}
	for unit := 0; unit < units; unit += 2 {
		w.output[unit], w.output[unit+1] = 0.3, -0.3
	}
	for kind := range ranking.Kind(ranking.Kinds) {
		logits := ranking.PriorLogits(kind)
		copy(w.kindCue(kind), logits[:])
	}
	w.prior[logTexts], w.drift[chanceWeight] = 0.5, -0.7
	copy(w.contextGain, []float32{0.2, justBefore: 0.55, 0.3, 0.1})
	return w
}

// justBefore is the place of the word before a name, whose gain is not fitted. Most
// names are settled without it, so fitting leaves it too weak for those that are not.
const justBefore = 1

func (w *weights) row(input uint16) *layer {
	if input >= inChannel {
		return (*layer)(w.channelParts[int(input-inChannel)*channelWidth:])
	}
	return (*layer)(w.inputRows[int(input)*units:])
}

func (w *weights) kindCue(kind ranking.Kind) []float32 {
	return w.kindCues[int(kind)*ranking.CueRows:][:ranking.CueRows]
}

func (w *weights) channelCue(channel uint8) []float32 {
	return w.channelParts[int(channel)*channelWidth+units:][:ranking.CueRows]
}

// freeze zeroes the gradient of the cues that fitting must leave alone.
func (w *weights) freeze(isFrozen func(kind ranking.Kind, row int) bool, channels []ranking.Channel) {
	for row := range ranking.CueRows {
		for i, channel := range channels {
			if isFrozen(channel.Kind, row) {
				w.kindCue(channel.Kind)[row], w.channelCue(uint8(i))[row] = 0, 0
			}
		}
	}
}

// feed adds inputs to a layer, eight units at a time, so that their sums stay in registers.
func (w *weights) feed(sum *layer, in *inputs) {
	for first := 0; first < units; first += 8 {
		s := (*[8]float32)(sum[first:])
		s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for i, index := range in.index[:in.count] {
			x, scale := (*[8]float32)(w.row(index)[first:]), in.value[i]
			s0, s1, s2, s3 = s0+x[0]*scale, s1+x[1]*scale, s2+x[2]*scale, s3+x[3]*scale
			s4, s5, s6, s7 = s4+x[4]*scale, s5+x[5]*scale, s6+x[6]*scale, s7+x[7]*scale
		}
		s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7] = s0, s1, s2, s3, s4, s5, s6, s7
	}
}

// backpropagate adds a layer's gradient to the rows of its inputs.
func (w *weights) backpropagate(gradient *layer, in *inputs) {
	for i := range in.count {
		addScaled(w.row(in.index[i]), gradient, in.value[i])
	}
}

// logit is the network's output for a hidden layer.
func (w *weights) logit(hidden *layer) (sum float32) {
	for unit, effect := range (*layer)(w.output) {
		sum += effect * rectify(hidden[unit])
	}
	return sum
}

// rectify is max(x, 0) without a branch, which would be mispredicted half the time.
func rectify(x float32) float32 {
	bits := math.Float32bits(x)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}

// addScaled is where training spends its time, so it is written out.
func addScaled(sum, x *layer, scale float32) {
	for i := 0; i < units; i += 8 {
		s, x := (*[8]float32)(sum[i:]), (*[8]float32)(x[i:])
		s[0] += x[0] * scale
		s[1] += x[1] * scale
		s[2] += x[2] * scale
		s[3] += x[3] * scale
		s[4] += x[4] * scale
		s[5] += x[5] * scale
		s[6] += x[6] * scale
		s[7] += x[7] * scale
	}
}

// open is ranking.Open with its derivative.
func open(logit float32) (gate, slope float32) {
	gate = float32(ranking.Open(float64(logit)))
	return gate, gate / (2*gate - logit)
}

// curves returns the scale and the growth of drift, by a text's length. By default
// a long text's words count for less each, since they repeat what the others say.
func (w *weights) curves() (scale, growth ranking.Curve) {
	scale, growth = make(ranking.Curve, ranking.Knots), make(ranking.Curve, ranking.Knots)
	for knot := range ranking.Knots {
		length := float64(int(1) << knot)
		var scaleShift, growthShift float64
		for step, end := stepsTo(knot); step < end; step++ {
			scaleShift, growthShift = scaleShift+float64(w.scaleSteps[step]), growthShift+float64(w.growthSteps[step])
		}
		// Past this length most words are repeats, which the scorer stops counting.
		const saturation = 4096
		atKnot := portable.Exp(scaleShift) * 1.2 / math.Sqrt(1+length/64)
		scale[knot] = float32(atKnot)
		growth[knot] = float32(atKnot * portable.Exp(growthShift) * length / typicalLength / math.Sqrt(1+length/saturation))
	}
	return scale, growth
}

// stepsTo returns the steps between the centre and a knot. Sharing them keeps the curves smooth.
func stepsTo(knot int) (first, end int) {
	return min(knot, centreKnot), min(max(knot, centreKnot), learnedKnots-1)
}

func dot(w []float32, t *entityFeatures) (sum float32) {
	for i, feature := range t {
		sum += w[i] * feature
	}
	return sum
}
