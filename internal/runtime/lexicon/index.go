package lexicon

import (
	"unicode/utf8"

	"example.com/takg/internal/runtime/text"
)

// index has two open-addressed hash tables. A lookup is mostly a wait for memory,
// so each slot holds what it takes to recognise its key.
type index struct {
	words   table  // by the hash of a word, whose 64 bits are enough to tell it from any other
	spelt   filter // of words, for the many keys that a typo is tried as
	phrases table  // by a term and the word that follows it
	paired  filter // of phrases, which most pairs of words are not
}

// A table is half full, and never full.
type table []slot

type slot struct {
	high, low uint32 // of the key
	term      uint32 // plus 1, so that a free slot gives Unknown
}

func newTable(keys int) table {
	t := make(table, 2*keys+1)
	clear(t) // a fresh page that is read before it is written faults twice
	return t
}

// home is the first slot to try.
func (t table) home(key uint64) int {
	return int(key * 0x9E3779B97F4A7C15 >> 32 * uint64(len(t)) >> 32)
}

func (t table) after(at int) int {
	if at+1 == len(t) {
		return 0
	}
	return at + 1
}

func (s *slot) key() uint64 { return uint64(s.high)<<32 | uint64(s.low) }

// find returns the key's slot, or the free one where it belongs.
func (t table) find(key uint64) *slot {
	for at := t.home(key); ; at = t.after(at) {
		if s := &t[at]; s.key() == key || s.term == 0 {
			return s
		}
	}
}

func (t table) put(key uint64, term uint32) {
	*t.find(key) = slot{uint32(key >> 32), uint32(key), term + 1}
}

func (t table) get(key uint64) uint32 { return t.find(key).term - 1 }

func pairKey(term, word uint32) uint64 { return uint64(term)<<32 | uint64(word) }

// lastAlphabetic ends the scripts whose words are spelt with a few dozen letters.
const lastAlphabetic = 0x1100

func (l *Lexicon) indexWords() {
	l.words, l.spelt, l.joined = newTable(len(l.Stem)), newFilter(len(l.Stem)), nil
	clear(l.alphabets[:])
	var seen [lastAlphabetic]bool
	for word, stem := range l.Stem {
		key := l.Words.At(uint32(word))
		hash := text.Hash(key)
		l.words.put(hash, stem)
		l.spelt.add(hash)
		if key != "" && key[0] >= utf8.RuneSelf {
			for _, r := range key {
				if utf8.RuneSelf <= r && r < lastAlphabetic && !seen[r] {
					seen[r], l.alphabets[r>>7] = true, append(l.alphabets[r>>7], r)
				}
			}
		}
	}
}

func (l *Lexicon) indexPhrases() {
	l.phrases, l.paired = newTable(len(l.Prefix)), newFilter(len(l.Prefix))
	for phrase, prefix := range l.Prefix {
		key := pairKey(prefix, l.Suffix[phrase])
		l.phrases.put(key, uint32(len(l.Stem)+phrase))
		l.paired.add(key)
	}
}

// Word returns the term of a key.
func (l *Lexicon) Word(key string) uint32 { return l.words.get(text.Hash(key)) }

// Extend returns the phrase that is a term followed by a word.
func (l *Lexicon) Extend(term, word uint32) uint32 {
	if key := pairKey(term, word); l.paired.mayHave(key) {
		return l.phrases.get(key)
	}
	return Unknown
}

// A filter is a Bloom filter with two bits in one word for each key. It rules out most keys with a branch that the processor can guess.
type filter []uint32

func newFilter(keys int) filter { return make(filter, keys/2+1) }

func (f filter) bit(key uint64) (word *uint32, mask uint32) {
	key *= 0x9E3779B97F4A7C15
	return &f[key>>32*uint64(len(f))>>32], 1<<(key>>27&31) | 1<<(key>>22&31)
}

func (f filter) add(key uint64) {
	word, mask := f.bit(key)
	*word |= mask
}

func (f filter) mayHave(key uint64) bool {
	word, mask := f.bit(key)
	return *word&mask == mask
}
