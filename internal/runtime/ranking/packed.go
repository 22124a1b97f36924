package ranking

import "slices"

// packedBiases holds what scores have besides their own links. Each number has one entity
// in its low half and the next in its high half, so that one multiplication serves both.
type packedBiases struct {
	biases    []packedBias
	strengths [][Themes]int64 // nil where no entity has a theme
	// level marks the blocks whose entities all start alike, as most do in a catalogue of names. It ends with the last.
	level []bool
}

type packedBias struct{ prior, drift int64 }

func (r *Ranker) packBiases() {
	p := packedBiases{biases: make([]packedBias, blocksFor(len(r.Bias.Prior))*blockSize/2)}
	if slices.ContainsFunc(r.Strengths, func(strength byte) bool { return strength != 0 }) {
		p.strengths = make([][Themes]int64, len(p.biases))
	}
	for entity := range uint32(len(r.Bias.Prior)) {
		pair, half := entity/2, 32*(entity%2)
		p.biases[pair].prior += int64(r.Bias.priorOf(entity)) << half
		p.biases[pair].drift += int64(r.Bias.driftOf(entity)) << half
		for theme := 0; p.strengths != nil && theme < Themes; theme++ {
			p.strengths[pair][theme] += int64(int8(r.StrengthsOf(entity)[theme])) << half
		}
	}
	for index := 0; p.strengths == nil && index < len(r.Bias.Prior)/blockSize; index++ {
		if isLevel(r.Bias.Prior[index*blockSize:][:blockSize]) && isLevel(r.Bias.Drift[index*blockSize:][:blockSize]) {
			p.level = append(p.level, make([]bool, index+1-len(p.level))...)
			p.level[index] = true
		}
	}
	r.packed = p
}

func isLevel(steps []uint32) bool {
	return slices.Equal(steps[1:], steps[:len(steps)-1])
}

// start sets each score to its entity's bias, plus what the text's themes give it.
func (p *packedBiases) start(scores []int32, growth int32, themes *themeSum) {
	g, biases := int64(growth), p.biases
	if p.strengths == nil {
		for index := range len(scores) / blockSize {
			b, pairs := blockAt(scores, index), (*[blockSize / 2]packedBias)(biases[index*blockSize/2:])
			if index < len(p.level) && p.level[index] {
				_, v := unpack(pairs[0].prior + pairs[0].drift*g)
				b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7] = v, v, v, v, v, v, v, v
				b[8], b[9], b[10], b[11], b[12], b[13], b[14], b[15] = v, v, v, v, v, v, v, v
				continue
			}
			for i := range pairs {
				b[2*i+1], b[2*i] = unpack(pairs[i].prior + pairs[i].drift*g)
			}
		}
		return
	}
	t0, t1, t2, t3 := int64(themes[0]), int64(themes[1]), int64(themes[2]), int64(themes[3])
	t4, t5, t6, t7 := int64(themes[4]), int64(themes[5]), int64(themes[6]), int64(themes[Themes-1])
	strengths := p.strengths[:len(biases)]
	for i := range biases {
		b, s := &biases[i], &strengths[i]
		scores[2*i+1], scores[2*i] = unpack(b.prior + b.drift*g + s[0]*t0 + s[1]*t1 + s[2]*t2 + s[3]*t3 + s[4]*t4 + s[5]*t5 + s[6]*t6 + s[7]*t7)
	}
}

// unpack gives back the 1 that a negative low half has borrowed from the high half.
func unpack(both int64) (high, low int32) { return int32((both + 1<<31) >> 32), int32(both) }
