package lexicon

import (
	"slices"

	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/pack"
	"example.com/takg/internal/runtime/text"
)

// A Mention is a term found in the words From up to To.
type Mention struct {
	Term     uint32
	From, To int32
	// Regrouped is set when the text joins, splits or numbers the term's words in another way.
	Regrouped bool
}

// A Reading is a text with its terms found. Its zero value is ready, and it
// reuses its memory from one Read to the next.
type Reading struct {
	text.Tokens
	Terms    []uint32  // of each word, or Unknown
	Guessed  []bool    // the word is not spelt as its term is
	Respelt  []bool    // and is no regular inflection of it either
	Meant    []uint64  // the hash of the word, or of the known or ordinary word that it was taken for
	Mentions []Mention // in order of From, the longest first

	// Warmed takes the sum of loops that only bring memory into the cache, which Go has no
	// instruction for. With no branch to guess, they wait for all their reads at once.
	Warmed uint32

	pairs       []uint32 // the phrase of each word and the next, or Unknown
	likely      []int32
	pieces      []piece
	corrections int // how many words were searched for a typo
}

// Read replaces r with the reading of source.
func (l *Lexicon) Read(r *Reading, source string) {
	l.ReadWords(r, source)
	r.Mentions = r.Mentions[:0]
	l.findPairs(r)
	if l.joined != nil {
		l.hashPieces(r, len(r.List) > longText)
	}
	for from, term := range r.Terms {
		first := len(r.Mentions)
		if phrase := r.pairs[from]; phrase != Unknown {
			l.appendPhrases(r, phrase, from, from+2)
		}
		if term != Unknown {
			r.Mentions = append(r.Mentions, Mention{Term: term, From: int32(from), To: int32(from + 1)})
		}
		if l.joined != nil && r.pieces[from].isHashed {
			l.regroup(r, from, first)
		}
		if (term == Unknown || r.Guessed[from]) && !slices.ContainsFunc(r.Mentions[first:], isRegrouped) {
			l.unglueWord(r, from, first)
		}
	}
}

// findPairs looks up each word with the next. Those that pass the filter are listed first, and then read all at once.
func (l *Lexicon) findPairs(r *Reading) {
	terms, filter, phrases := r.Terms, l.paired, l.phrases
	r.pairs, r.likely = pack.Resize(r.pairs, len(terms)), pack.Resize(r.likely, len(terms))
	pairs, likely, count := r.pairs, r.likely, 0
	for i := range terms {
		pairs[i], likely[count] = Unknown, int32(i)
		if i+1 < len(terms) && filter.mayHave(pairKey(terms[i], terms[i+1])) {
			count++
		}
	}
	var warmed uint32
	for _, i := range likely[:count] {
		warmed += phrases[phrases.home(pairKey(terms[i], terms[i+1]))].term
	}
	r.Warmed = warmed
	for _, i := range likely[:count] {
		pairs[i] = phrases.get(pairKey(terms[i], terms[i+1]))
	}
}

// appendPhrases adds a phrase after the longer ones that it begins.
func (l *Lexicon) appendPhrases(r *Reading, phrase uint32, from, to int) {
	if to < len(r.Terms) {
		if longer := l.Extend(phrase, r.Terms[to]); longer != Unknown {
			l.appendPhrases(r, longer, from, to+1)
		}
	}
	r.Mentions = append(r.Mentions, Mention{Term: phrase, From: int32(from), To: int32(to)})
}

func isRegrouped(m Mention) bool { return m.Regrouped }

// ReadWords is Read without the mentions.
func (l *Lexicon) ReadWords(r *Reading, source string) {
	l.readExactly(r, source)
	r.corrections = 0
	for i, term := range r.Terms {
		if term == Unknown && !r.IsUnspaced(i) {
			if before, after := r.AroundApostrophe(i); after != "" {
				if len(before) == 1 {
					before = after
				}
				r.Terms[i], r.Meant[i] = l.Word(before), text.Hash(before)
			} else if r.Terms[i] = l.uninflect(r.Key(i)); r.Terms[i] == Unknown {
				r.Terms[i], r.Meant[i] = l.respell(r, i)
				r.Respelt[i] = r.Terms[i] != Unknown
			}
			r.Guessed[i] = r.Terms[i] != Unknown
		}
	}
}

func (l *Lexicon) readExactly(r *Reading, source string) {
	r.Split(source)
	list, words := r.List, l.words
	r.Terms, r.Meant = pack.Resize(r.Terms, len(list)), pack.Resize(r.Meant, len(list))
	r.Guessed, r.Respelt = append(r.Guessed[:0], make([]bool, len(list))...), append(r.Respelt[:0], make([]bool, len(list))...)
	terms, meant, warmed := r.Terms[:len(list)], r.Meant[:len(list)], uint32(0)
	for i := range list {
		meant[i] = list[i].Hash
		warmed += words[words.home(meant[i])].term
	}
	r.Warmed = warmed
	for i, hash := range meant {
		terms[i] = words.get(hash)
	}
}

// Row returns the row of word i among the ordinary words, or else that of another of its inflections.
func (l *Lexicon) Row(r *Reading, i int) int32 {
	row := l.Ordinary.Find(r.Meant[i])
	if row == embedding.Absent && r.Terms[i] != Unknown && l.Ordinary.Words() > 0 {
		return l.Ordinary.Find(text.Hash(l.Words.At(r.Terms[i])))
	}
	return row
}
