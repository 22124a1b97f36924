package learn

import (
	"cmp"
	"math"
	"slices"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/runtime/text"
	"example.com/takg/internal/train/vectors"
)

// MaxVectorBytes is the most that ordinary words and vectors add to a model's file.
const MaxVectorBytes = 1_200_000

// codeBytes estimates what a vector that was rounded in some steps adds to the file.
func codeBytes(step float64) int {
	bits := math.Log2E * portable.Log(2*math.Pi*math.E*(1/(step*step)+1.0/12)) / 2
	return int(bits*embedding.Dimensions/8*1.1) + 2
}

// keywordsFor is how many keywords each of some entities gets.
func keywordsFor(entities int) int { return max(3, min(8000/max(entities, 1), 48)) }

// chooseTable returns as much of a space as fits a budget: its words, and the vectors of those that are common or near some entity.
func chooseTable(space *vectors.Space, lex *lexicon.Lexicon, m *ranking.Meanings, budget int) (table embedding.Table, err error) {
	const hashBytes = 4
	words := min(space.Words.Len(), budget/hashBytes/3)
	var coded, others []int
	entities := len(m.Scales)
	budget -= words*hashBytes + entities*(codeBytes(meaningStep(entities))+2*keywordsFor(entities))
	for row, wanted := range wantedWords(space, lex, m, words) {
		if cost := codeBytes(vectors.StepOf(row)); wanted && cost <= budget {
			coded, budget = append(coded, row), budget-cost
			table.Codes, table.Scales = append(table.Codes, space.Table.Code(int32(row))[:]...), append(table.Scales, space.Table.Scales[row])
		} else {
			others = append(others, row)
		}
	}
	for _, row := range append(coded, others...) {
		table.AppendHash(text.Hash(space.Words.At(uint32(row))))
	}
	return table, table.Prepare()
}

// Among more entities than this, every word is near some.
const manyEntities = 256

func wantedWords(space *vectors.Space, lex *lexicon.Lexicon, m *ranking.Meanings, words int) []bool {
	const common, near = 4000, 0.27 // a row, and a cosine three times as large as chance gives
	if len(m.Scales) == 0 || len(m.Scales) > manyEntities {
		return slices.Repeat([]bool{len(m.Scales) > 0}, words)
	}
	wanted, entities := make([]bool, words), vectors.NewCodebook(m.Codes)
	const shards = 16
	parallel.For(shards, func(_, shard int) {
		for row, end := parallel.Share(words, shard, shards); row < end; row++ {
			wanted[row] = row < common || lex.Word(space.Words.At(uint32(row))) != lexicon.Unknown || entities.HasNear(space.Table.Code(int32(row)), near)
		}
	})
	return wanted
}

// listKeywords gives each entity the words that have vectors and its weightiest links, common words first among equals.
func listKeywords(r *ranking.Ranker) {
	type keyword struct {
		word   uint32
		weight float64
	}
	m := &r.Reranker.Meanings
	lists := make([][]keyword, len(m.Scales))
	for word := uint32(0); len(lists) > 0 && int(word) < r.Lexicon.Words.Len(); word++ {
		commonness := lexicon.Trait(r.Lexicon.Traits[word]).Commonness()
		if commonness == lexicon.StopCommonness || !r.Lexicon.Ordinary.HasVector(r.Lexicon.Ordinary.Find(text.Hash(r.Lexicon.Words.At(word)))) {
			continue
		}
		for l := range r.Links.Of(word) {
			if c := &r.Channels[l.Channel]; c.Kind != ranking.Themed && !c.ForMatches && l.Weight > 0 {
				lists[l.Target] = append(lists[l.Target], keyword{word, float64(l.Weight) * c.Unit * float64(4+commonness)})
			}
		}
	}
	m.Keywords, m.KeywordEnds = nil, nil
	for _, list := range lists {
		slices.SortStableFunc(list, func(a, b keyword) int { return cmp.Compare(b.weight, a.weight) })
		for _, k := range list[:min(len(list), keywordsFor(len(lists)))] {
			m.Keywords = append(m.Keywords, k.word)
		}
		m.KeywordEnds = append(m.KeywordEnds, uint32(len(m.Keywords)))
	}
}
