package ranking

// Scores are looked at in blocks. Most blocks hold nothing that matters to a text,
// and the highest score in each, its maximum, shows which.
const blockSize = 16

type block = [blockSize]int32

func blocksFor(entities int) int { return (entities + blockSize - 1) / blockSize }

func blockAt(scores []int32, index int) *block { return (*block)(scores[index*blockSize:]) }

func findMaxima(maxima, scores []int32) {
	for i := range maxima {
		b := blockAt(scores, i)
		// WebAssembly widens a narrower number at each comparison.
		low := max(int64(b[0]), int64(b[1]), int64(b[2]), int64(b[3]), int64(b[4]), int64(b[5]), int64(b[6]), int64(b[7]))
		high := max(int64(b[8]), int64(b[9]), int64(b[10]), int64(b[11]), int64(b[12]), int64(b[13]), int64(b[14]), int64(b[15]))
		maxima[i] = int32(max(low, high))
	}
}

func (s *Scorer) refreshMaxima() {
	if !s.hasMaxima {
		findMaxima(s.maxima, s.padded)
		s.hasMaxima = true
	}
}

// setScore changes one score, and keeps its block's maximum true.
func (s *Scorer) setScore(entity uint32, score int32) {
	s.scores[entity] = score
	if index := entity / blockSize; s.hasMaxima {
		findMaxima(s.maxima[index:index+1], s.padded[index*blockSize:])
	}
}
