package ranking

import (
	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/pack"
	"example.com/takg/internal/runtime/text"
)

// A text that is about an entity seldom has a number or a name that the entity cannot explain.
const numberWords, nameWords = 0, 1

// findProminent lists the words that are numbers or names.
func (s *Scorer) findProminent() {
	x := &s.examination
	x.words = pack.Resize(x.words, len(s.List))
	for i := range x.words {
		x.words[i] = wordState{row: unsought}
	}
	// Where capitals cannot tell, a name is known by being one of the graph's, and no everyday word.
	for i := 0; !s.mixedCase && i < len(s.Occurrences); i++ {
		if occurrence := &s.Occurrences[i]; lexicon.Trait(s.Lexicon.Traits[occurrence.Term]).IsWholeName() && occurrence.Stands() {
			for word := occurrence.From; word < occurrence.To; word++ {
				x.words[word].prominent = s.isProperNoun(int(word))
			}
		}
	}
	x.mentions[numberWords], x.mentions[nameWords] = x.mentions[numberWords][:0], x.mentions[nameWords][:0]
	for i := range s.List {
		token, w, sort := &s.List[i], &x.words[i], nameWords
		if token.Shape == text.Lower && !token.HasDigit && !w.prominent {
			continue
		}
		if key := s.Key(i); token.HasDigit || token.Shape == text.Upper && s.Digits(i) != "" {
			w.prominent, w.year, sort = true, yearOf(key), numberWords
		} else if token.Shape != text.Lower && token.Shape.HasCase() && !token.Opens && s.mixedCase && len(key) > 1 {
			w.prominent = s.isProperNoun(i)
		}
		if w.prominent = w.prominent && !s.isDenied(int32(i)); w.prominent {
			x.mentions[sort] = append(x.mentions[sort], int32(i))
		}
	}
}

func (s *Scorer) isProperNoun(word int) bool {
	const everyday = 3000 // rows of the ordinary words
	term, isRare := s.Terms[word], func() bool { return s.rowOf(word) == embedding.Absent || s.rowOf(word) > everyday }
	if term == lexicon.Unknown || s.Reranker.Labelled == 0 {
		return isRare()
	}
	trait := lexicon.Trait(s.Lexicon.Traits[term])
	return trait.Commonness() < lexicon.StopCommonness && (trait.Habit() >= 2 || trait.IsWholeName() && (s.mixedCase || isRare() && trait.Commonness() < 5))
}

// The years that a number is taken for.
const FirstYear, LastYear = 1800, 2100

func yearOf(key string) (year uint16) {
	for i := 0; len(key) == 4 && i < 4; i++ {
		if key[i]-'0' > 9 {
			return 0
		}
		year = year*10 + uint16(key[i]-'0')
	}
	return year * uint16(flag(FirstYear <= year && year <= LastYear))
}

// A stance is what a prominent word says of a candidate.
type stance uint8

const (
	explained stance = iota
	unexplained
	itsYear
	otherYear
)

func (s *Scorer) stanceOf(word int32, e *Examined, bit uint64) stance {
	w := &s.words[word]
	if w.year == 0 || len(s.Reranker.Years) == 0 || bit == 0 {
		return stance(flag(w.explainers&bit == 0))
	}
	switch year := int(s.Reranker.Years[e.Entity]); {
	case int(w.year) == year:
		return itsYear
	case w.explainers&bit != 0 || year == 0 || max(year-int(w.year), int(w.year)-year) == 1: // sources often differ by a year
		return explained
	}
	return otherYear
}

func (s *Scorer) describeContradictions(e *Examined, bit uint64) {
	var counts [2][otherYear + 1]float32
	for sort, words := range &s.mentions {
		for _, word := range words {
			counts[sort][s.stanceOf(word, e, bit)]++
		}
	}
	f, numbers, names := &e.Features, &counts[numberWords], &counts[nameWords]
	f[FeatureNumbers], f[FeatureStrangers] = damp32(numbers[unexplained]+numbers[otherYear]), damp32(names[unexplained])
	f[FeatureExplained] = damp32(numbers[explained] + numbers[itsYear] + names[explained])
	if e.Amounts[AmountYear] = min(numbers[itsYear], 1); numbers[itsYear] > 0 {
		f[FeatureYear] = 1
	} else if numbers[otherYear] > 0 {
		f[FeatureYear] = -1
	}
	e.Amounts[AmountNumbers], e.Amounts[AmountStranger] = -f[FeatureNumbers], -f[FeatureStrangers]
}

// hasOtherNumber reports whether the text spells an entity's name with another number, or
// follows it with one, where other entities show that the name is that of a numbered series.
func (s *Scorer) hasOtherNumber(entity uint32) bool {
	e, bit := s.examined(entity)
	if e.Amounts[AmountNumbers] == 0 || e.match.OtherNumber {
		return e.Amounts[AmountNumbers] < 0
	}
	for _, word := range s.mentions[numberWords] {
		before := int(word) - 1 - s.start
		if before < 0 || before >= len(s.window.Words) || len(s.Key(int(word))) > 2 || !s.List[word].Continues() ||
			s.stanceOf(word, e, bit) != unexplained || e.match.Contiguity < 1 || !e.match.Explains(&s.window, before) {
			continue
		}
		for i := range s.shortlist {
			if other := &s.shortlist[i].match; other.OtherNumber && other.Explains(&s.window, before) {
				return true
			}
		}
	}
	return false
}
