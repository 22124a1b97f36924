package ranking

import (
	"math"

	"example.com/takg/internal/runtime/embedding"
)

// meaning is the memory for comparing a text's vector with the entities'.
type meaning struct {
	sum     embedding.Sum
	length  float32 // of the sum, or 0 when the model has no meanings or the text no word with one
	nearest []uint32
	cosines []float32 // of those
}

// MeaningWords is how many of a text's first words make its vector.
const MeaningWords = 256

// hasMeaning reports whether a word is part of the text's vector.
func (s *Scorer) hasMeaning(word int) bool {
	return word < MeaningWords && s.Lexicon.Ordinary.HasVector(s.rowOf(word)) && !s.isDenied(int32(word))
}

func (s *Scorer) sumMeaning() {
	x, table := &s.examination, &s.Lexicon.Ordinary
	x.sum, x.length = embedding.Sum{}, 0
	if s.Reranker == nil || len(s.Reranker.Meanings.Scales) == 0 {
		return
	}
	others := 0 // words whose vectors the model left out, for being far from every entity's
	for word := range min(len(s.List), MeaningWords) {
		if row := s.rowOf(word); s.hasMeaning(word) {
			x.sum.Add(table.Code(row), int32(table.Scales[row]))
		} else if row != embedding.Absent {
			others++
		}
	}
	if square := x.sum.Square(); square > 0 {
		x.length = float32(math.Sqrt(square + float64(others*embedding.TypicalLength*embedding.TypicalLength)))
	}
}

func (s *Scorer) cosine(entity uint32) float32 {
	if s.length == 0 {
		return 0
	}
	m := &s.Reranker.Meanings
	return float32(s.sum.Dot(embedding.CodeAt(m.Codes, int(entity)))) * float32(m.Scales[entity]) * MeaningUnit / s.length
}

// nearestInMeaning searches a small catalogue for every text, and a larger one for a text that its links say little of.
func (s *Scorer) nearestInMeaning() []uint32 {
	const large, little = 20_000, 1.5
	x := &s.examination
	x.nearest, x.cosines = x.nearest[:0], x.cosines[:0]
	if x.length == 0 || len(s.leaders) == 0 || len(s.leaders) == len(s.scores) || len(s.scores) > large ||
		len(s.scores) > smallCatalogue && s.linkSum(s.leaders[0].entity) > little {
		return nil
	}
	for entity, score := range s.scores {
		cosine, at := s.cosine(uint32(entity)), len(x.nearest)
		if score == excluded || at == byMeaning && cosine <= x.cosines[at-1] {
			continue
		}
		if at < byMeaning {
			x.nearest, x.cosines, at = append(x.nearest, 0), append(x.cosines, 0), at+1
		}
		for at--; at > 0 && cosine > x.cosines[at-1]; at-- {
			x.nearest[at], x.cosines[at] = x.nearest[at-1], x.cosines[at-1]
		}
		x.nearest[at], x.cosines[at] = uint32(entity), cosine
	}
	return x.nearest
}
