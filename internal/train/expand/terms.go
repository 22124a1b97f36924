package expand

import (
	"cmp"
	"slices"
	"strings"

	"example.com/takg/internal/runtime/lexicon"
)

// terms is a lexicon under construction.
type terms struct {
	*vocabulary
	lexicon.Builder
	termOf []uint32 // of each word in the vocabulary, or lexicon.Unknown
}

// newTerms admits the words that may be published: a word in too few texts, and
// nowhere else, could give away who wrote it.
func newTerms(v *vocabulary, minTexts int) *terms {
	var admitted []uint32
	for i := range v.words {
		if w := &v.words[i]; w.elsewhere || w.texts >= minTexts {
			admitted = append(admitted, uint32(i))
		}
	}
	slices.SortFunc(admitted, func(a, b uint32) int { return strings.Compare(v.words[a].Key, v.words[b].Key) })
	t := &terms{vocabulary: v, termOf: slices.Repeat([]uint32{lexicon.Unknown}, len(v.words))}
	words := make([]*word, len(admitted))
	for i, number := range admitted {
		words[i], t.termOf[number] = &v.words[number], uint32(i)
	}
	for i, stem := range joinInflections(words, t.ofKey) {
		t.AddWord(words[i].Key, stem, lexicon.NewTrait(words[i].habit(), 0, false))
		t.termOf[admitted[i]] = stem
	}
	return t
}

// ofKey returns the term of a word, or lexicon.Unknown.
func (t *terms) ofKey(key string) uint32 {
	if word := t.all.Find(key); word != lexicon.Unknown {
		return t.termOf[word]
	}
	return lexicon.Unknown
}

// MinPairUses is how often a pair of words must be used to be worth a term.
const MinPairUses = 4

// addPairs adds the pairs of words that recur. A pair counts once for each text and its near copies,
// so like a word it is never published on the strength of too few.
func (t *terms) addPairs(minTexts int) {
	words := 0
	for i := range t.words {
		words += t.words[i].Uses
	}
	pairs := make([]keyed[uint32], 0, words)
	for start, end := 0, 0; start < len(t.texts); start = end {
		first := len(pairs)
		for end = start; end < len(t.texts) && t.groups[end] == t.groups[start]; end++ {
			pairs = t.appendPairs(pairs, t.texts[end])
		}
		slices.SortFunc(pairs[first:], func(a, b keyed[uint32]) int {
			return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.item, b.item))
		})
		pairs = pairs[:first+len(slices.Compact(pairs[first:]))]
	}
	for _, stream := range t.background {
		pairs = t.appendPairs(pairs, stream)
	}
	suffixes, ends := groupBy([][]keyed[uint32]{pairs}, t.Words.Len())
	uses := make([]int, t.Words.Len())
	for prefix := range uint32(len(ends)) {
		start, end := ends.Span(prefix)
		for _, suffix := range suffixes[start:end] {
			if uses[suffix]++; uses[suffix] == max(MinPairUses, minTexts) {
				t.Extend(prefix, suffix)
			}
		}
		for _, suffix := range suffixes[start:end] {
			uses[suffix] = 0
		}
	}
}

func (t *terms) appendPairs(pairs []keyed[uint32], stream []uint32) []keyed[uint32] {
	previous := lexicon.Unknown
	for _, word := range stream {
		term := lexicon.Unknown
		if word != lexicon.Unknown {
			term = t.termOf[word]
		}
		if previous != lexicon.Unknown && term != lexicon.Unknown {
			pairs = append(pairs, keyed[uint32]{previous, term})
		}
		previous = term
	}
	return pairs
}
