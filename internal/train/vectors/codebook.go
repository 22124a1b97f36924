package vectors

import (
	"math"

	"example.com/takg/internal/runtime/embedding"
)

// A dot product of two codes fits a lane of 16 bits, so one multiplication serves four codes.
const lanes, laneBits = 4, 16

// A Codebook holds some codes in the form that is quickest to compare another with.
type Codebook struct {
	groups  [][embedding.Dimensions]int64
	lengths []float64 // of each code
}

// NewCodebook takes codes that lie end to end.
func NewCodebook(codes []byte) *Codebook {
	count := len(codes) / len(embedding.Code{})
	b := &Codebook{groups: make([][embedding.Dimensions]int64, (count+lanes-1)/lanes)}
	for index := range count {
		var levels embedding.Sum
		levels.Add(embedding.CodeAt(codes, index), 1)
		for i, level := range levels {
			b.groups[index/lanes][i] += int64(level) << (index % lanes * laneBits)
		}
		b.lengths = append(b.lengths, math.Sqrt(levels.Square()))
	}
	return b
}

// HasNear reports whether a code's cosine with any of the book's is above some least.
func (b *Codebook) HasNear(code *embedding.Code, least float64) bool {
	var levels embedding.Sum
	levels.Add(code, 1)
	bar := least * math.Sqrt(levels.Square())
	for group := range b.groups {
		var dots int64
		for i, packed := 0, &b.groups[group]; i < len(packed); i += 4 {
			dots += packed[i]*int64(levels[i]) + packed[i+1]*int64(levels[i+1]) + packed[i+2]*int64(levels[i+2]) + packed[i+3]*int64(levels[i+3])
		}
		for _, length := range b.lengths[group*lanes : min((group+1)*lanes, len(b.lengths))] {
			dot := int16(dots)
			if float64(dot) > bar*length {
				return true
			}
			dots = (dots - int64(dot)) >> laneBits
		}
	}
	return false
}
