// Package search finds things by name, as a name is typed: from the start of
// any of its words, and through typos.
//
// The index is a sparse suffix trie. A name's folded words are joined, so that
// "spiderman" meets "Spider-Man", and a suffix starts at each word.
package search

import (
	"math/bits"
	"slices"

	"example.com/takg/internal/runtime/text"
)

// mostLetters is how much of a query counts. A mask has a bit for each letter, and one for none.
const mostLetters = 63

const endOfName rune = 0

// An Index holds the names of items, which are numbered in the order that they
// were added. It serves one goroutine.
type Index struct {
	letters  []rune // of each name and its qualifier, then endOfName
	suffixes []suffix
	nodes    []node // the root first, or none before a search

	tiers     []uint32 // of each item, the first that has its prior
	lastPrior int

	// These are for the current query.
	tokens  text.Tokens
	places  []uint64 // of each letter: bit j is set if it is the query's jth
	hits    []hit    // of each item
	touched []uint32 // the items whose hits are not zero
}

// Bits of a suffix's place, which decides between items of one prior.
const (
	inFirstName = 1 << iota // and not in an alias
	atStart                 // it is all of a name
	placeBits   = iota
)

type suffix struct {
	starts uint64 // bit i is set if a word starts at letter i
	at     uint32 // in letters
	item   uint32
	length int32 // up to the qualifier
	place  uint8
}

// Add indexes the next item, whose prior may not be above the last one's.
// A qualifier, such as a year, may be typed after any of its names.
func (x *Index) Add(names []string, qualifier string, prior int) {
	item := uint32(len(x.hits))
	if item > 0 && prior == x.lastPrior {
		x.tiers = append(x.tiers, x.tiers[item-1])
	} else {
		x.tiers, x.lastPrior = append(x.tiers, item), prior
	}
	x.hits, x.nodes = append(x.hits, hit{}), nil
	for n, name := range names {
		first := len(x.suffixes)
		x.tokens.Split(name)
		for i := range x.tokens.List {
			x.suffixes = append(x.suffixes, suffix{at: uint32(len(x.letters)), item: item})
			x.letters = appendLetters(x.letters, x.tokens.Key(i))
		}
		own := x.suffixes[first:]
		for i := len(own) - 1; i >= 0; i-- {
			own[i].starts, own[i].length = 1, int32(len(x.letters))-int32(own[i].at)
			if n == 0 {
				own[i].place |= inFirstName
			}
			if i == 0 {
				own[i].place |= atStart
			}
			if i+1 < len(own) {
				own[i].starts |= own[i+1].starts << (own[i+1].at - own[i].at)
			}
		}
		x.tokens.Split(qualifier)
		for i := range x.tokens.List {
			x.letters = appendLetters(x.letters, x.tokens.Key(i))
		}
		x.letters = append(x.letters, endOfName)
	}
}

func appendLetters(letters []rune, key string) []rune {
	for _, letter := range key {
		letters = append(letters, letter)
	}
	return letters
}

// prepare starts the trie afresh.
func (x *Index) prepare() {
	x.nodes = []node{{to: uint32(len(x.suffixes))}}
	if len(x.letters) > 0 {
		x.places = make([]uint64, slices.Max(x.letters)+1)
	}
}

// wordsWithin counts the words that a suffix's first letters touch.
func (s *suffix) wordsWithin(letters int) int {
	return bits.OnesCount64(s.starts & (1<<letters - 1))
}
