package ranking

import (
	"example.com/takg/internal/runtime/align"
	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/text"
)

// spelling is the memory for matching names letter by letter.
type spelling struct {
	window align.Text
	start  int // the window's first word
	// names holds the names of each entity that has been examined so far.
	names map[uint32][]align.Phrase
	trial align.Match
}

// Limits on the names that are kept and tried.
const mostCachedEntities, mostNames = 1 << 14, 64

// matchNames finds the best match among each candidate's names.
func (s *Scorer) matchNames() {
	x := &s.examination
	x.window.Reset()
	for i := range x.shortlist {
		e, best, isAlias := &x.shortlist[i], float32(0), false
		// In a longer text, a name that no link hints at would match only by chance.
		if len(s.List) > 2*ShortText && e.own < faintName {
			continue
		}
		if len(x.window.Words) == 0 {
			s.openWindow()
		}
		names := s.namesOf(e.Entity)
		for j := range names {
			x.window.Match(&x.trial, &names[j])
			if fit := x.trial.Name.Letters * x.trial.Text.Letters; fit > best {
				e.match, best, isAlias = x.trial, fit, j > 0
			}
		}
		e.isAlias = isAlias
		var capitals, covered float32
		for word := 0; best > 0 && word < len(x.window.Words); word++ {
			share := e.match.Share(&x.window, word)
			if e.match.Explains(&x.window, word) {
				x.words[x.start+word].explainers |= 1 << i
			}
			if token := &s.List[x.start+word]; share > 0 && !token.Opens && token.Shape.HasCase() {
				weight := float32(share * x.window.Words[word].Weight)
				capitals, covered = capitals+float32(weight*float32(flag(token.Shape != text.Lower))), covered+weight
			}
		}
		if covered > 0 && s.mixedCase {
			e.capitals = 2*capitals/covered - 1
		}
	}
}

const faintName = 0.7

func (s *Scorer) openWindow() {
	x := &s.examination
	for word := x.start; word < min(len(s.List), x.start+align.MaxWords); word++ {
		s.appendWord(&x.window.Phrase, &s.Reading, word, s.rankOf(&s.Reading, word), s.isDenied(int32(word)))
	}
	x.window.Index()
}

func (s *Scorer) namesOf(entity uint32) []align.Phrase {
	x := &s.examination
	if phrases, found := x.names[entity]; found {
		return phrases
	}
	if len(x.names) == 0 || len(x.names) == mostCachedEntities {
		x.names = map[uint32][]align.Phrase{}
	}
	names, r := s.graph.AppendNames(nil, entity), &s.explainer.name
	phrases := make([]align.Phrase, min(len(names), mostNames))
	for i := range phrases {
		s.Lexicon.ReadWords(r, names[i])
		phrases[i].Reset()
		for word := range r.List {
			s.appendWord(&phrases[i], r, word, s.rankOf(r, word), false)
		}
	}
	x.names[entity] = phrases
	return phrases
}

// rankOf is a word's row among the ordinary words. A model of many texts knows which words are common
// without that search, which would be a wait for memory.
func (s *Scorer) rankOf(r *lexicon.Reading, word int) int32 {
	const manyTexts, common, uncommonRow = 0.98, 4, 5000
	if term := r.Terms[word]; s.Reranker.Labelled > manyTexts && term != lexicon.Unknown && lexicon.Trait(s.Lexicon.Traits[term]).Commonness() >= common {
		return uncommonRow
	}
	return s.Lexicon.Row(r, word)
}

// appendWord adds a word to a phrase as the lexicon spells it, so that inflections, typos and numerals match.
func (s *Scorer) appendWord(p *align.Phrase, r *lexicon.Reading, i int, row int32, denied bool) {
	key, term := r.Key(i), r.Terms[i]
	// A lone letter is a numeral only at the end of a name, unlike the X of "X-Men".
	if digits := r.Digits(i); digits != "" && (len(key) > 1 || i > 0 && r.After(i) != text.Hyphen && !r.List[i].Opens) {
		key = digits
	} else if term != lexicon.Unknown && !text.HasDigit(key) {
		if known := s.Lexicon.Words.At(term); !r.Guessed[i] || len(key) <= len(known)+3 {
			key = known
		}
	}
	hash := r.Meant[i]
	if r.Respelt[i] {
		hash = r.List[i].Hash
	}
	if denied {
		key = "\uFFFD"
	}
	p.Append(align.Word{Hash: hash, Weight: s.specificity(term, row), IsOrdinary: r == &s.Reading && row != embedding.Absent && row < lexicon.Everyday && !r.Respelt[i]}, key, r.IsUnspaced(i))
}

// specificity falls from 1 as a word is commoner in the language, in the training texts, or among the links.
func (s *Scorer) specificity(term uint32, row int32) float32 {
	weight := float32(1)
	if row != embedding.Absent {
		weight = max(0.15, min((portable.RoughLog(float32(row+2))-1.5)/7, 1))
	}
	if term == lexicon.Unknown {
		return weight
	}
	commonness := lexicon.Trait(s.Lexicon.Traits[term]).Commonness()
	if weight = min(weight, 1-float32(commonness)/24); commonness == lexicon.StopCommonness {
		weight = 0.15
	}
	links := uint32(1)
	if first, end := s.Links.RunEnds.Span(term); first < end {
		start, _ := s.Links.LinkEnds.Span(first)
		links = s.Links.LinkEnds[end-1] - start
	}
	entities := float32(max(len(s.scores), 30))
	return weight * portable.RoughLog(1.5+entities/float32(links)) / portable.RoughLog(1.5+entities)
}
