package ranking

// Scores are looked at in blocks. Most blocks hold nothing that matters to a text,
// and the highest score in each, its maximum, shows which.
const blockSize = 16

type block = [blockSize]int32

func blocksFor(entities int) int { return (entities + blockSize - 1) / blockSize }

func blockAt(scores []int32, index int) *block { return (*block)(scores[index*blockSize:]) }

// findMaxima reads one score of each block that is known to be level.
func findMaxima(maxima, scores []int32, level []bool) {
	for i := range maxima {
		b := blockAt(scores, i)
		if i < len(level) && level[i] {
			maxima[i] = b[0]
			continue
		}
		// WebAssembly widens a narrower number at each comparison.
		low := max(int64(b[0]), int64(b[1]), int64(b[2]), int64(b[3]), int64(b[4]), int64(b[5]), int64(b[6]), int64(b[7]))
		high := max(int64(b[8]), int64(b[9]), int64(b[10]), int64(b[11]), int64(b[12]), int64(b[13]), int64(b[14]), int64(b[15]))
		maxima[i] = int32(max(low, high))
	}
}

// findLevel notes which blocks are still level, now that the links have been added.
func (s *Scorer) findLevel() {
	s.level = append(s.level[:0], s.packed.level...)
	for i := 0; len(s.level) > 0 && i < len(s.Hits); i++ {
		if hit := &s.Hits[i]; hit.total != 0 {
			for entity := range s.Links.All(hit.Run) {
				s.unlevel(entity)
			}
		}
	}
}

func (s *Scorer) unlevel(entity uint32) {
	if index := int(entity / blockSize); index < len(s.level) {
		s.level[index] = false
	}
}

func (s *Scorer) refreshMaxima() {
	if !s.hasMaxima {
		findMaxima(s.maxima, s.padded, s.level)
		s.hasMaxima = true
	}
}

// setScore changes one score, and keeps its block's maximum true.
func (s *Scorer) setScore(entity uint32, score int32) {
	s.scores[entity] = score
	s.unlevel(entity)
	if index := entity / blockSize; s.hasMaxima {
		findMaxima(s.maxima[index:index+1], s.padded[index*blockSize:], nil)
	}
}
