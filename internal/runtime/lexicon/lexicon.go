// Package lexicon knows a model's words and phrases, and finds them in a text,
// also where the text misspells, inflects, joins or splits them.
package lexicon

import (
	"errors"

	"example.com/takg/internal/runtime/concurrent"
	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/pack"
)

// Unknown stands for a word or phrase that is not in the lexicon.
const Unknown = ^uint32(0)

// MaxPhrase is the most words that a phrase may have.
const MaxPhrase = 32

// A Lexicon numbers terms. The first terms are words, and the rest are phrases,
// each an earlier term followed by one word. Inflections of a word share a term.
type Lexicon struct {
	Words  pack.Strings // keys, as package text folds them
	Stem   []uint32     // for each word, the word that stands for all its inflections
	Prefix []uint32     // for each phrase
	Suffix []uint32
	Traits []byte // a Trait for each term
	// Ordinary lists the language's own words, which are never taken for misspellings.
	Ordinary embedding.Table

	index
	joined    table                         // see IndexNames
	filter    filter                        // of joined
	alphabets [lastAlphabetic>>7 + 1][]rune // the letters outside ASCII that a misspelt word may lack, by block of 128
}

// A Trait packs what is known of a term's usage.
type Trait byte

// Limits of a Trait's parts.
const (
	Habits = 4
	// StopCommonness is kept for words of grammar, such as "the", however common they are.
	StopCommonness = 15
)

// NewTrait packs a term's traits.
func NewTrait(habit, commonness int, wholeName bool) Trait {
	trait := Trait(habit | commonness<<2)
	if wholeName {
		trait |= 1 << 6
	}
	return trait
}

// Habit is how often the term is capitalised in mid-sentence, from 0 (hardly ever) to 3.
func (t Trait) Habit() int { return int(t & 3) }

// Commonness grows with the logarithm of a word's frequency, from 0 for a rare one.
func (t Trait) Commonness() int { return int(t >> 2 & 15) }

// IsWholeName reports whether the term is some node's whole name.
func (t Trait) IsWholeName() bool { return t>>6&1 == 1 }

// Idle marks a term that has no links. It is in the lexicon as a part of a phrase, or as context.
const Idle Trait = 1 << 7

// Terms is the number of words and phrases.
func (l *Lexicon) Terms() int { return l.Words.Len() + len(l.Prefix) }

// IsPhrase reports whether the term has several words.
func (l *Lexicon) IsPhrase(term uint32) bool { return int(term) >= l.Words.Len() }

// AppendWords appends the terms of a term's words.
func (l *Lexicon) AppendWords(words []uint32, term uint32) []uint32 {
	if !l.IsPhrase(term) {
		return append(words, term)
	}
	phrase := int(term) - l.Words.Len()
	return append(l.AppendWords(words, l.Prefix[phrase]), l.Suffix[phrase])
}

// Spell returns a term's keys, with spaces between them.
func (l *Lexicon) Spell(term uint32) string {
	if !l.IsPhrase(term) {
		return l.Words.At(term)
	}
	phrase := int(term) - l.Words.Len()
	return l.Spell(l.Prefix[phrase]) + " " + l.Words.At(l.Suffix[phrase])
}

// Record lists the lexicon's stored columns.
func (l *Lexicon) Record() pack.Record {
	return pack.Record{
		pack.Named("words", pack.Sorted(&l.Words)),
		pack.Named("stem", pack.Pointers(&l.Stem)),
		pack.Named("prefix", pack.Deltas(&l.Prefix)),
		pack.Named("suffix", pack.Deltas(&l.Suffix)),
		pack.Named("traits", pack.Bytes(&l.Traits)),
		pack.Named("ordinary", pack.Nested(l.Ordinary.Record())),
	}
}

var errColumns = errors.New("the lexicon's columns disagree")

// Prepare checks the columns and indexes them. It must precede any search.
func (l *Lexicon) Prepare() error {
	words := l.Words.Len()
	if len(l.Stem) != words || len(l.Suffix) != len(l.Prefix) || len(l.Traits) != l.Terms() ||
		!pack.Below(l.Stem, words) || !pack.Below(l.Suffix, words) {
		return errColumns
	}
	extra := make([]uint8, l.Terms()) // words after the first
	for phrase, prefix := range l.Prefix {
		if int(prefix) >= words+phrase || extra[prefix]+1 >= MaxPhrase {
			return errColumns
		}
		extra[words+phrase] = extra[prefix] + 1
	}
	var err error
	concurrent.Do(l.indexWords, func() {
		l.indexPhrases()
		err = l.Ordinary.Prepare()
	})
	return err
}
