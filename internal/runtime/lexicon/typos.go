package lexicon

import (
	"unicode/utf8"

	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/text"
)

// A correction is the likeliest word so far that lies one edit from an unknown one.
type correction struct {
	hash  uint64
	term  uint32 // Unknown for a word that is only ordinary
	score int

	*Lexicon
	previous, next uint32 // the terms on each side
	needsPhrase    bool   // the word is too short to be corrected on its own
	ordinary       bool   // ordinary words are candidates too
}

// mostCorrections bounds the time for a text in a language that the model does not know.
const mostCorrections = 256

// correct tries every word that has one letter more, fewer or different, or two swapped (Damerau 1964).
// It hashes them as it goes, so it needs no index.
func (l *Lexicon) correct(r *Reading, i int) correction {
	key := r.Key(i)
	c := correction{hash: r.List[i].Hash, term: Unknown, Lexicon: l, previous: Unknown, next: Unknown}
	letters, shortest := utf8.RuneCountInString(key), 5
	if r.List[i].Shape != text.Capital && l.Ordinary.Words() < Everyday/2 {
		shortest = 7 // without a long list of the language's words, a short one is likelier to be one of them
	}
	if r.corrections++; letters < 4 || text.HasDigit(key) || r.corrections > mostCorrections {
		return c
	}
	if i > 0 {
		c.previous = r.Terms[i-1]
	}
	if i+1 < len(r.Terms) {
		c.next = r.Terms[i+1]
	}
	c.needsPhrase = letters < shortest
	if c.tryEdits(key); c.term == Unknown && !c.needsPhrase && len(l.Ordinary.Scales) > 0 {
		c.ordinary = true
		c.tryEdits(key)
	}
	return c
}

func (c *correction) tryEdits(key string) {
	first, _ := utf8.DecodeRuneInString(key)
	var others []rune
	var room [128]uint64
	heads := room[:28]
	if first >= utf8.RuneSelf {
		others = c.alphabets[min(first>>7, lastAlphabetic>>7)]
		heads = room[:(len(others)+3)&^3]
	}
	for at, head := 0, text.Hash(""); ; {
		_, width := utf8.DecodeRuneInString(key[at:])
		letter, rest := key[at:at+width], key[at+width:]
		if width > 0 {
			c.try(text.HashOn(head, rest))
		}
		if _, next := utf8.DecodeRuneInString(rest); next > 0 {
			c.try(text.HashOn(text.HashOn(text.HashOn(head, rest[:next]), letter), rest[next:]))
		}
		if first < utf8.RuneSelf {
			for i := range uint64(26) {
				heads[i] = text.HashByte(head, 'a'+byte(i))
			}
		}
		for i, other := range others {
			heads[i] = text.HashOn(head, string(other))
		}
		if c.tryAll(heads, key[at:]); width > 0 {
			c.tryAll(heads, rest)
		}
		if width == 0 {
			return
		}
		at, head = at+width, text.HashOn(head, letter)
	}
}

// tryAll tries each of some heads, which end in a new letter, before a tail. It hashes four at a time, since each step of one hash waits for the last.
func (c *correction) tryAll(heads []uint64, tail string) {
	spelt := c.spelt
	for ; len(heads) >= 4; heads = heads[4:] {
		h0, h1, h2, h3 := heads[0], heads[1], heads[2], heads[3]
		for i := range len(tail) {
			b := tail[i]
			h0, h1, h2, h3 = text.HashByte(h0, b), text.HashByte(h1, b), text.HashByte(h2, b), text.HashByte(h3, b)
		}
		if c.ordinary || spelt.mayHave(h0) || spelt.mayHave(h1) || spelt.mayHave(h2) || spelt.mayHave(h3) {
			c.try(h0)
			c.try(h1)
			c.try(h2)
			c.try(h3)
		}
	}
}

func (c *correction) try(hash uint64) {
	if c.ordinary || c.spelt.mayHave(hash) {
		c.consider(hash)
	}
}

func (c *correction) consider(hash uint64) {
	if !c.ordinary {
		if term := c.words.get(hash); term != Unknown {
			c.weigh(hash, term)
		}
	} else if row := c.Ordinary.Find(hash); row != embedding.Absent && 1<<30-int(row) > c.score { // rows run from the commonest word
		c.hash, c.score = hash, 1<<30-int(row)
	}
}

// weigh prefers a word that completes a phrase, and then a common one.
func (c *correction) weigh(hash uint64, term uint32) {
	const phraseScore = 2 * StopCommonness
	trait := Trait(c.Traits[term])
	score := 1 + trait.Commonness()
	if c.previous != Unknown && c.Extend(c.previous, term) != Unknown {
		score += phraseScore
	}
	if c.next != Unknown && c.Extend(term, c.next) != Unknown {
		score += phraseScore
	}
	if trait.IsWholeName() {
		score += 4
	}
	if score > c.score && (score > phraseScore || !c.needsPhrase) {
		c.hash, c.term, c.score = hash, term, score
	}
}
