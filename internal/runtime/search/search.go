package search

import (
	"cmp"
	"math"
	"slices"
)

// How a name holds a query, from the best way to the worst.
const (
	asWhole   = iota // the query is all of the name
	asPhrase         // its words come in a row
	asWords          // they come apart, or in another order
	asLetters        // it runs over spaces, as "into" does in "In Too Deep"
	ways
)

// A shorter query is one edit from too many runs of words, as "godfa" is from "Gods and".
const leastToRespell = 7

// A hit is how well an item matches.
type hit struct {
	merit   uint16 // 0 for no match
	letters uint8  // that the query's words have matched, less their edits
	word    uint8  // the last word that matched, counted from 1
	before  uint8  // letters, before that word
}

// touch returns the hit of an item, which the caller must leave other than zero.
func (x *Index) touch(item uint32) *hit {
	h := &x.hits[item]
	if h.merit == 0 && h.letters == 0 {
		x.touched = append(x.touched, item)
	}
	return h
}

// merit ranks by the query's letters that a name accounts for, then by the way, and then by the place.
func merit(letters, way int, place uint8) uint16 {
	return uint16(letters*ways+ways-1-way)<<placeBits | uint16(place)
}

// Search lists up to top items that have a name like the query, the best first.
// Of those that match equally well, the one with the higher prior comes first, and then one whose name starts so.
func (x *Index) Search(query string, top int) []uint32 {
	if x.nodes == nil {
		x.prepare()
	}
	typed, words := x.read(query)
	if len(typed) == 0 || top <= 0 {
		return nil
	}
	x.matchPhrase(typed, len(words))
	if len(words) > 1 {
		x.matchWords(typed, words)
	}
	return x.takeBest(min(top, len(x.touched)))
}

const itemBits = 26

// keyOf is lower for a better hit.
func (x *Index) keyOf(item uint32) uint64 {
	lack := uint64(merit(mostLetters, asWhole, atStart|inFirstName) - x.hits[item].merit)
	return ((lack>>placeBits<<itemBits|uint64(x.tiers[item]))<<placeBits|lack%(1<<placeBits))<<itemBits | uint64(item)
}

// takeBest lists the best of the items that were hit, and clears their hits.
func (x *Index) takeBest(top int) (items []uint32) {
	keys, worst := make([]uint64, 0, 2*top), uint64(math.MaxUint64)
	for _, item := range x.touched {
		if key := x.keyOf(item); key < worst && x.hits[item].merit > 0 {
			if keys = append(keys, key); len(keys) == cap(keys) {
				slices.Sort(keys)
				keys, worst = keys[:top], keys[top]
			}
		}
		x.hits[item] = hit{}
	}
	x.touched = x.touched[:0]
	slices.Sort(keys)
	for _, key := range keys[:min(top, len(keys))] {
		items = append(items, uint32(key%(1<<itemBits)))
	}
	return items
}

// read returns a query's letters, and those of each word.
func (x *Index) read(query string) (typed []rune, words [][]rune) {
	x.tokens.Split(query)
	typed = make([]rune, 0, mostLetters)
	for i := 0; i < len(x.tokens.List) && len(typed) < mostLetters; i++ {
		start := len(typed)
		typed = appendLetters(typed, x.tokens.Key(i))
		typed = typed[:min(len(typed), mostLetters)]
		words = append(words, typed[start:])
	}
	return typed, words
}

func (x *Index) matchPhrase(typed []rune, words int) {
	x.eachNear(typed, func(found []suffix, length, edits int) {
		for i := range found {
			s, way := &found[i], asPhrase
			switch own := int(s.length); {
			case length > own && x.letters[int(s.at)+length] != endOfName:
				continue // the 2 of "rocky 2" is not the start of a year
			case s.place&atStart != 0 && length <= own && own <= len(typed)+edits:
				way = asWhole
			case s.wordsWithin(length) > words:
				if way = asLetters; edits > 0 && len(typed) < leastToRespell {
					continue
				}
			}
			h := x.touch(s.item)
			h.merit = max(h.merit, merit(len(typed)-edits, way, s.place))
		}
	})
}

// matchWords lets a name lack up to a third of the query, as "The Godfather Part II" lacks the 2 of "godfather 2".
func (x *Index) matchWords(typed []rune, words [][]rune) {
	// Short words match many names, so they come last, when a name that has matched nothing is out of reach.
	slices.SortFunc(words, func(a, b []rune) int { return cmp.Compare(len(b), len(a)) })
	left, enough := len(typed), (2*len(typed)+2)/3
	penalty := 0
	if len(typed) < 2*len(words) {
		penalty = 1 // where each character is a word, having them in any order is no better than a typo
	}
	for w, word := range words {
		left -= len(word)
		x.eachNear(word, func(found []suffix, _, edits int) {
			for i := range found {
				h := &x.hits[found[i].item]
				before := h.letters
				if h.word == uint8(w+1) {
					before = h.before
				}
				if letters := before + uint8(len(word)-edits); letters > h.letters && int(letters)+left >= enough {
					x.touch(found[i].item)
					h.letters, h.word, h.before = letters, uint8(w+1), before
					if int(letters) >= enough {
						h.merit = max(h.merit, merit(int(letters)-penalty, asWords, 0))
					}
				}
			}
		})
	}
}
