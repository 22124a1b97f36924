package lexicon

import (
	"slices"

	"example.com/takg/internal/runtime/pack"
	"example.com/takg/internal/runtime/text"
)

// Names are also indexed by their letters alone, so that "QZ-2000 XR5" finds "QZ2000XR5",
// "Siege 2" finds "Siege II", and "Gruenhoefer" finds "Grünhöfer".

// longestRun is the most words that are joined.
const longestRun = 4

// A solid is a polynomial hash of some letters, which can be joined to another's without reading them again.
type solid struct{ hash, power uint64 }

func solidOf(key string) solid {
	const base = 0x100000001B3
	s, previous := solid{0, 1}, byte(0)
	for i := range len(key) {
		if !text.IsUmlautE(rune(previous), rune(key[i])) {
			s = solid{s.hash*base + uint64(key[i]), s.power * base}
		}
		previous = key[i]
	}
	return s
}

// A piece is a word as it is spelt, and with any numeral in digits.
type piece struct {
	spelt, numbered solid
	isHashed        bool
	joins           bool // to the word before it
}

// A run is the hashes of some pieces, joined.
type run struct{ spelt, numbered uint64 }

func (r run) join(p *piece) run {
	return run{r.spelt*p.spelt.power + p.spelt.hash, r.numbered*p.numbered.power + p.numbered.hash}
}

// longText is the most words in a text that may be a name typed in haste. In a longer one, common
// words in small letters are regrouped only with a neighbour that stands out.
const longText = 48

func (l *Lexicon) hashPieces(r *Reading, isLong bool) {
	r.pieces = pack.Resize(r.pieces, len(r.List))
	wasPlain, isPlain := true, isLong && l.isPlain(r, 0)
	for i := range r.pieces {
		p, willBePlain := &r.pieces[i], isLong && (i+1 == len(r.List) || l.isPlain(r, i+1))
		if p.joins, p.isHashed = false, !wasPlain || !isPlain || !willBePlain; p.isHashed {
			p.spelt = solidOf(r.Key(i))
			p.numbered, p.joins = p.spelt, i > 0 && (!wasPlain || !isPlain) && r.joins(i)
			if digits := r.Digits(i); digits != "" {
				p.numbered = solidOf(digits)
			}
		}
		wasPlain, isPlain = isPlain, willBePlain
	}
}

func (l *Lexicon) isPlain(r *Reading, i int) bool {
	const common = 3
	word, term := &r.List[i], r.Terms[i]
	if term == Unknown || r.Guessed[i] || word.Before == text.Hyphen {
		return false
	}
	commonness := Trait(l.Traits[term]).Commonness()
	return word.Shape == text.Lower && commonness >= common && r.Digits(i) == "" || word.Opens && commonness == StopCommonness
}

// joins reports whether word i may be joined to the one before it.
func (r *Reading) joins(i int) bool {
	word := &r.List[i]
	return !r.IsUnspaced(i) && (word.Before <= text.Possessive || word.Before == text.Colon) && (!word.Opens || word.Start == r.List[i-1].End+1)
}

// forKnownWords marks the keys that a known word is looked up among. They lack the words themselves, which it would always find.
const forKnownWords = 1 << 63

// IsIndexed reports whether IndexNames has been called.
func (l *Lexicon) IsIndexed() bool { return l.joined != nil }

// IndexNames lets Read find some names, and all proper nouns, in any grouping. It must follow Prepare.
func (l *Lexicon) IndexNames(names []string) {
	keys := make([]slot, 0, len(l.Stem)+8*len(names))
	put := func(key uint64, term uint32) { keys = append(keys, slot{uint32(key >> 32), uint32(key), term + 1}) }
	add := func(key uint64, term uint32, isOwnSpelling bool) {
		if put(key, term); !isOwnSpelling {
			put(key^forKnownWords, term)
		}
	}
	for word, stem := range l.Stem {
		if trait := Trait(l.Traits[stem]); trait&Idle == 0 && (trait.IsWholeName() || trait.Habit() == Habits-1) {
			add(solidOf(l.Words.At(uint32(word))).hash, stem, true)
		}
	}
	var r Reading
	for _, name := range names {
		l.readExactly(&r, name)
		l.hashPieces(&r, false)
		for from, term := range r.Terms {
			var joined run
			isCode := false // it has a digit or a hyphen
			for last := from; term != Unknown && !r.IsUnspaced(last); {
				joined = joined.join(&r.pieces[last])
				isCode = isCode || text.HasDigit(r.Key(last)) || joined.numbered != joined.spelt || last > from && r.List[last].Before == text.Hyphen
				if isWhole := from == 0 && last == len(r.Terms)-1; isWhole || isCode || last == from && len(r.Key(from)) > longestRun {
					add(joined.spelt, term, last == from)
					if joined.numbered != joined.spelt && (last > from || isWhole && len(r.Key(from)) > 2) {
						add(joined.numbered, term, false)
					}
				}
				if last++; last == min(len(r.Terms), from+longestRun) || r.Terms[last] == Unknown {
					break
				}
				term = l.Extend(term, r.Terms[last])
			}
		}
	}
	l.joined, l.filter = newTable(len(keys)), newFilter(len(keys))
	for _, key := range keys {
		l.filter.add(key.key())
		// One key may have several terms, as "Rocky 2" and "Rocky II" do.
		at := l.joined.home(key.key())
		for l.joined[at].term != 0 && l.joined[at] != key {
			at = l.joined.after(at)
		}
		l.joined[at] = key
	}
}

// regroup adds the terms that the words from one on spell in another grouping, among the mentions from first on.
func (l *Lexicon) regroup(r *Reading, from, first int) {
	var joined run
	for i, pieces := 0, r.pieces[from:min(len(r.pieces), from+longestRun)]; i < len(pieces) && (i == 0 || pieces[i].joins); i++ {
		joined = joined.join(&pieces[i])
		key := joined.spelt
		if i == 0 && r.Terms[from] != Unknown && !r.Guessed[from] {
			key ^= forKnownWords
		}
		if l.filter.mayHave(key) {
			l.findJoined(r, key, from, from+i+1, first)
		}
		if joined.numbered != joined.spelt && l.filter.mayHave(joined.numbered) {
			l.findJoined(r, joined.numbered, from, from+i+1, first)
		}
	}
}

func (l *Lexicon) findJoined(r *Reading, key uint64, from, to, first int) {
	for at := l.joined.home(key); l.joined[at].term != 0; at = l.joined.after(at) {
		if s := &l.joined[at]; s.key() == key && (to > from+1 || s.term-1 != r.Terms[from]) {
			l.mention(r, Mention{s.term - 1, int32(from), int32(to), true}, first)
		}
	}
}

// mention adds a regrouped mention in its place, unless it is there already or is likely to be chance.
func (l *Lexicon) mention(r *Reading, m Mention, first int) {
	isSame := func(other Mention) bool { return other.Term == m.Term && other.To == m.To }
	if slices.ContainsFunc(r.Mentions[first:], isSame) || l.isChance(r, m) {
		return
	}
	at := first
	for at < len(r.Mentions) && r.Mentions[at].To > m.To {
		at++
	}
	r.Mentions = slices.Insert(r.Mentions, at, m)
}

// isChance reports whether a mention regroups ordinary words, as "a round" would give "Around", or two numbers.
func (l *Lexicon) isChance(r *Reading, m Mention) bool {
	from, to := int(m.From), int(m.To)
	if to == from+1 {
		const longWord = 8
		isShort := len(r.Key(from)) < longWord && (r.List[from].Shape == text.Lower || !l.IsPhrase(m.Term))
		return isShort && (l.isOrdinary(r.List[from].Hash) || len(r.Key(from)) < 4 && !text.HasDigit(r.Key(from)) || r.List[from].Shape == text.Caseless && r.Terms[from] != Unknown)
	}
	hasSmallWord, isCode := false, false
	for i := from; i < to; i++ {
		key, spaced := r.Key(i), i > from && r.List[i].Before == text.Space
		if spaced && len(key) < 3 && r.List[i].Shape == text.Caseless && r.List[i-1].Shape == text.Caseless && !l.IsPhrase(m.Term) {
			return true
		}
		isStop := len(key) < 3 || r.Terms[i] != Unknown && Trait(l.Traits[r.Terms[i]]).Commonness() == StopCommonness
		hasSmallWord = hasSmallWord || isStop && (r.List[i].Shape == text.Lower || r.List[i].Opens)
		isCode = isCode || text.HasDigit(key) || i > from && !spaced
	}
	return hasSmallWord && !isCode && !l.IsPhrase(m.Term)
}

// unglueWord reads an unknown word as a whole name without its spaces, such as #knivesout or "CocaCola".
func (l *Lexicon) unglueWord(r *Reading, i, first int) {
	const shortest = 6
	if !r.List[i].Hashtag && (len(r.Key(i)) < shortest || l.isOrdinary(r.List[i].Hash)) {
		return
	}
	if phrase := l.unglue(Unknown, r.Key(i), 0); phrase != Unknown {
		r.Mentions = append(r.Mentions[:first], Mention{phrase, int32(i), int32(i + 1), true})
	}
}

func (l *Lexicon) unglue(sofar uint32, rest string, depth int) uint32 {
	const longestTag, mostWords = 64, 8
	if rest == "" && sofar != Unknown && Trait(l.Traits[sofar]).IsWholeName() {
		return sofar
	}
	if len(rest) > longestTag || depth == mostWords {
		return Unknown
	}
	for end := len(rest); end > 0; end-- {
		term := l.Word(rest[:end])
		if term != Unknown && sofar != Unknown {
			term = l.Extend(sofar, term)
		}
		if term != Unknown {
			if phrase := l.unglue(term, rest[end:], depth+1); phrase != Unknown {
				return phrase
			}
		}
	}
	return Unknown
}
