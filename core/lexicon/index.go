package lexicon

import (
	"math/bits"

	"example.com/takg/core/text"
)

// index has two open-addressed hash tables. A lookup is mostly a wait for memory,
// so each slot holds what it takes to recognise its key.
type index struct {
	words     []wordSlot
	phrases   []phraseSlot
	continues []uint8 // a bit for each term that begins a longer phrase
}

type wordSlot struct {
	head       uint64 // 0 when the slot is free
	word, term uint32
}

type phraseSlot struct {
	prefix, suffix uint32
	term           uint32 // 0 when the slot is free, since a phrase is never the first term
}

// inHead is how many bytes of a key fit in its head, beside its length.
const inHead = 7

func headOf(key string) uint64 {
	head := uint64(min(len(key), 254) + 1)
	for i := range min(len(key), inHead) {
		head = head<<8 | uint64(key[i])
	}
	return head << (8 * (inHead - min(len(key), inHead)))
}

// home is the first slot to try. Tables are half full, and never full.
func home(hash uint32, slots int) int { return int(uint64(hash*0x9E3779B1) * uint64(slots) >> 32) }

func next(at, slots int) int {
	if at+1 == slots {
		return 0
	}
	return at + 1
}

func (l *Lexicon) indexWords() {
	l.words = make([]wordSlot, 2*len(l.Stem)+1)
	for word, stem := range l.Stem {
		key := l.Words.At(uint32(word))
		at := home(text.Hash(key), len(l.words))
		for l.words[at].head != 0 {
			at = next(at, len(l.words))
		}
		l.words[at] = wordSlot{headOf(key), uint32(word), stem}
	}
}

// Word returns the term of a key.
func (l *Lexicon) Word(key string) uint32 { return l.word(key, text.Hash(key)) }

func (l *Lexicon) word(key string, hash uint32) uint32 {
	head := headOf(key)
	for at := home(hash, len(l.words)); l.words[at].head != 0; at = next(at, len(l.words)) {
		if slot := &l.words[at]; slot.head == head && (len(key) <= inHead || l.Words.At(slot.word) == key) {
			return slot.term
		}
	}
	return Unknown
}

func pairHash(term, word uint32) uint32 { return bits.RotateLeft32(term*0x85EBCA6B, 15) ^ word }

func (l *Lexicon) indexPhrases() {
	l.phrases, l.continues = make([]phraseSlot, 2*len(l.Prefix)+1), make([]uint8, l.Terms()/8+1)
	for phrase, prefix := range l.Prefix {
		at := home(pairHash(prefix, l.Suffix[phrase]), len(l.phrases))
		for l.phrases[at].term != 0 {
			at = next(at, len(l.phrases))
		}
		l.phrases[at] = phraseSlot{prefix, l.Suffix[phrase], uint32(len(l.Stem) + phrase)}
		l.continues[prefix/8] |= 1 << (prefix % 8)
	}
}

// Extend returns the phrase that is a term followed by a word.
func (l *Lexicon) Extend(term, word uint32) uint32 {
	if l.continues[term/8]>>(term%8)&1 == 0 {
		return Unknown
	}
	for at := home(pairHash(term, word), len(l.phrases)); l.phrases[at].term != 0; at = next(at, len(l.phrases)) {
		if slot := &l.phrases[at]; slot.prefix == term && slot.suffix == word {
			return slot.term
		}
	}
	return Unknown
}
